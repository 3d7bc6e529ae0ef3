"""The referee takes in each entry as it is typed, and rules as soon as it can."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from markupsafe import Markup

from kit import GAMES, ChoiceError, Game, Verdict
from kit.engine.cards import read_slots
from kit.engine.game import read_game
from kit.engine.table import read_names
from kit.engine.verdict import Odds
from widgets.markup import join, tag
from widgets.screens import controls
from widgets.screens.codec import Unsaved
from widgets.screens.controls import button, number_in, row, sentence, small, stack, tick
from widgets.screens.game_links import game_named, our_games
from widgets.screens.house_rules import (
    changed_rules_in_words,
    rules_for_device,
    under_kept_rules,
    with_rule,
    with_rules,
)
from widgets.screens.offer import FIRST_GAME, Offer, on_offer
from widgets.screens.referee_form import Form, Picker, is_out_of_play
from widgets.screens.referee_sheet import (
    ALL_IN,
    BOARD,
    CARDS,
    DEAD,
    FINAL,
    NO_CARDS,
    POT,
    Fault,
    Ruling,
    Sheet,
    read_entries,
    read_sheet,
    sheet_as_text,
)
from widgets.screens.screen import TABLE_KEY, Action, Kept, Screen, device_key

PAUSE = 700  # milliseconds without a keystroke before a typo is pointed at, or odds are found
SAME_HAND = "game", "names", "hand"
"""What a real table's note keeps from the start of a hand to its end."""


