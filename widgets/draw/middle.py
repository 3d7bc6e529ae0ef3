"""The middle of the table: the pot, the board, and the displays that a game asks for."""

from markupsafe import Markup

from widgets.draw.board import board
from widgets.draw.displays import dead_ranks, number_line, teams
from widgets.draw.legend import legend, legend_names
from widgets.draw.scene import Scene
from widgets.draw.svg import (
    GOLD,
    MIST,
    PLATE,
    Box,
    amount,
    chip,
    rect,
    text,
    width_of,
)
from widgets.markup import join, tag


def narrow_height(scene: Scene) -> float:
    """The height of the middle on a phone. It never changes in mid-hand, so buttons stay put."""
    rows = max((row + 1 for row, _ in scene.layout.places), default=0)
    if scene.layout.lines:
        return 32 + max(rows * 78, 200)
    return 32 + max(rows * 64 + 26, 100) + sum(_display_heights(scene))


def middle(scene: Scene, box: Box) -> tuple[Markup, Box]:
    """The drawing, and where the board is."""
    size = 15 if scene.narrow else 24
    top, box = box.cut_top(size * 2.1)
    parts = [_pot(scene, top, size)]
    if scene.narrow and scene.layout.lines:
        box, key = box.cut_left(box.width * 0.6)
        parts.append(legend(scene, key.inset(2), upright=True))
    else:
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
        box, label = box.cut_top(box.height - size * 1.3)
        parts.append(text(scene.notes.middle, label, size * 0.85, fill=MIST, bold=False))
    return join(parts, board(scene, box)), box


def _display_heights(scene: Scene) -> tuple[float, float, float]:
    notes, scale = scene.notes, 0.62 if scene.narrow else 1
    has_legend = legend_names(scene) or (scene.chances and scene.step.game.declarations)
    return (
        0 if notes.dead_ranks is None else 46 if scene.narrow else 150,
        0 if notes.spans is None else scale * (44 + min(290, 38 * len(scene.table.seats))),
        scale * (112 if scene.layout.lines else 92) if has_legend else 0,
    )


def _pot(scene: Scene, box: Box, size: float) -> Markup:
    table = scene.table
    hand = "Final hand" if table.final else f"Hand {table.hand_number}"
    words = f"Pot {amount(table.pot)}"
    if table.final or table.hand_number > 1:
        words += f" · {hand}"
    plate = box.middle(min(box.width, width_of(words, size) + size * 2.8), size * 1.6)
    icon, label = plate.cut_left(size * 1.7)
    return tag(
        "g",
        rect(plate, size * 0.8, fill=PLATE),
        chip(icon.centre[0] + size * 0.1, icon.centre[1], size * 0.55),
        text(words, label._replace(width=label.width - size * 0.6), size, fill=GOLD),
        cls="kt-pot",
    )
