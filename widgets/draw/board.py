"""The cards in the middle, the lines that run through them, and the key to those lines."""

from markupsafe import Markup

from kit.engine.table import Layout
from kit.teaching.scene import Scene
from widgets.draw import cards
from widgets.draw.cards import card_in, line_hue, tappable
from widgets.draw.svg import CREAM, GOLD, INK, MIST, PLATE, Box, path, rect, text, wrapped
from widgets.markup import join, tag

DASHES = (None, "10 8", None, "0.5 7")  # so that outlines differ by more than colour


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
        if name not in lit and (compact or (lit and not choice)):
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
    cells = box.cells(len(names), len(names), size / 4)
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
        if layout.line_style == "payline":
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
