"""Sampled deals. They come from a view, so they can hold nothing that the seat has not seen."""

from functools import lru_cache
from typing import Any

import numpy as np

from kit.batch import Array
from kit.engine.game import Game
from kit.engine.parts import Analysis, parts_of
from kit.engine.view import View
from kit.hands import CATEGORIES
from kit.odds.scorer import Deals, Scorer, scorer_for, scorer_holds

LEAST_EFFECTIVE_SAMPLE = 60
_HAND_SCORES = np.interp(
    np.arange(2**13) - 1, [0, *CATEGORIES.values()], range(len(CATEGORIES) + 1)
)


@lru_cache(maxsize=256)
def coach_for(game: Game) -> Analysis[Game, Scorer[Game]]:
    """The game's own coach if it has one that fits, or else the one for any game."""
    return parts_of(game).coach(has_scorer=scorer_holds(game))


def scorer_of(view: View) -> Scorer[Any]:
    """The game's scorer, for the position in a view."""
    return scorer_for(view.game, parts_of(view.game).scorer.seen(view.game, view) or view.table)


def sample_deals(scorer: Scorer[Any], most: int) -> Deals:
    """So many random deals of the unseen cards, or as many as a slow scorer takes at once."""
    return next(scorer.random_deals(most, 0))


@lru_cache(maxsize=4)
def _noise(size: int) -> Array:
    return (np.random.PCG64(1).random_raw(size) + 0.5) / 2.0**64


def fixed_uniforms(*shape: int) -> Array:
    """Random numbers from 0 to 1, the same every time, so that the options are compared fairly."""
    size = int(np.prod(shape))
    return _noise(max(2 ** size.bit_length(), 2**17))[:size].reshape(shape)


def effective_sample_size(weights: Array) -> float:
    """How many deals of equal weight would say as much as these (Kish's formula)."""
    return float(weights.sum() ** 2 / np.square(weights).sum())


def flatten_weights(weights: Array) -> Array:
    """Importance weights, raised to a power below 1 until no handful of deals can decide."""
    weights = np.asarray(weights / weights.max())
    while effective_sample_size(weights) < min(LEAST_EFFECTIVE_SAMPLE, len(weights) / 2):
        weights = weights**0.8 + 1e-30
    return weights


def resample(weights: Array, most: int) -> tuple[Array, Array]:
    """About so many of the deals, with new weights: the heavy ones, and a sample of the rest."""
    light = weights.sum() / most
    for _ in range(3):
        light *= np.minimum(weights / light, 1).sum() / most
    chances = np.minimum(weights / light, 1)
    kept = np.flatnonzero(np.diff(np.floor(chances.cumsum() + 0.5), prepend=0))
    return kept, np.maximum(weights[kept], light)


def sample_rows(chances: Array, dice: Array) -> Array:
    """For each column of chances, the row on which its die falls."""
    return np.asarray((chances.cumsum(0)[:-1] < dice * chances.sum(0)).sum(0))


def logistic(lead: Array, spread: float) -> Array:
    """A half at no lead, rising smoothly to 1."""
    return np.asarray(0.5 + 0.5 * np.tanh(lead / (2 * spread)))


def log_odds(chance: Array | float) -> Array:
    chance = np.minimum(np.maximum(chance, 1e-4), 1 - 1e-4)
    return np.asarray(np.log(chance / (1 - chance)))


def hand_scores(values: Array) -> Array:
    """Each hand's category as a number, as `kit.strategy.sizing.hand_score` has it."""
    return _HAND_SCORES.take(values)
