"""How sampled hands look to their holders, in any game whose showdown is a `ScoredGame`'s."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from kit.coach.hands import CONTRARY, DECLARING_NOISE, WAYS, Hands, Showdown
from kit.coach.strategy import share_of_a_sure_half
from kit.coach.weighing import fixed_uniforms, groups_by, log_odds, logistic, mean_by
from kit.engine.cards import DECK
from kit.engine.scoring import Half, ScoredGame
from kit.engine.table import Table
from kit.odds.batch import NO_CARD, Array, random_deals, rank_lines
from kit.odds.scorer import best, half_winners, shared
from kit.odds.showdown import ShowdownScorer, Spread, strength, strengths, wild_for_all

S = TypeVar("S", bound=ShowdownScorer[Any])
SAMPLE = 2048
"""The heads-up deals from which the coach learns what a game's hands are worth."""


def so_far(game: ScoredGame, spread: Spread, half: Half, is_over: bool) -> Array:
    """Each hand's strength. A low that doesn't count yet may come to."""
    return strength(game, spread, half if is_over else half._replace(bar=None))


def on_show(game: ScoredGame, spread: Spread, half: Half) -> Array:
    """The strength of what everybody can see of each hand: its face-up cards, and the board."""
    lines = game.layout.lines.values() or [range(len(game.layout.places))]
    turned = [up for line in lines if (up := [at for at in line if spread.shows(at)])]
    hands, size = [spread.board[:0]], spread.board.shape[1]
    if any(up.any() for up in spread.exposed):
        lying = zip(spread.hands, spread.exposed, strict=True)
        hands = [np.where(up, hand, NO_CARD) for hand, up in lying]
    if half.suit is not None or not (turned or len(hands[0])):
        return np.zeros((len(spread.hands), size))
    wild = wild_for_all(game, spread) or None
    values = rank_lines(hands, spread.board, turned or [[]], None, wild, half.is_low)
    return np.broadcast_to(values, (len(spread.hands), size))


class Percentiles(NamedTuple):
    """Where a strength stands among those of some sampled hands."""

    values: Array
    places: Array
    """From 0 to 1: below the first value, at it, between it and the next, and so on."""

    @classmethod
    def of(cls, sample: Array) -> Self:
        values, counts = np.unique(sample, return_counts=True)
        steps = np.repeat(counts / 2, 2).cumsum()
        return cls(values, ((np.append(0, steps) + 0.5) / (sample.size + 1)).astype(np.float32))

    def __call__(self, found: Array) -> Array:
        below = self.values.searchsorted(found)
        is_there = self.values.take(below, mode="clip") == found
        return np.asarray(self.places.take(2 * below + is_there))


class Gauge(NamedTuple):
    """How likely a hand is to end up beating one rival's, from how both look in one round.

    It is a logistic regression on where the hand, and what shows of each, stand among their like.
    """

    own: Percentiles
    shown: Percentiles
    slopes: Array

    @classmethod
    def fitted(cls, own: Array, shown: Array, final: Array) -> Self:
        """Each array has a row for each of two players."""
        gauge = cls(Percentiles.of(own), Percentiles.of(shown), np.zeros(5))
        mine = gauge.shown(shown)
        features = _features(gauge.own(own), mine, mine[::-1]).reshape(5, -1).astype(float)
        wins = ((np.sign(final - final[::-1]) + 1) / 2 * (final > 0)).ravel()
        slopes = gauge.slopes
        for _ in range(7):  # Newton's method, with a little ridge since features can coincide
            chances = logistic(slopes @ features, 1)
            curvature = (features * chances * (1 - chances)) @ features.T + np.eye(5)
            slopes = slopes + np.linalg.solve(curvature, features @ (wins - chances) - slopes)
        return gauge._replace(slopes=slopes.astype(np.float32))

    def leads(self, own: Array, shown: Array) -> Array:
        """Each hand's log-odds of beating one of the others."""
        mine = self.shown(shown)
        theirs = (mine.sum(0) - mine) / max(len(mine) - 1, 1)
        return np.tensordot(self.slopes, _features(self.own(own), mine, theirs), 1)


