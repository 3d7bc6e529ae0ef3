"""The shape that docs/architecture.md describes, where the import contracts can't see it."""

import ast
import graphlib
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import grimp
import pytest

import kit

ROOT = Path(__file__).parents[1]
SOURCE = [path for package in ("kit", "widgets") for path in (ROOT / package).rglob("*.*")]
OUTSIDE_GAMES = [
    path
    for path in SOURCE
    if path.suffix in (".py", ".js", ".css", ".html", ".j2")
    and not {"games", "probability", "chapters"} & set(path.relative_to(ROOT).parts[:-1])
    and path != ROOT / "kit/__init__.py"
]


def test_no_import_circle_lazy_ones_included():
    graph = grimp.build_graph("kit", "widgets", exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    for name in imports:
        if name.startswith("kit.engine."):  # `Game.odds` and `Play.finish` reach up, when called
            imports[name] -= {"kit.odds.estimate", "kit.bots.named"}
    graphlib.TopologicalSorter(imports).prepare()


@cache
def without_examples(path):
    """A file's text but for its docstrings' examples, and the step kind that is a game's name."""
    return re.sub(r'>>>.*?"""|BINGO = "bingo"', "", path.read_text("utf-8"), flags=re.DOTALL)


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_nothing_outside_the_games_names_one(game):
    name = re.compile(game.slug.replace("-", r"[\s_-]?"), re.IGNORECASE)
    assert name.search((ROOT / "kit/__init__.py").read_text("utf-8"))
    assert [path for path in OUTSIDE_GAMES if name.search(without_examples(path))] == []


def test_no_sentence_is_patched_together_before_it_is_told():
    """What varies must be a field, where code can find it and a seat can be denied it."""
    calls = [
        (path.name, node)
        for path in SOURCE
        if path.suffix == ".py" and re.search(r"\.(tell|note)\(", path.read_text("utf-8"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("tell", "note")
    ]
    assert len(calls) > 70
    assert [name for name, call in calls if isinstance(call.args[1], ast.JoinedStr)] == []


def test_a_game_loads_its_parts_only_when_they_are_wanted():
    script = """
import sys, kit
def loaded():
    return {name.split(".")[2] for name in sys.modules if name.count(".") == 3
            and name.startswith("kit.games.") and not name.endswith(".rules")}
assert not loaded(), loaded()
kit.Bingo().start(seed=1).finish(kit.BOTS["steady"])
assert loaded() == {"bingo"}, loaded()
assert not any(name.startswith("kit.teaching") for name in sys.modules)
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_screens_work_where_there_is_no_jupyter():
    script = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["ipywidgets", "anywidget", "traitlets", "IPython", "matplotlib"]))
import kit, widgets.screens, widgets.hosts.room.presenter as presenter
for module in pkgutil.walk_packages(widgets.screens.__path__, "widgets.screens."):
    importlib.import_module(module.name)
assert "Bingo" in presenter.PresenterScreen.create(kit.Bingo).update("next").render()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
