"""What the referee shows, and what it keeps through a reload and on the device."""

from typing import Any

from markupsafe import Markup

from kit import GAMES
from widgets.markup import join, tag
from widgets.screens import controls, device
from widgets.screens.controls import button, row, sentence, small, tick
from widgets.screens.device import Kept
from widgets.screens.referee import link
from widgets.screens.referee.editor import Editor
from widgets.screens.referee.form import Form
from widgets.screens.referee.sheet import Sheet
from widgets.screens.settings import changed_rules_in_words, rules_as_text

PAUSE = 700  # milliseconds without a keystroke before a typo is pointed at, or odds are found


class RefereeScreen(Editor):
    title = "The referee"
    link_name = "referee"
    version = 2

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

    def from_device(self, kept: Kept) -> None:
        if not self.is_for_any_game:
            return
        before = self.on_device
        self.on_device = {slug: kept.get(device.key(it, "rules")) for slug, it in GAMES.items()}
        sheets = self.put_aside | {self.game.slug: self.sheet}
        for slug, sheet in sheets.items():
            if self.on_device.get(slug) != before.get(slug) and slug not in self.borrowed:
                sheets[slug] = sheet.under(self.as_played(type(sheet.game)))
        self.put_aside = sheets
        if sheets[self.game.slug] != self.sheet:
            self.rewrite(sheets[self.game.slug])
        self.follow_the_table(kept.get(device.TABLE))

    def follow_the_table(self, table: Any) -> None:
        """Take the game, names and tab from a night with real cards, unless cards are entered."""
        is_blank = self.sheet.is_example or not self.sheet.holders()
        sheet = table and Sheet.at_table(self.as_played(GAMES[table["game"]]), table)
        if sheet and table != self.real_table and is_blank:
            self.rewrite(sheet)
        self.real_table = table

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