def _features(own: Array, shown: Array, theirs: Array) -> Array:
    return np.array([np.ones_like(own), own, log_odds(own), log_odds(shown), log_odds(theirs)])


class ScoredHands(Hands[S]):
    """For a game in which hands stay as they were dealt, and shared cards turn up between bets."""

    precision = 0.5

    @cached_property
    def rounds(self) -> int:  # type: ignore[override]
        return len(_rounds_of(self.game))

    def round_of(self, table: Table) -> int:
        turned = len(table.showing(table.board))
        return sum(len(round.turned) < turned for round in _rounds_of(self.game))

    def bet(self, round: int) -> int:
        return _rounds_of(self.game)[round].bet

    def spread(self, round: int) -> Spread:
        """How the cards lie in a round, or after the last one at the showdown."""
        hands = [self.deals.hands[seat] for seat in self.live]
        return _spread_in(self.game, Spread(hands, self.deals.board), round)

    @classmethod
    def usual_spreads(cls, game: Any) -> Sequence[Spread]:
        """The same for every round, and the showdown, of some random heads-up deals."""
        size = game.hand_size
        (cards,) = random_deals(DECK, 2 * size + len(game.layout.places), SAMPLE, 0)
        whole = Spread([cards[:size], cards[size : 2 * size]], cards[2 * size :])
        return [_spread_in(game, whole, round) for round in range(len(_rounds_of(game)) + 1)]

    # What each hand expects

    @cached_property
    def _odds(self) -> Any:
        """By round: for each half and hand, the odds of beating one rival."""

        def odds(round: int) -> Array:
            game, spread, leads = self.game, self.spread(round), []
            for half in game.halves:
                gauge, is_over = _gauge(self.usual_spreads, game, round, half)
                own = so_far(game, spread, half, is_over)
                leads.append(gauge.leads(own, on_show(game, spread, half)))
            return np.asarray(np.exp(np.clip(leads, -8, 8)))

        return cache(odds)

    def half_chances(self, seat: int, round: int, rivals: Array | int) -> Array:
        odds = self._odds(round)[:, self.live.index(seat)]
        return np.asarray(odds / (odds + _CROWD.take(np.maximum(rivals, 1))))

    def equity(self, seat: int, round: int, seats: Sequence[int], staying: Array) -> Array:
        rivals = staying.sum(0) - 1
        chances = self.half_chances(seat, round, rivals)
        if self.game.declarations:
            return np.asarray(chances.max(0) * share_of_a_sure_half(np.maximum(rivals, 1)))
        return np.asarray(np.average(chances, 0, [half.weight for half in self.game.halves]))

    # The showdown

    @cached_property
    def _strengths(self) -> list[Array]:
        return strengths(self.game, self.spread(self.rounds))

    def showdown(self, staying: Array) -> Showdown:
        return self.showdown_of(self._strengths, staying)

    def showdown_of(self, halves: Sequence[Array], staying: Array) -> Showdown:
        """The same, for hands of other strengths."""
        if self.game.declarations:
            ways = self._ways(halves, staying)
            return lambda stay: self._as_declared(halves, ways, stay)
        return lambda stay: divided(halves, stay)

    @property
    def declaring_round(self) -> int:
        """The round in which the cards lie as they do when the players declare."""
        return self.rounds

    def _preference(self, seat: int) -> Array:
        """How much better high looks than low, in log-odds."""
        high, low = (self._by_name(self._odds(self.declaring_round), h) for h in ("high", "low"))
        return np.asarray(np.log(high / low)[self.live.index(seat)])

    def _by_name(self, arrays: Sequence[Array] | Array, half: str) -> Array:
        return np.asarray(arrays[[one.name for one in self.game.halves].index(half)])

    def _ways(self, halves: Sequence[Array], staying: Array) -> Array:
        """By half and seat, who goes for it."""
        me, size = self.turn.seat, len(self.deals.weights)
        said = {seat: self.turn.table.seats[seat].declared for seat in self.live}
        said[me] = said[me] or (self.choice if self.choice in WAYS else "")
        noise = DECLARING_NOISE * log_odds(fixed_uniforms(5, len(self.live), size)[4])
        ways = np.empty((2, len(self.live), size), bool)
        for row, seat in enumerate(self.live):
            high = self._preference(seat) > noise[row]
            ways[:, row] = np.array(WAYS[said[seat]])[:, None] if said[seat] else (high, ~high)
        if not said[me]:  # the seat will pick the half that pays, by how its hand then looks
            row, shares = self.live.index(me), []
            for half in "high", "low":
                ways[:, row] = np.array(WAYS[half])[:, None]
                shares.append(self._as_declared(halves, ways, staying)[row])
            groups = groups_by(logistic(self._preference(me), 2))
            high = mean_by(groups, shares[0] - shares[1], self.deals.weights) > 0
            ways[:, row] = high, ~high
        return ways

    def _as_declared(self, halves: Sequence[Array], ways: Array, staying: Array) -> Array:
        high, low = (self._by_name(halves, half) for half in ("high", "low"))
        going = ways & staying
        prizes = half_winners(high, -low, going[0], going[1], self.game.pig_may_tie, low > 0)
        unclaimed = ~np.any(prizes, axis=(0, 1)) & staying & ~going.all(0)
        return shared(*prizes, unclaimed)

    def explains(self, seat: int) -> Array | float:
        """A player mostly declares the half that looks better."""
        word = self.turn.table.seats[seat].declared
        if word not in ("high", "low"):
            return 1.0
        preference = self._preference(seat) * (1 if word == "high" else -1)
        return CONTRARY + logistic(preference, DECLARING_NOISE)


