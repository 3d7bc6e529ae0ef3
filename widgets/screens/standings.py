"""The end of an evening: who is up, and the moments that are most worth a second look."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from kit import Play
from kit.course.review import Graded
from kit.course.review.grading import MOMENTS
from kit.course.review.wording import in_brief
from kit.words import counted, listed, signed
from widgets.markup import Child, join, prose, tag
from widgets.screens.controls import button, figures
from widgets.screens.review import mark

WORTH_A_LOOK = "Worth a second look"


def gains(play: Play) -> list[int]:
    return [now - had for now, had in zip(play.chips, play.setup.stacks, strict=True)]


def up_or_down(gain: int) -> str:
    return f"{counted(abs(gain))} {'up' if gain > 0 else 'down'}" if gain else "level"


def headline(play: Play, seat: int | None) -> str:
    gain = gains(play)
    best = [number for number, chips in enumerate(gain) if chips == max(gain)]
    names = listed("you" if number == seat else play.table.name(number) for number in best)
    verb = "finish" if best[1:] or seat in best else "finishes"
    mine = "" if seat is None else f" You are {up_or_down(gain[seat])}."
    return f"That’s the evening, and {names} {verb} on top.{mine}"


def standings(play: Play, seat: int | None) -> Markup:
    gain = gains(play)
    rows = [
        [
            f"{1 + sum(other > gain[number] for other in gain)}. {play.table.name(number)}"
            + (" (you)" if number == seat else ""),
            signed(gain[number]),
        ]
        for number in sorted(range(len(gain)), key=lambda number: -gain[number])
    ]
    hands = counted(play.table.hand_number, "hand")
    return figures(f"The standings after {hands}", ["Player", "Chips won"], rows)


def choices_to_revisit(graded: Sequence[Graded]) -> Markup:
    def words(reviewed: Graded) -> Child:
        return mark(reviewed), prose(
            f"Hand {reviewed.turn.table.hand_number}, {in_brief(reviewed)}."
        )

    return _moments([button(words(reviewed), "grade", at) for at, reviewed in enumerate(graded)])


def hands_to_revisit(play: Play) -> Markup:
    """Among friends a review would show folded cards, so these are the biggest hands."""
    biggest = sorted(_hands(play), key=lambda hand: -hand[1])[:MOMENTS]
    return _moments(
        [
            button(f"Hand {number}, with {counted(pot)} in the pot.", "revisit", end)
            for number, pot, end in sorted(biggest)
        ]
    )


def _hands(play: Play) -> Iterator[tuple[int, int, int]]:
    """Each hand's number, its pot and its last step."""
    start = 0
    while start < len(play.steps):
        hand = play.hand_around(start)
        tables = [step.table for step in play.steps[hand.start : hand.stop]]
        yield tables[0].hand_number, max(table.pot for table in tables), hand[-1]
        start = hand.stop


def _moments(buttons: Sequence[Child]) -> Markup:
    heading = tag("p", tag("b", WORTH_A_LOOK))
    return join(buttons and tag("div", heading, buttons, cls="kt-stack kt-moments"))
