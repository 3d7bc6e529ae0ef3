"""A recipe's odds: the cards that are still to come, how they will lie, and who declares what."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, zip_longest

import numpy as np

from kit.engine.cards import DECK, Card, Pile, known
from kit.engine.play import View
from kit.engine.recipes import PARTING, Face, RecipeStep, Verb
from kit.engine.table import StepKind, Table
from kit.engine.words import listed
from kit.games.recipes.rules import DeclaredRecipe, RecipeGame
from kit.odds.batch import NO_CARD, Array, random_deals
from kit.odds.scorer import Deals, Declared, Prizes, Scorer, best, half_winners, padded
from kit.odds.showdown import ShowdownScorer, Spread, high_then_low, strength

ASSUMED = {
    Verb.DRAW: "nobody draws",
    Verb.PASS: "no more cards are passed",
    Verb.DISCARD: "each keeps their best cards",
    Verb.ROLL: "each shows the cards that cost them least",
    Verb.DECLARE: "each goes the way that their hand is stronger",
}
"""What the odds take for granted about a step that is still to come."""


class RecipeDeals(Scorer[RecipeGame]):
    """Deals out the rest of a recipe's hand, and scores it through `settle`.

    A seat's cards end with those that it has yet to be dealt. The board ends with spare cards,
    which go to whoever turns out to be owed an extra one.
    """

    @classmethod
    def through_settle(cls, game: RecipeGame, table: Table) -> "RecipeDeals":
        return RecipeDeals(game, table)

    @classmethod
    def seen(cls, game: RecipeGame, view: View) -> Table | None:
        """Its `stage` counts only the steps that have had their effect on the cards."""
        table = super().seen(game, view) or view.table
        if table.stage and not _is_carried_out(game.plan.steps[table.stage - 1], view):
            table = table._replace(stage=table.stage - 1)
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
        if table.hand_number and _cards_out(table) + plan.most_extras > len(DECK):
            seats = tuple(seat._replace(discards=()) for seat in table.seats)
            table = table.with_seats(seats)._replace(spent=())  # the dealer would need them too
        bringers = sum(card.rank == plan.extra for card in set(DECK).difference(table.slots))
        return table._replace(board=padded(table.board, places + min(bringers, unknown_up)))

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

    def spread(self, deals: Deals, stage: int | None = None) -> Spread:
        """How the cards of those who are still in lie at the showdown, or after so many steps."""
        game, table = self.game, self.table
        rest = _RestOfHand(game, deals, self.exposed)
        rest.dealt_up += [deals.hands[seat][place] for seat, place in self._places_dealt_up]
        if table.hand_number:
            rest.dealt_up += [np.array([card], np.uint8) for card in table.dealt_up]
        for row, seat in enumerate(self.exposed if rest.has_spares else ()):
            cards = table.seats[seat].cards
            given = len(cards) - len(game.plan.faces(cards[: game.plan.held]))
            rest.give_extras(row, deals.hands[seat][_may_bring_extras(game, table, seat)], given)
        for number, step in enumerate(game.plan.steps[:stage]):
            if step.up or step.verb == Verb.TURN:
                rest.turned += step.places
            if number >= table.stage and step.verb == Verb.DEAL:
                rest.deal(step)
            elif number >= table.stage and step.verb in self.choices_left:
                rest.choose(step)
        return rest.spread._replace(turned=None) if stage is None else rest.spread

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


class _RestOfHand:
    """The steps of a hand that move cards, carried out on many deals at once."""

    def __init__(self, game: RecipeGame, deals: Deals, exposed: dict[int, list[bool]]) -> None:
        self.game, places = game, len(game.layout.places)
        self.hands = [deals.hands[seat][: len(up)] for seat, up in exposed.items()]
        self.to_come = [deals.hands[seat][len(up) :] for seat, up in exposed.items()]
        self.exposed: list[Array] = [np.array(up, bool)[:, None] for up in exposed.values()]
        self.board, self.spares = deals.board[:places], deals.board[places:]
        self.has_spares, self.spares_used = len(self.spares) > 0, np.uint8(0)
        self.dealt_up: list[Array] = []
        self.turned: list[int] = []

    @property
    def spread(self) -> Spread:
        return Spread(self.hands, self.board, self.exposed, self.dealt_up, self.turned)

    def give(self, row: int, cards: Array, up: bool = False) -> None:
        faces = np.full((len(cards), self.exposed[row].shape[1]), up)
        self.hands[row] = np.concatenate([self.hands[row], cards])
        self.exposed[row] = np.concatenate([self.exposed[row], faces])

    def deal(self, step: RecipeStep) -> None:
        new = [cards[: step.count] for cards in self.to_come]
        self.to_come = [cards[step.count :] for cards in self.to_come]
        for row, cards in enumerate(new):
            self.give(row, cards, step.up)
            if step.up and self.has_spares:
                self.give_extras(row, cards)
        if step.up:
            self.dealt_up += chain(*zip(*new, strict=True))

    def give_extras(self, row: int, face_up: Array, given: int = 0) -> None:
        """The next spare card for each that earns one, beyond those `given` already."""
        earned = np.zeros(face_up.shape[1], np.uint8)
        for card in face_up:
            earns = card // 4 == self.game.plan.extra
            earned += earns
            earns &= earned > given
            extra = np.full((1, len(card)), NO_CARD, np.uint8)
            for number, spare in enumerate(self.spares):
                np.copyto(extra, spare, where=earns & (self.spares_used == number))
            self.spares_used = self.spares_used + earns
            self.give(row, extra)

    def choose(self, step: RecipeStep) -> None:
        """A card at a time, each player discards or rolls whichever leaves the best hand."""
        for _ in range(step.count if step.verb in (Verb.DISCARD, Verb.ROLL) else 0):
            for row in range(len(self.hands)):
                if step.verb == Verb.ROLL:
                    self.roll_one(row)
                else:
                    self.discard_one(row)

    def roll_one(self, row: int) -> None:
        hand, up = self.hands[row], self.exposed[row]
        places = np.arange(len(hand))[:, None]
        chosen = self.cheapest(row, True, lambda place: (hand, up | (places == place)))
        self.exposed[row] = up | (places == chosen)

    def discard_one(self, row: int) -> None:
        hand, up = self.hands[row], self.exposed[row]

        def without(place: int) -> tuple[Array, Array]:
            return np.delete(hand, place, 0), np.delete(up, place, 0)

        chosen = self.cheapest(row, self.game.plan.goes_by_faces, without)
        is_after = np.arange(len(hand) - 1, dtype=np.uint8)[:, None] >= chosen
        self.hands[row] = hand[1:] * is_after + hand[:-1] * ~is_after
        self.exposed[row] = up[1:] & is_after | up[:-1] & ~is_after

    def cheapest(
        self, row: int, hole_only: bool, leaving: Callable[[int], tuple[Array, Array]]
    ) -> Array:
        """The place of the card that leaves the most for the first half, and then the second."""
        cards = self.spread.hole_cards(row) if hole_only else self.hands[row]
        hands, exposed = zip(*map(leaving, range(len(cards))), strict=True)
        spread, worth = self.spread._replace(hands=hands, exposed=exposed), np.zeros(cards.shape)
        for half in self.game.halves:
            worth = worth * 2**25 + strength(self.game, spread, half._replace(bar=None))
        worth[cards == NO_CARD] = -1
        places = np.arange(len(cards), dtype=np.uint8)[:, None]
        return np.asarray((best(worth) * places).max(0))  # far quicker than argmax down a column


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
        if is_spare or self.choices_left & {Verb.DISCARD, Verb.ROLL}:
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
