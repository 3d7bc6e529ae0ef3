"""Where one viewer of a playing table has got to, and what they may see there."""

from typing import TYPE_CHECKING

from kit.course.review import Graded
from kit.engine.decision import Decision
from widgets.screens.advice import Coaching
from widgets.screens.moment import Moment
from widgets.screens.passing import Visit, visits
from widgets.screens.shared_table import SharedTable
from widgets.screens.tabletop import Tabletop

if TYPE_CHECKING:
    from kit.coach import Advice


class Viewer(Tabletop, Coaching):
    """Without a seat of their own, a viewer has the learner's, or the device."""

    hint: "Advice | None" = None
    graded: tuple[Graded, ...] | None = None
    grade_shown: int | None = 0
    at_standings = False
    summed_up = ""
    """At the standings: the evening's habits, and its luck."""
    visit: Visit | None = None
    """Among friends, who must have the device before the hand goes on."""
    visits_from = Visit(0, 0)
    holder: int | None = None
    """Among friends, the seat that has said that it has the device."""

    def __init__(self, table: SharedTable, own_seat: int | None = None) -> None:
        self.table, self.own_seat = table, own_seat
        self.arrive(0)

    @property
    def seat(self) -> int | None:
        """Whose cards are on show. None shows only what is face up."""
        if self.own_seat is not None:
            return self.own_seat
        return self.holder if self.table.opponents.friends else self.table.opponents.seat

    @property
    def hand(self) -> range:
        """The steps of the hand on the table. A finished hand waits there to be seen."""
        hand = self.play.hand_around(self.step)
        return range(hand.start, self.visit.step + 1) if self.visit else hand

    @property
    def decision(self) -> Decision | None:
        """The choice that this hand is waiting for."""
        is_latest = not self.visit and self.hand.stop == len(self.play.steps)
        return self.play.decision if is_latest else None

    @property
    def awaited(self) -> int | None:
        waiting = self.visit or self.decision
        return waiting.seat if waiting else None

    @property
    def asked(self) -> Decision | None:
        return self.decision if self.play.table.turn == self.seat else None

    @property
    def reviewed(self) -> Graded | None:
        """The choice that is under review."""
        shown = self.grade_shown
        return self.graded[shown] if self.graded and shown is not None else None

    def arrive(self, step: int) -> None:
        """Show how far the table has got with the hand that a step is in."""
        play = self.table.play
        hand, opponents = play.hand_around(min(step, len(play.steps) - 1)), self.table.opponents
        self.visit = None
        if opponents.friends and self.own_seat is None:
            due = visits(play, hand, opponents.people(play.setup.names))
            self.visit = next((visit for visit in due if visit >= self.visits_from), None)
        seat = opponents.seat if self.own_seat is None else self.own_seat
        self.moment = Moment(play, self.visit.step if self.visit else hand[-1], seat)
        self.hint, self.graded, self.job, self.at_standings = None, None, None, False
        self.topic = self.summed_up = ""
        if self.awaited != self.holder:
            self.holder = None

    def jump(self, step: int, seen: bool = False) -> None:
        """Arrive from elsewhere. Everybody has seen what came before the step, and perhaps it."""
        self.holder, self.visits_from = None, Visit(step + seen, 0)
        self.arrive(step)

    def catch_up(self) -> None:
        """Somebody else may have moved the table on."""
        if self.table.play is not self.play:
            self.arrive(self.step if self.table.play.setup == self.play.setup else 0)

    def holders(self) -> list[object]:
        return [self, self.table]
