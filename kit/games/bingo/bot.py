"""How the bots play Bingo, and its strategy card."""

from functools import partial
from math import inf
from typing import Any

from kit.bots.card import (
    CardRules,
    Gap,
    best_lead,
    bet_first,
    call_if_cheap,
    card_rule,
    check_or_call,
    is_behind,
    keep_raising,
    lead_for,
    leave_the_middle,
    pot_pays,
)
from kit.coach.strategy import Turn, choose_half, share_of_halves
from kit.engine.betting import HALVES
from kit.games.bingo.rules import Bingo, values
from kit.parts import Strategy

PAR = 19
"""The middle total at a showdown, counting an ace as 6. From here up, a hand leans high."""
STYLES = {
    "Reckless": "never folds, and bets or goes pig at random",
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
    "Guess the others' totals: count 7 for each card. Declare high if yours is nearer the top, "
    "and otherwise low. Once anyone has declared, count only those who may go your way."
)
def declare(game: Bingo, turn: Turn) -> str | None:
    if turn.decision.kind != "declare":
        return None
    high, low = (lead_for(lead, turn, half) for half in HALVES)
    return "high" if high > low else "low"


@card_rule(
    "Once {late:word} ranks are dead, if you are at least 7 above them all, or 7 below, "
    "{keep_raising}."
)
def bet_a_clear_lead(game: Bingo, turn: Turn) -> str | None:
    is_late = len(turn.view.board) >= late(game)
    return keep_raising(game, turn) if is_late and best_lead(lead, turn) >= 7 else None


@card_rule("[if limit=fixed:From then on, with a lead of 3, {bet_first}.]")
def bet_a_small_lead(game: Bingo, turn: Turn) -> str | None:
    is_late = len(turn.view.board) >= late(game)
    return bet_first(turn) if is_late and best_lead(lead, turn) >= 3 else None


@card_rule(
    "Check or call if you are within 3 of the top or the bottom, or the pot is ten times the price"
    "{unless_dear}. After declaring, stay in"
    "[unless limit=fixed: unless you are behind someone who named your half (not a pig)]."
)
def stay_near_either_end(game: Bingo, turn: Turn) -> str | None:
    if turn.table.seats[turn.seat].declared:
        return None if game.limit != "fixed" and is_behind(lead, turn) else check_or_call(turn)
    hopeful = best_lead(lead, turn) >= -3 or pot_pays(turn, 10)
    return call_if_cheap(game, turn) if hopeful else None


def late(game: Bingo) -> int:
    """How many ranks must be dead before a lead is worth a bet."""
    return 3 if game.limit == "fixed" else 6


def lead(turn: Turn, half: str, rivals: list[int]) -> float:
    """How far your total is above your guess for all these rivals, for high, or below, for low."""
    mine = sum(values(turn.view.cards, half))
    gaps = [mine - 7 * len(turn.table.seats[seat].cards) for seat in rivals]
    return min((gap if half == "high" else -gap for gap in gaps), default=inf)


CARD = CardRules(
    (declare, bet_a_clear_lead, bet_a_small_lead, stay_near_either_end, leave_the_middle),
    edge=Gap(0.25, 0.21),
    gives_up=Gap(2.0, 0.9),
    no_edge="Against stronger players",
    facts=lambda game: {"late": late(game)},
)
BOT = Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)
