"""The referee's form, and the deck from which cards are tapped into it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from markupsafe import Markup

from kit import Game, KitError, TableError
from kit.engine.cards import DECK, SUITS, Card, Slot, as_typed, known, rank_label
from kit.engine.game import read_position
from kit.engine.table import short_name
from kit.engine.words import capital, listed
from kit.teaching.examples import sample
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.controls import button, row, select, small, stack, switch, text_field, toggle
from widgets.screens.house_rules import house_rules_drawer
from widgets.screens.offer import Offer, game_menu
from widgets.screens.referee_sheet import (
    ALL_IN,
    BOARD,
    CARDS,
    DEAD,
    FINAL,
    LONGEST_ENTRY,
    NO_CARDS,
    POT,
    Fault,
    Sheet,
)


@dataclass(frozen=True)
class Picker:
    """Where the next card that is tapped on the deck will go."""

    field: str
    skipped: frozenset[int] = frozenset()
    """The field's places that are meant to stay unknown. Any other gap takes the next card."""
    trail: tuple[tuple[str, int | None], ...] = ()
    """For Back: each place that was filled, or with None, each field that was left."""

    def seat(self, sheet: Sheet) -> int | None:
        return None if self.field == BOARD else sheet.card_fields.index(self.field)

    def next_place(self, sheet: Sheet) -> int | None:
        cards = places(sheet, self.field)
        gaps = [at for at, card in enumerate(cards) if card is None]
        if sheet.needs_folded_cards and has_folded(sheet, self.field):
            gaps = [at for at in gaps if at in sheet.face_up(cards)]
        return next((at for at in gaps if at not in self.skipped), None)

    def is_done(self, sheet: Sheet) -> bool:
        """Whether this field has nothing more to ask."""
        seat = self.seat(sheet)
        has_cards = sheet.is_empty(self.field) or self.next_place(sheet) is None
        has_answers = seat is None or not sheet.question(seat)
        return is_out_of_play(sheet, self.field) or (has_cards and has_answers)

    def tapping(self, sheet: Sheet, card: Slot) -> tuple["Picker", Sheet]:
        """Put a card in the next place, or take it back if it is here. None skips a place."""
        cards, at = places(sheet, self.field), self.next_place(sheet)
        if card and card in cards:
            return self.emptying(sheet, cards.index(card))
        if card and (holder := sheet.holders().get(card)):
            raise TableError(f"{card.label} is already in {sheet.owner(holder)}.")
        if at is None:
            self.check_room(sheet)
            at = len(cards)
        cards[at : at + 1] = [card]
        skipped = self.skipped if card else self.skipped | {at}
        picker = Picker(self.field, skipped, (*self.trail, (self.field, at)))
        return picker, with_places(sheet, self.field, cards)

    def check_room(self, sheet: Sheet) -> None:
        """Only a board or a hand that has no fixed size takes more cards than it has places."""
        seat = self.seat(sheet)
        if seat is not None and sheet.can_hold([*places(sheet, self.field), None]):
            return
        if seat is None:
            with suppress(KitError):
                sheet.game.read_board((*places(sheet, BOARD), None))
                return
        question = None if seat is None else sheet.question(seat)
        advice = question or "Tap one of its cards to take it back."
        raise TableError(f"{capital(sheet.owner(self.field))} is full. {advice}")

    def emptying(self, sheet: Sheet, at: int) -> tuple["Picker", Sheet]:
        """Take a place's card back. A place that is empty already takes the next card."""
        cards = places(sheet, self.field)
        if at not in range(len(cards)):
            return self, sheet
        skipped = self.skipped - {at} if cards[at] else frozenset(range(at))
        trail = tuple(step for step in self.trail if step != (self.field, at))
        cards[at] = None
        return Picker(self.field, skipped, trail), with_places(sheet, self.field, cards)

    def back(self, sheet: Sheet) -> tuple["Picker", Sheet]:
        """Take back the last tap. With none to take back, go to the field before."""
        if not self.trail:
            fields = sheet.card_fields
            return Picker(fields[max(fields.index(self.field) - 1, 0)]), sheet
        field, at = self.trail[-1]
        passed = (place for name, place in self.trail if name == field and place is not None)
        picker = Picker(field, frozenset(passed), self.trail[:-1])
        return (picker, sheet) if at is None else picker.emptying(sheet, at)

    def onward(self, sheet: Sheet, to_unfinished: bool) -> "Picker | None":
        """At a later field, if one is left. It passes over cards that are out of play."""
        fields = sheet.card_fields
        later = (Picker(name, trail=self.trail) for name in fields[fields.index(self.field) + 1 :])
        for picker in later:
            if not (
                picker.is_done(sheet) if to_unfinished else is_out_of_play(sheet, picker.field)
            ):
                return picker
        return None

    def leaving(self) -> "Picker":
        return replace(self, trail=(*self.trail, (self.field, None)))

    # Rendering

    def render(self, sheet: Sheet) -> Markup:
        holders, game = sheet.holders(), sheet.game

        def key(card: Card) -> Markup:
            holder = holders.get(card)
            where = f", in {sheet.owner(holder)}" if holder else ""
            face: Child = rank_label(card.rank), tag("br"), f"{card.label[-1]}\ufe0e"
            return tag(
                "button", face, type="button", data_action="card", data_value=repr(card),
                cls=f"kt-suit-{SUITS[card.suit]}", aria_label=card.name + where,
                aria_pressed="true" if holder == self.field else "false", data_used=bool(holder),
            )  # fmt: skip

        can_run_out = bool(game.shows_less) and not game.has_teams and self.field != BOARD
        seats = range(sheet.players)
        folded = [short_name(sheet.name(seat)) for seat in seats if sheet.said(seat) == "fold"]
        title, seat = f"Picking {sheet.owner(self.field)}", self.seat(sheet)
        if seat is not None and sheet.question(seat):
            name = short_name(sheet.name(seat))
            title = f"Which is {name}'s team?" if sheet.said(seat) else f"What did {name} say?"
        note = (
            f"{'Folded' if sheet.label('fold') == 'fold' else 'Out'}: {listed(folded)}."
            if folded
            else ""
        )
        if sheet.needs_folded_cards and has_folded(sheet, self.field):
            note = "Face-up cards only."
        elif seat is not None and sheet.face_up():
            note = f"{note} ▲ is face up."
        heading = (
            tag("p", tag("b", title)),
            small(note),
        )
        return tag(
            "div",
            tag("div", tag("div", heading), self.picked(sheet), cls="kt-picked"),
            self.choices(sheet),
            tag("div", [key(card) for card in sorted(DECK, key=lambda c: c.suit)], cls="kt-keys"),
            row(
                button("Back", "back", cls="kt-quiet"),
                button("Unknown card", "card", "??", "kt-quiet"),
                can_run_out and button("None left", "card", NO_CARDS, "kt-quiet"),
                button("Next", "onward", cls="kt-quiet"),
                button("Done", "pick", "", "kt-quiet"),
                cls="kt-wide",
            ),
            cls="kt-deck",
            role="group",
            aria_label="The deck",
            data_news=self.field,  # it grows for the middle, and must stay in sight
        )

    def picked(self, sheet: Sheet) -> Markup:
        """The field's cards as they lie on the table, with the next place marked."""
        try:
            cards, following = places(sheet, self.field), self.next_place(sheet)
        except KitError:  # a typo, which the form points at
            return tag("div")
        spots = sorted(sheet.game.layout.places[: len(cards)]) if self.field == BOARD else []
        if len(spots) < len(cards):
            spots = [divmod(at, 5) for at in range(len(cards))]
        face_up = [] if self.field == BOARD else sheet.face_up(cards)
        top, left = (min(axis) for axis in zip(*spots, strict=True))
        shown = [
            tag(
                "button", prose(card.label) if card else at in self.skipped and "?",
                type="button", data_action="place", data_value=at,
                aria_label=f"Take back the {card.name}" if card else f"Empty place {at + 1}",
                aria_current=at == following and "true",
                aria_description=at in face_up and "face up",
                style=f"grid-area:{down - top + 1}/{across - left + 1}",
            )
            for at, (card, (down, across)) in enumerate(zip(cards, spots, strict=True))
        ]  # fmt: skip
        return tag("div", shown, cls="kt-places")

    def choices(self, sheet: Sheet) -> Markup:
        """What the player said, and their team."""
        if (seat := self.seat(sheet)) is None:
            return tag("div", hidden=True)
        said, team = sheet.said(seat), sheet.team(seat)
        toggles = [
            toggle(sheet.label(word), "choose", f"said-{seat}={word}", word == said, "kt-quiet")
            for word in sheet.sayings
        ]
        toggles += [
            toggle(f"Team {letter}", "choose", f"team-{seat}={letter}", letter == team, "kt-quiet")
            for letter in sheet.team_letters
        ]
        return row(
            toggles,
            cls="kt-wide",
            role="group",
            aria_label=f"What {short_name(sheet.name(seat))} said",
            data_asks=bool(sheet.question(seat)),
        )


