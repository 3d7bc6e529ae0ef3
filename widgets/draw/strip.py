"""The middle of the table on a phone: the board, with the pot and the displays beside it."""

from markupsafe import Markup

from kit.course.scene import Scene
from widgets.draw.board import board, compact_size
from widgets.draw.cards import SMALLEST_CARD
from widgets.draw.displays import dead_ranks, number_line, teams
from widgets.draw.legend import legend, legend_entry, wants_legend
from widgets.draw.middle import hand_name, pot_mark
from widgets.draw.plan import NARROW_INSIDE
from widgets.draw.svg import (
    FINGER,
    GOLD,
    MIST,
    SMALLEST,
    Box,
    amount,
    chip,
    text,
    width_of,
    wrapped,
)
from widgets.markup import join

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
