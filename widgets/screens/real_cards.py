"""A night with real cards: what the dealer can do, and the log of it that the device keeps."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Self

from kit import ChoiceError, Game, KitError
from kit.engine.reading import read_chips
from kit.engine.rules import MOST_CHIPS
from kit.teaching.tab import Evening, Sitting
from widgets.screens.codec import Unsaved, decode
from widgets.screens.controls import number_in
from widgets.screens.game_links import game_named, our_games, stored_name
from widgets.screens.house_rules import (
    rules_as_text,
    rules_for_device,
    under_kept_rules,
    with_rule,
    with_rules,
)
from widgets.screens.offer import FIRST_GAME, Offer, on_offer
from widgets.screens.screen import (
    LAST_NIGHT_KEY,
    NIGHT_KEY,
    STARTED_AFRESH,
    TABLE_KEY,
    Action,
    Kept,
    Screen,
)

LOG_VERSION = 2
"""Version 1 has fewer verbs, which mean the same."""
MOST_CHARACTERS = 18_000  # a device keeps little more, and the counts must still fit
ABOUT_A_PERSON: dict[str, tuple[Callable[..., Evening], str]] = {
    "in": (Evening.seated, "{} sitting in"),
    "out": (Evening.sitting_out, "{} sitting out"),
    "remove": (Evening.without, "removing {}"),
    "move": (Evening.moving, "moving {}"),
    "buy": (Evening.buying, "{}'s buy-in"),
}


def entered(evening: Evening, entry: str) -> Evening:
    """The night after one more line of its log. People go by their numbers, but 'say' takes seats.

    join Ann, arrive Ann      named; or named and dealt into the game under way
    in 0, out 0, remove 0     sits in, sits out or leaves
    name 0 Anna, move 0 2     another name, or another place round the table
    game NAME RULES 0 1 2     a new game, by its `stored_name`
    rules RULES               other house rules for the game under way
    later ENTRY               made during a hand, and so for the next one
    hand, say 0 2, final, again, share, buy 0 100, count 90 - 110
    """
    verb, _, rest = entry.partition(" ")
    words = rest.split()
    match verb:
        case "later":
            return entered(evening.beginning(), rest)
        case "join":
            return evening.joined_by(rest)
        case "arrive":
            evening = evening.joined_by(rest)
            return evening.seated(evening.circle[-1])
        case "name":
            return evening.renaming(int(words[0]), " ".join(words[1:]))
        case "game":
            name, rules, *people = words
            return evening.playing(with_rules(game_named(name)(), rules), map(int, people))
        case "rules" if evening.game:
            return replace(evening, game=with_rules(type(evening.game)(), rest))
        case "again":
            return evening.redealing()
        case "count":
            return evening.counting(None if word == "-" else int(word) for word in words)
    if verb in ABOUT_A_PERSON:
        return ABOUT_A_PERSON[verb][0](evening, *map(int, words))
    return evening.at_the_table(verb, tuple(map(int, words)))


def replayed(entries: Iterable[str]) -> Evening:
    return reduce(entered, entries, Evening())


LONGEST_RECORD = 19_900
"""As the device counts it."""
KEEP_THE_PLACE = "buy", "count", "name", "later", "final"
"""The entries that leave the hand at the prompt that it has got to."""


@dataclass(frozen=True)
class RealCardsState(Screen):
    """All of `RealCardsScreen` but its page. The device keeps the night, and not the tab."""

    title = "Deal it for real"

    log: Unsaved[tuple[str, ...]] = ()
    """Every entry of the night."""
    evening: Unsaved[Evening] = field(default_factory=Evening)
    """What they add up to."""
    chosen: Unsaved[str] = FIRST_GAME
    """The `stored_name` of the game that is chosen."""
    at: Unsaved[int] = 0
    """The prompt on show."""
    view: Unsaved[str] = "setup"
    """Or 'deal', or 'settle'."""
    picked: Unsaved[tuple[int, ...]] = ()
    """The seats that are tapped, and not yet entered."""
    typed: Unsaved[Mapping[str, str]] = field(default_factory=dict)
    """By field, what is typed and not yet entered."""
    cleared: Unsaved[tuple[str, ...]] = ()
    """The night that a new one replaced, until something is entered."""
    house_rules: Unsaved[Mapping[str, object]] = field(default_factory=dict)
    """As the device has them."""
    our_games: Unsaved[tuple[type[Game], ...]] = ()

    @property
    def offer(self) -> Offer:
        """The game under way stays on it, even if the device keeps that no longer."""
        playing = [type(self.evening.game)] if self.evening.game else []
        return on_offer([*self.our_games, *playing, game_named(self.chosen)])

    @property
    def sitting(self) -> Sitting | None:
        return self.evening.sitting

    @property
    def is_same_game(self) -> bool:
        """Whether the game that is chosen is the one under way."""
        game = self.evening.game
        return (
            game is not None
            and self.evening.is_under_way
            and game.slug == game_named(self.chosen).slug
        )

    @property
    def next_game(self) -> Game:
        if self.evening.game and self.is_same_game:
            return self.noted(self.evening.game)
        return under_kept_rules(game_named(self.chosen), self.house_rules)

    def noted(self, game: Game) -> Game:
        """With the device's note, which the night's record has no need to repeat."""
        return game.with_note(under_kept_rules(type(game), self.house_rules).table_note)

    @property
    def question_at(self) -> int | None:
        """The prompt at which something must next be entered."""
        if not (self.sitting and (asked := self.sitting.question)):
            return None
        return next(at for at, prompt in enumerate(self.sitting.prompts) if prompt.kind == asked.at)

    @property
    def is_asking(self) -> bool:
        return self.at == self.question_at

    @property
    def last_prompt(self) -> int:
        return len(self.sitting.prompts) - 1 if self.sitting else 0

    def update(self, action: str, value: Any = "") -> Self:
        screen = super().update(action, value)
        as_kept = json.dumps(screen.record(), ensure_ascii=False, separators=(",", ":"))
        if len(as_kept) > LONGEST_RECORD:
            raise ChoiceError("That is more than this device can keep. Start a new night.")
        return screen

    def entering(self, *words: object) -> Self:
        entry = " ".join(map(str, words))
        is_full = len(json.dumps([*self.log, entry])) > MOST_CHARACTERS
        if is_full and words[0] not in ("share", "count"):
            raise ChoiceError("This night's record is full. Settle up, and start a new night.")
        evening = entered(self.evening, entry)
        return replace(self, evening=evening, log=(*self.log, entry), cleared=())

    def entering_for_next_hand(self, *words: object) -> Self:
        """A hand that has been dealt is played out by those who were dealt in."""
        has_begun = self.evening.is_under_way and (self.at or self.picked)
        return self.entering("later", *words) if has_begun else self.entering(*words)

    def at_first_prompt(self) -> Self:
        return replace(self, at=0, picked=())

    def with_log(self, log: tuple[str, ...]) -> Self:
        evening = replayed(log)
        view = self.view if evening.sitting else "setup"
        return replace(self, evening=evening, log=log, view=view).at_first_prompt()

    # Typing

    def on_type(self, sent: Mapping[str, str]) -> Self:
        name, _, text = sent["value"].partition("=")
        return replace(self, typed={**self.typed, name: text})

    def taking_typed(self, start: str, fields: Mapping[str, str]) -> tuple[Self, dict[str, str]]:
        """The screen with no field waiting whose name starts so, and all that was typed."""
        waiting = {name: text for name, text in self.typed.items() if not name.startswith(start)}
        return replace(self, typed=waiting), {**self.typed, **fields}

    def on_view(self, view: str) -> Self:
        """What was typed is entered on the way out."""
        screen = self.on_rename({}).on_count({})
        is_open = view in ("deal", "settle") and screen.sitting
        return replace(screen, view=view if is_open else "setup")

    # Setting up

    def on_rename(self, fields: Mapping[str, str] | str) -> Self:
        """Enter every name that has been typed: the changed ones, and then the new ones."""
        screen, typed = self.taking_typed("name", {} if isinstance(fields, str) else fields)
        for person in self.evening.circle:
            old = self.evening.names[person]
            if (name := " ".join(typed.get(f"name-{person}", old).split())) != old:
                screen = screen.entering("name", person, name)
        for name in filter(str.strip, typed.get("names", "").split(",")):
            screen = screen.entering_for_next_hand("arrive", *name.split())
        return screen

    def on_join(self, fields: Mapping[str, str]) -> Self:
        if not fields["names"].replace(",", "").strip():
            raise ChoiceError("Type a name, or several with commas between them.")
        return self.on_rename(fields)

    def on_sit(self, number: str) -> Self:
        person = number_in(number, "A player")
        return self.entering_for_next_hand("in" if person in self.evening.away else "out", person)

    def on_move(self, places: str) -> Self:
        numbers = (number_in(place, "A place") for place in places.split())
        return self.entering_for_next_hand("move", *numbers)

    def on_remove(self, number: str) -> Self:
        if (person := number_in(number, "A player")) not in self.evening.circle:
            return self
        return self.entering_for_next_hand("remove", person)

    def on_game(self, slug: str) -> Self:
        return replace(self, chosen=stored_name(self.offer[slug].kind))

    def on_rule(self, setting: str) -> Self:
        game = with_rule(self.next_game, setting)
        screen = replace(self, house_rules={**self.house_rules, **rules_for_device(game)})
        if not self.is_same_game:
            return screen
        return screen.entering_for_next_hand("rules", rules_as_text(game.without_note))

    def first_moves(self) -> list[Action]:
        """Whoever deals before giving names hears so at once, and can type while Python loads."""
        return [] if self.log else [("start", "")]

    def on_start(self, _: str) -> Self:
        """The game that is under way carries on."""
        if self.view != "setup":
            return self
        screen = self.on_rename({})
        if not screen.is_same_game:
            game = screen.next_game.without_note
            screen = screen.entering(
                "game", stored_name(game), rules_as_text(game), *screen.evening.seating
            )
            screen = screen.at_first_prompt()
        return replace(screen, view="deal")

    # Dealing

    def on_next(self, _: str) -> Self:
        if not self.sitting or self.evening.waiting or self.is_asking:
            return self
        return replace(self, at=min(self.at + 1, self.last_prompt))

    def on_back(self, _: str) -> Self:
        return replace(self, at=max(self.at - 1, 0))

    def on_skip(self, _: str) -> Self:
        return replace(self, at=self.question_at or self.at)

    def on_hand(self, _: str) -> Self:
        # Not at the first prompt, so that a double tap passes the deal only once.
        return replace(self.entering("hand"), at=0) if self.at else self

    def on_pick(self, seat: str) -> Self:
        return replace(self, picked=tuple(sorted({*self.picked} ^ {number_in(seat, "A seat")})))

    def on_say(self, who: str) -> Self:
        if not self.is_asking:
            return self
        screen = self.entering("say", *(() if who == "nobody" else self.picked))
        is_same_hand = screen.sitting and screen.sitting.answers
        return replace(screen, at=self.at + 1 if is_same_hand else 0, picked=())

    def on_again(self, _: str) -> Self:
        return self.entering("again").at_first_prompt() if self.evening.is_mid_hand else self

    def on_final(self, _: str) -> Self:
        if not self.sitting or self.sitting.final:
            return self
        screen = self.entering("final")
        return replace(screen, at=screen.question_at or 0) if self.is_asking else screen

    def on_share(self, _: str) -> Self:
        return self.entering("share").at_first_prompt()

    # Chips

    def on_buy(self, fields: Mapping[str, str]) -> Self:
        screen, typed = self.taking_typed("buy-", fields)
        chips = read_chips("A buy-in", typed["buy-chips"], 1, MOST_CHIPS)
        return screen.entering("buy", number_in(typed["buy-person"], "A player"), chips)

    def on_count(self, fields: Mapping[str, str]) -> Self:
        """Any may be left blank. An old count stands again only as part of a whole set."""
        screen, typed = self.taking_typed("count-", fields)
        evening, people = self.evening, sorted(self.evening.bought)
        counts = {
            person: read_chips(f"{evening.names[person]}'s count", text, 0, MOST_CHIPS * 1_000)
            for person in people
            if (text := typed.get(f"count-{person}", "").strip())
        }
        is_whole = len(counts) == len(people)
        new = {
            person: chips
            for person, chips in counts.items()
            if chips != evening.counts.get(person) or (is_whole and evening.needs_count(person))
        }
        if not new:
            return screen
        return screen.entering("count", *(new.get(person, "-") for person in people))

    # Going back

    def on_undo(self, _: str) -> Self:
        undone = "".join(self.log[-1:])
        screen = replace(self.with_log(self.cleared or self.log[:-1]), cleared=())
        if self.cleared or not (screen.sitting and screen.evening.is_under_way):
            return screen
        if undone.startswith("say"):
            return replace(screen, view="deal", at=screen.question_at or 0)
        if not undone.startswith(KEEP_THE_PLACE):
            return screen
        at = (screen.question_at or 0) if self.is_asking else min(self.at, screen.last_prompt)
        return replace(screen, at=at, picked=self.picked)

    def on_new(self, _: str) -> Self:
        if not self.sitting:
            return self
        joining = tuple(f"join {self.evening.names[person]}" for person in self.evening.circle)
        return replace(self.with_log(joining), cleared=self.log, typed={})

    # The device

    def record(self) -> dict[str, Any] | None:
        if not (self.log or self.typed):
            return None
        place = {"view": self.view, "at": self.at, "game": self.chosen}
        waiting = {"picked": list(self.picked), "typed": dict(self.typed)}
        return {"version": LOG_VERSION, "entries": list(self.log), **place, **waiting}

    def for_device(self) -> Kept:
        cleared = {"version": LOG_VERSION, "entries": list(self.cleared)}
        return {
            **self.house_rules,
            NIGHT_KEY: self.record(),
            LAST_NIGHT_KEY: cleared if self.cleared else None,
            TABLE_KEY: self.for_the_referee(),
        }

    def from_device(self, kept: Kept) -> Self:
        rules = {key: text for key, text in kept.items() if key.endswith("/rules")}
        screen = replace(self, house_rules=rules, our_games=tuple(our_games(kept)))
        if (record := kept.get(NIGHT_KEY)) == self.record():
            return screen
        try:
            return screen.with_record(record, kept.get(LAST_NIGHT_KEY))
        except (KitError, ValueError, LookupError, TypeError):
            return replace(screen, notice=STARTED_AFRESH)

    def with_record(self, record: Any, cleared: Any) -> Self:
        if record is None:
            return replace(self.with_log(()), typed={})
        if record["version"] not in range(1, LOG_VERSION + 1):
            raise ValueError("It was kept by a later release.")
        screen = self.with_log(decode(tuple[str, ...], record["entries"]))
        chosen = stored_name(game_named(record["game"]))
        screen = replace(screen, typed={}, chosen=chosen).on_view(record["view"])
        is_dealing = screen.sitting and not screen.sitting.is_over
        return replace(
            screen,
            at=range(screen.last_prompt + 1)[record["at"]] if is_dealing else 0,
            typed={name: str(text) for name, text in dict(record.get("typed", {})).items()},
            picked=tuple(map(int, record.get("picked", ()))),
            cleared=tuple(map(str, cleared["entries"])) if cleared else (),
        )

    def for_the_referee(self) -> dict[str, object] | None:
        """This hand, from the dealer's left, with whatever the tab knows about it."""
        if not (sitting := self.sitting) or sitting.is_over:
            return None
        game, table = sitting.game, sitting.opening
        seats = [table.seats[seat] for seat in table.order]
        known: dict[str, object] = {
            "game": stored_name(game),
            "rules": rules_as_text(self.noted(game)),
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
