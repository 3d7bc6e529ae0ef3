"""The results file is reserved, replaces nothing, and is where the last line says."""

from pathlib import Path

import pytest

from tests.classes import show_hands, unserved_class
from widgets.hosts.network import CannotStart
from widgets.hosts.room.record import ResultsFile

VOTED = ",Unknowns,0,14,14,"


@pytest.fixture
def session(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = unserved_class(tmp_path / "votes.csv")
    yield session
    for part in (session.record, session.public, session.private):
        part.close()


def vote(session):
    show_hands(session)
    session.results.keep(session.csv())


def closed(session):
    """The file that the last line names."""
    return Path(session.close(ended=True).removeprefix("The votes are in "))


def test_the_name_is_taken_before_the_first_vote(session):
    with pytest.raises(CannotStart, match=r"votes\.csv is there already"):
        ResultsFile(Path("votes.csv")).reserve(b"", or_beside=False)
    (second := ResultsFile(Path("votes.csv"))).reserve(b"", or_beside=True)
    assert second.path.name == "votes-2.csv"


@pytest.mark.parametrize("theirs", ["my marks", ""])
@pytest.mark.parametrize("when", ["before the votes", "after them"])
def test_what_somebody_else_puts_there_is_never_replaced(session, when, theirs):
    if when == "after them":
        vote(session)
    Path("votes.csv").write_text(theirs)
    if when == "before the votes":
        vote(session)
    path = closed(session)
    assert (path.name, VOTED in path.read_text("utf-8")) == ("votes-2.csv", True)
    assert Path("votes.csv").read_text() == theirs


def test_a_class_with_no_votes_removes_only_its_own_file(session):
    Path("votes.csv").write_text("my marks")
    assert session.close(ended=True) == "There were no votes."
    assert Path("votes.csv").read_text() == "my marks"


def test_a_file_that_was_deleted_is_made_again(session):
    vote(session)
    Path("votes.csv").unlink()
    path = closed(session)
    assert (path.name, VOTED in path.read_text("utf-8")) == ("votes.csv", True)


def test_new_rows_are_added_in_place_whole_or_not_at_all(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    results = ResultsFile(path := tmp_path / "counts.csv")
    results.keep(b"round\n")
    file = path.stat().st_ino
    results.keep(b"round\n1\n")
    assert (path.read_bytes(), path.stat().st_ino) == (b"round\n1\n", file)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr("os.fsync", full)
        results.keep(b"round\n1\n2\n")
    assert path.read_bytes() == b"round\n1\n"
    ResultsFile.restored(results.save()).keep(b"round\n1\n2\n")
    assert [found.read_bytes() for found in tmp_path.iterdir()] == [b"round\n1\n2\n"]
    results.keep(b"round\n1\n3\n")  # to this one, that was somebody else's change
    assert (results.path.name, path.read_bytes()) == ("counts-2.csv", b"round\n1\n2\n")


def test_a_file_that_a_spreadsheet_has_open_is_saved_under_another_name(session, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "replace", locked)  # as on Windows
    with pytest.raises(PermissionError):
        vote(session)
    path = closed(session)
    assert (path.name, VOTED in path.read_text("utf-8")) == ("votes-2.csv", True)
    assert not list(Path().glob("*.part"))
