"""A package or a single file for each game. One that is added here is listed in `kit.GAMES`."""

import importlib
import pkgutil
from collections.abc import Iterable

from kit.engine import code as play_code
from kit.engine.game import Game, read_game
from kit.engine.play import Play, replay
from kit.errors import CodeError, KitError, RuleError, quoted
from kit.reading.names import Named
from kit.words import listed

_TEACHING_ORDER = ("iron", "slot", "bingo", "pick", "red", "screw")


class Games(Named[type[Game]]):
    """Games by name, however it is spaced and whichever side of the Atlantic spells it."""

    def key_for(self, name: object) -> str | None:
        british = {slug.replace("bor", "bour"): slug for slug in self}
        return super().key_for(name) or Named(british).get(name)

    def unknown(self, name: object) -> KeyError:
        return UnknownGame(f"There is no game {quoted(name)}. Choose {listed(self, 'or')}.")


class UnknownGame(RuleError, KeyError):
    __str__ = RuleError.__str__


GAMES = Games()


def discover() -> None:
    """Fill `GAMES`. It runs last, so that a game's file can `import kit` like anybody else."""
    Game.home, found = f"{__name__}.any_game", []
    for _, name, is_package in pkgutil.iter_modules(__path__, f"{__name__}."):
        for item in vars(importlib.import_module(name)).values():
            is_game = isinstance(item, type) and issubclass(item, Game)
            if is_game and f"{item.__module__}.".startswith(f"{name}."):
                found.append(item)
                if is_package:
                    item.home = name
    order = {word: place for place, word in enumerate(_TEACHING_ORDER)}
    found.sort(key=lambda game: order.get(game.slug.split("-")[0], len(order)))
    GAMES.update({game.slug: game for game in found})


def load(code: str, games: Iterable[type[Game]] | type[Game] = ()) -> Play:
    """The play that a code, a moment's code or a link stands for. `games` adds your own games."""
    listing = games if isinstance(games, Iterable) and not isinstance(games, str) else [games]
    own = [it if isinstance(it, type) else type(read_game(it, "load")) for it in listing]
    name, rules, players, seed, choices, deck, deals, stacks = play_code.read(code)
    try:
        game = Games(GAMES | {game.slug: game for game in own})[name](**rules)
        setup = game.setup(players, seed, deck, deals, stacks or None)
        return replay(setup, choices.split("\n") if choices else ())
    except KitError as error:
        raise CodeError(f"That play code can't be opened. {error}") from None
