"""The middle of the table: the pot, the board, and the displays that a game asks for."""

from collections.abc import Callable

from markupsafe import Markup

from kit.engine.betting import pots
from kit.engine.cards import rank_label
from kit.engine.table import Layout, Table
from kit.engine.words import capital, signed
from kit.teaching.scene import Scene, Targets
from widgets.draw.pieces import (
    CREAM,
    FINGER,
    GOLD,
    HUES,
    INK,
    MIST,
    PLATE,
    SMALLEST,
    TALL,
    Box,
    amount,
    card,
    card_in,
    grid_size,
    line_hue,
    path,
    point,
    rect,
    spread,
    tappable,
    text,
    width_of,
    wrapped,
)
from widgets.draw.seats import name_and_manner, team_name
from widgets.markup import join, tag

POT, LINE, GAP, ONE_TEAM = 22, 14, 3, 60
CHIP_COLOURS = "#c8372d", "#3f6fb5", "#16181d"
Display = tuple[Callable[[Scene, Box], Markup], float]
"""What draws it, and its height."""


def middle(scene: Scene, box: Box) -> tuple[Markup, Box]:
    """The drawing, and where the board is."""
    table, layout = scene.table, scene.layout
    title, notes = _pot_words(scene, box.width)
    displays = _displays(scene, box.width)
    below, above = sum(height for _, height in displays), POT + LINE * len(notes)
    shows_teams = bool(table.teams and not table.board)
    if not shows_teams and not layout.lines:  # a few cards, or none, gather in the centre
        is_bare = not (table.board or layout.pile)
        cards = 0 if is_bare else 100 if len(layout.places) == 1 else box.height
        box = box.middle(box.width, min(box.height, above + cards + below))
    top, box = box.cut_top(above)
    box, rest = box.cut_top(box.height - below)
    parts = [_pot(table.pot, title, notes, top)]
    for draw, height in displays:
        place, rest = rest.cut_top(height)
        parts.append(draw(scene, place))
    if shows_teams:
        return join(parts, teams(scene, box)), box
    label = LINE + GAP if scene.notes.middle else 0
    drawing, covered = board(scene, box.cut_top(box.height - label)[0].inset(0, 1), has_tabs=True)
    under = Box(box.x, covered.bottom + GAP + 1, box.width, LINE)
    parts.append(text(scene.notes.middle, under, SMALLEST, fill=MIST, bold=False))
    return join(parts, drawing), covered._replace(height=covered.height + label)


