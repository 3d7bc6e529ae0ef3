"""A recipe's odds: the rest of a hand, played out on many deals at once, and who declares what."""

from collections import deque
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate, chain, zip_longest
from typing import NamedTuple

import numpy as np

from kit.engine.cards import ACE, DECK, RANKS, Card, Pile, known
from kit.engine.play import View
from kit.engine.recipes import PARTING, Face, RecipeStep, Verb
from kit.engine.table import DEFAULT_NAMES, Seat, StepKind, Table
from kit.engine.words import listed
from kit.games.recipes.rules import DeclaredRecipe, RecipeGame
from kit.odds.batch import NO_CARD, Array, is_wild, random_deals
from kit.odds.scorer import Deals, Declared, Prizes, Scorer, half_winners, padded
from kit.odds.showdown import ShowdownScorer, Spread, high_then_low, strength, wild_for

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


# The scorer

ASSUMED = {
    Verb.DRAW: "each draws to their best cards",
    Verb.PASS: "each passes their worst cards",
    Verb.DISCARD: "each keeps their best cards",
    Verb.ROLL: "each keeps their best cards hidden",
    Verb.DECLARE: "each goes the way that their hand is stronger",
}
"""What the odds take for granted about a step that is still to come."""


class RecipeDeals(Scorer[RecipeGame]):
    """Deals out the rest of a recipe's hand, and scores it through `settle`.

    A seat's cards end with those that it has yet to be dealt. The board ends with spare cards,
    which go to whoever draws, or turns out to be owed an extra one.
    """

    @classmethod
    def through_settle(cls, game: RecipeGame, table: Table) -> "RecipeDeals":
        return RecipeDeals(game, table)

    @classmethod
    def seen(cls, game: RecipeGame, view: View) -> Table | None:
        """Its `stage` counts only the steps that have had their effect on the cards."""
        table = super().seen(game, view) or view.table
        drawn = []
        if table.stage and not _is_carried_out(game.plan.steps[table.stage - 1], view):
            drawn = [one.actor for one in view.this_hand if one.table.stage == table.stage]
            table = table._replace(stage=table.stage - 1)
        for seat in table.live:
            table = table.with_seat(seat, did=StepKind.DRAW if seat in drawn else "")
        # A card that was passed may be in a rival's hand, but it can't come from the deck.
        to_come = {step.verb for step in game.plan.steps[table.stage :]} & {Verb.DEAL, Verb.LAY}
        lost = _passed_out_of_sight(view) if to_come or None in table.board else ()
        return table._replace(spent=table.spent + lost)

    @classmethod
    def dealt_out(cls, game: RecipeGame, table: Table) -> Table:
        plan, places = game.plan, len(game.layout.places)
        deals = [step for step in plan.steps[table.stage :] if step.verb == Verb.DEAL]
        unknown_up = len(table.live) * sum(step.count for step in deals if step.up)
        for seat in table.live:
            cards = table.seats[seat].cards
            unknown_up += len(_may_bring_extras(game, table, seat))
            to_come = _extras_owed(game, table, seat) + sum(step.count for step in deals)
            table = table.with_seat(seat, cards=padded(cards, len(cards) + to_come))
        table = table._replace(board=padded(table.board, places))
        draws = [step.count for step in plan.steps[table.stage :] if step.verb == Verb.DRAW]
        if table.hand_number and _cards_out(table) + plan.most_extras + sum(draws) > len(DECK):
            seats = tuple(seat._replace(discards=()) for seat in table.seats)
            table = table.with_seats(seats)._replace(spent=())  # the dealer would need them too
        bringers = sum(card.rank == plan.extra for card in table.unseen)
        spares = min(bringers, unknown_up) + len(table.live) * sum(draws)
        if draws:
            spares = min(spares, len(DECK) - _cards_out(table))
        return table._replace(board=padded(table.board, places + spares))

    @cached_property
    def steps_left(self) -> Sequence[RecipeStep]:
        return self.game.plan.steps[self.table.stage :]

    @cached_property
    def choices_left(self) -> set[Verb]:
        """The choices still to come that can change who wins, betting aside."""
        game, verbs = self.game, {step.verb for step in self.steps_left}
        by_holes = game.wild_rule.low_hole or any(half.suit is not None for half in game.halves)
        choices = verbs & {*PARTING, *([Verb.ROLL] if by_holes else [])}
        return (
            choices | {Verb.DECLARE}
            if game.declarations and "" in self.declared.values()
            else choices
        )

    @property
    def assumes(self) -> str:
        ifs = [words for verb, words in ASSUMED.items() if verb in self.choices_left]
        if self.table.spent:
            ifs.append("the cards that you passed are out of play")
        alone = ", and what one line alone would win," if self.compares_lines else ""
        return f"Each player's share of the pot{alone} if {listed(['everyone stays in', *ifs])}"

    @property
    def compares_lines(self) -> bool:
        return False

    @property
    def half_names(self) -> Sequence[str]:
        names = [half.name for half in high_then_low(self.game.halves)]
        return names if self.game.splits_pot else super().half_names

    def matters(self, seat: int) -> bool:
        """What was dealt face up to a player who folded can still change what is wild."""
        shown = any(seat == holder for holder, _ in self._places_dealt_up)
        return super().matters(seat) or (shown and bool(self.game.wild_rule.after))

    @cached_property
    def _places_dealt_up(self) -> list[tuple[int, int]]:
        """At a table that was dealt elsewhere: the seat and place of each such card, in order."""
        game, table = self.game, self.table
        by_seat = []
        for seat in () if table.hand_number else table.order:
            cards = table.seats[seat].cards
            ups = [
                at
                for at, face in enumerate(game.plan.faces(cards)[: len(cards)])
                if face == Face.UP
            ]
            if seat not in table.live:  # it had as many as are given, or as it was sure to get
                had = max(len(known(cards[at] for at in ups)), game.surely_dealt_up)
                ups = [at for number, at in enumerate(ups) if number < had or cards[at] is not None]
            by_seat.append([(seat, place) for place in ups])
        return [where for where in chain(*zip_longest(*by_seat)) if where]

    @cached_property
    def exposed(self) -> dict[int, list[bool]]:
        """For each seat that is still in, which of the cards that it holds now are face up."""
        table, plan = self.table, self.game.plan
        to_come = sum(step.count for step in self.steps_left if step.verb == Verb.DEAL)
        hands = {seat: table.seats[seat].cards[: -to_come or None] for seat in table.live}
        if table.hand_number:
            return {seat: [card in table.exposed for card in hands[seat]] for seat in hands}
        return {
            seat: [face != Face.DOWN for face in plan.faces(cards)[: len(cards)]]
            for seat, cards in hands.items()
        }

    @cached_property
    def has_drawn(self) -> list[int]:
        """The seats that have had their turn in a draw that is under way."""
        return [seat for seat in self.table.live if self.table.seats[seat].did == StepKind.DRAW]

    def will_get_cards(self, seat: int) -> bool:
        """Whether a seat is still to draw or be passed any."""
        steps = self.steps_left[seat in self.has_drawn :]
        return any(step.verb in (Verb.DRAW, Verb.PASS) for step in steps)

    def rest_of_hand(self, deals: Deals) -> RestOfHand:
        """The hands of those who are still in, ready to be played on."""
        game, table = self.game, self.table
        hands = [deals.hands[seat] for seat in self.exposed]
        rest = RestOfHand(game, hands, list(self.exposed.values()), deals.board)
        rest.has_drawn = [table.live.index(seat) for seat in self.has_drawn]
        rest.dealt_up += [deals.hands[seat][place] for seat, place in self._places_dealt_up]
        if table.hand_number:
            rest.dealt_up += [np.array([card], np.uint8) for card in table.dealt_up]
        for row, seat in enumerate(self.exposed if game.plan.most_extras else ()):
            cards = table.seats[seat].cards
            given = len(cards) - len(game.plan.faces(cards[: game.plan.held]))
            rest.give_extras(row, deals.hands[seat][_may_bring_extras(game, table, seat)], given)
        return rest

    def spread(self, deals: Deals) -> Spread:
        rest = self.rest_of_hand(deals)
        return rest.to_the_end(self.table.stage, with_rolls=Verb.ROLL in self.choices_left)

    def tables(self, deals: Deals) -> list[Table]:
        spread, size = self.spread(deals), len(deals.weights)

        def piles(rows: Sequence[Array] | Array) -> list[Pile]:
            cards = np.array([np.broadcast_to(row, size) for row in rows], int).reshape(-1, size)
            return [tuple(DECK[n] for n in deal if n != NO_CARD) for deal in cards.T.tolist()]

        hands = {seat: piles(hand) for seat, hand in zip(self.exposed, spread.hands, strict=True)}
        pairs = zip(spread.hands, spread.exposed, strict=True)
        exposed = piles(np.vstack([np.where(up, hand, NO_CARD) for hand, up in pairs]))
        boards, dealt_up, tables = piles(spread.board), piles(spread.dealt_up), []
        for deal in range(size):
            table = self.table._replace(
                board=boards[deal], exposed=exposed[deal], dealt_up=dealt_up[deal],
                stage=len(self.game.plan.steps),
            )  # fmt: skip
            for seat, cards in hands.items():
                table = table.with_seat(seat, cards=cards[deal])
            tables.append(table.all_face_up())
        return tables


