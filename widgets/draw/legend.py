"""The key to the board: an entry for each line or option, with its odds when they are on."""

from markupsafe import Markup

from kit.engine.layout import Layout
from widgets.draw.scene import Scene
from widgets.draw.svg import CREAM, GOLD, MIST, PLATE, Box, clickable, rect, text
from widgets.markup import join, tag


def legend_names(scene: Scene) -> list[str]:
    return list(scene.layout.lines or (scene.chances.options if scene.chances else ()))


def legend(scene: Scene, box: Box, upright: bool = False) -> Markup:
    names, size = legend_names(scene), 13 if scene.narrow else 19
    if not names:
        return join()
    whose = scene.chances.whose if scene.chances and scene.chances.options else ""
    title, box = box.cut_top(size * 1.3)
    cells = box.cells(len(names), 1 if upright else len(names), size / 4)
    drawn = [
        _entry(scene, name, cell, size, upright) for name, cell in zip(names, cells, strict=True)
    ]
    return tag("g", text(whose, title, size * 0.9, fill=MIST, bold=False), drawn, cls="kt-aid")


def _entry(scene: Scene, name: str, box: Box, size: float, upright: bool) -> Markup:
    layout, hue = scene.layout, scene.line_hue(name)
    chance = scene.chances.options.get(name, "") if scene.chances else ""
    label = name
    if layout.line_style == "payline" and hue:
        label = f"line {list(layout.lines).index(name) + 1}"
    lines = [(label, hue or CREAM), *([(chance, GOLD)] if chance else [])]

    inner, icon = box.inset(size * 0.2), None
    if hue and upright:
        icon, inner = inner.cut_left(min(inner.height, size * 2.6))
    elif hue:
        icon, inner = inner.cut_top(inner.height - size * 1.1 * len(lines))
    side_by_side = inner.height < size * len(lines)
    cells = inner.cells(len(lines), len(lines) if side_by_side else 1)
    lit, choice = name in scene.step.spotlight.lines, scene.targets.lines.get(name)
    drawing = join(
        rect(
            box, size / 2, fill=PLATE, stroke=GOLD if choice else hue if lit else None,
            stroke_width=size / 8, stroke_dasharray=choice and "7 4", cls="kt-target",
        ),
        icon and hue and _icon(layout, name, icon.inset(2), hue),
        [text(words, at, size, fill=ink) for (words, ink), at in zip(lines, cells, strict=True)],
    )  # fmt: skip
    if choice:
        return clickable(drawing, f"Choose the {name} on the table", scene.targets.action, choice)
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
