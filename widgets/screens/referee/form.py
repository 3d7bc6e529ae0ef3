"""The referee's form. Each field reports its own changes, so that none can undo another's."""

from dataclasses import dataclass

from markupsafe import Markup

from kit import GAMES
from kit.course.examples import sample
from kit.engine.table import short_name
from widgets.markup import join, prose, tag
from widgets.screens import controls
from widgets.screens.controls import button, row, select, small, switch, text_field
from widgets.screens.referee.deck import Picker
from widgets.screens.referee.sheet import (
    ALL_IN,
    BOARD,
    CARDS,
    DEAD,
    FINAL,
    LONGEST_ENTRY,
    POT,
    Fault,
    Sheet,
)
from widgets.screens.settings import house_rules_drawer


@dataclass(frozen=True)
class Form:
    sheet: Sheet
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
            tag("div", map(self.seat, range(sheet.players)), cls="kt-stack"),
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
