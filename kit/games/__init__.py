"""The games that come with the kit, each in a package, and opening a play of one from its code."""

from collections.abc import Iterable

from kit.engine import codes as play_code
from kit.engine.errors import CodeError, KitError, UnknownName, quoted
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


def find_game(name: str, own: Iterable[type[Game]] = ()) -> type[Game]:
    """The game that has this name or was `stored_as` this: one of `own`, of ours, or a recipe."""
    own = list(own)
    if found := [game for game in own if game.stored_as == name]:
        return found[-1]
    games = Games(GAMES | {game.slug: game for game in own})
    if name in games:
        return games[name]
    from kit.games.recipes.catalogue import RECIPES, is_recipe, recipe  # not all pages need them

    if name in RECIPES or (isinstance(name, str) and is_recipe(name)):
        return type(recipe(name))
    raise UnknownName(
        f"There is no game {quoted(name)}. Choose {', '.join(games)} or {RECIPES.suggestion(name)}."
    )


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
