"""The dealer, whose verbs games are written in."""

from collections.abc import Generator, Iterable, Mapping
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypeVar

from kit.engine.cards import DECK, Card, Pile, Slot, known, shuffled
from kit.engine.choices import Decision
from kit.engine.errors import RuleError, TableError, quoted
from kit.engine.rules import EVERY_TABLE, Fact, Rule
from kit.engine.table import Seat, Spotlight, Step, StepKind, Table, changed, frozen, read_kind
from kit.engine.verdict import Verdict
from kit.engine.words import counted_in_words, listed

if TYPE_CHECKING:
    from kit.engine.game import Game

T = TypeVar("T")
_CARDS = Card, list
Asking: TypeAlias = Generator[Decision, str, T]
"""Part of a hand: it yields each decision, is sent the choice, and returns a T."""


class HandOver(Exception):
    """Raised to end a hand early, so that a game's rules can be written straight through."""


class Move(NamedTuple):
    """A choice that a seat made."""

    seat: int
    choice: str
    step: int
    """The index of the step that was on the table when the choice was made."""


class Dealer:
    """Runs one evening. A game's `hand` moves cards and chips through it, and it records each step.

    >>> class HighCard(kit.Game):
    ...     rules = kit.RuleSheet("High Card", deal="Everyone gets one card, face up.")
    ...     def hand(self, dealer):
    ...         cards = dealer.deal(1, face_up=True)
    ...         dealer.tell(self.rules.deal, "The cards are {cards}.", kind="deal", cards=cards)
    >>> HighCard().start(players=2, deck="As Kd").steps[0].text
    'The cards are A♠ K♦.'
    """

    _RECORDS = ("steps", "verdicts", "moves", "_bookmarks")  # these only ever grow

    def __init__(
        self, game: "Game", seats: Iterable[Seat], seed: int, stacked: tuple[Card, ...]
    ) -> None:
        self.game = game
        seats = tuple(seats)
        self.table = Table(seats, dealer=len(seats) - 1)
        self.steps: list[Step] = []
        self.verdicts: list[Verdict] = []
        self.moves: list[Move] = []
        self.deck: list[Card] = []
        self._seed, self._shuffles, self._stacked = seed, 0, stacked
        self._seen: list[frozenset[Card]] = []
        self._bookmarks: list[dict[str, Any]] = []

    # From hand to hand

    def new_hand(self, dealer: int | None = None, final: bool = False) -> None:
        """Clear the table and pass the deal: to the left, unless a dealer is named."""
        old = self.table
        seats = tuple(
            Seat(seat.name, seat.chips, status="out" if seat.status == "out" else "in")
            for seat in old.seats
        )
        if dealer is None:
            dealer = old.order[0] if old.hand_number else old.dealer
        number = old.hand_number + 1
        self.table = Table(seats, dealer, pot=old.pot, hand_number=number, final=final)
        self._seen = [frozenset()] * len(seats)
        if number > 1 or final:
            sentence = "Hand {number} begins, and {who} deals."
            sentence = "The final hand begins, and {who} deals." if final else sentence
            self.tell(EVERY_TABLE.rotation, sentence, dealer, kind=StepKind.BEGIN, number=number)

    def bookmark(self) -> None:
        """Note how things stand between hands, so that going back need replay only one of them."""
        self._bookmarks.append(
            {
                name: len(value) if name in self._RECORDS else _copied(value)
                for name, value in vars(self).items()
            }
        )

    def before(self, moves: int) -> Self:
        """A second dealer, at the last bookmark that came within so many moves."""
        mark = next(mark for mark in reversed(self._bookmarks) if mark["moves"] <= moves)
        dealer = object.__new__(type(self))
        for name, value in mark.items():
            is_record = name in self._RECORDS
            setattr(dealer, name, getattr(self, name)[:value] if is_record else _copied(value))
        return dealer

    def shuffle(self) -> None:
        """Make a new deck of all the cards that are not on the table."""
        top = () if self._shuffles else self._stacked
        rest = set(DECK).difference(top, self.table.slots)
        self.deck = [*top, *shuffled(rest, self._seed, self._shuffles)][::-1]
        self._shuffles += 1

    # Cards

    def draw(self) -> Card:
        """Take the top card off the deck."""
        if not self.deck:
            raise TableError(f"The deck has run out: {self.game.title} needs more than 52 cards.")
        return self.deck.pop()

    def deal(self, count: int, face_up: bool = False, blind: Iterable[int] = ()) -> list[Card]:
        """Give cards to everyone still in. All but the `blind` seats look at theirs."""
        live = self.table.live
        dealt = [self.draw() for _ in range(count * len(live))]
        for place, seat in enumerate(live):
            self.give(seat, dealt[place :: len(live)], looks=seat not in blind)
        if face_up:
            self.expose(dealt)
            self.change(dealt_up=(*self.table.dealt_up, *dealt))
        return dealt

    def give(self, seat: int, cards: Iterable[Card], looks: bool = True) -> None:
        """Add cards to the end of a seat's hand."""
        cards = tuple(cards)
        self.update(seat, cards=self.table.seats[seat].cards + cards)
        if looks:
            self.show_to(seat, cards)

    def lay(self, count: int, face_up: bool = False) -> list[Card]:
        """Put cards in the layout's next places."""
        cards = [self.draw() for _ in range(count)]
        self.change(board=(*self.table.board, *cards))
        if face_up:
            self.turn_up(cards)
        return cards

    def turn_up(self, cards: Iterable[Slot]) -> None:
        """Let everybody see these cards."""
        self.change(face_up=self.table.face_up.union(known(cards)))

    def expose(self, cards: Iterable[Card]) -> None:
        """Turn up some of the players' cards before the showdown."""
        cards = tuple(cards)
        self.turn_up(cards)
        self.change(exposed=self.table.exposed + cards)

    def turn_up_hands(self) -> None:
        self.turn_up(card for seat in self.table.live for card in self.table.cards(seat))

    def show_down(self, rule: Rule) -> None:
        """Turn up the hands that are still in, and say so."""
        self.turn_up_hands()
        self.tell(rule, "Showdown: everyone still in turns their cards up.", kind=StepKind.SHOWDOWN)

    def show_to(self, seat: int, cards: Iterable[Slot]) -> None:
        """Let one seat see these cards."""
        self._seen[seat] = self._seen[seat].union(known(cards))

    def discard(self, seat: int, cards: Iterable[Card]) -> None:
        """Move cards from a seat's hand to its discards."""
        self.table = self.table.discarding(seat, tuple(cards))

    def restock(self, needed: int, rule: Rule, but: int | None = None) -> None:
        """If the deck is short, shuffle the discards and put them under it, `but` one seat's."""
        seats = [seat for seat in self.table.order if seat != but]
        cards = known(card for seat in seats for card in self.table.seats[seat].discards)
        if len(self.deck) >= needed or not cards:
            return
        for seat in seats:
            self.update(seat, discards=())
        # Whoever knew these cards must not know them again in somebody's hand.
        table, self._seen = self.table, [seen.difference(cards) for seen in self._seen]
        exposed = tuple(card for card in table.exposed if card not in cards)
        self.change(face_up=table.face_up.difference(cards), exposed=exposed)
        # It takes no number from the whole decks, so that later hands are dealt the same anyway.
        self.deck[:0] = shuffled(cards, self._seed, -self._shuffles)[::-1]
        sentence = "The deck is short, so the discards are shuffled and put under it."
        self.tell(rule, sentence, kind=StepKind.SHUFFLE)

    # Chips and everything else on the table

    def change(self, **changes: Any) -> None:
        """Set fields of the `Table`."""
        self.table = changed(self.table, changes)

    def update(self, seat: int, **changes: Any) -> None:
        """Set fields of one `Seat`."""
        self.table = self.table.with_seat(seat, **changes)

    def collect(self, seat: int, chips: int) -> None:
        """Move chips from a seat to the pot, or back if negative. No chip moves any other way."""
        table = self.table.with_seat(seat, chips=self.table.seats[seat].chips - chips)
        self.table = changed(table, {"pot": table.pot + chips})

    def carry_out(self, verdict: Verdict) -> None:
        """Read a verdict out, moving chips as it says."""
        self.verdicts.append(verdict)
        for reason in verdict.reasons:
            for seat, chips in reason.chips:
                self.collect(seat, -chips)
            self.table = reason.mark(self.table)
            self.steps.append(reason.on(self.game, self.table, tuple(self._seen)))

    # Talking

    def tell(
        self,
        rule: Rule,
        template: str,
        /,
        about: int | None = None,
        action: str = "",
        light: Spotlight | Iterable[Card] = (),
        kind: StepKind | str = StepKind.NOTE,
        **facts: Fact | Card | list[Card],
    ) -> None:
        """Record a step. Cards go in `facts`, never in the template, so that they can be hidden."""
        kind = read_kind(kind)
        blanks: dict[str, Any] = facts
        for name, fact in facts.items():
            if isinstance(fact, _CARDS):
                blanks[name] = (fact,) if isinstance(fact, Card) else tuple(fact)
        if about is not None:
            blanks["who"] = self.table.name(about)
            if action:
                self.table = self.table.with_seat(about, said=action, did=kind)
        if not isinstance(light, Spotlight):
            light = Spotlight(() if about is None else (about,), tuple(light))
        actor, seen, rule = about if action else None, tuple(self._seen), self.game.worded(rule)
        step = frozen(
            Step, game=self.game, rule=rule, template=template, facts=blanks, table=self.table,
            spotlight=light, actor=actor, action=action, seen=seen, kind=kind, _filtered={},
        )  # fmt: skip
        self.steps.append(step)

    def ask(
        self, seat: int, question: str, options: Iterable[str], rule: Rule, **details: Any
    ) -> Asking[str]:
        """Wait for a seat's choice. `details` are further fields of the `Decision`."""
        if not self.steps:
            self.tell(EVERY_TABLE.deck, "The hand begins.", kind=StepKind.BEGIN)
        elif self._untold():
            self.tell(EVERY_TABLE.deck, "Cards are dealt or turned up.", kind=StepKind.DEAL)
        last = self.steps[-1]
        if last.table.turn is None:
            self.steps[-1] = last.but(table=changed(last.table, {"turn": seat}))
        return (yield Decision(seat, tuple(options), question, self.game.worded(rule), **details))

    def _untold(self) -> bool:
        """Whether cards have come into sight since the last step, which is all that a seat sees."""
        last, table = self.steps[-1], self.table
        now = tuple(self._seen), table.face_up, table.board
        return now != (last.seen, last.table.face_up, last.table.board)

    def ask_for_card(
        self, seat: int, question: str, verb: str, cards: Iterable[Card], rule: Rule
    ) -> Asking[Card]:
        """Wait for a seat to pick a card. The options read like 'show As'."""
        options: Mapping[Card, str] = {card: f"{verb} {card!r}" for card in cards}
        choice = yield from self.ask(
            seat, question, options.values(), rule, kind=verb, cards=options
        )
        return next(card for card, option in options.items() if option == choice)

    def sealed(self, questions: Mapping[int, Asking[T]]) -> Asking[dict[int, T]]:
        """Gather everyone's answer against the same table, before any of them is acted on."""
        answers = {}
        for seat, question in questions.items():
            answers[seat] = yield from question
        return answers

    # Rounds in which everyone still in makes a choice

    def draw_round(self, most: int, rule: Rule, hole_only: bool = False) -> Asking[None]:
        """In turn, each player changes up to so many cards for new ones."""
        cards = counted_in_words(most, "card")
        self.tell(
            rule, "In turn, everyone may change up to {cards}.", kind=StepKind.ASK, cards=cards
        )
        for seat in self.table.live:
            question = f"You may change up to {cards}. Which will you change?"
            old = yield from self._pick(seat, question, "draw", most, rule, hole_only)
            if not old:
                self.tell(
                    rule, "{who} changes no cards.", seat, "keep all", kind=StepKind.DRAW, count=0
                )
                continue
            self.restock(len(old), rule, but=seat)
            new = [self.draw() for _ in old]
            self._lose_track_of(seat)
            self.discard(seat, old)
            self.give(seat, new)
            self.tell(
                rule, "{who} changes {cards}[: {old} for {new}].", seat, f"draw {len(old)}",
                Spotlight((seat,), tuple(new)), StepKind.DRAW,
                count=len(old), cards=counted_in_words(len(old), "card"), old=old, new=new,
            )  # fmt: skip

    def discard_round(self, count: int, rule: Rule, hole_only: bool = False) -> Asking[None]:
        """Everyone throws away so many cards, unseen."""
        cards = counted_in_words(count, "card")
        self.tell(rule, "Everyone chooses {cards} to throw away.", kind=StepKind.ASK, cards=cards)
        question = f"Choose {cards} to throw away."
        chosen = yield from self._all_pick(question, "discard", count, rule, hole_only)
        for seat, gone in chosen.items():
            self._lose_track_of(seat)
            self.discard(seat, gone)
        for seat, gone in chosen.items():
            sentence = "{who} throws away {cards}[: {gone}]."
            self.tell(rule, sentence, seat, kind=StepKind.DISCARD, cards=cards, gone=gone)

    def pass_round(self, count: int, to: str, rule: Rule, hole_only: bool = False) -> Asking[None]:
        """Everyone passes so many cards at once, to the next player on the 'left' or 'right'."""
        if to not in ("left", "right"):
            raise RuleError(f"Cards pass to the 'left' or the 'right', not {quoted(to)}.")
        cards, live = counted_in_words(count, "card"), self.table.live
        sentence = "Everyone chooses {cards} to pass to the {side}."
        self.tell(rule, sentence, kind=StepKind.ASK, cards=cards, side=to)
        question = f"Choose {cards} to pass to your {to}."
        chosen = yield from self._all_pick(question, "pass", count, rule, hole_only)
        step = 1 if to == "left" else -1
        takers = {seat: live[(place + step) % len(live)] for place, seat in enumerate(live)}
        for seat, gone in chosen.items():
            self._lose_track_of(seat)
            self.update(seat, cards=tuple(c for c in self.table.cards(seat) if c not in gone))
        for seat, gone in chosen.items():
            self.give(takers[seat], gone)
        for seat, gone in chosen.items():
            self.tell(
                rule, "{who} passes {cards} to {taker}[: {gone}].", seat, "",
                Spotlight((seat, takers[seat]), gone), StepKind.PASS,
                cards=cards, taker=self.table.name(takers[seat]), gone=gone,
            )  # fmt: skip

    def roll_round(self, count: int, rule: Rule) -> Asking[None]:
        """Everyone chooses so many of their face-down cards, and all turn up at once."""
        cards = counted_in_words(count, "card")
        self.tell(rule, "Everyone chooses {cards} to turn face up.", kind=StepKind.ASK, cards=cards)
        question = f"Choose {cards} to turn face up."
        chosen = yield from self._all_pick(question, "roll", count, rule, hole_only=True)
        rolled = [card for pile in chosen.values() for card in pile]
        self.expose(rolled)
        self.tell(
            rule, "All turn up together: {rolled}.", light=rolled, kind=StepKind.ROLL, rolled=rolled
        )

    def in_or_out(self, rule: Rule) -> Asking[None]:
        """Everyone says in or out, in secret. Whoever is out has folded."""
        self.tell(rule, "Everyone secretly chooses in or out.", kind=StepKind.ASK)
        question, seats = "Are you in or out?", self.table.seats
        words = yield from self.sealed(
            {s: self.ask(s, question, ("in", "out"), rule, kind="in-out") for s in self.table.live}
        )
        staying = [seat for seat, word in words.items() if word == "in"]
        kept = []
        if self.game.has_side_pots and not any(seats[seat].chips for seat in staying):
            covered = max((seats[seat].staked for seat in staying), default=-1)
            kept = [seat for seat in words if seats[seat].staked > covered]
        for seat, word in words.items():
            is_in = seat in staying + kept
            self.update(seat, status="in" if is_in else "folded", said="in" if is_in else word)
        said = listed(f"{self.table.name(seat)} {word}" for seat, word in words.items())
        self.tell(
            rule, "All show together: {said}.", kind=StepKind.REVEAL, said=said, in_or_out=True
        )
        if kept:
            sentence = "That would leave a pot with nobody in it, so {names} must stay in."
            self.tell(rule, sentence, kind=StepKind.PLAY_ON, names=self.table.names(kept))

    def _all_pick(
        self, question: str, kind: str, count: int, rule: Rule, hole_only: bool
    ) -> Asking[dict[int, Pile]]:
        live = self.table.live
        return self.sealed({s: self._pick(s, question, kind, count, rule, hole_only) for s in live})

    def _pick(
        self, seat: int, question: str, kind: str, count: int, rule: Rule, hole_only: bool
    ) -> Asking[Pile]:
        """So many of a seat's cards, or in a draw any number up to that."""
        cards = known(self.table.hole_cards(seat)) if hole_only else self.table.cards(seat)
        sizes = range(count + 1) if kind == "draw" else [min(count, len(cards))]
        verb = {"draw": "change", "roll": "show"}.get(kind, kind)
        piles = {
            pile: " ".join([verb, *map(repr, pile)]) if pile else "keep all"
            for size in sizes
            for pile in combinations(cards, size)
        }
        if len(piles) == 1:
            return next(iter(piles))
        singles = {pile[0]: option for pile, option in piles.items() if pile and count == 1}
        choice = yield from self.ask(
            seat, question, piles.values(), rule, kind=kind, cards=singles, piles=piles
        )
        return next(pile for pile, option in piles.items() if option == choice)

    def _lose_track_of(self, seat: int) -> None:
        """Whoever passed a seat some cards can't tell which of them it then parts with."""
        held = self.table.cards(seat)
        self._seen = [
            s if other == seat else s.difference(held) for other, s in enumerate(self._seen)
        ]


def _copied(value: object) -> object:
    return value.copy() if isinstance(value, list | dict | set) else value
