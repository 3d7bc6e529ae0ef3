"""A game's strategy card: a few rules of thumb to remember, and a bot that plays only those."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from itertools import takewhile
from typing import Any, NamedTuple

from kit.bots.named import BotError
from kit.coach.strategy import Turn
from kit.engine.betting import BettingGame
from kit.engine.game import Game, read_game
from kit.engine.hands import CATEGORIES
from kit.engine.play import View
from kit.engine.rules import Fact, fill
from kit.engine.table import StepKind
from kit.engine.words import counted, rounded, to_whole
from kit.parts import parts_of

Choose = Callable[[Any, Turn], str | None]
"""From the game and the turn to a choice, or to None if the rule doesn't apply."""


class CardRule(NamedTuple):
    """A rule of thumb: its words, in the notation of `kit.engine.rules.fill`, and its code."""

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

PHRASES = {
    "bet_once": "bet or raise[unless limit=fixed: half the pot] once a round, then just call",
    "unless_dear": "[unless limit=fixed:, unless it costs over a quarter of the pot]",
}
"""Blanks that any card's words may have, for what the next two functions do."""
BOLD = (StepKind.BET, StepKind.RAISE)
BETTING = (StepKind.CHECK, StepKind.CALL, StepKind.FOLD, *BOLD)


def bet_once(turn: Turn) -> str:
    """Bet or raise, by as near half the pot as is allowed. After that in a round, just call."""
    sizes = turn.decision.sizes
    this_round = takewhile(lambda step: step.kind in BETTING, reversed(turn.view.this_hand))
    if not sizes or any(step.actor == turn.seat and step.kind in BOLD for step in this_round):
        return check_or_call(turn)
    total = min(max(turn.decision.totals["half pot"], sizes[0]), sizes[-1])
    return next(bet for bet, its_total in turn.decision.bets.items() if its_total == total)


def call_if_cheap(game: BettingGame, turn: Turn) -> str | None:
    """Check or call, unless bets can be big and it costs over a quarter of the pot as it lies."""
    is_too_dear = game.limit != "fixed" and 4 * turn.decision.to_call > turn.table.pot
    return None if is_too_dear else check_or_call(turn)


def check_or_call(turn: Turn) -> str:
    return "call" if turn.decision.to_call else "check"


@card_rule("Otherwise check or fold.")
def give_up(game: Game, turn: Turn) -> str:
    return "fold" if turn.decision.to_call else "check"


leave_the_middle = give_up._replace(words="Otherwise check or fold: the middle seldom wins.")
"""For a game that the two extremes win."""


def at_least(category: str, other: str) -> bool:
    """Whether one kind of poker hand is as good as another."""
    ladder = list(CATEGORIES)
    return ladder.index(category) >= ladder.index(other)


def a_hand(category: str) -> str:
    """'a flush', but 'two pair'."""
    return (
        category
        if category.startswith(("high", "two", "three", "four", "five"))
        else f"a {category}"
    )


HOW_TO_READ = "Follow the first rule that fits."
_CODE_STYLE = "margin:.4em 0 1em;white-space:pre-wrap"


@dataclass(frozen=True, repr=False)
class StrategyCard:
    """Call it with a view, as you would any bot."""

    game: Game
    _card: CardRules = field(compare=False)

    @property
    def rules(self) -> tuple[str, ...]:
        """The rules in order, as they read under the game's house rules."""
        return tuple(self._in_force)

    @property
    def gives_up(self) -> GivesUp:
        return self._card.gives_up

    def __call__(self, view: View) -> str:
        return self.follow(view)[0]

    def follow(self, view: View) -> tuple[str, str]:
        """The choice, and the rule that makes it. The view's own house rules are followed."""
        turn = Turn.of(view)
        card = self if view.game == self.game else card_for(view.game)
        if card is None or card._card is not self._card:
            raise BotError(f"This card is for {self.game.title}, and that view is of another game.")
        for words, rule in card._in_force.items():
            if choice := rule.choose(view.game, turn):
                return choice, words
        raise BotError(f"No rule on this card answers “{turn.decision.question}”")

    @property
    def price(self) -> str:
        """What the card gives up to the coach, in a player's words."""
        chips, margin = self.gives_up
        if abs(chips) <= margin:
            result = "this and the coach were too close to call"
        elif chips > 0:
            result = f"this gives up about {_rate(chips)} to the coach"
        else:
            result = f"this beat the coach by about {_rate(-chips)}"
        usual = self.game.rules_kept_from(self.game.stock_game)
        same = all(getattr(self.game, name) == rule.default for name, rule in usual.items())
        warning = "" if same else " Your rules differ, so it may give up more."
        return f"At a table of four with the usual rules, {result}.{warning}"

    @cached_property
    def _in_force(self) -> dict[str, CardRule]:
        phrases = {name: fill(words, {}, self.game) for name, words in PHRASES.items()}
        facts = {**phrases, **self._card.facts(self.game)}
        worded = ((fill(rule.words, facts, self.game), rule) for rule in self._card.rules)
        return {words: rule for words, rule in worded if words}

    def __reduce__(self) -> tuple[object, tuple[Game]]:
        return strategy_card, (self.game,)

    @property
    def _heading(self) -> str:
        return f"The strategy card for {self.game.title}. {HOW_TO_READ}"

    def __repr__(self) -> str:
        numbered = (f"{number}. {words}" for number, words in enumerate(self.rules, 1))
        return "\n".join([self._heading, *numbered, self.price])

    def _repr_html_(self) -> str:
        rules = "".join(
            f'<li><b>{escape(words)}</b><pre style="{_CODE_STYLE}">{escape(_code(rule))}</pre></li>'
            for words, rule in self._in_force.items()
        )
        return f"<p>{escape(self._heading)}</p><ol>{rules}</ol><p>{escape(self.price)}</p>"


def strategy_card(game: Game | type[Game]) -> StrategyCard:
    """The game's rules of thumb, as a bot that follows them and nothing else.

    >>> kit.bots.strategy_card(kit.IronCross()).rules[-1]
    'Otherwise take the unknowns, for three fresh cards.'
    """
    game = read_game(game, "A strategy card")
    if card := card_for(game):
        return card
    raise BotError(
        f"{game.title} has no strategy card. Only our own games do, and only for as long as "
        "they are dealt and scored in our way."
    )


def card_for(game: Game) -> StrategyCard | None:
    """The game's strategy card, if it has one."""
    rules = parts_of(game).card
    return rules and StrategyCard(game, rules)


def _rate(chips: float) -> str:
    """'2 chips a hand', or '1 chip every 20 hands'."""
    if chips > 2 / 3:
        return f"{counted(to_whole(chips))} a hand"
    return f"1 chip every {to_whole(float(rounded(1 / chips, '.2g'))):,} hands"


def _code(rule: CardRule) -> str:
    """The rule's function, without the words above it."""
    source = inspect.getsource(rule.choose)
    return source[source.index("\ndef ") :].strip()
