"""High, low or pig, judging by what the others show."""

from collections.abc import Callable
from typing import TypeVar

from kit.poker.declaring import HALVES, DeclaringGame
from kit.strategy.betting import share_of_a_sure_half
from kit.strategy.sizing import logistic
from kit.strategy.turn import Turn

G = TypeVar("G", bound=DeclaringGame)
Guess = Callable[[G, Turn, int, str], tuple[float, float]]
"""A game's guess at a rival's strength for a half, and how far out that may be."""


def choose_half(guess: Guess[G], game: G, turn: Turn) -> str:
    """The half with the better chance, or pig if both are nearly sure."""
    chances = _chances(guess, game, turn)
    if "pig" in turn.decision.options and min(chances.values()) > 0.85:
        return "pig"
    return max(HALVES, key=lambda half: chances[half])


def share_of_halves(guess: Guess[G], game: G, turn: Turn) -> float:
    """The share of the pot to expect from the half declared, or else from the better one."""
    declared, chances = turn.table.seats[turn.seat].declared, _chances(guess, game, turn)
    if declared == "pig":
        return chances["high"] * chances["low"]
    return float(
        chances.get(declared, max(chances.values())) * share_of_a_sure_half(len(turn.rivals))
    )


def _chances(guess: Guess[G], game: G, turn: Turn) -> dict[str, float]:
    """For each half, the chance of beating all who may want it."""
    chances = dict.fromkeys(HALVES, 1.0)
    for half in HALVES:
        mine = game.half_claim(turn.table, turn.seat, half).strength
        for rival in turn.rivals:
            if turn.table.seats[rival].declared in ("", half, "pig"):
                theirs, spread = guess(game, turn, rival, half)
                chances[half] *= logistic(mine - theirs, spread)
    return chances
