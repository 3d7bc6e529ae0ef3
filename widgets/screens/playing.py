"""Take a seat against the bots, or pass one device round the table."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from markupsafe import Markup

import kit
from kit import Game
from kit.course.own_hand import at_a_choice
from kit.course.review import Graded, evening_in_words, review, telling
from kit.course.review.grading import interest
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
from widgets.screens.passing import is_asked
from widgets.screens.playing_page import PlayPage
from widgets.screens.shared_table import SharedTable
from widgets.screens.viewer import Viewer


class PlayScreen(Viewer):
    """What a viewer can do at the table, and what is kept through a reload."""

    title = "Play {game}"
    link_name = "play"
    version = 3

    @classmethod
    def dealing(
        cls,
        game: Game | Play,
        players: int | Iterable[str] | None = None,
        seed: int = 1,
        deals: int | None = None,
        against: str = "mixed",
    ) -> "PlayScreen":
        against = the_one(against, AGAINST, RuleError) or against
        if isinstance(game, Play):
            if (players, seed, deals) != (None, 1, None):
                raise RuleError("A play has its own players, seed and deals, so leave those out.")
            return cls.taking_over(at_a_choice(game), against)
        game = read_game(game, "A table")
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

    @classmethod
    def taking_over(cls, play: Play, against: str) -> "PlayScreen":
        """The learner has the seat whose turn it is."""
        assert play.decision
        seat, names = play.decision.seat, play.setup.names
        opponents = Opponents(against, seat, (names[seat], *names[:seat], *names[seat + 1 :]))
        if opponents.friends:
            opponents = replace(opponents, chosen=names)
        screen = cls(SharedTable(play, opponents))
        screen.jump(len(play.steps) - 1)
        return screen

    @property
    def step_to_keep(self) -> int:
        """Friends never go back to a step in the log: passing again would show who had a choice."""
        return self.hand[-1] if self.table.opponents.friends else self.step

    def begin(
        self, game: Game, players: int, seed: int | None, deals: int | None, **changes: Any
    ) -> None:
        self.table.deal(game, players, seed, deals, self.step_to_keep, **changes)
        self.jump(0)

    def reopen(self, moment: Moment, opponents: Opponents | None = None) -> None:
        opponents = opponents or replace(self.table.opponents, seat=moment.seat or 0)
        self.table.move_to(moment.play, self.step_to_keep, opponents)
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
        place = self.moment._replace(step=self.step_to_keep).place
        opponents, moment = self.table.opponents, f"{code}.{place}"
        return {
            "moment": moment,
            "odds": self.show_odds,
            "against": opponents.against,
            "names": opponents.chosen,
        } | self.additions(
            undo=self.table.saved_undos(),
            hint=self.hint and self.topic,
            standings=self.at_standings,
        )

    def restore(self, saved: dict[str, Any]) -> None:
        self.table.opponents = Opponents(saved["against"], 0, tuple(saved["names"]))
        super().restore(saved)
        self.table.restore_undos(saved.get("undo", []))
        if saved.get("hint") and self.decision:
            self.hint = kit.advise(self.play.view(self.decision.seat))
            self.on_topic("why" if saved["hint"] is True else saved["hint"])  # version 2's
        if saved.get("standings"):
            self.on_standings("")

    # Actions

    def on_choose(self, option: str) -> None:
        self.table.choose(self.seat if self.asked else None, option)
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
        if self.asked and not self.hint:
            self.moment = self.moment._replace(step=self.hand[-1])  # where its cards are lit
            self.hint, self.topic = kit.advise(self.play.view(self.seat)), "look"

    def on_review(self, _: str) -> None:
        if self.seat is None or self.awaited is not None:
            raise ChoiceError("There is no finished hand of yours to review just now.")
        self.start("Reviewing", review(self.play, self.seat, self.hand), self.show_grades)

    def show_grades(self, graded: tuple[Graded, ...]) -> None:
        self.graded, self.topic = graded, ""
        self.grade_shown = max(range(len(graded)), key=lambda at: interest(graded[at]), default=0)

    def on_standings(self, _: str) -> None:
        if self.play.decision:
            raise ChoiceError("The evening isn't over yet.")
        self.jump(len(self.play.steps) - 1, seen=True)
        self.at_standings, self.grade_shown = True, None
        if self.seat is not None:
            work = review(self.play, self.seat, range(len(self.play.steps)))
            self.start("Looking back", work, self.sum_up)

    def sum_up(self, graded: tuple[Graded, ...]) -> None:
        self.graded, self.summed_up = telling(graded), evening_in_words(graded)

    def on_revisit(self, step: str) -> None:
        self.arrive(number_in(step, "The step"))

    def on_grade(self, number: str) -> None:
        if (place := number_in(number, "The choice")) in range(len(self.graded or ())):
            self.grade_shown, self.topic = place, ""

    def on_unreview(self, _: str) -> None:
        self.graded, self.grade_shown = self.graded if self.at_standings else None, None

    def on_retry(self, whose: str) -> None:
        """Go back to the choice under review, and make yours, the coach's, or neither yet."""
        if it := self.reviewed:
            option = {"yours": it.chosen, "coach": it.best}.get(whose)
            self.table.move_to(it.before.choose(option) if option else it.before, self.step)
            self.jump(len(it.before.steps) - 1)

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
        return PlayPage(self).render()

    def announcement(self) -> str:
        return PlayPage(self).announcement()

    def picture(self) -> str:
        return draw.table(PlayPage(self).step, you=self.seat)

    def caption(self) -> str:
        return PlayPage(self).prompt()
