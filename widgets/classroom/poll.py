"""One question put to a class, and its votes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from kit.course.question import Question
from widgets.classroom.questions import AgendaItem
from widgets.classroom.results import Row
from widgets.screens.codec import Unsaved

if TYPE_CHECKING:
    from kit.coach import Advice

MOST_HANDS = 999
COLUMNS = (
    *("Vote", "Time", "Game", "Question", "Option"),
    *("Phones", "Hands", "Total", "Best", "Played", "Code"),
)


@dataclass(frozen=True)
class Poll:
    """One round of voting."""

    number: int
    source: int | str
    phase: Literal["open", "closed", "revealed"] = "open"
    votes: Mapping[str, str] = field(default_factory=dict)
    """By device, so that a second vote replaces the first."""
    hands: Mapping[str, int] = field(default_factory=dict)
    """By option, the raised hands that the teacher counted."""
    best: tuple[str, ...] = ()
    """The right options, once they have been revealed. They stay on record if hidden again."""
    played: str = ""
    opened: str = field(default_factory=lambda: datetime.now().isoformat())
    made: Unsaved[AgendaItem | None] = None
    """What `source` makes."""

    @property
    def item(self) -> AgendaItem:
        assert self.made
        return self.made

    @property
    def question(self) -> Question:
        return self.item.question

    @property
    def is_revealed(self) -> bool:
        return self.phase == "revealed"

    @property
    def advice(self) -> "Advice | None":
        """The coach's, which is not worked out until the teacher reveals it."""
        return self.question.coach.advice if self.question.coach and self.is_revealed else None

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
        return next(iter(self.leaders), self.item.usual)


def rows_of(polls: Iterable[Poll]) -> list[Row]:
    """A row for each option of each question that anybody answered."""
    rows: list[Row] = []
    for poll in (poll for poll in polls if poll.total):
        question, phones = poll.question, Counter(poll.votes.values())
        time = f"{datetime.fromisoformat(poll.opened):%Y-%m-%d %H:%M}"
        asked: Row = [poll.number, time, poll.item.game.title, question.text]
        for option, total in poll.tally.items():
            best = "yes" if option in poll.best else "no" if poll.best else ""
            played = "yes" if option == poll.played else ""
            counts: Row = [phones[option], poll.hands.get(option, 0), total]
            rows.append([*asked, question.label(option), *counts, best, played, poll.item.code])
    return rows
