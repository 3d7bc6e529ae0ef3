"""What a device keeps of a learner's training: ratings, misses to come back, and daily hands.

>>> training = Training(today="2027-01-01")
>>> record = training.record("bingo").after_answer(Answer("2027-01-01", "0123abcd", 800, True))
>>> Training().with_file(training.with_record("bingo", record).file).record("bingo").rating
820
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import accumulate, count, takewhile
from typing import Any, NamedTuple, Self

from kit.engine.errors import CodeError
from kit.engine.play import Play
from kit.teaching.positions import ROUND, name_of

VERSION = 1
PREFIX, DAILY, TODAY = "trainer/", "daily", "today"
"""Keys on the device. The page supplies the last, which is the learner's own date."""
FILE_KIND = "kitchen-table-training"
FIRST_RATING, LARGEST_STEP = 800, 40
# These keep a record within the 20,000 characters that a key on the device can hold.
MOST_ANSWERS, MOST_MISSES, MOST_LEARNT, MOST_DAYS = 150, 50, 60, 400
LONGEST_CODE, ROOM_FOR_CODES = 2_000, 11_500
LARGEST_FILE, MOST_GAMES = 2_000_000, 100

_DAY, _NAME = r"2[0-9]{3}-[0-9]{2}-[0-9]{2}", "[0-9a-f]{8}"
DAMAGED = "That training file is damaged, so nothing was loaded. Save it again."
NEWER = "A newer Kitchen Table saved that training. Upgrade to use it."


class NewerRecord(CodeError):
    """Saved by a later release, so it must not be written over."""


def days_after(day: str, days: int) -> str:
    return str(date.fromisoformat(day) + timedelta(days))


class Answer(NamedTuple):
    """The first try at one position."""

    day: str
    name: str
    difficulty: int
    right: bool


class Miss(NamedTuple):
    """A position that comes back on the day that it is `due`, or later."""

    due: str
    name: str
    code: str


def rating_after(rating: int, answer: Answer) -> int:
    """Elo's formula, with the position as the opponent. An answer always counts for something."""
    expected = 1 / (1 + 10 ** ((answer.difficulty - rating) / 400))
    step = max(round(LARGEST_STEP * abs(answer.right - expected)), 1)
    return min(max(rating + (step if answer.right else -step), 0), 9_999)


@dataclass(frozen=True)
class Record:
    """One game's. The rating is worked out from the answers, so that two records can be joined."""

    start: int = FIRST_RATING
    """The rating before the oldest answer that is still kept."""
    answers: tuple[Answer, ...] = ()
    misses: tuple[Miss, ...] = ()
    learnt: tuple[str, ...] = ()
    """The names of misses that were put right, so that an older file doesn't bring them back."""
    recent: tuple[str, ...] = ()
    """The right answers so far in this round of positions."""

    @property
    def ratings(self) -> list[int]:
        return list(accumulate(self.answers, rating_after, initial=self.start))

    @property
    def rating(self) -> int:
        return self.ratings[-1]

    @property
    def seen(self) -> set[str]:
        return {answer.name for answer in self.answers}

    def due(self, today: str) -> list[Miss]:
        return sorted(miss for miss in self.misses if miss.due <= today)

    def after_answer(self, answer: Answer) -> Self:
        return self if answer.name in self.seen else replace(self, answers=(*self.answers, answer))

    def after_miss(self, play: Play, today: str) -> Self:
        """It comes back tomorrow, unless it is known already."""
        name = name_of(play)
        is_known = name in self.learnt or any(miss.name == name for miss in self.misses)
        if is_known or len(play.code) > LONGEST_CODE:
            return self
        return replace(self, misses=(*self.misses, Miss(days_after(today, 1), name, play.code)))

    def after_retry(self, name: str, right: bool, today: str) -> Self:
        """Only the first try of the day counts."""
        if not (miss := next((one for one in self.due(today) if one.name == name), None)):
            return self
        others = tuple(other for other in self.misses if other != miss)
        if right:
            return replace(self, misses=others, learnt=(*self.learnt, name))
        return replace(self, misses=(*others, miss._replace(due=days_after(today, 1))))

    def joined(self, other: "Record") -> Self:
        """All that either has. Where both have answered one position, this one's answer stands."""
        answers = {answer.name: answer for answer in (*other.answers, *self.answers)}
        in_order = tuple(sorted(answers.values(), key=lambda answer: answer.day))
        start = other.start if in_order and in_order[0] not in self.answers else self.start
        learnt = tuple(dict.fromkeys([*other.learnt, *self.learnt]))
        known = {*learnt, *(miss.name for miss in self.misses)}
        misses = (
            *(miss for miss in other.misses if miss.name not in known),
            *(miss for miss in self.misses if miss.name not in learnt),
        )
        return replace(self, start=start, answers=in_order, misses=misses, learnt=learnt)

    @property
    def stored(self) -> dict[str, Any]:
        """As JSON, without the oldest of what there is too much of.

        `rating` and `due` are for the landing page, which has no Python.
        """
        misses = list(self.misses[-MOST_MISSES:])
        while sum(len(miss.code) for miss in misses) > ROOM_FOR_CODES:
            del misses[0]
        answers = self.answers[-MOST_ANSWERS:]
        return {
            "version": VERSION,
            "rating": self.rating,
            "due": [miss.due for miss in misses],
            "start": self.ratings[-1 - len(answers)],
            "answers": [f"{day} {name} {level} {right:d}" for day, name, level, right in answers],
            "misses": [" ".join(miss) for miss in misses],
            "learnt": list(self.learnt[-MOST_LEARNT:]),
            "recent": list(self.recent),
        }

    @classmethod
    def read(cls, stored: object) -> Self:
        fields = _fields(stored)
        if type(start := fields.get("start")) is not int or not 0 <= start <= 9_999:
            raise CodeError(DAMAGED)
        answers = _lines(fields.get("answers"), f"{_DAY} {_NAME} [0-9]{{1,4}} [01]", MOST_ANSWERS)
        misses = _lines(
            fields.get("misses"), rf"{_DAY} {_NAME} [\w-]{{1,{LONGEST_CODE}}}", MOST_MISSES
        )
        return cls(
            start,
            tuple(
                Answer(_day(day), name, int(level), right == "1")
                for day, name, level, right in map(str.split, answers)
            ),
            tuple(Miss(_day(due), name, code) for due, name, code in map(str.split, misses)),
            _lines(fields.get("learnt"), _NAME, MOST_LEARNT),
            _lines(fields.get("recent"), ".{1,100}", ROUND - 1),
        )


