"""The screens as ipywidgets. Each takes any of a widget's traits, such as `layout`, by keyword."""

from collections.abc import Iterable
from typing import Any

from kit import Game, Play
from widgets.classroom.projector import PresenterScreen
from widgets.notebook.panel import Mirror, Panel
from widgets.screens.arena import ArenaScreen, Bots
from widgets.screens.first_choice import FirstChoiceScreen
from widgets.screens.hand_ranks import HandRanksScreen
from widgets.screens.lab import LabScreen
from widgets.screens.playing import PlayScreen
from widgets.screens.quiz.drilling import DrillsScreen
from widgets.screens.quiz.predicting import PredictScreen
from widgets.screens.referee.screen import RefereeScreen
from widgets.screens.rule_card import RuleCardScreen
from widgets.screens.source import SourceScreen
from widgets.screens.walkthrough import WalkthroughScreen

Players = int | Iterable[str] | None


class FirstChoice(Panel):
    """One real decision, and then the coach's view of it."""

    game = Mirror()
    play, chosen = Mirror(read_only=True), Mirror(read_only=True)

    def __init__(self, game: Game, seed: int = 1, **traits: Any) -> None:
        super().__init__(FirstChoiceScreen(game, seed), **traits)


class Walkthrough(Panel):
    """Steps through a hand that bots play, or through any play that you give it."""

    game, play, step, seat = Mirror(), Mirror(), Mirror(), Mirror()
    last_step = Mirror(read_only=True)

    def __init__(
        self,
        game: Game | Play,
        players: Players = None,
        seed: int = 1,
        deals: int | None = None,
        example: str | None = None,
        **traits: Any,
    ) -> None:
        super().__init__(WalkthroughScreen(game, players, seed, deals, example), **traits)


class PlayTable(Panel):
    """`against` is 'mixed', 'steady', 'reckless', 'coached', or 'friends' to pass the device."""

    game, play = Mirror(), Mirror()

    def __init__(
        self,
        game: Game,
        players: Players = None,
        seed: int = 1,
        deals: int | None = None,
        against: str = "mixed",
        **traits: Any,
    ) -> None:
        super().__init__(PlayScreen.dealing(game, players, seed, deals, against), **traits)


class Predict(Panel):
    """A real hand, stopped just before the verdict: say who takes it, and then see."""

    game = Mirror()
    score = Mirror(read_only=True)

    def __init__(self, game: Game, seed: int = 0, **traits: Any) -> None:
        super().__init__(PredictScreen(game, seed), **traits)


class Drills(Panel):
    """Endless questions on a game's rules, or with no game on poker hands themselves."""

    game = Mirror()
    score = Mirror(read_only=True)

    def __init__(self, game: Game | None = None, seed: int = 0, **traits: Any) -> None:
        super().__init__(DrillsScreen(game, seed), **traits)


class Lab(Panel):
    """Tests what people believe about a game. The same `seed` gives the same tries."""

    game = Mirror()
    results = Mirror(read_only=True)

    def __init__(self, game: Game, seed: int | None = None, **traits: Any) -> None:
        super().__init__(LabScreen(game, seed), **traits)


class Arena(Panel):
    """Plays a tournament. `bots` names your own functions from a view to a choice."""

    game = Mirror()
    standings = Mirror(read_only=True)

    def __init__(self, game: Game, bots: Bots | None = None, seed: int = 0, **traits: Any) -> None:
        super().__init__(ArenaScreen(game, bots, seed), **traits)


class Referee(Panel):
    """Settles a hand that was played somewhere else."""

    game = Mirror()
    verdict, odds = Mirror(read_only=True), Mirror(read_only=True)

    def __init__(self, game: Game | None = None, **traits: Any) -> None:
        super().__init__(RefereeScreen(game), **traits)


class Presenter(Panel):
    """A large table for a projector, where the class plays one seat by a show of hands."""

    game, play, step = Mirror(), Mirror(), Mirror()

    def __init__(self, game: Game | Play | None = None, **traits: Any) -> None:
        super().__init__(PresenterScreen(game), **traits)


class HandRanks(Panel):
    """The order of poker hands, and a place to try any cards."""

    cards = Mirror()
    high, low = Mirror(read_only=True), Mirror(read_only=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(HandRanksScreen(), **traits)


class RuleCard(Panel):
    """A game's rules on one page."""

    game = Mirror()

    def __init__(self, game: Game, **traits: Any) -> None:
        super().__init__(RuleCardScreen(game), **traits)

    def _repr_html_(self) -> str:
        return str(self.screen.body())


class Source(Panel):
    """Each method of a game that names one of its rules, with those rules beside it."""

    game = Mirror()

    def __init__(self, game: Game, **traits: Any) -> None:
        super().__init__(SourceScreen(game), **traits)

    _repr_html_ = RuleCard._repr_html_
