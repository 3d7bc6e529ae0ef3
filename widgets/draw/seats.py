"""One player's place: name, chips, cards, and what they have said."""

from markupsafe import Markup

from widgets.draw.cards import TALL, spread
from widgets.draw.scene import Scene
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
    clickable,
    pill,
    rect,
    text,
    width_of,
)
from widgets.markup import join, tag

Badge = tuple[str, str, str]
"""Words, fill and ink."""


def team_name(team: int) -> str:
    return f"team {chr(ord('A') + team)}"


def seat(scene: Scene, number: int, box: Box) -> Markup:
    player, hand_size = scene.table.seats[number], scene.step.game.hand_size
    size = 14 if scene.narrow else 23 if box.height > 150 else 19
    inner, beside = box.inset(size * 0.42, size * 0.25), box.height < 150 and not scene.narrow
    tall = None
    if hand_size == 1:  # a lone card takes the whole height, with the words beside it
        tall, inner = inner.cut_left(min(inner.height / TALL, inner.width * 0.34) + size * 0.4)
    head, rest = inner.cut_top(size * 1.4)
    rest, foot = rest.cut_top(rest.height - size * 1.1)
    if tall:
        held, said, beside = (
            tall._replace(width=tall.width - size * 0.4),
            rest,
            rest.height > size * 2.4,
        )
    elif beside:
        held, said = rest.cut_left(rest.width * 0.68)
    else:
        held, said = rest.cut_top(rest.height - size * 1.3)

    playing = player.status == "in"
    slots = player.cards + player.discards
    places = spread(max(len(slots), hand_size), held.inset(1, size * 0.16))
    cards = [
        scene.card(slot, place, number, dim=not playing, struck=index >= len(player.cards))
        for index, (slot, place) in enumerate(zip(slots, places, strict=False))
    ]
    drawing = join(
        _plate(scene, number, box, size),
        _head(scene, number, head, size),
        cards,
        _badges(_said(scene, number), said, size * 1.2, stacked=beside),
        text(scene.notes.captions.get(number, ""), foot, size * 0.86, "start", MIST, bold=False),
    )
    if number in scene.targets.seats:
        choice = scene.targets.seats[number]
        drawing = clickable(drawing, scene.table.name(number), scene.targets.action, choice)
    return tag("g", drawing, cls="kt-seat")


def _plate(scene: Scene, number: int, box: Box, size: float) -> Markup:
    player, radius = scene.table.seats[number], size * 0.6
    plate = rect(box, radius, fill=PLATE, opacity=0.85 if player.status == "in" else 0.4)
    edge: dict[str, object] = {"fill": "none", "stroke_width": size / 7}
    if number in scene.targets.seats:
        return plate + rect(
            box, radius, stroke=GOLD, stroke_dasharray="9 6", cls="kt-target", **edge
        )
    if player.team is not None:
        plate += rect(box, radius, stroke=HUES[player.team % len(HUES)], **edge)
    elif number == scene.table.turn:
        plate += rect(box, radius, stroke=GOLD, **edge)
    if number in scene.step.spotlight.seats:
        plate += rect(box, radius, fill="#fff", opacity=0.1)
    return plate


def _head(scene: Scene, number: int, box: Box, size: float) -> Markup:
    table, parts = scene.table, []
    if table.hand_number:
        chips = amount(table.seats[number].chips)
        box, stack = box.cut_left(box.width - width_of(chips, size) - size * 1.15)
        parts.append(chip(stack.x + size * 0.5, stack.centre[1], size * 0.42))
        parts.append(text(chips, stack, size, "end"))
    if number == table.dealer:
        box, button = box.cut_left(box.width - size * 1.45)
        disc = button.middle(size * 1.1, size * 1.1)
        parts += [rect(disc, size, fill=CREAM), text("D", disc, size * 0.8, fill=INK)]
    if number == table.turn:
        mark, box = box.cut_left(size * 0.85)
        pointer = f"M{mark.x:.1f} {mark.centre[1] - size * 0.4:.1f}v{size * 0.8:.1f}"
        parts.append(tag("path", d=f"{pointer}l{size * 0.65:.1f} {-size * 0.4:.1f}z", fill=GOLD))
    name = table.name(number)
    if number == scene.you and name.lower() != "you":
        name += " (you)"
    ink = GOLD if number == table.turn else CREAM
    return join(parts, text(name, box._replace(width=box.width - 3), size, "start", ink))


def _said(scene: Scene, number: int) -> list[Badge]:
    player, badges = scene.table.seats[number], []
    if player.team is not None:
        badges.append((team_name(player.team), HUES[player.team % len(HUES)], INK))
    if player.status in ("folded", "out"):
        return [*badges, (player.status, "#3c4a44", CREAM)]
    if player.declared:
        badges.append((player.declared, scene.line_hue(player.declared) or CREAM, INK))
    if player.won is not None:
        verb, fill, ink = ("wins", GOLD, INK) if player.won >= 0 else ("pays", "#b3261e", CREAM)
        return [*badges, (f"{verb} {amount(abs(player.won))}", fill, ink)]
    doing = "all-in" if player.staked and not player.chips else player.said
    if player.bet:
        verb = player.did if player.chips else doing
        badges.append((f"{verb} {amount(player.bet)}", "#c8372d", CREAM))
    elif doing and doing != player.declared:
        badges.append((doing, MIST, INK))
    if scene.chances and number in scene.chances.seats:
        badges.append((scene.chances.seats[number], "#08251b", GOLD))
    return badges


def _badges(badges: list[Badge], box: Box, height: float, stacked: bool) -> Markup:
    if stacked:
        height = min(height, (box.height - 2) / max(len(badges), 1) - 2)
    widths = [width_of(words, height * 0.72) + height * 0.7 for words, _, _ in badges]
    squeeze = 1.0 if stacked else min(1.0, box.width / (sum(widths) + 4 * len(widths) + 1))
    pills, x, y = [], box.x, box.y + 2
    for (words, fill, ink), width in zip(badges, widths, strict=True):
        if stacked:
            width = min(width, box.width - 4)
            pills.append(pill(words, Box(box.right - width, y, width, height), fill, ink))
            y += height + 2
        else:
            pills.append(pill(words, Box(x, box.y + 1, width * squeeze, height), fill, ink))
            x += (width + 4) * squeeze
    return join(pills)
