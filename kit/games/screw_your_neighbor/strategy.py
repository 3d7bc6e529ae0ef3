"""Screw Your Neighbor by rule of thumb."""

from kit.engine.table import Table
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.strategy.turn import Turn

STYLES = {
    "Reckless": "swaps anything below a jack, even a card that is safe",
    "Steady": "swaps a low card, unless it has just given away a lower one",
    "Coached": "remembers the used cards, and makes the move that pays least",
}


def gamble(game: ScrewYourNeighbor, turn: Turn) -> str | None:
    if turn.decision.kind == "swap":
        return "swap" if game.height(turn.view.cards[0]) <= 10 else "keep"
    return None


def choose(game: ScrewYourNeighbor, turn: Turn) -> str:
    if turn.decision.kind == "block":
        return "block"
    held = game.height(turn.view.cards[0])
    seen = [game.height(card) for seat in turn.rivals for card in turn.table.cards(seat)]
    if seen and min(seen) < held:
        return "keep"
    return "swap" if held in seen[-1:] or held <= swap_bar(game, turn.table) else "keep"


def swap_bar(game: ScrewYourNeighbor, table: Table) -> int:
    """The highest card worth swapping: the more players, the likelier that one is lower."""
    return 4 + 11 // len(table.order) - game.ace_low