def _is_carried_out(step: RecipeStep, view: View) -> bool:
    """Whether the step that has begun has also moved its cards."""
    told = [one for one in view.this_hand if one.table.stage == view.table.stage]
    if step.verb == Verb.DRAW:
        return any(one.actor in view.table.live[-1:] for one in told)
    return any(one.kind not in (StepKind.ASK, StepKind.SHUFFLE) for one in told)


def _passed_out_of_sight(view: View) -> Pile:
    passed: set[Card] = set()
    for step in view.this_hand:
        if step.kind == StepKind.SHUFFLE:  # any of them may be back in the deck
            passed.clear()
        elif step.kind == StepKind.PASS:
            passed.update(step.spotlight.cards)
    return tuple(sorted(passed.difference(view.table.slots)))


def _cards_out(table: Table) -> int:
    """Those that are known or have to be dealt. An unknown discard is as good as in the deck."""
    held = sum(len(seat.cards) + len(known(seat.discards)) for seat in table.seats)
    return held + len(table.board) + len(table.spent)


def _extras_owed(game: RecipeGame, table: Table, seat: int) -> int:
    """For face-up cards that have only just come, before the dealer has got round to them."""
    step, cards = game.plan.steps[table.stage - 1], table.seats[seat].cards
    if not (table.hand_number and table.stage and step.verb == Verb.DEAL and step.up):
        return 0
    new = [at for at, card in enumerate(cards) if card in table.dealt_up][-step.count :]
    earned = sum(card.rank == game.plan.extra for card in known(cards[at] for at in new))
    return max(earned - len(cards[new[-1] + 1 :]), 0) if earned else 0


