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
    version = 3

    def save(self) -> dict[str, Any]:
        sheet, games = self.sheet, self.rules | {self.game.slug: self.game}
        return {
            "version": self.version,
            "game": self.game.slug,
            "rules": {slug: game.changed_rules for slug, game in games.items()},
            "borrowed": sorted(self.borrowed),
            "sheet": [sheet.players, sheet.entries, sorted(sheet.from_example)],
            "table": self.sheets_table,
        }

    def restore(self, saved: dict[str, Any]) -> None:
        self.rules = {slug: self.games[slug](**rules) for slug, rules in saved["rules"].items()}
        self.borrowed, self.sheets_table = frozenset(saved["borrowed"]), saved["table"]
        players, entries, example = saved["sheet"]
        self.change(Sheet(self.rules[saved["game"]], players, entries, frozenset(example)))

    def from_device(self, kept: Kept) -> None:
        if not self.is_for_any_game:
            return
        before = self.on_device
        self.on_device = {slug: kept.get(device.key(it, "rules")) for slug, it in GAMES.items()}
        changed = {slug for slug in GAMES if self.on_device[slug] != before.get(slug)}
        changed -= self.borrowed
        self.rules = {slug: game for slug, game in self.rules.items() if slug not in changed}
        if self.game.slug in changed:
            self.set_game(self.as_played(type(self.game)))
        self.follow_the_table(kept.get(device.TABLE))

    def for_device(self) -> Kept:
        ours = rules_as_text(self.game, type(self.game)()) if self.game.changed_rules else None
        is_ours = self.is_for_any_game and self.game.slug not in self.borrowed
        return {device.key(self.game, "rules"): ours} if is_ours else {}

    def body(self) -> Markup:
        if self.real_table and self.real_table != self.sheets_table:
            ways = (
                button("Enter a showdown", "next_hand", cls="kt-main"),
                button("Back to what I entered", "stay"),
            )
            return join(sentence("Your table is on a new hand."), row(ways, cls="kt-wide"))
        form = Form(self.sheet, self.fault, self.deck, bool(self.verdict), bool(self.undone))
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
        # On a phone the result is below the form, so it comes into sight after the last card.
        is_news = self.narrow and self.is_just_picked
        result = tag("div", result, cls="kt-stack", data_news=is_news and "picked")
        side = tag("div", result, later, self.sharing(), cls="kt-stack kt-ruling-side")
        return tag("div", form.render(), side, cls="kt-referee")

    def sharing(self) -> Markup:
        changed = "; ".join(changed_rules_in_words(self.game)) or "the usual ones"
        whose = self.game.slug in self.borrowed and row(
            small(f"This hand came with its own house rules: {changed}. Yours are unchanged."),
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
