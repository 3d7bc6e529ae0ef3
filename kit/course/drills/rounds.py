"""A round of practice: a few questions, and more until what was missed has been put right."""

from collections.abc import Sequence
from typing import NamedTuple

from kit.course.drills.score import Score

SHORTEST, LONGEST = 5, 10
PREDICTION = "winner"
"""The kind that asks who takes a real hand."""


class DrillRound(NamedTuple):
    """The answers so far in one round of drills."""

    answers: tuple[tuple[str, bool], ...] = ()
    """Each question's kind, and whether it was got right."""

    @property
    def marks(self) -> list[bool]:
        return [right for _, right in self.answers]

    def after(self, kind: str, right: bool) -> "DrillRound":
        return DrillRound((*self.answers, (kind, right)))

    def length(self, missed: Sequence[str]) -> int:
        """How many questions it will have had, if no more are missed."""
        last = self.answers[-1][0] if self.answers else ""
        wait = list(missed) == [last]  # another kind comes in between
        return min(max(SHORTEST, len(self.answers) + len(missed) + wait), LONGEST)

    def next_kind(self, score: Score, kinds: Sequence[str], seed: int, last: str) -> str:
        """The missed kind that has waited longest; else a prediction, if due; else a fresh kind."""
        asked = {kind: place for place, (kind, _) in enumerate(self.answers)}
        if missed := [kind for kind in score.missed(kinds) if kind != last]:
            return min(missed, key=lambda kind: asked.get(kind, -1))
        fresh = [kind for kind in kinds if kind not in asked and kind != last]
        if PREDICTION in fresh and len(self.answers) >= 2:
            return PREDICTION
        return score.next_kind(fresh or kinds, seed, last)
