"""What a question is, and how one is put together from its answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from kit.cards import Cards
from kit.course.drills.dice import Dice, need
from kit.course.question import Hint, Mark, PickOne, Question
from kit.course.scene import Scene
from kit.engine.game import Game
from kit.engine.layout import Notes
from kit.engine.position import read_position
from kit.engine.rules import Rule
from kit.engine.steps import Spotlight, Step, StepKind
from kit.engine.table import Table
from kit.engine.verdict import Verdict, outcome

LONG_WINDED = 220  # characters

Hints = tuple[str, str]
"""What to think about, and then where to look."""


class Drill(NamedTuple):
    """One sort of question. `deal` raises `Misdeal` until it finds a table that makes the point."""

    topic: str
    deal: Callable[[Any, Dice], Question]
    applies: Callable[[Any], object] = bool
    patience: int = 2_000
    """The most deals to try."""
    by_name_only: bool = False
    """Keeps it out of the order in which seeds go through the kinds, which worksheets rely on."""


class Answer(NamedTuple):
    """An option of a drill, why it is right or wrong, and what to light on the table."""

    words: str
    why: str
    light: Spotlight = Spotlight()
    table: Table | None = None
    """The table that this answer leads to, if it is not the question's own."""
    place: int = 0
    """Options go by this, and then by their words, which says nothing of which is right."""


def position(
    game: Game,
    hands: Sequence[Cards],
    board: Cards = (),
    declarations: Sequence[str] | None = None,
    pot: int = 12,
    final: bool = False,
    teams: Sequence[Sequence[int]] | None = None,
) -> Table:
    return read_position(game, hands, board, declarations, pot, final, teams)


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
    notes: Notes | None = None,
) -> Question:
    """A drill from its answers. Of those in the same words the first counts.

    So a mistake that happens to land on the right answer is right.
    """

    rule, answers = game.worded(rule), (*right, *wrong)
    notes = notes or bare_notes(game, table)

    def step(light: Spotlight, shown: Table | None = None) -> Step:
        return Step(game, rule, "", {}, shown or table, light)

    good = {answer.words for answer in right}
    need(0 < len(good) < len({answer.words for answer in answers}))
    marks: dict[str, Mark] = {}
    notes_on = cache(game.notes)  # most answers share a table
    for words, why, light, after, _ in answers:
        if words not in marks:
            scene = Scene.of(step(light, after), notes_on(after or table))
            marks[words] = Mark(words in good, why, scene)
    places = {answer.words: answer.place for answer in answers if answer.place}
    options = tuple(sorted(marks, key=lambda words: (places.get(words, 0), words)))
    light = Spotlight(tuple(about))
    return Question(
        text,
        form=PickOne(options, marks),
        scene=Scene.of(step(light), notes),
        hints=(Hint(hints[0]), Hint(hints[1], Scene.of(step(clue or light), notes))),
        rule=rule,
    )


def bare_notes(game: Game, table: Table) -> Notes:
    """The game's labels, such as 'wild', with no card's value and nothing about anybody's hand."""
    return replace(game.notes(table.all_folded()), captions={}, spans=None, values={})


def summed_up(verdict: Verdict, words: str, place: int = 0) -> Answer:
    """A whole verdict as one answer: its sentences in brief, and the winners lit."""
    steps, end = verdict.steps, outcome(verdict.steps)
    if len(" ".join(step.brief for step in steps)) > LONG_WINDED:  # the table shows who holds what
        steps = tuple(step for step in steps if step.kind not in (StepKind.CLAIM, StepKind.LOW))
    why = " ".join(step.brief for step in steps)
    return Answer(words, why, end.spotlight, end.table.all_face_up(), place)
