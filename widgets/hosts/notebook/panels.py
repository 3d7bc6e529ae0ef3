"""The screens as ipywidgets. Each takes any of a widget's traits, such as `layout`, by keyword.

A screen's module is imported when the screen is built, so that a lesson opens without waiting
for the stages that nobody has asked for.
"""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from kit import Game, Play
from kit.engine.game import read_game
from kit.teaching.quiz import Entry, QuestionSet
from widgets.hosts.notebook.panel import GameOrOurs, GamePanel, HouseRules, Mirror, Panel, is_served
from widgets.screens.screen import Screen

if TYPE_CHECKING:
    from widgets.screens.arena import Bots

Players = int | Iterable[str] | None


def lazy_screen(name: str, **options: Any) -> Callable[..., Screen]:
    """What makes a screen, by its name, which is not imported until it is called."""
    return lambda *game: resolve_name(name)(*game, **options)


class Levels(GamePanel):
    """A game, or with none poker itself, one idea at a time: each is done on the table.

    `only` keeps the levels with those titles. `basics` names the notebook that teaches poker
    itself, and adds a link to each part of it that this game needs.

    >>> import kit, widgets
    >>> widgets.Levels(kit.IronCross())
    <Learn Iron Cross>
    """

    def __init__(
        self,
        game: GameOrOurs | None = None,
        *,
        only: Sequence[str] = (),
        basics: str = "",
        **traits: Any,
    ) -> None:
        make = lazy_screen("widgets.screens.levels:LevelsScreen.create", only=only, basics=basics)
        super().__init__(game, make, **traits)


class FirstChoice(GamePanel):
    """One real decision, and then the coach's view of it.

    >>> import kit, widgets
    >>> first = widgets.FirstChoice(kit.IronCross())
    >>> page = first.handle("choose", "row")  # as its button does
    >>> first.chosen
    'row'
    """

    play, chosen = Mirror(read_only=True), Mirror(read_only=True)

    def __init__(self, game: GameOrOurs | Play, seed: int = 1, **traits: Any) -> None:
        make = lazy_screen("widgets.screens.levels:FirstChoiceScreen.create", seed=seed)
        super().__init__(game, make, **traits)


class Walkthrough(GamePanel):
    """Steps through a hand that bots play, or through any play that you give it.

    `players` is a number or names, `deals` makes it an evening of so many hands, and `example` is
    the title of one of the game's special cases. A `seat` of None shows every card.

    >>> import kit, widgets
    >>> walk = widgets.Walkthrough(kit.IronCross(), players=3, seed=7)
    >>> walk.step, walk.seat = 2, "Ben"
    >>> walk.step, walk.seat, len(walk.play.chips)
    (2, 1, 3)
    """

    play, step, seat = Mirror(), Mirror(), Mirror()
    last_step = Mirror(read_only=True)

    def __init__(
        self,
        game: GameOrOurs | Play,
        players: Players = None,
        seed: int = 1,
        deals: int | None = None,
        example: str | None = None,
        **traits: Any,
    ) -> None:
        name = "widgets.screens.walkthrough:WalkthroughScreen.create"
        make = lazy_screen(name, players=players, seed=seed, deals=deals, example=example)
        super().__init__(game, make, link="watch", **traits)


class PlayTable(GamePanel):
    """A seat at a table, with hints, undo and a review. Given a play, you take the next turn.

    `against` is 'mixed', 'steady', 'reckless', 'coached', or 'friends' to pass the device round.
    With `fresh`, the seed deals only a learner's first evening, and each later visit deals another.

    >>> import kit, widgets
    >>> table = widgets.PlayTable(kit.IronCross(), players=3, against="steady")
    >>> table.play.setup.names
    ('Ann', 'Ben (steady)', 'Cleo (steady)')
    """

    play = Mirror()

    def __init__(
        self,
        game: GameOrOurs | Play,
        players: Players = None,
        seed: int = 1,
        deals: int | None = None,
        against: str = "mixed",
        fresh: bool = False,
        **traits: Any,
    ) -> None:
        name = "widgets.screens.playing:PlayScreen.create"
        table = {"players": players, "seed": seed, "deals": deals, "against": against}
        make = lazy_screen(name, **table, fresh=fresh)
        super().__init__(game, make, link="play", **traits)


