"""What a game has besides its rules: a bot, a fast scorer, a coach and lessons."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from kit.engine.game import Game, read_game
from kit.engine.variants import Comparison
from kit.errors import RuleError, quoted

if TYPE_CHECKING:
    from kit.coach.reasons.reason import Case
    from kit.coach.weighing import Forecast, Weighing
    from kit.course.drills.asking import Kind
    from kit.course.examples import Sample, Script
    from kit.course.exercises import Cases
    from kit.course.labs import Belief
    from kit.course.labs.experiment import Experiment
    from kit.course.levels.puzzle import Level
    from kit.course.pooling import Event
    from kit.odds.scorer import Scorer
    from kit.strategy.thumbs import Thumbs
    from kit.strategy.turn import Turn
    from kit.tab.keeping import Tab

GameT = TypeVar("GameT", bound=Game)
ScorerT = TypeVar("ScorerT", bound="Scorer[Any]")
PartT = TypeVar("PartT")

INHERITED: Any = object()
"""The default of every field below: what the game's parent has, or else what any game has."""
LESSON_SEATS, LAB_SEATS = 5, 7
"""The largest tables that levels, drills and prepared hands use, and that experiments do."""


@dataclass(frozen=True, kw_only=True)
class Strategy(Generic[GameT]):
    """How the bots play a game. Each function is given the game and a `kit.bots.Turn`.

    >>> class Timid(kit.SlotMachine):
    ...     parts = kit.Parts(bot=kit.Strategy(guess_share=lambda game, turn: 0.0))
    >>> Timid().start(players=3, seed=1).finish("steady").choices
    ('fold', 'fold')
    """

    guess_share: Callable[[GameT, Turn], float] = INHERITED
    """The share of the pot, from 0 to 1, that Steady expects at a glance."""
    bet: Callable[[GameT, Turn], str] = INHERITED
    """Steady's choice in a betting round. By default it goes by `guess_share`."""
    choose: Callable[[GameT, Turn], str] = INHERITED
    """Steady's choice when it is asked anything else."""
    gamble: Callable[[GameT, Turn], str | None] = INHERITED
    """Reckless's choice when it is not asked to bet, or None to choose as Steady does."""
    styles: Mapping[str, str] = INHERITED
    """By a bot's name, how it plays this game, in words."""
    card: Thumbs | None = INHERITED
    """The rules of the game's strategy card."""


@dataclass(frozen=True, kw_only=True)
class Coach(Generic[GameT, ScorerT]):
    """How the coach advises in a game."""

    forecast: Callable[[ScorerT, Turn], Forecast] = INHERITED
    """How each option fares on imagined deals."""
    make_case: Callable[[GameT, Turn, Weighing], Case] = INHERITED
    """The words for the best choice, from those numbers."""


@dataclass(frozen=True, kw_only=True)
class Lessons:
    """What teaches a game."""

    levels: Sequence[Level] = INHERITED
    drills: Mapping[str, Kind] = INHERITED
    examples: Sequence[Script] = INHERITED
    """Prepared hands, for the walk-through."""
    sample: Sample | None = INHERITED
    """The table that the referee opens with."""
    beliefs: Sequence[Belief] = INHERITED
    """What the lab tests."""
    exercises: Sequence[Callable[[], Cases]] = INHERITED
    events: Sequence[Event] = INHERITED
    """What a class's tables count together."""
    tab: Tab = INHERITED
    """What to ask about a hand of real cards, so that the rules can keep the score."""


