"""Finding lessons, and copying them for a learner."""

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_markdown_cell

from tests.sample_lessons import write_sample_lessons
from tests.servers import write_notebook
from widgets.hosts.lessons import Lesson, copy_lessons, find_lesson, lessons_in, require_lessons
from widgets.hosts.network import CannotStart
from widgets.hosts.voila.pages import shelves

NO_SOURCE = b'{"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code", "metadata": {}}]}'


@pytest.fixture
def source(tmp_path):
    return write_sample_lessons(tmp_path / "source")


def test_lessons_are_listed_in_order_by_their_headings(source):
    (source / "._00-basics.ipynb").write_bytes(b"\0")
    assert [(lesson.slug, lesson.title) for lesson in lessons_in(source)] == [
        ("basics", "Cards & chips"),
        ("iron-cross", "Iron Cross"),
        ("mishap", "A mishap"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON from line 1"),
        (b"\xff", "can't decode"),
        (b"[]", "which nbformat"),
        (b"{}", "which nbformat"),
        (b'{"nbformat": 4.0, "cells": []}', "nbformat must be a whole number, not 4.0"),
        (b'{"nbformat": 4, "nbformat_minor": "5"}', "nbformat_minor must be a whole number"),
        (b'{"nbformat": 4, "cells": 3}', "cells are not a list"),
        (NO_SOURCE, "cell 1 has no source"),
    ],
)
def test_a_damaged_notebook_is_still_listed_and_says_what_is_wrong(tmp_path, content, cause):
    (tmp_path / "10-mine.ipynb").write_bytes(content)
    assert Lesson(tmp_path / "10-mine.ipynb").title == "10-mine"
    with pytest.raises(CannotStart, match=rf"10-mine\.ipynb can't be read.*{cause}"):
        Lesson(tmp_path / "10-mine.ipynb").read()


def test_a_lesson_that_is_edited_is_read_again(source):
    assert lessons_in(source)[0].title == "Cards & chips"
    write_notebook(source / "00-basics.ipynb", new_markdown_cell("New *title*\n==="))
    assert lessons_in(source)[0].title == "New title"


def test_of_two_lessons_with_one_slug_both_are_offered(source):
    write_notebook(source / "30-iron-cross.ipynb")
    offered = shelves(lessons_in(source))
    assert offered["games"][0][2].path.name == "01-iron-cross.ipynb"
    assert [lesson.path.stem for lesson in offered["others"]] == ["20-mishap", "30-iron-cross"]


@pytest.mark.parametrize(
    "name",
    [
        "iron-cross",
        " Iron Cross",
        "IRON_CROSS",
        "IronCross",
        "1",
        "01",
        "01-iron-cross.ipynb",
    ],
)
def test_a_lesson_is_found_as_people_name_it(source, name):
    assert find_lesson(source, name).path.name == "01-iron-cross.ipynb"


@pytest.mark.parametrize("name", ["holdem", "", "7"])
def test_an_unknown_lesson_is_refused_with_the_choices(source, name):
    with pytest.raises(CannotStart, match=f"'{name}'. Choose from basics, iron-cross, mishap"):
        find_lesson(source, name)


def test_copying_keeps_edits_and_restores_what_was_deleted(source, tmp_path):
    folder = tmp_path / "new" / "mes leçons"
    edited, deleted, _ = copy_lessons(source, folder)
    edited.path.write_text("my work")
    deleted.path.unlink()
    assert copy_lessons(source, folder) == [deleted]
    assert edited.path.read_text() == "my work"
    assert deleted.path.read_bytes() == (source / deleted.path.name).read_bytes()


def test_a_copy_is_trusted_so_that_its_pictures_show(source, tmp_path):
    copy = copy_lessons(source, tmp_path / "copy")[0]
    assert NotebookNotary().check_signature(nbformat.read(copy.path, as_version=4))


def test_a_file_is_refused_as_a_folder(source):
    with pytest.raises(CannotStart, match=r"marks\.png is a file"):
        copy_lessons(source, source / "marks.png")
    with pytest.raises(CannotStart, match="Can't copy the lessons"):
        copy_lessons(source, source / "marks.png" / "inside")


@pytest.mark.parametrize("name", ["kit", "widgets"])
def test_a_file_that_would_break_every_lesson_is_named(source, name):
    assert require_lessons(source) == source
    (source / f"{name}.py").touch()
    with pytest.raises(CannotStart, match=rf"{name}\.py hides .* Rename it"):
        require_lessons(source)
