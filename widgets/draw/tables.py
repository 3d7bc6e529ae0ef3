"""A whole table, for any game: where everything goes, its picture, and its words."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from math import atan2, degrees
from typing import NamedTuple

from markupsafe import Markup

from kit.engine.cards import DECK, Pile, Slot, known, labels, rank_plural
from kit.engine.game import Game
from kit.engine.hands import FiveCards
from kit.engine.table import Arrow, Notes, Spotlight, Step, Table
from kit.engine.words import counted, listed
from kit.teaching.scene import Chances, Scene, Targets
from widgets.draw.cards import HEIGHT, WIDTH, card, card_in, spread
from widgets.draw.closeup import closeup
from widgets.draw.middle import board, middle, strip, strip_heights
from widgets.draw.seats import ground, seat_row, team_name, wide_seat
from widgets.draw.svg import (
    CREAM,
    EDGE,
    FELT,
    FINGER,
    GOLD,
    NARROW_WIDTH,
    WOOD,
    Box,
    path,
    picture,
    rect,
    text,
)
from widgets.markup import join, tag

# Where everything goes. Players sit clockwise, or on a phone in rows below the middle

WIDE = Box(0, 0, 1100, 660)
GAP = 2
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


def wide_plan(players: int, hand_size: int, has_board: bool = True) -> Plan:
    inner = WIDE.inset(26)
    width = 316 if has_board or hand_size < 5 else 396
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


# Arrows from one player to another, or to the middle. They keep to the lanes beside the seats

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


# The table, in words and as a picture


def describe(step: Step, notes: Notes | None = None) -> list[str]:
    """For people who can't see the picture: a sentence for the middle, and one for each seat."""
    table, layout = step.table, step.game.layout
    notes = notes or step.game.notes(table)
    lines = [f"The pot holds {counted(table.pot)}."]
    if table.board:
        lines.append(f"In the middle: {_cards(table.board)}.")
        for name, places in layout.lines.items():
            dealt = (table.board[place] for place in places if place < len(table.board))
            lines.append(f"The {name}: {_cards(dealt)}.")
    if notes.wild:
        lines.append(f"Wild: {notes.wild}.")
    if notes.dead_ranks:
        lines.append(f"Dead ranks: {listed(map(rank_plural, notes.dead_ranks))}.")
    for number, seat in enumerate(table.seats):
        facts = [
            "dealer" if number == table.dealer else "",
            "to play" if number == table.turn else "",
            counted(seat.chips) if table.hand_number else "",
            "" if seat.team is None else team_name(seat.team),
            "" if seat.status == "in" else seat.status,
            seat.declared and f"declared {seat.declared}",
            f"has bet {seat.bet}" if seat.bet else "",
            f"holds {_cards(seat.cards)}" if seat.cards else "",
            f"showing {_cards(up)}" if (up := _showing_own(table, number)) else "",
            f"threw away {_cards(seat.discards)}" if seat.discards else "",
            notes.captions.get(number, ""),
        ]
        lines.append(f"{table.name(number)}: {'; '.join(filter(None, facts))}.")
    return lines


def _showing_own(table: Table, seat: int) -> Pile:
    """The face-up part of a hand that is known whole, though some of it is face down."""
    cards = table.seats[seat].cards
    up = table.showing(cards)
    return up if None not in cards and len(up) < len(cards) else ()


def _cards(slots: Iterable[Slot]) -> str:
    slots = list(slots)
    names = [card.name for card in known(slots)]
    if unseen := len(slots) - len(names):
        names.append(counted(unseen, "face-down card"))
    return listed(names) or "no cards"


def table(
    step: Step,
    *,
    you: int | None = None,
    narrow: bool = False,
    targets: Targets | None = None,
    chances: Chances | None = None,
    notes: Notes | None = None,
) -> Markup:
    """Draw a step just as it is given: filter it for a seat first. `notes` replaces the game's."""
    targets = targets or Targets()
    return scene(Scene.of(step, notes, you=you, narrow=narrow, targets=targets, chances=chances))


def scene(scene: Scene) -> Markup:
    """Draw a scene: a step's whole table, wide or for a phone, or else a close-up."""
    return _whole_table(scene, scene.step) if scene.step else closeup(scene)


