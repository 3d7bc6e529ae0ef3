"""A game as data: a recipe, and its TOML. Nothing in a recipe is ever run."""

import json
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from typing import Any

from kit.engine.cards import (
    DECK,
    SUIT_NAMES,
    Slot,
    rank_label,
    ranks_and_cards,
    read_rank,
    read_wilds,
)
from kit.engine.errors import CardError, RuleError, quoted
from kit.engine.hands import MOST_CARDS, ace_low
from kit.engine.reading import bare, one_line, short_list, whole_number
from kit.engine.scoring import Half, WildRule
from kit.engine.table import Layout
from kit.engine.words import counted, listed

VERSION = 1
LONGEST_RECIPE, MOST_STEPS, MOST_PLAYERS = 8_000, 40, 10
LONGEST_TITLE, MOST_LINES, LONGEST_LINE_NAME, WIDEST_LAYOUT = 100, 20, 40, 12


class Verb(StrEnum):
    """What a step of a recipe does. It is the step's key."""

    DEAL = "deal"
    LAY = "lay"
    TURN = "turn"
    BET = "bet"
    DRAW = "draw"
    DISCARD = "discard"
    PASS = "pass"
    ROLL = "roll"
    DECLARE = "declare"


WAYS = {
    Verb.BET: ("left", "showing"),
    Verb.PASS: ("left", "right"),
    Verb.DECLARE: ("high-low", "high-low-pig", "in-out"),
}
"""The words that each of these verbs takes."""
PARTING = (Verb.DRAW, Verb.DISCARD, Verb.PASS)
"""The verbs that take cards out of a hand."""
CHANGING = (Verb.DRAW, Verb.PASS)
"""Those of them that bring others in."""


@dataclass(frozen=True)
class RecipeStep:
    """One step. A field that its verb has no use for is empty."""

    verb: Verb
    count: int = 0
    up: bool = False
    way: str = ""
    """One of the `WAYS`."""
    places: tuple[int, ...] = ()
    """The places in the layout that it lays or turns."""

    @property
    def declares_halves(self) -> bool:
        return self.way.startswith("high-low")


class Face(StrEnum):
    """How a player's card lies before the showdown."""

    DOWN = "down"
    UP = "up"
    ROLLED = "rolled"


@dataclass(frozen=True)
class Recipe:
    """A recipe that has been read, and can be played."""

    name: str
    steps: tuple[RecipeStep, ...]
    tagline: str
    also_called: str
    note: str
    has_blinds: bool
    layout: Layout
    use: int | None
    wild: WildRule
    extra: int | None
    """The rank that brings another card."""
    halves: tuple[Half, ...]
    losers_match: bool

    def having(self, *verbs: Verb) -> list[RecipeStep]:
        return [step for step in self.steps if step.verb in verbs]

    @cached_property
    def fingerprint(self) -> str:
        """The same for two recipes with one name that play alike, whatever their other words."""
        steps = [(s.verb.value, s.count, s.up, s.way, s.places) for s in self.steps]
        wild, halves = (sorted(self.wild.cards), *self.wild[1:]), [*map(tuple, self.halves)]
        scoring = self.layout.places, [*self.layout.lines.items()], self.use, wild, halves
        rules = self.name, steps, self.has_blinds, scoring, self.extra, self.losers_match
        return sha256(ascii(rules).encode()).hexdigest()[:8]

    @cached_property
    def dealt(self) -> int:
        """The cards that are dealt to each player, apart from extra ones and draws."""
        return sum(step.count for step in self.having(Verb.DEAL))

    @cached_property
    def held(self) -> int:
        """The cards that each holds at the showdown, apart from extra ones."""
        return self.dealt - sum(step.count for step in self.having(Verb.DISCARD))

    @cached_property
    def most_extras(self) -> int:
        dealt_up = any(step.up for step in self.having(Verb.DEAL))
        return 4 if self.extra is not None and dealt_up else 0

    @cached_property
    def goes_by_faces(self) -> bool:
        """Whether who wins depends on which cards lay face down. Then only those leave a hand."""
        by_suit = any(half.suit is not None for half in self.halves)
        return by_suit or self.wild.low_hole or bool(self.wild.after)

    def faces(self, cards: Sequence[Slot] = (), stage: int | None = None) -> list[Face]:
        """How each card of a hand lies, after so many steps or at the end.

        Where players choose, it is the usual pattern: the last face-down cards are the ones that
        roll or leave. `cards` says where the extra ones came.
        """
        faces: list[Face] = []
        in_order = not self.having(*PARTING)
        for step in self.steps[:stage]:
            if step.verb == Verb.DEAL:
                new = cards[len(faces) :][: step.count] if step.up and in_order else ()
                faces += [Face.UP if step.up else Face.DOWN] * step.count
                faces += [Face.DOWN for card in new if card and card.rank == self.extra]
            for _ in range(step.count if step.verb in (Verb.ROLL, Verb.DISCARD) else 0):
                last = max(range(len(faces)), key=lambda at: (faces[at] == Face.DOWN, at))
                faces[last : last + 1] = [Face.ROLLED] if step.verb == Verb.ROLL else []
        return faces + [Face.DOWN] * (len(cards) - len(faces))

    @cached_property
    def table_sizes(self) -> range:
        fitting = [n for n in range(2, MOST_PLAYERS + 1) if self.cards_needed(n) <= len(DECK)]
        return range(2, max(fitting, default=1) + 1)

    def cards_needed(self, players: int) -> int:
        """At the most. A draw can use the discards, but not the drawer's own."""
        out, drawn, needed = self.most_extras, 0, 0
        for step in self.steps:
            out += {Verb.DEAL: players * step.count, Verb.LAY: step.count}.get(step.verb, 0)
            drawn += step.count if step.verb == Verb.DRAW else 0
            needed = max(needed, out + drawn if step.verb == Verb.DRAW else out)
        return needed


