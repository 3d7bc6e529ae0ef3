"""A recipe's analysis: its lab's experiments, with its scorer and its coach."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from itertools import combinations
from typing import ClassVar, NamedTuple

import numpy as np

from kit.bots.card import a_hand
from kit.data import Axes, Value, percent
from kit.engine.cards import ACE, RANK_NAMES
from kit.engine.hands import CATEGORIES, Low, ace_low
from kit.engine.recipes import CHANGING
from kit.engine.scoring import Half, WildRule
from kit.engine.table import Step, Table
from kit.engine.verdict import Claim, spotlight, strongest
from kit.engine.words import capital
from kit.games.recipes.coach import forecast, make_case
from kit.games.recipes.rules import RecipeGame
from kit.games.recipes.scorer import RecipeScorer, fresh_scorer
from kit.games.recipes.sheet import enough, hand_sizes
from kit.odds.batch import Array, categories
from kit.odds.scorer import Deals, best
from kit.odds.showdown import Spread, strength
from kit.parts import Analysis
from kit.teaching.experiment import Experiment, one_of
from kit.teaching.labs import Results, Trial, leaders, up_to

# The kinds of hand that can win a half, best first

NOTHING, OTHER_CARD = "nobody has one", "another card"
_HIGHS = tuple(reversed(CATEGORIES))
_LOW_TOPS = 6, 7, 8, 9, 10
_LOWS = (
    "six high or better",
    *(f"{RANK_NAMES[top - 2]} high" for top in _LOW_TOPS[1:]),
    "jack high or worse",
    "a pair or worse",
)
_SIZE_NEEDED = {"high card": 1, "pair": 2, "three of a kind": 3, "two pair": 4, "four of a kind": 4}
BEST_FEW = 4


class Scale(NamedTuple):
    """Labels, and the number of the label for each strength."""

    labels: tuple[str, ...]
    place: Callable[[Array], Array]


def scale_of(game: RecipeGame, half: Half) -> Scale:
    if half.suit is not None:
        ranks = range(BEST_FEW) if half.is_low else range(ACE, ACE - BEST_FEW, -1)
        labels = (*(f"the {RANK_NAMES[rank]}" for rank in ranks), OTHER_CARD, NOTHING)
        return Scale(labels, lambda v: np.where(v > 0, np.minimum(13 - v, BEST_FEW), BEST_FEW + 1))
    if half.is_low:
        count = int(np.searchsorted(_LOW_TOPS, half.bar)) + 1 if half.bar else 0
        labels = (*_LOWS[:count], NOTHING) if count else _LOWS
        return Scale(labels, lambda v: np.minimum(_low_places(v), len(labels) - 1))
    size = max(hand_sizes(game.plan)) + game.plan.most_extras
    labels = tuple(
        name
        for name in _HIGHS
        if _SIZE_NEEDED.get(name, 5) <= size and (game.has_wilds or name != "five of a kind")
    )
    places = np.array([labels.index(name) if name in labels else 0 for name in CATEGORIES])
    return Scale(labels, lambda v: places[categories(v)])


def _low_places(values: Array) -> Array:
    found, where = np.unique(values, return_inverse=True)
    places = [_unpaired_lows().get(value, len(_LOWS) - 1) for value in found.tolist()]
    return np.asarray(np.array(places)[where])


@cache
def _unpaired_lows() -> dict[float, int]:
    hands = (ranks for size in range(1, 6) for ranks in combinations(range(13), size))
    tops = {Low.worth(ranks, False): max(map(ace_low, ranks)) for ranks in hands}
    return {value: sum(top > bar for bar in _LOW_TOPS) for value, top in tops.items()}


def in_words(label: str) -> str:
    return a_hand(label) if label in CATEGORIES else label


def middling(shares: dict[str, Value]) -> str:
    """The median."""
    return next(label for label in shares if up_to(shares, label) >= 1 / 2)


# Showdowns to look at


class _Showdowns(Experiment[RecipeGame]):
    at_once, long_run = 2_000, 100_000

    @cached_property
    def half(self) -> Half:
        """The one that is studied."""
        return next(half for half in self.game.halves if half.suit is None)

    @cached_property
    def scale(self) -> Scale:
        return scale_of(self.game, self.half)

    @cached_property
    def scorer(self) -> RecipeScorer:
        return fresh_scorer(self.game, self.players)

    def deals(self, seed: int, trials: int) -> Deals:
        self.scorer.at_once = trials
        return next(self.scorer.random_deals(trials, seed))

    def spread(self, seed: int, trials: int) -> Spread:
        return self.scorer.spread(self.deals(seed, trials))

    def table(self, seed: int) -> Table:
        return self.scorer.tables(self.deals(seed, 1))[0]

    def winning(self, strengths: Array) -> Array:
        """By label and try, whether the best hand is of that kind."""
        return one_of(self.scale.place(strengths.max(0)), len(self.scale.labels))

    def shown(self, table: Table, claims: dict[int, Claim], text: str) -> Trial:
        """A try's table, with the best of these hands lit."""
        seats = tuple(seat._replace(declared="", said="") for seat in table.seats)
        table = table.with_seats(seats)._replace(hand_number=0, pot=0)
        winners = strongest(claims)
        light = spotlight(winners, [claims[seat] for seat in winners])
        rule = self.game.worded(self.game.sheet.hands)
        return Trial(Step(self.game, rule, "{text}", {"text": text}, table, light), text)


