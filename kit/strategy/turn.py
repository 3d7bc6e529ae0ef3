"""A seat's turn, as the bots and the coach both see it."""

from hashlib import sha256
from typing import NamedTuple, Self

from kit.engine.decision import Decision
from kit.engine.table import Table
from kit.engine.view import View
from kit.errors import ChoiceError, quoted


class Turn(NamedTuple):
    """A view in which it is the seat's turn."""

    view: View
    table: Table
    seat: int
    decision: Decision

    @classmethod
    def of(cls, view: View) -> Self:
        if not isinstance(view, View):
            raise ChoiceError(f"This needs a view, as from play.view(seat), not {quoted(view)}.")
        if view.seat is None:
            raise ChoiceError("This view shows every card. Use one seat's: play.view(seat).")
        if view.decision is None:
            raise ChoiceError(f"{view.table.name(view.seat)} has nothing to decide just now.")
        return cls(view, view.table, view.seat, view.decision)

    @property
    def rivals(self) -> list[int]:
        """The seats still in, other than this one and its partner."""
        seats, team = self.table.seats, self.table.seats[self.seat].team
        others = [seat for seat in self.table.live if seat != self.seat]
        return [seat for seat in others if team is None or seats[seat].team != team]

    @property
    def random_number(self) -> float:
        """A number from 0 to 1 that looks random, but is the same for the same view."""
        steps = self.view.earlier.count + self.view.so_far.count
        return sha256(repr((self.seat, steps, self.view.cards)).encode()).digest()[0] / 256

    def bet(self, chips: int) -> str:
        """The listed bet or raise that comes nearest to adding so many chips."""
        total = self.table.seats[self.seat].bet + self.decision.to_call + chips
        bets = self.decision.bets
        return min(bets, key=lambda bet: abs(bets[bet] - total))
