"""A play is a value: a game, a deck and the choices so far. A view is what one seat knows of it."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, overload
from weakref import WeakKeyDictionary

from kit.engine import codes as code
from kit.engine.cards import Card, labels
from kit.engine.choices import Decision
from kit.engine.dealer import Dealer, Move
from kit.engine.errors import ChoiceError, quoted
from kit.engine.reading import read_seat, read_seats, whole_number
from kit.engine.table import DEFAULT_NAMES, Seat, Step, Table, action_counts, changed, frozen
from kit.engine.verdict import Verdict
from kit.engine.words import listed

if TYPE_CHECKING:
    from kit.engine.game import Game

# Views


class LazySteps:
    """The first `count` of some steps, which are filtered for the seat only if somebody asks."""

    def __init__(
        self, count: int, recall: Callable[[], Sequence[Step]], seat: int | None = None
    ) -> None:
        self.count, self.seat, _SOURCES[self] = count, seat, recall

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self.latest_first())[::-1]

    def latest_first(self) -> Iterator[Step]:
        return self.at(reversed(range(self.count)))

    def at(self, places: Iterable[int]) -> Iterator[Step]:
        steps = map(_SOURCES[self]().__getitem__, places)
        return steps if self.seat is None else (step.seen_by(self.seat) for step in steps)

    @cached_property
    def action_counts(self) -> dict[int, Counter[str]]:
        """Everybody saw these, so they need no filtering."""
        return action_counts(_SOURCES[self]()[: self.count])

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, LazySteps) and self.steps == other.steps)

    __hash__ = object.__hash__

    def __getstate__(self) -> dict[str, Any]:
        return {"count": self.count, "steps": self.steps}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.count, self.seat, _SOURCES[self] = state["count"], None, lambda: state["steps"]


# The way to those steps is kept outside the view, so that no unseen card hangs from it.
_SOURCES: WeakKeyDictionary[LazySteps, Callable[[], Sequence[Step]]] = WeakKeyDictionary()


class History(Sequence[Step]):
    """An evening's steps, read like a tuple. The last costs the same in any hand."""

    def __init__(self, earlier: LazySteps, this_hand: tuple[Step, ...]) -> None:
        self.earlier, self.this_hand = earlier, this_hand

    def __len__(self) -> int:
        return self.earlier.count + len(self.this_hand)

    @overload
    def __getitem__(self, at: int) -> Step: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[Step, ...]: ...
    def __getitem__(self, at: int | slice) -> Step | tuple[Step, ...]:
        if isinstance(at, slice):
            return tuple(self[place] for place in range(len(self))[at])
        place, start = range(len(self))[at], self.earlier.count
        return next(self.earlier.at([place])) if place < start else self.this_hand[place - start]

    def __iter__(self) -> Iterator[Step]:
        return chain(self.earlier.steps, self.this_hand)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, later: Iterable[Step]) -> tuple[Step, ...]:
        return (*self, *later)

    def __radd__(self, earlier: Iterable[Step]) -> tuple[Step, ...]:
        return (*earlier, *self)

    def __repr__(self) -> str:
        return repr(tuple(self))


@dataclass(frozen=True, repr=False)
class View:
    """All that one seat knows. Bots and the coach get this, never the play.

    >>> view = kit.IronCross().start(players=3, seed=7).view(0)
    >>> view.cards, view.table.seats[1].cards
    ((Kc, 9d, 6s, 8h), (None, None, None, None))
    """

    game: "Game"
    seat: int | None
    """None is the view of a teacher who sees every card."""
    so_far: LazySteps
    """This hand's steps."""
    table: Table
    decision: Decision | None
    """The question in front of this seat, if it is their turn."""
    earlier: LazySteps = field(default_factory=lambda: LazySteps(0, tuple))
    """The steps before this hand."""

    @property
    def this_hand(self) -> tuple[Step, ...]:
        return self.so_far.steps

    @property
    def steps(self) -> History:
        """All that has happened this evening."""
        return History(self.earlier, self.this_hand)

    @property
    def now(self) -> Step:
        """The latest step, on a table that shows whose turn it is."""
        return replace(self.this_hand[-1], table=self.table)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The seat's own cards."""
        return () if self.seat is None else self.table.cards(self.seat)

    @property
    def board(self) -> tuple[Card, ...]:
        """The middle cards that lie face up."""
        return self.table.showing(self.table.board)

    def __repr__(self) -> str:
        table = self.table
        hands = (f"{table.name(s)}: {labels(table.seats[s].cards)}" for s in table.order)
        middle = [f"Middle: {labels(table.board)}"] if table.board else []
        return "\n".join([self.now.text, *hands, *middle, f"Pot: {table.pot}"])

    def _repr_html_(self) -> str:
        return self.now._repr_html_()


