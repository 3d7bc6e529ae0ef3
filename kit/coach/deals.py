"""Imagined deals. They come from a view, so they can hold nothing that the seat has not seen."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from kit.batch import Array
from kit.engine.steps import Step
from kit.engine.view import View
from kit.odds.scorer import Deals, Scorer, scorer_for, scorer_type


def scorer_of(view: View) -> Scorer[Any]:
    """The game's scorer, for the position in a view."""
    return scorer_for(view.game, scorer_type(view.game).seen(view.game, view) or view.table)


def imagine(scorer: Scorer[Any], most: int, seed: int = 0) -> Deals:
    """So many deals, or as many as a slow scorer takes at once."""
    return next(scorer.random_deals(most, seed))


@lru_cache(maxsize=4)
def luck(*shape: int) -> Array:
    """Fixed numbers from 0 to 1, for what an opponent does by chance."""
    return np.random.PCG64(1).random_raw(shape) / 2.0**64


def likely(lead: Array, spread: float) -> Array:
    """A half at no lead, rising smoothly to 1."""
    return np.asarray(0.5 + 0.5 * np.tanh(lead / (2 * spread)))


def actions(view: View, seat: int) -> Iterator[Step]:
    """What a seat has been seen to do in this hand, the latest first."""
    return (step for step in reversed(view.this_hand) if step.actor == seat)
