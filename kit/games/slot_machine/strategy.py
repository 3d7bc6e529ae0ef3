"""Slot Machine by rule of thumb."""

from kit.cards import known
from kit.games.slot_machine.rules import SlotMachine
from kit.hands import Low, ace_low
from kit.strategy.sizing import beats, level, promise
from kit.strategy.turn import Turn

STYLES = {"Steady": "bets [if wild:wilds and ]big hands, calls a fair price, and otherwise folds"}


def guess_share(game: SlotMachine, turn: Turn) -> float:
    table, lines = turn.table, game.turned_lines(turn.table).values()
    naturals = [card for card in turn.view.cards if card.rank != game.wild_rank]
    wilds = min(4 - len(naturals), 2)
    if not lines:
        return beats(turn, 2 * wilds + promise(naturals) - 1.2, spread=2)
    boards = [[card.rank for card in known(table.board[p] for p in line)] for line in lines]
    # Wilds and pairs in the square lift everybody's hand.
    lift = max(1.3 * sum(r == game.wild_rank for r in b) + 0.6 * (3 - len(set(b))) for b in boards)
    par = 1.4 + 0.2 * min(len(lines), 6) + 0.9 * (game.wild is not None) + lift
    hidden = table.board.count(None)
    lead = level(game.claim(table, turn.seat).strength) - par + wilds * hidden / 6
    high = beats(turn, lead, spread=0.9 + hidden / 6)
    if not game.hi_lo:
        return high
    low = game.claim(table, turn.seat, Low).hand
    top = ace_low(low.ranks[0]) if low and len(set(low.ranks)) == 5 else 14
    return (high + beats(turn, 8.5 + hidden / 2 - top, spread=1 + hidden / 3)) / 2
