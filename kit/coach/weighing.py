"""Sampled deals, weighted by what each opponent has done, and the options compared on them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby, islice
from math import lgamma
from typing import Any, Literal, NamedTuple

import numpy as np

from kit.coach.strategy import earlier_record, is_played_by, is_reckless
from kit.engine.betting import BETS, BETTING_TURNS
from kit.engine.cards import known
from kit.engine.choices import FOLDS, Decision
from kit.engine.game import Game
from kit.engine.hands import CATEGORIES
from kit.engine.play import LazySteps, View
from kit.engine.table import Step, StepKind, Table, action_counts
from kit.odds.batch import Array
from kit.odds.scorer import Deals, FastScorer, Scorer, scorer_for, scorer_holds
from kit.parts import Analysis, parts_of

Grade = Literal["best", "close", "guess", "mistake"]
ABOUT_AS_GOOD = 0.03
"""What a choice may give up beside the best, as a part of what is at stake."""


class Estimate(NamedTuple):
    """What one choice is worth."""

    choice: str
    chance: float
    """Your share of the pot, on average, if you choose this and nobody folds to a bet from here.

    With no pot to win, it is the chance of not paying.
    """
    value: float
    """The expected chips from this point on. Chips already in the pot are nobody's."""
    error: float
    """How far the gap to the best choice's value could be out, 95 times in 100."""


class Outcome(NamedTuple):
    """How a choice turns out for the seat, in each deal."""

    share: Array
    """If nobody folds to a bet from here."""
    chips: Array
    unopposed: Array | float = 0.0
    later: Array | float = 0.0
    next_pot: Array | float = 0.0
    taken: Array | None = None
    """The share as the betting really goes, if there is any."""


class Detail(NamedTuple):
    """What lies behind a choice's value."""

    gain: float
    """The chips that it gains on average when it wins anything."""
    loss: float
    """The chips that it loses on average when it wins nothing."""
    unopposed: float
    """The chance that every rival folds before the next round."""
    later: float
    """The chips that the seat can expect to put in after this choice."""
    next_pot: float
    """The part of the value that is a stake in the next hand's pot."""
    taken: float
    """The share of the pot that it ends with, when bets and folds are counted."""


class Read(NamedTuple):
    """What the coach makes of one opponent."""

    strength: float = 0.5
    """Where their hidden cards stand among all that they might have been dealt, from 0 to 1."""
    blind: float = 0.0
    """The chance that they play the same way whatever their cards."""


class Forecast(NamedTuple):
    """What a game's coach foresees."""

    outcome: Callable[[str], Outcome]
    weights: Array
    """How well each deal explains what the others have done."""
    assumes: str
    reads: Mapping[int, Read] = {}
    alternatives: Callable[[], Sequence["Forecast"]] = tuple
    """The same, if the others play more loosely or more tightly than was assumed."""
    worth_weighing: Sequence[str] = ()
    """The options to compare, if there are too many to compare them all."""
    seats: Mapping[int, float] = {}
    """The chance of everyone who is still in, where the choice doesn't change it."""
    deals: Deals | None = None
    """Those that the `weights` are for, if the game's scorer can score them."""
    repeats: int = 1
    """How many times over the same deals come, one run after another."""