def _whole_table(scene: Scene, step: Step) -> Markup:
    plan, narrow = _plan(scene), scene.narrow
    if scene.layout.passes_left and scene.you is not None:
        plan = turned_to(scene.you, plan)
    centre, board = (strip if narrow else middle)(scene, plan.middle)
    draw_seat = seat_row if narrow else wide_seat
    whole, rim = plan.whole, plan.rim
    return picture(
        whole.width,
        whole.height,
        f"{step.game.title} table",
        tag("desc", " ".join(describe(step, scene.notes))),
        tag(
            "g",
            rect(whole, rim * 2.8, fill=WOOD),
            rect(whole.inset(rim * 0.35), rim * 2.5, fill="#85562f"),
            rect(whole.inset(rim), rim * 1.9, fill=FELT, stroke="#0b3325", stroke_width=rim / 5),
            [
                rect(whole.inset(rim * n), rim * n, fill="#fff", opacity=0.012)
                for n in range(3, 15, 2)
            ],
            [ground(scene, number, box) for number, box in enumerate(plan.seats)],
            cls="kt-felt",
        ),
        centre,
        [draw_seat(scene, number, box) for number, box in enumerate(plan.seats)],
        [arrow(reach, plan, board, narrow) for reach in step.table.arrows],
        role="group" if scene.targets else "img",
        cls="kt-table kt-narrow" if narrow else "kt-table",
    )


def _plan(scene: Scene) -> Plan:
    seats, hand_size = scene.table.seats, scene.hand_size
    if not scene.narrow:
        return wide_plan(len(seats), hand_size, bool(scene.layout.places))
    if hand_size == 1:
        return ring_plan(len(seats), strip_heights(scene)[1])
    large = [n for n, seat in enumerate(seats) if n == scene.you or scene.may_tap(seat.cards)]
    return rows_plan(len(seats), scene.you, large, strip_heights(scene))


# Pictures smaller than a table

SAMPLE_DEALS = 6


def card_row(slots: Sequence[Slot], made: FiveCards | None = None) -> Markup:
    """Cards in a row. Given the hand that they make, each wild shows what it became."""
    whole = Box(0, 0, len(slots) * WIDTH * 1.1 + 6, HEIGHT + 12)
    became = made.became if made else {}
    drawn = [
        rect(place, 7, fill="none", stroke="#888", stroke_width=2)
        + card(slot, place, became=slot and became.get(slot))
        for slot, place in zip(slots, spread(len(slots), whole.inset(6)), strict=True)
    ]
    title = repr(made) if made else labels(slots)
    return picture(whole.width, whole.height, title, drawn, width=whole.width, cls="kt-cards")


def one_line(scene: Scene, name: str) -> Markup:
    """The middle with one line lit, under its name. Two fit side by side on a phone."""
    whole = Box(0, 0, NARROW_WIDTH / 2 - 6, 232)
    title, rest = whole.inset(6).cut_top(22)
    dealt = scene.table.board
    cards = [dealt[place] if place < len(dealt) else None for place in scene.layout.lines[name]]
    is_hidden = scene.layout.line_style == "payline"  # it runs under its cards
    lit = scene.but(spotlight=Spotlight(cards=known(cards) if is_hidden else (), lines=(name,)))
    parts = rect(whole, 10, fill=FELT), text(name, title, 16), board(lit, rest, compact=True)
    return picture(whole.width, whole.height, _cards(cards), parts, width=whole.width)


def emblem(game: Game) -> Markup:
    """The game at a glance, on no background: a hand from a sample deal beside the middle."""
    step = max((_sample(game, seed) for seed in range(SAMPLE_DEALS)), key=_interest)
    step = replace(step, table=step.table._replace(face_up=frozenset(DECK)), spotlight=Spotlight())
    scene = Scene.of(step, you=0)
    seat = step.table.seats[0]
    held = seat.cards + seat.discards
    left, right = Box(0, 0, 520, 260).cut_left(min(270, 60 + 90 * len(held)))
    places = spread(len(held), left.inset(8))
    hand = join(
        card_in(scene, slot, place, 0, struck=index >= len(seat.cards))
        for index, (slot, place) in enumerate(zip(held, places, strict=True))
    )
    return picture(520, 260, f"A hand of {game.title}", hand, board(scene, right.inset(4)))


def _sample(game: Game, seed: int) -> Step:
    play = game.start(game.table_sizes[0], seed).advance()
    first_hand = play.view(0, play.hand_around(0)[-1]).this_hand
    # The fullest table, at the last moment when some of it is still face down.
    return max(
        reversed(first_hand),
        key=lambda step: (
            len(step.table.board),
            None in step.table.slots,
            None in step.table.board,
        ),
    )


def _interest(step: Step) -> tuple[int, int]:
    """Cards that the game has something to say about, and then high ones."""
    notes, held = step.game.notes(step.table), step.table.cards(0)
    marked = sum(bool(notes.on(card)) for card in held) + len(step.table.seats[0].discards)
    return min(marked, 2), sum(held)