def _may_bring_extras(game: RecipeGame, table: Table, seat: int) -> list[int]:
    """At a table that was dealt elsewhere, the places of a seat's unknown face-up cards.

    Where cards leave a hand, their order doesn't show how they came, so the hand is as given.
    """
    if table.hand_number or game.plan.extra is None or game.plan.having(*PARTING):
        return []
    cards = table.seats[seat].cards
    lying = enumerate(zip(cards, game.plan.faces(cards), strict=False))
    return [place for place, (card, face) in lying if card is None and face == Face.UP]


class RecipeScorer(RecipeDeals, ShowdownScorer[RecipeGame]):
    """The fast scorer of any recipe."""

    def __init__(self, game: RecipeGame, table: Table) -> None:
        super().__init__(game, table)
        # With few cards to deal, a small batch would spend a third of its time between arrays.
        self.at_once *= 4 if table.slots.count(None) < 10 else 1

    @property
    def compares_lines(self) -> bool:
        return bool(self.game.layout.lines) and not self.game.declarations

    def options(self, seat: int) -> Sequence[str]:
        return self.game.declarations or super().options(seat)

    def role(self, seat: int | None, place: int) -> Hashable:
        plan = self.game.plan
        if seat is not None and seat not in self.declared:
            return (seat, place) if (seat, place) in self._places_dealt_up else None
        is_spare = seat is None and place >= len(plan.layout.places)
        if is_spare or self.choices_left - {Verb.DECLARE}:
            return seat, place
        if seat is None or not (plan.goes_by_faces or plan.extra is not None):
            return super().role(seat, place)
        deals = (step for step in self.steps_left if step.verb == Verb.DEAL)
        faces = [*self.exposed[seat], *(step.up for step in deals for _ in range(step.count))]
        return (seat, place) if faces[place] else seat

    def winners(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Prizes]:
        if not isinstance(self.game, DeclaredRecipe):
            yield from super().winners(deals, cases)
            return
        high, low = _high_and_low(self.game, self.spread(deals))
        leaning = leans_high(self.game, high, low) if Verb.DECLARE in self.choices_left else False
        for declared in cases:
            words = np.array(list(declared.values()))[:, None]
            pigs = words == "pig"
            goes_high = pigs | (words == "high") | (words == "") & leaning
            failed_pigs, *halves = half_winners(
                high, -low, goes_high, pigs | ~goes_high, self.game.pig_may_tie, low > 0
            )
            unclaimed = ~np.any([failed_pigs, *halves], axis=(0, 1))
            yield Prizes(failed_pigs | unclaimed & ~pigs, *halves)

    def tables(self, deals: Deals) -> list[Table]:
        tables = super().tables(deals)
        if Verb.DECLARE in self.choices_left:
            leaning = leans_high(self.game, *_high_and_low(self.game, self.spread(deals)))
            for (seat, said), highs in zip(self.declared.items(), leaning, strict=True):
                tables = [
                    table.with_seat(seat, declared=said or ("high" if is_high else "low"))
                    for table, is_high in zip(tables, highs, strict=True)
                ]
        return tables


def fresh_scorer(game: RecipeGame, players: int) -> RecipeScorer:
    """For a hand in which no card has been dealt yet."""
    table = Table(tuple(map(Seat, DEFAULT_NAMES[:players])), players - 1, hand_number=1)
    return RecipeScorer(game, RecipeScorer.dealt_out(game, table))


def _high_and_low(game: RecipeGame, spread: Spread) -> list[Array]:
    return [strength(game, spread, half) for half in high_then_low(game.halves)]


def leans_high(game: RecipeGame, high: Array, low: Array) -> Array:
    """Whether a hand's high beats at least as many of this game's hands as its low does."""
    highs, lows = _usual_hands(game)
    return np.asarray(highs.searchsorted(high) >= lows.searchsorted(low))


@lru_cache(maxsize=32)
def _usual_hands(game: RecipeGame) -> list[Array]:
    """The highs and the lows of some random hands, each in order."""
    held, faces = game.plan.held, np.array(game.plan.faces())[:, None]
    (cards,) = random_deals(DECK, held + len(game.layout.places), 1_000, 0)
    spread = Spread([cards[:held]], cards[held:], [faces != Face.DOWN])
    return [np.sort(found[0]) for found in _high_and_low(game, spread)]
