"""The games that come with the kit, each in a package, and opening a play of one from its code."""

from collections.abc import Iterable

from kit.engine import codes as play_code
from kit.engine.errors import CodeError, KitError, RuleError, quoted
from kit.engine.game import Game, read_game
from kit.engine.play import Play, replay
from kit.engine.reading import LooseDict
from kit.engine.words import listed
from kit.games import any_game
from kit.games.bingo import Bingo
from kit.games.criss_cross import CrissCross
from kit.games.iron_cross import IronCross
from kit.games.pick_a_partner import PickAPartner
from kit.games.red_and_black import RedAndBlack
from kit.games.screw_your_neighbor import ScrewYourNeighbor
from kit.games.slot_machine import SlotMachine


class Games(LooseDict[type[Game]]):
    """Games by name, however it is spaced and whichever side of the Atlantic spells it.

    >>> kit.GAMES["Iron Cross"] is kit.IronCross
    True
    """

    def key_for(self, name: object) -> str | None:
        british = {slug.replace("bor", "bour"): slug for slug in self}
        return super().key_for(name) or LooseDict(british).get(name)

    def unknown(self, name: object) -> KeyError:
        return UnknownGame(f"There is no game {quoted(name)}. Choose {listed(self, 'or')}.")


class UnknownGame(RuleError, KeyError):
    """A name that is not in `GAMES`."""

    __str__ = RuleError.__str__


Game.parts = any_game.PARTS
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
        game = Games(GAMES | {game.slug: game for game in own})[name](**rules)
        setup = game.setup(players, seed, deck, deals, stacks or None)
        return replay(setup, choices.split("\n") if choices else ())
    except KitError as error:
        raise CodeError(f"That play code can't be opened. {error}") from None
