"""What `kitchen-table site` writes, and what it refuses."""

import gzip
import html
import json
import os
import re
import sys
from dataclasses import replace
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from matplotlib.image import imread
from nbformat.v4 import new_code_cell, new_markdown_cell

import kit
from tests import servers, sites
from widgets import Levels
from widgets.command import main
from widgets.hosts.browser.rehearsal import MOST_STATES, ahead
from widgets.hosts.lessons import LESSONS, lessons_in
from widgets.hosts.network import CannotStart
from widgets.hosts.site import python as runtime
from widgets.hosts.site.build import RECORD, SiteFolder
from widgets.hosts.site.distribution import wheel


def pages(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_text("utf-8")
        for file in folder.rglob("*.html")
    }


def meta(page, name):
    return html.unescape(re.search(f'<meta (?:name|property)="{name}" content="(.*?)">', page)[1])


def test_every_lesson_and_rule_card_has_a_page(site_folder):
    lessons = {f"{lesson.path.stem}.html" for lesson in lessons_in(LESSONS)}
    assert lessons | {f"rules/{slug}.html" for slug in kit.GAMES} < set(pages(site_folder))


def test_an_essay_is_on_its_own_page_and_not_on_its_lessons(site_folder):
    lesson, essay = (pages(site_folder)[f"{at}01-iron-cross.html"] for at in ("", "read/"))
    for words in "Four ways to stay in", "matplotlib":
        assert words in essay and words not in lesson


def test_every_link_is_relative_and_leads_to_a_file(site_folder):
    for name, page in pages(site_folder).items():
        markup = re.sub(r"(<script[^>]*>).*?</script>", r"\1", page, flags=re.DOTALL)
        for link in re.findall(r'<\w[^<>]* (?:href|src)="([^"]*)"', markup):
            if link.startswith("data:") or (name == "licences.html" and link.startswith("https:")):
                continue
            path = unquote(urlsplit(urljoin(f"/site/{name}", link)).path)
            assert path.startswith("/site/"), (name, link)
            file = site_folder / path.removeprefix("/site/").replace(
                ".ipynb", ".html", "voila" not in path
            )
            assert file.exists(), (name, link)


def test_every_page_has_a_title_a_description_and_a_picture(site_folder):
    for name, page in pages(site_folder).items():
        assert meta(page, "og:title") in html.unescape(re.search("<title>(.*)</title>", page)[1])
        assert 20 < len(meta(page, "og:description")) <= 160, name
        picture = site_folder / meta(page, "og:image").removeprefix(f"{sites.ADDRESS}/")
        assert imread(picture).shape[:2] == (630, 1200)
    assert meta(pages(site_folder)["03-bingo.html"], "description") == kit.Bingo.tagline


def test_the_licences_ship_with_the_site(site_folder):
    page = pages(site_folder)["licences.html"]
    texts = dict(re.findall(r"<summary>(.*?)</summary><pre>(.*?)</pre>", page, re.DOTALL))
    assert {"Kitchen Table", "Pyodide", "Python", "NumPy", "treys", "traitlets", "uqr"} < set(texts)
    assert min(map(len, texts.values())) > 500
    assert "Mozilla Public License" in texts["Pyodide"]


def test_nothing_tells_of_the_computer_that_built_it(site_folder):
    for file in site_folder.rglob("*.*"):
        if file.is_file():
            content = file.read_bytes()
            content = gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
            assert bytes(servers.ROOT / "kit") not in content, file
            assert bytes(runtime.cache()) not in content, file


def test_visitors_are_offered_the_wheel_of_this_kitchen_table(site_folder):
    name, content = wheel()
    assert (site_folder / name).read_bytes() == content
    assert f"pip install {name}" in pages(site_folder)["jupyterlab.html"]


@pytest.mark.parametrize("game", [None, *kit.GAMES.values()])
def test_every_way_through_a_first_level_is_rendered_ahead(game):
    assert len(ahead(Levels(game))["states"]) < MOST_STATES


def refusal(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["site", *map(str, arguments)])
    return str(stopped.value)


