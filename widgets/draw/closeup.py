"""A close-up: the part of a table that a question is about, as large as a phone allows."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from kit.engine.cards import Slot
from kit.engine.words import counted, listed
from kit.teaching.scene import YOU, Scene, Target
from widgets.draw.pieces import (
    CLOSEUP,
    CREAM,
    FELT,
    GOLD,
    HUES,
    MIST,
    PLATE,
    SMALLEST,
    TALL,
    Box,
    card_in,
    chip,
    faint_edge,
    grid_size,
    line_hue,
    path,
    picture,
    rect,
    tappable,
    width_of,
)
from widgets.markup import join, tag

# Where the parts go, so that the cards come out as large as they can

GAP, LINE, WIDEST = 5, 18, 66
ONE_LINE = 300
"""A plate as wide as this has room for its note beside its name."""
BETWEEN, BOARD_GAP = 0.1, 0.2  # in card widths
EASY_TO_TAP, TALLEST = 52, 156


class Needs(NamedTuple):
    rows: int
    columns: int
    """The size of the board."""
    others: int
    most: int
    """How many other plates there are, and the most cards on one."""
    narrowest: float
    """The least width that their words fit in."""
    mine: int | None
    """The cards on the learner's own plate, if it is set apart."""
    others_scale: float
    """How large the others' cards need be, beside the rest."""


class CloseupPlan(NamedTuple):
    board: Box
    plates: list[Box]
    size: float
    """The width of its smallest card, by which plans are compared."""


@lru_cache(maxsize=256)
def plan(needs: Needs, felt: Box) -> CloseupPlan:
    best = CloseupPlan(felt, [felt] * (needs.others + 1), 0)
    for width in range(WIDEST, 0, -2):
        if width <= best.size:
            break
        plans = (_with_others(needs, width, *room) for room in _arrangements(needs, felt, width))
        best = max([best, *plans], key=lambda tried: tried.size)
    return best


def card_area(plate: Box) -> Box:
    lines = 1 if plate.width >= ONE_LINE else 2
    return Box(plate.x + 5, plate.y + LINE + 4, plate.width - 10, plate.height - lines * LINE - 9)


