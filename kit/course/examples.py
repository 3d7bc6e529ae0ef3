"""Prepared hands that show each game's special cases, played by the engine from stacked decks."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from kit.cards import DECK, read_cards, read_slots, shuffled
from kit.engine.decision import Decision
from kit.engine.game import Game
from kit.engine.parts import Lessons, parts_of
from kit.engine.play import Play
from kit.errors import ChoiceError, quoted
from kit.reading.names import match_one
from kit.words import listed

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
        deck = [card for lap in zip(*hands, strict=True) for card in lap]
        deck += read_cards(self.then)
        usual = {name: rule.default for name, rule in parts_of(game()).stock.house_rules().items()}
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


@lru_cache(maxsize=64)
def lessons_of(game: Game) -> Lessons:
    """What teaches a game. A variant keeps its parent's only if their prepared hands end alike.

    `parts_of` compares the two on random deals, which seldom reach the rare cases that these show.
    """
    parts = parts_of(game)
    if type(game) is parts.stock:
        return parts.lessons
    ours, parents = parts.lessons, parts_of(parts.stock()).lessons
    scripts = ours.examples if ours.examples is parents.examples else ()
    odd = next((one for one in scripts if not one.ends_alike(type(game), parts.stock)), None)
    if odd is None:
        return ours
    parts.warn(
        f"ends the prepared hand “{odd.title}” differently from {parts.stock.title}",
        "it has the few levels, drills and experiments of a new game, and no prepared hands",
    )
    inherited = [name for name, part in vars(ours).items() if part is getattr(parents, name)]
    return replace(ours, **{name: getattr(parts_of(Game()).lessons, name) for name in inherited})


def one_hand(game: Game, players: int, seed: int) -> Play:
    """One ordinary hand. An evening of one would be the final hand, in a game that has one."""
    return game.start(players, seed, deals=None if game.has_final_hand else 1)


def titles(game: Game) -> list[str]:
    return [script.title for script in lessons_of(game).examples]


def example(game: Game, title: str) -> Example:
    """One prepared hand, under the house rules that it needs."""
    stock = parts_of(game).stock()
    scripts = {one.title: one for one in lessons_of(game).examples or lessons_of(stock).examples}
    if found := match_one(title, scripts, ChoiceError):
        return scripts[found].perform(type(game))
    allowed = listed(map(repr, titles(game)), "or") or "none"
    raise ChoiceError(f"There is no example {quoted(title)}. Choose {allowed}.")


def examples(game: Game) -> tuple[Example, ...]:
    return tuple(example(game, title) for title in titles(game))


def sample(game: Game) -> Sample:
    """The game's own sample if it suits the house rules, or else any deal."""
    own = lessons_of(game).sample
    if own and all(len(read_slots(hand)) in (0, game.hand_size) for hand in own.hands):
        return own
    deck = map(repr, shuffled(DECK, 0, 0))
    hands = {" ".join(islice(deck, game.hand_size)): "" for _ in range(game.table_sizes[0])}
    how = HOW_TO_READ_THE_MIDDLE if game.layout.places else ""
    return Sample(how, hands, " ".join(islice(deck, game.board_sizes[0])), "")
