"""What the referee does: it takes in each entry as it is typed, and rules as soon as it can."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kit import GAMES, ChoiceError, Game, KitError, Verdict
from kit.cards import read_slots
from kit.engine.game import read_game
from kit.engine.odds import Odds
from kit.engine.seating import read_names
from widgets.screens.controls import number_in
from widgets.screens.referee import link
from widgets.screens.referee.ruling import Ruling
from widgets.screens.referee.sheet import ALL_IN, FINAL, NO_CARDS, POT, Fault, Sheet, read_entries
from widgets.screens.screen import Screen
from widgets.screens.settings import with_rule, with_rules

Sent = str | Mapping[str, str]
"""A control's value, alone or as 'value' among the form's fields."""


class Editor(Screen):
    edition = 0
    picking = ""
    at: int | None = None
    ruling: Ruling | None = None
    faded: Ruling | None = None
    """The last table that made sense, which holds the picture's place while this one doesn't."""
    fault: Fault | None = None
    pending = False
    """Whether there is a typo to point at, or odds to find, once the typing stops."""
    undone: Sheet | None = None
    on_device: Mapping[str, object] = {}
    """By slug, the house rules that the device was last seen to hold."""
    real_table: Any = None
    last_picked = -1
    """The edition at which the deck last moved on."""
    borrowed: frozenset[str] = frozenset()
    """The games whose house rules came in a link, and so are not the device's."""

    def __init__(self, game: Game | None = None) -> None:
        self.is_for_any_game = game is None
        game = next(iter(GAMES.values()))() if game is None else read_game(game, "The referee")
        self.games = GAMES | {game.slug: type(game)}
        self.put_aside: dict[str, Sheet] = {}
        self.rewrite(Sheet.example(game))

    @property
    def game(self) -> Game:
        return self.sheet.game

    @property
    def verdict(self) -> Verdict | None:
        return self.ruling.verdict if self.ruling else None

    @property
    def odds(self) -> Odds | None:
        return self.ruling.odds if self.ruling else None

    def set_game(self, game: Game) -> None:
        self.games = self.games | {game.slug: type(game)}
        self.on_game(game.slug)
        self.rewrite(replace(self.sheet, game=game))

    # Changing the sheet

    def change(self, sheet: Sheet) -> None:
        before = self.ruling
        try:
            ruling = Ruling.of(sheet)
        except Fault as fault:
            # A typo that has been pointed at stays marked. A new one may be a half-typed card.
            self.ruling, self.fault = None, fault if str(fault) == str(self.fault) else None
        else:
            self.fault = None
            if ruling != before:  # or else keep the odds that have been found
                self.ruling, self.faded, self.at = ruling, ruling, None
        self.sheet, self.job = sheet, self.job if self.ruling is before else None
        self.pending = not (self.fault or self.job or self.verdict or self.odds)

    def rewrite(self, sheet: Sheet) -> None:
        """Change the sheet, and the text in the fields with it."""
        self.edition += 1
        self.change(sheet)

    def take_in(self, sent: Sent) -> str:
        """Keep the fields that came with a control's value, and return that value."""
        if isinstance(sent, str):
            return sent
        entries = read_entries(sent)
        # Fields from before a rewrite would undo it.
        if entries and sent.get("edition", str(self.edition)) == str(self.edition):
            unticked = {FINAL: ""} if self.game.has_final_hand else {}
            unticked |= {ALL_IN: ""} if self.sheet.has_stakes else {}
            self.change(self.sheet.with_entries(unticked | entries))
        return sent.get("value", "")

    def as_played(self, kind: type[Game]) -> Game:
        """A game under the device's house rules, unless those are damaged."""
        with suppress(KitError):
            return with_rules(kind(), self.on_device.get(kind.slug))
        return kind()

    def cleared(self) -> Sheet:
        """It moves on to the real table's next hand, if that is what it was being used for."""
        sheet, table = self.sheet, self.real_table
        if table and table["game"] == self.game.slug:
            at_table = Sheet.at_table(self.game, table)
            if set(at_table.typed_names.values()) <= set(sheet.typed_names.values()):
                return at_table
        of_the_hand = (it for it in sheet.entries if not it.startswith(("name-", POT)))
        return sheet.with_entries(dict.fromkeys(of_the_hand, ""))

    # Actions

    def on_edit(self, sent: Sent) -> None:
        self.take_in(sent)

    def on_settle(self, sent: Sent) -> None:
        self.take_in(sent)
        self.on_check("")

    def on_check(self, _: str) -> None:
        self.pending = False
        try:
            self.ruling = self.ruling or Ruling.of(self.sheet)
            if not (self.verdict or self.odds or self.job):
                self.on_sharpen("")
        except Fault as fault:
            self.ruling, self.fault, self.job = None, fault, None

    def on_game(self, sent: Sent) -> None:
        slug = self.take_in(sent)
        kind, old = self.games.get(slug) or GAMES[slug], self.sheet
        self.put_aside = self.put_aside | {old.game.slug: old}
        new = self.put_aside.get(kind.slug) or Sheet.example(self.as_played(kind))
        if new.is_example and not old.is_example:  # they were typed under the wrong game
            players = next((n for n in kind.table_sizes if n >= old.players), kind.table_sizes[-1])
            new = Sheet(new.game, players, old.entries)
        self.picking, self.undone = "", None
        self.rewrite(new.with_entries(old.typed_names))

    def on_players(self, sent: Sent) -> None:
        count, game = number_in(self.take_in(sent), "Players"), self.game
        self.picking = ""
        self.rewrite(
            replace(self.sheet, players=len(read_names(count, game.title, game.table_sizes)))
        )

    def on_rule(self, sent: Sent) -> None:
        setting = self.take_in(sent)
        self.change(replace(self.sheet, game=with_rule(self.game, setting)))

    def on_open(self, text: str) -> None:
        sheet = link.read(text, self.games)
        self.on_game(sheet.game.slug)
        if sheet.game != self.game:
            self.borrowed |= {sheet.game.slug}
        self.start_over(sheet)
        self.on_check("")

    def on_ours(self, _: str) -> None:
        self.borrowed -= {self.game.slug}
        self.rewrite(replace(self.sheet, game=self.as_played(type(self.game))))

    def on_clear(self, sent: Sent) -> None:
        self.take_in(sent)
        self.start_over(self.cleared())

    def on_fresh(self, sent: Sent) -> None:
        self.on_clear(sent)
        self.picking = self.sheet.card_fields[0]

    def on_example(self, sent: Sent) -> None:
        self.take_in(sent)
        self.start_over(Sheet.example(self.game).with_entries(self.sheet.typed_names))

    def on_undo(self, sent: Sent) -> None:
        self.take_in(sent)
        if self.undone:
            self.start_over(replace(self.undone, game=self.game))

    def start_over(self, sheet: Sheet) -> None:
        # The second half of a double click must not become the thing to undo.
        if not (self.undone and sheet.has_the_cards_of(self.sheet)):
            self.undone = self.sheet
        self.picking = ""
        self.rewrite(sheet)

    def on_pick(self, sent: Sent) -> None:
        name = self.take_in(sent)
        self.picking = name if name in self.sheet.card_fields and name != self.picking else ""

    def on_card(self, sent: Sent) -> None:
        typed = self.take_in(sent)
        if self.picking and typed == NO_CARDS:
            self.rewrite(self.sheet.with_entries({self.picking: typed}))
            self.on_onward("")
            return
        if not self.picking or len(cards := read_slots(typed)) != 1:
            raise ChoiceError("Press Pick beside a hand, and then click one card at a time.")
        before = self.sheet.slots(self.picking)
        self.rewrite(self.sheet.with_card(self.picking, cards[0]))
        after = self.sheet.slots(self.picking)
        last_gap_filled = None in before and None not in after
        if self.sheet.is_full(self.picking) and (len(after) > len(before) or last_gap_filled):
            self.on_onward("")

    def on_onward(self, sent: Sent) -> None:
        self.take_in(sent)
        fields = ["", *self.sheet.card_fields, ""]
        self.picking = fields[fields.index(self.picking) + 1]
        self.last_picked = self.edition

    def on_show(self, number: str) -> None:
        if self.ruling and self.ruling.verdict:
            at = min(number_in(number, "A sentence"), len(self.ruling.verdict.reasons) - 1)
            self.at = None if at == self.at else at

    def on_sharpen(self, _: str) -> None:
        if (ruling := self.ruling) and not (self.verdict or (self.odds and self.odds.exact)):

            def take(odds: Odds) -> None:
                if odds.exact or not ruling.odds or odds.trials > ruling.odds.trials:
                    self.ruling = replace(ruling, odds=odds)

            self.start("Dealing", ruling.estimating(), take)
