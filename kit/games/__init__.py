"""The games that come with the kit and any of a folder's own, and opening a play from its code."""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path

from kit.engine import codes as play_code
from kit.engine.errors import CodeError, KitError, RuleError, UnknownName, quoted
from kit.engine.game import Game, read_game
from kit.engine.play import Play, replay
from kit.engine.reading import LooseDict
from kit.games.bingo.rules import Bingo
from kit.games.criss_cross.rules import CrissCross
from kit.games.iron_cross.rules import IronCross
from kit.games.pick_a_partner.rules import PickAPartner
from kit.games.red_and_black.rules import RedAndBlack
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.games.slot_machine.rules import SlotMachine
from kit.parts import parts_in


class Games(LooseDict[type[Game]]):
    """Games by name, however it is spaced and whichever side of the Atlantic spells it.

    >>> kit.GAMES["Iron Cross"] is kit.IronCross
    True
    """

    noun = "game"

    def key_for(self, name: object) -> str | None:
        british = {slug.replace("bor", "bour"): slug for slug in self}
        return super().key_for(name) or LooseDict(british).get(name)


_IN_TEACHING_ORDER: tuple[type[Game], ...] = (
    IronCross,
    SlotMachine,
    Bingo,
    PickAPartner,
    RedAndBlack,
    ScrewYourNeighbor,
    CrissCross,
)
GAMES = Games({game.slug: game for game in _IN_TEACHING_ORDER})
Game.parts = parts_in("kit.games.any_game", bot="kit.coach.strategy")
Game.stock_game = Game
for _game in _IN_TEACHING_ORDER:
    _game.parts = parts_in(_game.__module__.removesuffix(".rules"))
    _game.stock_game = _game


OWN_FILES = "KITCHEN_TABLE_GAMES"
"""A variable that holds a JSON list of files. A command sets it, for itself and its kernels."""


def own_files() -> tuple[Path, ...]:
    return tuple(map(Path, json.loads(os.environ.get(OWN_FILES, "[]"))))


def own_games() -> tuple[type[Game], ...]:
    """Those of the folder or the files that were named on the command line."""
    return _games_in_files(own_files())


@lru_cache(maxsize=1)
def _games_in_files(files: tuple[Path, ...]) -> tuple[type[Game], ...]:
    found: list[type[Game]] = []
    for file in files:
        with suppress(Exception, SystemExit):  # it has been changed since the command checked it
            found += games_in(file)
    return tuple(found)


def games_in(file: Path) -> list[type[Game]]:
    """A recipe's game, or those that a Python file defines. That imports it."""
    if file.suffix != ".py":
        from kit.games.recipes import recipe

        return [type(recipe(file))]
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))  # last, so that no file there hides a library
    module = import_module(file.stem)
    if Path(getattr(module, "__file__", None) or "").resolve() != file.resolve():
        raise RuleError(f"Python has another module called {file.stem}. Rename the file.")
    classes = dict.fromkeys(value for value in vars(module).values() if isinstance(value, type))
    games = (kind for kind in classes if issubclass(kind, Game) and hasattr(kind, "slug"))
    return [kind for kind in games if kind.__module__ == module.__name__]


def is_from_recipe(game: Game | type[Game]) -> bool:
    return game.stored_as != game.slug


def find_game(name: str, own: Iterable[type[Game]] = ()) -> type[Game]:
    """The game that has this name or was `stored_as` this: one of `own`, of ours, or a recipe."""
    known = [*GAMES.values(), *own_games(), *own]
    if found := [game for game in known if game.stored_as == name]:
        return found[-1]
    if isinstance(name, str) and "=" in name:
        return _recipe(name)
    games = Games({game.slug: game for game in known})
    if name in games:
        return games[name]
    from kit.games.recipes import RECIPES  # not all pages need them

    if name in RECIPES:
        return _recipe(RECIPES[name])
    if named := Games({game.title: game for game in known}).get(name):
        return named
    raise UnknownName(
        f"There is no game {quoted(name)}. Choose {', '.join(games)} or {RECIPES.suggestion(name)}."
    )


@lru_cache(maxsize=64)  # or a class that nothing holds would be made again for every page
def _recipe(text: str) -> type[Game]:
    from kit.games.recipes import recipe

    return type(recipe(text))


def load(code: str, games: Iterable[type[Game]] | type[Game] = ()) -> Play:
    """The play that a code, a moment's code or a link stands for. `games` adds your own games.

    >>> play = kit.Bingo().start(seed=1).choose("check")
    >>> kit.load(play.code) == play
    True
    """
    listing = games if isinstance(games, Iterable) and not isinstance(games, str) else [games]
    own = [game if isinstance(game, type) else type(read_game(game, "load")) for game in listing]
    name, rules, players, seed, choices, deck, deals, stacks = play_code.read(code)
    try:
        game = find_game(name, own)(**rules)
        setup = game.setup(players, seed, deck, deals, stacks or None)
        return replay(setup, choices.split("\n") if choices else ())
    except KitError as error:
        raise CodeError(f"That play code can't be opened. {error}") from None
