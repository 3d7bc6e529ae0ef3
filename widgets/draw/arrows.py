"""Arrows from one player to another, or to the middle. They keep to the lanes beside the seats."""

from math import atan2, degrees

from markupsafe import Markup

from kit.engine.table import Arrow
from widgets.draw.plan import Plan
from widgets.draw.svg import CREAM, GOLD, Box, path
from widgets.markup import tag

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
