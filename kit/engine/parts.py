"""What a game has besides its rules: a bot, a fast scorer, a coach and lessons."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from inspect import signature
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, cast

from kit.engine.game import Game, read_game
from kit.engine.variants import LAB_SEATS, Comparison
from kit.errors import RuleError, quoted

if TYPE_CHECKING:
    from kit.coach.reasons.reason import Case
    from kit.coach.weighing import Forecast, Weighing
    from kit.course.drills.asking import Drill
    from kit.course.examples import Sample, Script
    from kit.course.exercises import Cases
    from kit.course.labs import Belief
    from kit.course.labs.experiment import Experiment
    from kit.course.levels.puzzle import Level
    from kit.course.pooling import Event
    from kit.odds.scorer import Scorer
    from kit.strategy.thumbs import CardRules
    from kit.strategy.turn import Turn
    from kit.tab.keeping import Tab

# The record, and the parts that hold for one game

GameT = TypeVar("GameT", bound=Game)
ScorerT = TypeVar("ScorerT", bound="Scorer[Any]")
PartT = TypeVar("PartT")

INHERITED: Any = object()
"""The default of every field below: what the game's parent has, or else what any game has."""
Test: TypeAlias = Callable[[Comparison], str]
"""Says how a variant differs from its parent in some way that matters, or gives ''."""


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
    card: CardRules | None = INHERITED
    """The rules of the game's strategy card."""


@dataclass(frozen=True)
class Analysis(Generic[GameT, ScorerT]):
    """The parts that need NumPy: a game's scorer, its coach and its lab's experiments.

    >>> from kit.odds import Scorer
    >>> class Careful(kit.CrissCross):  # every deal goes through its own `settle`
    ...     parts = kit.Parts(analysis=kit.Analysis(scorer=Scorer))
    >>> Careful().odds(["As Ah Ad Ac", "?? ?? ?? ??"]).trials
    1000
    """

    scorer: type[ScorerT] = INHERITED
    """Scores many deals at once, for the odds. It is checked against the game's `settle`."""
    forecast: Callable[[ScorerT, Turn], Forecast] = INHERITED
    """The coach's numbers: how each option fares on sampled deals."""
    make_case: Callable[[GameT, Turn, Weighing], Case] = INHERITED
    """The coach's words for the best choice, from those numbers."""
    experiments: Sequence[type[Experiment[GameT]]] = ()
    """What tests the beliefs in the game's `Lessons`. They are added to its parent's."""


@dataclass(frozen=True)
class Lessons:
    """What teaches a game.

    >>> first_two = kit.parts_of(kit.Bingo).lessons.levels[:2]
    >>> class Quick(kit.Bingo):
    ...     parts = kit.Parts(lessons=kit.Lessons(levels=first_two))
    >>> len(kit.parts_of(Quick).lessons.levels)
    2
    """

    levels: Sequence[Level] = INHERITED
    drills: Mapping[str, Drill] = INHERITED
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

    bot: Strategy[GameT] | Callable[[], Strategy[GameT]] = Strategy
    analysis: Analysis[GameT, Any] | Callable[[], Analysis[GameT, Any]] = Analysis
    lessons: Lessons | Callable[[], Lessons] = Lessons
    is_stock: bool = False
    """Whether the game comes with the kit, whose tests have checked its scorer already."""


def _loaded(given: PartT | Callable[[], PartT], kind: type[object]) -> PartT:
    takes_nothing = given is kind or (callable(given) and not signature(given).parameters)
    part = given() if callable(given) and takes_nothing else given
    if not isinstance(part, kind):
        raise RuleError(
            f"Parts needs a kit.{kind.__name__}, or a function with no arguments that returns "
            f"one, not {quoted(given)}."
        )
    return cast(PartT, part)


class _Declared:
    """The `Parts` of one class, each loaded when first wanted."""

    def __init__(self, owner: type[Game]) -> None:
        self.owner = owner
        self.parts: Parts[Game] = vars(owner)["parts"]
        if not isinstance(self.parts, Parts):
            name = owner.__name__
            raise RuleError(f"{name}.parts must be a kit.Parts, not {quoted(self.parts)}.")

    @cached_property
    def bot(self) -> Strategy[Game]:
        return _loaded(self.parts.bot, Strategy)

    @cached_property
    def analysis(self) -> Analysis[Game, Scorer[Game]]:
        return _loaded(self.parts.analysis, Analysis)

    @cached_property
    def lessons(self) -> Lessons:
        return _loaded(self.parts.lessons, Lessons)


class VariantWarning(UserWarning):
    """A part that a game inherits no longer fits its rules, so a slower or plainer one is used.

    >>> import warnings
    >>> class Gentle(kit.IronCross):
    ...     def payment(self, table):
    ...         return 1
    >>> with warnings.catch_warnings(record=True, action="always") as told:
    ...     levels = kit.parts_of(Gentle).lessons.levels
    >>> str(told[0].message)[:41]
    'Gentle() pays differently from IronCross,'
    """


