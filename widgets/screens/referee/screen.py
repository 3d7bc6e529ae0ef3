"""The referee's screen: it takes in each entry as it is typed, and rules as soon as it can."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from kit import GAMES, ChoiceError, Game, KitError, Verdict
from kit.cards import read_slots
from kit.engine.game import read_game
from kit.engine.odds import Odds
from kit.engine.seating import read_names
from widgets.markup import join, tag
from widgets.screens import controls, device
from widgets.screens.controls import button, number_in, row, sentence, small, tick
from widgets.screens.device import Kept
from widgets.screens.referee import link
from widgets.screens.referee.form import Form
from widgets.screens.referee.ruling import Ruling
from widgets.screens.referee.sheet import (
    ALL_IN,
    FINAL,
    NO_CARDS,
    POT,
    Fault,
    Sheet,
    read_entries,
)
from widgets.screens.screen import Screen
from widgets.screens.settings import changed_rules_in_words, rules_as_text, with_rule, with_rules

Sent = str | Mapping[str, str]
"""A control's value, alone or as 'value' among the form's fields."""
PAUSE = 700  # milliseconds without a keystroke before a typo is pointed at, or odds are found


class RefereeScreen(Screen):
    title = "The referee"
    link_name = "referee"
    version = 2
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
        if _is_example(new) and not _is_example(old):  # they were typed under the wrong game
            players = next((n for n in kind.table_sizes if n >= old.players), kind.table_sizes[-1])
            new = Sheet(new.game, players, old.entries)
        self.picking, self.undone = "", None
        self.rewrite(new.with_entries(_names(old)))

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
        self.start_over(Sheet.example(self.game).with_entries(_names(self.sheet)))

    def on_undo(self, sent: Sent) -> None:
        self.take_in(sent)
        if self.undone:
            self.start_over(replace(self.undone, game=self.game))

    def start_over(self, sheet: Sheet) -> None:
        # The second half of a double click must not become the thing to undo.
        if not (self.undone and _same_cards(sheet, self.sheet)):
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

    # Keeping and showing

    def save(self) -> dict[str, Any]:
        sheets = self.put_aside | {self.game.slug: self.sheet}
        kept = {slug: [s.game.changed_rules, s.players, s.entries] for slug, s in sheets.items()}
        borrowed = self.additions(borrowed=sorted(self.borrowed))
        return {"game": self.game.slug, "sheets": kept} | borrowed

    def restore(self, saved: dict[str, Any]) -> None:
        self.put_aside = {
            slug: Sheet(self.games[slug](**rules), players, entries)
            for slug, (rules, players, entries) in saved["sheets"].items()
        }
        self.borrowed = frozenset(saved.get("borrowed", ()))
        self.rewrite(self.put_aside[saved["game"]])

    def as_played(self, kind: type[Game]) -> Game:
        """A game under the device's house rules, unless those are damaged."""
        with suppress(KitError):
            return with_rules(kind(), self.on_device.get(kind.slug))
        return kind()

    def from_device(self, kept: Kept) -> None:
        if not self.is_for_any_game:
            return
        before = self.on_device
        self.on_device = {slug: kept.get(device.key(it, "rules")) for slug, it in GAMES.items()}
        sheets = self.put_aside | {self.game.slug: self.sheet}
        for slug, sheet in sheets.items():
            if self.on_device.get(slug) != before.get(slug) and slug not in self.borrowed:
                sheets[slug] = _under(self.as_played(type(sheet.game)), sheet)
        self.put_aside = sheets
        if sheets[self.game.slug] != self.sheet:
            self.rewrite(sheets[self.game.slug])
        self.follow_the_table(kept.get(device.TABLE))

    def follow_the_table(self, table: Any) -> None:
        """Take the game, names and tab from a night with real cards, unless cards are entered."""
        is_blank = _is_example(self.sheet) or not self.sheet.holders()
        sheet = table and Sheet.at_table(self.as_played(GAMES[table["game"]]), table)
        if sheet and table != self.real_table and is_blank:
            self.rewrite(sheet)
        self.real_table = table

    def cleared(self) -> Sheet:
        """It moves on to the real table's next hand, if that is what it was being used for."""
        sheet, table = self.sheet, self.real_table
        if table and table["game"] == self.game.slug:
            at_table = Sheet.at_table(self.game, table)
            if set(_names(at_table).values()) <= set(_names(sheet).values()):
                return at_table
        of_the_hand = (it for it in sheet.entries if not it.startswith(("name-", POT)))
        return sheet.with_entries(dict.fromkeys(of_the_hand, ""))

    def for_device(self) -> Kept:
        ours = rules_as_text(self.game, type(self.game)()) if self.game.changed_rules else None
        is_ours = self.is_for_any_game and self.game.slug not in self.borrowed
        return {device.key(self.game, "rules"): ours} if is_ours else {}

    def body(self) -> Markup:
        can_undo = self.undone is not None
        form = Form(self.sheet, self.edition, self.fault, self.picking, can_undo)
        if self.ruling:
            rough = not (self.verdict or self.pending or (self.odds and self.odds.exact))
            sharpen = rough and row(button("Sharpen the odds", "sharpen", cls="kt-quiet"))
            result = self.ruling.render(
                self.at, self.narrow, self.job.bar() if self.job else sharpen
            )
        else:
            words = f"No verdict yet. {self.fault or ''}"
            faded = self.faded.picture(narrow=self.narrow) if self.faded else None
            result = join(
                sentence(words), tag("div", faded, cls="kt-picture kt-stale", aria_hidden="true")
            )
        # After a failure, a tick would only fail again.
        later = tick("check", PAUSE) if self.pending and not self.notice else None
        # On a phone the verdict is below the form, so it comes into sight after the last card.
        is_news = (
            self.verdict and self.narrow and self.last_picked == self.edition and not self.picking
        )
        result = tag("div", result, cls="kt-stack", data_news=self.edition if is_news else None)
        side = tag("div", result, later, self.sharing(), cls="kt-stack kt-ruling-side")
        return tag("div", form.render(), side, cls="kt-referee")

    def sharing(self) -> Markup:
        changed = "; ".join(changed_rules_in_words(self.game)) or "the usual ones"
        whose = self.game.slug in self.borrowed and row(
            small(f"The house rules came with the link: {changed}. Your own are unchanged."),
            button("Use our rules", "ours", cls="kt-quiet"),
        )
        address = f"#{self.link_name}={link.as_text(self.sheet)}"
        send = controls.drawer("Send it", controls.copyable("Link", "", data_link=address))
        return tag("div", whose, send if self.ruling else None, cls="kt-stack")

    def announcement(self) -> str:
        if self.ruling and self.at is not None:
            return self.ruling.step(self.at).text
        if self.ruling and self.verdict:
            return self.ruling.headline
        return "" if self.job else str(self.odds or self.fault or "")

    def picture(self) -> str:
        return self.ruling.picture() if self.ruling else ""


def _under(game: Game, sheet: Sheet) -> Sheet:
    """The sheet under other house rules. An example makes way for one that suits them."""
    if _is_example(sheet):
        return Sheet.example(game).with_entries(_names(sheet))
    return replace(sheet, game=game)


def _names(sheet: Sheet) -> dict[str, str]:
    return {name: text for name, text in sheet.entries.items() if name.startswith("name-")}


def _is_example(sheet: Sheet) -> bool:
    return _same_cards(sheet, Sheet.example(sheet.game))


def _same_cards(one: Sheet, other: Sheet) -> bool:
    return all(one[name] == other[name] for name in [*one.card_fields, *other.card_fields])
