"""A game's strategy card: a few rules of thumb to remember, and a bot that plays only those."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from kit.bots.named import BotError
from kit.coach.strategy import Turn, is_reckless
from kit.engine.betting import BETS, BETTING_TURNS, HALVES, BettingGame
from kit.engine.game import Game, read_game
from kit.engine.hands import CATEGORIES
from kit.engine.play import View
from kit.engine.rules import Fact, fill
from kit.engine.table import Step
from kit.engine.words import counted, rounded, to_whole
from kit.parts import parts_of

if TYPE_CHECKING:
    from kit.coach.advice import Advice

Choose = Callable[[Any, Turn], str | None]
"""From the game and the turn to a choice, or to None if the rule doesn't apply."""


class CardRule(NamedTuple):
    """A rule of thumb: its words, in the notation of `kit.engine.rules.fill`, and its code."""

    words: str
    choose: Choose


def card_rule(words: str) -> Callable[[Choose], CardRule]:
    """Make a function a rule of a strategy card, with these words."""
    return lambda choose: CardRule(words, choose)


class Gap(NamedTuple):
    """Chips a hand and their 95% margin, among three Steady players with the usual rules."""

    chips: float
    margin: float


class CardRules(NamedTuple):
    """A game's strategy card, before its words are filled in."""

    rules: tuple[CardRule, ...]
    """The first that applies is followed. A house rule may leave one with no words, and no use."""
    edge: Gap
    gives_up: Gap
    facts: Callable[[Any], Mapping[str, Fact]] = lambda game: {}
    """From the game, whatever the words name besides its house rules."""
    no_edge: str = ""
    """Where the benchmark finds it no better than Steady, as the start of a sentence."""


# Betting, as the cards put it

PHRASES = {
    "bet_once": "bet or raise[unless limit=fixed: half the pot] once a round, then just call",
    "keep_raising": "bet or raise[if limit=fixed: every time]"
    "[unless limit=fixed: half the pot once a round, then just call]",
    "bet_first": "bet[unless limit=fixed: half the pot] if nobody has",
    "unless_dear": "[unless limit=fixed:, unless it costs over a quarter of the pot]",
}
"""Blanks that any card's words may have, for what the functions below do."""


def bet_once(turn: Turn) -> str:
    """Bet or raise. After that in a round, just call."""
    return check_or_call(turn) if has_bet([turn.seat], this_round(turn)) else _bet(turn)


def keep_raising(game: BettingGame, turn: Turn) -> str:
    """Bet or raise every time, or once a round if bets can be big."""
    return _bet(turn) if game.limit == "fixed" else bet_once(turn)


def bet_first(turn: Turn) -> str | None:
    """Bet if nobody has."""
    return None if any(seat.bet for seat in turn.table.seats) else _bet(turn)


def _bet(turn: Turn) -> str:
    """As near half the pot as is allowed, or a call if no raise is."""
    if not (sizes := turn.decision.sizes):
        return check_or_call(turn)
    total = min(max(turn.decision.totals["half pot"], sizes[0]), sizes[-1])
    return next(bet for bet, its_total in turn.decision.bets.items() if its_total == total)


def call_if_cheap(game: BettingGame, turn: Turn) -> str | None:
    """Check or call, unless bets can be big and it costs over a quarter of the pot as it lies."""
    is_too_dear = game.limit != "fixed" and 4 * turn.decision.to_call > turn.table.pot
    return None if is_too_dear else check_or_call(turn)


def this_round(turn: Turn) -> Iterable[Step]:
    return takewhile(lambda step: step.kind in BETTING_TURNS, reversed(turn.view.this_hand))


def has_bet(seats: list[int], steps: Iterable[Step]) -> bool:
    """Whether any of these seats bet or raised in these steps."""
    return any(step.kind in BETS and step.actor in seats for step in steps)


def pot_pays(turn: Turn, times: int) -> bool:
    """Whether the pot holds so many times the price of calling."""
    return turn.table.pot >= times * turn.decision.to_call


def careful_rivals(turn: Turn) -> list[int]:
    """All but those who are known to play any cards."""
    return [seat for seat in turn.rivals if not is_reckless(turn.view, seat)]


def check_or_call(turn: Turn) -> str:
    return "call" if turn.decision.to_call else "check"


@card_rule("Otherwise check or fold.")
def give_up(game: Game, turn: Turn) -> str:
    return "fold" if turn.decision.to_call else "check"


leave_the_middle = give_up._replace(words="Otherwise check or fold: a middle total rarely wins.")
"""For a game that the two extremes win."""