def test_a_cell_that_fails_is_named_and_nothing_is_written(tmp_path):
    cells = new_markdown_cell("# Mine"), new_code_cell("import kit\nkit.Bingo(ante=-1)")
    servers.write_notebook(tmp_path / "mine.ipynb", *cells)
    said = refusal(tmp_path / "site", "--lessons", tmp_path)
    assert "mine.ipynb" in said and "import kit" in said and "ante" in said
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [("torn.ipynb", '{"cells": [', "can't be read"), ("Index.ipynb", None, "Rename")],
)
def test_a_notebook_that_cant_be_a_page_is_named(tmp_path, name, text, said):
    servers.write_notebook(tmp_path / name)
    if text:
        (tmp_path / name).write_text(text)
    assert re.search(f"(?=.*{name}).*{said}", refusal(tmp_path / "site", "--lessons", tmp_path))


def test_it_says_when_node_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs Node.js" in refusal(tmp_path / "site")


@pytest.mark.parametrize("address", ["example.org", "ftp://example.org", "https://example.org/#a"])
def test_an_address_must_be_a_sites(tmp_path, capsys, address):
    refusal(tmp_path, "--address", address)
    assert "is not a site's address" in capsys.readouterr().err


def pin(code):
    return replace(runtime.QR_CODES, command=lambda _: [sys.executable, "-c", code])


@pytest.mark.parametrize(
    ("download", "said"),
    [
        ("open('uqr-0.tgz', 'w').write('other')", "isn't what its makers published"),
        ("raise SystemExit('no network')", "(?s)Couldn't fetch uqr.*no network"),
    ],
)
def test_a_download_that_fails_or_differs_is_not_kept(tmp_path, monkeypatch, download, said):
    monkeypatch.setattr(runtime, "cache", lambda: tmp_path)
    with pytest.raises(CannotStart, match=said):
        pin(download).archive(print)
    assert list(tmp_path.iterdir()) == []


def test_what_was_fetched_once_is_not_fetched_again(site_folder):
    assert pin("raise SystemExit(1)").archive(print).is_file()


def listing(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*")} - {RECORD}


def test_a_new_build_replaces_its_own_files_and_leaves_the_rest(tmp_path):
    SiteFolder(tmp_path).replace_with({"index.html": b"old", "assets/old/a.js": b""})
    (tmp_path / "CNAME").write_text("mine")
    SiteFolder(tmp_path).replace_with({"index.html": b"new", "assets/b.js": b""})
    assert listing(tmp_path) == {"CNAME", "index.html", "assets", "assets/b.js"}
    with pytest.raises(CannotStart, match="would replace CNAME"):
        SiteFolder(tmp_path).replace_with({"index.html": b"newer", "CNAME": b""})
    assert [(tmp_path / name).read_text() for name in ("CNAME", "index.html")] == ["mine", "new"]


@pytest.mark.parametrize(
    "record",
    [None, "{", [], {"version": 2, "files": []}, {"version": 1, "files": ["../notes.txt"]}],
)
def test_a_folder_that_it_didnt_make_is_refused(tmp_path, record):
    (tmp_path / "notes.txt").write_text("mine")
    if record is not None:
        (tmp_path / RECORD).write_text(record if record == "{" else json.dumps(record))
    assert "Nothing was written" in refusal(tmp_path)
    assert listing(tmp_path) == {"notes.txt"}


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "site").write_text("mine")
    assert "Not a directory" in refusal(tmp_path / "site")


def test_the_cache_keeps_what_builds_still_use_and_forgets_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "cache", lambda: tmp_path)
    made = []

    @runtime.remembered
    def picture(name):
        made.append(name)
        return name.encode()

    assert [picture("used"), picture("unused")] == [b"used", b"unused"]
    for file in tmp_path.glob("made/*"):
        os.utime(file, (0, 0))
    picture("used")
    runtime.forget_unused()
    assert [picture("used"), picture("unused")] == [b"used", b"unused"]
    assert made == ["used", "unused", "unused"]