@dataclass(frozen=True, kw_only=True)
class Parts(Generic[GameT]):
    """What a game has besides its rules. Set it as the class's `parts`.

    Whatever is left out is inherited. To load a part only when it is first wanted, give a function
    that imports and returns it.

    >>> class Bold(kit.IronCross):
    ...     parts = kit.Parts(bot=kit.Strategy(choose=lambda game, turn: "row"))
    >>> Bold().start(players=3, seed=1).finish("steady").choices
    ('row', 'row', 'row')
    """

    bot: Strategy[GameT] | Callable[[], Strategy[GameT]] = INHERITED
    scorer: type[Scorer[GameT]] | Callable[[], type[Scorer[GameT]]] = INHERITED
    coach: Coach[GameT, Any] | Callable[[], Coach[GameT, Any]] = INHERITED
    lessons: Lessons | Callable[[], Lessons] = INHERITED
    experiments: Callable[[], Sequence[type[Experiment[GameT]]]] = INHERITED
    """What tests the lessons' beliefs. It is apart from them because it needs NumPy."""
    is_stock: bool = False
    """Whether the game comes with the kit, whose tests have checked its scorer already."""

    def __post_init__(self) -> None:
        for name, given, kind in (
            ("bot", self.bot, Strategy),
            ("scorer", self.scorer, type),
            ("coach", self.coach, Coach),
            ("lessons", self.lessons, Lessons),
        ):
            is_loader = isinstance(given, FunctionType) and not given.__code__.co_argcount
            if not (given is INHERITED or is_loader or isinstance(given, kind)):
                wanted = "a subclass of Scorer" if kind is type else f"a kit.{kind.__name__}"
                raise RuleError(
                    f"A game's {name} must be {wanted}, or a function with no arguments that "
                    f"returns one, not {quoted(given)}."
                )


class VariantWarning(UserWarning):
    """A part that a game inherits no longer fits its rules, so a slower or plainer one is used."""


class GameParts:
    """The parts that hold for one game under its house rules, each loaded when first wanted."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._declared: dict[type[Game], Parts[Game]] = {
            kind: vars(kind)["parts"] for kind in type(game).__mro__[::-1] if "parts" in vars(kind)
        }
        for kind, parts in self._declared.items():
            if not isinstance(parts, Parts):
                raise RuleError(f"{kind.__name__}.parts must be a kit.Parts, not {quoted(parts)}.")
        self.stock = [kind for kind, parts in self._declared.items() if parts.is_stock][-1]
        """The kit's own game that this is or is built on, or else `Game`."""
        self._comparisons: dict[type[Game], Comparison] = {}
        self._warned: set[str] = set()

    @cached_property
    def bot(self) -> Strategy[Game]:
        """A bot is always kept, since no way of playing is a wrong answer."""
        return _combined(self._loaded(lambda parts: parts.bot).values())

    @cached_property
    def card(self) -> Thumbs | None:
        bots: dict[type[Game], Strategy[Game]] = self._loaded(lambda parts: parts.bot)
        cards = {kind: bot for kind, bot in bots.items() if bot.card is not INHERITED}
        return self._kept(cards, _any_difference, "it has no strategy card").card

    @cached_property
    def scorer(self) -> type[Scorer[Game]]:
        """The nearest one. `kit.odds.scorer.scorer_for` sees whether it agrees with `settle`."""
        return list(self._scorers.values())[-1]

    @cached_property
    def scorer_misfit(self) -> str:
        """Why the scorer can't be right, going by the game that it was written for, or ''."""
        return self._misfit(list(self._scorers)[-1], lambda found: found.winners)

    @cached_property
    def _scorers(self) -> dict[type[Game], type[Scorer[Game]]]:
        return self._loaded(lambda parts: parts.scorer)

    def coach(self, has_scorer: bool) -> Coach[Game, Scorer[Game]]:
        """A parent's coach works with its scorer, and goes if that has gone."""
        coaches: dict[type[Game], Coach[Game, Any]] = self._loaded(lambda parts: parts.coach)
        if not has_scorer:
            return _combined(coaches[kind] for kind in (Game, type(self.game)) if kind in coaches)
        so = "it has the coach of a new game"
        return self._kept(coaches, lambda found: found.cards or found.payments, so)

    @cached_property
    def lessons(self) -> Lessons:
        written: dict[type[Game], Lessons] = self._loaded(lambda parts: parts.lessons)
        so = "it has the few levels, drills and experiments of a new game, and no prepared hands"
        kept = self._kept(written, _any_difference, so)
        if kept.beliefs is written[Game].beliefs:
            return kept
        lab = self._kept(written, lambda found: found.seats(LAB_SEATS), "it has a new game's lab")
        return replace(kept, beliefs=lab.beliefs)

    @cached_property
    def experiments(self) -> list[type[Experiment[Game]]]:
        """The nearest first."""
        labs = (parts.experiments for parts in reversed(self._declared.values()))
        return [kind for lab in labs if lab is not INHERITED for kind in lab()]

    def warn(self, difference: str, so: str) -> None:
        """Tell the game's author, once, what it has lost and why."""
        if so not in self._warned:
            self._warned.add(so)
            kind, text = type(self.game), f"{self.game!r} {difference}. So {so}."
            warnings.warn_explicit(text, VariantWarning, f"<{kind.__name__}>", 1, kind.__module__)

    def _loaded(
        self, field: Callable[[Parts[Game]], PartT | Callable[[], PartT]]
    ) -> dict[type[Game], PartT]:
        """One part, from each class that declares it, the nearest last."""
        return {
            kind: cast(PartT, given() if isinstance(given, FunctionType) else given)
            for kind, parts in self._declared.items()
            if (given := field(parts)) is not INHERITED
        }

    def _kept(
        self, parts: dict[type[Game], PartT], difference: Callable[[Comparison], str], so: str
    ) -> PartT:
        """The parts as one, without those that were written for a game that differs so."""
        misfits = {kind: self._misfit(kind, difference) for kind in parts}
        if why := list(misfits.values())[-1]:
            self.warn(why, so)
        return _combined(part for kind, part in parts.items() if not misfits[kind])

    def _misfit(self, kind: type[Game], difference: Callable[[Comparison], str]) -> str:
        if kind in (Game, type(self.game)) or not issubclass(kind, Game):
            return ""
        if kind not in self._comparisons:
            self._comparisons[kind] = Comparison(self.game, kind)
        return difference(self._comparisons[kind])


