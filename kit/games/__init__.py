"""A package or a single file for each game. One that is added here is listed in `kit.GAMES`."""

import importlib
import pkgutil
from collections.abc import Iterable

from kit.engine import code as play_code
from kit.engine.game import Game
from kit.engine.play import Play, replay
from kit.errors import CodeError, KitError, RuleError, quoted
from kit.words import listed, plain

_TEACHING_ORDER = ("iron", "slot", "bingo", "pick", "red", "screw")


class Games(dict[str, type[Game]]):
    """Games by name, in any letter case and with spaces or hyphens."""

    def __missing__(self, name: str) -> type[Game]:
        if name not in self:
            raise UnknownGame(f"There is no game {quoted(name)}. Choose {listed(self, 'or')}.")
        return self[_slug(name)]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(_slug(name))

    def get(self, name: str, default: object = None) -> type[Game] | None:  # type: ignore[override]
        return self[name] if name in self else default  # type: ignore[return-value]  # noqa: SIM401


class UnknownGame(RuleError, KeyError):
    __str__ = RuleError.__str__


def _slug(name: object) -> str:
    return "-".join(plain(name).replace("_", " ").split()) if isinstance(name, str) else ""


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


def load(code: str, games: Iterable[type[Game]] = ()) -> Play:
    """The play that a code stands for. `games` adds games of your own."""
    name, rules, players, seed, choices, deck, deals, stacks = play_code.read(code)
    try:
        game = Games(GAMES | {game.slug: game for game in games})[name](**rules)
        setup = game.setup(players, seed, deck, deals, stacks or None)
        return replay(setup, choices.split("\n") if choices else ())
    except KitError as error:
        raise CodeError(f"That play code can't be opened. {error}") from None
