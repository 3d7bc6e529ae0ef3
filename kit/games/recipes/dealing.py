"""The steps of a recipe that move cards, carried out on many deals at once."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from kit.engine.cards import ACE, RANKS, Pile
from kit.engine.recipes import PARTING, RecipeStep, Verb
from kit.games.recipes.rules import RecipeGame
from kit.odds.batch import NO_CARD, Array, is_wild
from kit.odds.showdown import Spread, wild_for

# Which cards a sensible player keeps. It follows Steady's `by_merit` closely


# Worths are small whole numbers, since arrays of those are several times quicker than of floats.
# A card adds twice its rank, which is less than a `POINT`.
POINT = 26
WORTH_KEEPING, MADE, WILD = (np.int16(points * POINT) for points in (2, 20, 100))
_LOW_PAIR = 2 * WORTH_KEEPING + 2 * RANKS.index("7")
_STRAIGHTS = (*(0b11111 << low for low in range(9)), 0b1111 | 1 << ACE)
_FOURS_IN_A_ROW = tuple(0b1111 << low for low in range(9))


class Keeping(NamedTuple):
    """Each array has a row for each card of a hand, and a column a deal."""

    worth: Array
    """A card that is worth less than `WORTH_KEEPING` is changed in a draw, if it may be."""
    may_go: Array

    def thrown(self, count: Array | int) -> Array:
        """Which are the so many that are worth least. Of two equals, the earlier goes first."""
        worth = self.worth if self.may_go.all() else self.worth + 4 * WILD * ~self.may_go
        places = np.zeros(worth.shape, np.int8)
        for at in range(1, len(worth)):
            is_earlier = worth[:at] <= worth[at]
            places[at] += _count(is_earlier)
            places[:at] += (~is_earlier).view(np.int8)
        return np.asarray((places < count) & self.may_go)

    def drawn(self, most: int) -> Array:
        return self.thrown(np.minimum(_count((self.worth < WORTH_KEEPING) & self.may_go), most))


def keeping(game: RecipeGame, spread: Spread, row: int, hole_only: bool, may_grow: bool) -> Keeping:
    """What each card of one hand is worth to its holder."""
    hand, hole, wild = spread.hands[row], spread.hole_cards(row), wild_for(game, spread, row)
    turned = [place for place in range(len(spread.board)) if spread.shows(place)]
    cards = np.vstack([hand, spread.board[turned]])
    wilds, ways = is_wild(cards, wild), {half.is_low for half in game.halves if half.suit is None}
    wilds = wilds & (cards != NO_CARD)
    ranks = np.maximum(cards.astype(np.int8) // 4, wilds.view(np.int8) * (ACE + 1))
    has_five = game.hand_size + len(game.layout.places) >= 5
    worth = high = _for_high(cards, ranks, _count(wilds), has_five, may_grow)[: len(hand)]
    if True in ways:
        low = _for_low(ranks[: len(hand)])
        is_promising = (_count(low > 2 * WORTH_KEEPING) >= 3) & (high.max(0) < 3 * WORTH_KEEPING)
        worth = np.where(is_promising | (False not in ways), low, high)
    worth = worth + WILD * wilds[: len(hand)] if wild else worth
    for half in game.halves:
        if half.suit is not None:
            suited = (hole % 4 == half.suit) & (hole != NO_CARD)
            heights = np.where(suited, NO_CARD - hole if half.is_low else hole + 1, 0)
            worth = worth + WILD // 2 * (suited & (heights == heights.max(0)))
    return Keeping(worth, (hole if hole_only else hand) != NO_CARD)


def _for_high(cards: Array, ranks: Array, wilds: Array, has_five: bool, may_grow: bool) -> Array:
    natural = (ranks <= ACE).view(np.int8)
    heights, alike = 2 * ranks * natural, _count(ranks[:, None] == ranks) * natural
    top, paired = alike.max(0) + wilds, _count(alike > 1)
    is_best = ((paired == 0) & (heights == heights.max(0))).view(np.int8) * natural
    worth = heights + WORTH_KEEPING * (is_best + alike * (alike > 1).view(np.int8))
    if not has_five:
        return np.asarray(worth)

    suits = (cards & 3).astype(np.int8) + 4 * (1 - natural)
    suited = (_count(suits[:, None] == suits) + wilds) * natural
    bits = (natural & ~_is_repeated(ranks)).astype(np.int16) << ranks
    held = np.bitwise_or.reduce(bits)

    def in_a_row(runs: tuple[int, ...], needed: int) -> Array:
        lacking = np.maximum(needed - wilds, 0).astype(np.intp)
        return np.asarray(bits & _best_runs(runs).take(lacking << 13 | held) != 0)

    made = _or_else(suited >= 5, in_a_row(_STRAIGHTS, 5))
    made &= (top < 4) & ~((top == 3) & (paired + wilds >= 5))
    if may_grow:
        is_weak = (top < 2) | ((paired == 2) & (wilds == 0) & (worth.max(0) <= _LOW_PAIR))
        drawing = _or_else(suited == 4, in_a_row(_FOURS_IN_A_ROW, 4) & (top < 2))
        made = _or_else(made, drawing & is_weak)
    return np.asarray(worth + made.any(0) * (heights + MADE * made - worth))


@cache
def _best_runs(runs: tuple[int, ...]) -> Array:
    """By a number and a set of ranks, the last of the runs that has so many of those ranks."""
    sets, needed = np.arange(2**13), np.arange(6)[:, None]
    sizes = np.array([ranks.bit_count() for ranks in range(2**13)])
    found = np.zeros((len(needed), len(sets)), np.int16)
    for run in runs:
        found[sizes[sets & run] >= needed] = run
    return found


def _for_low(ranks: Array) -> Array:
    """A nine is just worth keeping, and the second card of a pair is worth nothing."""
    numbers = np.where(_is_repeated(ranks), 14, (ranks + 1) % 13 + 1).astype(np.int16)
    return np.asarray(WORTH_KEEPING + POINT * (9 - numbers) + POINT // 2)


def _is_repeated(ranks: Array) -> Array:
    return np.array([(ranks[:at] == ranks[at]).any(0) for at in range(len(ranks))])


def _or_else(cards: Array, others: Array) -> Array:
    """In each deal, the cards if there are any, and otherwise the others."""
    return np.asarray(cards | others & ~cards.any(0))


def _count(flags: Array) -> Array:
    return np.asarray(flags.view(np.int8).sum(0, dtype=np.int8))


# Playing the steps


class RestOfHand:
    """Some hands in mid-play, a row for each. Their holders choose cards as Steady would."""

    def __init__(
        self,
        game: RecipeGame,
        hands: Sequence[Array],
        exposed: Sequence[Sequence[bool]],
        board: Array,
    ) -> None:
        """Each hand ends with the cards still to be dealt to it, and the board with spare ones."""
        self.game, places = game, len(game.layout.places)
        self.hands = [hand[: len(up)] for hand, up in zip(hands, exposed, strict=True)]
        self.to_come = [hand[len(up) :] for hand, up in zip(hands, exposed, strict=True)]
        self.exposed: list[Array] = [np.array(up, bool)[:, None] for up in exposed]
        self.board, self.spares = board[:places], board[places:]
        self.extras_given, self.draws_given = np.uint8(0), 0
        self.dealt_up: list[Array] = []
        self.turned: list[int] = []
        self.has_drawn: Collection[int] = ()
        """The rows that have had their turn, if a draw is under way."""
        self.chosen: dict[int, Pile] = {}
        """By row, the cards that are to go at the next choice, whatever Steady would do."""
        self.followed: Collection[int] = range(len(hands))
        """The rows whose choices are worked out. Any others keep what they have."""
        self.skipped: Collection[Verb] = ()
        """Verbs whose steps are left out, to show what they are worth."""
        self.changed: list[Array] = [np.zeros(1, np.uint8)] * len(hands)
        """How many cards each took in its latest draw."""

    @property
    def spread(self) -> Spread:
        lying = list(self.hands), self.board, list(self.exposed), list(self.dealt_up)
        return Spread(*lying, list(self.turned))

    def steps(self, stage: int, with_rolls: bool = True) -> Iterator[RecipeStep]:
        """Carry out each step from a stage on, and then yield it."""
        steps = self.game.plan.steps
        for number, step in enumerate(steps):
            if step.up or step.verb == Verb.TURN:
                self.turned += step.places
            if number < stage or step.verb in self.skipped:
                continue
            if step.verb == Verb.DEAL:
                self.deal(step)
            elif step.verb in PARTING or (step.verb == Verb.ROLL and with_rolls):
                later = {other.verb for other in steps[number + 1 :]}
                may_grow = step.verb != Verb.DISCARD or bool(
                    later & {Verb.DEAL, Verb.LAY, Verb.TURN}
                )
                self.choose(step, may_grow)
            yield step

    def to_the_end(self, stage: int, with_rolls: bool) -> Spread:
        """How the cards lie at the showdown. Rolls can be left out where they change nothing."""
        deque(self.steps(stage, with_rolls), maxlen=0)
        return self.spread._replace(turned=None)

    def give(self, row: int, cards: Array, up: Array | bool = False) -> None:
        faces = np.broadcast_to(
            up, (len(cards), max(self.exposed[row].shape[1], *np.shape(up)[1:], 1))
        )
        before = np.broadcast_to(self.exposed[row], (len(self.exposed[row]), faces.shape[1]))
        self.hands[row] = np.concatenate([self.hands[row], cards])
        self.exposed[row] = np.concatenate([before, faces])

    def deal(self, step: RecipeStep) -> None:
        new = [cards[: step.count] for cards in self.to_come]
        self.to_come = [cards[step.count :] for cards in self.to_come]
        for row, cards in enumerate(new):
            self.give(row, cards, step.up)
            if step.up:
                self.give_extras(row, cards)
        if step.up:
            self.dealt_up += chain(*zip(*new, strict=True))

    def give_extras(self, row: int, face_up: Array, given: int = 0) -> None:
        """The next spare card for each that earns one, beyond those `given` already."""
        earned = np.zeros(face_up.shape[1], np.uint8)
        for card in face_up if self.game.plan.most_extras and len(self.spares) else ():
            earns = card // 4 == self.game.plan.extra
            earned += earns
            earns &= earned > given
            extra = np.full((1, len(card)), NO_CARD, np.uint8)
            for number, spare in enumerate(self.spares[: self.game.plan.most_extras]):
                np.copyto(extra, spare, where=earns & (self.extras_given == number))
            self.extras_given = self.extras_given + earns
            self.give(row, extra)

    def choose(self, step: RecipeStep, may_grow: bool) -> None:
        rows = [row for row in self.followed if row not in self.has_drawn]
        going = {row: self._going(row, step, may_grow) for row in rows}
        self.has_drawn, self.chosen = (), {}
        if step.verb == Verb.DRAW:
            self._draw(going, step.count)
        elif step.verb == Verb.ROLL:
            for row, cards in going.items():
                self.exposed[row] = self.exposed[row] | cards
        else:
            gone = {row: self._take(row, cards, step.count) for row, cards in going.items()}
            for row, passed in gone.items() if step.verb == Verb.PASS else ():
                self.give((row + (1 if step.way == "left" else -1)) % len(self.hands), *passed)

    def _going(self, row: int, step: RecipeStep, may_grow: bool) -> Array:
        if row in self.chosen:
            return np.isin(self.hands[row], self.chosen[row])
        hole_only = self.game.plan.goes_by_faces or step.verb == Verb.ROLL
        if step.verb == Verb.ROLL and not self.game.plan.goes_by_faces:
            hole = self.spread.hole_cards(row)  # it can't change who wins, so low cards will do
            return Keeping(hole, hole != NO_CARD).thrown(step.count)
        worth = keeping(self.game, self.spread, row, hole_only, may_grow)
        return worth.drawn(step.count) if step.verb == Verb.DRAW else worth.thrown(step.count)

    def _take(self, row: int, going: Array, count: int) -> tuple[Array, Array]:
        """Remove so many cards from a hand, and give them with their faces."""
        hand, up = _to_the_back(self.hands[row], going), self.exposed[row]
        up = _to_the_back(up, going).astype(bool) if up.any() else up
        self.hands[row], self.exposed[row] = hand[:-count], up[:-count]
        return hand[-count:], up[-count:]

    def _draw(self, going: dict[int, Array], most: int) -> None:
        """Each has its own spare cards. Discards take their places, for when those run short."""
        stock, deals = self._stock, np.arange(self.board.shape[1])
        for row, cards in going.items():
            places = (self.draws_given + row * most + cards.cumsum(0) - 1) % len(stock)
            self.hands[row] = hand = self.hands[row].copy()
            for card, goes, place in zip(hand, cards, places, strict=True):
                where = place[goes], deals[goes]
                card[goes], stock[where] = stock[where], card[goes]
            if self.exposed[row].any():
                self.exposed[row] = self.exposed[row] & ~cards
            self.changed[row] = cards.sum(0)
        self.draws_given += most * len(self.hands)

    @cached_property
    def _stock(self) -> Array:
        """The spare cards that are not set aside as extra ones."""
        most = max(step.count for step in self.game.plan.having(Verb.DRAW))
        return self.spares[
            min(self.game.plan.most_extras, max(len(self.spares) - most, 0)) :
        ].copy()


def _to_the_back(rows: Array, going: Array) -> Array:
    """Each column with those that are going last. It is a stable sort, and quicker than NumPy's."""
    gone = np.array([*accumulate(going.view(np.uint8))])
    numbers = np.arange(len(going), dtype=np.uint8)[:, None]
    places = (numbers - gone) * ~going + (numbers[-1] - gone[-1] + gone) * going
    return np.array([((places == at).view(np.uint8) * rows).max(0) for at in range(len(going))])
