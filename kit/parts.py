"""A game's bot, fast scorer, coach and lessons, and which of its parent's a variant can keep."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from importlib import import_module
from inspect import signature
from itertools import cycle, islice, pairwise
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from kit.engine.cards import DECK, Card, Slot, known, labels
from kit.engine.choices import Decision
from kit.engine.errors import RuleError, quoted
from kit.engine.game import Game, read_game
from kit.engine.play import Play
from kit.engine.table import StepKind, Table
from kit.engine.verdict import Verdict, strongest

if TYPE_CHECKING:
    from kit.bots.card import CardRules
    from kit.coach.reasons import Case
    from kit.coach.strategy import Turn
    from kit.coach.weighing import Forecast, Weighing
    from kit.odds.scorer import Scorer
    from kit.teaching.drill_shapes import Drill
    from kit.teaching.examples import Cases, Event, Sample, Script
    from kit.teaching.experiment import Experiment
    from kit.teaching.labs import Belief
    from kit.teaching.levels import Level
    from kit.teaching.prompts import Tab

# Comparing a variant with its parent, by trying both

TRIAL_PLAYS, TRIAL_SHOWDOWNS, MOST_TRIAL_CHOICES = 8, 240, 400
LESSON_SEATS, LAB_SEATS = 5, 7
"""The largest tables that levels, drills and prepared hands use, and that experiments do."""


class TrialPlay(NamedTuple):
    """Two hands with random choices."""

    moments: list[tuple[Table, tuple[str, ...]]]
    """The table and the options at each choice, and at the end."""
    verdicts: tuple[Verdict, ...]


@lru_cache(maxsize=32)
def trial_plays(game: Game, sizes: tuple[int, ...]) -> list[TrialPlay]:
    """The same deals and choices for any game, at the smallest of these table sizes."""
    seatings = islice(cycle(sizes[:3]), TRIAL_PLAYS)
    return [_trial_play(game, players, seed) for seed, players in enumerate(seatings)]


def _trial_play(game: Game, players: int, seed: int) -> TrialPlay:
    dice, trial = Random(seed), TrialPlay([], ())

    def choose(play: Play, decision: Decision) -> str:
        trial.moments.append((play.table, decision.options))
        stays_quiet = decision.kind == "bet" and dice.random() < 0.9
        return decision.options[0] if stays_quiet else dice.choice(decision.options)

    with suppress(Exception):  # its author will hear of a fault on playing the game
        *_, end = islice(game.start(players, seed, deals=2).turns(choose), MOST_TRIAL_CHOICES)
        return TrialPlay([*trial.moments, (end.table, ())], end.verdicts)
    return trial


def trial_verdicts(game: Game) -> list[Verdict]:
    """The verdicts of a game's trial plays, but for pots that were won with no cards shown."""
    plays = trial_plays(game, tuple(game.table_sizes))
    verdicts = (verdict for play in plays for verdict in play.verdicts)
    return [verdict for verdict in verdicts if not game.uncontested(verdict.table)]


def trial_showdowns(game: Game, count: int) -> Iterator[Table]:
    """Finished tables. Most are dealt from a few ranks or suits, so that rare hands come up."""
    for seed, verdict in enumerate(islice(cycle(trial_verdicts(game)), count)):
        yield _redealt(verdict.table, Random(seed))