# Reading one

NEEDED = ("version", "name", "steps")
KEYS = (
    *NEEDED, "tagline", "also_called", "note", "start", "layout", "lines",
    "use", "wild", "extra", "pot", "losers",
)  # fmt: skip
_TYPESET = str.maketrans({"“": '"', "”": '"', "„": '"', "\xa0": " "})
_FENCED = re.compile(r"(`{3,}|~{3,})(?:[ \w]*\r?\n)?(.*?)(?:\1|\Z)", re.DOTALL)


def unfenced(text: str) -> str:
    """The recipe in a Markdown code fence, as a chat or a notebook gives it, or else the text."""
    blocks = _FENCED.findall(text) if len(text) <= LONGEST_RECIPE else ()
    if not (recipes := [block for _, block in blocks if re.search(r"\bsteps\s*=", block)]):
        return text
    with suppress(RuleError):
        _toml(text)
        return text  # the fence is within its own words
    if recipes[1:]:
        raise RuleError("There is more than one recipe in that. Give one at a time.")
    return str(recipes[0])


def read_recipe(text: str) -> Recipe:
    """The recipe that some TOML describes. A `RuleError` says what is wrong, and what would do."""
    given = _toml(text)
    if type(given.get("version")) is int and given["version"] > VERSION:
        raise RuleError(
            "That recipe's version is newer than this Kitchen Table. Upgrade to open it."
        )
    _check_keys(given, KEYS, "A recipe")
    for key, example in zip(NEEDED, ("1", '"Our Game"', "[{ deal = 5 }]"), strict=True):
        if key not in given:
            raise RuleError(f"A recipe needs the key {key}, as in {key} = {example}.")
    if type(given["version"]) is not int or given["version"] != VERSION:
        raise RuleError(f"version must be {VERSION}, not {quoted(given['version'])}.")
    steps = tuple(_steps(given["steps"]))
    recipe = Recipe(
        name=_words("name", given["name"], LONGEST_TITLE, needed=True),
        steps=steps,
        tagline=_words("tagline", given.get("tagline", "")),
        also_called=_words("also_called", given.get("also_called", "")),
        note=_words("note", given.get("note", "")),
        has_blinds=_one_of("start", given.get("start", "ante"), ("ante", "blinds")) == "blinds",
        layout=_layout(given, sum(step.count for step in steps if step.verb == Verb.LAY)),
        use=whole_number("use", given["use"], 1, 5, RuleError) if "use" in given else None,
        wild=_wild(given.get("wild", []), steps),
        extra=_rank("extra", given["extra"]) if "extra" in given else None,
        halves=_halves(given.get("pot", "high")),
        losers_match="losers" in given and bool(_one_of("losers", given["losers"], ("match",))),
    )
    if fault := next(_faults(recipe), None):
        raise RuleError(fault)
    return recipe


