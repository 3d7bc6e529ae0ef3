"""A seat on a phone: its cards, and beside them a few lines into which its words flow."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from kit.course.scene import Scene
from widgets.draw import seats
from widgets.draw.cards import SMALLEST_CARD, TALL
from widgets.draw.svg import FINGER, MIST, SMALLEST, Box, amount, pill, text, width_of, wrapped
from widgets.markup import join

LINE, GAP, NAME = 14.6, 4, 13
SHORT_NAME = 44


class Piece(NamedTuple):
    width: float
    draw: Callable[[Box], Markup]


def seat_row(scene: Scene, number: int, box: Box) -> Markup:
    count, inner = seats.card_count(scene, number), box.inset(3, 0)
    room = int(box.height / LINE)
    for card, packed in _compromises(scene, number, inner):
        held, words = inner.cut_left(count * (card + 2) + GAP)
        pieces = _pieces(scene, number, words.width, SHORT_NAME if packed > 1 else words.width)
        lines = _flow(pieces, scene.notes.captions.get(number, ""), words.width, packed > 0)
        if len(lines) <= room:
            break
    places = held.middle(held.width, card * TALL)._replace(width=count * (card + 2) - 2)
    drawing = join(
        seats.border(scene, number, box, 12),
        seats.held_cards(scene, number, places.cells(count, count, 2)),
        _written(lines[:room], words),
    )
    return seats.whole_seat(scene, number, box, drawing)


def _compromises(scene: Scene, number: int, box: Box) -> Iterator[tuple[float, int]]:
    """A card's width and how tightly words are packed, from the best look to the most room."""
    count = seats.card_count(scene, number)
    widest = min(FINGER, (box.height - 3) / TALL, (box.width - 90) / count - 2)
    widths = [widest]
    if widest > SMALLEST_CARD and not scene.may_tap(scene.table.seats[number].cards):
        widths += [(widest + SMALLEST_CARD) / 2, SMALLEST_CARD]
    for width in widths:
        yield from ((width, 0), (width, 1))
    yield widths[-1], 2


def _pieces(scene: Scene, number: int, width: float, longest_name: float) -> list[Piece]:
    table = scene.table
    name_width = width_of(seats.name_of(scene, number), NAME) + NAME * 0.85 * (number == table.turn)
    pieces = [
        Piece(min(name_width + 3, longest_name), partial(seats.name, scene, number, size=NAME))
    ]
    if number == table.dealer:
        pieces.append(Piece(LINE, partial(seats.dealer_button, size=SMALLEST / 0.8, across=LINE)))
    if table.hand_number:
        chips = amount(table.seats[number].chips)
        draw = partial(seats.stack, chips, size=SMALLEST)
        pieces.append(Piece(seats.stack_width(chips, SMALLEST), draw))
    for words, fill, ink in seats.said(scene, number):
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
