"""The one way to a game's parts: the files that lie beside its rules, loaded when first wanted.

A class with a package has a `home`, which `kit.games` gives it. A part comes from the nearest
class that has it, and in the end from the home of `Game` itself, which has them all.
"""

from collections.abc import Set
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

WORDS = {"rules", "shared_rules", "title", "slug", "tagline", "lore", "also_called"}
LOOKS = WORDS | {"notes", "home"}
"""What a subclass may replace, besides its house rules' defaults, and still be the same game."""


def part(game: object, file: str, name: str) -> Any:
    """What `name` is in one of the files of a game, or of a game's class."""
    return next(getattr(found, name) for _, found in _files(game, file) if hasattr(found, name))


def true_part(game: object, file: str, name: str, despite: Set[str] = frozenset()) -> Any:
    """Likewise, but passing over a parent's if the game has changed what that might rely on."""
    *own, (_, any_game) = _files(game, file)
    true = (found for changes, found in own if changes <= despite and hasattr(found, name))
    return getattr(next(true, any_game), name)


def homes(kind: type) -> list[Any]:
    """The classes that a game takes its parts from, the nearest first."""
    return [parent for parent in kind.__mro__ if "home" in vars(parent)]


def _files(game: object, file: str) -> list[tuple[set[str], ModuleType]]:
    return _load(game if isinstance(game, type) else type(game), file)


@lru_cache(maxsize=512)
def _load(kind: type, file: str) -> list[tuple[set[str], ModuleType]]:
    """Each parent's file, with what the class has replaced of that parent's."""
    names = {parent: f"{parent.home}.{file}" for parent in homes(kind)}
    return [(_changes(kind, p), import_module(n)) for p, n in names.items() if find_spec(n)]


def _changes(kind: type, parent: Any) -> set[str]:
    own = {name for it in kind.__mro__ if it not in parent.__mro__ for name in vars(it)}
    suspects = own - LOOKS - set(parent.house_rules())
    return {name for name in suspects if not name.startswith("__") and name in dir(parent)}
