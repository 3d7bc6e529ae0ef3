"""The key to the board: an entry for each line or option, with its odds when they are on."""

from markupsafe import Markup

from kit.course.scene import Scene
from kit.engine.layout import Layout
from widgets.draw.svg import CREAM, GOLD, MIST, PLATE, Box, rect, text, wrapped
from widgets.draw.theme import line_hue, tappable
from widgets.markup import join, tag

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
