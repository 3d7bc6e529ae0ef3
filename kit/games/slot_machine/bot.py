"""How the bots play Slot Machine, and its strategy card."""

from typing import Any

from kit.bots.card import (
    CardRules,
    GivesUp,
    a_hand,
    at_least,
    bet_once,
    call_if_cheap,
    card_rule,
    check_or_call,
    give_up,
)
from kit.coach.strategy import Turn, chance_to_beat_all, hand_score, short_hand_score
from kit.engine.cards import known
from kit.engine.hands import Low, ace_low, category
from kit.engine.rules import Fact
from kit.games.slot_machine.rules import SlotMachine
from kit.parts import Strategy

STYLES = {"Steady": "bets [if wild:wilds and ]big hands, calls a fair price, and otherwise folds"}


def guess_share(game: SlotMachine, turn: Turn) -> float:
    table, lines = turn.table, game.turned_lines(turn.table).values()
    naturals = [card for card in turn.view.cards if card.rank != game.wild_rank]
    wilds = min(4 - len(naturals), 2)
    if not lines:
        return chance_to_beat_all(turn, opening_lead(wilds, short_hand_score(naturals)))
    boards = [[card.rank for card in known(table.board[p] for p in line)] for line in lines]
    lifted = max(lift(sum(r == game.wild_rank for r in b), 3 - len(set(b))) for b in boards)
    made, hidden = hand_score(game.claim(table, turn.seat).strength), table.board.count(None)
    high = chance_to_beat_all(turn, high_lead(game, made, wilds, lifted, len(lines), hidden))
    if not game.hi_lo:
        return high
    low = game.claim(table, turn.seat, Low).hand
    top = ace_low(low.ranks[0]) if low and len(set(low.ranks)) == 5 else 14
    return (high + chance_to_beat_all(turn, low_lead(top, hidden))) / 2


# Leads over a typical hand, in log-odds. The coach passes arrays to these.


def opening_lead(wilds: Any, short_hand_score: Any) -> Any:
    return (2 * wilds + short_hand_score - 1.2) / 2


def lift(wilds: Any, pairs: Any) -> Any:
    """Wilds and pairs in a payline lift everybody's hand."""
    return 1.3 * wilds + 0.6 * pairs


def high_lead(
    game: SlotMachine, made: Any, wilds: Any, lifted: Any, lines: int, hidden: int
) -> Any:
    par = 1.4 + 0.2 * min(lines, 6) + 0.9 * (game.wild is not None) + lifted
    return (made - par + wilds * hidden / 6) / (0.9 + hidden / 6)


def low_lead(top: Any, hidden: int) -> Any:
    return (8.5 + hidden / 2 - top) / (1 + hidden / 3)


@card_rule("[if wild:Until a payline shows, if you hold a wild, {bet_once}.]")
def bet_a_wild(game: SlotMachine, turn: Turn) -> str | None:
    wild = any(card.rank == game.wild_rank for card in turn.view.cards)
    return bet_once(turn) if wild and not game.turned_lines(turn.table) else None


@card_rule(
    "Until a payline shows, check or call with a pair[if hi_lo:, or two cards from ace to four]"
    "[unless limit=fixed:, for {cheap:chips} at most]."
)
def wait_for_a_payline(game: SlotMachine, turn: Turn) -> str | None:
    ranks = {ace_low(card.rank) for card in turn.view.cards}
    hopeful = len(ranks) < 4 or (game.hi_lo and len(ranks & {1, 2, 3, 4}) >= 2)
    cheap = game.limit == "fixed" or turn.decision.to_call <= 3 * game.bet
    return check_or_call(turn) if hopeful and cheap and not game.turned_lines(turn.table) else None


@card_rule(
    "Once one shows, with at least {strong}[if hi_lo: or a {strong_low:word} low], {bet_once}."
)
def bet_a_big_hand(game: SlotMachine, turn: Turn) -> str | None:
    return bet_once(turn) if holds(game, turn, *strong(game)) else None


@card_rule("Check or call with at least {fair}[if hi_lo: or a {fair_low:word} low]{unless_dear}.")
def call_with_a_fair_hand(game: SlotMachine, turn: Turn) -> str | None:
    return call_if_cheap(game, turn) if holds(game, turn, *fair(game)) else None


def strong(game: SlotMachine) -> tuple[str, int]:
    """The least high hand to bet, and the highest card of a low to bet."""
    if game.wild:
        return "full house" if game.limit == "fixed" else "four of a kind", 5
    return "three of a kind" if game.limit == "fixed" else "flush", min(6, game.low_qualifier or 6)


def fair(game: SlotMachine) -> tuple[str, int]:
    """The same, to call with."""
    high, low = ("three of a kind", 6) if game.wild else ("two pair", 7)
    return high, min(low, game.low_qualifier or low)


def holds(game: SlotMachine, turn: Turn, high: str, low: int) -> bool:
    if not game.turned_lines(turn.table):
        return False
    if at_least(category(game.claim(turn.table, turn.seat).strength), high):
        return True
    lowest = game.claim(turn.table, turn.seat, Low).hand if game.hi_lo else None
    return isinstance(lowest, Low) and lowest.qualifies(low)


def facts(game: SlotMachine) -> dict[str, Fact]:
    (bet, bet_low), (call, call_low) = strong(game), fair(game)
    hands = {"strong": a_hand(bet), "fair": a_hand(call)}
    return {**hands, "strong_low": bet_low, "fair_low": call_low, "cheap": 3 * game.bet}


CARD = CardRules(
    (bet_a_wild, wait_for_a_payline, bet_a_big_hand, call_with_a_fair_hand, give_up),
    GivesUp(chips=3.3, margin=0.8),
    facts=facts,
)
BOT = Strategy(guess_share=guess_share, styles=STYLES, card=CARD)
