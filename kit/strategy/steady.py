"""How the steady player chooses. A game's `strategy.py` says the rest, or a user registers it."""

from functools import singledispatch

from kit.engine.game import Game
from kit.engine.parts import part
from kit.strategy.betting import Spot
from kit.strategy.turn import Turn


@singledispatch
def steady_choice(game: Game, turn: Turn) -> str:
    if turn.decision.kind == "bet":
        return wager(turn, rough_share(game, turn), wary=True)
    return str(part(game, "strategy", "choose")(game, turn))


@singledispatch
def rough_share(game: Game, turn: Turn) -> float:
    """A guess, at a glance, at the seat's share of the pot."""
    return float(part(game, "strategy", "guess_share")(game, turn))


def wager(turn: Turn, share: float, wary: bool = False) -> str:
    """Bet when well above a fair share of the pot, and call when the share covers the price.

    A `wary` player asks for better hands as pot-limit and no-limit stakes grow.
    """
    spot, size = Spot.on(turn.table, turn.seat, turn.decision.to_call), turn.table.pot // 2
    if turn.decision.sizes and share > spot.betting_bar(turn.view.game, size, wary):
        return turn.bet(size)
    return turn.decision.options[0] if share >= spot.calling_bar(turn.view.game, wary) else "fold"
