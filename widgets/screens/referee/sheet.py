"""What has been entered, exactly as it was typed, and how it is read into a table."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from kit import Card, Game, KitError, TableError
from kit.cards import DECK, Slot, known, read_slots
from kit.course.examples import sample
from kit.engine.position import LARGEST_POT
from kit.engine.seating import DEFAULT_NAMES, read_names
from kit.engine.table import short_name
from kit.errors import quoted
from kit.reading.amounts import read_chips
from kit.reading.cards import mentions
from kit.reading.text import bare, tidy
from kit.words import counted, listed

BOARD, POT, FINAL = "the-board", "the-pot", "the-final"
DEAD, ALL_IN = "the-dead", "the-stakes"
CARDS = "hand-", BOARD
"""How the names of the fields that hold cards start."""
NO_CARDS = "none"
"""What is typed for a hand that has run out, since a blank is a hand that isn't known."""
ENTRIES, LONGEST_ENTRY = ("name-", "hand-", "said-", "team-", "chips-", "the-"), 2_000


class Fault(KitError):
    """Something wrong with what was entered, and the fields to point at."""

    def __init__(self, message: str, *fields: str) -> None:
        super().__init__(message)
        self.fields = fields


@contextmanager
def pointing_at(*fields: str) -> Iterator[None]:
    """Turn any refusal into a `Fault` in these fields."""
    try:
        yield
    except Fault:
        raise
    except KitError as error:
        raise Fault(str(error), *fields) from None


def read_entries(fields: Mapping[str, str]) -> dict[str, str]:
    """Those of a form's fields, or a link's, that belong on a sheet."""
    entries = {name: text for name, text in fields.items() if name.startswith(ENTRIES)}
    if too_long := [text for text in entries.values() if len(text) > LONGEST_ENTRY]:
        raise TableError(f"{quoted(too_long[0])} is over {LONGEST_ENTRY:,} characters long.")
    return entries


