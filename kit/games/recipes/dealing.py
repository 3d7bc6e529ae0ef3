"""The steps of a recipe that move cards, carried out on many deals at once."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain

import numpy as np

from kit.engine.cards import Pile
from kit.engine.recipes import PARTING, RecipeStep, Verb
from kit.games.recipes.changing import Keeping, keeping
from kit.games.recipes.rules import RecipeGame
from kit.odds.batch import NO_CARD, Array
from kit.odds.showdown import Spread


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