@lru_cache(maxsize=8)
def scored_otherwise(game: RecipeGame, **members: object) -> RecipeGame:
    """The game with one of the members of its `ScoredGame` replaced."""
    other: RecipeGame = type("Otherwise", (type(game),), members)()
    return other


def _winner(table: Table, claims: dict[int, Claim]) -> str:
    if not (seats := strongest(claims)):
        return "nobody has a hand that counts"
    verb = "tie" if seats[1:] else "is best"
    return f"{table.names(seats)} {verb}, with {claims[seats[0]].title}"


# The experiments


class WhatWins(_Showdowns):
    which: ClassVar[int] = 0

    @cached_property
    def half(self) -> Half:
        return self.game.halves[self.which]

    @property
    def axes(self) -> Axes:
        along = "The best hand" if self.half.suit is None else "The winning card"
        return Axes("How often it is the best at the table", along, self.scale.labels)

    def observe(self, seed: int, trials: int) -> Array:
        return self.winning(strength(self.game, self.spread(seed, trials), self.half))

    def once(self, seed: int) -> Trial:
        table = self.table(seed)
        claims = self.game.contenders(table, self.half)
        return self.shown(table, claims, f"{capital(_winner(table, claims))}.")

    def finding(self, truth: Results) -> str:
        shares, said = truth.of(), enough(self.game.plan, self.half)
        won = {label: share for label, share in shares.items() if label != NOTHING}
        usual = leaders({label: won[label] for label in won if label != OTHER_CARD})[0]
        most = f"The commonest winner is {in_words(usual)}, in {percent(won[usual].mean)} of deals."
        if NOTHING in shares:
            most += f" In {percent(shares[NOTHING].mean)}, nobody has anything that counts."
        if self.half != Half():
            claimed = sum(share.mean for share in won.values()) or 1
            needed = up_to(won, said if said in won else list(won)[-1]) / claimed
            verdict = "Usually true" if needed > 1 / 2 else "False"
            return f"{verdict}: {percent(needed)} of the winners have that. {most}"
        better = max(up_to(shares, said) - shares[said].mean, 0)
        verdict = "False" if better > 1 / 2 else "Usually true"
        return f"{verdict}: {percent(1 - better)} of deals are won by {said}, or by less. {most}"


class WhatWinsSecond(WhatWins):
    which = 1


class _BeforeAndAfter(_Showdowns):
    """The winning hands under the game's rules, and with one of them taken away."""

    series: ClassVar[tuple[str, str]]

    @property
    def axes(self) -> Axes:
        measure = "How often it is the best at the table"
        return Axes(measure, "The best hand", self.scale.labels, self.series)

    def finding(self, truth: Results) -> str:
        ours, plain = (truth.of(name) for name in self.series)
        usual = middling(ours)
        if usual == NOTHING or (len(ours) > 1 and usual == list(ours)[-1]):
            usual = list(ours)[-2]
        often, seldom = up_to(ours, usual), up_to(plain, usual)
        verdict = "False" if often - seldom > 0.1 else "Nearly true"
        words = in_words(usual).removesuffix(" or better")
        return (
            f"{verdict}: {self.series[0]}, the best hand is {words} or better in {percent(often)} "
            f"of deals. {capital(self.series[1])}, it is that good in {percent(seldom)}."
        )


