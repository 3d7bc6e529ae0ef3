"""Dividing many pots at once. Arrays have a row for each player, and a column for each deal."""

import numpy as np

from kit.batch import Array
from kit.odds.scorer import Declared

LEANING = (
    "Each player's share of the pot if nobody folds and those yet to declare go the way that "
    "their total leans"
)
_NOTHING = np.int16(-(2**15))


def best(strengths: Array, running: Array | None = None) -> Array:
    """Who has the greatest strength, among those in the running."""
    if running is None:
        tops: Array = strengths == strengths.max(0)
        return tops
    return best(np.where(running, strengths, _NOTHING)) & running


def shared(*prizes: Array) -> Array:
    """Equal prizes, each divided among its winners. One that nobody wins goes with the others."""
    parts = sum(winners / np.maximum(winners.sum(0, dtype=np.uint8), 1) for winners in prizes)
    claimed = sum(winners.any(0).view(np.uint8) for winners in prizes)
    shares: Array = parts / np.maximum(claimed, 1)
    return shares


def leans_high(high: Array, low: Array, par: int) -> Array:
    """Whether a hand's two totals average par or more."""
    return np.asarray(high + low >= 2 * par)


def high_low(high: Array, low: Array, declared: Declared, par: int, pig_may_tie: bool) -> Array:
    """The shares after declaring. Anyone undeclared goes the way that their totals lean."""
    return shared(*declared_winners(high, low, declared, par, pig_may_tie))


def declared_winners(
    high: Array, low: Array, declared: Declared, par: int, pig_may_tie: bool
) -> list[Array]:
    words = np.array(list(declared.values()))[:, None]
    pigs = words == "pig"
    goes_high = pigs | (words == "high") | (words == "") & leans_high(high, low, par)
    return _winners(high, low, goes_high, pigs | ~goes_high, pig_may_tie)


def halved(high: Array, low: Array, goes_high: Array, goes_low: Array, pig_may_tie: bool) -> Array:
    """The shares, given who goes which way. A pig goes both ways, and a folded hand neither."""
    return shared(*_winners(high, low, goes_high, goes_low, pig_may_tie))


def _winners(
    high: Array, low: Array, goes_high: Array, goes_low: Array, pig_may_tie: bool
) -> list[Array]:
    """The failed pigs who share the whole pot, and then the winners of each half."""
    halves, pigs = ((high, goes_high), (-low, goes_low)), goes_high & goes_low
    failed = np.zeros(high.shape, bool)
    for strengths, running in halves if pigs.any() else ():
        tops = best(strengths, running)
        failed |= pigs & ~(tops & (pig_may_tie | (tops.sum(0) == 1)))
    only_failed_pigs = failed & (failed | ~(goes_high | goes_low)).all(0)
    return [only_failed_pigs, *(best(s, running & ~failed) for s, running in halves)]
