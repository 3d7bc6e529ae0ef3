"""What kind of player each opponent is, judging by what they have done this evening.

Arrays here have a row for each character.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from math import lgamma
from typing import NamedTuple

import numpy as np

from kit.batch import Array
from kit.coach.deals import log_odds, logistic
from kit.coach.weighing import Forecast, Read
from kit.engine.steps import action_counts
from kit.engine.view import View
from kit.strategy.record import earlier_record, is_reckless


class Character(NamedTuple):
    """One kind of opponent, as the coach models them."""

    prior: float
    """How many players are like this, at first sight."""
    card_sense: float
    """How closely their choices follow the steady player's opinion of their cards."""
    prior_strength: float
    """How many choices it takes to show that they have a habit of their own."""
    wary: float
    """How much they respect a big bet."""


BY_THE_BOOK = Character(prior=0.57, card_sense=8, prior_strength=25, wary=1)
BY_FEEL = Character(prior=0.39, card_sense=2, prior_strength=4, wary=0.4)
BLIND = Character(prior=0.04, card_sense=0, prior_strength=0.4, wary=0)
CHARACTERS = BY_THE_BOOK, BY_FEEL, BLIND
PRIOR, CARD_SENSE, PRIOR_STRENGTH, WARY = np.array(CHARACTERS).T[..., None]
SUREST = 4.5
"""Log-odds: whatever their cards, anybody slips about once in a hundred."""
INDEPENDENCE = 0.7
"""One hand's choices come from the same cards, so each tells less than a fresh one would."""
RECKLESS = Counter(dict.fromkeys(["reckless", "bet", "check", "call", "raise", "unknowns"], 100))
"""The record that a seat starts with if its name says that Reckless plays it."""


def record_before_hand(view: View, seat: int) -> Counter[str]:
    """What is known of a player before this hand."""
    return earlier_record(view, seat) + (RECKLESS if is_reckless(view, seat) else Counter())


def record_so_far(view: View, seat: int) -> Counter[str]:
    """The same, with this hand."""
    return record_before_hand(view, seat) + action_counts(view.this_hand).get(seat, Counter())


class Tendency(NamedTuple):
    """A choice between two things, by the words for each."""

    yes: tuple[str, ...]
    no: tuple[str, ...]
    usual: float
    """How often a sensible player says yes."""
    shows_care: bool = False
    """Whether saying yes at some times and no at others shows that a player minds their cards."""

    def counts(self, record: Counter[str]) -> tuple[Array, Array]:
        """The yeses and the noes, with as many imagined ones as each character's firmness."""
        usual = np.where((CARD_SENSE > 0) | self.shows_care, self.usual, 0.5)
        prior_strength = np.where((CARD_SENSE == 0) & self.shows_care, 0.01, PRIOR_STRENGTH)
        yes, no = (sum(record[word] for word in words) for words in (self.yes, self.no))
        return prior_strength * usual + yes, prior_strength * (1 - usual) + no

    def evidence(self, record: Counter[str]) -> Array:
        """The log of the chance of a record, which is beta-binomial."""
        return np.asarray(_log_beta(*self.counts(record)) - _log_beta(*self.counts(Counter())))


class Assumption(NamedTuple):
    """What is assumed of the others, beyond their records."""

    by_the_book: float = 1
    """Multiplies the chance that they play by the book."""
    boldness: float = 0
    """Log-odds, added to every bet, call or swap."""

    def characters(self, record: Counter[str], habits: Iterable[Tendency]) -> Array:
        """The chance of each."""
        if record["reckless"]:
            return np.asarray(CARD_SENSE == 0, float)
        evidence = INDEPENDENCE * sum(habit.evidence(record) for habit in habits)
        chances = PRIOR * np.exp(evidence - np.max(evidence)) + 1e-12
        chances[CHARACTERS.index(BY_THE_BOOK)] *= self.by_the_book
        return np.asarray(chances / chances.sum())

    def leaning(self, record: Counter[str], habit: Tendency) -> Array:
        """The log-odds that a player's record adds to a yes."""
        seen = np.log(np.divide(*habit.counts(record)))
        return np.where(CARD_SENSE > 0, seen - log_odds(habit.usual) + self.boldness, seen)


ALTERNATIVES = Assumption(by_the_book=0, boldness=1), Assumption(by_the_book=0, boldness=-1)


def with_alternatives(forecast_under: Callable[[Assumption], Forecast]) -> Forecast:
    """The forecast under the usual assumption, able to give those under the `ALTERNATIVES`."""
    return forecast_under(Assumption())._replace(
        alternatives=lambda: [forecast_under(guess) for guess in ALTERNATIVES]
    )


def log_odds_of_yes(lead: Array, leaning: Array, card_sense: Array = CARD_SENSE) -> Array:
    """The log-odds of a yes, from a hand that is so far above the bar."""
    return np.asarray(np.minimum(np.maximum(card_sense * lead, -SUREST), SUREST) + leaning)


def chance_of_yes(lead: Array, leaning: Array) -> Array:
    """The same as a probability."""
    return logistic(log_odds_of_yes(lead, leaning), 1)


def read_of(chances: Array, strengths: Array, weights: Array) -> Read:
    """From each character's chance and the player's strength, deal by deal."""
    blind = chances[CHARACTERS.index(BLIND)] / chances.sum(0)
    ordered = np.sort(strengths)
    places = ordered.searchsorted(strengths) + ordered.searchsorted(strengths, "right")
    means = np.average(np.broadcast_arrays(places / (2 * len(ordered)), blind), 1, weights)
    return Read(*means.round(3).tolist())


def _log_beta(a: Array, b: Array) -> Array:
    pairs = zip(a.flat, b.flat, strict=True)
    return np.array([[lgamma(x) + lgamma(y) - lgamma(x + y)] for x, y in pairs])
