"""The referee's form, and the deck from which its cards can be clicked."""

from dataclasses import dataclass

from markupsafe import Markup

from kit import GAMES
from kit.cards import DECK, SUITS, Card, rank_label
from kit.course.examples import sample
from kit.engine.table import short_name
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.controls import button, row, select, small, switch, text_field
from widgets.screens.referee.sheet import (
    ALL_IN,
    BOARD,
    DEAD,
    FINAL,
    LONGEST_ENTRY,
    NO_CARDS,
    POT,
    Fault,
    Sheet,
)
from widgets.screens.settings import house_rules_drawer


@dataclass(frozen=True)
class Form:
    sheet: Sheet
    edition: int
    """Changes whenever the text is rewritten, so that the browser replaces what was typed."""
    fault: Fault | None
    picking: str
    can_undo: bool

    def render(self) -> Markup:
        sheet = self.sheet
        return controls.form(
            "settle",
            tag("input", type="hidden", name="edition", value=self.edition),
            self.game(),
            row(button("Enter a showdown", "fresh", cls="kt-main"), cls="kt-wide kt-on-a-phone"),
            small(
                "Go round from the dealer's left, and end with the dealer. Type cards like "
                "As 10h Kd, or pick them. Leave out any that you don't know, or write ??."
            ),
            tag("div", map(self.seat, range(sheet.players)), cls="kt-stack"),
            self.middle(),
            tag("div", self.picking and self.deck(), cls="kt-deck-place"),
            row(
                controls.submit("Who won?", "kt-main"),
                button("Clear cards", "clear", cls="kt-quiet"),
                button("Example", "example", cls="kt-quiet"),
                button("Undo", "undo", cls="kt-quiet", disabled=not self.can_undo),
            ),
            cls="kt-stack kt-sheet",
        )

    def game(self) -> Markup:
        sheet, game = self.sheet, self.sheet.game
        games = {slug: kind.title for slug, kind in GAMES.items()} | {game.slug: game.title}
        sizes = {str(size): str(size) for size in game.table_sizes}
        pot = self.text("Pot", POT, placeholder=game.usual_pot(sheet.players), inputmode="numeric")
        final = switch("The final hand", "edit", sheet[FINAL] == "on", FINAL)
        all_in = switch("Somebody was all-in", "edit", sheet.has_stakes, ALL_IN)
        return join(
            tag(
                "div",
                select("Game", "game", games, game.slug),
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
        sayings = {word: word for word in sheet.sayings}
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
        pick = controls.toggle(
            "Pick", "pick", name, name == self.picking, "kt-quiet", aria_label=words
        )
        field = self.text(label, name, placeholder=unknown, aria_label=full)
        return tag("div", field, pick, cls="kt-entry")

    def text(self, label: str, name: str, **more: object) -> Markup:
        return text_field(
            label, name, self.sheet[name], data_action="edit", data_id=f"{name} {self.edition}",
            maxlength=LONGEST_ENTRY, aria_invalid=self.invalid(name), **more,
        )  # fmt: skip

    def menu(
        self, label: str, full: str, name: str, options: dict[str, str], chosen: str
    ) -> Markup:
        marks = {"aria_label": full, "aria_invalid": self.invalid(name)}
        return select(label, "edit", options, chosen, name, **marks)

    def invalid(self, name: str) -> str | None:
        return "true" if self.fault and name in self.fault.fields else None

    def pointer(self, *names: str) -> Markup:
        """The fault, under the first field that it blames."""
        here = self.fault and self.fault.fields and self.fault.fields[0] in names
        return tag("p", prose(f"✗ {self.fault}") if here else None, cls="kt-pointer")

    def deck(self) -> Markup:
        holders, owner = self.sheet.holders(), self.sheet.owner(self.picking)

        def key(card: Card) -> Markup:
            holder = holders.get(card)
            where = f", in {self.sheet.owner(holder)}" if holder else ""
            face: Child = rank_label(card.rank), tag("br"), f"{card.label[-1]}\ufe0e"
            return tag(
                "button", face, type="button", data_action="card", data_value=repr(card),
                cls=f"kt-suit-{SUITS[card.suit]}", aria_label=card.name + where,
                aria_pressed="true" if holder == self.picking else "false",
                data_used=bool(holder),
            )  # fmt: skip

        game = self.sheet.game
        can_run_out = bool(game.shows_less) and not game.has_teams and self.picking != BOARD
        so_far = " ".join(card.label for card in reversed(holders) if holders[card] == self.picking)
        return tag(
            "div",
            tag("p", tag("b", f"Picking {owner}: "), prose(so_far)),
            tag("div", [key(card) for card in sorted(DECK, key=lambda c: c.suit)], cls="kt-keys"),
            row(
                button("Unknown card", "card", "??", "kt-quiet"),
                can_run_out and button("None left", "card", NO_CARDS, "kt-quiet"),
                button("Next hand", "onward", cls="kt-quiet"),
                button("Done", "pick", "", "kt-quiet"),
            ),
            cls="kt-deck",
            role="group",
            aria_label="The deck",
        )
