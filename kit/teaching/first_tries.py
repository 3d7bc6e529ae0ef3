"""How a learner did the first time that they met each question.

>>> tries = FirstTries("Outs").after("Counting", "q1", WRONG).after("Counting", "q1", RIGHT)
>>> tries.after("Counting", "q2", RIGHT).tallies()
{'Counting': Tally(right=1, hinted=0, wrong=1, unknown=0)}
"""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any, NamedTuple
from zlib import crc32

from kit.engine.words import counted

RIGHT, HINTED, WRONG = "r", "h", "w"
UNKNOWN = "u"
"""It was done under release 2.0, which didn't keep whether that was at the first try."""
LETTERS = RIGHT, HINTED, WRONG, UNKNOWN
VERSION = 1
JOINERS = "\u200c\u200d"  # which some scripts and emoji need
# A record has to fit in what device.js keeps under one key.
MOST_SKILLS, MOST_OF_A_SKILL, MOST_TRIES, LONGEST_LABEL = 90, 50, 800, 60


class Tally(NamedTuple):
    """How many questions on one skill had each of `LETTERS`."""

    right: int = 0
    hinted: int = 0
    wrong: int = 0
    unknown: int = 0

    @property
    def asked(self) -> int:
        """Those whose first try is known."""
        return self.right + self.hinted + self.wrong

    @classmethod
    def sum(cls, tallies: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip(*tallies, strict=True)))

    @property
    def is_weak(self) -> bool:
        return 2 * self.right < self.asked

    @property
    def weakness(self) -> tuple[float, int]:
        """Sorts by the share that is right, and then by how much there is to go on."""
        return self.right / self.asked if self.asked else inf, -self.asked

    @property
    def short(self) -> str:
        return f"{self.right}/{self.asked}" if self.asked else "done"

    @property
    def words(self) -> str:
        parts = [f"{self.right} of {self.asked} right"] if self.asked else []
        if self.hinted:
            parts.append(f"{counted(self.hinted, 'hint')} taken")
        if self.unknown:
            parts.append(f"{self.unknown} done before first tries were kept")
        return ", ".join(parts)


def fingerprint(*words: object) -> str:
    """Eight letters that stand for a question, or for anything else that a record names."""
    return f"{crc32(' '.join(map(str, words)).encode(errors='replace')):08x}"


def as_label(words: str, longest: int = LONGEST_LABEL) -> str:
    """A name, a title or a skill as one short line that is safe to print."""
    if not words.isprintable():
        words = "".join(c if c.isprintable() or c in JOINERS else " " for c in words[:1_000])
    return " ".join(words.split())[:longest].strip()


class FirstTries(NamedTuple):
    """One stage of a lesson, or one quiz."""

    title: str = ""
    """The lesson's, which a teacher reads."""
    skills: Mapping[str, Mapping[str, str]] = {}
    """For each skill, a letter for each question, by the question's fingerprint."""

    @classmethod
    def read(cls, record: object) -> "FirstTries":
        """Whatever is sound in a record that was kept where anybody could change it."""
        match record:
            case {"version": 1, "title": str(title), "skills": dict(skills)}:
                sound = {
                    as_label(skill): {key: one for key, one in tries.items() if one in LETTERS}
                    for skill, tries in skills.items()
                    if isinstance(tries, dict)
                }
                return cls(as_label(title), sound)
        return cls()

    @classmethod
    def of_letters(cls, letters: Mapping[str, str]) -> "FirstTries":
        """From a letter for each answer on each skill, to questions that can't be told again."""
        numbered = {
            as_label(skill): {str(number): letter for number, letter in enumerate(marks)}
            for skill, marks in letters.items()
        }
        return cls("", numbered)

    @property
    def record(self) -> dict[str, Any]:
        return {"version": VERSION, "title": self.title, "skills": dict(self.skills)}

    def after(self, skill: str, question: str, letter: str) -> "FirstTries":
        """A question's first letter stands for good."""
        skill = as_label(skill)
        own, every = self.skills.get(skill, {}), self.skills.values()
        has_room = len(own) < MOST_OF_A_SKILL and (own or len(every) < MOST_SKILLS)
        if not has_room or sum(map(len, every)) >= MOST_TRIES or any(question in t for t in every):
            return self
        return self._replace(skills={**self.skills, skill: {**own, question: letter}})

    def tallies(self) -> dict[str, Tally]:
        return {
            skill: Tally(*map([*tries.values()].count, LETTERS))
            for skill, tries in self.skills.items()
            if tries
        }
