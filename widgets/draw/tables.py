"""A whole table, for any game: its seating, its words and its picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import atan2, degrees, dist
from typing import NamedTuple

from markupsafe import Markup

from kit.engine.cards import DECK, Pile, Slot, known, labels, rank_plural
from kit.engine.game import Game
from kit.engine.hands import FiveCards
from kit.engine.table import Arrow, Notes, Spotlight, Step, Table
from kit.engine.words import counted, listed
from kit.teaching.scene import Chances, Scene, Targets
from widgets.draw.closeup import closeup
from widgets.draw.middle import board, middle, side_pots
from widgets.draw.pieces import (
    CREAM,
    FELT,
    GOLD,
    HEIGHT,
    NARROW_WIDTH,
    SLIMMEST,
    WIDTH,
    Box,
    card,
    card_in,
    picture,
    rect,
    spread,
    text,
)
from widgets.draw.seats import LINE, MOST_IN_A_ROW, lies_flat, player_at, team_name
from widgets.markup import join, tag

# Where everybody sits: one player at the bottom, and the others clockwise from their left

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


# The table in words, and drawn


def describe(step: Step, notes: Notes | None = None) -> list[str]:
    """For people who can't see the picture: a sentence for the middle, and one for each seat."""
    table, layout = step.table, step.game.layout
    notes = notes or step.game.notes(table)
    lines = [f"The pot holds {counted(table.pot)}."]
    if pots := side_pots(table):
        lines.append(f"Of that: {pots}.")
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
    plan = seating(scene)
    centre, board = middle(scene, plan.middle)
    return picture(
        plan.whole.width,
        plan.whole.height,
        f"{step.game.title} table",
        tag("desc", " ".join(describe(step, scene.notes))),
        felt(plan.whole),
        centre,
        [
            player_at(scene, number, box, number == plan.near)
            for number, box in enumerate(plan.seats)
        ],
        [arrow(reach, plan, board) for reach in step.table.arrows],
        role="group" if scene.targets else "img",
        cls="kt-table kt-narrow" if scene.narrow else "kt-table",
    )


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
    parts = rect(whole, 10, fill=FELT), text(name, title, 16), board(lit, rest)[0]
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
    # The board is drawn at a table's scale, and enlarged.
    centre, _ = board(scene, Box(*(edge / 1.7 for edge in right.inset(4))))
    drawn = tag("g", centre, transform="scale(1.7)")
    return picture(520, 260, f"A hand of {game.title}", hand, drawn)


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