class Predict(GamePanel):
    """A real hand, stopped just before the verdict: say who takes it, and then see.

    >>> import kit, widgets
    >>> widgets.Predict(kit.IronCross(), seed=3)
    <Predict a hand of Iron Cross>
    """

    score = Mirror(read_only=True)

    def __init__(self, game: GameOrOurs | Play, seed: int = 0, **traits: Any) -> None:
        make = lazy_screen("widgets.screens.practice:PredictScreen.create", seed=seed)
        super().__init__(game, make, **traits)


class Drills(GamePanel):
    """Endless questions on a game's rules, or with no game on poker hands themselves.

    `only` keeps the questions on those topics, as the score names them.

    >>> import kit, widgets
    >>> widgets.Drills(kit.IronCross()).score.tally()  # right, and asked
    (0, 0)
    """

    score = Mirror(read_only=True)

    def __init__(
        self,
        game: GameOrOurs | None = None,
        seed: int = 0,
        *,
        only: Sequence[str] = (),
        **traits: Any,
    ) -> None:
        make = lazy_screen("widgets.screens.practice:DrillsScreen.create", seed=seed, only=only)
        super().__init__(game, make, **traits)


class Exam(GamePanel):
    """Deal a hand from memory, and see what is mastered. `next_lesson` names a notebook.

    >>> import kit, widgets
    >>> widgets.Exam(kit.IronCross(), next_lesson="02-slot-machine.ipynb")
    <Deal Iron Cross from memory>
    """

    def __init__(
        self, game: GameOrOurs, seed: int = 0, next_lesson: str = "", **traits: Any
    ) -> None:
        make = lazy_screen(
            "widgets.screens.practice:ExamScreen.create", seed=seed, next_lesson=next_lesson
        )
        super().__init__(game, make, **traits)


class Trainer(GamePanel):
    """Asks "What should you do?", keeps a rating, and brings back what you missed.

    >>> import kit, widgets
    >>> trainer = widgets.Trainer(kit.ScrewYourNeighbor())
    >>> page = trainer.handle("answer", trainer.question.right[0])  # as its button does
    >>> trainer.record.rating > 800
    True
    """

    def __init__(self, game: GameOrOurs, seed: int = 0, **traits: Any) -> None:
        name = "widgets.screens.trainer:TrainerScreen.create"
        super().__init__(game, lazy_screen(name, seed=seed, at_once=not is_served()), **traits)


class TodaysHand(Panel):
    """One position a day, the same for everyone, with a result to share.

    >>> import widgets
    >>> widgets.TodaysHand()
    <Today’s hand>
    """

    def __init__(self, **traits: Any) -> None:
        super().__init__(lazy_screen("widgets.screens.trainer:DailyScreen.create"), **traits)


class Quiz(GamePanel):
    """Asks your own questions. Each is a `kit.Question`, or a function that makes one from a seed.

    `title` names the quiz in a learner's results. With a `game`, or `HouseRules`, a function that
    has a parameter called `game` is given it. `marks` says which were right at the first try.

    >>> import kit, widgets
    >>> quiz = widgets.Quiz([kit.Question("How many suits?", answer=4)], title="The deck")
    >>> page = quiz.handle("answer", "four")  # as its form does
    >>> quiz, quiz.marks
    (<The deck>, (True,))
    """

    marks = Mirror(read_only=True)

    def __init__(
        self,
        questions: Entry | Iterable[Entry],
        title: str = "",
        game: GameOrOurs | None = None,
        seed: int = 0,
        **traits: Any,
    ) -> None:
        start = game.screen.start_from if isinstance(game, HouseRules) else game
        self.written = QuestionSet.of(questions, title, start and read_game(start, "A quiz"))
        make = lazy_screen("widgets.screens.quiz:QuizScreen.create", seed=seed)
        super().__init__(game, lambda game: make(self.written._replace(game=game)), **traits)


