"""The odds of a position, and live odds for any step of a hand."""

from importlib import import_module
from typing import TYPE_CHECKING

from kit.odds.results import Chance, Live, Odds

if TYPE_CHECKING:
    from kit.odds.estimate import odds
    from kit.odds.watch import live

__all__ = ["Chance", "Live", "Odds", "live", "odds"]

# These load on first use, so that the results can be named without NumPy.
_LAZY = {"odds": "estimate", "live": "watch"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'kit.odds' has no attribute {name!r}")
        return getattr(import_module(f"kit.odds.{_LAZY[name]}"), name)