def _toml(text: str) -> dict[str, Any]:
    if len(text) > LONGEST_RECIPE:
        raise RuleError(f"That recipe is too long: {LONGEST_RECIPE:,} characters is the most.")
    try:
        text.encode()
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(text.translate(_TYPESET))  # as a phone or a word processor types it
    except tomllib.TOMLDecodeError as error:
        raise RuleError(f"That recipe can't be read as TOML: {str(error)[:200]}.") from None
    except (ValueError, RecursionError):
        raise RuleError(
            "That recipe holds a number, a list or a sign that can't be read."
        ) from None


def _check_keys(given: Collection[str], allowed: Sequence[str], what: str) -> None:
    for key in given:
        if key not in allowed:
            close = get_close_matches(key[:40].lower(), allowed, 1)
            fix = f"Perhaps you mean {close[0]}." if close else f"Its keys are {listed(allowed)}."
            raise RuleError(f"{what} has no key {quoted(key)}. {fix}")


def _words(key: str, value: object, longest: int = LONGEST_RECIPE, needed: bool = False) -> str:
    return one_line(key, value, longest, RuleError, needed)


def _one_of(key: str, value: object, words: Sequence[str]) -> str:
    for word in words:
        if isinstance(value, str) and bare(value) == bare(word):
            return word
    allowed = listed((f'"{word}"' for word in words), "or")
    raise RuleError(f"{key} must be {allowed}, not {quoted(value)}.")


def _some(key: str, value: object, most: int) -> list[Any]:
    """A list, or one item that stands for a list of it."""
    return short_list(key, value if isinstance(value, list) else [value], most, RuleError)


def _rank(key: str, value: object) -> int:
    try:
        return read_rank(value)
    except CardError as error:
        raise RuleError(f"In {key}, {error}") from None


def _steps(given: object) -> Iterator[RecipeStep]:
    laid, face_down = 0, set[int]()
    for number, entry in enumerate(short_list("steps", given, MOST_STEPS, RuleError), 1):
        step = _step(f"Step {number}", entry)
        if step.verb == Verb.LAY:
            step = replace(step, places=tuple(range(laid, laid := laid + step.count)))
            face_down.update(() if step.up else step.places)
        for place in step.places if step.verb == Verb.TURN else ():
            if place not in face_down:
                why = "is face up already" if place < laid else "has no card yet"
                left = listed(sorted(face_down), "or")
                fix = f"Turn {left}." if left else "Lay a card face down first."
                raise RuleError(f"Step {number} turns place {place}, which {why}. {fix}")
            face_down.remove(place)
        yield step


def _step(where: str, given: object) -> RecipeStep:
    if not isinstance(given, dict):
        raise RuleError(f"{where} must be like {{ deal = 2 }}, not {quoted(given)}.")
    _check_keys(given, (*Verb, "up", "to"), where)
    verbs = [verb for verb in Verb if verb in given]
    if len(verbs) != 1:
        raise RuleError(f"{where} must do one thing: {listed(verbs or Verb, 'or')}.")
    (verb,) = verbs
    value, key = given[verb], f"In {where.lower()}, {verb}"
    detail = {Verb.DEAL: "up", Verb.LAY: "up", Verb.PASS: "to"}.get(verb)
    if odd := set(given) - {verb, detail}:
        raise RuleError(f"{key} takes no {min(odd)}. Leave it out.")
    if verb == Verb.TURN:
        places = _places(key, value, len(DECK))
        return RecipeStep(verb, len(places), places=places)
    if verb in (Verb.BET, Verb.DECLARE):
        return RecipeStep(verb, way=_one_of(key, value, WAYS[verb]))
    count = whole_number(key, value, 1, len(DECK) if verb == Verb.LAY else MOST_CARDS, RuleError)
    if verb == Verb.PASS:
        if "to" not in given:
            raise RuleError(f'{key} needs to = "left" or to = "right".')
        return RecipeStep(
            verb, count, way=_one_of(f"In {where.lower()}, to", given["to"], WAYS[verb])
        )
    if not isinstance(up := given.get("up", False), bool):
        raise RuleError(f"In {where.lower()}, up must be true or false, not {quoted(up)}.")
    return RecipeStep(verb, count, up)


