"""Hands to compare, drawn large: with no game, there is no table to fit round them."""

from markupsafe import Markup

from kit import Step
from kit.engine.verdict import spotlight
from widgets.draw.cards import card, spread
from widgets.draw.svg import CREAM, FELT, GOLD, WOOD, Box, picture, rect, text
from widgets.markup import join

WHOLE = Box(0, 0, 560, 400)


def hands(step: Step, named: bool) -> Markup:
    """Once `named`, a hand is put in order and says what it is."""
    table, light, rows, words = step.table, step.spotlight, [], []
    inner = WHOLE.inset(22).middle(WHOLE.width - 44, 178 * len(table.live))
    for seat, box in zip(table.live, inner.cells(len(table.live), 1), strict=True):
        cards, title = table.cards(seat), table.name(seat)
        claim = step.game.claim(table, seat)
        # A wrong answer may spend a wild differently, and then the hand has another name.
        if named and spotlight([seat], [claim]).became == light.became:
            cards, title = claim.cards, f"{title}: {claim.title}"
        label, below = box.inset(10, 4).cut_top(34)
        lit = named and seat in light.seats
        drawn = (
            card(held, place, became=dict(light.became).get(held), lit=lit)
            for held, place in zip(cards, spread(len(cards), below.inset(0, 2)), strict=True)
        )
        rows.append(join(text(title, label, 23, "start", GOLD if lit else CREAM), drawn))
        words.append(f"{title}: {', '.join(held.name for held in cards)}.")
    felt = rect(WHOLE, 30, fill=WOOD), rect(WHOLE.inset(9), 22, fill=FELT)
    return picture(WHOLE.width, WHOLE.height, " ".join(words), felt, rows, cls="kt-hands")
