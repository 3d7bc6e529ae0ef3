"""Sampled hands of a betting game, as their holders will see them round by round."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, Self, TypeVar

import numpy as np

from kit.coach.strategy import Turn, is_stranger, share_of_a_sure_half
from kit.coach.weighing import fixed_uniforms, groups_by, log_odds, logistic, mean_by, sample_deals
from kit.engine.betting import HALVES
from kit.engine.table import Table
from kit.odds.batch import Array
from kit.odds.scorer import Deals, Scorer, half_winners, shared

# Arrays have a row for each seat, and a column for each deal.


S = TypeVar("S", bound=Scorer[Any])
Showdown = Callable[[Array], Array]
"""From who has stayed, to everyone's share of the pot. Its rows are the seats that are in now."""


class Hands(Generic[S]):
    """What a betting game tells the coach."""

    rounds = 1
    """Of betting, in a whole hand."""
    bets_usually, raises_usually = 0.3, 0.2
    """How often the steady player bets rather than checks, or raises rather than calls."""

    precision = 1.0
    """How closely `equity` follows Steady's own guess, from 0 to 1."""

    __slots__ = ("__dict__", "choice")  # so that hands can share everything but a choice

    def __init__(self, scorer: S, turn: Turn, deals: Deals) -> None:
        self.scorer, self.game, self.turn = scorer, scorer.game, turn
        self.deals, self.live, self.choice = deals, turn.table.live, ""

    def having_chosen(self, choice: str) -> Self:
        """These hands after the seat's choice, which is no bet. What is worked out is shared."""
        chosen = object.__new__(type(self))
        chosen.__dict__, chosen.choice = self.__dict__, choice
        return chosen

    @classmethod
    def sample_deals(cls, scorer: S, turn: Turn, count: int) -> Deals:
        return sample_deals(scorer, count)

    def round_of(self, table: Table) -> int:
        """The round that is being played on a table, from 0."""
        return 0

    @property
    def present_round(self) -> int:
        """The round in which the hands look as they do now."""
        return min(self.round_of(self.turn.table), self.rounds - 1)

    @property
    def next_round(self) -> int:
        """The round that follows the choice that is due, if that is not a bet."""
        return self.rounds - 1

    def precision_of(self, is_bold: bool, round: int) -> float:
        """How much a bold or a quiet choice in some round says about the cards held now."""
        return self.precision

    def bet(self, round: int) -> int:
        """The smallest bet."""
        return int(self.game.bet)

    def equity(self, seat: int, round: int, seats: Sequence[int], staying: Array) -> Array:
        """The share of the pot that a player expects at a glance, given who is in."""
        raise NotImplementedError

    def showdown(self, staying: Array) -> Showdown:
        """How the pot is divided, once these seats have come to the last round."""
        raise NotImplementedError

    def is_over(self, round: int, staying: Array) -> Array | bool:
        """Whether the hand ends before a round, whoever is in."""
        return False

    def explains(self, seat: int) -> Array | float:
        """How likely a player was to make the choices that they did, bets aside."""
        return 1.0

    def declarations(self, seats: Sequence[int]) -> dict[int, str]:
        """What each has declared, or '', with the seat's own `choice`."""
        said = {seat: self.turn.table.seats[seat].declared for seat in seats}
        me = self.turn.seat
        return said | {me: said[me] or (self.choice if self.choice in WAYS else "")}


WAYS = {"high": (True, False), "low": (False, True), "pig": (True, True), "": (True, True)}
HALF_SIGNS = np.array([[1], [-1]], np.int16)
"""Turns a total for each half into a strength."""
DECLARING_NOISE = 0.4
"""In log-odds, how loosely a player's declaration follows the half that looks better."""
CONTRARY = 0.04
"""Added to the chance of any declaration, however odd."""
DODGES = 0.5
"""How often a stranger who would lose sees it coming, and takes a half that nobody wants."""


def ways_to_go(
    hands: Hands[Any],
    seats: Sequence[int],
    preference: Callable[[int], Array],
    shares: Callable[[Array], Array],
    staying: Array,
) -> Array:
    """By seat and half, who goes for it. A `preference` is for high over low, in log-odds."""
    me, said, weights = hands.turn.seat, hands.declarations(seats), hands.deals.weights
    *_, noise, dodging = fixed_uniforms(6, len(seats), len(weights))
    ways = np.empty((len(seats), 2, len(weights)), bool)
    for row, seat in enumerate(seats):
        if said[seat]:
            ways[row] = _way(said[seat])
        else:
            ways[row] = (high := preference(seat) > DECLARING_NOISE * log_odds(noise[row])), ~high
    if not said[me]:  # the seat will pick the half that pays, by how its hand then looks
        row, cases = list(seats).index(me), []
        for half in HALVES:
            ways[row] = _way(half)
            cases.append(shares(ways)[row])
        high = mean_by(groups_by(logistic(preference(me), 2)), cases[0] - cases[1], weights) > 0
        ways[row] = high, ~high
    if rows := [n for n, s in enumerate(seats) if not said[s] and is_stranger(hands.turn.view, s)]:
        has_a_free_half = ~(ways & staying[:, None]).any(0).all(0)
        ways[rows] ^= ((shares(ways) == 0) & has_a_free_half & (dodging < DODGES))[rows, None]
    return ways


