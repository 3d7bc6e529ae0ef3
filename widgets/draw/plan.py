"""Where the seats go, clockwise or in rows on a phone, and the arrows that run between them."""

from collections.abc import Collection
from math import atan2, degrees
from typing import NamedTuple

from markupsafe import Markup

from kit.engine.table import Arrow
from widgets.draw.svg import CREAM, FINGER, GOLD, Box, path
from widgets.markup import tag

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


Point = tuple[float, float]


def arrow(reach: Arrow, plan: Plan, board: Box, narrow: bool) -> Markup:
    points = _route(reach, plan, board, narrow)
    (x0, y0), (x, y) = points[-2:]
    blocked = reach.kind == "blocked"
    hue, size = ("#ff9d90" if blocked else GOLD), 0.6 if narrow else 1
    stroke = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    dashes = f"{2 * size} {10 * size}" if reach.kind != "swap" else None
    line = tag(
        "path",
        d=path(*points),
        stroke=hue,
        stroke_width=5 * size,
        stroke_dasharray=dashes,
        **stroke,
    )
    if blocked:
        tip = tag("circle", cx=-8, r=15, fill="#b3261e")
        tip += tag("path", d="M-14-6L-2 6M-14 6L-2-6", stroke=CREAM, stroke_width=4, **stroke)
    else:
        tip = tag("path", d="M4 0L-15-11V11Z", fill=hue)
    turn = f"translate({x:.1f} {y:.1f}) rotate({degrees(atan2(y - y0, x - x0)):.0f}) scale({size})"
    swap = f"{reach.seat} {'middle' if reach.to is None else reach.to}"
    return tag(
        "g", line, tag("g", tip, transform=turn), cls="kt-arrow",
        data_swap=reach.kind == "swap" and swap,
    )  # fmt: skip


def _route(reach: Arrow, plan: Plan, board: Box, narrow: bool) -> list[Point]:
    start = plan.seats[reach.seat]
    if reach.to is None:
        edge, lane = _edge(start, plan, start.centre[1])
        x, y = board.centre
        if narrow:
            return [edge, (x, edge[1]), (x, board.bottom + 20)]
        return [edge, (lane[0], edge[1]), (lane[0], y), (x + (-66 if lane[0] < x else 66), y)]

    end = plan.seats[reach.to]
    crosses = start.x != end.x
    # Leaving from the near end of a seat, and arriving at the near end, keeps a chain apart.
    upwards = start.x < end.x if crosses else end.y < start.y
    leave = start.centre[1] + start.height * (-0.3 if upwards else 0.3)
    arrive = end.centre[1] + end.height * (-0.3 if upwards == crosses else 0.3)
    (first, second), (last, before_last) = _edge(start, plan, leave), _edge(end, plan, arrive)
    if not crosses or narrow:
        return [first, second, (second[0], arrive), last]
    level = min(leave, plan.middle.y - 20) if upwards else max(leave, plan.middle.bottom + 20)
    if abs(level - arrive) < end.height * 0.2:
        (last, before_last) = _edge(end, plan, level)
    if abs(level - leave) < start.height * 0.2:
        (first, second) = _edge(start, plan, level)
    return [first, second, (second[0], level), (before_last[0], level), before_last, last]


def _edge(seat: Box, plan: Plan, y: float) -> tuple[Point, Point]:
    """A point on the seat's inner edge, and the point in the lane next to it."""
    if seat.right > plan.lanes[0] > seat.x:  # a row runs under the lane
        return (plan.lanes[0] - 14, y), (plan.lanes[0], y)
    if seat.centre[0] < plan.whole.centre[0]:
        return (seat.right + 3, y), (plan.lanes[0], y)
    return (seat.x - 3, y), (plan.lanes[1], y)
