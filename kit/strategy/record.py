"""What each player has been seen to do this evening."""

from collections import Counter

from kit.engine.steps import deeds
from kit.engine.view import View


def record(view: View, seat: int) -> Counter[str]:
    """How often a seat has said each word, such as 'call', 'row' or 'swap', this hand included."""
    return earlier_record(view, seat) + deeds(view.this_hand).get(seat, Counter())


def earlier_record(view: View, seat: int) -> Counter[str]:
    """The same, before this hand."""
    return Counter(view.earlier.deeds.get(seat, ()))
