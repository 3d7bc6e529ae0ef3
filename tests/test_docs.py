import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

import kit
import widgets
from tests import rules_page

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", PAGES[name].read_text("utf-8"), re.DOTALL)
    return [block for block in found if not block.startswith("# jupyterhub_config.py")]


@pytest.mark.parametrize("name", [n for n in PAGES if blocks(n, "python") or blocks(n, "pycon")])
def test_the_examples_run_and_print_what_they_say(name):
    names = {"kit": kit}
    for block in blocks(name, "python"):
        exec(block, names)
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(name, "pycon")), names, name, name, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    prose = re.sub(r"```.*?```", "", PAGES[name].read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (PAGES[name].parent / link).exists()] == []


def test_the_rules_page_is_the_engines_text():
    assert rules_page.PAGE.read_text("utf-8") == rules_page.page(), "Run `make refresh`."


def test_the_interface_page_names_everything_exported():
    page = PAGES["interface.md"].read_text("utf-8")
    assert [name for name in kit.__all__ + widgets.__all__ if name not in page] == []


def test_a_new_game_is_one_class():
    names = {"__name__": __name__}
    exec(next(block for block in blocks("games.md", "python") if "Courtyard" in block), names)
    game = names["Courtyard"]()
    assert kit.load(game.start(seed=1).finish(kit.BOTS["coached"]).code, [game]).game == game
    screens = "FirstChoice", "Walkthrough", "PlayTable", "Predict", "Drills", "Lab", "Referee"
    for name in *screens, "Presenter":
        assert "Courtyard" in getattr(widgets, name)(game).render(), name
    assert "Courtyard" in widgets.Levels(game).label and "Courtyard" in widgets.Exam(game).label
    assert "Turn from the left." in widgets.RuleCard(game)._repr_html_()


WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("kit", "widgets")
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>>" in path.read_text("utf-8")
]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_in_docstrings_print_what_they_say(module):
    names = {"kit": kit, "widgets": widgets}
    assert doctest.testmod(import_module(module), extraglobs=names).failed == 0


@pytest.mark.parametrize("package", [kit, widgets], ids=["kit", "widgets"])
def test_every_exported_name_has_an_example(package):
    assert [name for name in package.__all__ if ">>>" not in getattr(package, name).__doc__] == []
