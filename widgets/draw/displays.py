"""Displays for the middle of the table: dead ranks, a number line, and each team's hand."""

from dataclasses import replace

from markupsafe import Markup

from kit.cards import rank_label
from kit.course.scene import Scene, Targets
from kit.words import signed
from widgets.draw.cards import spread
from widgets.draw.seats import team_name
from widgets.draw.svg import CREAM, GOLD, HUES, INK, MIST, PLATE, Box, path, rect, text
from widgets.draw.theme import card_in
from widgets.markup import tag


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
