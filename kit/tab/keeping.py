"""What a game needs to be told about a real hand, so that its own rules can keep the tab."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from kit.engine.dealer import Dealer
from kit.engine.decision import Decision
from kit.engine.game import Game
from kit.engine.table import Table

Answers: TypeAlias = tuple[tuple[int, ...], ...]
"""The seats that were named in answer to each question so far."""
LAST = "settle"
"""The kind of a hand's last prompt."""


class TabQuestion(NamedTuple):
    """A question for the dealer about a real hand, which is answered by naming seats."""

    text: str
    among: Sequence[int]
    most: int
    at: str = LAST
    """The kind of prompt at which it is asked."""
    nobody: str = ""
    """If the answer can be nobody, the words for that."""


class Tab:
    """How a game keeps score beside real cards. This one leaves the counting to real chips."""

    is_kept = False

    def question(self, table: Table, answers: Answers) -> TabQuestion | None:
        """What is still to be entered, given the table at the start of the hand."""
        return None

    def stayed_in(self, table: Table, answers: Answers) -> Sequence[int]:
        """The seats that haven't folded, as far as has been told."""
        return table.order

    def choose(self, decision: Decision, answers: Answers) -> str:
        """A seat's choice in a stand-in for the real hand."""
        return decision.options[0]

    def dealer(self, game: Game, table: Table, answers: Answers) -> Dealer:
        """One whose hand will come out as it was told."""
        return Dealer(game, table.seats, 0, ())

    def play(self, dealer: Dealer, final: bool, answers: Answers) -> Iterator[Decision]:
        """Run the game's next hand, and stop to show each decision."""
        hand = dealer.game.next_hand(dealer, final)
        with suppress(StopIteration):
            decision = next(hand)
            while True:
                yield decision
                decision = hand.send(self.choose(decision, answers))
