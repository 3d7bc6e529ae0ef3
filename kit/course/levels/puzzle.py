"""What a level is, and the few ways in which one is answered."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from kit.course.levels.closeup import Closeup, Target
from kit.engine.game import Game
from kit.engine.wording import fill

if TYPE_CHECKING:
    from kit.coach import Advice

Picks: TypeAlias = tuple[Any, ...]
"""Targets, in the order in which they were tapped."""
T = TypeVar("T", bound=Target)


class Reply(NamedTuple):
    """What the table says to some picks, and how it then looks."""

    right: bool
    words: str
    closeup: Closeup
    keeps: Picks = ()
    """The picks that were not at fault, and stay for the next try."""


def right(words: str, closeup: Closeup) -> Reply:
    return Reply(True, words, closeup)


def wrong(words: str, closeup: Closeup) -> Reply:
    return Reply(False, words, closeup)


@dataclass(frozen=True)
class Puzzle:
    prompt: str
    closeup: Closeup
    targets: tuple[Target, ...]
    judge: Callable[[Picks], Reply | None]
    """None means that there is more to pick."""
    hint: str
    size: int = 1
    """How many picks make a right answer."""
    advice: "Callable[[], Advice] | None" = None
    """For a real decision. It is slow the first time, so ask for it while the learner reads."""
    in_any_order: bool = False

    @property
    def words(self) -> list[str]:
        """The targets that are said, since they are not on the table."""
        return [it for it in self.targets if isinstance(it, str) and it not in self.closeup.names]


class Level(NamedTuple):
    title: str
    """The same under any house rules, since a learner's progress is kept by it."""
    build: Callable[[Any], Puzzle]
    applies: Callable[[Any], object] = lambda game: True

    def puzzle(self, game: Game | None) -> Puzzle:
        """The level as this table plays it. A prompt and a hint may use the rules' notation."""
        built = self.build(game)
        return replace(built, prompt=fill(built.prompt, {}, game), hint=fill(built.hint, {}, game))


def tap_one(
    prompt: str, closeup: Closeup, targets: Iterable[T], judge: Callable[[T], Reply], *, hint: str
) -> Puzzle:
    return Puzzle(prompt, closeup, tuple(targets), lambda picks: judge(picks[0]), hint)


def tap_some(
    prompt: str,
    closeup: Closeup,
    targets: Iterable[T],
    size: int,
    judge: Callable[[tuple[T, ...]], Reply],
    *,
    hint: str,
) -> Puzzle:
    """So many picks, which are judged together."""

    def when_whole(picks: Picks) -> Reply | None:
        return judge(picks) if len(picks) == size else None

    return Puzzle(prompt, closeup, tuple(targets), when_whole, hint, size, in_any_order=True)


def tap_every(
    prompt: str,
    closeup: Closeup,
    targets: Iterable[T],
    wanted: Collection[T],
    *,
    why_not: Callable[[T], Reply],
    then: Reply,
    hint: str,
) -> Puzzle:
    """All that are wanted, in any order. A stray tap is answered at once, and costs no others."""

    def judge(picks: Picks) -> Reply | None:
        if strays := [pick for pick in picks if pick not in wanted]:
            return why_not(strays[0])._replace(keeps=tuple(it for it in picks if it in wanted))
        return then if len(picks) == len(wanted) else None

    return Puzzle(prompt, closeup, tuple(targets), judge, hint, len(wanted))


def say_number(
    prompt: str,
    closeup: Closeup,
    answer: int,
    *,
    traps: Mapping[int, Reply],
    then: Reply,
    hint: str,
    spell: Callable[[int], str] = "{:,}".format,
) -> Puzzle:
    """The answer among tempting ones. A trap that happens to land on it is no trap."""
    replies = {spell(number): reply for number, reply in sorted({**traps, answer: then}.items())}
    return tap_one(prompt, closeup, replies, replies.__getitem__, hint=hint)