# Plays

MOST_CHOICES = 10_000
_HAND_NUMBER = attrgetter("table.hand_number")


Chooser: TypeAlias = Callable[["Play", Decision], str]
"""Like a bot, but trusted with the whole play."""


def first_option(play: "Play", decision: Decision) -> str:
    """Check or call in a betting round, and otherwise take what is listed first."""
    return decision.options[0]


class Setup(NamedTuple):
    """All that is fixed before the first card."""

    game: "Game"
    names: tuple[str, ...]
    seed: int
    deck: tuple[Card, ...]
    deals: int | None
    stacks: tuple[int, ...]


class _Run:
    """An evening in progress: the one thing in the engine that changes."""

    def __init__(self, setup: Setup, dealer: Dealer | None = None) -> None:
        self.setup = setup
        seats = map(Seat, setup.names, setup.stacks)
        self.dealer = dealer or Dealer(setup.game, seats, setup.seed, setup.deck)
        self._earlier: dict[int | None, LazySteps] = {}
        self._evening = setup.game.evening(self.dealer, setup.deals)
        self.decision = next(self._evening, None)

    def after(self, choices: Iterable[object]) -> "Play":
        dealer = self.dealer
        for choice in choices:
            decision = _pending(self.decision, choice)
            if len(dealer.moves) >= MOST_CHOICES:
                raise ChoiceError(
                    f"A play can hold {MOST_CHOICES:,} choices, and this one is full."
                )
            dealer.moves.append(Move(decision.seat, decision.read(choice), len(dealer.steps) - 1))
            try:
                self.decision = self._evening.send(dealer.moves[-1].choice)
            except StopIteration:
                self.decision = None
        return frozen(
            Play, setup=self.setup, decision=self.decision, _run=self, _spare=[self],
            _moves=len(dealer.moves), _steps=len(dealer.steps), _verdicts=len(dealer.verdicts),
        )  # fmt: skip

    def branch(self, moves: int) -> "Play":
        """A second run, as this one stood after so many moves."""
        run = _Run(self.setup, self.dealer.before(moves) if self.setup.game.resumes else None)
        return run.after(move.choice for move in self.dealer.moves[len(run.dealer.moves) : moves])

    def earlier(self, seat: int | None, count: int) -> LazySteps:
        if seat not in self._earlier or self._earlier[seat].count != count:
            steps = self.dealer.steps  # and not the run, which holds what is made here
            self._earlier[seat] = LazySteps(count, lambda: steps, seat)
        return self._earlier[seat]


def _pending(decision: Decision | None, choice: object) -> Decision:
    if decision is None:
        raise ChoiceError(f"The play is over, so {quoted(choice)} can't be chosen.")
    return decision


def replay(setup: Setup, choices: Iterable[object] = (), dealer: Dealer | None = None) -> "Play":
    """`dealer` starts it between two hands of an evening, which the play's code leaves out."""
    return _Run(setup, dealer).after(choices)


