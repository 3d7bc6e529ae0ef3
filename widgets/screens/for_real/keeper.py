"""What the dealer can do. The night is kept on the device, so it outlasts the page."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from kit import GAMES, ChoiceError, Game, KitError
from kit.engine.house_rules import MOST_CHIPS
from kit.reading.amounts import read_chips
from kit.tab.evening import Evening, Sitting
from widgets.screens import device
from widgets.screens.controls import number_in
from widgets.screens.device import Kept
from widgets.screens.for_real import entries
from widgets.screens.screen import STARTED_AFRESH, Screen
from widgets.screens.settings import rules_as_text, with_rule, with_rules


class Keeper(Screen):
    """`page.py` draws it."""

    title = "Deal it for real"
    log: tuple[str, ...] = ()
    evening = Evening()
    at = 0
    """The prompt on show."""
    view = "setup"
    """Or 'deal', or 'settle'."""
    picked: tuple[int, ...] = ()
    """The seats that are tapped, and not yet entered."""
    sitting_out: frozenset[int] = frozenset()
    cleared: tuple[str, ...] = ()
    """The night that a new one replaced, until something is entered."""
    house_rules: Mapping[str, object] = {}
    """As the device has them."""

    def __init__(self) -> None:
        self.slug = next(iter(GAMES))

    @property
    def sitting(self) -> Sitting | None:
        return self.evening.sitting

    @property
    def next_game(self) -> Game:
        usual = GAMES[self.slug]()
        with suppress(KitError):
            return with_rules(usual, self.house_rules.get(device.key(usual, "rules")))
        return usual

    @property
    def question_at(self) -> int | None:
        """The prompt at which something must next be entered."""
        if not (self.sitting and (asked := self.sitting.question)):
            return None
        return next(at for at, it in enumerate(self.sitting.prompts) if it.kind == asked.at)

    def enter(self, *words: object) -> None:
        entry = " ".join(map(str, words))
        if len(json.dumps([*self.log, entry])) > entries.MOST_CHARACTERS:
            raise ChoiceError("This night's record is full. Settle up, and start a new night.")
        self.evening, self.log = entries.entered(self.evening, entry), (*self.log, entry)
        self.picked, self.cleared = (), ()

    def go_back_to(self, log: tuple[str, ...]) -> None:
        self.evening, self.log, self.picked, self.at = entries.replayed(log), log, (), 0
        self.view = self.view if self.sitting else "setup"

    # Setting up

    def on_view(self, view: str) -> None:
        self.view = view if view in ("deal", "settle") and self.sitting else "setup"

    def on_join(self, fields: Mapping[str, str]) -> None:
        names = [" ".join(it.split()) for it in fields["names"].split(",") if it.strip()]
        if not names:
            raise ChoiceError("Type a name, or several with commas between them.")
        for name in names:
            self.enter("join", name)

    def on_sit(self, person: str) -> None:
        self.sitting_out ^= {number_in(person, "A player")}

    def on_game(self, slug: str) -> None:
        self.slug = GAMES[slug].slug

    def on_rule(self, setting: str) -> None:
        game = with_rule(self.next_game, setting)
        text = rules_as_text(game, type(game)()) if game.changed_rules else None
        self.house_rules = {**self.house_rules, device.key(game, "rules"): text}

    def on_start(self, _: str) -> None:
        if self.view != "setup":
            return
        game, people = self.next_game, self.seating()
        self.enter("game", game.slug, rules_as_text(game, type(game)()), *people)
        self.view, self.at = "deal", 0

    def seating(self) -> list[int]:
        """From the first dealer's left. After a game, the deal carries on round the table."""
        people = [it for it in range(len(self.evening.names)) if it not in self.sitting_out]
        dealer = (
            self.sitting.people[self.sitting.opening.dealer]
            if self.sitting and not self.sitting.is_over
            else -1
        )
        return sorted(people, key=lambda it: it <= dealer)

    # Dealing

    def on_next(self, _: str) -> None:
        if self.sitting and self.at != self.question_at:
            self.at = min(self.at + 1, len(self.sitting.prompts) - 1)

    def on_back(self, _: str) -> None:
        self.at, self.picked = max(self.at - 1, 0), ()

    def on_skip(self, _: str) -> None:
        self.at = self.question_at or self.at

    def on_hand(self, _: str) -> None:
        if self.at:  # so that a double tap passes the deal only once
            self.enter("hand")
            self.at = 0

    def on_pick(self, seat: str) -> None:
        self.picked = tuple(sorted({*self.picked} ^ {number_in(seat, "A seat")}))

    def on_say(self, who: str) -> None:
        if self.at == self.question_at:
            self.enter("say", *self.picked * (who != "nobody"))
            self.at = self.at + 1 if self.sitting and self.sitting.answers else 0

    def on_final(self, _: str) -> None:
        if self.sitting and not self.sitting.final:
            self.enter("final")
            self.at = 0

    def on_share(self, _: str) -> None:
        self.enter("share")

    # Chips

    def on_buy(self, fields: Mapping[str, str]) -> None:
        chips = read_chips("A buy-in", fields["chips"], 1, MOST_CHIPS)
        self.enter("buy", number_in(fields["person"], "A player"), chips)

    def on_count(self, fields: Mapping[str, str]) -> None:
        names, most = self.evening.names, MOST_CHIPS * 1_000
        counts = [
            read_chips(f"{names[it]}'s count", fields.get(f"count-{it}", ""), 0, most)
            for it in sorted(self.evening.bought)
        ]
        if counts != list(self.evening.counts.values()):
            self.enter("count", *counts)

    def on_undo(self, _: str) -> None:
        undone, cleared = self.log[-1:], self.cleared
        self.go_back_to(cleared or self.log[:-1])
        self.cleared = ()
        if undone and undone[0].startswith("say"):
            self.view, self.at = "deal", self.question_at or 0

    def on_new(self, _: str) -> None:
        if self.sitting:
            self.cleared, self.sitting_out = self.log, frozenset()
            self.go_back_to(tuple(it for it in self.log if it.startswith("join ")))

    # Keeping

    def record(self) -> dict[str, Any] | None:
        if not self.log:
            return None
        place = {"view": self.view, "at": self.at, "game": self.slug}
        return {"version": entries.VERSION, "entries": list(self.log), **place}

    def for_device(self) -> Kept:
        cleared = {"version": entries.VERSION, "entries": list(self.cleared)}
        table = (
            _for_the_referee(self.sitting) if self.sitting and not self.sitting.is_over else None
        )
        return {
            **self.house_rules,
            device.NIGHT: self.record(),
            device.LAST_NIGHT: cleared if self.cleared else None,
            device.TABLE: table,
        }

    def from_device(self, kept: Kept) -> None:
        self.house_rules = {key: it for key, it in kept.items() if key.endswith("/rules")}
        if (record := kept.get(device.NIGHT)) == self.record():
            return
        try:
            with self.whole_or_not_at_all():
                self.carry_on(record, kept.get(device.LAST_NIGHT))
        except (KitError, ValueError, LookupError, TypeError):
            self.notice = STARTED_AFRESH

    def carry_on(self, record: Any, cleared: Any) -> None:
        if record is None:
            self.go_back_to(())
            return
        if record["version"] != entries.VERSION or not all(
            isinstance(it, str) for it in record["entries"]
        ):
            raise ValueError("It is damaged, or was kept by a later release.")
        self.go_back_to(tuple(record["entries"]))
        self.on_view(record["view"])
        self.on_game(record["game"])
        if self.sitting and not self.sitting.is_over:
            self.at = range(len(self.sitting.prompts))[record["at"]]
        self.cleared = tuple(map(str, cleared["entries"])) if cleared else ()


def _for_the_referee(it: Sitting) -> dict[str, object]:
    """The next hand, from the dealer's left, with whatever the tab knows about it."""
    table = it.opening
    seats = [table.seats[seat] for seat in table.order]
    known: dict[str, object] = {"game": it.game.slug, "names": [seat.name for seat in seats]}
    if it.game.has_lives:
        return known | {"chips": [seat.chips for seat in seats]}
    return known | {"pot": table.pot, "final": it.final} if it.tab.is_kept else known
