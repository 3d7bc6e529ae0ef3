"""Where everybody sits: one player at the bottom, and the others clockwise from their left."""

from functools import lru_cache
from math import atan2, degrees, dist
from typing import NamedTuple

from markupsafe import Markup

from kit.engine.table import Arrow
from kit.teaching.scene import Scene
from widgets.draw.cards import SLIMMEST
from widgets.draw.seats import LINE, MOST_IN_A_ROW, lies_flat
from widgets.draw.svg import CREAM, FELT, GOLD, NARROW_WIDTH, Box, rect
from widgets.markup import join, tag

WIDE = Box(0, 0, 520, 404)
"""At 694 pixels across, as on the smallest projector, the smallest text is 16 pixels."""
PHONE, CROWDED_PHONE = Box(0, 0, NARROW_WIDTH, 364), Box(0, 0, NARROW_WIDTH, 404)
"""For up to four seats, and for more. Each leaves room for the prompt and the buttons."""
LAMPLIGHT = "#1a6449", "#1c664c", "#1f694e", "#226b51", "#246e53", "#277055", "#297358"
"""The felt, from its edge inwards. Layers that let it show through take longer to paint."""
GAP = 4
Point = tuple[float, float]


class Plan(NamedTuple):
    whole: Box
    middle: Box
    seats: list[Box]
    near: int
    """The seat at the bottom."""


def seating(scene: Scene) -> Plan:
    """It stays the same all through a hand, unless there are cards to tap at several seats."""
    table, layout = scene.table, scene.layout
    players = len(table.seats)
    tapped = [number for number, seat in enumerate(table.seats) if scene.may_tap(seat.cards)]
    near = tapped[0] if len(tapped) == 1 else scene.you or 0
    held = max(scene.hand_size, *(len(seat.cards) for seat in table.seats), 1)
    across = max((column + 1 for _, column in layout.places), default=0)
    if scene.narrow and tapped[1:]:
        whole, middle, boxes = _face_to_face(players, held, 250 if across else 50)
    else:
        whole, middle, boxes = _ring(players, held, across, scene.narrow)
    if players == 2 and layout.passes_left:
        boxes = [boxes[0], boxes[1]._replace(x=boxes[1].x - whole.width / 8)]
    return Plan(whole, middle, [boxes[(seat - near) % players] for seat in range(players)], near)


