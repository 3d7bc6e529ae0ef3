"""Slot Machine by rule of thumb."""

from typing import Any

from kit.cards import known
from kit.games.slot_machine.rules import SlotMachine
from kit.hands import Low, ace_low
from kit.strategy.sizing import chance_to_beat_all, hand_score, short_hand_score
from kit.strategy.turn import Turn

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
