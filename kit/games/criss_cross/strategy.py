"""Criss Cross by rule of thumb."""

from itertools import combinations
from typing import Any

from kit.cards import Pile, known
from kit.games.criss_cross.rules import CrissCross
from kit.hands import Hand, ace_low, best_of
from kit.strategy.sizing import chance_to_beat_all, hand_score, short_hand_score
from kit.strategy.turn import Turn

STYLES = {"Steady": "bets a hand that is ahead so far, calls a fair price, and otherwise folds"}

# The median hand, by how many cards it has so far.
USUAL_LEVEL = {2: 0.7, 3: 0.85, 4: 0.9, 5: 1.0, 6: 1.6, 7: 2.0, 8: 2.7}
USUAL_PIPS = {2: 56, 3: 50, 4: 45, 5: 38, 6: 31, 7: 28, 8: 26}
WILDS_ADD_LEVELS, WILDS_SAVE_PIPS = 3, 7


def guess_share(game: CrissCross, turn: Turn) -> float:
    table, wild = turn.table, game.wild_on(turn.table)
    arms = [known(table.board[place] for place in arm) for arm in game.arms_so_far(table)]
    piles = [turn.view.cards + arm for arm in arms]
    seen = max(map(len, piles)), table.board.count(None), wild is not None
    lift = max(len(arm) - len({card.rank for card in arm}) for arm in arms)
    high = chance_to_beat_all(
        turn, high_lead(game, max(height(pile, wild) for pile in piles), lift, *seen)
    )
    if not game.hi_lo:
        return high
    return (
        high
        + chance_to_beat_all(turn, low_lead(game, min(pips(pile, wild) for pile in piles), *seen))
    ) / 2


def high_lead(game: CrissCross, made: Any, lift: Any, size: int, hidden: int, wilds: bool) -> Any:
    """Over a typical hand, in log-odds. A pair in an arm lifts everybody's. Arrays will do."""
    return (made - (USUAL_LEVEL[size] + lift + wilds * WILDS_ADD_LEVELS)) / _doubt(game, hidden)


def low_lead(game: CrissCross, pips: Any, size: int, hidden: int, wilds: bool) -> Any:
    return (USUAL_PIPS[size] - wilds * WILDS_SAVE_PIPS - pips) / (5 * _doubt(game, hidden))


def _doubt(game: CrissCross, hidden: int) -> float:
    return 0.5 + hidden / 8 + game.centre_wild / 2


def height(cards: Pile, wild: int | None) -> float:
    if len(cards) < 5:
        return short_hand_score(cards)
    return hand_score(best_of(Hand, combinations(cards, 5), wild).value)


def pips(cards: Pile, wild: int | None) -> int:
    """The five lowest different cards added up. A wild counts 2, and a missing card 14."""
    numbers = {ace_low(card.rank) for card in cards if card.rank != wild}
    wilds = [2 for card in cards if card.rank == wild]
    return sum(sorted([*numbers, *wilds, *[14] * 5])[:5])
