"""Kitchen Table on a screen. End a notebook cell with any of these to show it."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from widgets.classroom.presenter import Presenter
    from widgets.notebook.exercises import check
    from widgets.notebook.rule_card import RuleCard
    from widgets.notebook.source import Source
    from widgets.screens.arena import Arena
    from widgets.screens.first_choice import FirstChoice
    from widgets.screens.hand_ranks import HandRanks
    from widgets.screens.lab import Lab
    from widgets.screens.playing import PlayTable
    from widgets.screens.quiz import Drills, Predict
    from widgets.screens.referee import Referee
    from widgets.screens.walkthrough import Walkthrough

__all__ = [
    "Arena",
    "Drills",
    "FirstChoice",
    "HandRanks",
    "Lab",
    "PlayTable",
    "Predict",
    "Presenter",
    "Referee",
    "RuleCard",
    "Source",
    "Walkthrough",
    "check",
]

# Each loads on first use, so that the command and a lesson pay only for what they show.
_HOMES = {
    "Arena": "screens.arena",
    "Drills": "screens.quiz",
    "FirstChoice": "screens.first_choice",
    "HandRanks": "screens.hand_ranks",
    "Lab": "screens.lab",
    "PlayTable": "screens.playing",
    "Predict": "screens.quiz",
    "Presenter": "classroom.presenter",
    "Referee": "screens.referee",
    "RuleCard": "notebook.rule_card",
    "Source": "notebook.source",
    "Walkthrough": "screens.walkthrough",
    "check": "notebook.exercises",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'widgets' has no attribute {name!r}")
        return getattr(import_module(f"widgets.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    import_module("widgets.notebook.formatters").register(_shell)