def _places(key: str, value: object, shared: int) -> tuple[int, ...]:
    entries = _some(key, value, len(DECK))
    if not entries:
        raise RuleError(f"{key} needs some places, as in [0, 1].")
    return tuple(whole_number(f"{key}: a place", at, 0, shared - 1, RuleError) for at in entries)


def _layout(given: dict[str, Any], shared: int) -> Layout:
    if not shared:
        for key in ("layout", "lines"):
            if given.get(key):
                raise RuleError(f"{key} is for shared cards. Add a step like {{ lay = 3 }}.")
        return Layout()
    numbers = [str(place) for place in range(shared)]
    grid = given.get("layout", " ".join(numbers))
    rows = [row.split() for row in re.split(r"[/\n]", grid)] if isinstance(grid, str) else []
    rows = [row for row in rows if row]
    if sorted(mark for row in rows for mark in row if mark != ".") != sorted(numbers):
        raise RuleError(
            f"layout must have each of the numbers from 0 to {shared - 1} once, since the steps "
            f"lay {counted(shared, 'card')}. Write / between rows, and . for a gap."
        )
    if max(len(rows), *map(len, rows)) > WIDEST_LAYOUT:
        raise RuleError(f"layout has at most {WIDEST_LAYOUT} rows, of {WIDEST_LAYOUT} places each.")
    if not isinstance(lines := given.get("lines", {}), dict) or len(lines) > MOST_LINES:
        raise RuleError(f"lines must be a table of up to {MOST_LINES}, each like row = [0, 1, 2].")
    named = {}
    for given_name, places in lines.items():
        if given_name in KEYS:
            raise RuleError(f"{given_name} is under [lines], and so is a line. Put it above.")
        name = _words("A name in lines", given_name, LONGEST_LINE_NAME, needed=True)
        if name in named:
            raise RuleError(f"In lines, {quoted(name)} comes twice. Give each line its own name.")
        named[name] = _places(f"In lines, {quoted(name)}", places, shared)
        if len(set(named[name])) < len(named[name]):
            raise RuleError(f"In lines, {quoted(name)} has a place twice. List each once.")
    return Layout(" / ".join(map(" ".join, rows)), named)


def _wild(given: object, steps: Sequence[RecipeStep]) -> WildRule:
    rule, fixed = WildRule(), []
    for entry in _some("wild", given, len(DECK)):
        words = bare(entry) if isinstance(entry, str) else ""
        if words.startswith("after "):
            rank = _rank("wild", words.removeprefix("after "))
            rule = rule._replace(after=tuple(sorted({*rule.after, rank})))
        elif words == "low hole":
            rule = rule._replace(low_hole=True)
        elif words == "last shared":
            rule = rule._replace(shared=_last_turned(steps))
        else:
            fixed.append(entry)
    try:
        return rule._replace(cards=read_wilds(fixed))
    except CardError as error:
        raise RuleError(
            f'In wild, {error} It also takes one card, such as "Kd" or "3♠", and "after Q", '
            '"low hole" or "last shared".'
        ) from None


def _last_turned(steps: Sequence[RecipeStep]) -> int:
    """Whatever is still face down turns up at the showdown, in order."""
    laid = [place for step in steps if step.verb == Verb.LAY for place in step.places]
    turned = [at for step in steps if step.up or step.verb == Verb.TURN for at in step.places]
    if not laid:
        raise RuleError('In wild, "last shared" needs a shared card. Add a step like { lay = 1 }.')
    return [*turned, *(place for place in laid if place not in turned)][-1]


