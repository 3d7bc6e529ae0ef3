"""How a learner is doing on each kind of question, and so which to ask next."""

from collections.abc import Iterable
from typing import NamedTuple

from kit.course.drills.dice import Dice

RIGHT, HINTED, WRONG = "r", "h", "w"
WEIGHTS = {"shaky": 8, "new": 4, "getting there": 2, "solid": 1}
MOST_MARKS, MOST_KINDS, LONGEST_KIND = 50, 40, 40


class Score(NamedTuple):
    """A learner's latest marks on each kind of question.

    >>> Score().after("kickers", right=False).standing("kickers")
    'shaky'
    """

    marks: tuple[tuple[str, str], ...] = ()
    """Each kind that has been asked, with a letter for each of its latest answers."""

    @classmethod
    def read(cls, marks: object) -> "Score":
        """Whatever is sound in marks that were kept where anybody could change them."""
        pairs = marks.items() if isinstance(marks, dict) else ()
        sound = [
            (kind, letters[-MOST_MARKS:])
            for kind, letters in pairs
            if isinstance(kind, str) and len(kind) <= LONGEST_KIND
            if isinstance(letters, str) and letters and set(letters) <= {RIGHT, HINTED, WRONG}
        ]
        return cls(tuple(sound[-MOST_KINDS:]))

    def updated(self, other: "Score") -> "Score":
        """With another's marks for each kind, unless these carry on from them."""
        news = {
            kind: letters for kind, letters in other.marks if not self.of(kind).startswith(letters)
        }
        return Score.read(dict(self.marks) | news)

    def of(self, kind: str) -> str:
        return dict(self.marks).get(kind, "")

    def after(self, kind: str, right: bool, hinted: bool = False) -> "Score":
        mark = WRONG if not right else HINTED if hinted else RIGHT
        return Score.read(dict(self.marks) | {kind: self.of(kind) + mark})

    def before_last(self, kind: str) -> "Score":
        return Score.read(dict(self.marks) | {kind: self.of(kind)[:-1]})

    def tally(self, kind: str | None = None) -> tuple[int, int]:
        """How many were right, out of how many: for one kind, or for all."""
        marks = self.of(kind) if kind else "".join(marks for _, marks in self.marks)
        return len(marks) - marks.count(WRONG), len(marks)

    def standing(self, kind: str) -> str:
        """A kind is shaky until its miss is put right, and solid after two right with no hint."""
        latest = self.of(kind)[-2:]
        if latest.endswith(WRONG):
            return "shaky"
        return "solid" if latest == RIGHT * 2 else "getting there" if latest else "new"

    def missed(self, kinds: Iterable[str]) -> list[str]:
        return [kind for kind in kinds if self.standing(kind) == "shaky"]

    def next_kind(self, kinds: Iterable[str], seed: int, last: str = "") -> str:
        """Shaky kinds come up most, but none comes twice running."""
        fresh = [kind for kind in kinds if kind != last] or [last]
        hat = [kind for kind in fresh for _ in range(WEIGHTS[self.standing(kind)])]
        return Dice(seed).pick(hat)
