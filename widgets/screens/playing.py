"""Take a seat against the bots, or pass one device round the table."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

import kit
from kit import Game, Play, Step
from kit.errors import ChoiceError
from kit.words import counted
from widgets import draw
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.advice import advice_box, choices
from widgets.screens.company import Company
from widgets.screens.controls import button, choice, number_in, row, sentence
from widgets.screens.moment import Moment
from widgets.screens.review import Graded, review, review_panel, summary
from widgets.screens.tabletop import Tabletop, checked_game, finale

if TYPE_CHECKING:
    from kit.coach import Advice

MOST_UNDOS = 100


class PlayTable(Tabletop):
    """`against` is 'mixed', 'steady', 'reckless', 'coached', or 'friends' to pass the device."""

    link_name = "play"
    earlier: tuple[tuple[Moment, Company], ...] = ()
    hint: "Advice | None" = None
    graded: tuple[Graded, ...] | None = None
    grade_shown = 0
    holder: int | None = None
    """Among friends, the seat that has said that it has the device."""

    def __init__(
        self,
        game: Game,
        players: int | Iterable[str] | None = None,
        seed: int = 1,
        deals: int | None = None,
        against: str = "mixed",
    ) -> None:
        game = checked_game(game)
        self.label = f"Play {game.title}"
        named = game.start(game.size_near() if players is None else players, seed).setup.names
        self.company = Company(against, 0, () if isinstance(players, int | None) else named)
        self.arrive(game.start(self.company.names(len(named)), seed, deals=deals), 0)

    # The state of play

    @property
    def seat(self) -> int | None:
        """Whose cards are on show. None shows only what is face up."""
        return self.holder if self.company.friends else self.company.seat

    @property
    def hand_end(self) -> int:
        """The latest step of the hand on the table. A finished hand waits there to be seen."""
        steps = self.play.steps
        number = steps[self.moment.step].table.hand_number
        return sum(step.table.hand_number <= number for step in steps) - 1

    @property
    def in_progress(self) -> bool:
        return self.play.decision is not None and self.hand_end == len(self.play.steps) - 1

    def arrive(self, play: Play, step: int) -> None:
        """Let the bots move, and show how far that takes the hand that `step` is in."""
        play = self.company.move_bots(play)
        self.moment = Moment(play, step, self.company.seat)
        self.moment = self.moment._replace(step=self.hand_end)
        self.hint = self.graded = None
        if not (self.in_progress and play.decision and play.decision.seat == self.holder):
            self.holder = None

    def remember(self) -> None:
        self.earlier = (*self.earlier[-MOST_UNDOS:], (self.moment, self.company))

    def begin(self, game: Game, players: int, seed: int | None, deals: int | None) -> None:
        self.remember()
        self.seat_company(self.company, game, players, seed, deals)

    def seat_company(
        self, company: Company, game: Game, players: int, seed: int | None, deals: int | None
    ) -> None:
        self.company, self.holder = replace(company, seat=min(company.seat, players - 1)), None
        self.arrive(game.start(self.company.names(players), seed, deals=deals), 0)

    def change_company(self, **changes: Any) -> None:
        self.remember()
        setup, company = self.play.setup, replace(self.company, **changes)
        self.seat_company(company, self.game, len(setup.names), None, setup.deals)

    def reopen(self, moment: Moment) -> None:
        self.remember()
        self.company, self.holder = replace(self.company, seat=moment.seat or 0), None
        self.arrive(moment.play, moment.step)
        self.moment = self.moment._replace(step=moment.step)

    def save(self) -> dict[str, Any]:
        return super().save() | {"against": self.company.against, "names": self.company.chosen}

    def restore(self, saved: dict[str, Any]) -> None:
        self.company = Company(saved["against"], 0, tuple(saved["names"]))
        super().restore(saved)
        self.earlier = ()

    # Actions

    def on_choose(self, option: str) -> None:
        decision = self.play.decision
        if not (decision and self.in_progress and decision.seat == self.seat):
            raise ChoiceError("There is nothing for you to choose just now.")
        after = self.play.choose(option)
        self.remember()
        self.arrive(after, self.moment.step)

    def on_bet(self, fields: dict[str, str]) -> None:
        self.on_choose(f"bet {fields['size']}")

    def on_undo(self, _: str) -> None:
        if self.earlier:
            (moment, self.company), self.earlier = self.earlier[-1], self.earlier[:-1]
            self.arrive(moment.play, moment.step)

    def on_carry_on(self, _: str) -> None:
        self.arrive(self.play, min(self.hand_end + 1, len(self.play.steps) - 1))

    def on_look(self, _: str) -> None:
        self.holder = self.play.table.turn if self.in_progress else None

    def on_step(self, number: str) -> None:
        self.moment = self.moment._replace(step=min(number_in(number, "The step"), self.hand_end))

    def on_hint(self, _: str) -> None:
        if self.in_progress and self.play.table.turn == self.seat:
            self.hint = kit.advise(self.play.view(self.seat))

    def on_review(self, _: str) -> None:
        number = self.play.steps[self.hand_end].table.hand_number
        self.graded = graded = review(self.play, self.company.seat, number)
        self.grade_shown = max(range(len(graded)), key=lambda at: graded[at].cost, default=0)

    def on_grade(self, number: str) -> None:
        self.grade_shown = number_in(number, "The choice")

    def on_unreview(self, _: str) -> None:
        self.graded = None

    def on_retry(self, _: str) -> None:
        if self.graded:
            before = self.graded[self.grade_shown].before
            self.remember()
            self.arrive(before, len(before.steps) - 1)

    def on_against(self, against: str) -> None:
        self.change_company(against=against)

    def on_seat(self, seat: str) -> None:
        self.change_company(seat=number_in(seat, "The seat"))

    def on_names(self, fields: dict[str, str]) -> None:
        self.change_company(chosen=Company.read_names(fields["names"]))

    # The page

    def seen_steps(self) -> list[Step]:
        return [step.seen_by(self.seat) for step in self.play.steps[: self.hand_end + 1]]

    def shown_step(self) -> Step:
        steps = self.seen_steps()
        if self.moment.step < self.hand_end:
            return steps[self.moment.step]
        if not self.in_progress:
            return finale(steps)
        return replace(steps[-1], table=steps[-1].table._replace(turn=self.play.table.turn))

    def body(self) -> Markup:
        step, decision, seat = self.shown_step(), self.play.decision, self.seat
        if self.graded is not None:
            if self.graded:
                view = self.graded[self.grade_shown].before.view(seat)
                step = view.now
            picture = draw.table(step, you=seat, narrow=self.narrow)
            stage = controls.stage(picture, review_panel(self.graded, self.grade_shown))
        elif seat is None:
            stage = controls.stage(draw.table(step, narrow=self.narrow), self.side())
        else:
            asked = decision if self.in_progress and self.moment.step == self.hand_end else None
            targets = draw.Targets.of(asked, self.game.layout) if asked else None
            picture, note = self.drawn(self.play.view(seat, self.moment.step), step, targets)
            stage = controls.stage(picture, self.side(), note)
        return stage + self.drawers(step, self.company.fields(self.game, len(self.play.chips)))

    def side(self) -> Child:
        decision = self.play.decision
        tools = [button("Undo", "undo", cls="kt-quiet", disabled=not self.earlier)]
        if decision and self.in_progress and self.seat is None:
            name = self.play.table.name(decision.seat)
            moves = row(choice(f"I am {name}: show my cards", "look", "", "kt-main"))
        elif decision and self.in_progress:
            moves = join(choices(decision), advice_box(self.hint, decision) if self.hint else None)
            tools.append(button("Hint", "hint", cls="kt-quiet"))
        else:
            more = self.hand_end < len(self.play.steps) - 1
            moves = row(
                choice("Next hand", "carry_on", "", "kt-main") if more else None,
                not self.company.friends and choice("Review my choices", "review", ""),
            )
        tools.append(button("New deal", "deal", cls="kt-quiet" if decision else "kt-quiet kt-main"))
        return [
            sentence(self.prompt()),
            tag("div", moves, cls="kt-stack"),
            row(tools, controls.switch("Odds", "odds", self.show_odds)),
            self.log(),
            controls.rule_box(self.shown_rule()),
        ]

    def shown_rule(self) -> kit.Rule:
        decision = self.play.decision
        waiting = self.in_progress and self.moment.step == self.hand_end and self.seat is not None
        return decision.rule if decision and waiting else self.shown_step().rule

    def prompt(self) -> str:
        decision, table = self.play.decision, self.play.steps[self.hand_end].table
        if decision and self.in_progress:
            name = table.name(decision.seat)
            if self.seat is None:
                return f"Pass the device to {name}."
            return f"Your turn, {name}. {decision.question}"
        if self.seat is None:
            return "That is the end of the hand."
        before = [s.table for s in self.play.steps if s.table.hand_number < table.hand_number]
        had = before[-1].seats[self.seat].chips if before else self.play.setup.stacks[self.seat]
        gain = table.seats[self.seat].chips - had
        result = f"{counted(abs(gain))} {'up' if gain > 0 else 'down'}" if gain else "level"
        return f"You end the hand {result}."

    def log(self) -> Markup:
        steps = self.seen_steps()
        entries = [
            tag(
                "button", prose(step.text), type="button", data_action="step", data_value=number,
                aria_current="step" if number == self.moment.step else None,
                tabindex=None if abs(number - self.moment.step) < 2 else -1,
            )
            for number, step in enumerate(steps)
            if step.table.hand_number == steps[-1].table.hand_number
        ]  # fmt: skip
        return tag("div", tag("div", entries), cls="kt-log", role="group", aria_label="This hand")

    def announcement(self) -> str:
        if self.graded is not None:
            return summary(self.graded)
        if self.hint:
            return self.hint.why
        steps = self.seen_steps()
        if self.moment.step < self.hand_end:
            return steps[self.moment.step].text
        mine = [move.step for move in self.play.moves if move.seat == self.seat]
        since = max((step for step in mine if step < self.hand_end), default=-1) + 1
        return " ".join([*(step.text for step in steps[since:][-12:]), self.prompt()])

    def picture(self) -> str:
        return draw.table(self.shown_step(), you=self.seat)
