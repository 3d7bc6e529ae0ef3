"""What the referee does: it takes in each entry as it is typed, and rules as soon as it can."""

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
from widgets.screens.controls import number_in
from widgets.screens.referee import link
from widgets.screens.referee.deck import Deck, is_folded
from widgets.screens.referee.ruling import Ruling
from widgets.screens.referee.sheet import (
    ALL_IN,
    BOARD,
    CARDS,
    DEAD,
    FINAL,
    NO_CARDS,
    POT,
    Fault,
    Sheet,
    read_entries,
)
from widgets.screens.screen import Screen
from widgets.screens.settings import with_rule, with_rules

SAME_HAND = "game", "names", "hand"
"""What a real table's note keeps from the start of a hand to its end."""


class Editor(Screen):
    deck: Deck | None = None
    is_just_picked = False
    """Whether the last tap took the deck to its end."""
    at: int | None = None
    ruling: Ruling | None = None
    faded: Ruling | None = None
    """The last table that made sense, which holds the picture's place while this one doesn't."""
    fault: Fault | None = None
    pending = False
    """Whether there is a typo to point at, or odds to find, once the typing stops."""
    undone: Sheet | None = None
    players: int | None = None
    """As many as there really are, though the game on the sheet may not allow that many."""
    on_device: Mapping[str, object] = {}
    """By slug, the house rules that the device was last seen to hold."""
    borrowed: frozenset[str] = frozenset()
    """The games whose house rules came with a hand, and so are not the device's."""
    real_table: Any = None
    """The hand that "Deal it for real" has noted on the device."""
    sheets_table: Any = None
    """That note, as the sheet last took it in."""

    def __init__(self, game: Game | None = None) -> None:
        self.is_for_any_game = game is None
        game = next(iter(GAMES.values()))() if game is None else read_game(game, "The referee")
        self.games = GAMES | {game.slug: type(game)}
        self.rules: dict[str, Game] = {}
        self.change(Sheet.example(game))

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
        self.rules = self.rules | {self.game.slug: self.game}
        if game.slug != self.game.slug:
            self.deck = None
        if not self.sheet.is_example:
            self.players = self.players or self.sheet.players
        self.change(self.sheet.under(game, self.players))

    def handle(self, action: str, value: Any = "") -> Markup:
        # The form's other fields come too, but may be behind the edits that they have reported.
        return super().handle(action, value.get("value", "") if isinstance(value, dict) else value)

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
        self.is_just_picked = False

    def start_over(self, sheet: Sheet) -> None:
        # The second half of a double click must not become the thing to undo.
        if not (self.undone and sheet == self.sheet):
            self.undone = self.sheet
        self.rules = self.rules | {self.game.slug: self.game}
        self.deck, self.players = None, None
        self.change(sheet)

    def borrow(self, sheet: Sheet) -> None:
        """Start over with a hand from elsewhere, which has house rules of its own."""
        slug = sheet.game.slug
        is_ours = sheet.game == self.as_played(type(sheet.game))
        self.borrowed = self.borrowed - {slug} if is_ours else self.borrowed | {slug}
        self.start_over(sheet)

    def as_played(self, kind: type[Game]) -> Game:
        """A game under the device's house rules, unless those are damaged."""
        with suppress(KitError):
            return with_rules(kind(), self.on_device.get(kind.slug))
        return kind()

    # Following a table with real cards

    def sheet_for(self, table: Any) -> Sheet:
        kind = GAMES[table["game"]]
        game = with_rules(kind(), table["rules"]) if "rules" in table else self.as_played(kind)
        return Sheet.at_table(game, table)

    def follow_the_table(self, table: Any) -> None:
        """A new hand waits for `on_next_hand` if it would replace what somebody has entered."""
        old, self.real_table = self.sheets_table, table
        if not table or table == old:
            return
        new, given = self.sheet_for(table), self.sheet_for(old).own() if old else {}
        if self.sheet.own() == given:
            self.borrow(new)
            self.undone, self.sheets_table = None, table
        elif old and all(old.get(key) == table.get(key) for key in SAME_HAND):
            if self.game.slug == new.game.slug:
                news = (name for name in given | new.own() if given.get(name, "") != new[name])
                self.change(self.sheet.with_entries({name: new[name] for name in news}))
            self.sheets_table = table

    def on_next_hand(self, _: str) -> None:
        if self.real_table != self.sheets_table:
            self.borrow(self.sheet_for(self.real_table))
            self.on_stay("")
        self.on_enter("")

    def on_stay(self, _: str) -> None:
        self.sheets_table = self.real_table

    # The form

    def on_edit(self, sent: str) -> None:
        name, _, text = sent.partition("=")
        is_unticked = name in (FINAL, ALL_IN) and text != "on"
        self.change(self.sheet.with_entries(read_entries({name: "" if is_unticked else text})))

    def on_check(self, _: str) -> None:
        self.pending = False
        try:
            self.ruling = self.ruling or Ruling.of(self.sheet)
            if not (self.verdict or self.odds or self.job):
                self.on_sharpen("")
        except Fault as fault:
            self.ruling, self.fault, self.job = None, fault, None

    def on_game(self, slug: str) -> None:
        kind = self.games.get(slug) or GAMES[slug]
        if kind.slug != self.game.slug:
            self.set_game(self.rules.get(kind.slug) or self.as_played(kind))

    def on_players(self, count: str) -> None:
        game = self.game
        self.players = len(read_names(number_in(count, "Players"), game.title, game.table_sizes))
        self.deck = None
        self.change(replace(self.sheet, players=self.players))

    def on_rule(self, setting: str) -> None:
        self.set_game(with_rule(self.game, setting))

    def on_open(self, text: str) -> None:
        self.borrow(link.read(text, self.games))
        self.on_stay("")
        self.on_check("")

    def on_ours(self, _: str) -> None:
        self.borrowed -= {self.game.slug}
        self.set_game(self.as_played(type(self.game)))

    def on_clear(self, _: str) -> None:
        sheet = self.sheet.without_example()
        self.start_over(sheet.with_entries(dict.fromkeys(sheet.own(*CARDS, DEAD), "")))

    def on_another(self, _: str) -> None:
        """Only who is playing, and the pot, carry over."""
        sheet = Sheet(self.game, self.sheet.players, self.sheet.own("name-", POT))
        if self.real_table:
            at_table = replace(self.sheet_for(self.real_table), game=self.game)
            is_there = self.real_table["game"] == self.game.slug
            sheet = at_table if is_there and at_table.own("name-") == sheet.own("name-") else sheet
        self.start_over(sheet)

    def on_example(self, _: str) -> None:
        self.start_over(Sheet.example(self.game).with_entries(self.sheet.own("name-")))

    def on_undo(self, _: str) -> None:
        if undone := self.undone:
            is_same_game = undone.game.slug == self.game.slug
            self.start_over(replace(undone, game=self.game) if is_same_game else undone)

    # The deck

    def on_enter(self, _: str) -> None:
        """Open the deck at the first thing that is missing. Only the example makes way."""
        self.change(self.sheet.without_example())
        deck = Deck(self.sheet.card_fields[0])
        if deck.is_done(self.sheet):
            deck = deck.onward(self.sheet, to_unfinished=True) or deck
        self.deck = deck

    def on_pick(self, name: str) -> None:
        is_open = self.deck is not None and self.deck.field == name
        self.deck = Deck(name) if name in self.sheet.card_fields and not is_open else None

    @property
    def open_deck(self) -> Deck:
        if not self.deck:
            raise ChoiceError("Press Pick beside a hand, and then tap one card at a time.")
        return self.deck

    def pick(self, deck: Deck, sheet: Sheet) -> None:
        self.deck = deck
        self.change(sheet)

    def on_card(self, typed: str) -> None:
        deck = self.open_deck
        if typed == NO_CARDS:
            self.change(self.sheet.with_entries({deck.field: typed}))
            self.on_onward("")
            return
        for card in read_slots(typed)[:1]:
            self.pick(*deck.tapping(self.sheet, card))
        if self.open_deck.is_done(self.sheet) and not is_folded(self.sheet, deck.field):
            self.move_on()

    def on_choose(self, setting: str) -> None:
        deck = self.open_deck
        self.on_edit(setting)
        if deck.is_done(self.sheet):
            self.deck = deck.leaving()
            self.move_on()

    def on_place(self, number: str) -> None:
        self.pick(*self.open_deck.emptying(self.sheet, number_in(number, "A place")))

    def on_back(self, _: str) -> None:
        self.pick(*self.open_deck.back(self.sheet))

    def on_onward(self, _: str) -> None:
        self.deck = self.open_deck.leaving().onward(self.sheet, to_unfinished=False)
        self.is_just_picked = not self.deck

    def move_on(self) -> None:
        """To the next thing that is missing: a later field, or else whatever the ruling needs."""
        deck = self.open_deck
        self.deck = deck.onward(self.sheet, to_unfinished=True)
        if not (self.deck or self.ruling):
            self.on_check("")
            part, _, seat = (self.fault.fields[0] if self.fault else "").partition("-")
            if part in ("said", "team"):
                self.deck = Deck(f"hand-{seat}", trail=deck.trail)
            elif self.fault and self.fault.fields == (BOARD,) == (deck.field,):
                self.deck = deck
        self.is_just_picked = not self.deck

    # The ruling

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