class GameParts:
    """The parts that hold for one game under its house rules."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._declared = [_Declared(kind) for kind in type(game).__mro__ if "parts" in vars(kind)]
        self.stock = next(found.owner for found in self._declared if found.parts.is_stock)
        """The kit's own game that this is or is built on, or else `Game`."""
        self._comparisons: dict[type[Game], Comparison] = {}
        self._warned: set[str] = set()

    @cached_property
    def bot(self) -> Strategy[Game]:
        """A parent's is always kept, since no way of playing is a wrong answer."""
        return self._whole(Strategy, lambda found: found.bot)

    @cached_property
    def card(self) -> CardRules | None:
        so = "it has no strategy card"
        return self._nearest(lambda found: found.bot.card, Comparison.anything, so)

    @cached_property
    def scorer(self) -> type[Scorer[Game]]:
        """The nearest one. `kit.odds.scorer.scorer_for` sees whether it agrees with `settle`."""
        return self._nearest(lambda found: found.analysis.scorer)

    @cached_property
    def scorer_misfit(self) -> str:
        """How the game's winners differ from those of the game that its scorer is for, or ''."""
        found = next(found for found in self._declared if found.analysis.scorer is self.scorer)
        return self._misfit(found.owner, lambda compared: compared.winners)

    def coach(self, has_scorer: bool) -> Analysis[Game, Scorer[Game]]:
        """A parent's `forecast` and `make_case` work with its scorer, and go if that has gone."""
        nearest = next(d.analysis for d in self._declared if d.analysis.forecast is not INHERITED)
        if nearest.scorer is not INHERITED and not issubclass(self.scorer, nearest.scorer):
            has_scorer = False
        so = "it has the coach of a new game" if has_scorer else ""

        def difference(compared: Comparison) -> str:
            return (compared.cards or compared.payments) if has_scorer else "has another scorer"

        return Analysis(
            forecast=self._nearest(lambda found: found.analysis.forecast, difference, so),
            make_case=self._nearest(lambda found: found.analysis.make_case, difference, so),
        )

    @cached_property
    def lessons(self) -> Lessons:
        so = (
            "its lessons are shorter: levels, drills, prepared hands and experiments that may no "
            "longer hold give way to those of a new game"
        )
        lessons = self._whole(Lessons, lambda found: found.lessons, Comparison.anything, so)
        beliefs = self._nearest(
            lambda found: found.lessons.beliefs,
            lambda compared: compared.anything() or compared.seats(LAB_SEATS),
            so,
        )
        return replace(lessons, beliefs=beliefs)

    @cached_property
    def experiments(self) -> list[type[Experiment[Game]]]:
        """The nearest first."""
        return [kind for found in self._declared for kind in found.analysis.experiments]

    def warn(self, difference: str, so: str) -> None:
        """Tell the game's author, once, what it has lost and why."""
        if so and so not in self._warned:
            self._warned.add(so)
            kind, text = type(self.game), f"{self.game!r} {difference}. So {so}."
            warnings.warn_explicit(text, VariantWarning, f"<{kind.__name__}>", 1, kind.__module__)

    def _nearest(
        self, field: Callable[[_Declared], PartT], difference: Test | None = None, so: str = ""
    ) -> PartT:
        """A field, from the nearest class that sets it and from which the game doesn't differ."""
        for found in self._declared:
            if field(found) is not INHERITED:
                if not (difference and (why := self._misfit(found.owner, difference))):
                    break
                self.warn(why, so)
        return field(found)

    def _whole(
        self,
        kind: type[PartT],
        record: Callable[[_Declared], PartT],
        difference: Test | None = None,
        so: str = "",
    ) -> PartT:
        """A record with the `_nearest` of each of its fields."""

        def nearest(name: str) -> object:
            return self._nearest(lambda found: getattr(record(found), name), difference, so)

        return kind(**{name: nearest(name) for name in vars(kind())})

    def _misfit(self, owner: type[Game], difference: Test) -> str:
        if owner in (Game, type(self.game)) or not issubclass(owner, Game):
            return ""
        if owner not in self._comparisons:
            self._comparisons[owner] = Comparison(self.game, owner)
        return difference(self._comparisons[owner])


def parts_of(game: Game | type[Game]) -> GameParts:
    """A game's parts: its own, then those of its parents' that still fit, then any game's.

    >>> kit.parts_of(kit.CrissCross).lessons.levels[0].title
    'Two arms'
    """
    return _parts_of(read_game(game, "parts_of"))


_parts_of = lru_cache(maxsize=256)(GameParts)
