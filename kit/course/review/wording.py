"""Choices, grades and luck in a player's words. Only a 'mistake' is ever called one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kit.course.review.grading import Graded
from kit.engine.decision import Decision
from kit.strategy.turn import Turn
from kit.words import capital, counted, rounded, spelled, to_whole

if TYPE_CHECKING:
    from kit.coach.weighing import Grade

GRADES = {
    "best": "the coach's choice",
    "close": "about as good",
    "guess": "it depends",
    "mistake": "a mistake",
}


def option_label(decision: Decision, option: str) -> str:
    """An option as it reads on a button: 'Call 2', 'Raise to 8', 'Show A♠'."""
    words = (
        f"call {decision.to_call:,}"
        if option == "call" and decision.to_call
        else decision.said(option)
    )
    return capital(words if len(words) < 30 else words[:28] + "…")


def about(chips: float) -> str:
    """An average, to no more figures than it deserves: 'about 3 chips'."""
    if chips < 0.75:
        return "a fraction of a chip" if chips < 0.35 else "about half a chip"
    return f"about {counted(to_whole(float(rounded(chips, '.2g'))))}"


def on_average(chips: float) -> str:
    if abs(chips) < 0.05:
        return "breaks even"
    return f"{'wins' if chips > 0 else 'loses'} {about(abs(chips))}"


def grade_words(turn: Turn, grade: "Grade", best: str, cost: float) -> str:
    """How a choice stands beside the best."""
    best = f"“{option_label(turn.decision, best)}”"
    if grade == "guess":
        who = (
            f"{turn.table.names(turn.rivals)} plays" if len(turn.rivals) == 1 else "the others play"
        )
        return f"The coach leans to {best}, but it depends on how {who}."
    if grade == "mistake" and not turn.view.game.can_fold and 0 < cost <= 1:
        often = f"about 1 time in {to_whole(1 / cost)}" if cost < 2 / 3 else "most of the time"
        return f"Beside {best}, it costs you a chip {often}."
    if grade == "mistake":
        return f"On average it gives up {about(cost)} beside {best}."
    return f"It is about as good as {best}." if grade == "close" else "The coach would do the same."


def verdict(graded: Graded) -> str:
    """What was chosen, and what to make of it."""
    chosen = f"“{option_label(graded.turn.decision, graded.chosen)}”"
    was = {
        "good": "a mistake that got lucky",
        "bad": "sound, but unlucky",
        "": "a mistake" if graded.is_mistake else "",
    }[graded.luck]
    opening = f"{chosen} was {was}." if was else f"You chose {chosen}."
    return f"{opening} {grade_words(graded.turn, graded.grade, graded.best, graded.cost)}"


def in_brief(graded: Graded) -> str:
    """For a list: '“Call 2”: a mistake, but lucky'."""
    luck = {"good": ", but lucky", "bad": ", but unlucky", "": ""}[graded.luck]
    return f"“{option_label(graded.turn.decision, graded.chosen)}”: {GRADES[graded.grade]}{luck}"


def how_it_went(graded: Graded) -> str:
    """This time beside the average, in what the seat saw: its own chips."""
    if graded.chosen == "fold":
        return "Once you fold, luck has no say."
    if graded.before.game.can_fold:
        moved = f"{'won' if graded.result > 0 else 'lost'} {counted(abs(graded.result))}"
        told = f"From there you {moved if graded.result else 'gained nothing'}. "
        told += f"On average, that choice {on_average(graded.expected)}."
    else:
        told = f"This time you {'did not pay' if graded.won else 'paid'}. "
        told += f"That choice is safe {_how_often(graded.chances[graded.chosen])}."
    if graded.mistake_after:
        return f"{told} {'Another' if graded.is_mistake else 'The'} mistake came later."
    return f"{told} You folded later." if graded.ends_in_fold else told


def _how_often(chance: float) -> str:
    tenths = to_whole(10 * chance)
    return {0: "hardly ever", 10: "nearly always"}.get(
        tenths, f"about {counted(tenths, 'time')} in 10"
    )


def tally(graded: Sequence[Graded]) -> str:
    """How many choices were mistakes, and what they cost."""
    mistakes, choices = sum(choice.is_mistake for choice in graded), counted(len(graded), "choice")
    if not graded:
        return "You had no choice to make."
    if not mistakes:
        return f"You made {choices}, and no mistakes."
    cost = about(sum(choice.cost for choice in graded))
    were = "was a mistake" if mistakes == 1 else "were mistakes"
    some = f"{spelled(mistakes)} {were}" if graded[1:] else "it was a mistake"
    return f"You made {choices}, and {some}, costing {cost}."
