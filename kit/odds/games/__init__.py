"""A fast scorer for each of our games. The tests hold each to its game's `settle`."""

from functools import singledispatch
from typing import Any

from kit import Bingo, IronCross, PickAPartner, RedAndBlack, ScrewYourNeighbor, SlotMachine
from kit.engine.game import Game
from kit.engine.table import Table
from kit.odds.games.bingo import BingoScorer
from kit.odds.games.iron_cross import IronCrossScorer
from kit.odds.games.pick_a_partner import PickAPartnerScorer
from kit.odds.games.red_and_black import RedAndBlackScorer
from kit.odds.games.screw_your_neighbor import ScrewYourNeighborScorer
from kit.odds.games.slot_machine import SlotMachineScorer
from kit.odds.scorer import Scorer

# What a variant may replace, besides its house rules' defaults, and still be scored the same way.
_NOT_SCORING = {"rules", "shared_rules", "title", "slug", "tagline", "table_sizes", "hand", "notes"}


@singledispatch
def scorer_type(game: Game) -> type[Scorer[Any]]:
    """The scorer of a game, or of the game that it is a variant of."""
    return Scorer


scorer_type.register(Bingo, lambda _: BingoScorer)
scorer_type.register(IronCross, lambda _: IronCrossScorer)
scorer_type.register(PickAPartner, lambda _: PickAPartnerScorer)
scorer_type.register(RedAndBlack, lambda _: RedAndBlackScorer)
scorer_type.register(ScrewYourNeighbor, lambda _: ScrewYourNeighborScorer)
scorer_type.register(SlotMachine, lambda _: SlotMachineScorer)


def scorer_for(game: Game, table: Table) -> Scorer[Any]:
    """The fastest scorer that is sure to agree with the game's own `settle`."""
    kind = scorer_type(game)
    return (Scorer if _rescored(game) else kind)(game, kind.dealt_out(game, table))


def _rescored(game: Game) -> bool:
    """Whether a variant replaces anything that might be part of its parent's scoring."""
    classes = type(game).__mro__
    parent = next(cls for cls in classes if cls in scorer_type.registry)
    own = {name for cls in classes if cls not in parent.__mro__ for name in vars(cls)}
    suspects = own - _NOT_SCORING - set(game.house_rules())
    return any(hasattr(parent, name) and not name.startswith("__") for name in suspects)
