"""What a strategy card is made of. Each game's own is in its `bot.py`."""

from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from kit.engine.steps import StepKind
from kit.engine.wording import Fact
from kit.hands import CATEGORIES
from kit.poker.game import BettingGame
from kit.strategy.turn import Turn

Choose = Callable[[Any, Turn], str | None]
"""From the game and the turn to a choice, or to None if the rule doesn't apply."""


class CardRule(NamedTuple):
    """A rule of thumb: its words, in the notation of `kit.engine.wording.fill`, and its code."""

    words: str
    choose: Choose


def card_rule(words: str) -> Callable[[Choose], CardRule]:
    """Make a function a rule of a strategy card, with these words."""
    return lambda choose: CardRule(words, choose)


class GivesUp(NamedTuple):
    """How many more chips a hand the coach wins than the card, and the 95% margin of that.

    Both play the same seat on the same deals, among three Steady players, with the usual rules.
    """

    chips: float
    margin: float


class CardRules(NamedTuple):
    """A game's strategy card, before its words are filled in."""

    rules: tuple[CardRule, ...]
    """The first that applies is followed. A house rule may leave one with no words, and no use."""
    gives_up: GivesUp
    facts: Callable[[Any], Mapping[str, Fact]] = lambda game: {}
    """From the game, whatever the words name besides its house rules."""


# Betting, as the cards put it

BET_ONCE = "bet or raise[unless limit=fixed: half the pot] once a round, then just call"
UNLESS_DEAR = "[unless limit=fixed:, unless it costs over a quarter of the pot]"


def bet_once(turn: Turn) -> str:
    """Bet or raise, by as near half the pot as is allowed. After that in a round, just call."""
    sizes, betting = (
        turn.decision.sizes,
        (StepKind.CHECK, StepKind.CALL, StepKind.FOLD, StepKind.BET, StepKind.RAISE),
    )
    this_round = takewhile(lambda step: step.kind in betting, reversed(turn.view.this_hand))
    if not sizes or any(
        step.actor == turn.seat and step.kind in (StepKind.BET, StepKind.RAISE)
        for step in this_round
    ):
        return check_or_call(turn)
    total = min(max(turn.decision.totals["half pot"], sizes[0]), sizes[-1])
    return next(bet for bet, its_total in turn.decision.bets.items() if its_total == total)


def check_or_call(turn: Turn) -> str:
    return "call" if turn.decision.to_call else "check"


def check_or_fold(turn: Turn) -> str:
    return "fold" if turn.decision.to_call else "check"


def is_too_dear(game: BettingGame, turn: Turn) -> bool:
    """Whether, where bets can be big, calling costs over a quarter of the pot as it lies."""
    return game.limit != "fixed" and 4 * turn.decision.to_call > turn.table.pot


def at_least(category: str, other: str) -> bool:
    """Whether one kind of poker hand is as good as another."""
    ladder = list(CATEGORIES)
    return ladder.index(category) >= ladder.index(other)


def a_hand(category: str) -> str:
    """'a flush', but 'two pair'."""
    return category if category.startswith(("two", "three", "four", "five")) else f"a {category}"
