"""Where everything goes. Players sit down the two long sides of the table, clockwise."""

from typing import NamedTuple

from widgets.draw.svg import Box

WIDE = Box(0, 0, 1100, 660)
NARROW_WIDTH = 380


class Plan(NamedTuple):
    whole: Box
    rim: float
    middle: Box
    seats: list[Box]
    lanes: tuple[float, float]
    """Where arrows run, just inside the left seats and the right ones."""


def wide_plan(players: int, hand_size: int) -> Plan:
    inner = WIDE.inset(26)
    width = 316
    left, right = inner._replace(width=width), inner._replace(x=inner.right - width, width=width)
    seats = _seats(players, left, right, tallest=212 if hand_size > 1 else 156, gap=8)
    margin = 16 if hand_size > 1 else 62
    lanes = left.right + margin / 2 + 6, right.x - margin / 2 - 6
    # With one card each, cards change hands, so arrows need room all round the middle.
    middle = inner.inset(width + margin, 0 if hand_size > 1 else 96)
    return Plan(WIDE, 14, middle, seats, lanes)


def narrow_plan(players: int, hand_size: int, middle_height: float) -> Plan:
    """The middle moves above the seats, and the table grows downwards."""
    seat_height, gap = (118, 8) if hand_size > 1 else (88, 40)
    rows = -(-players // 2)
    whole = Box(0, 0, NARROW_WIDTH, 24 + middle_height + rows * (seat_height + 6))
    middle, below = whole.inset(12).cut_top(middle_height)
    left, right = below.cut_top(6)[1].cells(2, 2, gap)
    lanes = left.right + gap * 0.42, right.x - gap * 0.42
    return Plan(whole, 6, middle, _seats(players, left, right, seat_height, gap=6), lanes)


def _seats(players: int, left: Box, right: Box, tallest: float, gap: float) -> list[Box]:
    on_left, on_right = players // 2, players - players // 2
    height = min(tallest, (right.height + gap) / on_right - gap)
    lefts, rights = (
        [cell.middle(side.width, height) for cell in side.cells(count, 1, gap)]
        for side, count in ((left, on_left), (right, on_right))
    )
    return [lefts[0], *rights, *lefts[:0:-1]]