def has_folded(sheet: Sheet, field: str) -> bool:
    return field != BOARD and sheet.said(sheet.card_fields.index(field)) == "fold"


def is_out_of_play(sheet: Sheet, field: str) -> bool:
    """A partner's cards play on after a fold, and a face-up card may still say what is wild."""
    return has_folded(sheet, field) and not (sheet.game.has_teams or sheet.needs_folded_cards)


def places(sheet: Sheet, field: str) -> list[Slot]:
    """A field's cards in reading order, with None for each place that is still empty."""
    cards = sheet.slots(field)
    cards += (None,) * (sheet.size(field, cards) - len(cards))
    if field == BOARD and len(cards) < (size := _board_size(sheet)):
        return _resized(sheet.game, cards, size)
    return list(cards)


def with_places(sheet: Sheet, field: str, cards: list[Slot]) -> Sheet:
    smallest, *larger = sheet.game.board_sizes
    is_large = field == BOARD and len(cards) in larger
    if is_large and len(known(fewer := _resized(sheet.game, cards, smallest))) == len(known(cards)):
        cards, is_large = fewer, False
    # The count of a large board's cards is what says which is where.
    while not is_large and cards and cards[-1] is None:
        cards = cards[:-1]
    return sheet.with_entries({field: as_typed(cards)})


