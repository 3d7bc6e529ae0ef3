"""One player's place, at the wide table or in a row on a phone: name, chips, cards and words."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from kit.engine.cards import Slot, known
from kit.teaching.scene import Scene
from widgets.draw.cards import SMALLEST_CARD, TALL, card_in, line_hue, spread, tappable
from widgets.draw.svg import (
    CREAM,
    FINGER,
    GOLD,
    HUES,
    INK,
    MIST,
    PLATE,
    SMALLEST,
    Box,
    amount,
    chip,
    pill,
    point,
    rect,
    text,
    width_of,
    wrapped,
)
from widgets.markup import join, tag

MOST_IN_A_ROW = 8
Badge = tuple[str, str, str]
"""Words, fill and ink."""


def team_name(team: int) -> str:
    return f"team {chr(ord('A') + team)}"


def wide_seat(scene: Scene, number: int, box: Box) -> Markup:
    """A seat at the wide table."""
    size = 23 if box.height > 150 else 19
    inner, beside = box.inset(size * 0.42, size * 0.25), box.height < 150
    tall = None
    if scene.hand_size == 1:  # a lone card takes the whole height
        tall, inner = inner.cut_left(min(inner.height / TALL, inner.width * 0.34) + size * 0.4)
    head, rest = inner.cut_top(size * 1.4)
    caption = _caption(scene.notes.captions.get(number, ""), inner.width, size * 0.86)
    rest, foot = rest.cut_top(rest.height - size * (0.2 + 0.9 * len(caption)))
    if tall:
        held, badges = tall._replace(width=tall.width - size * 0.4), rest
        beside = rest.height > size * 2.4
    elif beside:
        held, badges = rest.cut_left(rest.width * 0.68)
    else:
        held, badges = rest.cut_top(rest.height - size * 1.3)
    places = spread(card_count(scene, number), held.inset(1, size * 0.16))
    drawing = join(
        border(scene, number, box, size),
        _head(scene, number, head, size),
        held_cards(scene, number, places),
        _badges(said(scene, number), badges, size * 1.2, stacked=beside),
        [
            text(words, line, size * 0.86, "start", MIST, bold=False)
            for words, line in zip(caption, foot.cells(len(caption), 1), strict=True)
        ],
    )
    return whole_seat(scene, number, box, drawing)


def _caption(words: str, width: float, size: float) -> list[str]:
    """One line, or one for each of two hands that won't fit side by side."""
    return [words] if width_of(words, size, bold=False) <= width else words.split(" · ", 1)


def whole_seat(scene: Scene, number: int, box: Box, drawing: Markup) -> Markup:
    table, player = scene.table, scene.table.seats[number]
    if number in scene.targets.seats:
        choice = scene.targets.seats[number]
        drawing = tappable(drawing, box, table.name(number), scene.targets, choice)
    chips = player.chips if table.hand_number else player.won or 0
    return tag("g", drawing, cls="kt-seat", data_zone=number, data_chips=chips, data_at=point(box))


def card_count(scene: Scene, number: int) -> int:
    """How many cards a seat needs room for."""
    return max(len(_lying(scene, number)), scene.hand_size, 1)


def _lying(scene: Scene, number: int) -> tuple[Slot, ...]:
    """A seat's cards, and as many of its latest discards as are known and fit beside them."""
    player = scene.table.seats[number]
    room = max(MOST_IN_A_ROW - len(player.cards), 0)
    return player.cards + known(player.discards)[::-1][:room][::-1]


def held_cards(scene: Scene, number: int, places: list[Box]) -> Markup:
    player = scene.table.seats[number]
    return join(
        card_in(
            scene, slot, place, number, dim=player.status != "in", struck=index >= len(player.cards)
        )
        for index, (slot, place) in enumerate(zip(_lying(scene, number), places, strict=False))
    )


def ground(scene: Scene, number: int, box: Box) -> Markup:
    """What a seat stands on. All are drawn first, so that a moving card passes over them."""
    playing = scene.table.seats[number].status == "in"
    plate = rect(box, _corner(box), fill=PLATE, opacity=0.85 if playing else 0.4)
    lit = number in scene.spotlight.seats
    return join(plate, lit and rect(box, _corner(box), fill="#fff", opacity=0.1))


def border(scene: Scene, number: int, box: Box, size: float) -> Markup:
    team, look = scene.table.seats[number].team, {}
    if number in scene.targets.seats:
        look = {"stroke": GOLD, "stroke_dasharray": "9 6", "cls": "kt-target"}
    elif team is not None:
        look = {"stroke": HUES[team % len(HUES)]}
    elif number == scene.table.turn:
        look = {"stroke": GOLD}
    return rect(box, _corner(box), fill="none", pointer_events="all", stroke_width=size / 7, **look)


def _corner(box: Box) -> float:
    return min(box.height / 8, 14)


def _head(scene: Scene, number: int, box: Box, size: float) -> Markup:
    table, parts = scene.table, []
    if table.hand_number:
        chips = amount(table.seats[number].chips)
        box, place = box.cut_left(box.width - stack_width(chips, size))
        parts.append(stack(chips, place, size))
    if number == table.dealer:
        box, place = box.cut_left(box.width - size * 1.45)
        parts.append(dealer_button(place, size, size * 1.1))
    return join(parts, name(scene, number, box, size))


def stack_width(chips: str, size: float) -> float:
    return width_of(chips, size) + size * 1.15


