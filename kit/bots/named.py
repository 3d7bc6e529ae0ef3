"""Three characters to play against."""

from collections.abc import Callable
from dataclasses import dataclass

from kit.coach.strategy import Turn, bot_of, steady_choice
from kit.engine.errors import KitError, quoted
from kit.engine.game import Game, read_game
from kit.engine.play import View
from kit.engine.reading import LooseDict
from kit.engine.rules import fill
from kit.engine.words import listed


class BotError(KitError):
    """A bot that is no function, or that fails, or that makes a choice which isn't allowed."""


class UnknownBot(BotError, KeyError):
    """A name that is not in `BOTS`."""

    __str__ = BotError.__str__


@dataclass(frozen=True, eq=False, repr=False)
class Bot:
    """A function from a view to a choice, with a name and a description."""

    name: str
    play: Callable[[View], str]
    style: str

    def __call__(self, view: View) -> str:
        return self.play(view)

    def describe(self, game: Game | type[Game]) -> str:
        """How the bot plays a game, in a sentence."""
        game = read_game(game, "A bot")
        style = bot_of(game).styles.get(self.name, self.style)
        return f"{self.name} {fill(style, {}, game)}."

    def __repr__(self) -> str:
        return f"{self.name} {self.style}."


def steady(view: View) -> str:
    return steady_choice(Turn.of(view))


def reckless(view: View) -> str:
    turn = Turn.of(view)
    if turn.decision.kind == "bet":
        bets = turn.decision.sizes and turn.random_number < 1 / 2
        return turn.bet(view.table.pot) if bets else turn.decision.options[0]
    return bot_of(view.game).gamble(view.game, turn) or steady(view)


def coached(view: View) -> str:
    from kit.coach.advice import weigh  # it brings NumPy with it

    return weigh(view).best


class Bots(LooseDict[Bot]):
    """The bots that come with the kit, by name.

    >>> list(kit.BOTS)
    ['reckless', 'steady', 'coached']
    >>> kit.BOTS["reckless"](kit.IronCross().start().view(0))
    'unknowns'
    """

    noun, error = "bot", UnknownBot


BOTS = Bots(
    reckless=Bot("Reckless", reckless, "never folds, and bets at random, whatever the cards"),
    steady=Bot(
        "Steady", steady, "bets a good hand, calls when the price is fair, and otherwise folds"
    ),
    coached=Bot(
        "Coached",
        coached,
        "imagines what the hidden cards could be, and takes the choice worth the most chips",
    ),
)


def read_bot(bot: object, what: str = "A bot") -> Callable[[View], str]:
    """A function from a view to a choice, or the name of one of ours."""
    if callable(bot):
        return bot
    if ours := BOTS.key_for(bot):
        return BOTS[ours]
    raise BotError(
        f"{what} must be a function, not {quoted(bot)}. Give the function's name, with no "
        f"brackets after it, or one of {listed(map(repr, BOTS), 'and')}."
    )
