"""How the bots play Slot Machine, and its strategy card."""

from kit.bots.card import (
    CardRules,
    Gap,
    a_hand,
    at_least,
    bet_once,
    call_if_cheap,
    card_rule,
    check_or_call,
    give_up,
    keep_raising,
)
from kit.coach.strategy import Turn, chance_to_beat_all, hand_score, short_hand_score
from kit.engine.cards import RANKS, known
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
        return chance_to_beat_all(turn, (2 * wilds + short_hand_score(naturals) - 1.2) / 2)
    boards = [[card.rank for card in known(table.board[p] for p in line)] for line in lines]
    # Wilds and pairs in a payline lift everybody's hand. A lead over par is in log-odds.
    lift = max(1.3 * sum(r == game.wild_rank for r in b) + 0.6 * (3 - len(set(b))) for b in boards)
    par = 1.4 + 0.2 * min(len(lines), 6) + 0.9 * (game.wild is not None) + lift
    made, hidden = hand_score(game.claim(table, turn.seat).strength), table.board.count(None)
    high = chance_to_beat_all(turn, (made - par + wilds * hidden / 6) / (0.9 + hidden / 6))
    if not game.hi_lo:
        return high
    low = game.claim(table, turn.seat, Low).hand
    top = ace_low(low.ranks[0]) if low and len(set(low.ranks)) == 5 else 14
    return (high + chance_to_beat_all(turn, (8.5 + hidden / 2 - top) / (1 + hidden / 3))) / 2


@card_rule(
    "With at least {strong}[if hi_lo: or a {strong_low:word} low], {keep_raising}."
    "[if wild: If a payline shows two wilds, no high hand below a straight flush counts at all.]"
)
def bet_a_big_hand(game: SlotMachine, turn: Turn) -> str | None:
    return keep_raising(game, turn) if holds(game, turn, *strong(game)) else None


@card_rule("[if wild:If you hold a wild{early}, {bet_once}.]")
def bet_a_wild(game: SlotMachine, turn: Turn) -> str | None:
    wild = any(card.rank == game.wild_rank for card in turn.view.cards)
    is_time = game.limit == "fixed" or not game.turned_lines(turn.table)
    return bet_once(turn) if wild and is_time else None


@card_rule(
    "Until a payline shows, check or call with a pair[if wild: of queens or better]"
    "[if hi_lo:, or two cards from ace to four][unless limit=fixed:, for {cheap:chips} at most]."
)
def wait_for_a_payline(game: SlotMachine, turn: Turn) -> str | None:
    ranks, least = [card.rank for card in turn.view.cards], RANKS.index("Q" if game.wild else "2")
    has_pair = any(ranks.count(rank) > 1 and rank >= least for rank in ranks)
    hopeful = has_pair or (game.hi_lo and len({*map(ace_low, ranks)} & {1, 2, 3, 4}) >= 2)
    cheap = game.limit == "fixed" or turn.decision.to_call <= 3 * game.bet
    return check_or_call(turn) if hopeful and cheap and not game.turned_lines(turn.table) else None


@card_rule(
    "Check or call with at least {fair}[if hi_lo: or a {fair_low:word} low]{unless_dear}."
    "[if wild: If a payline shows a wild or a pair, a high hand must be a full house.]"
)
def call_with_a_fair_hand(game: SlotMachine, turn: Turn) -> str | None:
    (high, low), lines = fair(game), paylines(game, turn)
    if game.wild and any(game.wild_rank in line or len(set(line)) < 3 for line in lines):
        high = "full house"
    return call_if_cheap(game, turn) if holds(game, turn, high, low) else None


def paylines(game: SlotMachine, turn: Turn) -> list[list[int]]:
    """The ranks in each payline that shows."""
    board, lines = turn.table.board, game.turned_lines(turn.table).values()
    return [[card.rank for card in known(board[place] for place in line)] for line in lines]


def strong(game: SlotMachine) -> tuple[str, int]:
    """The least high hand to bet, and the highest card of a low to bet."""
    if game.wild:
        return "four of a kind", 5
    return "straight" if game.limit == "fixed" else "flush", min(6, game.low_qualifier or 6)


def fair(game: SlotMachine) -> tuple[str, int]:
    """The same, to call with."""
    high, low = ("three of a kind", 6) if game.wild else ("two pair", 7)
    return high, min(low, game.low_qualifier or low)


def holds(game: SlotMachine, turn: Turn, high: str, low: int) -> bool:
    if not game.turned_lines(turn.table):
        return False
    if any(sum(rank == game.wild_rank for rank in line) >= 2 for line in paylines(game, turn)):
        high = "straight flush"
    if at_least(category(game.claim(turn.table, turn.seat).strength), high):
        return True
    lowest = game.claim(turn.table, turn.seat, Low).hand if game.hi_lo else None
    return isinstance(lowest, Low) and lowest.qualifies(low)


def facts(game: SlotMachine) -> dict[str, Fact]:
    (bet, bet_low), (call, call_low) = strong(game), fair(game)
    early = "" if game.limit == "fixed" else " and no payline shows"
    hands = {"strong": a_hand(bet), "fair": a_hand(call), "early": early}
    return {**hands, "strong_low": bet_low, "fair_low": call_low, "cheap": 3 * game.bet}


CARD = CardRules(
    (bet_a_big_hand, bet_a_wild, wait_for_a_payline, call_with_a_fair_hand, give_up),
    edge=Gap(3.1, 0.9),
    gives_up=Gap(1.24, 0.4),
    facts=facts,
)
BOT = Strategy(guess_share=guess_share, styles=STYLES, card=CARD)