def card_places(count: int, area: Box, most: int = 0) -> list[Box]:
    """Places for cards, no larger than the `most` would be: in one row, unless that is cramped."""
    if not count:
        return []
    if count < most:
        model = card_places(most, area)[0]
        if count * model.width * (1 + BETWEEN) <= area.width:
            return grid(1, count, area.middle(area.width, model.height), BETWEEN)
    rows = max((1, 2, 3), key=lambda rows: _worth(count, rows, area))
    return grid(rows, -(-count // rows), area, BETWEEN)[:count]


def grid(rows: int, columns: int, area: Box, gap: float) -> list[Box]:
    width = _width(columns, rows, area, gap)
    whole = area.middle(*_extent(rows, columns, width, gap))
    return whole.cells(rows * columns, columns, width * gap)


def _worth(count: int, rows: int, area: Box) -> float:
    width = _width(-(-count // rows), rows, area, BETWEEN)
    return min(width, EASY_TO_TAP) * 0.8 ** (rows - 1) + width / 100


def _width(columns: int, rows: int, area: Box, gap: float) -> float:
    across, down = _extent(rows, columns, 1, gap)
    return max(min(area.width / across, area.height / down, WIDEST), 1)


def _extent(rows: int, columns: int, width: float, gap: float) -> tuple[float, float]:
    return width * (columns + gap * (columns - 1)), width * (rows * TALL + gap * (rows - 1))


def _arrangements(needs: Needs, felt: Box, width: float) -> Iterator[tuple[Box, Box, Box]]:
    """Room for the board and the learner with cards of this width, and what is left for others."""
    across, down = _extent(needs.rows, needs.columns, width, BOARD_GAP)
    across, down = (across + 2 * GAP, down + 2 * GAP) if needs.rows else (0, 0)
    if across > felt.width or down > felt.height:
        return
    above, below = felt.cut_top(down if needs.others or needs.mine is not None else felt.height)
    left, right = felt.cut_left(across + GAP)
    for board, rest in ((above, below), (left, right)):
        if needs.mine is None:
            yield board, rest, rest._replace(height=0)
            continue
        for rows in (1, 2, 3):
            _, high = _extent(rows, 1, width, BETWEEN)
            high += rest.height - card_area(rest).height
            others, mine = rest.cut_top(rest.height - high if needs.others else 0)
            places = card_places(needs.mine, card_area(mine))
            if high <= rest.height and all(place.width > width - 0.5 for place in places):
                yield board, others._replace(height=others.height - GAP), mine


def _snug(plate: Box, count: int) -> Box:
    """A plate that is no taller than one row of cards calls for, if they lie in one."""
    in_a_row = len({place.y for place in card_places(count, card_area(plate))}) < 2
    return plate.middle(plate.width, min(plate.height, TALLEST)) if in_a_row else plate


def _with_others(needs: Needs, width: float, board: Box, rest: Box, mine: Box) -> CloseupPlan:
    own = [] if needs.mine is None else [_snug(mine, needs.mine)]
    if not needs.others:
        return CloseupPlan(board, own, width)

    def size(plates: list[Box]) -> float:
        worth = max(_worth(max(needs.most, 1), rows, card_area(plates[0])) for rows in (1, 2, 3))
        tidy = plates[-1].right > rest.right - 1
        return worth * (1 if tidy else 0.7) * (1 if plates[0].width >= needs.narrowest else 0.1)

    grids = (rest.cells(needs.others, across, GAP) for across in range(needs.others, 0, -1))
    plates = max(grids, key=size)
    snug = [_snug(plate, needs.most) for plate in plates]
    return CloseupPlan(board, snug + own, min(width, size(plates) / needs.others_scale))


# The picture

WHOLE = Box(0, 0, 344, 256)
"""The same for every level, so that nothing below it moves."""
MOST_CHIPS_DRAWN = 20


def closeup(scene: Scene) -> Markup:
    heading, felt = WHOLE.inset(GAP).cut_top(LINE + 4 if scene.heading else 0)
    seats, names = scene.table.seats, scene.names
    # The learner's hand lies nearest and largest, unless it is one card in a row of players.
    apart = names[-1:] == (YOU,) and (len(scene.held()) > 1 or len(names) == 1)
    others = seats[:-1] if apart else seats
    places = _places(scene)
    rows, columns = grid_size(places)
    labels = (f"{seat.name}: {seat.said}" for seat in others)
    needs = Needs(
        rows,
        columns,
        len(others),
        max((len(seat.cards) for seat in others), default=0),
        max((width_of(label, SMALLEST) + 10 for label in labels), default=0),
        len(seats[-1].cards) if apart else None,
        0.72 if any(any(seat.cards) for seat in others) else 0.55,
    )
    where = plan(needs, felt)
    plates = where.plates[::-1] if scene.layout.passes_left else where.plates
    cells = grid(rows, columns, where.board.inset(GAP), BOARD_GAP) if places else []
    boxes = [cells[row * columns + column] for row, column in places]
    return picture(
        WHOLE.width,
        WHOLE.height,
        "The table",
        tag("desc", in_words(scene)),
        rect(WHOLE, 12, fill=FELT),
        _words(scene.heading, heading._replace(height=LINE), "middle", GOLD),
        tag("g", _lines(scene, boxes)),
        _cards_at(scene, scene.table.board, boxes),
        [
            _plate(scene, number, box, needs.most if number < len(others) else 0)
            for number, box in enumerate(plates[: len(seats)])
        ],
        role="group" if scene.targets else "img",
        cls="kt-closeup",
    )


def _places(scene: Scene) -> list[tuple[int, int]]:
    """The row and column of each middle card. Without a place for each, they make a row."""
    count = len(scene.table.board)
    places = list(scene.layout.places[:count])
    return places if len(places) == count else [(0, column) for column in range(count)]


def _lines(scene: Scene, boxes: list[Box]) -> Iterable[Markup]:
    lit = scene.spotlight.lines
    for name, places in scene.layout.lines.items():
        if name in lit and max(places) < len(boxes):
            yield tag(
                "path", d=path(*(boxes[place].centre for place in places)), fill="none",
                stroke=line_hue(scene, name) if lit[1:] else GOLD,
                stroke_width=boxes[0].width * (0.2 if lit[1:] else 0.4),
            )  # fmt: skip


def _plate(scene: Scene, number: int, box: Box, most: int) -> Markup:
    seat, caption = scene.table.seats[number], scene.notes.captions.get(number, "")
    top = Box(box.x + 6, box.y + 2, box.width - 12, LINE)
    beside = box.width >= ONE_LINE
    foot = top.inset(10, 0) if beside else top._replace(y=box.bottom - LINE - 2)
    lit = number in scene.spotlight.seats
    drawing = join(
        rect(box, 8, fill=PLATE, stroke=GOLD if lit else None, stroke_width=3),
        _words(seat.name, top, "start", CREAM, seat.said),
        _cards_at(scene, seat.cards, card_places(len(seat.cards), card_area(box), most)),
        None if seat.cards else _figure(card_area(box), seat.bet),
        _words(caption, foot, "end" if beside else "middle", GOLD),
    )
    if (value := scene.targets.seats.get(number)) is None:
        return tag("g", drawing)
    label = _seat_words(scene, number)
    return tappable([drawing, faint_edge(box)], box, label, scene.targets, value)


def _cards_at(scene: Scene, slots: Iterable[Slot], boxes: list[Box]) -> Markup:
    drawn = (
        card_in(scene, slot, box, theme=CLOSEUP, label=target_words(scene, slot) if slot else "")
        for slot, box in zip(slots, boxes, strict=True)
    )
    return tag("g", drawn)


def _figure(area: Box, chips: int) -> Markup:
    """A player whose cards don't matter, behind the chips that they have bet."""
    x, y = area.centre
    shoulders = f"M{x - 22:.1f} {y + 8:.1f}a22 22 0 0 1 44 0Z"
    body = tag("circle", cx=x, cy=y - 28, r=12), tag("path", d=shoulders)
    places = range(min(chips, MOST_CHIPS_DRAWN))
    step = min(18, (area.width - 16) / max(len(places), 1))
    heap = (chip(x + step * (place - places[-1] / 2), y + 24, 8) for place in places)
    return tag("g", tag("g", body, fill=MIST, opacity=0.55), heap)


def _words(words: str, box: Box, align: str, fill: str, more: str = "") -> Markup:
    """One line, which is squeezed sooner than made too small to read."""
    if not words:
        return Markup()
    natural = width_of(f"{words}: {more}" if more else words, 1)
    size = max(SMALLEST, min(14, box.width / natural))
    squeezed = natural * size > box.width * 1.08
    return tag(
        "text", words, more and tag("tspan", f": {more}", fill=HUES[1]),
        x={"start": box.x, "middle": box.centre[0], "end": box.right}[align], y=box.y + 14,
        font_size=round(size, 1), font_weight=700, fill=fill, text_anchor=align,
        textLength=box.width if squeezed else None,
        lengthAdjust="spacingAndGlyphs" if squeezed else None,
    )  # fmt: skip


# For people who can't see the picture


def in_words(scene: Scene) -> str:
    rows: dict[int, list[Slot]] = {}
    for card, (row, _) in zip(scene.table.board, _places(scene), strict=True):
        rows.setdefault(row, []).append(card)
    middle = "; then ".join(_card_words(scene, rows[row]) for row in sorted(rows))
    parts = [scene.heading, middle and f"In the middle, row by row: {middle}"]
    parts += [_seat_words(scene, number) for number in range(len(scene.table.seats))]
    return " ".join(f"{part}." for part in parts if part)


def target_words(scene: Scene, target: Target) -> str:
    """What a target is and where it lies, with no more than the eye would get."""
    if isinstance(target, str):
        return target
    name, table = _card_words(scene, [target]), scene.table
    if target in table.board:
        row, column = _places(scene)[table.board.index(target)]
        return f"{name}, row {row + 1}, column {column + 1}"
    owner = next(seat.name for seat in table.seats if target in seat.cards)
    return f"{name}, {'yours' if owner == YOU else owner}"


def _seat_words(scene: Scene, number: int) -> str:
    seat = scene.table.seats[number]
    facts = seat.said, _card_words(scene, seat.cards), scene.notes.captions.get(number)
    return f"{seat.name}: {'; '.join(filter(None, facts))}"


def _card_words(scene: Scene, slots: Collection[Slot]) -> str:
    def name(card: Slot) -> str:
        if card is None or card in scene.face_down:
            return "a face-down card"
        tagged = "thrown away" if card in scene.struck else scene.notes.on(card)
        return f"{card.name} ({tagged})" if tagged else card.name

    if len(slots) > 1 and not any(slots):
        return counted(len(slots), "face-down card")
    return listed(map(name, slots))
