"""How sampled hands look to their holders, in any game whose showdown is a `ScoredGame`'s."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from kit.coach.hands import CONTRARY, DECLARING_NOISE, Hands, Showdown, ways_to_go
from kit.coach.strategy import share_of_a_sure_half
from kit.coach.weighing import log_odds, logistic
from kit.engine.cards import DECK
from kit.engine.hands import CATEGORIES
from kit.engine.scoring import Half, ScoredGame
from kit.engine.table import Table
from kit.odds.batch import NO_CARD, Array, is_wild, random_deals, rank_lines
from kit.odds.scorer import best, half_winners, shared
from kit.odds.showdown import ShowdownScorer, Spread, strength, strengths, wild_for, wild_for_all

S = TypeVar("S", bound=ShowdownScorer[Any])
SAMPLE = 2048
"""The heads-up deals from which the coach learns what a game's hands are worth."""


class Glance(NamedTuple):
    """What a player goes by, for one half. Arrays have a row a hand, or one for them all."""

    strength: Array
    shown: Array
    """The strength of what everybody can see of the hand: its face-up cards, and the board."""
    wilds: Array
    suited: Array
    """The most cards of one suit that it could play, up to four."""

    @classmethod
    def at(cls, game: ScoredGame, spread: Spread, half: Half, is_over: bool) -> Self:
        """Until the hands are complete, a low that doesn't count may yet come to."""
        own = strength(game, spread, half if is_over else half._replace(bar=None))
        wilds = suited = np.zeros((1, 1), np.uint8)
        if game.has_wilds and not is_over:
            wilds = np.array([_wilds_held(game, spread, row) for row in range(len(own))])
        if not (half.is_low or is_over):
            suited = _suited(game, spread)
        return cls(own, _on_show(game, spread, half), wilds, suited)


def _wilds_held(game: ScoredGame, spread: Spread, row: int) -> Array:
    hand = spread.hands[row]
    wilds = is_wild(hand, wild_for(game, spread, row)) & (hand != NO_CARD)
    return np.asarray(wilds.sum(0, dtype=np.uint8))


def _suited(game: ScoredGame, spread: Spread) -> Array:
    def by_suit(cards: Array) -> Array:
        return np.asarray(((cards % 4 == _SUITS) & (cards != NO_CARD)).sum(1, dtype=np.uint8))

    lines = game.layout.playable.values()
    shared = np.max([by_suit(spread.board[[*filter(spread.shows, line)]]) for line in lines], 0)
    own = np.minimum([*map(by_suit, spread.hands)], game.own_cards_used or 5)
    shared = np.minimum(shared, 5 - (game.own_cards_used or 0))
    return np.asarray(np.minimum(((own + shared) * (own > 0)).max(1), 4))


_SUITS = np.arange(4, dtype=np.uint8)[:, None, None]


def _on_show(game: ScoredGame, spread: Spread, half: Half) -> Array:
    lines = game.layout.playable.values()
    turned = [up for line in lines if (up := [at for at in line if spread.shows(at)])]
    hands = [spread.board[:0]]
    if any(up.any() for up in spread.exposed):
        lying = zip(spread.hands, spread.exposed, strict=True)
        hands = [np.where(up, hand, NO_CARD) for hand, up in lying]
    if half.suit is not None or not (turned or len(hands[0])):
        return np.zeros((1, 1), np.int16)
    wild = wild_for_all(game, spread) or None
    values = rank_lines(hands, spread.board, turned or [[]], None, wild, half.is_low)
    return values[:, :1] if (values == values[:, :1]).all() else values


class Percentiles:
    """Where a strength stands among those of some sampled hands, from 0 to 1."""

    def __init__(self, sample: Array) -> None:
        self._values, counts = np.unique(sample.astype(np.float32), return_counts=True)
        # Below the first value, at it, between it and the next, and so on.
        below = np.append(0, np.repeat(counts / 2, 2).cumsum())
        self._places = ((below + 0.5) / (sample.size + 1)).astype(np.float32)
        self._of_whole_numbers = self(np.arange(max(CATEGORIES.values()) + 1, dtype=np.float32))

    def __call__(self, found: Array) -> Array:
        if found.dtype.kind == "i":
            return np.asarray(self._of_whole_numbers.take(found))
        below = self._values.searchsorted(found)
        is_there = self._values.take(below, mode="clip") == found
        return np.asarray(self._places.take(2 * below + is_there))


