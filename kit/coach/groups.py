"""The seat's own later choices can go only by what it will know: here, how good its hand looks."""

import numpy as np

from kit.batch import Array

GROUPS = 8


def groups_by(equity: Array) -> Array:
    """Deals whose equities, from 0 to 1, are about the same get the same number."""
    return np.asarray((equity * (GROUPS - 1e-3)).astype(np.intp))


def mean_by(groups: Array, values: Array, weights: Array) -> Array:
    """For each deal, the mean of the values in its group."""
    totals, sizes = np.bincount(groups, values * weights), np.bincount(groups, weights)
    return np.asarray((totals / (sizes + 1e-300)).take(groups))
