"""The middle of the table, wide or on a phone: the pot, the board, and a game's own displays."""

from dataclasses import replace

from markupsafe import Markup

from kit.engine.cards import rank_label
from kit.engine.table import Table
from kit.engine.words import signed
from kit.teaching.scene import Scene, Targets
from widgets.draw.board import board, compact_size, legend, legend_entry, wants_legend
from widgets.draw.cards import SMALLEST_CARD, card_in, spread
from widgets.draw.plan import NARROW_INSIDE
from widgets.draw.seats import team_name
from widgets.draw.svg import (
    CREAM,
    FINGER,
    GOLD,
    HUES,
    INK,
    MIST,
    PLATE,
    SMALLEST,
    Box,
    amount,
    chip,
    path,
    point,
    rect,
    text,
    width_of,
    wrapped,
)
from widgets.markup import Child, join, tag


def dead_ranks(scene: Scene, box: Box) -> Markup:
    size = 12 if scene.narrow else 19
    title, box = box.inset(0, size * 0.25).cut_top(size * 1.4)
    words = "dead ranks" if scene.narrow else "dead ranks are crossed out"
    parts = [text(words, title, size, fill=MIST, bold=False)]
    for rank, cell in enumerate(box.cells(13, 5 if scene.narrow else 7, size / 4)):
        dead = rank in (scene.notes.dead_ranks or ())
        parts.append(rect(cell, 5, fill=GOLD if dead else PLATE))
        parts.append(text(rank_label(rank), cell, size * 1.3, fill=INK if dead else CREAM))
        if dead:
            corners = cell.inset(size / 4)
            slash = path((corners.x, corners.bottom), (corners.right, corners.y))
            parts.append(tag("path", d=slash, stroke="#a8271b", stroke_width=size / 7))
    return tag("g", parts, cls="kt-aid")


