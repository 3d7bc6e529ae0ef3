"""How the bots play Red and Black, and its strategy card."""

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
)
from kit.coach.strategy import Turn, choose_half, share_of_halves
from kit.engine.betting import HALVES
from kit.games.red_and_black.rules import RedAndBlack
from kit.parts import Strategy

STYLES = {"Steady": "bets when its total is higher or lower than all that it can see"}


def guess(game: RedAndBlack, turn: Turn, rival: int, half: str) -> tuple[float, float]:
    hidden = 6 - len(turn.table.cards(rival) + turn.view.board)
    return with_hidden(game.half_claim(turn.table, rival, half).strength, hidden)


def with_hidden(showing: Any, hidden: int) -> tuple[Any, float]:
    """Once all six cards are out, the hidden one can take the place of the worst."""
    return showing + 5 * (hidden == 1), 2 + hidden


choose, guess_share = partial(choose_half, guess), partial(share_of_halves, guess)


@card_rule(
    "Compare your best total with what the others show, with the middle card. Declare high if you "
    "are nearer the top, and otherwise low.[if pig: Never go pig.] Once anyone has declared, count "
    "only those who may go your way."
)
def declare(game: RedAndBlack, turn: Turn) -> str | None:
    if turn.decision.kind != "declare":
        return None
    high, low = (lead_for(lead, turn, half) for half in HALVES)
    return "high" if high > low else "low"


@card_rule("If you are at least 10 above them all, or 10 below, {keep_raising}.")
def bet_a_clear_lead(game: RedAndBlack, turn: Turn) -> str | None:
    return keep_raising(game, turn) if best_lead(lead, turn) >= 10 else None


@card_rule("[if limit=fixed:From your third card, within 7 of the top or the bottom, {bet_first}.]")
def open_the_betting(game: RedAndBlack, turn: Turn) -> str | None:
    return bet_first(turn) if len(turn.view.cards) >= 3 and best_lead(lead, turn) >= -7 else None


@card_rule(
    "Check or call if you are within 7 of the top or the bottom{unless_dear}. After declaring, "
    "stay in unless you are behind someone who named your half[if pig: (not a pig)]."
)
def stay_near_either_end(game: RedAndBlack, turn: Turn) -> str | None:
    if turn.table.seats[turn.seat].declared:
        return None if is_behind(lead, turn) else check_or_call(turn)
    return call_if_cheap(game, turn) if best_lead(lead, turn) >= -7 else None


def lead(turn: Turn, half: str, rivals: list[int]) -> float:
    """How far your total is above all that these rivals show, for high, or below it, for low."""
    game = turn.view.game
    assert isinstance(game, RedAndBlack)
    mine, *theirs = (game.half_claim(turn.table, s, half).strength for s in (turn.seat, *rivals))
    return mine - max(theirs, default=-inf)


CARD = CardRules(
    (declare, bet_a_clear_lead, open_the_betting, stay_near_either_end, leave_the_middle),
    edge=Gap(0.33, 0.29),
    gives_up=Gap(1.1, 0.41),
    no_edge="Against stronger players",
)
BOT = Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)
