"""Any `ScoredGame`'s showdown in arrays, made from its lines, its wilds and its halves."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from kit.engine.hands import low_value, short_value
from kit.engine.scoring import Half, ScoredGame
from kit.odds.batch import NO_CARD, Array, Lines, Wilds, rank_lines
from kit.odds.scorer import Deals, Declared, Prizes, SplitScorer, best

G = TypeVar("G", bound=ScoredGame)


class Spread(NamedTuple):
    """How the cards lie in many deals, at the showdown or before it.

    Each array has a row a card, and a column a deal, or one column that holds for every deal.
    """

    hands: Sequence[Array]
    """They may hold `NO_CARD`."""
    board: Array
    exposed: Sequence[Array] = ()
    """For each hand, which of its cards are face up. If it is left out, none is."""
    dealt_up: Sequence[Array] = ()
    """The cards that were dealt face up to any player, in order."""
    turned: Collection[int] | None = None
    """The places of the board that are face up, if not all of them."""

    def only(self, hand: int) -> "Spread":
        return self._replace(hands=[self.hands[hand]], exposed=self.exposed[hand : hand + 1])

    def hole_cards(self, hand: int) -> Array:
        cards, up = self.hands[hand], self.exposed[hand] if len(self.exposed) else False
        return np.where(up, NO_CARD, cards) if np.any(up) else cards

    def shows(self, place: int) -> bool:
        return place < len(self.board) and (self.turned is None or place in self.turned)


def strengths(game: ScoredGame, spread: Spread) -> list[Array]:
    """For each of the game's halves, what each hand (a row) has for it in each deal."""
    return [strength(game, spread, half) for half in game.halves]


def strength(game: ScoredGame, spread: Spread, half: Half, lines: Lines | None = None) -> Array:
    """What each hand has for one half. Greater is better, and 0 is nothing that counts."""
    if half.suit is not None:
        holes = map(spread.hole_cards, range(len(spread.hands)))
        return np.array([_best_of_suit(cards, half) for cards in holes])
    values = hand_values(game, spread, half.is_low, lines)
    return values if half.bar is None else values * _qualifies(values, half.bar)


def hand_values(
    game: ScoredGame, spread: Spread, low: bool = False, lines: Lines | None = None
) -> Array:
    """The value of each hand's best high or low, with any of these lines or of the game's."""
    lines = lines or list(game.layout.playable.values())
    lines = [[place for place in line if spread.shows(place)] for line in lines]

    def values(hands: Sequence[Array], wild: list[Wilds]) -> Array:
        return rank_lines(hands, spread.board, lines, game.own_cards_used, wild or None, low)

    if not game.wild_rule.low_hole:
        return values(spread.hands, wild_for_all(game, spread))
    hands = enumerate(spread.hands)
    return np.vstack([values([hand], wild_for(game, spread, row)) for row, hand in hands])


def wild_for(game: ScoredGame, spread: Spread, hand: int) -> list[Wilds]:
    """What is wild for one of the hands."""
    wild = wild_for_all(game, spread)
    if game.wild_rule.low_hole:
        wild.append(spread.hole_cards(hand).min(0, initial=NO_CARD) // 4)
    return wild


def wild_for_all(game: ScoredGame, spread: Spread) -> list[Wilds]:
    rule = game.wild_rule
    wild: list[Wilds] = [rule.cards] if rule.cards else []
    if rule.shared is not None and spread.shows(rule.shared):
        wild.append(spread.board[rule.shared] // 4)
    for leader in rule.after:
        nothing = follower = np.array([NO_CARD], np.uint8)
        for card, next_card in pairwise([*spread.dealt_up, nothing]):
            follower = np.where(card // 4 == leader, next_card, follower)
        wild.append(follower // 4)
    return wild


def _best_of_suit(cards: Array, half: Half) -> Array:
    ranks = (cards // 4).astype(np.int16)
    counts = (cards % 4 == half.suit) & (cards != NO_CARD)
    return np.asarray(((13 - ranks if half.is_low else ranks + 1) * counts).max(0, initial=0))


def worst_low(top: int) -> int:
    """The value of the worst unpaired low with this top card, such as 8-7-6-5-4."""
    return low_value(tuple(_ranks_up_to(top)[-5:]))


def _ranks_up_to(top: int) -> list[int]:
    return [(number - 2) % 13 for number in range(1, top + 1)]


def _qualifies(lows: Array, bar: int) -> Array:
    counts: Array = lows >= worst_low(bar)
    return counts | np.isin(lows, _short_lows(bar)) if lows.dtype.kind == "f" else counts


@cache
def _short_lows(bar: int) -> Array:
    """The values of the lows that count, although they have fewer than five cards."""
    hands = (ranks for size in range(1, 5) for ranks in combinations(_ranks_up_to(bar), size))
    return np.array([short_value(ranks, low=True) for ranks in hands], np.float32)


def high_then_low(halves: Sequence[Half]) -> list[Half]:
    """In the order of `Prizes`. A suit's half takes whichever place a poker hand's leaves."""
    return sorted(halves, key=lambda half: (half.is_low, half.is_low == (half.suit is None)))


class ShowdownScorer(SplitScorer[G]):
    """The fast scorer of a `ScoredGame` in which the cards speak for themselves."""

    @property
    def assumes(self) -> str:
        return "Each player's share of the pot if nobody folds"

    def spread(self, deals: Deals) -> Spread:
        """How the cards of those who are still in lie at the showdown."""
        return Spread([deals.hands[seat] for seat in self.declared], deals.board)

    def role(self, seat: int | None, place: int) -> Hashable:
        """Shared cards that are in the same lines can change places, unless one makes wilds."""
        if seat is not None:
            return seat
        lines = tuple(line for line in self.game.layout.lines.values() if place in line)
        return lines, place == self.game.wild_rule.shared

    def options(self, seat: int) -> Sequence[str]:
        return list(self.game.layout.lines)

    def winners(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Prizes]:
        """A seat that 'declares' a line may use no other."""
        game, spread, halves = self.game, self.spread(deals), high_then_low(self.game.halves)
        with_any_line = [strength(game, spread, half) for half in halves]

        def held(half: Half, found: Array, declared: Declared) -> Array:
            lines = enumerate(map(game.layout.lines.get, declared.values()))
            rows = (
                strength(game, spread.only(row), half, [line])[0] if line else found[row]
                for row, line in lines
            )
            return np.array(list(rows)) if any(declared.values()) else found

        for declared in cases:
            found = [held(*both, declared) for both in zip(halves, with_any_line, strict=True)]
            yield _prizes(found)


def _prizes(halves: Sequence[Array]) -> Prizes:
    """Who wins what, given the strengths. If nobody has anything, they all share the pot."""
    if len(halves) == 1:
        return Prizes(best(halves[0]))
    high, low = (best(found) & (found > 0) for found in halves)
    unclaimed = ~(high | low).any(0)
    return Prizes(np.broadcast_to(unclaimed, high.shape) if unclaimed.any() else False, high, low)