def _any_difference(found: Comparison) -> str:
    scoring = found.cards or found.winners or found.payments
    return scoring or found.seats(LESSON_SEATS) or found.dealing


def _combined(records: Iterable[PartT]) -> PartT:
    """Records of one type as one, in which each field comes from the last that sets it."""
    first, *later = records
    fields = (field for record in (first, *later) for field in vars(record).items())
    return type(first)(**{name: value for name, value in fields if value is not INHERITED})


@lru_cache(maxsize=256)
def parts_of(game: Game | type[Game]) -> GameParts:
    """A game's parts: its own, then those of its parents' that still fit, then any game's."""
    return parts_of(game()) if isinstance(game, type) else GameParts(read_game(game, "This"))


# Lookup by name

WORDS = {"rules", "shared_rules", "title", "slug", "tagline", "lore", "also_called"}
LOOKS = WORDS | {"notes", "home"}
"""What a subclass may replace, besides its house rules' defaults, and still be the same game."""


def part(game: object, file: str, name: str) -> Any:
    """What `name` is in one of the files of a game, or of a game's class."""
    return next(getattr(found, name) for _, found in _files(game, file) if hasattr(found, name))


def true_part(game: object, file: str, name: str, despite: Set[str] = frozenset()) -> Any:
    """Likewise, but passing over a parent's if the game has changed what that might rely on."""
    *own, (_, any_game) = _files(game, file)
    true = (found for changes, found in own if changes <= despite and hasattr(found, name))
    return getattr(next(true, any_game), name)


def homes(kind: type) -> list[Any]:
    """The classes that a game takes its parts from, the nearest first."""
    return [parent for parent in kind.__mro__ if "home" in vars(parent)]


def _files(game: object, file: str) -> list[tuple[set[str], ModuleType]]:
    return _load(game if isinstance(game, type) else type(game), file)


@lru_cache(maxsize=512)
def _load(kind: type, file: str) -> list[tuple[set[str], ModuleType]]:
    """Each parent's file, with what the class has replaced of that parent's."""
    names = {parent: f"{parent.home}.{file}" for parent in homes(kind)}
    return [(_changes(kind, p), import_module(n)) for p, n in names.items() if find_spec(n)]


def _changes(kind: type, parent: Any) -> set[str]:
    own = {name for it in kind.__mro__ if it not in parent.__mro__ for name in vars(it)}
    suspects = own - LOOKS - set(parent.house_rules())
    return {name for name in suspects if not name.startswith("__") and name in dir(parent)}