@lru_cache(maxsize=64)
def _ring(players: int, held: int, across: int, narrow: bool) -> tuple[Box, Box, list[Box]]:
    """For `held` cards each, and a board that is so many `across`. The near seat comes first."""
    whole = (PHONE if players <= 4 else CROWDED_PHONE) if narrow else WIDE
    on_top, a_side = _split(
        players - 1, keeps_clear=(narrow and across > 4) or (players == 3 and not across)
    )
    side = (80 if across else 122) if narrow else (138 if across else 178)
    near = _near_height(held, whole.width) + (0 if narrow else 12)
    # Only a hand that needs several rows of cards makes the table any taller.
    least = -(-held // int(side / SLIMMEST)) * 29 + 2 * LINE + GAP + 2
    rows = max(a_side + bool(on_top), 1)
    whole = whole._replace(height=max(whole.height, near + rows * least + 2 * GAP))
    above, bottom = whole.inset(GAP).cut_top(whole.height - 2 * GAP - near)

    top_width = min((above.width + GAP) / max(on_top, 1) - GAP, 330)
    if on_top > 1:  # or their cards would read as one row
        top_width = max(top_width - 10, min(top_width, held * SLIMMEST))
    top_height = min(above.height / rows - GAP, max(least, 80) if across and a_side else 104)
    if across and held > 1 and lies_flat(held, Box(0, 0, top_width, 48)):
        top_height = 48
    top, band = above.cut_top(top_height if on_top else 0)
    tops = top.cells(on_top, on_top, GAP) if on_top else []
    band = band.inset(0, GAP)
    left = band._replace(width=side)
    lefts = left.cells(a_side, 1, GAP) if a_side else []
    lefts = [cell.middle(side, min(cell.height, max(least, 170))) for cell in lefts]
    seats = [
        bottom,
        *lefts[::-1],
        *(cell.middle(top_width, cell.height) for cell in tops),
        *(cell._replace(x=band.right - side) for cell in lefts),
    ]
    return (
        whole,
        band.inset(side + (2 if narrow else 8) if a_side else 30, 0 if on_top else 20),
        seats,
    )


def _split(others: int, keeps_clear: bool) -> tuple[int, int]:
    """How many sit along the top, and down each side. A few can keep clear of a wide board."""
    if others < 2 or (keeps_clear and others < 4):
        return others, 0
    on_top = (3 if others > 5 else 1) if others % 2 else (2 if others > 2 else 0)
    return on_top, (others - on_top) // 2


def _near_height(held: int, width: float) -> float:
    """Room for cards as wide as a finger."""
    if lies_flat(held, Box(0, 0, width - 2 * GAP, 64)):
        return 64
    return -(-held // MOST_IN_A_ROW) * 64 + 2 * LINE + GAP


def _face_to_face(players: int, held: int, middle: float) -> tuple[Box, Box, list[Box]]:
    """Everybody has the table's whole width, so that any card can be tapped on a phone."""
    row = _near_height(held, NARROW_WIDTH) + GAP
    whole = Box(0, 0, NARROW_WIDTH, players * row + middle + 2 * GAP)
    top, rest = whole.inset(GAP).cut_top((players - 1) * row)
    centre, bottom = rest.cut_top(middle + GAP)
    return whole, centre.inset(30, GAP), [bottom, *top.cells(players - 1, 1, GAP)]


@lru_cache(maxsize=16)
def felt(whole: Box) -> Markup:
    """The room, and the table under its lamp."""
    top = whole.inset(whole.width * 0.035, 22)
    bend = min(top.width, top.height) * 0.4

    def layer(inset: float, drop: float = 0, **look: object) -> Markup:
        return rect(top._replace(y=top.y + drop).inset(inset), max(bend - inset, 60), **look)

    return tag(
        "g",
        rect(whole, 14, fill="#241b17"),
        layer(-1, 6, fill="#140e0b"),
        layer(0, fill="#7a4a27", stroke="#4d2d16", stroke_width=2),
        layer(3.5, fill="none", stroke="#a06b3b", stroke_width=2),
        layer(10, fill=FELT, stroke="#0b3325", stroke_width=3),
        [layer(20 + 16 * ring, fill=fill) for ring, fill in enumerate(LAMPLIGHT)],
        cls="kt-felt",
    )


def arrow(reach: Arrow, plan: Plan, board: Box) -> Markup:
    """From one player to another, or to the deck. It keeps to the middle, clear of the seats."""
    centre, start = plan.middle.centre, _before(plan.seats[reach.seat], plan.middle)
    if reach.to is None:
        way = 1 if start[0] >= centre[0] else -1  # from one side, since the pot is above it
        end = board.centre[0] + way * (board.width / 2 + 4), board.centre[1]
        bend = end[0] + way * 30, end[1]
    else:
        end = _before(plan.seats[reach.to], plan.middle)
        # Each end gives way a little, which keeps the arrows of a chain apart.
        start, end = _towards(start, end, 5), _towards(end, start, 5)
        halfway = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        is_along_an_edge = min(abs(start[0] - end[0]), abs(start[1] - end[1])) < 1
        bend = _towards(halfway, centre, 22 if is_along_an_edge else -14)
        if dist(halfway, centre) < 30:  # they face each other, so it goes round the deck
            clockwise = centre[0] + end[1] - start[1], centre[1] - end[0] + start[0]
            bend = _towards(centre, clockwise, 170)
    blocked = reach.kind == "blocked"
    hue = "#ff9d90" if blocked else GOLD
    line = tag(
        "path", d="M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(*start, *bend, *end),
        stroke=hue, stroke_width=3, stroke_dasharray=None if reach.kind == "swap" else "1 6",
    )  # fmt: skip
    tip = tag("path", d="M2 0L-9-6V6Z", fill=hue)
    if blocked:
        cross = tag("path", d="M-9-3.5l7 7m0-7l-7 7", stroke=CREAM, stroke_width=2.4)
        tip = join(tag("circle", cx=-5.5, r=9, fill="#b3261e"), cross)
    heading = degrees(atan2(end[1] - bend[1], end[0] - bend[0]))
    turn = f"translate({end[0]:.1f} {end[1]:.1f}) rotate({heading:.0f})"
    swap = f"{reach.seat} {'middle' if reach.to is None else reach.to}"
    return tag(
        "g", line, tag("g", tip, transform=turn), cls="kt-arrow", fill="none",
        stroke_linecap="round", data_swap=reach.kind == "swap" and swap,
    )  # fmt: skip


def _towards(start: Point, goal: Point, distance: float) -> Point:
    share = distance / (dist(start, goal) or 1)
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


def _before(seat: Box, middle: Box) -> Point:
    """The nearest point to a seat on the edge of the middle."""
    (x, y), edge = seat.centre, middle.inset(4)
    return min(max(x, edge.x), edge.right), min(max(y, edge.y), edge.bottom)
