"""Screw Your Neighbor with real cards: say who had the lowest, and the rules do the rest."""

from collections.abc import Iterable

from kit.cards import DECK, Card
from kit.engine.dealer import Dealer
from kit.engine.game import Game
from kit.engine.table import Table
from kit.tab.keeping import Answers, Tab, TabQuestion

TWOS, MIDDLING = DECK[:4], DECK[4:20]  # whether aces are high or low


class StackedDealer(Dealer):
    """Deals the twos to the seats that had the lowest card."""

    lowest: tuple[int, ...] = ()

    def deal(self, count: int, face_up: bool = False, blind: Iterable[int] = ()) -> list[Card]:
        twos, others = iter(TWOS), iter(MIDDLING)
        self.deck = [next(twos if seat in self.lowest else others) for seat in self.table.live][
            ::-1
        ]
        return super().deal(count, face_up, blind)


class ScrewYourNeighborTab(Tab):
    is_kept = True

    def question(self, table: Table, answers: Answers) -> TabQuestion | None:
        text = "Who ended with the lowest card? For a tie, tap them all."
        return None if answers else TabQuestion(text, table.order, len(TWOS))

    def dealer(self, game: Game, table: Table, answers: Answers) -> Dealer:
        dealer = StackedDealer(game, table.seats, 0, ())
        (dealer.lowest,) = answers
        return dealer
