"""How the bots play Bingo, and its strategy card."""

from functools import partial
from typing import Any

from kit.bots.card import CardRules, GivesUp, bet_once, call_if_cheap, card_rule, leave_the_middle
from kit.coach.strategy import Turn, best_lead, choose_half, share_of_halves
from kit.engine.betting import HALVES
from kit.games.bingo.rules import Bingo, values
from kit.parts import Strategy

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


@card_rule(
    "Declare by counting cards: low if you are nearer the fewest, high if nearer the most. If "
    "it's even, go high when half of yours are eights or better."
)
def declare(game: Bingo, turn: Turn) -> str | None:
    if turn.decision.kind != "declare":
        return None
    high, low = (lead(turn, half, turn.rivals) for half in HALVES)
    if high == low:
        big = sum(value >= 8 for value in values(turn.view.cards, "high"))
        return "high" if 2 * big >= len(turn.view.cards) else "low"
    return "high" if high > low else "low"


@card_rule(
    "Once [if limit=fixed:four][unless limit=fixed:six] ranks are dead, if you alone hold the "
    "fewest cards or the most, {bet_once}. After declaring, that means fewest of the lows, or "
    "most of the highs."
)
def bet_a_lead(game: Bingo, turn: Turn) -> str | None:
    early = len(turn.view.board) < (4 if game.limit == "fixed" else 6)
    return bet_once(turn) if best_lead(lead, turn) > 0 and not early else None


@card_rule(
    "Check or call if nobody has fewer, or nobody has more, or you have declared{unless_dear}."
)
def stay_at_either_end(game: Bingo, turn: Turn) -> str | None:
    hopeful = turn.table.seats[turn.seat].declared or best_lead(lead, turn) >= 0
    return call_if_cheap(game, turn) if hopeful else None


def lead(turn: Turn, half: str, rivals: list[int]) -> int:
    """How many more cards you hold than any of these rivals, for high, or fewer, for low."""
    mine, counts = len(turn.view.cards), [len(turn.table.seats[seat].cards) for seat in rivals]
    return mine - max(counts, default=0) if half == "high" else min(counts, default=6) - mine


CARD = CardRules(
    (declare, bet_a_lead, stay_at_either_end, leave_the_middle), GivesUp(chips=2.4, margin=0.8)
)
BOT = Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)