@dataclass(frozen=True)
class RefereeScreen(Screen):
    title = "The referee"
    link_name = "referee"

    sheet: Sheet
    given: Unsaved[tuple[type[Game], ...]]
    """The games that a notebook has given it, which need be nowhere else."""
    is_for_any_game: Unsaved[bool]
    rules: Mapping[str, Game] = field(default_factory=dict)
    """By slug, each game that has been on the sheet, under its house rules at that time."""
    borrowed: frozenset[str] = frozenset()
    """The games whose house rules came with a hand, and so are not the device's."""
    on_device: Unsaved[Kept] = field(default_factory=dict)
    """What the device was last seen to hold."""
    our_games: Unsaved[tuple[type[Game], ...]] = ()
    real_table: Unsaved[Any] = None
    """The hand that "Deal it for real" has noted on the device."""
    sheets_table: Any = None
    """That note, as the sheet last took it in."""
    players: Unsaved[int | None] = None
    """As many as there really are, though the game on the sheet may not allow that many."""
    undone: Unsaved[Sheet | None] = None
    picker: Unsaved[Picker | None] = None
    is_just_picked: Unsaved[bool] = False
    """Whether the last tap took the picker to its end."""
    ruling: Unsaved[Ruling | None] = None
    at: Unsaved[int | None] = None
    """The sentence of the verdict that is on the table."""
    faded: Unsaved[Ruling | None] = None
    """The last table that made sense, which holds the picture's place while this one doesn't."""
    fault: Unsaved[Fault | None] = None
    pending: Unsaved[bool] = False
    """Whether there is a typo to point at, or odds to find, once the typing stops."""

    @classmethod
    def create(cls, game: Game | None = None) -> Self:
        first = GAMES[FIRST_GAME]() if game is None else read_game(game, "The referee")
        return cls(Sheet.example(first), (type(first),), game is None).resumed()

    @property
    def game(self) -> Game:
        return self.sheet.game

    @property
    def offer(self) -> Offer:
        """With any game that came in a link, for as long as this tab lasts."""
        seen = (type(game) for game in (*self.rules.values(), self.game))
        return on_offer([*self.our_games, *self.given, *seen])

    @property
    def verdict(self) -> Verdict | None:
        return self.ruling.verdict if self.ruling else None

    @property
    def odds(self) -> Odds | None:
        return self.ruling.odds if self.ruling else None

    def update(self, action: str, value: Any = "") -> Self:
        # The form's other fields come too, but may be behind the edits that they have reported.
        return super().update(action, value.get("value", "") if isinstance(value, dict) else value)

    # Changing the sheet

    def with_sheet(self, sheet: Sheet) -> Self:
        screen = replace(self, sheet=sheet, fault=None, is_just_picked=False)
        try:
            ruling = Ruling.of(sheet)
        except Fault as fault:
            # A typo that has been pointed at stays marked. A new one may be a half-typed card.
            marked = fault if str(fault) == str(self.fault) else None
            screen = replace(screen, ruling=None, fault=marked, job=None)
        else:
            if ruling != self.ruling:  # or else keep the odds that have been found
                screen = replace(screen, ruling=ruling, faded=ruling, at=None, job=None)
        is_answered = screen.fault or screen.job or screen.verdict or screen.odds
        return replace(screen, pending=not is_answered)

    def resumed(self) -> Self:
        return self.with_sheet(self.sheet)

    def with_game(self, game: Game) -> Self:
        players = self.players if self.sheet.is_example else self.players or self.sheet.players
        return replace(
            self,
            given=tuple(dict.fromkeys([*self.given, type(game)])),
            rules={**self.rules, self.game.slug: self.game},
            picker=self.picker if game.slug == self.game.slug else None,
            players=players,
        ).with_sheet(self.sheet.under(game, players))

    def starting_over(self, sheet: Sheet) -> Self:
        # The second half of a double click must not become the thing to undo.
        undone = self.undone if self.undone and sheet == self.sheet else self.sheet
        rules = {**self.rules, self.game.slug: self.game}
        screen = replace(self, undone=undone, rules=rules, picker=None, players=None)
        return screen.with_sheet(sheet)

    def borrowing(self, sheet: Sheet) -> Self:
        """Start over with a hand from elsewhere, which has house rules of its own."""
        slug, is_ours = sheet.game.slug, sheet.game == self.as_played(type(sheet.game))
        borrowed = self.borrowed - {slug} if is_ours else self.borrowed | {slug}
        return replace(self, borrowed=borrowed).starting_over(sheet)

    # The device, and a table with real cards

    def for_device(self) -> Kept:
        is_ours = self.is_for_any_game and self.game.slug not in self.borrowed
        return rules_for_device(self.game) if is_ours else {}

    def from_device(self, kept: Kept) -> Self:
        screen = replace(self, our_games=tuple(our_games(kept)))
        if not self.is_for_any_game:
            return screen
        keys = {slug: device_key(slug, "rules") for slug in screen.offer}
        on_device = {key: kept.get(key) for key in keys.values()}
        changed = {slug for slug, key in keys.items() if on_device[key] != self.on_device.get(key)}
        changed -= self.borrowed
        rules = {slug: game for slug, game in self.rules.items() if slug not in changed}
        screen = replace(screen, on_device=on_device, rules=rules, real_table=kept.get(TABLE_KEY))
        if self.game.slug in changed:
            screen = screen.with_game(screen.as_played(type(self.game)))
        return screen.following_the_table()

    def as_played(self, kind: type[Game]) -> Game:
        return under_kept_rules(kind, self.on_device)

    def sheet_for(self, table: Any) -> Sheet:
        kind = game_named(table["game"])
        game = with_rules(kind(), table["rules"]) if "rules" in table else self.as_played(kind)
        return Sheet.at_table(game, table)

    def following_the_table(self) -> Self:
        """A new hand waits for `on_next_hand` if it would replace what somebody has entered."""
        old, table = self.sheets_table, self.real_table
        if not table or table == old:
            return self
        new, given = self.sheet_for(table), self.sheet_for(old).own() if old else {}
        if self.sheet.own() == given:
            return replace(self.borrowing(new), undone=None).on_stay("")
        if not old or any(old.get(key) != table.get(key) for key in SAME_HAND):
            return self
        if self.game.slug != new.game.slug:
            return self.on_stay("")
        news = {name: new[name] for name in given | new.own() if given.get(name, "") != new[name]}
        return self.with_sheet(self.sheet.with_entries(news)).on_stay("")

    def on_next_hand(self, _: str) -> Self:
        if self.real_table == self.sheets_table:
            return self.on_enter("")
        return self.borrowing(self.sheet_for(self.real_table)).on_stay("").on_enter("")

    def on_stay(self, _: str) -> Self:
        return replace(self, sheets_table=self.real_table)

    # The form

    def on_edit(self, sent: str) -> Self:
        name, _, text = sent.partition("=")
        is_unticked = name in (FINAL, ALL_IN) and text != "on"
        entries = read_entries({name: "" if is_unticked else text})
        return self.with_sheet(self.sheet.with_entries(entries))

    def on_check(self, _: str) -> Self:
        try:
            screen = replace(self, pending=False, ruling=self.ruling or Ruling.of(self.sheet))
            return screen if screen.verdict or screen.odds or screen.job else screen.on_sharpen("")
        except Fault as fault:
            return replace(self, pending=False, ruling=None, fault=fault, job=None)

    def on_game(self, slug: str) -> Self:
        kind = self.offer[slug].kind
        if kind.slug == self.game.slug:
            return self
        return self.with_game(self.rules.get(kind.slug) or self.as_played(kind))

    def on_players(self, count: str) -> Self:
        game = self.game
        players = len(read_names(number_in(count, "Players"), game.title, game.table_sizes))
        sheet = replace(self.sheet, players=players)
        return replace(self, players=players, picker=None).with_sheet(sheet)

    def on_rule(self, setting: str) -> Self:
        return self.with_game(with_rule(self.game, setting))

    def on_open(self, text: str) -> Self:
        return self.borrowing(read_sheet(text, self.given)).on_stay("").on_check("")

    def on_ours(self, _: str) -> Self:
        screen = replace(self, borrowed=self.borrowed - {self.game.slug})
        return screen.with_game(self.as_played(type(self.game)))

    def on_clear(self, _: str) -> Self:
        sheet = self.sheet.without_example()
        return self.starting_over(sheet.with_entries(dict.fromkeys(sheet.own(*CARDS, DEAD), "")))

    def on_another(self, _: str) -> Self:
        """Only who is playing, and the pot, carry over."""
        sheet = Sheet(self.game, self.sheet.players, self.sheet.own("name-", POT))
        if self.real_table:
            at_table = self.sheet_for(self.real_table)
            is_there = at_table.game.slug == self.game.slug
            at_table = replace(at_table, game=self.game)
            sheet = at_table if is_there and at_table.own("name-") == sheet.own("name-") else sheet
        return self.starting_over(sheet)

    def on_example(self, _: str) -> Self:
        return self.starting_over(Sheet.example(self.game).with_entries(self.sheet.own("name-")))

    def on_undo(self, _: str) -> Self:
        if not (undone := self.undone):
            return self
        is_same_game = undone.game.slug == self.game.slug
        return self.starting_over(replace(undone, game=self.game) if is_same_game else undone)

    # Picking cards from the deck

    def first_moves(self) -> list[Action]:
        return [] if self.picker else [("enter", "")]

    def on_enter(self, _: str) -> Self:
        """Open the deck at the first thing that is missing. Only the example makes way."""
        sheet = self.sheet.without_example()
        picker = Picker(sheet.card_fields[0])
        if picker.is_done(sheet):
            picker = picker.onward(sheet, to_unfinished=True) or picker
        return self.picking(picker, sheet)

    def on_pick(self, name: str) -> Self:
        is_open = self.picker is not None and self.picker.field == name
        opens = name in self.sheet.card_fields and not is_open
        return replace(self, picker=Picker(name) if opens else None)

    @property
    def open_picker(self) -> Picker:
        if not self.picker:
            raise ChoiceError("Press Pick beside a hand, and then tap one card at a time.")
        return self.picker

    def picking(self, picker: Picker, sheet: Sheet) -> Self:
        return replace(self, picker=picker).with_sheet(sheet)

    def on_card(self, typed: str) -> Self:
        screen, picker = self, self.open_picker
        if typed == NO_CARDS:
            return self.with_sheet(self.sheet.with_entries({picker.field: typed})).on_onward("")
        for card in read_slots(typed)[:1]:
            screen = self.picking(*picker.tapping(self.sheet, card))
        if screen.open_picker.is_done(screen.sheet) and not is_out_of_play(
            screen.sheet, picker.field
        ):
            return screen.moving_on(screen.open_picker)
        return screen

    def on_choose(self, setting: str) -> Self:
        picker, screen = self.open_picker, self.on_edit(setting)
        return screen.moving_on(picker.leaving()) if picker.is_done(screen.sheet) else screen

    def on_place(self, number: str) -> Self:
        return self.picking(*self.open_picker.emptying(self.sheet, number_in(number, "A place")))

    def on_back(self, _: str) -> Self:
        return self.picking(*self.open_picker.back(self.sheet))

    def on_onward(self, _: str) -> Self:
        picker = self.open_picker.leaving().onward(self.sheet, to_unfinished=False)
        return replace(self, picker=picker, is_just_picked=not picker)

    def moving_on(self, done: Picker) -> Self:
        """To the next thing that is missing: a later field, or else whatever the ruling needs."""
        screen, picker = self, done.onward(self.sheet, to_unfinished=True)
        if not (picker or self.ruling):
            screen = self.on_check("")
            fields = screen.fault.fields if screen.fault else ("",)
            part, _, seat = fields[0].partition("-")
            if part in ("said", "team"):
                picker = Picker(f"hand-{seat}", trail=done.trail)
            elif fields == (BOARD,) == (done.field,):
                picker = done
        return replace(screen, picker=picker, is_just_picked=not picker)

    # The ruling

    def on_show(self, number: str) -> Self:
        if not self.verdict:
            return self
        at = min(number_in(number, "A sentence"), len(self.verdict.reasons) - 1)
        return replace(self, at=None if at == self.at else at)

    def on_sharpen(self, _: str) -> Self:
        ruling = self.ruling
        if not ruling or ruling.verdict or (ruling.odds and ruling.odds.exact):
            return self

        def take(screen: Self, odds: Odds) -> Self:
            is_sharper = odds.exact or not ruling.odds or odds.trials > ruling.odds.trials
            return replace(screen, ruling=replace(ruling, odds=odds)) if is_sharper else screen

        return self.working("Dealing", ruling.estimating(), take)

    # The page

    def body(self) -> Markup:
        if self.real_table and self.real_table != self.sheets_table:
            ways = (
                button("Enter a showdown", "next_hand", cls="kt-main"),
                button("Back to what I entered", "stay"),
            )
            return join(sentence("Your table is on a new hand."), row(ways, cls="kt-wide"))
        form = Form(
            self.sheet, self.offer, self.fault, self.picker, bool(self.verdict), bool(self.undone)
        )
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
        result = stack(result, data_news=is_news and "picked")
        side = stack(result, later, self.sharing(), cls="kt-ruling-side")
        return tag("div", form.render(), side, cls="kt-referee")

    def sharing(self) -> Markup:
        changed = "; ".join(changed_rules_in_words(self.game)) or "the usual ones"
        whose = self.game.slug in self.borrowed and row(
            small(f"This hand came with its own house rules: {changed}. Yours are unchanged."),
            button("Use our rules", "ours", cls="kt-quiet"),
        )
        address = f"#{self.link_name}={sheet_as_text(self.sheet)}"
        send = controls.drawer("Send it", controls.copyable("Link", "", data_link=address))
        return stack(whose, send if self.ruling else None)

    def announcement(self) -> str:
        if self.ruling and self.at is not None:
            return self.ruling.step(self.at).text
        if self.ruling and self.verdict:
            return self.ruling.headline
        return "" if self.job else str(self.odds or self.fault or "")

    def picture(self) -> str:
        return self.ruling.picture() if self.ruling else ""