class Gauge(NamedTuple):
    """How likely a hand is to end up beating one rival's, from how both look in one round.

    It is a logistic regression on where the hand, and what shows of each, stand among their like.
    """

    own: Percentiles
    shown: Percentiles
    slopes: Array

    @classmethod
    def fitted(cls, glance: Glance, final: Array) -> Self:
        """From the hands of two players, and their strengths at the showdown."""
        gauge = cls(Percentiles(glance.strength), Percentiles(glance.shown), np.zeros(0))
        features = np.array(np.broadcast_arrays(*gauge._features(glance)), float)
        features = features.reshape(-1, final.size)
        wins = ((np.sign(final - final[::-1]) + 1) / 2 * (final > 0)).ravel()
        slopes = np.zeros(len(features))
        for _ in range(7):  # Newton's method, with a little ridge since features can coincide
            chances = logistic(slopes @ features, 1)
            curvature = (features * chances * (1 - chances)) @ features.T + np.eye(len(features))
            slopes = slopes + np.linalg.solve(curvature, features @ (wins - chances) - slopes)
        return gauge._replace(slopes=slopes.astype(np.float32))

    def leads(self, glance: Glance) -> Array:
        """Each hand's log-odds of beating one of the others."""
        return np.asarray(sum(map(np.multiply, self.slopes, self._features(glance))))

    def _features(self, glance: Glance) -> list[Array]:
        own, shown = self.own(glance.strength), log_odds(self.shown(glance.shown))
        theirs = (shown.sum(0) - shown) / (len(shown) - 1) if len(shown) > 1 else shown
        hopes = glance.wilds, glance.suited, glance.suited == 4
        return [np.ones((1, 1), np.float32), shown, theirs, own, log_odds(own), *hopes]


class ScoredHands(Hands[S]):
    """For a game in which hands stay as they were dealt, and shared cards turn up between bets."""

    precision = 0.8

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
                leads.append(gauge.leads(Glance.at(game, spread, half, is_over)))
            return np.asarray(np.exp(np.clip(leads, -8, 8)))

        return cache(odds)

    def respect(self, seat: int, round: int) -> float:
        """What a player divides those odds by, for facing better hands than most."""
        return 1

    def half_chances(self, seat: int, round: int, rivals: Array | int) -> Array:
        odds = self._odds(round)[:, self.live.index(seat)] / self.respect(seat, round)
        return np.asarray(odds / (odds + _CROWD.take(np.maximum(rivals, 1))))

    def equity(self, seat: int, round: int, seats: Sequence[int], staying: Array) -> Array:
        rivals = staying.sum(0) - 1
        chances = self.half_chances(seat, round, rivals)
        if self.game.declarations:
            return np.asarray(chances.max(0) * share_of_a_sure_half(np.maximum(rivals, 1)))
        weights = np.array([[half.weight] for half in self.game.halves], float)
        return np.asarray((chances * weights).sum(0) / weights.sum())  # `np.average` is slow

    # The showdown

    @cached_property
    def _strengths(self) -> list[Array]:
        return strengths(self.game, self.spread(self.rounds))

    def showdown(self, staying: Array) -> Showdown:
        return self.showdown_of(self._strengths, staying)

    def showdown_of(self, halves: Sequence[Array], staying: Array) -> Showdown:
        """The same, for hands of other strengths."""
        if self.game.declarations:
            shares = partial(self._as_declared, halves)
            ways = ways_to_go(
                self, self.live, self._preference, partial(shares, staying=staying), staying
            )
            return partial(shares, ways)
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

    def _as_declared(self, halves: Sequence[Array], ways: Array, staying: Array) -> Array:
        high, low = (self._by_name(halves, half) for half in ("high", "low"))
        going = ways.swapaxes(0, 1) & staying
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
    return Gauge.fitted(Glance.at(game, now, half, is_over), final), is_over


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
