"""What a game's lessons script: prepared hands, exercises, and events for a class to count."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, islice
from math import comb
from typing import Any, NamedTuple

from kit.engine.cards import DECK, Card, in_dealing_order, read_cards, read_slots, shuffled
from kit.engine.choices import Decision
from kit.engine.errors import ChoiceError, quoted
from kit.engine.game import Game
from kit.engine.hands import best_hand
from kit.engine.play import Play
from kit.engine.reading import match_one
from kit.engine.table import Step
from kit.engine.words import listed
from kit.parts import for_game, parts_of

HOW_TO_READ_THE_MIDDLE = "Read the middle like a page: row by row, from left to right."


class Example(NamedTuple):
    """A prepared hand, played to its end."""

    title: str
    note: str
    play: Play
    step: int
    """The moment at which the special case begins."""
    seat: int
    """Whom the hand is about."""


class Sample(NamedTuple):
    """A table as the referee is told it."""

    how_to_enter: str
    hands: Mapping[str, str]
    """Each hand, with what its player said."""
    board: str
    pot: str


class Script(NamedTuple):
    """How to stack the deck for a prepared hand, and what the players choose."""

    title: str
    note: str
    hands: str
    """Split by '/'."""
    then: str
    """The cards that come off the deck after the hands."""
    choices: str
    """Each is made as soon as it is an option. Until then, players take the first option."""
    at: str
    """The kind of step to open on: the `nth` of that kind."""
    nth: int = 1
    seat: int = 0
    rules: Mapping[str, Any] = {}
    start: Mapping[str, Any] = {}

    def perform(self, game: type[Game]) -> Example:
        hands = [read_cards(hand) for hand in self.hands.split("/")]
        deck = [*in_dealing_order(hands), *read_cards(self.then)]
        usual = {name: rule.default for name, rule in game.rules_kept_from(game.stock_game).items()}
        play = game(**{**usual, **self.rules}).start(len(hands), seed=0, deck=deck, **self.start)
        choices = self.choices.split(", ")

        def choose(_: Play, decision: Decision) -> str:
            is_due = choices and choices[0] in decision.options
            return choices.pop(0) if is_due else decision.options[0]

        play = play.advance(choose)
        found = [number for number, step in enumerate(play.steps) if step.kind == self.at]
        step = found[self.nth - 1] if found[self.nth - 1 :] else 0
        return Example(self.title, self.note, play, step, self.seat)

    def ends_alike(self, variant: type[Game], parent: type[Game]) -> bool:
        """Whether the same choices are made under both, and leave the same chips."""
        try:
            ours, theirs = self.perform(variant).play, self.perform(parent).play
        except Exception:  # its author will hear of a fault on playing the game
            return False
        return (ours.choices, ours.chips) == (theirs.choices, theirs.chips)


def one_hand(game: Game, players: int, seed: int) -> Play:
    """One ordinary hand. An evening of one would be the final hand, in a game that has one."""
    return game.start(players, seed, deals=None if game.has_final_hand else 1)


def _scripts(game: Game) -> Sequence[Script]:
    return for_game(parts_of(game).lessons.examples, game)


def titles(game: Game) -> list[str]:
    return [script.title for script in _scripts(game)]


def example(game: Game, title: str) -> Example:
    """One prepared hand, under the house rules that it needs."""
    prepared = _scripts(game) or _scripts(game.stock_game())
    scripts = {script.title: script for script in prepared}
    if found := match_one(title, scripts, ChoiceError):
        return scripts[found].perform(type(game))
    allowed = listed(map(repr, titles(game)), "or") or "none"
    raise ChoiceError(f"There is no example {quoted(title)}. Choose {allowed}.")


def examples(game: Game) -> tuple[Example, ...]:
    return tuple(example(game, title) for title in titles(game))


def sample(game: Game) -> Sample:
    """The game's own sample if it suits the house rules, or else any deal."""
    own = for_game(parts_of(game).lessons.sample, game)
    stayed = [hand for hand, said in own.hands.items() if said != "fold"] if own else []
    if own and all(len(read_slots(hand)) in (0, game.hand_size) for hand in stayed):
        return own
    deck = map(repr, shuffled(DECK, 0, 0))
    hands = {" ".join(islice(deck, game.hand_size)): "" for _ in range(game.table_sizes[0])}
    how = HOW_TO_READ_THE_MIDDLE if game.layout.places else ""
    return Sample(how, hands, " ".join(islice(deck, game.board_sizes[0])), "")


Cases = Iterator[tuple[tuple[Any, ...], object]]
"""Arguments, each with the answer that the engine gives."""


def deals(*sizes: int) -> Iterator[tuple[list[Card], ...]]:
    for seed in range(60):
        deck = iter(shuffled(DECK, seed, 0))
        yield tuple([next(deck) for _ in range(size)] for size in sizes)


def _is(category: str) -> Cases:
    rare = ["Ad Jd 9d 6d 3d", "Tc 9d 8s 7h 6c", "Ah 2c 3d 4s 5h", "Qh Kc Ad 2s 3h"]
    rare += ["As Kd Qh Jc Ts", "9h 8h 7h 6h 5h", "9h 9c 7h 6h 5h"]
    for cards in [*(list(read_cards(text)) for text in rare), *(deal[0] for deal in deals(5))]:
        yield (cards,), best_hand(cards).category in (category, "straight flush")


def is_flush() -> Cases:
    return _is("flush")


def is_straight() -> Cases:
    return _is("straight")


BASIC_EXERCISES = (is_flush, is_straight)


class Event(NamedTuple):
    """Something that may happen in a hand, with its true chance."""

    words: str
    chance: Fraction
    observe: Callable[[Sequence[Step]], Iterable[bool]]
    """Given a hand as a bystander saw it: whether it happened, each time that it could have."""


def events(game: Game | type[Game]) -> Sequence[Event]:
    parts = parts_of(game)
    return for_game(parts.lessons.events, parts.game)


def observed(play: Play, steps: int | None = None) -> Iterator[tuple[int, bool]]:
    """Each event's place among the game's, and whether it happened: in all steps, or so many."""
    for _, hand in groupby(play.steps[:steps], lambda step: step.table.hand_number):
        seen = [step.seen_by(None) for step in hand]
        for number, event in enumerate(events(play.game)):
            yield from ((number, happened) for happened in event.observe(seen))


def first_turned(
    count: int, has: Callable[[Sequence[Card]], bool]
) -> Callable[[Sequence[Step]], list[bool]]:
    """Looks at the middle when it first has so many cards face up, if it ever does."""

    def observe(steps: Sequence[Step]) -> list[bool]:
        boards = (step.table.showing(step.table.board) for step in steps)
        board = next((cards for cards in boards if len(cards) == count), None)
        return [has(board)] if board else []

    return observe


def first_shown(has: Callable[[Card], bool]) -> Callable[[Sequence[Step]], list[bool]]:
    """Looks at each player's first face-up card."""

    def observe(steps: Sequence[Step]) -> list[bool]:
        shown = (
            [card for seat in step.table.order for card in step.table.cards(seat)] for step in steps
        )
        return [has(card) for card in next(filter(None, shown), [])]

    return observe


def a_pair_among(count: int, where: str) -> Event:
    chance = 1 - Fraction(comb(13, count) * 4**count, comb(52, count))
    pairs = first_turned(count, lambda cards: len({card.rank for card in cards}) < count)
    return Event(f"Two of one rank in {where}", chance, pairs)
