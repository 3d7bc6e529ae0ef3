"""A play is a value: a game, a deck, and the choices made so far."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from kit.cards import Card
from kit.engine import code
from kit.engine.dealer import Dealer
from kit.engine.decision import Decision
from kit.engine.steps import Step, View
from kit.engine.table import Seat, Table
from kit.engine.verdict import Verdict
from kit.errors import ChoiceError, quoted, whole_number
from kit.words import listed

if TYPE_CHECKING:
    from kit.engine.game import Game

MOST_CHOICES = 10_000


class Setup(NamedTuple):
    """All that is fixed before the first card."""

    game: "Game"
    names: tuple[str, ...]
    seed: int
    deck: tuple[Card, ...]
    deals: int | None
    stacks: tuple[int, ...]


class Move(NamedTuple):
    seat: int
    choice: str
    step: int
    """The index of the step that was on the table when the choice was made."""


class _Run:
    """An evening in progress: the one thing in the engine that changes."""

    def __init__(self, setup: Setup, choices: Iterable[object] = ()) -> None:
        self.setup = setup
        seats = map(Seat, setup.names, setup.stacks)
        self.dealer = Dealer(setup.game, seats, setup.seed, setup.deck)
        self.moves: list[Move] = []
        self._evening = setup.game.evening(self.dealer, setup.deals)
        self.decision = next(self._evening, None)
        for choice in choices:
            self.choose(choice)

    def choose(self, choice: object) -> None:
        decision = _pending(self.decision, choice)
        if len(self.moves) >= MOST_CHOICES:
            raise ChoiceError(f"A play can hold {MOST_CHOICES:,} choices, and this one is full.")
        move = Move(decision.seat, decision.read(choice), len(self.dealer.steps) - 1)
        self.moves.append(move)
        try:
            self.decision = self._evening.send(move.choice)
        except StopIteration:
            self.decision = None

    def pause(self) -> "Play":
        steps, verdicts = tuple(self.dealer.steps), tuple(self.dealer.verdicts)
        return Play(self.setup, tuple(self.moves), steps, verdicts, self.decision, [self])


def _pending(decision: Decision | None, choice: object) -> Decision:
    if decision is None:
        raise ChoiceError(f"The play is over, so {quoted(choice)} can't be chosen.")
    return decision


def replay(setup: Setup, choices: Iterable[object] = ()) -> "Play":
    return _Run(setup, choices).pause()


@dataclass(frozen=True, repr=False)
class Play:
    setup: Setup
    moves: tuple[Move, ...]
    steps: tuple[Step, ...] = field(compare=False)
    verdicts: tuple[Verdict, ...] = field(compare=False)
    """One for each pot settled so far."""
    decision: Decision | None = field(compare=False)
    _spare: list[_Run] = field(compare=False)

    @property
    def game(self) -> "Game":
        return self.setup.game

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(move.choice for move in self.moves)

    @property
    def table(self) -> Table:
        return self.steps[-1].table._replace(turn=self.decision.seat if self.decision else None)

    @property
    def chips(self) -> tuple[int, ...]:
        return tuple(seat.chips for seat in self.table.seats)

    @property
    def pot(self) -> int:
        return self.table.pot

    @property
    def code(self) -> str:
        """A short string from which `kit.load` rebuilds this play, hidden cards and all."""
        return code.write(self.setup, self.choices)

    def choose(self, choice: str) -> "Play":
        """The play after the seat to act makes this choice."""
        choice = _pending(self.decision, choice).read(choice)
        run = self._resume()
        run.choose(choice)
        return run.pause()

    def finish(self, bot: Callable[[View], str], until: Iterable[int] = ()) -> "Play":
        """Let a bot play every seat: to the end, or until it is the turn of one in `until`."""
        play, waiting = self, set(until)
        while play.decision and play.decision.seat not in waiting:
            play = play.choose(bot(play.view(play.decision.seat)))
        return play

    def rewind(self, choices: int) -> "Play":
        """The play as it stood after this many choices."""
        count = whole_number("choices", choices, 0, len(self.moves), ChoiceError)
        return replay(self.setup, self.choices[:count])

    def view(self, seat: int | None, step: int | None = None) -> View:
        """What a seat knows, now or at an earlier step. A seat of None sees every card."""
        steps, decision, turn = self.steps, self.decision, self.table.turn
        if step is not None and whole_number("step", step, 0, len(steps) - 1) < len(steps) - 1:
            steps, decision, turn = steps[: step + 1], None, steps[step].table.turn
        if seat is not None:
            seat = whole_number("seat", seat, 0, len(self.setup.names) - 1)
            steps = tuple([step.seen_by(seat) for step in steps])
            decision = decision if decision and decision.seat == seat else None
        return View(self.game, seat, steps, steps[-1].table._replace(turn=turn), decision)

    def _resume(self) -> _Run:
        # The first choice made on a play takes over its generator. Any branch after that replays.
        try:
            return self._spare.pop()
        except IndexError:
            return _Run(self.setup, self.choices)

    def __reduce__(self) -> tuple[Any, ...]:
        return replay, (self.setup, self.choices)

    def __repr__(self) -> str:
        text = f"{self.game.title}, step {len(self.steps)}: {self.steps[-1].text}"
        if self.decision:
            options = listed(self.decision.options, "or")
            text += f"\n{self.table.name(self.decision.seat)} to choose: {options}."
        return text

    def _repr_html_(self) -> str:
        return self.steps[-1]._repr_html_()
