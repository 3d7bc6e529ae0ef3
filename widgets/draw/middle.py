"""The middle of the table, wide or on a phone: the board and its lines, the pot, and displays."""

from dataclasses import replace

from markupsafe import Markup

from kit.engine.cards import rank_label
from kit.engine.table import Layout
from kit.engine.words import signed
from kit.teaching.scene import Scene, Targets
from widgets.draw import cards
from widgets.draw.cards import SMALLEST_CARD, card_in, line_hue, spread, tappable
from widgets.draw.seats import team_name
from widgets.draw.svg import (
    CREAM,
    EDGE,
    FINGER,
    GOLD,
    HUES,
    INK,
    MIST,
    NARROW_WIDTH,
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

DASHES = (None, "10 8", None, "0.5 7")  # so that outlines differ by more than colour


# The board, with the outlines or paylines that run through it


def board(scene: Scene, box: Box, compact: bool = False) -> Markup:
    """A `compact` board has no room between its cards for any line but the one that is lit."""
    layout, table = scene.layout, scene.table
    places, gap = _places(layout, box, compact)
    filled = [place for place in range(len(places)) if place not in table.gaps]
    dealt = dict(zip(filled, table.board, strict=False))
    awaited = {place for line in layout.lines.values() for place in line} | set(table.gaps)
    parts = []
    for number, place in enumerate(places):
        if number in dealt:
            parts.append(card_in(scene, dealt[number], place))
        elif layout.pile:
            below = (place._replace(y=place.y + place.width * drop) for drop in (0.08, 0.04))
            parts += [rect(edge, place.width / 9, fill=CREAM, stroke="#0006") for edge in below]
            parts.append(cards.card(None, place))
        elif number in awaited or (compact and not layout.lines):
            parts.append(rect(place, place.width / 9, fill="#0d3f2e", stroke="#ffffff40"))
    reels = layout.line_style == "payline"
    return tag(
        "g", reels and _cabinet(places, gap), _lines(scene, places, gap, compact), parts,
        reels and _traces(scene, places), cls="kt-board", data_zone="middle", data_reels=reels,
    )  # fmt: skip


def compact_size(layout: Layout) -> tuple[float, float]:
    """The width and height of a compact board, in card widths."""
    return _size(layout, *_spacing(layout, True)) if layout.places else (0, 0)


def _spacing(layout: Layout, compact: bool) -> tuple[float, float]:
    """The gap between cards and the margin round them, in card widths."""
    if compact:
        return (0.22, 0.23) if layout.lines else (0.07, 0.05)
    return (0.34, 0.42) if layout.lines else (0.12, 0.1)


def _shape(layout: Layout) -> tuple[int, int]:
    rows, columns = (max(spots) + 1 for spots in zip(*layout.places, strict=True))
    return rows, columns


def _size(layout: Layout, gap: float, edge: float) -> tuple[float, float]:
    rows, columns = _shape(layout)
    return columns + gap * (columns - 1) + 2 * edge, rows * cards.TALL + gap * (rows - 1) + 2 * edge


def _places(layout: Layout, box: Box, compact: bool) -> tuple[list[Box], float]:
    if not layout.places:
        return [], 0
    (rows, columns), (gap, edge) = _shape(layout), _spacing(layout, compact)
    across, down = _size(layout, gap, edge)
    width = min(box.width / across, box.height / down, 104)
    grid = box.middle(width * (across - 2 * edge), width * (down - 2 * edge))
    cells = grid.cells(rows * columns, columns, width * gap)
    return [cells[row * columns + column] for row, column in layout.places], width * gap


def _lines(scene: Scene, places: list[Box], gap: float, compact: bool) -> Markup:
    """Every line, or while some are lit only those and the ones that can be chosen."""
    layout, lit = scene.layout, scene.spotlight.lines
    drawn, paylines = [], layout.line_style == "payline"
    for number, (name, line) in enumerate(layout.lines.items()):
        choice = None if compact else scene.targets.lines.get(name)
        if name not in lit and (compact or ((lit or _is_crowded(layout)) and not choice)):
            continue
        weight = gap * (0.5 if compact else 0.22 if name in lit else 0.125)
        if paylines:
            label = "" if compact else str(number + 1)
            shape = _payline([places[place] for place in line], label, gap, weight * 1.7)
        else:
            shape = _outline(layout, line, places, gap, None if compact else number, weight)
        drawn.append(
            tag(
                "g", shape, cls="kt-line kt-choice" if choice else "kt-line",
                color=line_hue(scene, name), opacity=0.6 if lit and name not in lit else None,
                data_action=choice and scene.targets.action, data_value=choice,
            )
        )  # fmt: skip
    return join(drawn)


def _is_crowded(layout: Layout) -> bool:
    """Whether it has too many outlines to tell apart."""
    return layout.line_style == "outline" and len(layout.lines) > len(DASHES)


def _traces(scene: Scene, places: list[Box]) -> Markup:
    """An unseen stroke over each lit payline, which motion.js draws along it."""
    light, lines = scene.spotlight, scene.layout.lines
    kind = scene.step.kind if scene.step else ""
    return join(
        tag(
            "path", d=path(*(places[place].centre for place in lines[name])), pathLength=1,
            fill="none", stroke=line_hue(scene, name), stroke_width=places[0].width / 5,
            stroke_linecap="round", opacity=0, pointer_events="none",
            data_trace=" ".join([name, kind, *map(str, light.seats)]),
        )
        for name in lines
        if name in light.lines
    )  # fmt: skip


def _cabinet(places: list[Box], gap: float) -> Markup:
    """A window round the paylines, with a reel behind each column."""
    first, last = min(places), max(places)
    window = Box(first.x, first.y, last.right - first.x, last.bottom - first.y)
    reels = [
        rect(Box(x, window.y, first.width, window.height).inset(-gap * 0.2), 6, fill="#3a2440")
        for x in sorted({place.x for place in places})
    ]
    frame = rect(
        window.inset(-gap * 0.62), gap * 0.6, fill="#1c1020", stroke=GOLD, stroke_width=gap / 9
    )
    return tag("g", frame, reels, cls="kt-cabinet")


def _payline(places: list[Box], label: str, gap: float, weight: float) -> Markup:
    """A line through the cards' centres that runs on to a numbered lamp."""
    centres = [place.centre for place in places]
    width, height = places[0].width + gap * 1.3, places[0].height + gap * 1.3

    def beyond(end: tuple[float, float], inner: tuple[float, float]) -> tuple[float, float]:
        dx, dy = end[0] - inner[0], end[1] - inner[1]
        reach = min(
            size / 2 / abs(step) for size, step in ((width, dx), (height, dy)) if abs(step) > 1
        )
        return end[0] + dx * reach, end[1] + dy * reach

    ends = [beyond(*centres[:2]), beyond(*centres[:-3:-1])] if centres[1:] else centres * 2
    stroke = tag(
        "path", d=path(ends[0], *centres, ends[1]), fill="none", stroke="currentColor",
        stroke_width=weight, stroke_linecap="round",
    )  # fmt: skip
    lamps = [Box(x, y, 0, 0).inset(-gap * 0.52) for x, y in ends]
    return join(stroke, [lamp(label, place) for place in lamps])


def lamp(number: str, box: Box) -> Markup:
    bulb = rect(box, box.width, fill="currentColor", stroke=CREAM, stroke_width=box.width / 16)
    return bulb + text(number, box, box.height * 0.74, fill=INK)


def _outline(
    layout: Layout,
    line: tuple[int, ...],
    places: list[Box],
    gap: float,
    number: int | None,
    weight: float,
) -> Markup:
    """A fence round a group of cards. Groups that share a card keep different distances from it.

    With no `number` it is drawn alone, down the middle of the gaps.
    """
    lines = list(layout.lines.values())
    rings: list[int] = []
    for mine in lines:
        taken = {ring for ring, other in zip(rings, lines, strict=False) if set(mine) & set(other)}
        rings.append(min(set(range(len(lines))) - taken))
    pad = gap * (0.5 if number is None else 0.16 + 0.5 * rings[number] / max(*rings, 1))

    cells = {layout.places[place]: places[place] for place in line}
    edges = []
    for (row, column), box in cells.items():
        (x, y), half = box.centre, (box.width / 2, box.height / 2)
        for out_x, out_y in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            if (row + out_y, column + out_x) in cells:
                continue
            ends = []
            for along_x, along_y in ((out_y, out_x), (-out_y, -out_x)):
                reach = pad  # round an outer corner
                if (row + along_y, column + along_x) in cells:
                    turns_in = (row + along_y + out_y, column + along_x + out_x) in cells
                    reach = gap - pad if turns_in else gap / 2
                across = out_x * (half[0] + pad) + along_x * (half[0] + reach)
                down = out_y * (half[1] + pad) + along_y * (half[1] + reach)
                ends.append((x + across, y + down))
            edges.append(path(*ends))
    fence = {"d": "".join(edges), "fill": "none", "stroke_linecap": "round"}
    dashes = None if number is None or weight > gap * 0.2 else DASHES[number % len(DASHES)]
    return join(
        tag("path", stroke="currentColor", stroke_width=weight, stroke_dasharray=dashes, **fence),
        tag("path", stroke="transparent", stroke_width=gap * 0.25, **fence),  # easier to click
    )


UNLIT = "#8fb0a1"


# The key to the board: an entry for each line or option, with its odds when they are on


def legend_names(scene: Scene) -> list[str]:
    return list(scene.layout.lines or (scene.chances.options if scene.chances else ()))


def wants_legend(scene: Scene) -> bool:
    """Whether to keep room for one, though it may be empty at this step."""
    declares = scene.step and scene.step.game.declarations
    return bool(legend_names(scene) or (scene.chances and declares))


def legend(scene: Scene, box: Box) -> Markup:
    names, size = legend_names(scene), 13.4 if scene.narrow else 19
    if not names:
        return join()
    whose = scene.chances.whose if scene.chances and scene.chances.options else ""
    title, box = box.cut_top(size * 1.2)
    cells = box.cells(len(names), -(-len(names) // (1 + _is_crowded(scene.layout))), size / 4)
    drawn = [legend_entry(scene, name, cell) for name, cell in zip(names, cells, strict=True)]
    return tag("g", text(whose, title, size * 0.9, fill=MIST, bold=False), drawn, cls="kt-aid")


def legend_entry(scene: Scene, name: str, box: Box) -> Markup:
    layout, lights, size = scene.layout, scene.spotlight.lines, 12 if scene.narrow else 19
    hue, choice = line_hue(scene, name), scene.targets.lines.get(name)
    if hue and lights and name not in lights and not choice:
        hue = UNLIT
    chance = scene.chances.options.get(name, "") if scene.chances else ""
    inner, icon, label = box.inset(size * 0.2, size * 0.1), None, [name]
    if scene.narrow:
        if hue and inner.width > 85:
            icon, inner = inner.cut_left(26)
        label = wrapped(name, inner.width * 0.93, size)[:2]
    elif hue:
        icon, inner = inner.cut_top(inner.height - size * 1.1 * (1 + bool(chance)))
        if _is_crowded(layout):
            size = 14
        elif layout.line_style == "payline":
            number = list(layout.lines).index(name) + 1
            label = [f"line {number}" if inner.width > size * 3 else str(number)]
    lines = [(words, hue or CREAM) for words in label] + ([(chance, GOLD)] if chance else [])
    inner = inner.middle(inner.width, min(inner.height, size * 1.25 * len(lines)))
    cells = inner.cells(len(lines), 1)
    drawing = join(
        rect(
            box, size / 2, fill=PLATE, stroke=GOLD if choice else hue if name in lights else None,
            stroke_width=size / 8, stroke_dasharray=choice and "7 4", cls="kt-target",
        ),
        icon and hue and _icon(layout, name, icon.inset(2), hue),
        [text(words, at, size, fill=ink) for (words, ink), at in zip(lines, cells, strict=True)],
    )  # fmt: skip
    if choice:
        return tappable(drawing, box, f"Choose the {name} on the table", scene.targets, choice)
    return drawing


def _icon(layout: Layout, name: str, box: Box, hue: str) -> Markup:
    """The board in miniature, with one line filled in."""
    side = max(max(spot) for spot in layout.places) + 1
    size = min(box.width, box.height)
    cells = box.middle(size, size).cells(side * side, side, size / 14)
    on_a_line = {place for line in layout.lines.values() for place in line}
    return join(
        rect(
            cells[row * side + column], 2, fill=hue if place in layout.lines[name] else "#ffffff30"
        )
        for place, (row, column) in enumerate(layout.places)
        if place in on_a_line
    )


# Displays that a game may ask for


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


# The middle of the wide table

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
    legend_height = 190 if _is_crowded(scene.layout) else 112 if scene.layout.lines else 92
    return (
        0 if scene.notes.dead_ranks is None else 150,
        0 if scene.notes.spans is None else 44 + min(290, 38 * len(scene.table.seats)),
        legend_height if wants_legend(scene) else 0,
    )


def small_print(scene: Scene) -> list[str]:
    """Beside the pot: which hand this is, unless it is the first, and what is wild."""
    table, wild = scene.table, scene.notes.wild
    hand = f"Hand {table.hand_number}" if table.hand_number > 1 else ""
    return list(filter(None, ["Final hand" if table.final else hand, wild and f"Wild: {wild}"]))


def pot_mark(icon: Box, *drawing: Child) -> Markup:
    """The pot's drawing, marked as the place that chips travel to and from."""
    return tag("g", drawing, cls="kt-pot", data_at=point(icon))


def _pot(scene: Scene, box: Box) -> Markup:
    words = " · ".join([f"Pot {amount(scene.table.pot)}", *small_print(scene)])
    plate = box.middle(min(box.width, width_of(words, SIZE) + SIZE * 2.8), SIZE * 1.6)
    icon, label = plate.cut_left(SIZE * 1.7)
    return pot_mark(
        icon,
        rect(plate, SIZE * 0.8, fill=PLATE),
        chip(icon.centre[0] + SIZE * 0.1, icon.centre[1], SIZE * 0.55),
        text(words, label._replace(width=label.width - SIZE * 0.6), SIZE, fill=GOLD),
    )


# The middle on a phone: the board, with the pot and the displays beside it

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
    card = min(card, (NARROW_WIDTH - 2 * EDGE - BESIDE) / (across or 1))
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
    notes = small_print(scene)
    notes = list(filter(None, [*notes, whose] if notes else wrapped(whose, box.width, SMALLEST)))[
        :2
    ]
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
