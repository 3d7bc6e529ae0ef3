"""A choice is graded on the seat's view at the time. How the hand ended only says what luck did."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from kit.engine.play import Play
from kit.engine.table import Table
from kit.strategy.turn import Turn
from kit.work import Progress, Work

if TYPE_CHECKING:
    from kit.coach import Advice
    from kit.coach.weighing import Grade

SURPRISE = 0.25
"""How far from its average a result must be to be put down to luck, as a part of the stake."""
MOMENTS = 3


@dataclass(frozen=True)
class Graded:
    """One choice beside the coach's, and how it turned out.

    It keeps figures and not the coach's deals, since an evening has hundreds of choices.
    """

    before: Play
    turn: Turn
    chosen: str
    best: str
    grade: "Grade"
    gap: float
    """The chips that it gives up beside the best, on average."""
    chances: dict[str, float]
    expected: float
    """The chips that the choice makes on average, from there to the end of the hand."""
    result: int
    """The chips that it made this time."""
    gaps_after: float = 0.0
    """Those of the seat's later choices in the same hand."""
    mistake_after: bool = False
    ends_in_fold: bool = False
    """Whether the seat gave the hand up. What the cards would have done is then unknown."""

    @classmethod
    def of(cls, before: Play, chosen: str, end: Table) -> "Graded":
        """The choice that is due in a play, given the table at the end of that hand."""
        from kit.coach import weigh  # it brings NumPy with it

        assert before.decision
        turn = Turn.of(before.view(before.decision.seat))
        found = weigh(turn.view)
        grade, gap = found.grade(chosen), found.value(found.best) - found.value(chosen)
        chances = {
            option: found.estimate(option).chance for option in (*turn.decision.sensible, chosen)
        }
        expected = found.value(chosen) - found.detail(chosen).next_pot
        result = end.seats[turn.seat].chips - turn.table.seats[turn.seat].chips
        if not before.game.can_fold:  # the prize for lasting longest is no one hand's doing
            result = min(result, 0)
        return cls(before, turn, chosen, found.best, grade, gap, chances, expected, result)

    @cached_property
    def advice(self) -> "Advice":
        from kit.coach import advise

        return advise(self.turn.view)

    @property
    def is_mistake(self) -> bool:
        return self.grade == "mistake"

    @property
    def cost(self) -> float:
        """Only a mistake is said to cost anything."""
        return self.gap if self.is_mistake else 0.0

    @property
    def won(self) -> bool:
        """With no pot to win, not paying is a win."""
        return self.result > 0 if self.before.game.can_fold else self.result == 0

    @property
    def surprise(self) -> float:
        """The chips that neither this choice nor a later one accounts for."""
        return self.result - (self.expected - self.gaps_after)

    @property
    def margin(self) -> float:
        return SURPRISE * (self.turn.table.pot if self.before.game.can_fold else 1)

    @property
    def luck(self) -> Literal["good", "bad", ""]:
        """'good' for a mistake that came off, and 'bad' for sound play that deserved better."""
        if self.is_mistake:
            came_off = self.won and self.best not in self.turn.decision.bets  # or it won too little
            return "good" if came_off and self.surprise > self.margin else ""
        blameless_loss = not (self.won or self.mistake_after or self.ends_in_fold)
        return "bad" if blameless_loss and self.surprise < -self.margin else ""


def review(play: Play, seat: int, steps: range) -> Work[tuple[Graded, ...]]:
    """A seat's real choices in the steps of some finished hands."""
    moves = play.moves_at(steps)
    graded, before = [], play.rewind(moves.start)
    for done, move in enumerate(play.moves[moves.start : moves.stop]):
        asked = before.decision
        if move.seat == seat and asked and asked.sensible != (move.choice,):
            yield Progress(done, len(moves))
            end = play.steps[play.hand_around(move.step)[-1]].seen_by(seat)
            graded.append(Graded.of(before, move.choice, end.table))
        before = before.choose(move.choice)
    hands = by_hand(graded)
    yield Progress(1, 1, tuple(_followed(*hand[n:]) for hand in hands for n in range(len(hand))))


def _followed(first: Graded, *later: Graded) -> Graded:
    gaps, slipped = sum(each.gap for each in later), any(each.is_mistake for each in later)
    folded = (first, *later)[-1].chosen == "fold"
    return replace(first, gaps_after=gaps, mistake_after=slipped, ends_in_fold=folded)


def by_hand(graded: Sequence[Graded]) -> list[list[Graded]]:
    return [list(hand) for _, hand in groupby(graded, lambda choice: choice.turn.table.hand_number)]


def interest(choice: Graded) -> tuple[float, bool, bool, float]:
    """Mistakes are most worth a look, then bad luck, and then where the coach would differ."""
    return choice.cost, bool(choice.luck), choice.grade != "best", abs(choice.surprise)


def most_instructive(graded: Sequence[Graded]) -> tuple[Graded, ...]:
    """The few that are most worth a look, in the order of play."""
    places = sorted(range(len(graded)), key=lambda place: interest(graded[place]))
    return tuple(graded[place] for place in sorted(places[-MOMENTS:]))