def stack(chips: str, box: Box, size: float) -> Markup:
    return chip(box.x + size * 0.5, box.centre[1], size * 0.42) + text(chips, box, size, "end")


def dealer_button(box: Box, size: float, across: float) -> Markup:
    disc = box.middle(across, across)
    return rect(disc, size, fill=CREAM) + text("D", disc, size * 0.8, fill=INK)


def name_of(scene: Scene, number: int) -> str:
    words = scene.table.name(number)
    return f"{words} (you)" if number == scene.you and words.lower() != "you" else words


def name(scene: Scene, number: int, box: Box, size: float) -> Markup:
    """The player's name, with a pointer if it is their turn."""
    pointer, ink = None, CREAM
    if number == scene.table.turn:
        mark, box = box.cut_left(size * 0.85)
        side = f"M{mark.x:.1f} {mark.centre[1] - size * 0.4:.1f}v{size * 0.8:.1f}"
        pointer = tag("path", d=f"{side}l{size * 0.65:.1f} {-size * 0.4:.1f}z", fill=GOLD)
        ink = GOLD
    box = box._replace(width=box.width - 3)
    return join(pointer, text(name_of(scene, number), box, size, "start", ink))


def said(scene: Scene, number: int) -> list[Badge]:
    player, badges = scene.table.seats[number], []
    if player.team is not None:
        badges.append((team_name(player.team), HUES[player.team % len(HUES)], INK))
    if player.status in ("folded", "out"):
        return [*badges, (player.status, "#3c4a44", CREAM)]
    if player.declared:
        badges.append((player.declared, line_hue(scene, player.declared) or CREAM, INK))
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


# A seat on a phone: its cards, and beside them a few lines into which its words flow

LINE, GAP, NAME = 14.6, 4, 13
SHORT_NAME = 44


class Piece(NamedTuple):
    width: float
    draw: Callable[[Box], Markup]


def seat_row(scene: Scene, number: int, box: Box) -> Markup:
    count, inner = card_count(scene, number), box.inset(3, 0)
    room = int(box.height / LINE)
    for card, packed in _compromises(scene, number, inner):
        held, words = inner.cut_left(count * (card + 2) + GAP)
        pieces = _pieces(scene, number, words.width, SHORT_NAME if packed > 1 else words.width)
        lines = _flow(pieces, scene.notes.captions.get(number, ""), words.width, packed > 0)
        if len(lines) <= room:
            break
    places = held.middle(held.width, card * TALL)._replace(width=count * (card + 2) - 2)
    drawing = join(
        border(scene, number, box, 12),
        held_cards(scene, number, places.cells(count, count, 2)),
        _written(lines[:room], words),
    )
    return whole_seat(scene, number, box, drawing)


def _compromises(scene: Scene, number: int, box: Box) -> Iterator[tuple[float, int]]:
    """A card's width and how tightly words are packed, from the best look to the most room."""
    count = card_count(scene, number)
    widest = min(FINGER, (box.height - 3) / TALL, (box.width - 90) / count - 2)
    widths = [widest]
    if widest > SMALLEST_CARD and not scene.may_tap(scene.table.seats[number].cards):
        widths += [(widest + SMALLEST_CARD) / 2, SMALLEST_CARD]
    for width in widths:
        yield from ((width, 0), (width, 1))
    yield widths[-1], 2


def _pieces(scene: Scene, number: int, width: float, longest_name: float) -> list[Piece]:
    table = scene.table
    name_width = width_of(name_of(scene, number), NAME) + NAME * 0.85 * (number == table.turn)
    pieces = [Piece(min(name_width + 3, longest_name), partial(name, scene, number, size=NAME))]
    if number == table.dealer:
        pieces.append(Piece(LINE, partial(dealer_button, size=SMALLEST / 0.8, across=LINE)))
    if table.hand_number:
        chips = amount(table.seats[number].chips)
        draw = partial(stack, chips, size=SMALLEST)
        pieces.append(Piece(stack_width(chips, SMALLEST), draw))
    for words, fill, ink in said(scene, number):
        badge = partial(pill, words, fill=fill, ink=ink, size=SMALLEST)
        pieces.append(Piece(min(width_of(words, SMALLEST) + LINE / 2, width), badge))
    return pieces


def _flow(pieces: list[Piece], caption: str, width: float, packed: bool) -> list[list[Piece]]:
    """Each hand that a caption names starts a line of its own, unless the words are packed."""
    lines: list[list[Piece]] = [[]]

    def left() -> float:
        return width - sum(piece.width + GAP for piece in lines[-1])

    for piece in pieces:
        if piece.width > left():
            lines.append([])
        lines[-1].append(piece)
    for part in [caption] if packed else caption.split(" · "):
        first, *rest = wrapped(part, width, SMALLEST, left() if packed else 0)
        lines[-1].append(_plain(first, width))
        lines += [[_plain(words, width)] for words in rest]
    return lines


def _plain(words: str, widest: float) -> Piece:
    draw = partial(text, words, size=SMALLEST, align="start", fill=MIST, bold=False)
    return Piece(min(width_of(words, SMALLEST, bold=False), widest), draw)


def _written(lines: list[list[Piece]], box: Box) -> Markup:
    # From the top, so that a name stays where it is as words come and go below it.
    y, drawn = box.y + box.height % LINE / 2, []
    for line in lines:
        x = box.x
        for piece in line:
            drawn.append(piece.draw(Box(x, y + 0.4, piece.width, LINE - 0.8)))
            x += piece.width + GAP
        y += LINE
    return join(drawn)
