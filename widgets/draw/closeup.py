"""The part of a table that a level is about, drawn large enough to tap on a phone."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from kit.cards import Card, Slot
from kit.course.levels import YOU, Closeup, Holding, Target
from kit.words import counted, listed
from widgets.draw import cards
from widgets.draw.closeup_plan import (
    BOARD_GAP,
    GAP,
    LINE,
    ONE_LINE,
    Needs,
    card_area,
    card_places,
    grid,
    plan,
)
from widgets.draw.svg import (
    CREAM,
    FELT,
    GOLD,
    HUES,
    INK,
    MIST,
    PLATE,
    Box,
    chip,
    path,
    picture,
    rect,
    width_of,
)
from widgets.markup import Child, join, tag

WHOLE = Box(0, 0, 344, 256)
"""The same for every level, so that nothing below it moves."""
SMALLEST_TEXT, MOST_CHIPS_DRAWN = 12, 20
WIDE_ENOUGH_FOR_A_TAG, WIDE_ENOUGH_TO_BECOME = 36, 45
PICKED, MISTAKEN = "#6cc7ff", "#ff7a6b"


@dataclass(frozen=True)
class Taps:
    """What the learner can tap, each with the value that it sends, and what they have tapped."""

    values: Mapping[Target, int] = field(default_factory=dict)
    picked: Collection[Target] = ()
    mistaken: Collection[Target] = ()
    toggles: bool = False


def closeup(view: Closeup, taps: Taps) -> Markup:
    heading, felt = WHOLE.inset(GAP).cut_top(LINE + 4 if view.heading else 0)
    # The learner's hand lies nearest and largest, unless it is one card in a row of players.
    apart = view.names[-1:] == (YOU,) and (len(view.held()) > 1 or len(view.names) == 1)
    others = view.holdings[:-1] if apart else view.holdings
    places = _places(view)
    rows, columns = (max(spots) + 1 for spots in zip(*places or [(-1, -1)], strict=True))
    needs = Needs(
        rows,
        columns,
        len(others),
        max((len(it.cards) for it in others), default=0),
        max((width_of(f"{it.name}: {it.said}", SMALLEST_TEXT) + 10 for it in others), default=0),
        len(view.holdings[-1].cards) if apart else None,
        0.72 if any(any(it.cards) for it in others) else 0.55,
    )
    where = plan(needs, felt)
    plates = where.plates[::-1] if view.layout.passes_left else where.plates
    cells = grid(rows, columns, where.board.inset(GAP), BOARD_GAP) if places else []
    boxes = [cells[row * columns + column] for row, column in places]
    return picture(
        WHOLE.width,
        WHOLE.height,
        "The table",
        tag("desc", in_words(view)),
        rect(WHOLE, 12, fill=FELT),
        _words(view.heading, heading._replace(height=LINE), "middle", GOLD),
        tag("g", _lines(view, boxes)),
        tag("g", (_card(view, taps, *it) for it in zip(view.board, boxes, strict=False))),
        [
            _plate(view, taps, holding, box, needs.most * (holding in others))
            for holding, box in zip(view.holdings, plates, strict=False)
        ],
        role="group" if taps.values else "img",
        cls="kt-closeup",
    )


def _places(view: Closeup) -> list[tuple[int, int]]:
    """The row and column of each middle card. Without a place for each, they make a row."""
    places = list(view.layout.places[: len(view.board)])
    return places if len(places) == len(view.board) else [(0, n) for n in range(len(view.board))]


def _lines(view: Closeup, boxes: list[Box]) -> Iterable[Markup]:
    for number, (name, places) in enumerate(view.layout.lines.items()):
        if name in view.lines and max(places) < len(boxes):
            yield tag(
                "path", d=path(*(boxes[place].centre for place in places)), fill="none",
                stroke=HUES[number % len(HUES)] if view.lines[1:] else GOLD,
                stroke_width=boxes[0].width * (0.2 if view.lines[1:] else 0.4),
            )  # fmt: skip


def _plate(view: Closeup, taps: Taps, holding: Holding, box: Box, most: int) -> Markup:
    top = Box(box.x + 6, box.y + 2, box.width - 12, LINE)
    beside = box.width >= ONE_LINE
    foot = top.inset(10, 0) if beside else top._replace(y=box.bottom - LINE - 2)
    places = card_places(len(holding.cards), card_area(box), most)
    lit = holding.name in view.lit
    drawing = join(
        rect(box, 8, fill=PLATE, stroke=GOLD if lit else None, stroke_width=3),
        _words(holding.name, top, "start", CREAM, holding.said),
        tag("g", (_card(view, taps, *it) for it in zip(holding.cards, places, strict=True))),
        None if holding.cards else _figure(card_area(box), holding.chips),
        _words(holding.note, foot, "end" if beside else "middle", GOLD),
    )
    return _tappable(drawing, box, holding.name, _holding_words(view, holding), taps)


def _figure(area: Box, chips: int) -> Markup:
    """A player whose cards don't matter, behind the chips that they have bet."""
    x, y = area.centre
    shoulders = f"M{x - 22:.1f} {y + 8:.1f}a22 22 0 0 1 44 0Z"
    body = tag("circle", cx=x, cy=y - 28, r=12), tag("path", d=shoulders)
    places = range(min(chips, MOST_CHIPS_DRAWN))
    step = min(18, (area.width - 16) / max(len(places), 1))
    heap = (chip(x + step * (place - places[-1] / 2), y + 24, 8) for place in places)
    return tag("g", tag("g", body, fill=MIST, opacity=0.55), heap)