def _displays(scene: Scene, width: float) -> list[Display]:
    displays: list[Display] = []
    if scene.notes.dead_ranks is not None:
        displays.append((dead_ranks, 58))
    if scene.notes.spans is not None:
        displays.append((number_line, 24 + 13 * max(len(scene.notes.spans), 1)))
    if names := _tabs_below(scene):
        rows = -(-len(names) // _tabs_across(len(names), width))
        height = FINGER if scene.targets.lines else SLIM_TAB if scene.layout.lines else 32
        displays.append((tabs, rows * (height + GAP)))
    return displays


# The pot


def side_pots(table: Table) -> str:
    """'main pot 30, side 12', once a round of betting has left more than one, until any is won."""
    is_changing = any(seat.bet or seat.won is not None for seat in table.seats)
    is_all_in = any(table.seats[seat].staked and not table.seats[seat].chips for seat in table.live)
    if is_changing or not is_all_in or not table.hand_number:
        return ""
    main, *sides = (amount(pot.chips) for pot in pots(table))
    return f"main pot {main}, side {' + '.join(sides)}" if sides else ""


def _pot_words(scene: Scene, width: float) -> tuple[str, list[str]]:
    """What is written beside it, and the lines of small print below."""
    table, wild, chances = scene.table, scene.notes.wild, scene.chances
    title = f"Pot {amount(table.pot)}"
    hand = f"Hand {table.hand_number}" if table.hand_number > 1 else ""
    hand = "Final hand" if table.final else hand
    if hand and width_of(f"{title} · {hand}", SMALLEST) + 40 <= width:
        title, hand = f"{title} · {hand}", ""
    whose = chances.whose if chances and chances.options else ""
    notes = filter(None, [hand, side_pots(table), wild and f"Wild: {wild}", whose])
    return title, [line for note in notes for line in wrapped(note, width, SMALLEST)[:2]]


def _pot(chips: int, words: str, notes: list[str], box: Box) -> Markup:
    """A heap that grows with it, which is where chips travel to and from, and its words."""
    size = 14
    top, rest = box.cut_top(POT)
    plate = top.middle(min(top.width, width_of(words, size) + 42), POT - 2)
    heap, label = plate.cut_left(34)
    return tag(
        "g", rect(plate, 10, fill="#08251b", opacity=0.7), _heap(chips, heap),
        text(words, label._replace(width=label.width - 6), size, fill=GOLD),
        [
            text(note, Box(box.x, rest.y + LINE * n, box.width, LINE), SMALLEST, bold=False)
            for n, note in enumerate(notes)
        ],
        cls="kt-pot", data_at=point(heap),
    )  # fmt: skip


def _heap(chips: int, box: Box) -> Markup:
    """Up to three stacks, with one more chip each time that the pot doubles."""
    count = min(max(chips, 0).bit_length() + 2, 12) if chips else 0
    if not count:
        return rect(box.middle(14, 6), 3, fill="none", stroke=MIST, opacity=0.5)
    stacks = []
    for stack, colour in enumerate(CHIP_COLOURS):
        tops = (box.bottom - 7.5 - 2.8 * level for level in range((count + 2 - stack) // 3))
        discs = [rect(Box(box.x + 5 + 8.5 * stack, y, 10, 4.6), 2.3) for y in tops]
        stacks.append(tag("g", discs, fill=colour))
    return tag("g", stacks, stroke=CREAM, stroke_width=0.7)


# Displays


def _tabs_below(scene: Scene) -> list[str]:
    """What can be chosen or has odds, but has no tab in a corner of the board."""
    names = [*scene.targets.lines, *(scene.chances.options if scene.chances else ())]
    cornered = tab_corners(scene) if names else {}
    return [name for name in dict.fromkeys(names) if name not in cornered]


def _tabs_across(count: int, width: float) -> int:
    return max(min(count, int(width / 56)), 1)


def tabs(scene: Scene, box: Box) -> Markup:
    names = _tabs_below(scene)
    cells = box.cut_top(GAP)[1].cells(len(names), _tabs_across(len(names), box.width), GAP)
    drawn = (line_tab(scene, name, cell) for name, cell in zip(names, cells, strict=True))
    return tag("g", drawn, cls="kt-aid")


def dead_ranks(scene: Scene, box: Box) -> Markup:
    title, box = box.middle(min(box.width - 6, 200), box.height - 2).cut_top(LINE + 2)
    parts = [text("dead ranks are crossed out", title, SMALLEST, fill=MIST, bold=False)]
    for rank, cell in enumerate(box.cells(13, 7, GAP)):
        dead = rank in (scene.notes.dead_ranks or ())
        parts.append(rect(cell, 4, fill=GOLD if dead else PLATE))
        parts.append(text(rank_label(rank), cell, 14, fill=INK if dead else CREAM))
        if dead:
            corners = cell.inset(3)
            slash = path((corners.x, corners.bottom), (corners.right, corners.y))
            parts.append(tag("path", d=slash, stroke="#a8271b", stroke_width=1.7))
    return tag("g", parts, cls="kt-aid")


def number_line(scene: Scene, box: Box) -> Markup:
    """A bar for each hand that is known, from its low to its high."""
    spans, size = scene.notes.spans or {}, SMALLEST
    reach = max([30, *(-(-abs(end) // 10) * 10 for span in spans.values() for end in span)])
    box = box.middle(min(box.width - 4, 260), box.height - 4)
    body, axis = box.inset(5, 3).cut_top(box.height - 6 - LINE)
    names, lanes = body.cut_left(36)
    lanes = lanes.inset(27, 0)

    def at(total: int) -> float:
        return lanes.centre[0] + total * lanes.width / 2 / reach

    def zero_line(down: Box) -> Markup:
        return tag("path", d=path((at(0), down.y), (at(0), down.bottom)), stroke="#ffffff70")

    parts = [rect(box, 8, fill=PLATE, opacity=0.85)]
    for total, words in ((-reach, "low"), (0, "0"), (reach, "high")):
        mark = path((at(total), body.bottom - 2), (at(total), body.bottom + 2))
        parts.append(tag("path", d=mark, stroke="#ffffff70"))
        label = Box(at(total) - 15, axis.y + 1, 30, axis.height)
        parts.append(text(words, label, size, fill=MIST, bold=False))
    if not spans:
        parts.append(zero_line(body))
    for (seat, (low, high)), lane in zip(
        spans.items(), body.cells(len(spans) or 1, 1), strict=False
    ):
        name, _ = name_and_manner(scene.table.seats[seat])
        hue = GOLD if seat in scene.spotlight.seats or seat == scene.you else MIST
        bar = path((at(low), lane.centre[1]), (at(high) + 0.1, lane.centre[1]))
        left, right = (lane._replace(x=x, width=23) for x in (at(low) - 28, at(high) + 5))
        has_number_at_zero = (high < 0 and at(0) < right.right + 2) or (
            0 < low < high and at(0) > left.x - 2
        )
        parts += [
            Markup() if has_number_at_zero else zero_line(lane),  # or it would turn − into +
            text(name, lane._replace(width=names.width - 1), size, "start"),
            tag("path", d=bar, stroke=hue, stroke_width=7, stroke_linecap="round"),
            text(signed(high), right, size, "start", hue),
            text(signed(low) if low != high else "", left, size, "end", hue),
        ]
    return tag("g", parts, cls="kt-aid")


def teams(scene: Scene, box: Box) -> Markup:
    """Each team's hand in one place: its shown cards, and its kept ones once they are chosen."""
    table, parts = scene.table, []
    scene = scene.but(targets=Targets())  # a card is chosen where it lies, at its seat
    shown, room = table.teams, max(int(box.height // ONE_TEAM), 1)
    if room < len(shown):  # the seats show the rest
        lit = set(scene.spotlight.seats if scene.spotlight.cards else ())
        first = (lit, {scene.you}, set(table.live))
        shown = sorted(shown, key=lambda team: [seats.isdisjoint(team) for seats in first])[:room]
    box = box.middle(box.width - 6, min(box.height - 4, len(shown) * (box.width * 0.26 + 28)))
    for team, cell in zip(shown, box.cells(len(shown), 1, GAP + 1), strict=True):
        hands = [table.seats[seat].cards for seat in team]
        hidden = [card for cards in hands for card in cards[1:]]
        hand = [cards[0] for cards in hands if cards] + (hidden if len(hidden) <= 5 else [])
        number = table.seats[team[0]].team or 0
        title, held = cell.inset(4, 2).cut_top(LINE + 1)
        names = " + ".join(name_and_manner(table.seats[seat])[0] for seat in team)
        places = spread(max(5, len(hand)), held.inset(0, 1))
        hue, folded = HUES[number % len(HUES)], not set(team) & set(table.live)
        parts += [
            rect(cell, 8, fill="#00000022", stroke=hue, stroke_width=1.4),
            text(f"{team_name(number)}: {names}", title, SMALLEST, fill=hue),
            *(
                card_in(scene, slot, place, team[0], dim=folded)
                for slot, place in zip(hand, places, strict=False)
            ),
        ]
    return tag("g", parts, cls="kt-aid", data_zone="teams")


# The board: its cards, the lines that run through them, and a tab for each line

DASHES = (None, "5 4", None, "0.3 4")  # so that outlines differ by more than colour
WIDEST_CARD, LEAST_TAB, WIDEST_TAB = 54, 58, 76
SLIM_TAB = 17
"""The height of a tab that has only a picture of its line, and the odds."""
Cell = tuple[int, int]


def board(scene: Scene, box: Box, has_tabs: bool = False) -> tuple[Markup, Box]:
    """The drawing, and the part of the box that its cards cover."""
    layout, table = scene.layout, scene.table
    if not layout.places:
        return Markup(), box
    corners = tab_corners(scene) if has_tabs else {}
    cells, spots, gap = _grid(layout, box, has_tabs and layout.line_style == "outline")
    places = [cells[spot] for spot in spots]
    dealt = dict(zip(_filled(scene), table.board, strict=False))
    awaited = {place for line in layout.lines.values() for place in line} | set(table.gaps)
    parts = []
    for number, place in enumerate(places):
        if number in dealt:
            parts.append(card_in(scene, dealt[number], place))
        elif layout.pile:
            below = (place._replace(y=place.y + place.width * drop) for drop in (0.08, 0.04))
            parts += [rect(edge, place.width / 9, fill=CREAM, stroke="#0006") for edge in below]
            parts.append(card(None, place))
        elif number in awaited or (places[1:] and table.board and not layout.lines):
            parts.append(rect(place, place.width / 9, fill="#00000022", stroke="#ffffff38"))
    tabs = [line_tab(scene, name, _widened(cells[at], box, gap)) for name, at in corners.items()]
    first, last = min(cells.values()), max(cells.values())
    window = Box(first.x, first.y, last.right - first.x, last.bottom - first.y)
    reels = layout.line_style == "payline"
    lines = _lines(scene, places, gap, bool(corners))
    drawing = tag(
        "g", tabs, reels and _cabinet(places, window, gap), lines, parts,
        reels and _traces(scene, places), cls="kt-board", data_zone="middle", data_reels=reels,
    )  # fmt: skip
    return drawing, window


def _filled(scene: Scene) -> list[int]:
    """The places of the cards that lie there now."""
    places = (place for place in range(len(scene.layout.places)) if place not in scene.table.gaps)
    return list(places)[: len(scene.table.board)]


def _grid(
    layout: Layout, box: Box, has_tabs: bool
) -> tuple[dict[Cell, Box], tuple[Cell, ...], float]:
    """Every cell, the cell of each place, and the gap. Cards on no line may be folded into rows."""
    gap, edge = (0.22, 0.2) if layout.lines else (0.07, 0.1)  # in card widths

    def card_width(spots: tuple[Cell, ...]) -> float:
        rows, columns = grid_size(spots)
        across = columns + gap * (columns - 1) + 2 * edge
        down = rows * TALL + gap * (rows - 1) + 2 * edge
        widest = min(box.width / across, box.height / down, WIDEST_CARD)
        if has_tabs and layout.lines and columns == 3:  # leave the corners room for a name
            widest = min(widest, (box.width - 2 * LEAST_TAB) / (1 + 2 * gap))
        return max(widest, 1)

    spots, count = layout.places, len(layout.places)
    if not layout.lines and card_width(spots) < FINGER - 5:
        folds = (tuple(divmod(n, across) for n in range(count)) for across in range(count, 0, -1))
        spots = max([spots, *folds], key=lambda fold: min(card_width(fold), FINGER))
    (rows, columns), width = grid_size(spots), card_width(spots)
    whole = box.middle(width * (columns * (1 + gap) - gap), width * (rows * (TALL + gap) - gap))
    cells = whole.cells(rows * columns, columns, width * gap)
    return {divmod(n, columns): cell for n, cell in enumerate(cells)}, spots, width * gap


# A line's tab names it, gives its odds, and is what is tapped to choose it


def tab_corners(scene: Scene) -> dict[str, Cell]:
    """An empty corner of the board beside each line, if there are enough for all."""
    layout = scene.layout
    if not layout.lines:
        return {}
    rows, columns = grid_size(layout.places)
    taken = {*_filled(scene), *(place for line in layout.lines.values() for place in line)}
    corners = {(row, column) for row in (0, rows - 1) for column in (0, columns - 1)}
    free = sorted(corners - {layout.places[place] for place in taken})
    if len(free) < len(layout.lines):
        return {}
    found = {}
    for name, line in layout.lines.items():
        spots = [layout.places[place] for place in line]
        touching = [
            sum(abs(y - row) + abs(x - column) == 1 for y, x in spots) for row, column in free
        ]
        found[name] = free.pop(touching.index(max(touching)))
    return found


def _widened(corner: Box, box: Box, gap: float) -> Box:
    """A corner's cell, grown outwards to hold a name and take a finger."""
    is_left, is_top = corner.x < box.centre[0], corner.y < box.centre[1] - corner.height
    room = corner.right - box.x if is_left else box.right - corner.x
    width, height = min(room, WIDEST_TAB), max(corner.height - gap / 3, FINGER)
    x = corner.right - width if is_left else corner.x
    return Box(x, corner.bottom - gap / 3 - height if is_top else corner.y + gap / 3, width, height)


def line_tab(scene: Scene, name: str, box: Box) -> Markup:
    """For a line, or for any other option that has odds."""
    lit, choice = scene.spotlight.lines, scene.targets.lines.get(name)
    hue = line_hue(scene, name) or CREAM
    ink = INK if choice else hue
    chance = scene.chances.options.get(name, "") if scene.chances else ""
    lines = [*wrapped(name, box.width - 2, SMALLEST)[:2], *filter(None, [chance])]
    inner, icon = box.inset(1, 3), None
    if name in scene.layout.lines and box.height < SLIM_TAB + 1:
        place, inner = box.inset(3, 1.5).cut_left(SLIM_TAB - 3)
        icon, lines = _icon(scene.layout, name, place, ink), [chance]
    elif name in scene.layout.lines and (spare := inner.height - 13 * len(lines)) > 12:
        place, inner = inner.cut_top(min(spare, 30))
        icon = _icon(scene.layout, name, place.inset(1), ink)
    cells = inner.middle(inner.width, 13 * len(lines)).cells(len(lines), 1)
    drawing = join(
        rect(
            box, 8, fill=hue if choice else PLATE, opacity=None if choice or name in lit else 0.6,
            stroke=CREAM if choice else hue if name in lit else None, stroke_width=1.5,
            cls=choice and "kt-target",
        ),
        icon,
        [
            text(words, cell, SMALLEST, fill=ink, bold=width_of(words, SMALLEST) <= cell.width)
            for words, cell in zip(lines, cells, strict=True)
        ],
    )  # fmt: skip
    return tappable(drawing, box, capital(name), scene.targets, choice) if choice else drawing


def _icon(layout: Layout, name: str, box: Box, ink: str) -> Markup:
    """The board in miniature, with one line filled in."""
    side, size = max(grid_size(layout.places)), min(box.width, box.height)
    cells = box.middle(size, size).cells(side * side, side, size / 14)
    on_a_line = {place for line in layout.lines.values() for place in line}
    squares = (
        rect(cells[row * side + column], 1, opacity=None if place in layout.lines[name] else 0.22)
        for place, (row, column) in enumerate(layout.places)
        if place in on_a_line
    )
    return tag("g", squares, fill=ink)


# The outlines or paylines


def _lines(scene: Scene, places: list[Box], gap: float, are_named: bool) -> Markup:
    """Those that are lit or can be chosen, or else all that a tab or a seat puts a name to."""
    layout, lit = scene.layout, scene.spotlight.lines
    drawn, paylines = [], layout.line_style == "payline"
    for number, (name, line) in enumerate(layout.lines.items()):
        choice = scene.targets.lines.get(name) if are_named else None
        is_known = paylines or are_named or any(seat.declared == name for seat in scene.table.seats)
        if name not in lit and not choice and (lit or not is_known or not scene.table.board):
            continue
        if paylines:
            shape = _payline([places[place] for place in line], gap, name in lit)
        else:
            is_alone = len(lit) == 1 and not choice
            weight = gap * (0.45 if is_alone else 0.3 if name in lit else 0.2)
            shape = _outline(layout, line, places, gap, None if is_alone else number, weight)
        drawn.append(
            tag(
                "g", shape, cls="kt-line kt-choice" if choice else "kt-line",
                color=line_hue(scene, name), opacity=0.6 if lit and name not in lit else None,
                data_action=choice and scene.targets.action, data_value=choice,
            )
        )  # fmt: skip
    return join(drawn)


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


def _cabinet(places: list[Box], window: Box, gap: float) -> Markup:
    """A window round the paylines, with a reel behind each column."""
    width = places[0].width
    reels = [
        rect(Box(x, window.y, width, window.height).inset(-gap * 0.2), 6, fill="#3a2440")
        for x in sorted({place.x for place in places})
    ]
    frame = rect(
        window.inset(-gap * 0.62), gap * 0.6, fill="#1c1020", stroke=GOLD, stroke_width=gap / 9
    )
    return tag("g", frame, reels, cls="kt-cabinet")


def _payline(places: list[Box], gap: float, is_lit: bool) -> Markup:
    """A line through the cards' centres that runs on to a lamp at each end."""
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
        stroke_width=gap * (0.7 if is_lit else 0.25), stroke_linecap="round",
    )  # fmt: skip
    bulb = {"r": gap * (0.6 if is_lit else 0.42), "fill": "currentColor", "stroke": CREAM}
    return join(stroke, [tag("circle", cx=x, cy=y, **bulb) for x, y in ends])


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
    pad = gap * (0.5 if number is None else 0.18 + 0.56 * rings[number] / max(*rings, 1))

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
    dashes = None if number is None or weight > gap * 0.25 else DASHES[number % len(DASHES)]
    return join(
        tag("path", stroke="currentColor", stroke_width=weight, stroke_dasharray=dashes, **fence),
        tag("path", stroke="transparent", stroke_width=gap * 0.25, **fence),  # easier to click
    )
