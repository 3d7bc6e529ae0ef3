"""What has been entered for the referee, as a value and as a link, and the ruling on it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup

from kit import Card, Game, KitError, Step, StepKind, TableError, Verdict
from kit.engine.cards import DECK, Slot, known, mentions, read_slots
from kit.engine.errors import UnknownName, quoted
from kit.engine.game import LARGEST_POT, Unshown, read_position
from kit.engine.hands import MOST_CARDS
from kit.engine.reading import bare, read_chips, tidy
from kit.engine.recipes import Face, Recipe, Verb
from kit.engine.table import DEFAULT_NAMES, Notes, Seat, Table, read_names, short_name
from kit.engine.verdict import Odds, outcome
from kit.engine.words import capital, counted, listed
from kit.games import is_from_recipe
from kit.teaching.examples import sample
from kit.work import Work
from widgets import draw
from widgets.markup import Child, join, tag
from widgets.screens.controls import figures, number_in, rule_in_full, sentence, sentences, small
from widgets.screens.game_links import game_named, stored_name
from widgets.screens.house_rules import rules_as_text, with_rules
from widgets.screens.tabletop import percent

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

    def label(self, saying: str) -> str:
        """Where players say in or out, and never bet, nobody calls it folding."""
        return (
            "out" if saying == "fold" and self.plan and not self.plan.having(Verb.BET) else saying
        )

    @property
    def plan(self) -> Recipe | None:
        return getattr(self.game, "plan", None) if is_from_recipe(self.game) else None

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
            sayings = listed(map(self.label, self.sayings), "or")
            return Fault(f"Choose what {name} said: {sayings}.", f"said-{seat}")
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

    def size(self, name: str, cards: Sequence[Slot] = ()) -> int:
        """How many cards a field takes, if it can begin with these. Some cards bring another."""
        if name == BOARD:
            sizes = self.game.board_sizes
            return next((size for size in sizes if size >= len(cards)), sizes[-1])
        usual = self.game.hand_size
        for size in range(max(usual, len(cards)), MOST_CARDS + 1):
            if self.can_hold([*cards, *[None] * (size - len(cards))]):
                return size
        return usual

    def can_hold(self, cards: Sequence[Slot], has_folded: bool = False) -> bool:
        with suppress(KitError):
            status = "folded" if has_folded else "in"
            self.game.check_hand(Seat("", 0, cards=tuple(cards), status=status))
            return True
        return False

    def face_up(self, cards: Sequence[Slot] = ()) -> list[int]:
        """The places in a hand that lay face up, in a game where that can change who wins."""
        plan = self.plan
        if not plan or not (plan.goes_by_faces or plan.extra is not None):
            return []
        return [at for at, face in enumerate(plan.faces(cards)) if face != Face.DOWN]

    @property
    def needs_folded_cards(self) -> bool:
        """Whether a card that was dealt face up counts even after its holder has folded."""
        return bool(self.plan and self.plan.wild.after)

    @property
    def about_order(self) -> str:
        """How to enter a hand, where its order matters."""
        if not (self.plan and (places := self.face_up())):
            return ""
        numbers = listed(at + 1 for at in places)
        words = [
            f"Order matters. The face-up cards go in place{'s' if places[1:] else ''} {numbers}."
        ]
        if self.plan.extra is not None:
            words.append("An extra card goes just after the deal that brought it.")
        if self.needs_folded_cards:
            words.append("Give a folded player's face-up cards too, with ?? for the others.")
        return " ".join(words)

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
            size = self.size(name, slots)
            if name != BOARD and slots and self.said(self.card_fields.index(name)) == "fold":
                size = len(slots) if self.can_hold(slots, has_folded=True) else size
            piles[name] = slots + (None,) * (size - len(slots))
            with pointing_at(name):
                if name == BOARD:
                    self.game.read_board(piles[name])
                elif len(slots) > size and self.plan and self.plan.extra is not None:
                    whose = self.name(self.card_fields.index(name))
                    self.game.check_hand(Seat(whose, 0, cards=slots))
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


LINK_VERSION, LONGEST_LINK = "1", 50_000


def sheet_as_text(sheet: Sheet) -> str:
    """Only the seats in use. The count of players comes last, so a link that is cut short shows."""
    places = {*map(str, range(sheet.players)), "board", "pot", "final", "dead", "stakes"}
    entries = {
        name: entry for name, entry in sheet.entries.items() if name.partition("-")[2] in places
    }
    fields = {
        "game": stored_name(sheet.game),
        "rules": rules_as_text(sheet.game),
        **{name: text for name, text in sorted(entries.items()) if text},
        "players": sheet.players,
    }
    return f"{LINK_VERSION}&{urlencode(fields)}"


def read_sheet(text: str, own: Iterable[type[Game]] = ()) -> Sheet:
    if len(text) > LONGEST_LINK:
        raise TableError(f"A link to a verdict has at most {LONGEST_LINK:,} characters.")
    version, _, rest = text.partition("&")
    fields = dict(parse_qsl(rest))
    if version != LINK_VERSION or not {"game", "rules", "players"} <= set(fields):
        raise TableError("That link has been cut short, or comes from a newer Kitchen Table.")
    try:
        kind = game_named(fields["game"], own)
    except UnknownName:
        name = quoted(fields["game"])
        raise TableError(f"That link is for a game that isn't here: {name}.") from None
    game = with_rules(kind(), fields["rules"])
    names = read_names(number_in(fields["players"], "Players"), game.title, game.table_sizes)
    # In a link, a menu that names none of its options stands for the first.
    sheet = Sheet(game, len(names), read_entries(fields))
    chosen = {f"said-{seat}": sheet.said(seat) for seat in range(sheet.players)}
    chosen |= {f"team-{seat}": sheet.team(seat) for seat in range(sheet.players)}
    firsts = sheet.first_choices.items()
    return sheet.with_entries({name: first for name, first in firsts if not chosen[name]})


SHARPER = 50
"""How many times as many deals the learner may ask for."""


@dataclass(frozen=True)
class Ruling:
    game: Game
    table: Table
    verdict: Verdict | None = field(compare=False)
    odds: Odds | None = field(default=None, compare=False)
    assumes: str = ""
    told: object = None
    """The entries behind a verdict, whose own table may have lost some of them."""

    @classmethod
    def of(cls, sheet: Sheet) -> "Ruling":
        game, position = sheet.game, sheet.position()
        if set(position["declarations"]) == {"fold"} and not game.all_may_fold:
            last = f"said-{sheet.players - 1}"
            raise Fault("Everyone has folded, but the last player in never does.", last)
        shown = sheet.as_shown()
        hands = {"hands": shown["hands"]}
        with pointing_at(BOARD):
            table = read_position(game, **position, short=game.all_may_fold)
            try:
                game.check(game.as_shown(read_position(game, **position | hands, short=True)))
            except KitError as error:
                raise sheet.first_question or error from None
        with pointing_at(*sheet.suspects()), suppress(Unshown):
            verdict, is_short = game.judge(**shown), shown["hands"] != position["hands"]
            return cls(
                game, table, verdict, assumes=game.shows_less if is_short else "", told=shown
            )
        with pointing_at(DEAD):
            table = read_position(game, **position, dead=sheet[DEAD])
        if not game.missing(table) or any(map(sheet.is_empty, sheet.card_fields)):
            raise Fault("A verdict needs more of the cards that were turned up.", BOARD)
        return cls(game, table, None)

    def estimating(self) -> Work[Odds]:
        """The first odds, or else sharper ones: exact, if counting every deal is no more work."""
        from kit.odds.estimate import MOST_DEALS, estimating  # they bring NumPy with them
        from kit.odds.scorer import scorer_for

        trials, exact = None, None
        if self.odds:
            scorer = scorer_for(self.game, self.table)
            trials = min(SHARPER * self.odds.trials, MOST_DEALS // scorer.slowness)
            if scorer.effort <= trials * scorer.slowness:
                trials, exact = None, True
        with pointing_at(BOARD):
            yield from estimating(self.game, self.table, trials, exact=exact, with_outcomes=True)

    # Rendering

    @property
    def headline(self) -> str:
        if not self.verdict:
            return f"A verdict needs {self.game.missing(self.table)}. Here are the odds."
        table, parts, won = self.table, [], list(self.verdict.wins)
        for reason in self.verdict.reasons:
            for seat, chips in reason.chips if reason.kind == StepKind.RETURN else ():
                won[seat] -= chips
        for verb, amounts in (("take", won), ("pay", self.verdict.pays)):
            for chips in sorted(set(amounts) - {0}, reverse=True):
                names = [table.name(seat) for seat, n in enumerate(amounts) if n == chips]
                does = f"each {verb}" if names[1:] else f"{verb}s"
                parts.append(f"{listed(names)} {does} {counted(chips)}.")
        also_told = StepKind.RETURN, StepKind.OUT
        parts += [step.text for step in self.verdict.steps if step.kind in also_told]
        return " ".join(parts) or self.verdict.steps[-1].text

    def step(self, at: int | None = None) -> Step:
        """One sentence of the verdict on the table, or else all of it at once."""
        if not self.verdict:
            return Step(self.game, next(iter(self.game.rules)), "", {}, self.table)
        steps = self.verdict.steps
        return outcome(steps) if at is None else steps[at]

    def picture(self, at: int | None = None, narrow: bool = False) -> Markup:
        if self.verdict:
            return draw.table(self.step(at), narrow=narrow)
        shares, exact = (self.odds.share, self.odds.exact) if self.odds else ((), False)
        seats = {seat: percent(shares[seat], exact) for seat in self.table.live if shares}
        return draw.table(
            self.step(),
            narrow=narrow,
            chances=draw.Chances(seats) if seats else None,
            notes=Notes(),
        )

    def render(self, at: int | None, narrow: bool, progress: Child) -> Markup:
        picture = tag("div", self.picture(at, narrow), cls="kt-picture")
        if not self.verdict:
            return join(sentence(self.headline), picture, self.chances(), progress)
        steps = self.verdict.steps
        rule = small("Pick a sentence to see it on the table, with its rule.")
        told = sentences(steps, -1 if at is None else at, "show")
        return join(
            sentence(self.headline),
            small(self.assumes),
            picture,
            told,
            rule if at is None else rule_in_full(steps[at].rule),
        )

    def chances(self) -> Child:
        odds = self.odds
        if not odds:
            return small("Working out the odds…")
        rows = []
        for seat in self.table.live:
            chance = odds.chances[seat]
            low, high = max(chance.share - chance.error, 0), min(chance.share + chance.error, 1)
            bar = tag("i", style=f"width:{chance.share:.2%}")
            whisker = tag("b", style=f"left:{low:.2%};width:{high - low:.2%}")
            drawn = tag(
                "span", bar, whisker if chance.error else None, cls="kt-share", aria_hidden="true"
            )
            name = tag("th", self.table.name(seat), scope="row")
            rows.append(tag("tr", name, tag("td", str(chance), drawn)))
        head = tag("tr", tag("th", "Player", scope="col"), tag("th", odds.measure, scope="col"))
        table = tag("table", tag("thead", head), tag("tbody", rows), cls="kt-shares")
        return table, self.outcomes(odds), small(odds.method)

    def outcomes(self, odds: Odds) -> Child:
        if self.game.has_lives:  # nobody takes a pot
            return None
        columns = {name: shares for name, shares in odds.outcomes._asdict().items() if shares}
        rows = [
            [
                self.table.name(seat),
                *(percent(shares[seat], odds.exact) for shares in columns.values()),
            ]
            for seat in self.table.live
        ]
        halves = " A win may be of one half, and a scoop is the whole pot." if odds.scoop else ""
        return figures(
            f"How often each wins alone, or ties.{halves}", ["Player", *map(capital, columns)], rows
        )