class Wilds(_BeforeAndAfter):
    series = "with the wilds", "without them"

    @property
    def games(self) -> tuple[RecipeGame, RecipeGame]:
        return self.game, scored_otherwise(self.game, wild_rule=WildRule())

    def observe(self, seed: int, trials: int) -> Array:
        spread = self.spread(seed, trials)
        return np.array([self.winning(strength(game, spread, self.half)) for game in self.games])

    def once(self, seed: int) -> Trial:
        table = self.table(seed)
        ours, plain = (game.contenders(table, self.half) for game in self.games)
        text = f"{capital(_winner(table, ours))}. Without wilds, {_winner(table, plain)}."
        return self.shown(table, ours, text)


class Changing(_BeforeAndAfter):
    series = "after changing", "as the cards are dealt"

    def unchanged(self, seed: int, trials: int) -> Spread:
        """The same deals, with nobody drawing or passing."""
        rest = self.scorer.rest_of_hand(self.deals(seed, trials))
        rest.skipped = CHANGING
        return rest.to_the_end(0, with_rolls=True)

    def observe(self, seed: int, trials: int) -> Array:
        spreads = self.spread(seed, trials), self.unchanged(seed, trials)
        return np.array([self.winning(strength(self.game, one, self.half)) for one in spreads])

    def once(self, seed: int) -> Trial:
        claims = self.game.contenders(table := self.table(seed), self.half)
        before = self.winning(strength(self.game, self.unchanged(seed, 1), self.half)).argmax()
        text = f"{capital(_winner(table, claims))}. "
        text += f"The best hand as the cards were dealt: {in_words(self.scale.labels[before])}."
        return self.shown(table, claims, text)


class AnyMix(_Showdowns):
    BETTER, WINNERS = "the first player's hand", "who wins"
    axes = Axes("How often it would change", "With any mix of cards", (BETTER, WINNERS))

    @property
    def games(self) -> tuple[RecipeGame, RecipeGame]:
        return self.game, scored_otherwise(self.game, own_cards_used=None)

    def observe(self, seed: int, trials: int) -> Array:
        spread = self.spread(seed, trials)
        ours, free = (strength(game, spread, self.half) for game in self.games)
        return np.array([ours[0] != free[0], (best(ours) != best(free)).any(0)])

    def once(self, seed: int) -> Trial:
        table = self.table(seed)
        ours, free = (game.contenders(table, self.half) for game in self.games)
        text = f"{capital(_winner(table, ours))}. With any mix, {_winner(table, free)}."
        return self.shown(table, ours, text)

    def finding(self, truth: Results) -> str:
        hand, winners = (truth.of()[label].mean for label in (self.BETTER, self.WINNERS))
        return (
            f"{'False' if winners > 0.1 else 'Nearly true'}: with any mix, the winners would "
            f"change in {percent(winners)} of deals, and one player's hand in {percent(hand)}."
        )


class Scoops(_Showdowns):
    BOTH, ONLY, SHARED = "one player wins both", "one player wins the only half", "it is shared"
    axes = Axes("Share of deals", "What happens to the pot", (BOTH, ONLY, SHARED))

    def observe(self, seed: int, trials: int) -> Array:
        spread = self.spread(seed, trials)
        found = (strength(self.game, spread, half) for half in self.game.halves)
        first, second = (best(half) & (half > 0) for half in found)
        alone, claimed = (first | second).sum(0) == 1, first.any(0) & second.any(0)
        return np.array([alone & claimed, alone & ~claimed, ~alone])

    def once(self, seed: int) -> Trial:
        table = self.table(seed)
        claims = [self.game.contenders(table, half) for half in self.game.halves]
        halves = zip(self.game.halves, claims, strict=True)
        text = " ".join(f"For the {half.name}, {_winner(table, some)}." for half, some in halves)
        return self.shown(table, claims[0], text)

    def finding(self, truth: Results) -> str:
        both, only = (truth.of()[label].mean for label in (self.BOTH, self.ONLY))
        unclaimed = f" That includes {percent(only)} in which nobody can claim the other half."
        return (
            f"{'False' if both + only > 0.1 else 'Nearly true'}: one player takes it all in "
            f"{percent(both + only)} of deals.{unclaimed if only else ''}"
        )


EXPERIMENTS = [WhatWins, WhatWinsSecond, Wilds, Changing, AnyMix, Scoops]


ANALYSIS: Analysis[RecipeGame, RecipeScorer] = Analysis(
    RecipeScorer, forecast, make_case, EXPERIMENTS
)