def _board_size(sheet: Sheet) -> int:
    """The largest board that the game allows when these players are in."""
    game, seats = sheet.game, range(sheet.players)
    hands = [[None] * game.hand_size for _ in seats]
    said = [sheet.said(seat) or sheet.sayings[0] for seat in seats]
    for size in reversed(game.board_sizes[1:]):
        with suppress(KitError):
            game.check(read_position(game, hands, [None] * size, said))
            return size
    return game.board_sizes[0]


def _resized(game: Game, board: Sequence[Slot], size: int) -> list[Slot]:
    """A board with more or fewer places, and each card where it lay."""
    lying = dict(zip(sorted(game.layout.places[: len(board)]), board, strict=False))
    return [lying.get(spot) for spot in sorted(game.layout.places[:size])]


@dataclass(frozen=True)
class Form:
    sheet: Sheet
    offer: Offer
    fault: Fault | None
    picker: Picker | None
    has_verdict: bool
    can_undo: bool

    def render(self) -> Markup:
        sheet = self.sheet
        has_cards = bool(sheet.own(*CARDS))
        is_settled = has_cards and self.has_verdict and not sheet.from_example - {POT}
        another = has_cards and button("New showdown", "another", cls="kt-quiet")
        enter = "Change the cards" if is_settled else "Enter a showdown"
        return controls.form(
            "check",
            self.game(),
            row(button(enter, "enter", cls="kt-main"), another, cls="kt-wide kt-on-a-phone"),
            small(
                "Go round from the dealer's left, and end with the dealer. Type cards like "
                "As 10h Kd, or pick them. Leave out any that you don't know, or write ??."
            ),
            sheet.about_order and small(sheet.about_order),
            stack(map(self.seat, range(sheet.players))),
            self.middle(),
            tag("div", self.picker.render(sheet) if self.picker else None, cls="kt-deck-place"),
            row(
                controls.submit("Who won?", "kt-main"),
                button("Clear cards", "clear", cls="kt-quiet"),
                button("New showdown", "another", cls="kt-quiet kt-on-a-laptop"),
                button("Example", "example", cls="kt-quiet"),
                button("Undo", "undo", cls="kt-quiet", disabled=not self.can_undo),
            ),
            cls="kt-stack kt-sheet",
        )

    def game(self) -> Markup:
        sheet, game = self.sheet, self.sheet.game
        sizes = {str(size): str(size) for size in game.table_sizes}
        pot = self.text("Pot", POT, placeholder=game.usual_pot(sheet.players), inputmode="numeric")
        final = switch("The final hand", "edit", sheet[FINAL] == "on", FINAL)
        all_in = switch("Somebody was all-in", "edit", sheet.has_stakes, ALL_IN)
        return join(
            tag(
                "div",
                game_menu(self.offer, game.slug),
                select("Players", "players", sizes, str(sheet.players)),
                pot if sheet.has_pot and not sheet.has_stakes else None,
                cls="kt-sheet-top",
            ),
            self.pointer(POT),
            row(
                house_rules_drawer(game),
                game.has_final_hand and final,
                game.has_side_pots and all_in,
                cls="kt-drawers",
            ),
        )

    def seat(self, seat: int) -> Markup:
        sheet, name = self.sheet, short_name(self.sheet.name(seat))
        title = "Dealer" if seat == sheet.players - 1 else f"Player {seat + 1}"
        sayings = {word: sheet.label(word) for word in sheet.sayings}
        menus = [self.menu("Said", f"What {name} said", f"said-{seat}", sayings, sheet.said(seat))]
        if sheet.game.has_teams:
            teams = {letter: letter for letter in sheet.team_letters}
            menus.append(
                self.menu("Team", f"{name}'s team", f"team-{seat}", teams, sheet.team(seat))
            )
        if sheet.has_stakes or sheet.game.has_lives:
            label, hint = (
                ("Put in", None) if sheet.has_stakes else ("Chips", sheet.game.starting_chips)
            )
            full = f"What {name} put in" if sheet.has_stakes else f"{name}'s chips before the hand"
            menus.append(
                self.text(
                    label, f"chips-{seat}", inputmode="numeric", placeholder=hint, aria_label=full
                )
            )
        usual = Sheet(sheet.game, sheet.players).name(seat)
        return tag(
            "div",
            self.text(
                title, f"name-{seat}", placeholder=usual, dir="auto", aria_label=f"{title}'s name"
            ),
            self.cards("Cards", f"hand-{seat}", f"{name}'s cards"),
            tag("div", menus, cls="kt-menus"),
            self.pointer(*(f"{part}-{seat}" for part in ("name", "hand", "said", "team", "chips"))),
            cls="kt-player",
        )

    def middle(self) -> Markup:
        has_board = BOARD in self.sheet.card_fields
        cards = self.cards("The middle", BOARD, "The middle cards") if has_board else None
        return tag(
            "div",
            cards,
            self.pointer(BOARD),
            small(sample(self.sheet.game).how_to_enter),
            controls.drawer("Dead cards, for the odds", self.text("Seen, and out of play", DEAD)),
            self.pointer(DEAD),
            cls="kt-middle",
        )

    def cards(self, label: str, name: str, full: str) -> Markup:
        unknown = " ".join(["??"] * self.sheet.size(name))
        words = f"Pick cards for {self.sheet.owner(name)}"
        is_picking = self.picker is not None and self.picker.field == name
        pick = controls.toggle("Pick", "pick", name, is_picking, "kt-quiet", aria_label=words)
        field = self.text(label, name, placeholder=unknown, aria_label=full)
        return tag("div", field, pick, cls="kt-entry")

    def text(self, label: str, name: str, **more: object) -> Markup:
        return text_field(
            label, name, self.sheet[name], data_action="edit", maxlength=LONGEST_ENTRY,
            aria_invalid=self.invalid(name), **more,
        )  # fmt: skip

    def menu(
        self, label: str, full: str, name: str, options: dict[str, str], chosen: str
    ) -> Markup:
        marks = {"aria_label": full, "aria_invalid": self.invalid(name)}
        options = options if chosen else {"": "?"} | options
        return select(label, "edit", options, chosen, name, **marks)

    def invalid(self, name: str) -> str | None:
        return "true" if self.fault and name in self.fault.fields else None

    def pointer(self, *names: str) -> Markup:
        """The fault, under the first field that it blames."""
        here = self.fault and self.fault.fields and self.fault.fields[0] in names
        return tag("p", prose(f"✗ {self.fault}") if here else None, cls="kt-pointer")
