"""How the steady player chooses. A game's `strategy.py` says the rest, or a user registers it."""

from functools import singledispatch

from kit.engine.game import Game
from kit.engine.parts import part
from kit.strategy.turn import Turn


@singledispatch
def steady_choice(game: Game, turn: Turn) -> str:
    if turn.decision.kind == "bet":
        return wager(turn, rough_share(game, turn))
    return str(part(game, "strategy", "choose")(game, turn))


@singledispatch
def rough_share(game: Game, turn: Turn) -> float:
    """A guess, at a glance, at the seat's share of the pot."""
    return float(part(game, "strategy", "guess_share")(game, turn))


def wager(turn: Turn, share: float) -> str:
    """Bet when well above a fair share of the pot, and call when the share covers the price."""
    table, cost = turn.table, turn.decision.to_call
    total = table.seats[turn.seat].bet + cost
    yet_to_call = sum(table.seats[seat].bet < total for seat in table.live) - 1
    fair, price = 1 / len(table.live), cost / (table.pot + cost + cost * yet_to_call / 2 or 1)
    most = 1 / (len(table.live) - len(turn.rivals))
    lead = (share - fair) / (most - fair)
    raised = bool(cost and table.seats[turn.seat].bet)
    if turn.decision.sizes and lead > (0.75 if raised else 0.5 if cost else 0.15):
        return turn.bet(table.pot // 2)
    return turn.decision.options[0] if share >= price * (0.3 + 2 * price) else "fold"
