"""How the bots play Red and Black, and its strategy card."""

from functools import partial
from typing import Any

from kit.bots.card import CardRules, GivesUp, bet_once, call_if_cheap, card_rule, leave_the_middle
from kit.coach.strategy import Turn, best_lead, choose_half, share_of_halves
from kit.engine.betting import HALVES
from kit.games.red_and_black.rules import RedAndBlack, showing, total
from kit.parts import Strategy

STYLES = {"Steady": "bets when its total is beyond all that it can see, high or low"}


def guess(game: RedAndBlack, turn: Turn, rival: int, half: str) -> tuple[float, float]:
    hidden = 6 - len(turn.table.cards(rival) + turn.view.board)
    return with_hidden(game.half_claim(turn.table, rival, half).strength, hidden)


def with_hidden(showing: Any, hidden: int) -> tuple[Any, float]:
    """Once all six cards are out, the hidden one can take the place of the worst."""
    return showing + 5 * (hidden == 1), 2 + hidden


choose, guess_share = partial(choose_half, guess), partial(share_of_halves, guess)


@card_rule(
    "When you declare, set the total of your own five against what the others show. Go high if you "
    "are nearer the top, and otherwise low.[if pig: Never go pig.]"
)
def declare(game: RedAndBlack, turn: Turn) -> str | None:
    if turn.decision.kind != "declare":
        return None
    high, low = (lead(turn, half, turn.rivals) for half in HALVES)
    return "high" if high > low else "low"


@card_rule(
    "If your total is 10 above all that they show, or 10 below, {bet_once}. After declaring, "
    "count only those who went your way."
)
def bet_a_clear_lead(game: RedAndBlack, turn: Turn) -> str | None:
    return bet_once(turn) if best_lead(lead, turn) >= 10 else None


@card_rule("Check or call with a smaller lead, or while you have only two cards{unless_dear}.")
def stay_with_a_lead(game: RedAndBlack, turn: Turn) -> str | None:
    hopeful = best_lead(lead, turn) > 0 or len(turn.view.cards) == 2
    return call_if_cheap(game, turn) if hopeful else None


def lead(turn: Turn, half: str, rivals: list[int]) -> float:
    """How far your total is above all that these rivals show, for high, or below it, for low."""
    gaps = [total(turn.view.cards) - showing(turn.table, rival) for rival in rivals]
    return min((gap if half == "high" else -gap for gap in gaps), default=float("inf"))


CARD = CardRules(
    (declare, bet_a_clear_lead, stay_with_a_lead, leave_the_middle), GivesUp(chips=1.8, margin=0.6)
)
BOT = Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)
