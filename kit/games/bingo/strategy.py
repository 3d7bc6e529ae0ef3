"""Bingo by rule of thumb."""

from functools import partial
from typing import Any

from kit.games.bingo.rules import Bingo
from kit.strategy.declaring import choose_half, share_of_halves
from kit.strategy.turn import Turn

PAR = 19
"""The middle total at a showdown, counting an ace as 6. From here up, a hand leans high."""
STYLES = {
    "Reckless": "never folds, and bets or goes pig on a whim",
    "Steady": "counts everyone's cards, and bets when its total looks highest or lowest",
}


def guess(game: Bingo, turn: Turn, rival: int, half: str) -> tuple[float, float]:
    total, spread = from_count(len(turn.table.seats[rival].cards), turn.table.board.count(None))
    return total if half == "high" else -total, spread


def from_count(cards: Any, calls_to_come: int) -> tuple[Any, float]:
    """The likely total of so many cards, and how far out that may be."""
    return 7 * cards, 3 + calls_to_come


choose, guess_share = partial(choose_half, guess), partial(share_of_halves, guess)
