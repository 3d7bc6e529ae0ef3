"""What the dealer can do. The night is kept on the device, so it outlasts the page."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from kit import GAMES, ChoiceError, Game, KitError
from kit.engine.house_rules import MOST_CHIPS
from kit.reading.amounts import read_chips
from kit.tab.evening import Evening
from kit.tab.sitting import Sitting
from widgets.screens import device
from widgets.screens.controls import number_in
from widgets.screens.device import Kept
from widgets.screens.for_real import entries
from widgets.screens.screen import STARTED_AFRESH, Screen
from widgets.screens.settings import rules_as_text, with_rule, with_rules

LONGEST_RECORD = 19_900
"""As the device counts it."""
KEEP_THE_PLACE = "buy", "count", "name", "later", "final"
"""The entries that leave the hand at the prompt that it has got to."""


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
    typed: Mapping[str, str] = {}
    """By field, what is typed and not yet entered."""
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
    def is_same_game(self) -> bool:
        """Whether the game that is chosen is the one under way."""
        game = self.evening.game
        return game is not None and self.evening.is_under_way and game.slug == self.slug

    @property
    def next_game(self) -> Game:
        if self.evening.game and self.is_same_game:
            return self.evening.game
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
        is_full = len(json.dumps([*self.log, entry])) > entries.MOST_CHARACTERS
        if is_full and words[0] not in ("share", "count"):
            raise ChoiceError("This night's record is full. Settle up, and start a new night.")
        self.evening, self.log = entries.entered(self.evening, entry), (*self.log, entry)
        self.cleared = ()

    def enter_for_next_hand(self, *words: object) -> None:
        """A hand that has been dealt is played out by those who were dealt in."""
        has_begun = self.evening.is_under_way and (self.at or self.picked)
        self.enter(*(("later", *words) if has_begun else words))

    def go_back_to(self, log: tuple[str, ...]) -> None:
        self.evening, self.log, self.picked, self.at = entries.replayed(log), log, (), 0
        self.view = self.view if self.sitting else "setup"

    def keep(self) -> None:
        as_kept = json.dumps(self.record(), ensure_ascii=False, separators=(",", ":"))
        if len(as_kept) > LONGEST_RECORD:
            raise ChoiceError("That is more than this device can keep. Start a new night.")
        super().keep()

    # Typing

    def on_type(self, sent: Mapping[str, str]) -> None:
        name, _, text = sent["value"].partition("=")
        self.typed = {**self.typed, name: text}

    def take_typed(self, start: str, fields: Mapping[str, str]) -> dict[str, str]:
        """The fields whose names start so, which are then no longer waiting to be entered."""
        typed = {**self.typed, **fields}
        self.typed = {name: text for name, text in self.typed.items() if not name.startswith(start)}
        return {name: text for name, text in typed.items() if name.startswith(start)}

    def on_view(self, view: str) -> None:
        """What was typed is entered on the way out."""
        self.enter_names({})
        self.enter_counts(self.take_typed("count-", {}))
        self.view = view if view in ("deal", "settle") and self.sitting else "setup"

    # Setting up

    def enter_names(self, fields: Mapping[str, str]) -> None:
        typed = self.take_typed("name", fields)
        for person in self.evening.circle:
            old = self.evening.names[person]
            if (name := " ".join(typed.get(f"name-{person}", old).split())) != old:
                self.enter("name", person, name)
        for name in filter(str.strip, typed.get("names", "").split(",")):
            self.enter_for_next_hand("arrive", *name.split())

    def on_join(self, fields: Mapping[str, str]) -> None:
        if not fields["names"].replace(",", "").strip():
            raise ChoiceError("Type a name, or several with commas between them.")
        self.enter_names(fields)

    def on_rename(self, fields: Mapping[str, str] | str) -> None:
        self.enter_names({} if isinstance(fields, str) else fields)

    def on_sit(self, number: str) -> None:
        person = number_in(number, "A player")
        self.enter_for_next_hand("in" if person in self.evening.away else "out", person)

    def on_move(self, places: str) -> None:
        self.enter_for_next_hand("move", *(number_in(it, "A place") for it in places.split()))

    def on_remove(self, number: str) -> None:
        if (person := number_in(number, "A player")) in self.evening.circle:
            self.enter_for_next_hand("remove", person)

    def on_game(self, slug: str) -> None:
        self.slug = GAMES[slug].slug

    def on_rule(self, setting: str) -> None:
        game = with_rule(self.next_game, setting)
        text = rules_as_text(game, type(game)())
        if self.is_same_game:
            self.enter_for_next_hand("rules", text)
        ours = text if game.changed_rules else None
        self.house_rules = {**self.house_rules, device.key(game, "rules"): ours}

    def on_start(self, _: str) -> None:
        """The game that is under way carries on."""
        if self.view != "setup":
            return
        self.enter_names({})
        if not self.is_same_game:
            game = self.next_game
            self.enter("game", game.slug, rules_as_text(game, type(game)()), *self.evening.seating)
            self.at, self.picked = 0, ()
        self.view = "deal"

    # Dealing

    def on_next(self, _: str) -> None:
        if self.sitting and not self.evening.waiting and self.at != self.question_at:
            self.at = min(self.at + 1, self.last_prompt)

    def on_back(self, _: str) -> None:
        self.at = max(self.at - 1, 0)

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
            self.picked = ()

    def on_again(self, _: str) -> None:
        if self.evening.is_mid_hand:
            self.enter("again")
            self.at, self.picked = 0, ()

    def on_final(self, _: str) -> None:
        if self.sitting and not self.sitting.final:
            is_asking = self.at == self.question_at
            self.enter("final")
            self.at = (self.question_at or 0) if is_asking else self.at

    def on_share(self, _: str) -> None:
        self.enter("share")
        self.at, self.picked = 0, ()

    # Chips

    def on_buy(self, fields: Mapping[str, str]) -> None:
        typed = self.take_typed("buy-", fields)
        chips = read_chips("A buy-in", typed["buy-chips"], 1, MOST_CHIPS)
        self.enter("buy", number_in(typed["buy-person"], "A player"), chips)

    def on_count(self, fields: Mapping[str, str]) -> None:
        self.enter_counts(self.take_typed("count-", fields))

    def enter_counts(self, fields: Mapping[str, str]) -> None:
        """Any may be left blank. An old count stands again only as part of a whole set."""
        evening, people = self.evening, sorted(self.evening.bought)
        counts = {
            person: read_chips(f"{evening.names[person]}'s count", text, 0, MOST_CHIPS * 1_000)
            for person in people
            if (text := fields.get(f"count-{person}", "").strip())
        }
        is_whole = len(counts) == len(people)
        new = {
            person: chips
            for person, chips in counts.items()
            if chips != evening.counts.get(person) or (is_whole and evening.needs_count(person))
        }
        if new:
            self.enter("count", *(new.get(person, "-") for person in people))

    def on_undo(self, _: str) -> None:
        undone, cleared, place = "".join(self.log[-1:]), self.cleared, (self.at, self.picked)
        is_asking = self.at == self.question_at
        self.go_back_to(cleared or self.log[:-1])
        self.cleared = ()
        if cleared or not (self.sitting and self.evening.is_under_way):
            return
        if undone.startswith("say"):
            self.view, self.at = "deal", self.question_at or 0
        elif undone.startswith(KEEP_THE_PLACE):
            at, self.picked = place
            self.at = (self.question_at or 0) if is_asking else min(at, self.last_prompt)

    @property
    def last_prompt(self) -> int:
        return len(self.sitting.prompts) - 1 if self.sitting else 0

    def on_new(self, _: str) -> None:
        if self.sitting:
            self.cleared, self.typed, names = self.log, {}, self.evening.names
            self.go_back_to(tuple(f"join {names[person]}" for person in self.evening.circle))

    # Keeping

    def record(self) -> dict[str, Any] | None:
        if not (self.log or self.typed):
            return None
        place = {"view": self.view, "at": self.at, "game": self.slug}
        waiting = {"picked": list(self.picked), "typed": dict(self.typed)}
        return {"version": entries.VERSION, "entries": list(self.log), **place, **waiting}

    def for_device(self) -> Kept:
        cleared = {"version": entries.VERSION, "entries": list(self.cleared)}
        return {
            **self.house_rules,
            device.NIGHT: self.record(),
            device.LAST_NIGHT: cleared if self.cleared else None,
            device.TABLE: self.for_the_referee(),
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
            self.typed = {}
            return
        if record["version"] not in range(1, entries.VERSION + 1) or not all(
            isinstance(it, str) for it in record["entries"]
        ):
            raise ValueError("It is damaged, or was kept by a later release.")
        self.go_back_to(tuple(record["entries"]))
        self.typed = {}
        self.on_view(record["view"])
        self.typed = {name: str(text) for name, text in dict(record.get("typed", {})).items()}
        self.picked = tuple(map(int, record.get("picked", ())))
        self.on_game(record["game"])
        if self.sitting and not self.sitting.is_over:
            self.at = range(len(self.sitting.prompts))[record["at"]]
        self.cleared = tuple(map(str, cleared["entries"])) if cleared else ()

    def for_the_referee(self) -> dict[str, object] | None:
        """This hand, from the dealer's left, with whatever the tab knows about it."""
        if not (sitting := self.sitting) or sitting.is_over:
            return None
        game, table = sitting.game, sitting.opening
        seats = [table.seats[seat] for seat in table.order]
        known: dict[str, object] = {
            "game": game.slug,
            "rules": rules_as_text(game, type(game)()),
            "hand": self.evening.hands,
            "names": [seat.name for seat in seats],
        }
        if game.has_lives:
            return known | {"chips": [seat.chips for seat in seats]}
        if not sitting.tab.is_kept:
            return known
        stayed = sitting.tab.stayed_in(table, sitting.answers)
        folded = [place for place, seat in enumerate(table.order) if seat not in stayed]
        return known | {"pot": table.pot, "final": sitting.final, "folded": folded}
