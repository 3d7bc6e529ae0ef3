"""One question put to a class, and its votes."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from kit import Game
from widgets.classroom.questions import Answer, PollQuestion, question_from

MOST_HANDS = 999


@dataclass(eq=False)
class Poll:
    number: int
    question: PollQuestion
    phase: Literal["open", "closed", "revealed"] = "open"
    votes: dict[str, str] = field(default_factory=dict)
    """By device, so that a second vote replaces the first."""
    hands: dict[str, int] = field(default_factory=dict)
    """By option, the raised hands that the teacher counted."""
    answer: Answer | None = None
    """Not worked out until the teacher reveals it."""
    best: tuple[str, ...] = ()
    """The answer's best options, which stay on record when it is hidden again."""
    played: str = ""
    opened: datetime = field(default_factory=datetime.now)

    def save(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "question": self.question.source,
            "phase": self.phase,
            "votes": dict(self.votes),
            "hands": dict(self.hands),
            "best": list(self.best),
            "played": self.played,
            "opened": self.opened.isoformat(),
        }

    @classmethod
    def restored(cls, saved: dict[str, Any], game: Game) -> "Poll":
        """From what `save` gave, with its answer still to be worked out."""
        poll = cls(**saved)
        poll.ask(question_from(saved["question"], game))
        poll.best, poll.opened = tuple(saved["best"]), datetime.fromisoformat(saved["opened"])
        return poll

    def ask(self, question: PollQuestion) -> None:
        """Take up the same question made afresh, and lose no vote by it."""
        self.question = question.offering({*self.votes.values(), *self.hands})

    @property
    def tally(self) -> dict[str, int]:
        """Phones and hands together, for every option in order."""
        counts = Counter(self.votes.values()) + Counter(self.hands)
        return {option: counts[option] for option in self.question.options}

    @property
    def total(self) -> int:
        return sum(self.tally.values())

    @property
    def leaders(self) -> list[str]:
        """The options with the most votes, or none if nobody has voted."""
        tally = self.tally
        return [option for option, count in tally.items() if 0 < count == max(tally.values())]

    @property
    def choice(self) -> str:
        """What the class plays. A tie goes to the first option, and no votes to the usual play."""
        return next(iter(self.leaders), self.question.usual)