def _halves(given: object) -> tuple[Half, ...]:
    halves = tuple(map(_half, _some("pot", given, 2)))
    if not halves or len({half.name for half in halves}) < len(halves):
        raise RuleError('pot must be one half or two different ones, as in ["high", "low"].')
    return halves


def _half(given: object) -> Half:
    way, _, rest = (bare(given) if isinstance(given, str) else "").partition(" ")
    suit = rest.removesuffix("s") + "s"
    if way in ("high", "low") and (not rest or suit in SUIT_NAMES):
        return Half(way == "low", suit=SUIT_NAMES.index(suit) if rest else None)
    with suppress(CardError):
        if way == "low" and (bar := ace_low(read_rank(rest))) >= 5:
            return Half(is_low=True, bar=bar)
    raise RuleError(
        f'In pot, {quoted(given)} is not a half. Write "high", "low", "low 8" (or any rank from 5 '
        'to K), "high spade" or "low spade" (or any suit).'
    )


# Whether it can be played


def _faults(recipe: Recipe) -> Iterator[str]:
    if not recipe.dealt:
        yield "steps must deal the players some cards, as in { deal = 5 }."
    for number, step in enumerate(recipe.steps, 1):
        for fault in _step_faults(recipe, step, replace(recipe, steps=recipe.steps[: number - 1])):
            yield f"Step {number} {fault}"
    yield from _card_faults(recipe)
    bets, ways = recipe.having(Verb.BET), {step.way for step in recipe.steps}
    if recipe.has_blinds and not bets:
        yield 'start = "blinds" needs a round of betting. Add { bet = "left" }, or use antes.'
    if recipe.losers_match and (bets or "in-out" not in ways):
        yield 'losers = "match" needs a step { declare = "in-out" }, and no betting.'


def _step_faults(recipe: Recipe, step: RecipeStep, before: Recipe) -> Iterator[str]:
    faces, cards = before.faces(), counted(step.count, "card")
    if not faces and step.verb not in (Verb.DEAL, Verb.LAY, Verb.TURN):
        yield f"can't {step.verb} yet, since nobody has a card. Deal first."
    if step.verb in (*PARTING, Verb.ROLL):
        hole_only = recipe.goes_by_faces or step.verb == Verb.ROLL
        most, which = (faces.count(Face.DOWN), " face down") if hole_only else (len(faces), "")
        if step.count > most:
            fix = f"Deal more, or {step.verb} fewer."
            yield f"can't {step.verb} {cards}: a player has {most}{which}. {fix}"
        if step.verb == Verb.DISCARD and step.count == len(faces):
            yield f"can't discard {cards}: that leaves no hand. Deal more, or discard fewer."
    if step.verb == Verb.DEAL and len(faces) + step.count > MOST_CARDS:
        yield f"gives a player {len(faces) + step.count} cards. {MOST_CARDS} is the most."
    if step.way == "showing" and set(faces) == {Face.DOWN}:
        yield 'goes by the best hand showing, but no card shows yet. Write bet = "left".'
    if step.declares_halves and {half.name for half in recipe.halves} != {"high", "low"}:
        yield 'declares high or low, so the recipe needs pot = ["high", "low"].'
    if step.declares_halves and any(earlier.declares_halves for earlier in before.steps):
        yield "declares high or low a second time. Once is enough."