def _fields(stored: Any) -> Mapping[str, Any]:
    match stored:
        case {"version": int(version)} if version == VERSION:
            return dict(stored)
        case {"version": int(version)} if version > VERSION:
            raise NewerRecord(NEWER)
    raise CodeError(DAMAGED)


def _lines(lines: object, pattern: str, most: int) -> tuple[str, ...]:
    if not isinstance(lines, list) or len(lines) > most:
        raise CodeError(DAMAGED)
    if not all(isinstance(line, str) and re.fullmatch(pattern, line) for line in lines):
        raise CodeError(DAMAGED)
    return tuple(lines)


def _day(text: object) -> str:
    with suppress(ValueError):
        if isinstance(text, str) and re.fullmatch(_DAY, text) and date.fromisoformat(text):
            return text
    raise CodeError(DAMAGED)


def _read_days(stored: object) -> dict[str, bool]:
    if not isinstance(days := _fields(stored).get("days"), dict):
        raise CodeError(DAMAGED)
    return {_day(day): right is True for day, right in days.items()}


def _is_ours(key: str) -> bool:
    return key == DAILY or bool(re.fullmatch(rf"{PREFIX}[^/\s]{{1,200}}", key))


@dataclass(frozen=True)
class Training:
    """The part of a device's storage that is training. What is damaged there is passed over."""

    kept: Mapping[str, Any] = field(default_factory=dict)
    today: str = field(default_factory=lambda: str(date.today()))

    @classmethod
    def on_device(cls, kept: Mapping[str, Any]) -> Self:
        training = cls({key: value for key, value in kept.items() if _is_ours(key)})
        with suppress(KeyError, CodeError):
            return replace(training, today=_day(kept[TODAY]))
        return training

    def is_newer(self, key: str) -> bool:
        try:
            _fields(self.kept.get(key))
        except CodeError as error:
            return isinstance(error, NewerRecord)
        return False

    def _keeping(self, key: str, stored: object) -> Self:
        return self if self.is_newer(key) else replace(self, kept={**self.kept, key: stored})

    def record(self, slug: str) -> Record:
        with suppress(CodeError):
            return Record.read(self.kept.get(PREFIX + slug))
        return Record()

    def with_record(self, slug: str, record: Record) -> Self:
        return self._keeping(PREFIX + slug, record.stored)

    def after_miss(self, play: Play) -> Self:
        slug = play.game.slug
        return self.with_record(slug, self.record(slug).after_miss(play, self.today))

    # The hand of the day

    @property
    def days(self) -> dict[str, bool]:
        """Whether each day's hand was answered rightly."""
        with suppress(CodeError):
            return _read_days(self.kept.get(DAILY))
        return {}

    def with_days(self, days: Mapping[str, bool]) -> Self:
        """A day's first answer stands."""
        latest = sorted({**days, **self.days}.items())[-MOST_DAYS:]
        return self._keeping(DAILY, {"version": VERSION, "days": dict(latest)})

    @property
    def streak(self) -> int:
        """How many days in a row have been played, up to today."""
        earlier = (days_after(self.today, -back) for back in count())
        return len(list(takewhile(self.days.__contains__, earlier)))

    # Moving to another device

    @property
    def file(self) -> str:
        slugs = [key.removeprefix(PREFIX) for key in self.kept if key != DAILY]
        games = {slug: self.record(slug).stored for slug in slugs}
        whole = {"kind": FILE_KIND, "version": VERSION, "days": self.days, "games": games}
        return json.dumps(whole, indent=1)

    def with_file(self, text: str) -> Self:
        """With all that a file has, as well as its own. A file that has any fault adds nothing."""
        if len(text) > LARGEST_FILE:
            raise CodeError("That file is over 2 MB, which is too large to be a training file.")
        try:
            whole = json.loads(text.removeprefix("\ufeff"))
        except (ValueError, RecursionError):
            whole = None
        if not isinstance(whole, dict) or whole.get("kind") != FILE_KIND:
            other = "That is not a training file. Choose one that “Save to a file” made."
            raise CodeError(DAMAGED if FILE_KIND in text else other)
        training, games = self.with_days(_read_days(whole)), whole.get("games")
        if not isinstance(games, dict) or not all(_is_ours(PREFIX + slug) for slug in games):
            raise CodeError(DAMAGED)
        if len(games) > MOST_GAMES:
            raise CodeError(f"That file has too many games: {MOST_GAMES} is the most.")
        for slug, stored in games.items():
            if self.is_newer(PREFIX + slug):
                raise NewerRecord(NEWER)
            training = training.with_record(slug, self.record(slug).joined(Record.read(stored)))
        return training
