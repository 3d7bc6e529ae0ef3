"""Take a seat against the bots, or pass one device round the table."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

import kit
from kit import Game, Step
from kit.engine.decision import Decision
from kit.engine.game import read_game
from kit.engine.play import Play
from kit.engine.verdict import outcome
from kit.errors import RuleError
from kit.reading.choices import read_bet
from kit.reading.names import the_one
from kit.words import counted
from widgets import draw
from widgets.markup import Child, prose, tag
from widgets.screens import controls
from widgets.screens.advice import advice_box, choices
from widgets.screens.controls import button, choice, number_in, row, sentence
from widgets.screens.moment import Moment
from widgets.screens.opponents import AGAINST, Opponents
from widgets.screens.review import Graded, review, review_panel, summary
from widgets.screens.shared_table import SharedTable
from widgets.screens.tabletop import Tabletop

if TYPE_CHECKING:
    from kit.coach import Advice


class PlayScreen(Tabletop):
    """One viewer of a table. Without a seat of their own they have the learner's, or the device."""

    title = "Play {game}"
    link_name = "play"
    hint: "Advice | None" = None
    graded: tuple[Graded, ...] | None = None
    grade_shown = 0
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
        named = game.start(game.size_near() if players is None else players, seed).setup.names
        against = the_one(against, AGAINST, RuleError) or against
        opponents = Opponents(against, 0, () if isinstance(players, int | None) else named)
        return cls(
            SharedTable(game.start(opponents.names(len(named)), seed, deals=deals), opponents)
        )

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
        return self.play.hand_around(self.step)

    @property
    def decision(self) -> Decision | None:
        """The choice that this hand is waiting for."""
        return self.play.decision if self.hand.stop == len(self.play.steps) else None

    @property
    def asked(self) -> Decision | None:
        return self.decision if self.play.table.turn == self.seat else None

    def arrive(self, step: int) -> None:
        """Show how far the table has got with the hand that a step is in."""
        play = self.table.play
        last = play.hand_around(min(step, len(play.steps) - 1))[-1]
        seat = self.table.opponents.seat if self.own_seat is None else self.own_seat
        self.moment, self.hint, self.graded, self.job = Moment(play, last, seat), None, None, None
        if not (self.decision and self.decision.seat == self.holder):
            self.holder = None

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
        self.holder = None
        self.arrive(0)

    def reopen(self, moment: Moment) -> None:
        opponents = replace(self.table.opponents, seat=moment.seat or 0)
        self.table.move_to(moment.play, self.step, opponents)
        self.holder = None
        self.arrive(moment.step)
        self.moment = self.moment._replace(step=moment.step)

    def set_play(self, play: Play) -> None:
        """Carry on from the end of it, where there may be a choice to make."""
        super().set_play(play)
        self.arrive(len(self.table.play.steps) - 1)

    def save(self) -> dict[str, Any]:
        # Every move is saved, and the shortest code takes longer to make as the evening goes on.
        code = self.play.coded(effort=3) if self.table.earlier else self.play.code
        opponents, moment = self.table.opponents, f"{code}.{self.moment.place}"
        return {
            "moment": moment,
            "odds": self.show_odds,
            "against": opponents.against,
            "names": opponents.chosen,
        }

    def restore(self, saved: dict[str, Any]) -> None:
        self.table.opponents = Opponents(saved["against"], 0, tuple(saved["names"]))
        super().restore(saved)
        self.table.earlier = ()

    # Actions

    def on_choose(self, option: str) -> None:
        in_step = self.asked and self.play is self.table.play
        self.table.choose(self.seat if in_step else None, option)
        self.arrive(self.step)

    def on_bet(self, fields: dict[str, str]) -> None:
        self.on_choose(read_bet(fields["size"], self.asked) if self.asked else "")

    def on_undo(self, _: str) -> None:
        if self.table.earlier:
            self.arrive(self.table.undo())

    def on_carry_on(self, _: str) -> None:
        self.arrive(self.hand.stop)

    def on_look(self, _: str) -> None:
        self.holder = self.decision.seat if self.decision else None

    def on_step(self, number: str) -> None:
        self.moment = self.moment._replace(step=min(number_in(number, "The step"), self.hand[-1]))

    def on_hint(self, _: str) -> None:
        if self.asked:
            self.hint = kit.advise(self.play.view(self.seat))

    def on_review(self, _: str) -> None:
        self.start("Reviewing", review(self.play, self.moment.seat, self.hand), self.show_grades)

    def show_grades(self, graded: tuple[Graded, ...]) -> None:
        self.graded = graded
        self.grade_shown = max(range(len(graded)), key=lambda at: graded[at].cost, default=0)

    def on_grade(self, number: str) -> None:
        self.grade_shown = number_in(number, "The choice")

    def on_unreview(self, _: str) -> None:
        self.graded = None

    def on_retry(self, _: str) -> None:
        if self.graded:
            before = self.graded[self.grade_shown].before
            self.table.move_to(before, self.step)
            self.arrive(len(before.steps) - 1)

    def on_against(self, against: str) -> None:
        self.redeal(seed=None, against=against)

    def on_seat(self, seat: str) -> None:
        self.redeal(seed=None, seat=number_in(seat, "The seat"))

    def on_names(self, fields: dict[str, str]) -> None:
        self.redeal(seed=None, chosen=Opponents.read_names(fields["names"]))

    # The page

    def seen_steps(self) -> list[Step]:
        return [
            step.seen_by(self.seat) for step in self.play.steps[self.hand.start : self.hand.stop]
        ]

    @property
    def looking_back(self) -> bool:
        return self.step < self.hand[-1]

    def shown_step(self) -> Step:
        step = self.play.steps[self.step].seen_by(self.seat)
        if self.looking_back:
            return step
        if self.decision:
            return replace(step, table=step.table._replace(turn=self.decision.seat))
        return outcome(self.seen_steps())

    def body(self) -> Markup:
        self.catch_up()
        step, seat = self.shown_step(), self.seat
        if self.graded is not None:
            step = self.graded[self.grade_shown].before.view(seat).now if self.graded else step
            picture = draw.table(step, you=seat, narrow=self.narrow)
            page = controls.beside(picture, review_panel(self.graded, self.grade_shown))
        elif seat is None:
            page = controls.beside(draw.table(step, narrow=self.narrow), self.side(step))
        else:
            asked = None if self.looking_back else self.asked
            targets = draw.Targets.of(asked, self.game.layout) if asked else None
            picture, note = self.drawn(self.play.view(seat, self.step), step, targets)
            page = controls.beside(picture, self.side(step), note)
        return page + self.drawers(
            step, self.table.opponents.fields(self.game, len(self.play.chips))
        )

    def side(self, step: Step) -> Child:
        tools = [button("Undo", "undo", cls="kt-quiet", disabled=not self.table.earlier)]
        moves: Child = None
        if self.asked:
            moves = choices(self.asked), advice_box(self.hint, self.asked) if self.hint else None
            tools.append(button("Hint", "hint", cls="kt-quiet"))
        elif self.decision and self.seat is None:
            name = self.play.table.name(self.decision.seat)
            moves = row(choice(f"I am {name}: show my cards", "look", "", "kt-main"))
        elif not self.decision:
            moves = (
                row(
                    self.hand.stop < len(self.play.steps)
                    and choice("Next hand", "carry_on", "", "kt-main"),
                    self.seat is not None and choice("Review my choices", "review", ""),
                ),
                self.progress(),
            )
        tools.append(
            button("New deal", "deal", cls="kt-quiet" + " kt-main" * (not self.play.decision))
        )
        return [
            sentence(self.prompt()),
            tag("div", moves, cls="kt-stack"),
            row(tools, controls.switch("Odds", "odds", self.show_odds)),
            self.log(),
            controls.rule_box(
                self.asked.rule if self.asked and not self.looking_back else step.rule
            ),
        ]

    def prompt(self) -> str:
        steps, hand, seat = self.play.steps, self.hand, self.seat
        if self.decision:
            name = self.play.table.name(self.decision.seat)
            if self.asked:
                return f"Your turn, {name}. {self.asked.question}"
            return f"Pass the device to {name}." if seat is None else "Waiting for the others."
        if seat is None:
            return "That is the end of the hand."
        had = (
            steps[hand.start - 1].table.seats[seat].chips
            if hand.start
            else self.play.setup.stacks[seat]
        )
        gain = steps[hand[-1]].table.seats[seat].chips - had
        result = f"{counted(abs(gain))} {'up' if gain > 0 else 'down'}" if gain else "level"
        return f"You end the hand {result}."

    def log(self) -> Markup:
        entries = [
            controls.entry(
                prose(step.text),
                "step",
                n,
                self.step,
                tabindex=None if abs(n - self.step) < 2 else -1,
            )
            for n, step in enumerate(self.seen_steps(), self.hand.start)
        ]
        return tag("div", tag("div", entries), cls="kt-log", role="group", aria_label="This hand")

    def announcement(self) -> str:
        if self.graded is not None:
            return summary(self.graded)
        if self.hint:
            return self.hint.why
        if self.looking_back:
            return self.shown_step().text
        moves = (self.play.moves[number] for number in self.play.moves_at(self.hand[:-1]))
        mine = [move.step + 1 - self.hand.start for move in moves if move.seat == self.seat]
        news = self.seen_steps()[max(mine, default=0) :][-12:]
        return " ".join([*(step.text for step in news), self.prompt()])

    def picture(self) -> str:
        return draw.table(self.shown_step(), you=self.seat)

    def caption(self) -> str:
        return self.prompt()