def _card_faults(recipe: Recipe) -> Iterator[str]:
    faces, layout = recipe.faces(), recipe.layout
    dealt_up = sum(step.count for step in recipe.having(Verb.DEAL) if step.up)
    for key, is_set in (("extra", recipe.extra is not None), ('wild "after"', recipe.wild.after)):
        if is_set and not dealt_up:
            yield f"{key} needs cards that are dealt face up, as in {{ deal = 1, up = true }}."
    by_suit = any(half.suit is not None for half in recipe.halves)
    for key, is_set in (('wild "low hole"', recipe.wild.low_hole), ("A suit in pot", by_suit)):
        if is_set and Face.DOWN not in faces:
            yield f"{key} needs a card that stays face down. Deal one, as in {{ deal = 1 }}."
    if recipe.use and recipe.use > recipe.held:
        yield f"use is {recipe.use}, but a player holds {recipe.held}. Deal more, or use fewer."
    shared = layout.longest_line
    extras = min(recipe.most_extras, dealt_up)
    fullest = max(len(recipe.faces(stage=stage + 1)) for stage in range(len(recipe.steps)))
    if (choice := max(recipe.held + shared, fullest) + extras) > MOST_CARDS:
        yield (
            f"steps give a player up to {choice} cards to choose from, and {MOST_CARDS} is the "
            "most. Deal or lay fewer, or add [lines] so that a hand uses only some shared cards."
        )
    if not recipe.table_sizes:
        needed = recipe.cards_needed(2)
        yield f"steps need {needed} cards for two players, and a deck has 52. Deal or draw fewer."


# Writing one


STEPS_TO_A_LINE = 3


def write_recipe(recipe: Recipe) -> str:
    """A recipe's text, with a round to a line, and no key that has its default.

    >>> cut = kit.recipe('version=1\\nname="Cut"\\nwild=2\\nsteps=[{deal=1}]')
    >>> print(write_recipe(cut.plan), end="")
    version = 1
    name = "Cut"
    wild = ["2"]
    steps = [
      { deal = 1 },
    ]
    """
    layout = recipe.layout
    is_one_row = layout.grid.split() == [*map(str, range(len(layout.places)))]
    keys = {
        "version": VERSION,
        "name": recipe.name,
        "tagline": recipe.tagline,
        "also_called": recipe.also_called,
        "note": recipe.note,
        "start": "blinds" if recipe.has_blinds else None,
        "layout": None if is_one_row else layout.grid,
        "use": recipe.use,
        "wild": [*_wilds(recipe.wild)],
        "extra": None if recipe.extra is None else rank_label(recipe.extra),
        "pot": None if recipe.halves == (Half(),) else [*map(half_text, recipe.halves)],
        "losers": "match" if recipe.losers_match else None,
    }
    rows = [f"{key} = {_as_toml(value)}" for key, value in keys.items() if value]
    rows += [
        "steps = [",
        *(f"  {', '.join(map(_step_text, row))}," for row in _rows(recipe.steps)),
        "]",
    ]
    rows += ["", "[lines]"] if layout.lines else []
    for name, places in layout.lines.items():
        spaced = f"{name} " if name in KEYS else name  # or it would be taken for a misplaced key
        rows.append(f"{_as_toml(spaced)} = {_as_toml(places)}")
    return "\n".join(rows) + "\n"


def half_text(half: Half) -> str:
    """As `pot` has it: 'low 8'."""
    return f"{half.name} {rank_label(half.bar - 2)}" if half.bar else half.name


def _as_toml(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)


def _wilds(wild: WildRule) -> Iterator[str]:
    ranks, singles = ranks_and_cards(wild.cards)
    yield from map(rank_label, ranks)
    yield from (card.label for card in singles)
    yield from (f"after {rank_label(rank)}" for rank in wild.after)
    if wild.low_hole:
        yield "low hole"
    if wild.shared is not None:
        yield "last shared"


def _rows(steps: Iterable[RecipeStep]) -> Iterator[Sequence[RecipeStep]]:
    row: list[RecipeStep] = []
    for step in steps:
        if len(row) >= STEPS_TO_A_LINE and step.verb != Verb.BET:
            yield row
            row = []
        row.append(step)
        if step.verb == Verb.BET:
            yield row
            row = []
    if row:
        yield row


def _step_text(step: RecipeStep) -> str:
    match step.verb:
        case Verb.TURN:
            detail = _as_toml(step.places)
        case Verb.BET | Verb.DECLARE:
            detail = _as_toml(step.way)
        case Verb.PASS:
            detail = f"{step.count}, to = {_as_toml(step.way)}"
        case _:
            detail = f"{step.count}, up = true" if step.up else str(step.count)
    return f"{{ {step.verb} = {detail} }}"
