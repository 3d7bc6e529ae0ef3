"""The shape that docs/architecture.md describes, where the import contracts can't see it."""

import ast
import graphlib
import re
import subprocess
import sys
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
    and not {ROOT / "kit/games", ROOT / "kit/probability"} & set(path.parents)
    and path != ROOT / "kit/__init__.py"
]


def test_no_import_circle_lazy_ones_included():
    graph = grimp.build_graph("kit", "widgets", exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "kit.coach" in imports["kit.bots.named"]  # one that is inside a function
    imports["kit"] |= {f"kit.{name}" for name in kit._LAZY.values()}
    imports["widgets"] |= {"widgets.notebook.panels", "widgets.notebook.exercises"}
    graphlib.TopologicalSorter(imports).prepare()


def test_modules_are_loaded_by_name_only_for_exports_games_and_parts():
    files = [path for path in SOURCE if path.suffix == ".py"]
    loaders = {str(p.relative_to(ROOT)) for p in files if "import_module" in p.read_text("utf-8")}
    assert loaders == {
        "kit/__init__.py",
        "kit/games/__init__.py",
        "kit/engine/parts.py",
        "widgets/__init__.py",
    }


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_nothing_outside_the_games_names_one(game):
    name = re.compile(game.slug.replace("-", r"[\s_-]?"), re.IGNORECASE)
    assert name.search((ROOT / "kit/__init__.py").read_text("utf-8"))
    assert [path for path in OUTSIDE_GAMES if name.search(path.read_text("utf-8"))] == []


def test_no_sentence_is_patched_together_before_it_is_told():
    """What varies must be a field, where code can find it and a seat can be denied it."""
    calls = [
        (path.name, node)
        for path in SOURCE
        if path.suffix == ".py"
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("tell", "note")
    ]
    assert len(calls) > 70
    assert [name for name, call in calls if isinstance(call.args[1], ast.JoinedStr)] == []


def test_a_game_loads_its_parts_only_when_they_are_wanted():
    script = """
import sys, kit
def loaded():
    return {it[10:] for it in sys.modules if it.startswith("kit.games.") and it.count(".") == 3}
rules = {name for name in loaded() if name.endswith(".rules")}
assert loaded() == rules, loaded()
kit.Bingo().start(seed=1).finish(kit.BOTS["steady"])
assert loaded() - rules == {"bingo.strategy", "any_game.strategy"}, loaded()
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_screens_work_where_there_is_no_jupyter():
    script = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["ipywidgets", "anywidget", "traitlets", "IPython", "matplotlib"]))
import kit, widgets.screens, widgets.classroom.projector as projector
for module in pkgutil.walk_packages(widgets.screens.__path__, "widgets.screens."):
    importlib.import_module(module.name)
assert "Bingo" in projector.PresenterScreen(kit.Bingo).handle("next")
"""
    subprocess.run([sys.executable, "-c", script], check=True)
