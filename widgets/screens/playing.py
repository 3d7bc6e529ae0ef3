"""Take a seat against the bots, or pass one device round the table."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

import kit
from kit import Game
from kit.engine.decision import Decision
from kit.engine.game import read_game
from kit.engine.play import Play
from kit.engine.seating import read_names
from kit.errors import ChoiceError, RuleError
from kit.reading.choices import read_bet
from kit.reading.names import the_one
from widgets import draw
from widgets.screens.controls import number_in
from widgets.screens.moment import Moment
from widgets.screens.opponents import AGAINST, Opponents, seats_for
from widgets.screens.passing import Visit, is_asked, visits
from widgets.screens.playing_page import PlayPage
from widgets.screens.review import Graded, review
from widgets.screens.shared_table import SharedTable
from widgets.screens.standings import telling
from widgets.screens.tabletop import Tabletop

if TYPE_CHECKING:
    from kit.coach import Advice


class PlayScreen(Tabletop):
    """One viewer of a table. Without a seat of their own they have the learner's, or the device."""

    title = "Play {game}"
    link_name = "play"
    version = 2
    hint: "Advice | None" = None
    graded: tuple[Graded, ...] | None = None
    grade_shown: int | None = 0
    at_standings = False
    visit: Visit | None = None
    """Among friends, who must have the device before the hand goes on."""
    visits_from = Visit(0, 0)
    holder: int | None = None
    """Among friends, the seat that has said that it has the device."""

    def __init__(self, table: SharedTable, own_seat: int | None = None) -> None:
        self.table, self.own_seat = table, own_seat
        self.arrive(0)

    @classmethod
    def dealing(
        cls,
        game: Game,
        players: int | Iterable[str] | None = None,
        seed: int = 1,
        deals: int | None = None,
        against: str = "mixed",
    ) -> "PlayScreen":
        game = read_game(game, "A table")
        against = the_one(against, AGAINST, RuleError) or against
        sizes = range(1, game.table_sizes[-1] + 1)
        has_names = not isinstance(players, int | None)
        named = read_names(
            game.size_near() if players is None else players,
            game.title,
            sizes if has_names and against == "friends" else game.table_sizes,
        )
        opponents = Opponents(against, 0, named if has_names else ())
        names = opponents.names(seats_for(game, len(named)))
        return cls(SharedTable(game.start(names, seed, deals=deals), opponents))

    # What this viewer sees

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

    def begin(
        self, game: Game, players: int, seed: int | None, deals: int | None, **changes: Any
    ) -> None:
        self.table.deal(game, players, seed, deals, self.step, **changes)
        self.jump(0)

    def reopen(self, moment: Moment, opponents: Opponents | None = None) -> None:
        opponents = opponents or replace(self.table.opponents, seat=moment.seat or 0)
        self.table.move_to(moment.play, self.step, opponents)
        self.jump(moment.step)
        self.moment = self.moment._replace(step=moment.step)

    def link_parts(self) -> dict[str, str]:
        return {"with": "friends"} if self.table.opponents.friends else {}

    def set_play(self, play: Play) -> None:
        """Carry on from the end of it, where there may be a choice to make."""
        super().set_play(play)
        self.jump(len(self.table.play.steps) - 1)

    def save(self) -> dict[str, Any]:
        # Every move is saved, and the shortest code takes longer to make as the evening goes on.
        code = self.play.coded(effort=3) if self.table.earlier else self.play.code
        opponents, moment = self.table.opponents, f"{code}.{self.moment.place}"
        return {
            "moment": moment,
            "odds": self.show_odds,
            "against": opponents.against,
            "names": opponents.chosen,
        } | self.additions(
            undo=self.table.saved_undos(), hint=bool(self.hint), standings=self.at_standings
        )

    def restore(self, saved: dict[str, Any]) -> None:
        self.table.opponents = Opponents(saved["against"], 0, tuple(saved["names"]))
        super().restore(saved)
        self.table.restore_undos(saved.get("undo", []))
        if saved.get("hint") and self.decision:
            self.hint = kit.advise(self.play.view(self.decision.seat))
        if saved.get("standings"):
            self.on_standings("")

    # Actions

    def on_choose(self, option: str) -> None:
        in_step = self.asked and self.play is self.table.play
        self.table.choose(self.seat if in_step else None, option)
        self.arrive(self.step)

    def on_bet(self, fields: dict[str, str]) -> None:
        self.on_choose(read_bet(fields["size"], self.asked) if self.asked else "")

    def on_undo(self, _: str) -> None:
        if self.table.earlier:
            step = self.table.undo()
            self.jump(step, seen=step == len(self.table.play.steps) - 1)

    def on_carry_on(self, _: str) -> None:
        self.arrive(self.hand.stop)

    def on_look(self, _: str) -> None:
        self.holder = self.awaited

    def on_seen(self, _: str) -> None:
        if self.visit and self.holder == self.visit.seat:
            if is_asked(self.play.steps[self.visit.step], self.visit.seat):
                self.table.mark(self.visit.step)  # or Undo would tell who had a real choice
            self.visits_from = self.visit._replace(seat=self.visit.seat + 1)
            self.arrive(self.step)

    def on_open(self, text: str | dict[str, str]) -> None:
        text = text if isinstance(text, str) else text["code"]
        moment = Moment.read(text, self.game)
        names, seat = moment.play.setup.names, moment.seat or 0
        self.reopen(moment, self.table.opponents.as_at(names, seat, "&with=friends" in text))

    def on_step(self, number: str) -> None:
        self.moment = self.moment._replace(step=min(number_in(number, "The step"), self.hand[-1]))

    def on_hint(self, _: str) -> None:
        if self.asked:
            self.hint = kit.advise(self.play.view(self.seat))

    def on_review(self, _: str) -> None:
        self.start("Reviewing", review(self.play, self.seat, self.hand), self.show_grades)

    def show_grades(self, graded: tuple[Graded, ...]) -> None:
        self.graded = graded
        self.grade_shown = max(range(len(graded)), key=lambda at: graded[at].cost, default=0)

    def on_standings(self, _: str) -> None:
        if self.play.decision:
            raise ChoiceError("The evening isn't over yet.")
        self.jump(len(self.play.steps) - 1, seen=True)
        self.at_standings, self.grade_shown = True, None
        if self.seat is not None:
            work = review(self.play, self.seat, range(len(self.play.steps)))
            self.start(
                "Looking back", work, lambda graded: setattr(self, "graded", telling(graded))
            )

    def on_revisit(self, step: str) -> None:
        self.arrive(number_in(step, "The step"))

    def on_grade(self, number: str) -> None:
        self.grade_shown = number_in(number, "The choice")

    def on_unreview(self, _: str) -> None:
        self.graded, self.grade_shown = self.graded if self.at_standings else None, None

    def on_retry(self, _: str) -> None:
        if self.graded and self.grade_shown is not None:
            before = self.graded[self.grade_shown].before
            self.table.move_to(before, self.step)
            self.jump(len(before.steps) - 1)

    def on_against(self, against: str) -> None:
        self.seat_company(replace(self.table.opponents, against=against))

    def on_seat(self, seat: str) -> None:
        self.redeal(seed=None, seat=number_in(seat, "The seat"))

    def on_names(self, fields: dict[str, str]) -> None:
        chosen = Opponents.read_names(fields["names"])
        self.seat_company(replace(self.table.opponents, chosen=chosen))

    def seat_company(self, new: Opponents) -> None:
        named = len(new.chosen) * new.friends
        players = seats_for(self.game, named) if named else len(self.play.chips)
        self.redeal(seed=None, players=players, against=new.against, chosen=new.chosen)

    # The page

    def body(self) -> Markup:
        self.catch_up()
        return PlayPage(self).render()

    def announcement(self) -> str:
        return PlayPage(self).announcement()

    def picture(self) -> str:
        return draw.table(PlayPage(self).step, you=self.seat)

    def caption(self) -> str:
        return PlayPage(self).prompt()