class Lab(GamePanel):
    """Tests what people believe about a game. The same `seed` gives the same tries.

    `results` has the tries so far, and the true values once they are known.

    >>> import kit, widgets
    >>> lab = widgets.Lab(kit.IronCross(), seed=1)
    >>> page = lab.handle("once")  # as its button does
    >>> lab.results.trials
    1
    """

    results = Mirror(read_only=True)

    def __init__(self, game: GameOrOurs, seed: int | None = None, **traits: Any) -> None:
        make = lazy_screen("widgets.screens.lab:LabScreen.create", seed=seed)
        super().__init__(game, make, **traits)


class Arena(GamePanel):
    """Plays a tournament. `bots` names your own functions from a view to a choice.

    `standings` is None until it has been run.

    >>> import kit, widgets
    >>> widgets.Arena(kit.IronCross(), {"Always the row": lambda view: "row"})
    <Iron Cross tournament>
    """

    standings = Mirror(read_only=True)

    def __init__(
        self, game: GameOrOurs, bots: "Bots | None" = None, seed: int = 0, **traits: Any
    ) -> None:
        make = lazy_screen("widgets.screens.arena:ArenaScreen.create", bots=bots, seed=seed)
        super().__init__(game, make, **traits)


class Referee(GamePanel):
    """Settles a hand that was played somewhere else, or gives its `odds` if cards are unknown.

    It opens on an example. With no game, it follows the device's house rules and its real table.

    >>> import kit, widgets
    >>> widgets.Referee(kit.IronCross()).verdict.wins
    (0, 6, 0)
    """

    verdict, odds = Mirror(read_only=True), Mirror(read_only=True)

    def __init__(self, game: GameOrOurs | None = None, **traits: Any) -> None:
        make = lazy_screen("widgets.screens.referee:RefereeScreen.create")
        super().__init__(game, make, link="referee", **traits)


class DealForReal(Panel):
    """Lies beside a real deck: it prompts the dealer, keeps the tab, and settles up.

    The night is kept in the browser, so it outlasts the page and the kernel.

    >>> import widgets
    >>> widgets.DealForReal()
    <Deal it for real>
    """

    def __init__(self, **traits: Any) -> None:
        super().__init__(lazy_screen("widgets.screens.real_cards_page:RealCardsScreen"), **traits)


class Builder(HouseRules):
    """Makes a game with pickers. Give it to any other screen in place of a game, to follow it.

    It starts from a recipe's game, name, text, file or link. With none, it asks which.

    >>> import widgets
    >>> builder = widgets.Builder("omaha")
    >>> table = widgets.PlayTable(builder)
    >>> page = builder.handle("wild", "2=on")  # as its button does
    >>> builder.game.title, table.game == builder.game
    ('Our Omaha', True)
    """

    def __init__(
        self, game_or_text: Game | str | PathLike[str] | None = None, **traits: Any
    ) -> None:
        name = "widgets.screens.builder_page:BuilderScreen.create"
        Panel.__init__(self, lazy_screen(name, source=game_or_text, served=is_served()), **traits)


class Presenter(GamePanel):
    """A large table for a projector, where the class plays one seat by a show of hands.

    >>> import kit, widgets
    >>> presenter = widgets.Presenter(kit.IronCross())
    >>> presenter.step = 2
    >>> presenter.step
    2
    """

    play, step = Mirror(), Mirror()

    def __init__(self, game: GameOrOurs | Play | None = None, **traits: Any) -> None:
        make = lazy_screen("widgets.hosts.room.presenter:PresenterScreen.create")
        super().__init__(game, make, link="present", **traits)