def number_line(scene: Scene, box: Box) -> Markup:
    """A bar for each hand, from its low to its high."""
    spans, table, size = scene.notes.spans or {}, scene.table, 12 if scene.narrow else 17
    reach = max([30, *(-(-abs(end) // 10) * 10 for span in spans.values() for end in span)])
    inner = box.inset(size * 0.5, 3 if scene.narrow else size * 0.4)
    body, axis = inner.cut_top(inner.height - size * (1.2 if scene.narrow else 1.5))
    names, lanes = body.cut_left(size * 3.6)
    lanes = lanes.inset(size * 2.7, 0)

    def at(total: int) -> float:
        return lanes.centre[0] + total * lanes.width / 2 / reach

    parts = [rect(box.inset(0, 2), 10, fill=PLATE, opacity=0.85)]
    for total, words in ((-reach, "low"), (0, "0"), (reach, "high")):
        mark = path((at(total), body.bottom - 4 if total else body.y), (at(total), body.bottom + 2))
        parts.append(tag("path", d=mark, stroke="#ffffff70"))
        label = Box(at(total) - size * 2.4, axis.y, size * 4.8, axis.height)
        parts.append(text(words, label, size, fill=MIST, bold=False))
    for seat, lane in enumerate(body.cells(len(table.seats), 1)):
        name, ink = lane._replace(width=names.width), CREAM if seat in spans else "#8fb0a1"
        parts.append(text(table.name(seat), name, size, "start", ink))
        if seat in spans:
            (low, high), y = spans[seat], lane.centre[1]
            bar = {"stroke_width": size * 0.7, "stroke_linecap": "round"}
            hue = GOLD if seat in scene.spotlight.seats or seat == scene.you else MIST
            number = lane._replace(width=size * 2.1)
            parts += [
                tag("path", d=path((at(low), y), (at(high) + 0.1, y)), stroke=hue, **bar),
                text(signed(high), number._replace(x=at(high) + size * 0.65), size, "start", hue),
                text(
                    signed(low) if low != high else "",
                    number._replace(x=at(low) - size * 2.75),
                    size,
                    "end",
                    hue,
                ),
            ]
    return tag("g", parts, cls="kt-aid")


def teams(scene: Scene, box: Box) -> Markup:
    """Each team's hand in one place: its shown cards, and its kept ones once they are chosen."""
    table, parts = scene.table, []
    scene = replace(scene, targets=Targets())  # a card is chosen where it lies, at its seat
    size, count, shown = 12 if scene.narrow else 19, len(table.seats) // 2, table.teams
    if scene.narrow and (room := int(box.height // 64)) < count:  # the seats show the rest
        lit = set(scene.spotlight.seats if scene.spotlight.cards else ())
        shown = sorted(shown, key=lambda team: (lit.isdisjoint(team), scene.you not in team))
        count = max(room, 1)
    box = box.middle(box.width, min(box.height, count * 150))
    for team, cell in zip(shown, box.cells(count, 1, size / 3), strict=False):
        hands = [table.seats[seat].cards for seat in team]
        hidden = [card for cards in hands for card in cards[1:]]
        hand = [cards[0] for cards in hands if cards] + (hidden if len(hidden) <= 5 else [])
        number = table.seats[team[0]].team or 0
        title, held = cell.inset(size * 0.4, size * 0.2).cut_top(size * 1.3)
        hue, names = HUES[number % len(HUES)], " + ".join(map(table.name, team))
        places = spread(max(5, len(hand)), held.inset(0, size * 0.2))
        folded = not set(team) & set(table.live)
        parts += [
            rect(cell, 10, fill="none", stroke=hue, stroke_width=size / 9),
            text(f"{team_name(number)}: {names}", title, size, fill=hue),
            *(
                card_in(scene, c, place, team[0], dim=folded)
                for c, place in zip(hand, places, strict=False)
            ),
        ]
    return tag("g", parts, cls="kt-aid", data_zone="teams")


SIZE = 24


def middle(scene: Scene, box: Box) -> tuple[Markup, Box]:
    """The drawing, and where the board is."""
    top, box = box.cut_top(SIZE * 2.1)
    parts = [_pot(scene, top)]
    heights = _display_heights(scene)
    box, displays = box.cut_top(box.height - sum(heights))
    for draw, height in zip((dead_ranks, number_line, legend), heights, strict=True):
        place, displays = displays.cut_top(height)
        if height:
            parts.append(draw(scene, place))

    if scene.table.teams and not scene.table.board:
        return join(parts, teams(scene, box)), box
    if scene.notes.middle:
        box = box.middle(box.width, min(box.height, 200 if scene.layout.pile else 290))
        box, label = box.cut_top(box.height - SIZE * 1.3)
        parts.append(text(scene.notes.middle, label, SIZE * 0.85, fill=MIST, bold=False))
    return join(parts, board(scene, box)), box


def _display_heights(scene: Scene) -> tuple[float, float, float]:
    return (
        0 if scene.notes.dead_ranks is None else 150,
        0 if scene.notes.spans is None else 44 + min(290, 38 * len(scene.table.seats)),
        (112 if scene.layout.lines else 92) if wants_legend(scene) else 0,
    )


def hand_name(table: Table) -> str:
    """Which hand of an evening this is, unless it is the first."""
    if table.final:
        return "Final hand"
    return f"Hand {table.hand_number}" if table.hand_number > 1 else ""


def pot_mark(icon: Box, *drawing: Child) -> Markup:
    """The pot's drawing, marked as the place that chips travel to and from."""
    return tag("g", drawing, cls="kt-pot", data_at=point(icon))


def _pot(scene: Scene, box: Box) -> Markup:
    words = " · ".join(filter(None, [f"Pot {amount(scene.table.pot)}", hand_name(scene.table)]))
    plate = box.middle(min(box.width, width_of(words, SIZE) + SIZE * 2.8), SIZE * 1.6)
    icon, label = plate.cut_left(SIZE * 1.7)
    return pot_mark(
        icon,
        rect(plate, SIZE * 0.8, fill=PLATE),
        chip(icon.centre[0] + SIZE * 0.1, icon.centre[1], SIZE * 0.55),
        text(words, label._replace(width=label.width - SIZE * 0.6), SIZE, fill=GOLD),
    )


POT, LABEL, GAP, ONE_TEAM = 24, 16, 3, 64
BESIDE = 136
"""The least width that is left beside the board."""


def strip_heights(scene: Scene) -> tuple[float, float]:
    """The least and the most that it can use. Neither changes in mid-hand."""
    beside = POT + sum(_small_display_heights(scene))
    if lines := len(scene.layout.lines):
        beside = _legend_shape(lines)[0] * (FINGER + GAP) - GAP
    if _stays_bare(scene):
        return (max(beside, ONE_TEAM),) * 2
    label = LABEL * (not scene.layout.lines and bool(scene.layout.places))
    least, most = (_board_size(scene, card)[1] + label for card in _card_widths(scene))
    return max(least, beside), max(most, beside)


def strip(scene: Scene, box: Box) -> tuple[Markup, Box]:
    """The drawing, and where the board is."""
    layout, heights = scene.layout, _small_display_heights(scene)
    width, height = _board_size(scene, _card_widths(scene)[1])
    if layout.lines:
        place, rest = box.cut_left(width * min(1, box.height / height) + GAP)
        return board(scene, place, compact=True) + _pot_and_lines(scene, rest), place
    if any(heights):
        place, rest = box.cut_left(width + GAP)
        top, rest = rest.cut_top(rest.height - sum(heights))
    else:
        place = rest = box.middle(width, box.height)
        top = box._replace(width=place.x - box.x) if width else box
    parts = [_small_pot(scene, top)]
    for draw, tall in zip((dead_ranks, number_line, legend), heights, strict=True):
        cell, rest = rest.cut_top(tall)
        if tall:
            parts.append(draw(scene, cell))
    if scene.table.teams and not scene.table.board:
        return join(parts, teams(scene, place)), place
    if _stays_bare(scene):
        return join(parts), place
    if scene.notes.middle:
        place, label = place.cut_top(place.height - LABEL)
        label = label.middle(max(label.width, FINGER + 2 * GAP), LABEL)
        parts.append(text(scene.notes.middle, label, SMALLEST, fill=MIST, bold=False))
    return join(parts, board(scene, place, compact=True)), place


def _stays_bare(scene: Scene) -> bool:
    """A crowded table that is no part of a play needn't keep room for cards that won't come."""
    table, layout = scene.table, scene.layout
    needed = table.hand_number or table.board or layout.lines or layout.pile
    return len(table.seats) > 4 and not needed


def _card_widths(scene: Scene) -> tuple[float, float]:
    """The least and the most. A board with no lines is there to be picked from."""
    if not scene.layout.lines or scene.may_tap(scene.table.board):
        return FINGER, FINGER
    return SMALLEST_CARD, 36


def _board_size(scene: Scene, card: float) -> tuple[float, float]:
    across, down = compact_size(scene.layout)
    card = min(card, (NARROW_INSIDE - BESIDE) / (across or 1))
    return across * card, down * card


def _small_display_heights(scene: Scene) -> tuple[float, float, float]:
    return (
        0 if scene.notes.dead_ranks is None else 76,
        0 if scene.notes.spans is None else 20 + 14 * len(scene.table.seats),
        48 if wants_legend(scene) else 0,
    )


def _legend_shape(lines: int) -> tuple[int, int]:
    """Rows and columns for the lines, with at least one cell over for the pot."""
    columns = 2 if lines < 6 else 3
    return lines // columns + 1, columns


def _pot_and_lines(scene: Scene, box: Box) -> Markup:
    names = list(scene.layout.lines)
    rows, columns = _legend_shape(len(names))
    cells = box.middle(box.width, min(box.height, rows * 56)).cells(rows * columns, columns, GAP)
    spare, cells = cells[: -len(names)], cells[-len(names) :]
    whose = scene.chances.whose if scene.chances and scene.chances.options else ""
    return join(
        _small_pot(scene, spare[0]._replace(width=spare[-1].right - box.x), whose),
        [legend_entry(scene, name, cell) for name, cell in zip(names, cells, strict=True)],
    )


def _small_pot(scene: Scene, box: Box, whose: str = "") -> Markup:
    """The pot, with the small print under it, or beside it where there is only one line."""
    words, size = f"Pot {amount(scene.table.pot)}", 15
    hand = hand_name(scene.table)
    notes = list(filter(None, [hand, whose] if hand else wrapped(whose, box.width, SMALLEST)[:2]))
    if width_of(words, SMALLEST) + 18 > box.width:
        words, notes = "Pot", [amount(scene.table.pot), *notes]
    elif box.height < 18 + 14 * len(notes):
        words, notes, size = " · ".join([words, *notes]), [], 13
    top, rest = box.middle(box.width, 18 + 14 * len(notes)).cut_top(18)
    icon, label = top.middle(min(top.width, width_of(words, size) + 18), 18).cut_left(18)
    below = rest.cells(len(notes), 1) if notes else []
    return pot_mark(
        icon,
        chip(icon.x + 8, icon.centre[1], 7),
        text(words, label, size, "start", GOLD),
        [
            text(note, line, SMALLEST, fill=MIST, bold=False)
            for note, line in zip(notes, below, strict=True)
        ],
    )
