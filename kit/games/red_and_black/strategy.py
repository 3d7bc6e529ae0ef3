"""Red and Black by rule of thumb."""

from functools import partial
from typing import Any

from kit.games.red_and_black.rules import RedAndBlack
from kit.strategy.declaring import choose_half, share_of_halves
from kit.strategy.turn import Turn

STYLES = {"Steady": "bets when its total is beyond all that it can see, high or low"}


def guess(game: RedAndBlack, turn: Turn, rival: int, half: str) -> tuple[float, float]:
    hidden = 6 - len(turn.table.cards(rival) + turn.view.board)
    return with_hidden(game.half_claim(turn.table, rival, half).strength, hidden)


def with_hidden(showing: Any, hidden: int) -> tuple[Any, float]:
    """Once all six cards are out, the hidden one can take the place of the worst."""
    return showing + 5 * (hidden == 1), 2 + hidden


choose, guess_share = partial(choose_half, guess), partial(share_of_halves, guess)
