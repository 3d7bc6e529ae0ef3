"""The middle of the table: the pot, the board, and the aids that a game asks for."""

from markupsafe import Markup

from kit.cards import rank_label
from kit.words import signed
from widgets.draw.board import board
from widgets.draw.cards import spread
from widgets.draw.scene import Scene
from widgets.draw.seats import team_name
from widgets.draw.svg import (
    CREAM,
    GOLD,
    HUES,
    INK,
    MIST,
    PLATE,
    Box,
    amount,
    chip,
    path,
    rect,
    text,
    width_of,
)
from widgets.draw.tiles import tile_names, tiles
from widgets.markup import join, tag


def narrow_height(scene: Scene) -> float:
    """The height of the middle on a phone. It never changes in mid-hand, so buttons stay put."""
    rows = max((row + 1 for row, _ in scene.layout.places), default=0)
    if scene.layout.lines:
        return 32 + max(rows * 78, 200)
    return 32 + rows * 64 + 26 + sum(_aid_heights(scene))


def middle(scene: Scene, box: Box) -> tuple[Markup, Box]:
    """The drawing, and where the board is."""
    size = 15 if scene.narrow else 24
    top, box = box.cut_top(size * 2.1)
    parts = [_pot(scene, top, size)]
    if scene.narrow and scene.layout.lines:
        box, key = box.cut_left(box.width * 0.6)
        parts.append(tiles(scene, key.inset(2), upright=True))
    else:
        heights = _aid_heights(scene)
        box, aids = box.cut_top(box.height - sum(heights))
        for draw, height in zip((_dead_ranks, _number_line, tiles), heights, strict=True):
            place, aids = aids.cut_top(height)
            if height:
                parts.append(draw(scene, place))

    if scene.table.teams and not scene.table.board:
        return join(parts, _teams(scene, box)), box
    if scene.notes.middle:
        box, label = box.middle(
            box.width, min(box.height, 190 if scene.layout.pile else 300)
        ).cut_top(min(box.height, 190 if scene.layout.pile else 300) - size * 1.2)
        parts.append(text(scene.notes.middle, label, size * 0.85, fill=MIST, bold=False))
    return join(parts, board(scene, box)), box


def _aid_heights(scene: Scene) -> tuple[float, float, float]:
    notes, scale = scene.notes, 0.62 if scene.narrow else 1
    has_tiles = tile_names(scene) or (scene.chances and scene.step.game.declarations)
    return (
        0 if notes.dead_ranks is None else 46 if scene.narrow else 150,
        0 if notes.spans is None else scale * (44 + min(290, 38 * len(scene.table.seats))),
        scale * (112 if scene.layout.lines else 92) if has_tiles else 0,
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


def _dead_ranks(scene: Scene, box: Box) -> Markup:
    size = 12 if scene.narrow else 19
    title, box = box.inset(0, size * 0.25).cut_top(size * 1.4)
    parts = [text("dead ranks are crossed out", title, size, fill=MIST, bold=False)]
    for rank, cell in enumerate(box.cells(13, 13 if scene.narrow else 7, size / 4)):
        dead = rank in (scene.notes.dead_ranks or ())
        parts.append(rect(cell, 5, fill=GOLD if dead else PLATE))
        parts.append(text(rank_label(rank), cell, size * 1.3, fill=INK if dead else CREAM))
        if dead:
            corners = cell.inset(size / 4)
            slash = path((corners.x, corners.bottom), (corners.right, corners.y))
            parts.append(tag("path", d=slash, stroke="#a8271b", stroke_width=size / 7))
    return tag("g", parts, cls="kt-aid")


def _number_line(scene: Scene, box: Box) -> Markup:
    """A bar for each hand, from its low to its high."""
    spans, table, size = scene.notes.spans or {}, scene.table, 12 if scene.narrow else 17
    reach = max([30, *(-(-abs(end) // 10) * 10 for span in spans.values() for end in span)])
    body, axis = box.inset(size * 0.5, size * 0.4).cut_top(box.height - size * 2.3)
    names, lanes = body.cut_left(size * 3.6)
    lanes = lanes.inset(size * 2.3, 0)

    def at(total: int) -> float:
        return lanes.centre[0] + total * lanes.width / 2 / reach

    parts = [rect(box.inset(0, 2), 10, fill=PLATE, opacity=0.85)]
    for total, words in ((-reach, "← low"), (0, "0"), (reach, "high →")):
        parts.append(
            tag("path", d=path((at(total), body.y), (at(total), body.bottom)), stroke="#ffffff50")
        )
        label = Box(at(total) - size * 2.4, axis.y, size * 4.8, axis.height)
        parts.append(text(words.strip("←→ "), label, size, fill=MIST, bold=False))
    for seat, lane in enumerate(body.cells(len(table.seats), 1)):
        if seat in spans:
            (low, high), y = spans[seat], lane.centre[1]
            bar = {"stroke_width": size * 0.7, "stroke_linecap": "round"}
            hue = GOLD if seat in scene.step.spotlight.seats or seat == scene.you else MIST
            number = lane._replace(width=size * 2.1)
            parts += [
                text(table.name(seat), lane._replace(width=names.width), size, "start"),
                tag("path", d=path((at(low), y), (at(high) + 0.1, y)), stroke=hue, **bar),
                text(signed(high), number._replace(x=at(high) + size * 0.5), size, "start", hue),
                text(
                    signed(low) * (low != high),
                    number._replace(x=at(low) - size * 2.6),
                    size,
                    "end",
                    hue,
                ),
            ]
    return tag("g", parts, cls="kt-aid")


def _teams(scene: Scene, box: Box) -> Markup:
    """Each team's hand in one place: its shown cards, and its kept ones once they are chosen."""
    table, parts = scene.table, []
    size, columns = (11, 2) if scene.narrow else (19, 1)
    count = len(table.seats) // 2
    box = box.middle(box.width, min(box.height, count * 150))
    for team, cell in zip(table.teams, box.cells(count, columns, size / 3), strict=False):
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
                scene.card(c, place, team[0], dim=folded)
                for c, place in zip(hand, places, strict=False)
            ),
        ]
    return tag("g", parts, cls="kt-aid")
