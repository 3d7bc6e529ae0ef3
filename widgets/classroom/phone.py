"""What a student's phone shows: the class's seat, the question, and their own vote."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from markupsafe import Markup

from kit.cards import known
from kit.course.scene import Scene
from widgets import draw
from widgets.classroom.chart import chart, explanation, outcome
from widgets.classroom.poll import Poll
from widgets.classroom.projector import announcement, on_show
from widgets.markup import Child, join, prose, tag
from widgets.screens.asking import drawn
from widgets.screens.base import Screen
from widgets.screens.codec import Unsaved
from widgets.screens.controls import button, row, sentence
from widgets.screens.tabletop import FOUR_COLOURS, in_words

if TYPE_CHECKING:
    from widgets.classroom.presenter import PresenterScreen

WELCOME = "You're in. The table and the questions will appear here."


def table_for_phones(presenter: "PresenterScreen") -> Markup:
    """The part that every phone shares, so that it is drawn once for them all."""
    scene = on_show(presenter, on_phones=True)
    picture = tag("div", drawn(scene, narrow=True), cls="kt-picture")
    if isinstance(scene, Scene) and scene.step:
        return join(picture, in_words(scene.step, scene.notes), FOUR_COLOURS)
    return picture


class WaitingScreen(Screen):
    """A phone's page until the class begins."""

    def body(self) -> Markup:
        return sentence(WELCOME)

    def announcement(self) -> str:
        return WELCOME


@dataclass(frozen=True)
class VoterScreen(Screen):
    """A phone's page. All who voted alike get the same one."""

    presenter: Unsaved["PresenterScreen"]
    table: Unsaved[Markup]
    mine: str | None = None
    """This phone's vote on the question."""

    def body(self) -> Markup:
        poll, topic = self.presenter.poll, self.presenter.topic
        if poll is None:
            return join(tag("div", sentence(self.announcement())), self.table)
        if poll.phase == "open":
            receipt = tag("p", prose(self.receipt(poll)), cls="kt-small kt-receipt")
            parts = join(_own_cards(poll), self.ballot(poll), receipt)
        else:
            receipt = tag("p", prose(self.receipt(poll)))
            parts = join(receipt, chart(poll, topic), explanation(poll, topic))
        asked = tag("div", sentence(poll.question.text), parts, cls="kt-stack", data_id=poll.number)
        return join(asked, self.table)

    def receipt(self, poll: Poll) -> str:
        voted = self.mine and f"You voted “{poll.question.label(self.mine)}”."
        if poll.phase == "open":
            return f"{voted} You can change it until the vote closes." if voted else "Choose one."
        return f"The vote is closed. {voted or 'You did not vote.'} {outcome(poll)}"

    def ballot(self, poll: Poll) -> Markup:
        buttons = []
        for number, option in enumerate(poll.question.options, 1):
            is_mine = option == self.mine
            tick = tag("span", "✓ " if is_mine else "", aria_hidden="true")
            label, vote = [tick, prose(poll.question.label(option))], f"{poll.number}.{number}"
            buttons.append(
                button(label, "vote", vote, "kt-ballot", aria_pressed=str(is_mine).lower())
            )
        return row(buttons)

    def announcement(self) -> str:
        poll = self.presenter.poll
        if poll and poll.phase == "open" and self.mine:
            return self.receipt(poll)
        return announcement(self.presenter, on_phones=True)


def _own_cards(poll: Poll) -> Child:
    """Beside the options, since the table that has them may be a screen further down."""
    if not (coach := poll.question.coach) or not known(coach.view.cards):
        return None
    cards = draw.card_row(coach.view.table.cards(coach.decision.seat))
    return row(tag("span", "Your cards", cls="kt-small"), cards, cls="kt-own-cards")