class Weighing:
    """The options compared. Of those that come out exactly equal, the `usual` one is preferred."""

    def __init__(self, decision: Decision, forecast: Forecast, usual: str, stake: int = 1) -> None:
        self.decision, self.forecast, self.stake = decision, forecast, stake
        self.outcome = cache(forecast.outcome)
        self.weights = forecast.weights / forecast.weights.sum()
        self.considered = tuple(forecast.worth_weighing) or decision.sensible
        self.best = max(self.considered, key=lambda choice: (self.value(choice), choice == usual))
        # Among many ways to choose cards, one will come out ahead by luck alone.
        if decision.piles:
            gap = self.value(self.best) - self.value(usual) - self.error(self.best, usual)
            self.best = self.best if gap > ABOUT_AS_GOOD * stake else usual

    def mean(self, values: Array | float) -> float:
        return round(float((values * self.weights).sum()), 9) + 0.0

    def value(self, choice: str) -> float:
        outcome = self.outcome(choice)
        return self.mean(outcome.chips + outcome.next_pot)

    def estimate(self, choice: str) -> Estimate:
        outcome, error = self.outcome(choice), self.error(self.best, choice)
        return Estimate(choice, self.mean(outcome.share), self.value(choice), error)

    def error(self, one: str, other: str) -> float:
        first, second = self.outcome(one), self.outcome(other)
        gaps = first.chips + first.next_pot - second.chips - second.next_pot
        by_deal = (self.weights * (gaps - self.mean(gaps))).reshape(self.forecast.repeats, -1)
        spread = np.square(by_deal.sum(0)).sum()
        return round(1.96 * float(np.sqrt(spread)), 9)

    @property
    def ways_to_stay(self) -> list[str]:
        return [choice for choice in self.considered if choice not in FOLDS]

    @property
    def best_way_to_stay(self) -> str:
        """The choice whose chance is the seat's."""
        stays = self.ways_to_stay
        return self.best if self.best in stays else max(stays, key=self.value)

    @cached_property
    def options(self) -> dict[str, Estimate]:
        return {
            choice: self.estimate(choice)
            for choice in self.forecast.worth_weighing or self.decision.options
        }

    @cached_property
    def too_close(self) -> tuple[str, ...]:
        top = self.value(self.best)
        others = (option for option in self.options.values() if option.choice != self.best)
        return tuple(option.choice for option in others if top - option.value <= option.error)

    def detail(self, choice: str) -> Detail:
        share, chips, *rest, taken = self.outcome(choice)
        taken = share if taken is None else taken
        gain, loss = (
            self.mean(chips * case) / (self.mean(case) or 1) for case in (taken > 0, taken == 0)
        )
        unopposed, later, next_pot = map(self.mean, rest)
        return Detail(gain, -loss + 0.0, unopposed, later, next_pot, self.mean(taken))

    def is_clearly_worse(self, choice: str, than: str) -> bool:
        gap = self.value(than) - self.value(choice)
        return gap > max(self.error(than, choice), ABOUT_AS_GOOD * self.stake)

    @cached_property
    def alternatives(self) -> list["Weighing"]:
        return [
            Weighing(self.decision, forecast, self.best, self.stake)
            for forecast in self.forecast.alternatives()
        ]

    def grade(self, choice: str) -> Grade:
        if choice == self.best:
            return "best"
        if not self.is_clearly_worse(choice, self.best):
            return "close"
        sure = all(doubt.is_clearly_worse(choice, doubt.best) for doubt in self.alternatives)
        return "mistake" if sure else "guess"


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
    """Each hand's category as a number, as `kit.coach.strategy.hand_score` has it."""
    return _HAND_SCORES.take(values)


GROUPS = 8


def groups_by(equity: Array) -> Array:
    """Deals whose equities, from 0 to 1, are about the same get the same number."""
    return np.asarray((equity * (GROUPS - 1e-3)).astype(np.intp))


def mean_by(groups: Array, values: Array, weights: Array) -> Array:
    """For each deal, the mean of the values in its group."""
    totals, sizes = np.bincount(groups, values * weights), np.bincount(groups, weights)
    return np.asarray((totals / (sizes + 1e-300)).take(groups))


# What kind of player each opponent is, judging by what they have done this evening.
# Arrays here have a row for each character.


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
    bluffs: float
    """How many of their bets in the last round turn out to be made with a weak hand."""


BY_THE_BOOK = Character(prior=0.57, card_sense=8, prior_strength=25, wary=1, bluffs=0.05)
BY_FEEL = Character(prior=0.39, card_sense=2, prior_strength=4, wary=0.4, bluffs=0.2)
BLIND = Character(prior=0.04, card_sense=0, prior_strength=0.4, wary=0, bluffs=0.5)
CHARACTERS = BY_THE_BOOK, BY_FEEL, BLIND
PRIOR, CARD_SENSE, PRIOR_STRENGTH, WARY, BLUFFS = np.array(CHARACTERS).T[..., None]
SUREST = 4.5
"""Log-odds: whatever their cards, anybody slips about once in a hundred."""
INDEPENDENCE = 0.7
"""One hand's choices come from the same cards, so each tells less than a fresh one would."""
RECKLESS = Counter(
    dict.fromkeys(["reckless", "bet", "check", "call", "raise", "unknowns", "in"], 100)
)
STEADY = Counter(["steady"])
"""The records that a seat starts with if its name says that one of those bots plays it."""


