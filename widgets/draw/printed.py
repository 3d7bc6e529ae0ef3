"""Tables and diagrams with no felt, for a printer that has only black."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from markupsafe import Markup

from kit.engine.cards import Slot, labels
from kit.engine.table import Layout
from kit.teaching.scene import Scene
from widgets.draw.cards import HEIGHT, PAPER, WIDTH, card_in
from widgets.draw.seats import team_name
from widgets.draw.svg import Box, picture, rect
from widgets.markup import Child, tag

GAP, MOST_ACROSS = 6, 13
CARD_EMS = 2.15  # a card's width, beside the text


def printed_table(scene: Scene, *, stakes: bool = False) -> Markup:
    """The middle and every hand, just as they are given. `stakes` adds pot, bets and dealer."""
    stakes = stakes and scene.step is not None  # a close-up has none
    table, layout, notes = scene.table, scene.layout, scene.notes
    places = [spot for number, spot in enumerate(layout.places) if number not in table.gaps]
    if len(table.board) > len(places):
        places = [(0, column) for column in range(len(table.board))]
    words = [
        (notes.middle or "the middle") if table.board else "",
        f"pot\xa0{table.pot:,}" if stakes and table.pot else "",
        "final hand" if table.final else "",
    ]
    caption = ", ".join(filter(None, words)).capitalize()
    middle = caption and _figure(_cards(table.board, places, scene), caption)
    hands = []
    for number in table.order if scene.step else range(len(table.seats)):
        seat = table.seats[number]
        facts = [
            "you" if number == scene.you else "",
            "dealer" if stakes and number == table.dealer else "",
            "" if seat.team is None else team_name(seat.team),
            "folded" if seat.status == "folded" else seat.declared,
            f"bet\xa0{seat.bet:,}" if stakes and seat.bet else "",
            "" if scene.step else seat.said,
        ]
        slots = seat.cards + seat.discards
        cards = _cards(slots, _held(slots), scene, seat.discards)
        hands.append(_figure(cards, tag("b", table.name(number)), [f", {f}" for f in facts if f]))
    leads = table.board and not layout.pile  # a deck lies beside the dealer, who comes last
    parts = [middle, tag("div", hands, cls="kt-hands")] if leads else [hands, middle]
    return tag("div", parts, cls="kt-ink kt-leftwards" if layout.passes_left else "kt-ink")


def named_lines(layout: Layout) -> Markup:
    """A small plan of the middle for each line, with that line's cards filled in."""
    used = {place for line in layout.lines.values() for place in line}
    plans = []
    for name, line in layout.lines.items():
        spots = {place: layout.places[place] for place in sorted(used)}
        cells = [
            rect(
                Box(column * 14 + 1, row * 18 + 1, 11, 15), 2,
                fill="currentColor" if place in line else "none", stroke="currentColor",
            )
            for place, (row, column) in spots.items()
        ]  # fmt: skip
        rows, columns = (max(axis) + 1 for axis in zip(*spots.values(), strict=True))
        title = f"Where the {name} lies"
        plans.append(_figure(picture(columns * 14, rows * 18, title, cells), name))
    return tag("div", plans, cls="kt-plans") if plans else Markup()


def _figure(drawing: Markup, *caption: Child) -> Markup:
    return tag("figure", drawing, tag("figcaption", *caption))


def _held(slots: Sequence[Slot]) -> list[tuple[int, float]]:
    """A row in which face-down cards overlap, since there is nothing on them to read."""
    if len(slots) > MOST_ACROSS:
        return [divmod(place, MOST_ACROSS) for place in range(len(slots))]
    steps = (1 if left or right else 0.25 for left, right in pairwise(slots))
    return [(0, column) for column in accumulate(steps, initial=0.0)]


def _cards(
    slots: Sequence[Slot],
    places: Sequence[tuple[int, float]],
    scene: Scene,
    struck: Sequence[Slot] = (),
) -> Markup:
    if not slots:
        return Markup()
    boxes = [
        Box(2 + column * (WIDTH + GAP), 2 + row * (HEIGHT + GAP), WIDTH, HEIGHT)
        for row, column in places[: len(slots)]
    ]
    drawn = [
        card_in(scene, slot, box, theme=PAPER, struck=slot in struck)
        for slot, box in zip(slots, boxes, strict=True)
    ]
    width, height = max(box.right for box in boxes) + 2, max(box.bottom for box in boxes) + 2
    size = f"width:{width / WIDTH * CARD_EMS:.2f}em"
    return picture(width, height, labels(tuple(slots)), drawn, style=size)
