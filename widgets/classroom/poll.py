"""One question put to a class, and its votes."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from widgets.classroom.questions import Answer, PollQuestion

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
    played: str = ""
    opened: datetime = field(default_factory=datetime.now)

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