def record_before_hand(view: View, seat: int) -> Counter[str]:
    """What is known of a player before this hand."""
    if is_reckless(view, seat):
        return earlier_record(view, seat) + RECKLESS
    known = STEADY if is_played_by(view, seat, "Steady") else shown_record(view, seat)
    return earlier_record(view, seat) + known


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
        """The yeses and the noes, with as many imagined ones as each character's prior strength."""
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
        if record["steady"] and self.by_the_book:
            return np.asarray(BY_THE_BOOK.card_sense == CARD_SENSE, float)
        evidence = INDEPENDENCE * sum(habit.evidence(record) for habit in habits)
        evidence += record[BLUFF] * np.log(BLUFFS) + record[VALUE] * np.log(1 - BLUFFS)
        chances = PRIOR * np.exp(evidence - np.max(evidence)) + 1e-12
        chances[CHARACTERS.index(BY_THE_BOOK)] *= self.by_the_book
        return np.asarray(chances / chances.sum())

    def leaning(self, record: Counter[str], habit: Tendency) -> Array:
        """The log-odds that a player's record adds to a yes."""
        seen = np.log(np.divide(*habit.counts(record)))
        beyond_usual = seen - log_odds(habit.usual) + self.boldness
        return np.asarray(np.where(CARD_SENSE > 0, beyond_usual, seen))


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


# What the hands that a player has shown down say about their bets


REMEMBERED, DEALS = 600, 128
"""How many steps back the coach looks, and the deals with which it sizes up a hand."""
BLUFF, VALUE = "shown bluff", "shown value"
WEAK = 0.7
"""In fair shares of the pot, against hands that were dealt at random."""


def shown_record(view: View, seat: int) -> Counter[str]:
    """How often a player has bet in the last round, and then shown a weak hand, or a good one."""
    return _records(view.game, _ById(view.earlier)).get(seat, Counter())


class _ById:
    """Two evenings' steps may be equal, but finding that out would mean reading them all."""

    def __init__(self, steps: LazySteps) -> None:
        self.steps = steps

    def __hash__(self) -> int:
        return id(self.steps)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ById) and other.steps is self.steps


@lru_cache(maxsize=4)
def _records(game: Game, earlier: _ById) -> Mapping[int, Counter[str]]:
    records: dict[int, Counter[str]] = defaultdict(Counter)
    for before, end, bettors in _showdowns(islice(earlier.steps.latest_first(), REMEMBERED)):
        for seat in filter(bettors.__contains__, end.live):
            team = next((team for team in end.teams if seat in team), (seat,))
            own = known(card for member in team for card in end.seats[member].cards)
            table = end.knowing({*before.face_up, *known(end.board), *own})
            if (share := _plain_share(game, table, seat)) is not None:
                records[seat][BLUFF if share * len(end.live) < WEAK else VALUE] += 1
    return records


def _showdowns(latest_first: Iterator[Step]) -> Iterator[tuple[Table, Table, set[int | None]]]:
    """The table in each last round and at its showdown, and who bet or raised in that round."""
    end = None
    for is_betting, run in groupby(latest_first, lambda step: step.kind in BETTING_TURNS):
        steps = list(run)
        if is_betting and end:
            yield steps[0].table, end, {step.actor for step in steps if step.kind in BETS}
        claims = [step.table for step in steps if step.kind == StepKind.CLAIM]
        end = claims[-1] if claims else None


@lru_cache(maxsize=256)
def _plain_share(game: Game, table: Table, seat: int) -> float | None:
    scorer = scorer_for(game, table)
    if not isinstance(scorer, FastScorer):
        return None
    (shares,) = scorer.shares(next(scorer.random_deals(DEALS, 0)), [scorer.declared])
    return float(shares[table.live.index(seat)].mean())
