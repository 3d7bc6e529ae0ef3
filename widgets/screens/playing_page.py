"""What one viewer of a playing table sees."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from markupsafe import Markup

from kit import Step
from kit.course.review.wording import how_it_went, tally, verdict
from kit.engine.verdict import outcome
from widgets import draw
from widgets.markup import Child, prose, tag
from widgets.screens import controls, standings
from widgets.screens.advice import REASONS, advice_box, choices, lit, said
from widgets.screens.controls import button, choice, row, sentence, small
from widgets.screens.passing import is_asked
from widgets.screens.review import review_page

if TYPE_CHECKING:
    from widgets.screens.playing import PlayScreen


class PlayPage:
    def __init__(self, screen: "PlayScreen") -> None:
        self.screen, self.play = screen, screen.play
        self.seat, self.hand = screen.seat, screen.hand
        self.looking_back = screen.step < self.hand[-1]
        self.is_over = screen.awaited is None and not self.play.decision
        self.is_last_hand = self.hand.stop == len(self.play.steps)

    @cached_property
    def seen_steps(self) -> list[Step]:
        return [
            step.seen_by(self.seat) for step in self.play.steps[self.hand.start : self.hand.stop]
        ]

    @cached_property
    def step(self) -> Step:
        """The one on the table."""
        step, awaited = self.seen_steps[self.screen.step - self.hand.start], self.screen.awaited
        if self.looking_back:
            return step
        if awaited is None:
            return outcome(self.seen_steps)
        return replace(step, table=step.table._replace(turn=awaited))

    def render(self) -> Markup:
        screen, step = self.screen, self.step
        if screen.graded is not None and screen.grade_shown is not None:
            step = screen.reviewed.turn.view.now if screen.reviewed else step
            words = tally(screen.graded), "Back to the table"
            if screen.at_standings:
                words = standings.WORTH_A_LOOK, "Back to the standings"
            shown = screen.graded, screen.grade_shown, screen.topic
            page = review_page(*shown, screen.narrow, *words)
        elif screen.at_standings:
            page = self.evenings_end()
        elif self.seat is None:
            page = controls.beside(draw.table(step, narrow=screen.narrow), self.side())
        else:
            asked = None if self.looking_back else screen.asked
            targets = draw.Targets.of(asked, screen.game.layout) if asked else None
            view = self.play.view(self.seat, screen.step)
            hint = screen.hint if asked else None
            picture, note = screen.drawn(view, lit(step, hint, screen.topic), targets)
            page = controls.beside(picture, self.side(), note)
        company = screen.opponents.fields(screen.game, self.play.setup.names)
        return page + screen.drawers(step, company)

    def evenings_end(self) -> Markup:
        screen, graded = self.screen, self.screen.graded or ()
        return tag(
            "div",
            sentence(standings.headline(self.play, self.seat)),
            standings.standings(self.play, self.seat),
            tag("p", screen.summed_up, cls="kt-coach"),
            row(controls.onward(), button("Another evening", "deal"), cls="kt-wide"),
            screen.progress(),
            standings.hands_to_revisit(self.play)
            if self.seat is None
            else standings.choices_to_revisit(graded),
            cls="kt-stack kt-standings",
        )

    def side(self) -> Child:
        screen = self.screen
        asked = None if self.looking_back else screen.asked
        hint = button("Hint", "hint", cls="kt-quiet", disabled=bool(screen.hint))
        tools = row(
            button("Undo", "undo", cls="kt-quiet", disabled=not screen.undos),
            hint if screen.asked else None,
            button("New deal", "deal", cls="kt-quiet"),
            controls.switch("Odds", "odds", screen.show_odds),
        )
        rule = controls.rule_box(asked.rule if asked else self.step.rule)
        return self.lead(), tag("div", self.moves(), cls="kt-stack"), tools, self.log(), rule

    def lead(self) -> Markup:
        """The prompt; or in its place, the button that shows the next friend their cards.

        The last player's finger and focus are elsewhere, so nothing that they repeat can press it.
        """
        awaited = self.screen.awaited
        if self.seat is not None or awaited is None:
            return sentence(self.prompt())
        words = f"I am {self.play.table.name(awaited)}: show my cards"
        return tag(
            "div", button(words, "look", awaited, "kt-reveal"), cls="kt-lead", data_id="look"
        )

    def moves(self) -> Child:
        screen = self.screen
        if screen.asked:
            shown = screen.game, screen.topic, screen.show_odds
            return choices(screen.asked), advice_box(screen.hint, *shown) if screen.hint else None
        if screen.awaited is None:
            return row(self.after_the_hand()), screen.progress(), small(self.hands_left())
        if self.seat is None:
            return sentence(self.prompt())
        if screen.handover:
            asked = is_asked(self.play.steps[screen.handover.step], self.seat)
            return row(choice("Allow" if asked else "Hide my cards", "seen", "", "kt-main"))
        return None

    def after_the_hand(self) -> Child:
        was_an_evening = self.is_over and self.play.table.hand_number > 1
        return (
            not self.is_last_hand and choice("Next hand", "carry_on", "", "kt-main"),
            was_an_evening
            and choice(
                "See the standings", "standings", "", "kt-main" if self.is_last_hand else ""
            ),
            self.is_over and not was_an_evening and controls.onward(),
            self.seat is not None and choice("Review my choices", "review", ""),
        )

    def hands_left(self) -> str:
        number, deals = self.step.table.hand_number, self.play.setup.deals or 0
        return f"That was hand {number} of {deals}." if number < deals else ""

    def prompt(self) -> str:
        screen, steps, seat = self.screen, self.play.steps, self.seat
        if screen.awaited is not None:
            name = self.play.table.name(screen.awaited)
            if seat is None:
                return f"Pass the device to {name}."
            if screen.asked:
                return f"Your turn, {name}. {screen.asked.question}"
            return self.seen_steps[-1].text
        if seat is None:
            return "That is the end of the hand."
        start = self.hand.start
        had = steps[start - 1].table.seats[seat].chips if start else self.play.setup.stacks[seat]
        gain = steps[self.hand[-1]].table.seats[seat].chips - had
        return f"You end the hand {standings.up_or_down(gain)}."

    def log(self) -> Markup:
        shown = self.screen.step
        entries = [
            controls.entry(
                prose(step.text), "step", n, shown, tabindex=None if abs(n - shown) < 2 else -1
            )
            for n, step in enumerate(self.seen_steps, self.hand.start)
        ]
        return tag("div", tag("div", entries), cls="kt-log", role="group", aria_label="This hand")

    def announcement(self) -> str:
        screen = self.screen
        if graded := screen.reviewed:
            words = said(graded.advice, screen.topic)
            return (
                words
                if screen.topic in REASONS
                else f"{verdict(graded)} {words} {how_it_went(graded)}"
            )
        if screen.at_standings:
            return f"{standings.headline(self.play, self.seat)} {screen.summed_up}".strip()
        if screen.graded is not None:
            return tally(screen.graded)
        if screen.hint and screen.asked:
            return said(screen.hint, screen.topic)
        if self.looking_back:
            return self.step.text
        moves = (self.play.moves[number] for number in self.play.moves_at(self.hand[:-1]))
        mine = [move.step + 1 - self.hand.start for move in moves if move.seat == self.seat]
        news = [step.text for step in self.seen_steps[max(mine, default=0) :][-12:]]
        return " ".join(dict.fromkeys([*news, self.prompt()]))
