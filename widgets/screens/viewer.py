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
    """The viewer has the learner's seat, or among friends whoever's has the device."""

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

    def __init__(self, table: SharedTable) -> None:
        self.table = table
        self.arrive(0)

    @property
    def seat(self) -> int | None:
        """Whose cards are on show. None shows only what is face up."""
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
        if opponents.friends:
            due = visits(play, hand, opponents.people(play.setup.names))
            self.visit = next((visit for visit in due if visit >= self.visits_from), None)
        self.moment = Moment(play, self.visit.step if self.visit else hand[-1], opponents.seat)
        self.hint, self.graded, self.job, self.at_standings = None, None, None, False
        self.topic = self.summed_up = ""
        if self.awaited != self.holder:
            self.holder = None

    def jump(self, step: int, seen: bool = False) -> None:
        """Arrive from elsewhere. Everybody has seen what came before the step, and perhaps it."""
        self.holder, self.visits_from = None, Visit(step + seen, 0)
        self.arrive(step)

    def holders(self) -> list[object]:
        return [self, self.table]
