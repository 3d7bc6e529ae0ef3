"""Kitchen Table on a screen. End a notebook cell with any of these to show it."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from widgets.screens.first_choice import FirstChoice
    from widgets.screens.playing import PlayTable
    from widgets.screens.walkthrough import Walkthrough

__all__ = ["FirstChoice", "PlayTable", "Walkthrough"]

# Each loads on first use, so that the command and a lesson pay only for what they show.
_HOMES = {
    "FirstChoice": "screens.first_choice",
    "PlayTable": "screens.playing",
    "Walkthrough": "screens.walkthrough",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'widgets' has no attribute {name!r}")
        return getattr(import_module(f"widgets.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    import_module("widgets.formatters").register(_shell)