class HandIn(Panel):
    """Turns the first tries that this browser has kept into a code, a link or a file.

    >>> import widgets
    >>> widgets.HandIn()
    <Hand in>
    """

    def __init__(self, **traits: Any) -> None:
        super().__init__(lazy_screen("widgets.screens.hand_in:HandInScreen"), **traits)


class Marks(Panel):
    """Reads students' hand-ins, and shows who needs help with what.

    >>> import widgets
    >>> widgets.Marks().marks.students
    []
    """

    def __init__(self, **traits: Any) -> None:
        super().__init__(lazy_screen("widgets.screens.marks:MarksScreen"), link="marks", **traits)


class HandRanks(Panel):
    """The order of poker hands, and a place to try any cards. At first, sevens are wild.

    `plain` leaves out wild cards and low hands.

    >>> import widgets
    >>> ranks = widgets.HandRanks(cards="Ks Kh 7d 4c 2s")
    >>> ranks.high.description
    'three kings'
    """

    cards = Mirror()
    high, low = Mirror(read_only=True), Mirror(read_only=True)

    def __init__(self, *, plain: bool = False, **traits: Any) -> None:
        make = lazy_screen("widgets.screens.reference:HandRanksScreen", plain=plain)
        super().__init__(make, **traits)


class RuleCard(GamePanel):
    """A game's rules on one page, as they read under its house rules.

    >>> import kit, widgets
    >>> "twos are wild" in repr(widgets.RuleCard(kit.SlotMachine(wild="2")))
    True
    """

    def __init__(self, game: GameOrOurs, **traits: Any) -> None:
        make = lazy_screen("widgets.screens.house_rules:RuleCardScreen.create")
        super().__init__(game, make, **traits)

    def _repr_html_(self) -> str | None:
        return str(self._screen.body()) if self._screen else None


class Source(GamePanel):
    """Each method of a game that names one of its rules, beside those rules; or its recipe.

    >>> import kit, widgets
    >>> widgets.Source(kit.Bingo())
    <The source of Bingo, beside its rules>
    """

    def __init__(self, game: GameOrOurs, **traits: Any) -> None:
        make = lazy_screen("widgets.screens.reference:SourceScreen.create")
        super().__init__(game, make, **traits)

    _repr_html_ = RuleCard._repr_html_


class GuessPanel(Panel):
    guessed = Mirror(read_only=True)


class DealsPanel(Panel):
    results = Mirror(read_only=True)


class ReasoningPanel(Panel):
    pass


class ProblemsPanel(Panel):
    marks = Mirror(read_only=True)


class Chapter:
    """A chapter on probability, by name or number. End a cell with any of its four stages.

    >>> Chapter("bayes").guess()
    <Bayes' rule: your guess>
    """

    def __init__(self, name: str | int) -> None:
        from kit.teaching.chapters import CHAPTERS  # a fifth of any other lesson's imports

        self._chapter = CHAPTERS[name]  # type: ignore[index]

    def guess(self, **traits: Any) -> Panel:
        """The opening question."""
        return GuessPanel(self._screen("GuessScreen.create"), **traits)

    def deal(self, seed: int | None = None, **traits: Any) -> Panel:
        """Deals that try the guess. The same `seed` gives the same deals."""
        return DealsPanel(self._screen("DealingScreen.of", seed=seed), **traits)

    def reason(self, **traits: Any) -> Panel:
        """The reasoning, as pictures to handle."""
        return ReasoningPanel(self._screen("ReasoningScreen"), **traits)

    def problems(self, seed: int = 0, **traits: Any) -> Panel:
        """Sets of problems. Another `seed` gives other numbers."""
        return ProblemsPanel(self._screen("ProblemsScreen.create", seed=seed), **traits)

    def _screen(self, name: str, **options: Any) -> Any:
        return lazy_screen(f"widgets.screens.chapter:{name}", chapter=self._chapter.slug, **options)

    def __repr__(self) -> str:
        return repr(self._chapter)