Lead = Callable[[Turn, str, list[int]], float]
"""How far a seat is ahead, for a half, of the best of some rivals."""


def lead_for(lead: Lead, turn: Turn, half: str) -> float:
    """Over the rivals who have declared that half or pig, or have yet to declare."""
    seats = turn.table.seats
    return lead(turn, half, [s for s in turn.rivals if seats[s].declared in ("", half, "pig")])


def best_lead(lead: Lead, turn: Turn) -> float:
    """For the half that the seat declared, or else its better half. A pig needs both."""
    leads = {half: lead_for(lead, turn, half) for half in HALVES}
    declared = turn.table.seats[turn.seat].declared
    return min(leads.values()) if declared == "pig" else leads.get(declared, max(leads.values()))


def is_behind(lead: Lead, turn: Turn) -> bool:
    """Whether a rival who named the seat's half leads it. A pig doesn't count: it may fail."""
    seats = turn.table.seats
    return any(
        lead(turn, half, [rival for rival in turn.rivals if seats[rival].declared == half]) < 0
        for half in HALVES
        if seats[turn.seat].declared in (half, "pig")
    )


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
    def edge(self) -> Gap:
        """What the card wins beyond Steady, in the same seat on the same deals."""
        return self._card.edge

    @property
    def gives_up(self) -> Gap:
        """What the coach reckons that the card's choices lose, beside its own."""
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
        """What the card is worth, in a player's words."""
        chips, margin = self.edge
        if chips > margin:
            result = f"this won about {_rate(chips)} more than Steady does"
        else:
            result = "this did no better than Steady does"
        where = self._card.no_edge
        limit = f" {where}, it did no better." if where else ""
        usual = self.game.rules_kept_from(self.game.stock_game)
        same = all(getattr(self.game, name) == rule.default for name, rule in usual.items())
        warning = "" if same else " Your rules differ, so it may do worse."
        return f"Against three Steady bots with the usual rules, {result}.{limit}{warning}"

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


# Where the coach differs from the card: its rule, and what makes this hand differ

NOTABLE = 0.08
"""A gap between the coach's chance and the plain odds that is worth a mention."""
OFTEN = 0.2


def beside_the_card(advice: "Advice") -> str:
    """Two or three sentences, or '' if the card would do the same or the game has none."""
    turn = Turn.of(advice.view)
    if not (card := card_for(turn.view.game)):
        return ""
    choice, rule = card.follow(turn.view)
    if choice == advice.best:
        return ""
    would = f"The strategy card would choose “{turn.decision.label(choice)}”. Its rule: {rule}"
    if advice.grade(choice) == "close":
        return f"{would} That is about as good here."
    return f"{would} This hand is an exception, since {_why(turn, advice, choice)}."


def _why(turn: Turn, advice: "Advice", cards_choice: str) -> str:
    from kit.coach.reasons import one_in  # these bring NumPy with them
    from kit.odds import live

    decision, best = turn.decision, advice.best
    if decision.kind != "bet":
        if "fold" in (best, cards_choice):
            chance = advice[cards_choice if best == "fold" else best].chance
            return f"your chance against these players is {one_in(chance)}"
        ours, its = (one_in(advice[choice].chance) for choice in (best, cards_choice))
        if ours != its and advice[best].chance > advice[cards_choice].chance:
            return f"with these cards it gives you {its}, against {ours}"
        return "with these cards and these players it wins fewer chips"

    chance = advice[decision.options[0]].chance
    plain = live(turn.view, trials=2_000).seats[turn.seat].share
    is_bolder = _boldness(turn, best) > _boldness(turn, cards_choice)
    reckless = [seat for seat in turn.rivals if is_reckless(turn.view, seat)]
    if abs(chance - plain) > NOTABLE and is_bolder == (chance > plain):
        return (
            f"the way that the others have played suggests {'weak' if is_bolder else 'good'} cards"
        )
    if best in decision.bets and advice.detail(best).unopposed > OFTEN:
        return f"the others should fold to a bet {one_in(advice.detail(best).unopposed, 'time')}"
    if best == "call" and is_bolder:
        return f"it costs only {decision.to_call:,} to play for {turn.table.pot:,}"
    if is_bolder and reckless:
        return f"{turn.table.name(reckless[0])} will call with any cards"
    if best in decision.bets and not is_bolder:
        return "a smaller bet should win more"
    enough = "enough" if is_bolder else "too little"
    return f"your chance here, {one_in(chance)}, is {enough} to put more chips in"


def _boldness(turn: Turn, choice: str) -> int:
    return turn.decision.total(choice) if " " in choice else -(choice == "fold")