_CROWD = (np.arange(16) ** 1.3).astype(np.float32)


def divided(halves: Sequence[Array], staying: Array) -> Array:
    """Each hand's share, when the cards speak. If nobody has anything, those who stay share."""
    winners = [best(found, staying & (found > 0)) for found in halves]
    return shared(*winners, staying & ~np.any(winners, axis=(0, 1)))


Usual = Callable[[Any], Sequence[Spread]]


@lru_cache(maxsize=256)
def _gauge(usual: Usual, game: ScoredGame, round: int, half: Half) -> tuple[Gauge, bool]:
    """With whether the hands are as they will be at the showdown."""
    spreads = _kept(usual, game)
    now, final = spreads[round], strength(game, spreads[-1], half)
    is_over = bool((strength(game, now, half) == final).all())
    return Gauge.fitted(so_far(game, now, half, is_over), on_show(game, now, half), final), is_over


@lru_cache(maxsize=4)
def _kept(usual: Usual, game: ScoredGame) -> Sequence[Spread]:
    return usual(game)


class _Round(NamedTuple):
    turned: tuple[int, ...]
    bet: int


@lru_cache(maxsize=32)
def _rounds_of(game: ScoredGame) -> list[_Round]:
    """A game's rounds of betting, found by checking one hand down."""
    rounds: dict[tuple[int, ...], _Round] = {}
    for play in game.start(game.table_sizes[0], 0, stacks=[10**6] * game.table_sizes[0]).turns():
        if (asked := play.decision) and asked.sizes:
            table = play.table
            turned = tuple(at for at, card in enumerate(table.board) if card in table.face_up)
            rounds.setdefault(turned, _Round(turned, asked.sizes[0] - asked.totals["call"]))
    return list(rounds.values())


def _spread_in(game: ScoredGame, whole: Spread, round: int) -> Spread:
    rounds = _rounds_of(game)
    return whole._replace(turned=rounds[round].turned) if round < len(rounds) else whole
