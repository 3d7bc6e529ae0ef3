"""Prepared hands that show each game's special cases, played by the engine from stacked decks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kit.cards import read_cards
from kit.engine.game import Game
from kit.engine.play import Play
from kit.errors import ChoiceError, quoted
from kit.words import listed


class Example(NamedTuple):
    title: str
    note: str
    play: Play
    step: int
    """The moment at which the special case begins."""
    seat: int
    """Whom the hand is about."""


@dataclass(frozen=True)
class _Script:
    title: str
    note: str
    hands: str
    """Split by '/'."""
    then: str
    """The cards that come off the deck after the hands."""
    choices: str
    """Each is made as soon as it is an option. Until then, players take the first option."""
    at: str
    """Words from the step to open on."""
    seat: int = 0
    rules: Mapping[str, Any] = field(default_factory=dict)
    start: Mapping[str, Any] = field(default_factory=dict)

    def perform(self, game: type[Game]) -> Example:
        hands = [read_cards(hand) for hand in self.hands.split("/")]
        deck = [card for lap in zip(*hands, strict=True) for card in lap]
        deck += read_cards(self.then)
        play = game(**self.rules).start(len(hands), seed=0, deck=deck, **self.start)
        choices = self.choices.split(", ")
        while play.decision:
            options = play.decision.options
            play = play.choose(choices.pop(0) if choices and choices[0] in options else options[0])
        step = next(number for number, step in enumerate(play.steps) if self.at in step.text)
        return Example(self.title, self.note, play, step, self.seat)


def titles(game: Game) -> list[str]:
    return [script.title for script in _SCRIPTS.get(game.slug, ())]


def example(game: Game, title: str) -> Example:
    """One prepared hand, under the house rules that it needs."""
    if title not in titles(game):
        allowed = listed(map(repr, titles(game)), "or") or "none"
        raise ChoiceError(f"There is no example {quoted(title)}. Choose {allowed}.")
    return _SCRIPTS[game.slug][titles(game).index(title)].perform(type(game))


def examples(game: Game) -> tuple[Example, ...]:
    return tuple(example(game, title) for title in titles(game))


_CROSS = "Ah Qh 4h 9c / Kc Ks 5d 2s / 8s 8d Jc 3c", "Kd 7h 2h 8c 6s"
_PARTNERS = "As Ah 9c 4d 2s / Kd Kc 8h 5s 3c / Jh Ad 9s 6c 2d / Qs Qh Ks 7d 4c"
_PICKS = (
    "show As, show Kd, show {shows}, show Qs, pick Cleo, "
    "keep Ah, keep Ad, keep {keeps}, keep Kc, keep Ks, keep Qh"
)
_FULL_HOUSES = _PICKS.format(shows="9s", keeps="9c")
_BINGO_CALLS = "2s 4h 6d 8c 9s Jh Qd"
_ONE_HAND = {"deals": 1}

_SCRIPTS = {
    "iron-cross": (
        _Script(
            "Matching the pot",
            "Three players stay in, so two of them must each pay what the pot held.",
            *_CROSS, "row, knowns, unknowns", "turned up",
        ),
        _Script(
            "Against the pot",
            "Only Ben stays in. He must beat the best five of all nine board cards.",
            _CROSS[0], _CROSS[1] + " 7d Js 3d Tc", "fold, knowns, fold", "turned up", seat=1,
        ),
        _Script(
            "The board wins",
            "Ben is alone again, but the corners fall well, and they are not his to use.",
            _CROSS[0], _CROSS[1] + " 5c Kh 9d Tc", "fold, knowns, fold", "turned up", seat=1,
        ),
        _Script(
            "The final hand",
            "There is no next pot, so the losers pay half, straight to the winner.",
            *_CROSS, "row, knowns, unknowns", "turned up", start=_ONE_HAND,
        ),
    ),
    "slot-machine": (
        _Script(
            "A row doesn't count",
            "Ann's ace and king would make a royal flush with the top row. But it isn't a payline.",
            "Ah Kh 3c 2s / 8c 8d 4s 5c", "Qh Jh Th 8s 3d 6c 2d 9s 4d", "", "Showdown",
        ),
        _Script(
            "Exactly two of yours",
            "Ann holds three queens, but only two of her cards may play.",
            "Qc Qd Qs 3h / 9h 9c 4s 2c", "9d Kc 2h 5s 8d Ac Jh 6s Td", "", "Showdown",
        ),
        _Script(
            "Five of a kind",
            "With sevens wild, even a straight flush can lose.",
            "9s Ts 2d 3c / 4c 7h Kd 8h", "Js 2c 4d Qs Ad 4h 7s 6d 7c", "", "Showdown",
        ),
        _Script(
            "Hi-lo",
            "With this house rule, the best high hand and the best low hand split the pot.",
            "Kh Kc Qd 9s / Ac 2d Jh Ts", "Ks 3h 9d Qc 5s Td 8d 6c Jc", "", "Showdown",
            rules={"hi_lo": True},
        ),
        _Script(
            "A side pot",
            "Ann has the best hand but few chips, so she can't win all that the others bet.",
            "7h 7d Ac Ad / Kc Ks 4d 3s / Qc Qh 5s 2d", "As 9h 3c Kd 6c Th 8s Jd 2h",
            "raise 4, bet 2, bet 4", "Showdown", start={"stacks": (4, 100, 100)},
        ),
    ),
    "bingo": (
        _Script(
            "An early win",
            "Ben holds only three ranks, and they are all called early.",
            "Kc Qs 9d 5h 3c / 2c 2d 4s 6h 6c / Ah Td 8s 7c 4d", _BINGO_CALLS, "", "sixes are dead",
            seat=1,
        ),
        _Script(
            "A repeated rank",
            "The second card called is another two, so the deck replaces it.",
            "Kc Qs 9d 5h 3c / 2c Kd 4s 6h Tc / Ah Td 8s 7c 4d", "2s 2h 6d 8c 9s Jh Qd 4h",
            "high, high, low", "already dead",
        ),
        _Script(
            "A pig that wins",
            "Ann's two aces are 22 for high and 2 for low.",
            "Ac Ad 2c 4c 6c / Kc Tc 8d 9d Jd / 5h 2d 4d 6h 8h", _BINGO_CALLS,
            "pig, high, low", "All show together",
        ),
        _Script(
            "A failed pig",
            "Ann has the best low, but a pig must win both ways.",
            "Ac Ad 2c 4c 6c / Kc Tc 3d 9d Jd / 5h 2d 4d 6h 8h", _BINGO_CALLS,
            "pig, high, low", "All show together",
        ),
    ),
    "pick-a-partner": (
        _Script(
            "Pooling the cards",
            "Ann shows an ace, so she picks first. Then each team keeps three of its eight.",
            _PARTNERS, "", _FULL_HOUSES, "picks Cleo",
        ),
        _Script(
            "A folded partner",
            "Cleo folds. Her cards still play, and Ann keeps all that they win.",
            _PARTNERS, "", _FULL_HOUSES + ", bet 2, call, fold", "Cleo folds",
            seat=2,
        ),
        _Script(
            "Shown cards must play",
            "The same deal, but Cleo shows her jack. It has to play, and it spoils the full house.",
            _PARTNERS, "", _PICKS.format(shows="Jh", keeps="9s"), "picks Cleo", seat=2,
        ),
    ),
    "red-and-black": (
        _Script(
            "Low is below zero",
            "Cleo is nearest to zero, but the low half goes to the most negative total.",
            "9h Kd 7h 3c 5d / Qs 8c 2h Jc 6s / 4d 4s 3h 2c As", "Ad",
            "high, low, low", "All show together", seat=2,
        ),
        _Script(
            "Alone in your half",
            "Cleo's total is nothing special, but nobody else goes low.",
            "9h Kd 7h 3c 5d / Qh 8d 2h Jd 6s / 4d 4s 3h 2c As", "Ad",
            "high, high, low", "All show together", seat=2,
        ),
        _Script(
            "Five must count",
            "Ann would like to drop all three of her black cards, but she may drop only one.",
            "Kh Qd 9c 8s 2c / 2h 3d 4h Ah 5s / Ks Jc 6s 3h 7c", "Ad",
            "high, high, low", "All show together",
        ),
    ),
    "screw-your-neighbor": (
        _Script(
            "A blocked swap",
            "Ann wants to be rid of her three, but Ben has a king.",
            "3c / Kd / 8h / 6s", "Tc", "swap, block, keep, keep, keep", "asks to swap",
            start=_ONE_HAND,
        ),
        _Script(
            "An ace can't block",
            "Ben loses his ace, and the two travels on round the table.",
            "2c / Ad / 5h / 9s", "Jc", "swap, swap, swap, swap", "asks to swap", start=_ONE_HAND,
            seat=1,
        ),
        _Script(
            "Keeping a low card",
            "Ben is handed a five. He keeps it, because he knows that Ann now has his three.",
            "5c / 3d / Jh / 9s", "2c", "swap, keep, keep, keep", "asks to swap", start=_ONE_HAND,
            seat=1,
        ),
        _Script(
            "The last two",
            "Ben may not look until Ann has chosen, so his king can't block.",
            "4c / Kd", "8s", "swap, swap", "may not look", start=_ONE_HAND, seat=1,
        ),
    ),
}  # fmt: skip