class HalvesHands(Hands[S]):
    """They declare before the last round. Arrays here begin with a row for each half."""

    def strengths(self, seat: int, round: int) -> Array:
        """What a player has for each half. Greater is better."""
        raise NotImplementedError

    def guess(self, seat: int, round: int) -> tuple[Array, float]:
        """What the others take that to be, and how far out they may be."""
        raise NotImplementedError

    @cached_property
    def _beats(self) -> Callable[[int, int, int], Array]:
        strengths, guess = cache(self.strengths), cache(self.guess)

        def beats(seat: int, rival: int, round: int) -> Array:
            theirs, spread = guess(rival, round)
            return logistic((strengths(seat, round) - theirs).astype(np.float32), spread)

        return cache(beats)

    def chances(
        self, seat: int, round: int, seats: Sequence[int], wanting: Sequence[Array]
    ) -> Array:
        """For each half, a player's chance of beating the others who may want it."""
        chances = np.ones((2, len(self.deals.weights)), np.float32)
        for rival, wants in zip(seats, wanting, strict=True):
            if rival != seat:
                chances *= np.maximum(self._beats(seat, rival, round), ~wants)
        return chances

    def equity(self, seat: int, round: int, seats: Sequence[int], staying: Array) -> Array:
        sure = share_of_a_sure_half(np.maximum(staying.sum(0) - 1, 1))
        if round < self.rounds - 1:
            return np.asarray(self.chances(seat, round, seats, list(staying)).max(0) * sure)
        ways = self._ways(seats, staying)
        wants = ways[list(seats).index(seat)]
        chances = self.chances(seat, round, seats, list(ways & staying[:, None]))
        return np.asarray(np.maximum(chances, ~wants).prod(0) * np.where(wants.all(0), 1, sure))

    def _preference(
        self, seat: int, seats: Sequence[int], staying: Array, said: Mapping[int, str]
    ) -> Array:
        """How much better high looks than low, in log-odds."""
        wanting = [
            _way(said.get(other, "")) & stays for other, stays in zip(seats, staying, strict=True)
        ]
        high, low = np.log(self.chances(seat, self.rounds - 1, seats, wanting) + 1e-30)
        return np.asarray(high - low)

    def _ways(self, seats: Sequence[int], staying: Array) -> Array:
        """By seat and half, who goes for it."""
        key, me = (self.choice, *seats, staying.tobytes()), self.turn.seat
        if key not in self._known_ways:
            heard = self.declarations(seats) if self.game.declare_in_turn else {}
            self._known_ways[key] = ways_to_go(
                self,
                seats,
                lambda seat: self._preference(seat, seats, staying, heard if seat != me else {}),
                lambda ways: self._shares(ways, staying),
                staying,
            )
        return self._known_ways[key]

    @cached_property
    def _known_ways(self) -> dict[object, Array]:
        return {}

    @cached_property
    def _totals(self) -> Array:
        return np.stack([self.strengths(seat, self.rounds - 1) for seat in self.live], 1)

    def _shares(self, ways: Array, staying: Array) -> Array:
        high, low = self._totals
        going = ways & staying[:, None]
        return shared(*half_winners(high, -low, going[:, 0], going[:, 1], self.game.pig_may_tie))

    def showdown(self, staying: Array) -> Showdown:
        ways = self._ways(self.live, staying)
        return lambda staying: self._shares(ways, staying)

    def explains(self, seat: int) -> Array | float:
        """A player mostly declares the half that looks better."""
        steps = self.turn.view.this_hand
        told = next((n for n, step in enumerate(steps) if step.table.seats[seat].declared), None)
        if told is None or (word := steps[told].table.seats[seat].declared) == "pig":
            return 1.0
        before = steps[told - 1].table
        said = {other: before.seats[other].declared for other in before.live}
        preference = self._preference(seat, before.live, np.ones((len(said), 1), bool), said)
        return CONTRARY + logistic(preference if word == "high" else -preference, DECLARING_NOISE)


def _way(word: str) -> Array:
    return np.array(WAYS[word])[:, None]
