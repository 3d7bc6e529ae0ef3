"""The middle of the wide table: the pot, the board, and the displays that a game asks for."""

from markupsafe import Markup

from kit.course.scene import Scene
from kit.engine.table import Table
from widgets.draw.board import board
from widgets.draw.displays import dead_ranks, number_line, teams
from widgets.draw.legend import legend, wants_legend
from widgets.draw.svg import GOLD, MIST, PLATE, Box, amount, chip, point, rect, text, width_of
from widgets.markup import Child, join, tag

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