def _redealt(table: Table, dice: Random) -> Table:
    old = known(table.slots)
    ranks, start = dice.sample(range(13), 13), dice.randrange(13)
    orders = (
        lambda card: 0,
        lambda card: ranks[card.rank],
        lambda card: (card.suit + start) % 4,
        lambda card: ((card.suit + start) % 4 // 2, (card.rank + start) % 13),
    )
    deck = sorted(dice.sample(DECK, len(DECK)), key=dice.choice(orders))
    new: dict[Slot, Card] = dict(zip(old, dice.sample(deck[: len(old)], len(old)), strict=True))

    def swapped(cards: Iterable[Slot]) -> tuple[Slot, ...]:
        return tuple(map(new.get, cards))

    seats = (s._replace(cards=swapped(s.cards), discards=swapped(s.discards)) for s in table.seats)
    table = table._replace(
        board=swapped(table.board), spent=swapped(table.spent),
        exposed=known(swapped(table.exposed)), dealt_up=known(swapped(table.dealt_up)),
    )  # fmt: skip
    return table.with_seats(tuple(seats)).all_face_up()


def _verdict_or_none(game: Game, table: Table) -> Verdict | None:
    with suppress(Exception):  # a game may refuse a table that its own deal could not lead to
        return game.settle(table)
    return None


def table_in_brief(table: Table) -> str:
    """'A♠ K♠ against 2♦ 2♣, with 9♥ in the middle'."""
    hands = " against ".join(labels(table.seats[seat].cards) for seat in table.live)
    return f"{hands}, with {labels(table.board)} in the middle" if table.board else hands


class Comparison:
    """How a variant differs from its parent under the same house rules.

    Each property is the middle of a sentence about the variant, or '' if the two are alike.
    """

    def __init__(self, game: Game, parent: type[Game]) -> None:
        self.game, self.name = game, parent.__name__
        self.parent = object.__new__(parent)  # the variant may allow values that it would refuse
        kept = game.rules_kept_from(parent)
        vars(self.parent).update({name: getattr(game, name) for name in kept})

    @cached_property
    def _verdicts(self) -> list[tuple[Table, Verdict | None, Verdict]]:
        """Each table that the parent can settle, with the variant's verdict and the parent's."""
        tables = [verdict.table for verdict in trial_verdicts(self.game)]
        return [
            (table, _verdict_or_none(self.game, table), theirs)
            for table in (*tables, *trial_showdowns(self.game, TRIAL_SHOWDOWNS))
            if (theirs := _verdict_or_none(self.parent, table))
        ]

    @cached_property
    def winners(self) -> str:
        if not self._verdicts:
            return f"reaches no showdown that {self.name} can settle"
        for table, ours, theirs in self._verdicts:
            if ours is None or ours.shares != theirs.shares:
                return f"picks other winners than {self.name}, as for {table_in_brief(table)}"
        return "" if self._ranks_alike() else f"ranks some hands differently from {self.name}"

    def _ranks_alike(self) -> bool:
        """Two rare hands seldom meet at one table, so compare hands from different ones too."""
        strengths: dict[object, set[tuple[float, float]]] = {}
        for _, ours, theirs in self._verdicts:
            our_hands = _strengths(ours) if ours else {}
            for shown, strength in _strengths(theirs).items():
                if shown in our_hands:
                    strengths.setdefault(shown[1:], set()).add((strength, our_hands[shown]))
        neighbours = (pair for pairs in strengths.values() for pair in pairwise(sorted(pairs)))
        return all(lower[0] < higher[0] and lower[1] < higher[1] for lower, higher in neighbours)

    @cached_property
    def payments(self) -> str:
        for table, ours, theirs in self._verdicts:
            if ours is None or (ours.wins, ours.pays) != (theirs.wins, theirs.pays):
                return f"pays differently from {self.name}, as for {table_in_brief(table)}"
        return ""

    @cached_property
    def cards(self) -> str:
        shapes = ((g.hand_size, g.layout.places, g.declarations) for g in (self.game, self.parent))
        is_alike = len(set(shapes)) == 1
        return "" if is_alike else f"has another hand size, layout or declarations than {self.name}"

    @cached_property
    def dealing(self) -> str:
        sizes = tuple(size for size in self.game.table_sizes if size in self.parent.table_sizes)
        ours, theirs = (
            [play.moments for play in trial_plays(game, sizes)] for game in (self.game, self.parent)
        )
        return "" if ours == theirs else f"deals or bets differently from {self.name}"

    @cached_property
    def prepared_hands(self) -> str:
        """Random deals seldom reach the rare cases that the parent's prepared hands show."""
        ours, theirs = type(self.game), type(self.parent)
        scripts = _Declared(theirs).lessons.examples
        for script in () if scripts is INHERITED else for_game(scripts, self.parent):
            if not script.ends_alike(ours, theirs):
                return f"ends the prepared hand “{script.title}” differently from {self.name}"
        return ""

    def seats(self, most: int) -> str:
        """About the parent's two smallest tables, and any others of up to so many players."""
        sizes = self.parent.table_sizes
        needed = [size for size in sizes if size <= most or size in sizes[:2]]
        lost = [size for size in needed if size not in self.game.table_sizes]
        return f"has no table of {lost[0]}, as {self.name} has" if lost else ""

    def anything(self) -> str:
        """Any difference that could make a level, a drill or a rule of thumb untrue."""
        scoring = self.cards or self.winners or self.payments
        return scoring or self.seats(LESSON_SEATS) or self.dealing


def _strengths(verdict: Verdict) -> dict[tuple[object, ...], float]:
    """Each hand that is read out, by whose it is and which part of the pot it is for."""
    return {
        (reason.spotlight.seats, reason.kind, reason.facts.get("half")): reason.claim.strength
        for reason in verdict.reasons
        if reason.claim and reason.kind in (StepKind.CLAIM, StepKind.LOW)
    }


@lru_cache(maxsize=32)
def is_plain_poker(game: Game) -> bool:
    """Whether the best five of hand and board win: the game says so, and its `settle` agrees."""
    if not game.best_five_wins:
        return False
    try:
        return all(_best_five_wins(game, table) for table in trial_showdowns(game, 40))
    except Exception:  # too many cards for a poker hand, or a table that the game refuses
        return False


def _best_five_wins(game: Game, table: Table) -> bool:
    if len(table.cards(table.live[0]) + table.board) < 5:
        return False
    shares = game.settle(table).shares
    best = strongest({seat: Game.claim(game, table, seat) for seat in table.live})
    return best == [seat for seat in table.live if shares[seat]]


# The record, and the parts that hold for one game

GameT = TypeVar("GameT", bound=Game)
ScorerT = TypeVar("ScorerT", bound="Scorer[Any]")
PartT = TypeVar("PartT")

INHERITED: Any = object()
"""The default of every field below: what the game's parent has, or else what any game has."""
Test: TypeAlias = Callable[[Comparison], str]
"""Says how a variant differs from its parent in some way that matters, or gives ''."""
PerGame: TypeAlias = PartT | Callable[[Any], PartT]
"""A part, or a function that makes it from the game when it is wanted."""


def for_game(given: PerGame[PartT], game: Game) -> PartT:
    return given(game) if callable(given) else given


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
    """What teaches a game. Any field but `exercises` may be a function of the game.

    >>> first_two = kit.parts_of(kit.Bingo).lessons.levels[:2]
    >>> class Quick(kit.Bingo):
    ...     parts = kit.Parts(lessons=kit.Lessons(levels=first_two))
    >>> len(kit.parts_of(Quick).lessons.levels)
    2
    """

    levels: PerGame[Sequence[Level]] = INHERITED
    drills: PerGame[Mapping[str, Drill]] = INHERITED
    examples: PerGame[Sequence[Script]] = INHERITED
    """Prepared hands, for the walk-through."""
    sample: PerGame[Sample | None] = INHERITED
    """The table that the referee opens with."""
    beliefs: PerGame[Sequence[Belief]] = INHERITED
    """What the lab tests."""
    exercises: Sequence[Callable[[], Cases]] = INHERITED
    events: PerGame[Sequence[Event]] = INHERITED
    """What a class's tables count together."""
    tab: PerGame[Tab] = INHERITED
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


def parts_in(package: str, bot: str = "") -> Parts[Any]:
    """The records that a package's bot.py, analysis.py and lessons.py end in."""
    return Parts(
        bot=lambda: import_module(bot or f"{package}.bot").BOT,
        analysis=lambda: import_module(f"{package}.analysis").ANALYSIS,
        lessons=lambda: import_module(f"{package}.lessons").LESSONS,
    )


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

        def difference(compared: Comparison) -> str:
            return compared.anything() or compared.prepared_hands

        lessons = self._whole(Lessons, lambda found: found.lessons, difference, so)
        beliefs = self._nearest(
            lambda found: found.lessons.beliefs,
            lambda compared: difference(compared) or compared.seats(LAB_SEATS),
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
    return _parts_of(read_game(game, "parts_of").without_note)


_parts_of = lru_cache(maxsize=256)(GameParts)