def _card(view: Closeup, taps: Taps, slot: Slot, box: Box) -> Markup:
    if slot is None:
        return tag("g", cards.card(None, box))
    whole_hand = sum(isinstance(it, Card) for it in view.lit) >= 5
    face = None if slot in view.face_down else slot
    drawing = cards.card(
        face,
        box,
        note=view.tags.get(slot, "") if box.width >= WIDE_ENOUGH_FOR_A_TAG else "",
        became=view.became.get(slot) if box.width >= WIDE_ENOUGH_TO_BECOME else None,
        lit=slot in view.lit,
        dim=whole_hand and slot not in view.lit and slot not in taps.values,
        struck=slot in view.struck,
    )
    return _tappable(drawing, box, slot, target_words(view, slot), taps)


def _tappable(drawing: Child, box: Box, target: Target, label: str, taps: Taps) -> Markup:
    picked, mistaken = target in taps.picked, target in taps.mistaken
    mark = _mark(box, mistaken) if picked or mistaken else None
    if target not in taps.values:
        return tag("g", drawing, mark)
    edge = rect(
        box.inset(-2.2 if isinstance(target, Card) else 0), 8,
        fill="none", stroke=MIST, stroke_width=1.2, stroke_dasharray="5 4",
        cls="kt-target",
    )  # fmt: skip
    return tag(
        "g", drawing, edge, mark, role="button", tabindex=0, aria_label=label,
        aria_pressed=str(picked).lower() if taps.toggles else None,
        cls=None if taps.toggles else "kt-choice",  # quick picks must not wait for one another
        data_id="tap", data_action="tap", data_value=taps.values[target],
    )  # fmt: skip


def _mark(box: Box, mistaken: bool) -> Markup:
    """A ring, with a cross or a dot so that its colour is not all that tells."""
    colour, x, y = MISTAKEN if mistaken else PICKED, box.right - 5, box.y + 5
    sign = f"M{x - 3.5:.1f} {y - 3.5:.1f}l7 7m0 -7l-7 7" if mistaken else f"M{x:.1f} {y:.1f}h0.1"
    return join(
        rect(box.inset(-1), 7, fill="none", stroke=colour, stroke_width=4),
        tag("circle", cx=x, cy=y, r=8, fill=colour),
        tag("path", d=sign, stroke=INK, stroke_width=2 if mistaken else 7, stroke_linecap="round"),
    )


def _words(words: str, box: Box, align: str, fill: str, more: str = "") -> Markup:
    """One line, which is squeezed sooner than made too small to read."""
    if not words:
        return Markup()
    natural = width_of(f"{words}: {more}" if more else words, 1)
    size = max(SMALLEST_TEXT, min(14, box.width / natural))
    squeezed = natural * size > box.width * 1.08
    return tag(
        "text", words, more and tag("tspan", f": {more}", fill=HUES[1]),
        x={"start": box.x, "middle": box.centre[0], "end": box.right}[align], y=box.y + 14,
        font_size=round(size, 1), font_weight=700, fill=fill, text_anchor=align,
        textLength=box.width if squeezed else None,
        lengthAdjust="spacingAndGlyphs" if squeezed else None,
    )  # fmt: skip


# For people who can't see the picture


def in_words(view: Closeup) -> str:
    rows: dict[int, list[Slot]] = {}
    for card, (row, _) in zip(view.board, _places(view), strict=True):
        rows.setdefault(row, []).append(card)
    middle = "; then ".join(_card_words(view, rows[row]) for row in sorted(rows))
    parts = [view.heading, middle and f"In the middle, row by row: {middle}"]
    parts += [_holding_words(view, holding) for holding in view.holdings]
    return " ".join(f"{part}." for part in parts if part)


def target_words(view: Closeup, target: Target) -> str:
    """What a target is and where it lies, with no more than the eye would get."""
    if isinstance(target, str):
        return target
    name = _card_words(view, [target])
    if target in view.board:
        row, column = _places(view)[view.board.index(target)]
        return f"{name}, row {row + 1}, column {column + 1}"
    owner = next(holding.name for holding in view.holdings if target in holding.cards)
    return f"{name}, {'yours' if owner == YOU else owner}"


def _holding_words(view: Closeup, holding: Holding) -> str:
    facts = holding.said, _card_words(view, holding.cards), holding.note
    return f"{holding.name}: {'; '.join(filter(None, facts))}"


def _card_words(view: Closeup, slots: Collection[Slot]) -> str:
    def name(card: Slot) -> str:
        if card is None or card in view.face_down:
            return "a face-down card"
        tagged = "thrown away" if card in view.struck else view.tags.get(card)
        return f"{card.name} ({tagged})" if tagged else card.name

    if len(slots) > 1 and not any(slots):
        return counted(len(slots), "face-down card")
    return listed(map(name, slots))
