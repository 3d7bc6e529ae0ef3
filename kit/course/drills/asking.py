"""What a question is, and how one is put together from its answers."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kit.cards import Cards, known
from kit.course.drills.dice import Dice, need
from kit.engine.game import Game
from kit.engine.layout import Notes
from kit.engine.position import read_position
from kit.engine.rules import Rule
from kit.engine.steps import Spotlight, Step
from kit.engine.table import Table
from kit.engine.verdict import Verdict

LONG_WINDED = 220  # characters

Hints = tuple[str, str]
"""What to think about, and then where to look."""


@dataclass(frozen=True, repr=False)
class Question:
    step: Step
    """The table to draw. Draw it with `notes`: the game's own would give the answer away."""
    notes: Notes
    text: str
    options: tuple[str, ...]
    right: tuple[str, ...]
    """Every option that is as good as the best."""
    rule: Rule
    hints: Hints
    clue: Step
    """The table as the second hint lights it."""
    shown: Mapping[str, Step]
    """Each option on the table, with a sentence on why it is right or wrong."""
    verdict: Verdict | None = None
    kind: str = ""

    @property
    def why(self) -> str:
        return self.shown[self.right[0]].text

    def __repr__(self) -> str:
        return f"{self.text} ({' / '.join(self.options)})"


class Kind(NamedTuple):
    """One sort of question. `deal` raises `Misdeal` until it finds a table that makes the point."""

    topic: str
    deal: Callable[[Any, Dice], Question]
    applies: Callable[[Any], object] = bool


class Answer(NamedTuple):
    words: str
    why: str
    light: Spotlight = Spotlight()
    table: Table | None = None
    """The table that this answer leads to, if it is not the question's own."""


def position(
    game: Game,
    hands: Sequence[Cards],
    board: Cards = (),
    declarations: Sequence[str] | None = None,
    pot: int = 12,
    final: bool = False,
    teams: Sequence[Sequence[int]] | None = None,
) -> Table:
    return read_position(game, hands, board, declarations, pot, final, teams, None)


def ask(
    game: Game,
    table: Table,
    rule: Rule,
    text: str,
    *,
    right: Sequence[Answer],
    wrong: Iterable[Answer],
    hints: Hints,
    about: Iterable[int] = (),
    clue: Spotlight | None = None,
    verdict: Verdict | None = None,
) -> Question:
    """Of answers in the same words the first counts, so a mistake that lands right is right."""

    def step(words: str, light: Spotlight, after: Table | None = None) -> Step:
        return Step(game, rule, "{text}", {"text": words}, after or table, light)

    shown: dict[str, Step] = {}
    for answer in (*right, *wrong):
        shown.setdefault(answer.words, step(answer.why, answer.light, answer.table))
    good = tuple(dict.fromkeys(answer.words for answer in right))
    need(0 < len(good) < len(shown))
    light, options = Spotlight(tuple(about)), tuple(sorted(shown, key=_place))
    asked, hinted = step(text, light), step(hints[1], clue or light)
    return Question(
        asked, _bare_notes(game, table), text, options, good, rule, hints, hinted, shown, verdict
    )


def _place(words: str) -> tuple[int, bool, bool, str]:
    """An order for options that says nothing of which is right: numbers, names, then groups."""
    number = re.fullmatch(r"([+−]?[\d,]+)( chips?)?", words)
    size = int(number[1].replace("−", "-").replace(",", "")) if number else 0
    return size, words.startswith(("Both", "Nobody", "Nothing")), " and " in words, words


def _bare_notes(game: Game, table: Table) -> Notes:
    """The game's labels, such as 'wild', with no card's value and nothing about anybody's hand."""
    nobody_in = table._replace(seats=tuple(s._replace(status="folded") for s in table.seats))
    notes = game.notes(nobody_in)
    tags = {card: tag for card, tag in notes.tags.items() if tag.isalpha()}
    return Notes(tags, dead_ranks=notes.dead_ranks, middle=notes.middle)


def face_up(table: Table) -> Table:
    return table._replace(face_up=frozenset(known(table.slots)), turn=None)


def summed_up(verdict: Verdict, words: str) -> Answer:
    """A whole verdict as one answer: its sentences without their asides, and the winners lit."""
    won = [r.spotlight for r in verdict.reasons if any(chips > 0 for _, chips in r.chips)]
    light = together(won or [r.spotlight for r in verdict.reasons if r.spotlight.cards][-1:])
    why = brief(verdict.explanation)
    if len(why) > LONG_WINDED:  # skip the opening round of who holds what: the table shows that
        opening = verdict.reasons[0].rule
        texts = (r.text for r in verdict.reasons if r.chips or r.rule != opening)
        why = brief(" ".join(text for text in texts if " also has " not in text))
    return Answer(words, why, light, face_up(verdict.steps[-1].table))


def together(lights: Sequence[Spotlight]) -> Spotlight:
    return Spotlight(*(sum(parts, ()) for parts in zip(*lights, strict=True)))


def brief(text: str) -> str:
    return re.sub(r" \([^()]*\)", "", text)