@dataclass(frozen=True, eq=False, repr=False)
class Play:
    """A game as far as it has been played. It never changes: a choice gives a new play.

    It marks a place in its run's records, and copies none of them until they are asked for.

    >>> play = kit.IronCross().start(players=2, seed=7)
    >>> play.choose("row").choose("column").chips, play.chips
    ((-3, 1), (-1, -1))
    """

    setup: Setup
    decision: Decision | None
    _run: _Run
    _moves: int
    _steps: int
    _verdicts: int
    _spare: list[_Run]
    """The run, until the first choice made here takes it over. Any other choice branches."""

    @property
    def game(self) -> "Game":
        return self.setup.game

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._run.dealer.moves[: self._moves])

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._run.dealer.steps[: self._steps])

    @cached_property
    def verdicts(self) -> tuple[Verdict, ...]:
        """One for each pot settled so far."""
        return tuple(self._run.dealer.verdicts[: self._verdicts])

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple([move.choice for move in self.moves])

    @property
    def table(self) -> Table:
        table = self._run.dealer.steps[self._steps - 1].table
        turn = self.decision.seat if self.decision else None
        return table if table.turn == turn else changed(table, {"turn": turn})

    @property
    def chips(self) -> tuple[int, ...]:
        return tuple(seat.chips for seat in self.table.seats)

    @property
    def pot(self) -> int:
        return self.table.pot

    @cached_property
    def code(self) -> str:
        """A short string from which `kit.load` rebuilds this play, hidden cards and all."""
        return self.coded(effort=9)

    def coded(self, effort: int) -> str:
        """With less effort, from 1 to 9, a long evening's code is longer but made much sooner."""
        game, names, seed, deck, deals, stacks = self.setup
        players = len(names) if names == DEFAULT_NAMES[: len(names)] else names
        chips = [] if set(stacks) == {game.starting_chips} else stacks
        choices, top = "\n".join(self.choices), "".join(map(repr, deck))
        contents = [game.stored_as, game.changed_rules, players, seed, choices, top, deals, chips]
        return code.write(contents, effort)

    def choose(self, choice: str) -> "Play":
        """The play after the seat to act makes this choice."""
        choice = _pending(self.decision, choice).read(choice)
        try:
            run = self._spare.pop()
        except IndexError:
            run = self._run.branch(self._moves)._run
        return run.after([choice])

    def finish(
        self, bot: Callable[[View], str] | str, until: Iterable[int | str] | int | str | None = ()
    ) -> "Play":
        """Let a bot play every seat: to the end, or until it is the turn of one in `until`."""
        from kit.bots.named import read_bot  # the bots are built on the engine

        player, waiting = read_bot(bot), read_seats("until", until, self.setup.names)
        return self.advance(
            lambda play, decision: player(play.view(decision.seat)),
            until=lambda _, decision: decision.seat in waiting,
        )

    def turns(self, choose: Chooser = first_option) -> Iterator["Play"]:
        """This play, and then the play after each choice that `choose` makes, to the end."""
        yield (play := self)
        while play.decision:
            yield (play := play.choose(choose(play, play.decision)))

    def advance(
        self,
        choose: Chooser = first_option,
        until: Callable[["Play", Decision], object] = lambda play, decision: False,
    ) -> "Play":
        """The first of those `turns` at which `until` holds, or else the last."""
        turns = self.turns(choose)
        return next(play for play in turns if not play.decision or until(play, play.decision))

    def rewind(self, choices: int) -> "Play":
        """The play as it stood after this many choices."""
        return self._run.branch(whole_number("choices", choices, 0, self._moves, ChoiceError))

    def restarted_under(self, game: "Game") -> "Play":
        """This hand from its start, under other house rules. No code can rebuild that play."""
        dealer = self._run.dealer.before(self._moves)
        dealer.game = game
        return replay(self.setup._replace(game=game), dealer=dealer)

    def hand_around(self, step: int) -> range:
        """The numbers of the steps in the same hand as this one."""
        steps, key = self._run.dealer.steps, _HAND_NUMBER
        hand, known = key(steps[step]), self._steps
        return range(
            *(find(steps, hand, 0, known, key=key) for find in (bisect_left, bisect_right))
        )

    def moves_at(self, steps: range) -> range:
        """The numbers of the moves that were made at these steps."""
        moves, key = self._run.dealer.moves, attrgetter("step")
        ends = steps.start, steps.stop
        return range(*(bisect_left(moves, end, 0, self._moves, key=key) for end in ends))

    def view(self, seat: int | str | None, step: int | None = None) -> View:
        """What a seat knows, now or at an earlier step. A seat of None sees every card."""
        steps, last = self._run.dealer.steps, self._steps - 1
        if type(step) is not int or not 0 <= step <= last:  # every bot's turn comes through here
            step = last if step is None else whole_number("step", step, 0, last)
        if seat is not None and (type(seat) is not int or not 0 <= seat < len(self.setup.names)):
            seat = read_seat("seat", seat, self.setup.names)
        start = bisect_left(steps, steps[step].table.hand_number, 0, step, key=_HAND_NUMBER)
        hand = LazySteps(step + 1 - start, lambda: steps[start : step + 1], seat)
        table = self.table if step == last else steps[step].table
        if seat is not None and steps[step].seen:
            table = table.knowing(steps[step].cards_seen_by(seat))
        decision = self.decision if step == last and seat in (None, table.turn) else None
        return frozen(
            View, game=self.setup.game, seat=seat, so_far=hand, table=table, decision=decision,
            earlier=self._run.earlier(seat, start),
        )  # fmt: skip

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Play) or self._moves != other._moves:
            return False
        return self._run is other._run or (self.setup, self.moves) == (other.setup, other.moves)

    def __hash__(self) -> int:
        return hash((self.setup, self.moves))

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
