"""A game's strategy card: a few rules of thumb to remember, and a bot that plays only those."""

import inspect
from dataclasses import dataclass
from functools import cached_property
from html import escape

from kit.bots.named import BotError
from kit.engine.game import Game, read_game
from kit.engine.parts import parts_of
from kit.engine.view import View
from kit.engine.wording import fill
from kit.strategy.thumbs import CardRule, CardRules, GivesUp
from kit.strategy.turn import Turn
from kit.words import counted, rounded, to_whole

HOW_TO_READ = "Follow the first rule that fits."
_CODE_STYLE = "margin:.4em 0 1em;white-space:pre-wrap"


@dataclass(frozen=True, repr=False)
class StrategyCard:
    """Call it with a view, as you would any bot."""

    game: Game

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
        usual = parts_of(self.game).stock.house_rules()
        same = all(getattr(self.game, name) == rule.default for name, rule in usual.items())
        warning = "" if same else " Your rules differ, so it may give up more."
        return f"At a table of four with the usual rules, {result}.{warning}"

    @cached_property
    def _card(self) -> CardRules:
        thumbs = parts_of(self.game).card
        assert thumbs
        return thumbs

    @cached_property
    def _in_force(self) -> dict[str, CardRule]:
        facts = self._card.facts(self.game)
        worded = ((fill(rule.words, facts, self.game), rule) for rule in self._card.rules)
        return {words: rule for words, rule in worded if words}

    def __reduce__(self) -> tuple[type, tuple[Game]]:
        return StrategyCard, (self.game,)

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
    return StrategyCard(game) if parts_of(game).card else None


def _rate(chips: float) -> str:
    """'2 chips a hand', or '1 chip every 20 hands'."""
    if chips > 2 / 3:
        return f"{counted(to_whole(chips))} a hand"
    return f"1 chip every {to_whole(float(rounded(1 / chips, '.2g'))):,} hands"


def _code(rule: CardRule) -> str:
    """The rule's function, without the words above it."""
    source = inspect.getsource(rule.choose)
    return source[source.index("\ndef ") :].strip()
