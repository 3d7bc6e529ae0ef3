"""After a hand: each decision graded by the chips that it gave up, not by how the cards fell."""

from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

import kit
from kit import Play
from kit.engine.decision import Decision
from widgets.markup import prose, tag
from widgets.screens.advice import advice_box, chips_words, grade, option_label
from widgets.screens.controls import button, row, sentence, small

if TYPE_CHECKING:
    from kit.coach import Advice


class Graded(NamedTuple):
    before: Play
    decision: Decision
    chosen: str
    advice: "Advice"

    @property
    def cost(self) -> float:
        return self.advice.cost(self.chosen)


def review(play: Play, seat: int, hand_number: int) -> tuple[Graded, ...]:
    """A seat's decisions in one hand, each judged on what the seat knew at the time."""
    graded, before = [], play.rewind(0)
    for move in play.moves:
        if move.seat == seat and before.decision and before.table.hand_number == hand_number:
            graded.append(
                Graded(before, before.decision, move.choice, kit.advise(before.view(seat)))
            )
        before = before.choose(move.choice)
    return tuple(graded)


def summary(graded: tuple[Graded, ...]) -> str:
    lost = sum(it.cost for it in graded)
    if not graded:
        return "You had no choice to make in that hand."
    return f"Your choices gave up {chips_words(lost)}." if lost else "Every choice was sound."


def review_panel(graded: tuple[Graded, ...], shown: int) -> Markup:
    entries = [
        tag(
            "button",
            tag("b", "✗ " if it.cost else "✓ ", cls="kt-wrong" if it.cost else "kt-right"),
            prose(option_label(it.decision, it.chosen)),
            f": gave up {chips_words(it.cost)}" if it.cost else ": sound",
            type="button", data_action="grade", data_value=number,
            aria_current="true" if number == shown else None,
        )
        for number, it in enumerate(graded)
    ]  # fmt: skip
    parts = [
        sentence(summary(graded)),
        small("Graded on what you could know, not on how the cards fell."),
        tag("div", tag("div", entries), cls="kt-log"),
    ]
    buttons = [button("Back to the table", "unreview")]
    if graded:
        it = graded[shown]
        parts += [tag("p", prose(grade(it.advice, it.decision, it.chosen)))]
        parts += [advice_box(it.advice, it.decision)]
        buttons.insert(0, button("Try again from here", "retry", cls="kt-main"))
    return tag("div", parts, row(buttons, cls="kt-wide"), cls="kt-stack")
