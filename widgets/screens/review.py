"""After a hand: each decision graded by the chips that it gave up, not by how the cards fell."""

from typing import TYPE_CHECKING, NamedTuple

import kit
from kit import Play
from kit.engine.decision import Decision
from kit.work import Progress, Work
from widgets.markup import Child, prose, tag
from widgets.screens.advice import advice_box, chips_words, grade, option_label
from widgets.screens.controls import button, entry, row, sentence, small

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

    @property
    def verdict(self) -> str:
        chosen = option_label(self.decision, self.chosen)
        return f"You chose “{chosen}”. {grade(self.advice, self.decision, self.chosen)}"


def review(play: Play, seat: int | None, hand: range) -> Work[tuple[Graded, ...]]:
    """A seat's decisions in some steps, each judged on what the seat knew at the time."""
    moves = play.moves_at(hand)
    graded, before = [], play.rewind(moves.start)
    for done, move in enumerate(play.moves[moves.start : moves.stop]):
        if move.seat == seat and before.decision:
            yield Progress(done, len(moves))
            advice = kit.advise(before.view(seat))
            graded.append(Graded(before, before.decision, move.choice, advice))
        before = before.choose(move.choice)
    yield Progress(1, 1, tuple(graded))


def summary(graded: tuple[Graded, ...]) -> str:
    lost = sum(it.cost for it in graded)
    if not graded:
        return "You had no choice to make in that hand."
    return f"Your choices gave up {chips_words(lost)}." if lost else "Every choice was sound."


def _words(it: Graded) -> Child:
    mark = tag("b", "✗ " if it.cost else "✓ ", cls="kt-wrong" if it.cost else "kt-right")
    worth = f": gave up {chips_words(it.cost)}" if it.cost else ": sound"
    return mark, prose(option_label(it.decision, it.chosen)), worth


def review_panel(graded: tuple[Graded, ...], shown: int, title: str, back: str) -> Child:
    entries = [entry(_words(it), "grade", number, shown) for number, it in enumerate(graded)]
    buttons, why = [button(back, "unreview")], []
    if graded:
        it = graded[shown]
        buttons.insert(0, button("Try again from here", "retry", cls="kt-main"))
        why = [tag("p", prose(it.verdict), cls="kt-lead"), advice_box(it.advice, it.decision)]
    return (
        why[:1],
        row(buttons, cls="kt-wide"),
        why[1:],
        sentence(title),
        tag("div", tag("div", entries), cls="kt-log"),
        small("Graded on what you could know, not on how the cards fell."),
    )
