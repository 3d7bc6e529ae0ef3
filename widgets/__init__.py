"""Kitchen Table on a screen. End a notebook cell with any of these to show it."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from widgets.hosts.notebook.exercises import check
    from widgets.hosts.notebook.panel import AnyRecipe, HouseRules
    from widgets.hosts.notebook.panels import (
        Arena,
        Builder,
        Chapter,
        DealForReal,
        Drills,
        Exam,
        FirstChoice,
        HandIn,
        HandRanks,
        Lab,
        Levels,
        Marks,
        PlayTable,
        Predict,
        Presenter,
        Quiz,
        Referee,
        RuleCard,
        Source,
        TodaysHand,
        Trainer,
        Walkthrough,
    )
    from widgets.hosts.notebook.pictures import picture, picture_lines

__all__ = [
    "AnyRecipe",
    "Arena",
    "Builder",
    "Chapter",
    "DealForReal",
    "Drills",
    "Exam",
    "FirstChoice",
    "HandIn",
    "HandRanks",
    "HouseRules",
    "Lab",
    "Levels",
    "Marks",
    "PlayTable",
    "Predict",
    "Presenter",
    "Quiz",
    "Referee",
    "RuleCard",
    "Source",
    "TodaysHand",
    "Trainer",
    "Walkthrough",
    "check",
    "picture",
    "picture_lines",
]

if not TYPE_CHECKING:
    # These load on first use, so that the command and the class server do without Jupyter.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'widgets' has no attribute {name!r}")
        homes = {"check": "exercises", "AnyRecipe": "panel", "HouseRules": "panel"}
        homes |= {"picture": "pictures", "picture_lines": "pictures"}
        home = homes.get(name, "panels")
        return getattr(import_module(f"widgets.hosts.notebook.{home}"), name)


def __dir__() -> list[str]:
    return __all__


if sys.modules.get("IPython") and (_shell := sys.modules["IPython"].get_ipython()):
    import_module("widgets.hosts.notebook.pictures").register(_shell)