@dataclass(frozen=True)
class Sheet:
    """Entries are kept by field, also those that this game or table has no use for just now."""

    game: Game
    players: int
    entries: Mapping[str, str] = field(default_factory=dict)
    from_example: frozenset[str] = frozenset()
    """The fields that the example filled, and that nobody has changed since."""

    @classmethod
    def example(cls, game: Game) -> "Sheet":
        _, hands, board, pot = sample(game)
        blank, entries = cls(game, len(hands)), {BOARD: board, POT: pot}
        for seat, (hand, said) in enumerate(hands.items()):
            entries |= {f"hand-{seat}": hand, f"said-{seat}": said}
        entries = blank.first_choices | {name: text for name, text in entries.items() if text}
        return cls(game, len(hands), entries, frozenset(entries))

    @classmethod
    def at_table(cls, game: Game, table: Mapping[str, Any]) -> "Sheet":
        """With no cards yet, for the hand that "Deal it for real" has noted on the device."""
        names = read_names(table["names"], game.title, game.table_sizes)
        entries = {POT: str(table.get("pot", "")), FINAL: "on" if table.get("final") else ""}
        entries |= {f"name-{seat}": name for seat, name in enumerate(names)}
        entries |= {
            f"chips-{seat}": str(chips) for seat, chips in enumerate(table.get("chips", ()))
        }
        entries |= {f"said-{seat}": "fold" for seat in table.get("folded", ())}
        return cls(game, len(names), read_entries(entries))

    def __getitem__(self, name: str) -> str:
        return self.entries.get(name, "")

    def with_entries(self, entries: Mapping[str, str]) -> "Sheet":
        example = self.from_example.difference(entries)
        return replace(self, entries={**self.entries, **entries}, from_example=example)

    def own(self, *starts: str) -> dict[str, str]:
        """What somebody has entered: all of it, or in the fields whose names start so."""
        return {
            name: text
            for name, text in self.entries.items()
            if text and name not in self.from_example and name.startswith(starts or ENTRIES)
        }

    @property
    def is_example(self) -> bool:
        """Whether all of its cards are still the example's."""
        with_cards = {name for name in self.entries if name.startswith(CARDS)}
        return bool(with_cards) and with_cards <= self.from_example

    def under(self, game: Game, players: int | None = None) -> "Sheet":
        """For another game, or other house rules. An example makes way for one that suits them."""
        if self.is_example:
            changed = self.entries.keys() - self.from_example
            sheet = Sheet.example(game).with_entries({name: self[name] for name in changed})
        elif game.slug == self.game.slug:
            sheet = replace(self, game=game)
        else:
            sheet = Sheet(game, self.players, self.own())
        fitting = (size for size in game.table_sizes if size >= (players or sheet.players))
        return replace(sheet, players=next(fitting, game.table_sizes[-1]))

    def without_example(self) -> "Sheet":
        """Its pot stays. So do its declarations or its teams, if somebody has gone over those."""
        stays = {POT}
        for starts in ("said-", FINAL), ("team-",):
            if self.own(*starts):
                stays |= {name for name in self.from_example if name.startswith(starts)}
        gone = self.from_example - stays
        entries = {name: text for name, text in self.entries.items() if name not in gone}
        return replace(self, entries=entries, from_example=self.from_example & {POT})

    # The fields

    @property
    def card_fields(self) -> list[str]:
        hands = [f"hand-{seat}" for seat in range(self.players)]
        return [*hands, BOARD] if max(self.game.board_sizes) else hands

    @property
    def has_pot(self) -> bool:
        return self.game.usual_pot(self.players) > 0

    @property
    def sayings(self) -> tuple[str, ...]:
        ways_to_stay = self.game.declarations or ("in",)
        return (*ways_to_stay, "fold") if self.game.can_fold else ways_to_stay

    def name(self, seat: int) -> str:
        usual = DEFAULT_NAMES[seat] if seat < len(DEFAULT_NAMES) else f"Player {seat + 1}"
        return self[f"name-{seat}"].strip() or usual

    def said(self, seat: int) -> str:
        """Empty if it is still to be entered. With nothing to declare, a player is in."""
        if self[f"said-{seat}"] in self.sayings:
            return self[f"said-{seat}"]
        return "" if self.game.declarations else "in"

    @property
    def team_letters(self) -> list[str]:
        teams = self.players // 2 if self.game.has_teams else 0
        return [chr(ord("A") + team) for team in range(teams)]

    def team(self, seat: int) -> str:
        return self[f"team-{seat}"] if self[f"team-{seat}"] in self.team_letters else ""

    @property
    def first_choices(self) -> dict[str, str]:
        """The first declaration for everybody, and teams of neighbours."""
        entries = {f"said-{seat}": self.sayings[0] for seat in range(self.players)}
        for team, letter in enumerate(self.team_letters):
            entries |= {f"team-{2 * team}": letter, f"team-{2 * team + 1}": letter}
        return entries

    def question(self, seat: int) -> Fault | None:
        """What a seat still needs beside its cards."""
        name = short_name(self.name(seat))
        if not self.said(seat):
            return Fault(f"Choose what {name} said: {listed(self.sayings, 'or')}.", f"said-{seat}")
        if self.game.has_teams and not self.team(seat):
            return Fault(f"Choose {name}'s team.", f"team-{seat}")
        return None

    @property
    def first_question(self) -> Fault | None:
        return next(filter(None, map(self.question, range(self.players))), None)

    def owner(self, name: str) -> str:
        """A field of cards, in words."""
        if name == BOARD:
            return "the middle"
        return f"{short_name(self.name(self.card_fields.index(name)))}'s hand"

    def size(self, name: str, at_least: int = 0) -> int:
        """How many cards a field takes, if it can take this many."""
        sizes = self.game.board_sizes if name == BOARD else [self.game.hand_size]
        return next((size for size in sizes if size >= at_least), sizes[-1])

    def holders(self) -> dict[Card, str]:
        """The field that each card is in, passing over any typos."""
        found: dict[Card, str] = {}
        for name in self.card_fields:
            numbers = (mention.number for mention in mentions(self[name]))
            found = {DECK[number]: name for number in numbers if number is not None} | found
        return found

    # Reading

    def slots(self, name: str) -> tuple[Slot, ...]:
        with pointing_at(name):
            return () if self.is_empty(name) else read_slots(self[name])

    def is_empty(self, name: str) -> bool:
        return bool(self.game.shows_less) and bare(self[name]) == NO_CARDS

    def as_shown(self) -> dict[str, Any]:
        """The arguments of `judge`, with each hand no longer than it was entered."""
        position = self.position()
        for seat in range(self.players) if self.game.shows_less else ():
            name = f"hand-{seat}"
            if self.slots(name) or self.is_empty(name) or self.game.has_teams:
                position["hands"][seat] = self.slots(name)
        seats = range(self.players)
        if self.has_stakes:
            position["stakes"] = [self.chips(place, "") for place in seats]
        elif self.game.has_lives:
            position["chips"] = [
                self.chips(place, str(self.game.starting_chips)) for place in seats
            ]
        return position

    def suspects(self) -> list[str]:
        """What to point at when sound entries don't make a showdown."""
        if not self.has_stakes:
            return self.card_fields
        return [f"chips-{max(range(self.players), key=lambda place: self.chips(place, ''))}"]

    @property
    def has_stakes(self) -> bool:
        return self.game.has_side_pots and self[ALL_IN] == "on"

    def chips(self, seat: int, usual: str) -> int:
        name, whose = f"chips-{seat}", short_name(self.name(seat))
        with pointing_at(name):
            if not (typed := tidy(self[name]).strip() or usual):
                raise TableError(f"Say how much {whose} put in during the whole hand.")
            return read_chips(
                f"{whose}'s chips", typed, int(self.said(seat) != "fold"), LARGEST_POT
            )

    def position(self) -> dict[str, Any]:
        """The arguments of `odds`. Cards that are left out are unknown."""
        piles = self.piles()
        return {
            "names": self.names(),
            "hands": [piles[f"hand-{seat}"] for seat in range(self.players)],
            "board": piles.get(BOARD, ()),
            "declarations": [self.said(seat) or "in" for seat in range(self.players)],
            "pot": self.pot(),
            "final": self.game.has_final_hand and self[FINAL] == "on",
            "teams": self.teams() if self.game.has_teams else None,
        }

    def piles(self) -> dict[str, tuple[Slot, ...]]:
        piles: dict[str, tuple[Slot, ...]] = {}
        for name in self.card_fields:
            slots = self.slots(name)
            for other, pile in piles.items():
                if twice := [card for card in known(slots) if card in pile]:
                    places = f"{self.owner(other)} and in {self.owner(name)}"
                    raise Fault(
                        f"{twice[0].label} is in {places}, but a deck has one.", name, other
                    )
            size = self.size(name, len(slots))
            piles[name] = slots + (None,) * (size - len(slots))
            with pointing_at(name):
                if name == BOARD:
                    self.game.read_board(piles[name])
                elif len(slots) > size:
                    most = f"A hand of {self.game.title} has {counted(size, 'card')}"
                    raise TableError(f"{most}, and {self.owner(name)} has {len(slots)}.")
        return piles

    def names(self) -> Sequence[str]:
        names = [self.name(seat) for seat in range(self.players)]
        for count in range(1, self.players + 1):
            with pointing_at(f"name-{count - 1}"):
                read_names(names[:count], self.game.title, [count])
        return names

    def pot(self) -> int | None:
        if self.has_stakes or not (self.has_pot and tidy(self[POT]).strip()):
            return None
        with pointing_at(POT):
            return read_chips("The pot", self[POT], 0, LARGEST_POT)

    def teams(self) -> list[list[int]]:
        if question := self.first_question:
            raise question
        seats = range(self.players)
        teams = {team: [s for s in seats if self.team(s) == team] for team in self.team_letters}
        letter = max(teams, key=lambda team: len(teams[team]))
        if len(crowd := teams[letter]) > 2:
            fields = (f"team-{seat}" for seat in reversed(crowd))
            raise Fault(f"Team {letter} has {len(crowd)} players, and a team is two.", *fields)
        return list(teams.values())
