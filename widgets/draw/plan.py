"""Where everything goes. Players sit clockwise, or on a phone in rows below the middle."""

from collections.abc import Collection
from typing import NamedTuple

from widgets.draw.svg import FINGER, Box

WIDE = Box(0, 0, 1100, 660)
NARROW_WIDTH = 344
"""What the narrowest phones leave for a screen, so a unit is never less than a pixel."""
EDGE, GAP = 5, 2
NARROW_INSIDE = NARROW_WIDTH - 2 * EDGE
NARROW_HEIGHT = 354
"""Inside the rim, for up to four seats. It leaves a phone room for the prompt and the buttons."""
ROW, ROOMY_ROW, LARGE_ROW = FINGER, 59, 66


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


def rows_plan(
    players: int, you: int | None, large: Collection[int], middle: tuple[float, float]
) -> Plan:
    """A row for each seat, in order of play, ending with the viewer's.

    `middle` is the least and the most height that it can use. The table is as tall with one large
    row as with none, so it keeps its height when a device is passed round.
    """
    least, most = middle
    needed = players * (ROW + GAP) + len(large) * (LARGE_ROW - ROW)
    height = max(
        least + needed + (not large) * (LARGE_ROW - ROW),
        min(NARROW_HEIGHT, most + players * (ROOMY_ROW + GAP) + LARGE_ROW - ROOMY_ROW),
    )
    whole = Box(0, 0, NARROW_WIDTH, round(height + 2 * EDGE, 1))
    top, rest = whole.inset(EDGE).cut_top(min(most, height - needed))
    row = (rest.height - len(large) * (LARGE_ROW + GAP)) / max(players - len(large), 1) - GAP
    first, boxes = 0 if you is None else you + 1, {}
    for seat in (number % players for number in range(first, first + players)):
        boxes[seat], rest = rest.cut_top(GAP)[1].cut_top(LARGE_ROW if seat in large else row)
    lane = whole.right - EDGE - 12
    return Plan(whole, 3, top, [boxes[seat] for seat in range(players)], (lane, lane))


def ring_plan(players: int, middle_height: float) -> Plan:
    """Two columns below the middle, for single cards, with a lane between them for arrows."""
    rows, gap = -(-players // 2), 30
    whole = Box(0, 0, NARROW_WIDTH, round(2 * EDGE + middle_height + rows * (LARGE_ROW + 6), 1))
    middle, below = whole.inset(EDGE).cut_top(middle_height)
    left, right = below.cut_top(6)[1].cells(2, 2, gap)
    lanes = left.right + gap * 0.45, right.x - gap * 0.45
    return Plan(whole, 3, middle, _seats(players, left, right, LARGE_ROW, gap=6), lanes)


def turned_to(you: int, ring: Plan) -> Plan:
    """With the viewer at the bottom right, where their left is the picture's left."""
    count = len(ring.seats)
    bottom_right = count - count // 2
    seats = [ring.seats[(bottom_right + seat - you) % count] for seat in range(count)]
    return ring._replace(seats=seats)


def _seats(players: int, left: Box, right: Box, tallest: float, gap: float) -> list[Box]:
    on_left, on_right = players // 2, players - players // 2
    height = min(tallest, (right.height + gap) / on_right - gap)
    lefts, rights = (
        [cell.middle(side.width, height) for cell in side.cells(count, 1, gap)]
        for side, count in ((left, on_left), (right, on_right))
    )
    return [lefts[0], *rights, *lefts[:0:-1]]
