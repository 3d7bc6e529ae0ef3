"""What a level is, and the few ways in which one is answered."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from kit.cards import read_slots
from kit.course.question import Hint, Mark, PickOne, Picks, PickSeveral, Question
from kit.course.scene import Scene, Target
from kit.engine.game import Game
from kit.engine.table import Seat, Table
from kit.engine.wording import fill

T = TypeVar("T", bound=Target)
POT = 12


class Level(NamedTuple):
    """One idea, which the learner shows by tapping a close-up of the table."""

    title: str
    """The same under any house rules, since a learner's progress is kept by it."""
    build: Callable[[Any], Question]
    applies: Callable[[Any], object] = lambda game: True

    def question(self, game: Game | None) -> Question:
        """The level as this table plays it. Its text and its hint may use the rules' notation."""
        built = self.build(game)
        hints = tuple(Hint(fill(hint.words, {}, game)) for hint in built.hints)
        return replace(built, text=fill(built.text, {}, game), hints=hints, skill=self.title)


def laid(game: Game, board: str = "", **hands: str) -> Table:
    """A table as a teacher would set it out, with the last player dealing.

    The board is in reading order, and a hand may end in what its player said: 'As Kd: row'.
    """
    seats = []
    taken = read_slots(board)
    middle = game.read_board(taken) if board else ()
    for name, hand in hands.items():
        typed, _, said = hand.partition(": ")
        seat = Seat(name, game.starting_chips, read_slots(typed, taken))
        taken += seat.cards
        folded = said == "fold"
        seats.append(seat._replace(status="folded") if folded else seat._replace(declared=said))
    return Table(tuple(seats), len(seats) - 1, middle, POT).all_face_up()


def tap_one(
    prompt: str, closeup: Scene, targets: Iterable[T], judge: Callable[[T], Mark], *, hint: str
) -> Question:
    """One card, player or word."""
    return Question(prompt, form=PickOne(tuple(targets), judge), scene=closeup, hints=(Hint(hint),))


def tap_some(
    prompt: str,
    closeup: Scene,
    targets: Iterable[T],
    size: int,
    judge: Callable[[tuple[T, ...]], Mark],
    *,
    hint: str,
) -> Question:
    """So many picks, which are judged together."""
    form = PickSeveral(tuple(targets), judge, size)
    return Question(prompt, form=form, scene=closeup, hints=(Hint(hint),))


def tap_every(
    prompt: str,
    closeup: Scene,
    targets: Collection[T],
    wanted: Collection[T],
    *,
    why_not: Callable[[T], Mark],
    then: Mark,
    hint: str,
) -> Question:
    """All that are wanted, in any order. A stray tap is answered at once, and costs no others."""
    strays = tuple(target for target in targets if target not in wanted)

    def judge(picks: Picks) -> Mark:
        return next((why_not(pick) for pick in picks if pick in strays), then)

    form = PickSeveral(tuple(targets), judge, len(wanted), strays)
    return Question(prompt, form=form, scene=closeup, hints=(Hint(hint),))


def say_number(
    prompt: str,
    closeup: Scene,
    answer: int,
    *,
    traps: Mapping[int, Mark],
    then: Mark,
    hint: str,
    spell: Callable[[int], str] = "{:,}".format,
) -> Question:
    """The answer among tempting ones. A trap that happens to land on it is no trap."""
    marks = {spell(number): mark for number, mark in sorted({**traps, answer: then}.items())}
    return tap_one(prompt, closeup, marks, marks.__getitem__, hint=hint)
