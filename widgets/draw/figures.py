"""Any picture on a screen: a table, a chart, piles of cards, or another of a chapter's figures."""

from collections.abc import Iterator, Sequence
from math import ceil

from markupsafe import Markup

from kit.data import COLOURS, percent
from kit.engine.cards import DECK, labels
from kit.engine.game import Game
from kit.teaching.scene import (
    Branch,
    CardRows,
    Drawing,
    Histogram,
    ProbabilityTree,
    Scene,
    Square,
    WholeDeck,
)
from widgets.draw.charts import chart
from widgets.draw.pieces import (
    FELT,
    GOLD,
    PLATE,
    TALL,
    Box,
    card,
    path,
    picture,
    rect,
    text,
    width_of,
)
from widgets.draw.pieces import NARROW_WIDTH as WIDTH
from widgets.draw.tables import scene, table
from widgets.markup import Child, tag

INK, SIZE, LINE, MARGIN = "currentColor", 15, 22, 8
PLAIN, LIT = COLOURS[:2]
ROOM = WIDTH - 2 * MARGIN


def drawn(figure: Drawing | Scene | None, narrow: bool = False) -> Markup:
    match figure:
        case None:
            return Markup()
        case Scene():
            return scene(figure.but(narrow=narrow))
        case CardRows():
            return _piles(figure)
        case WholeDeck():
            return _deck(figure)
        case Square():
            return _square(figure)
        case ProbabilityTree():
            return _tree(figure)
        case Histogram():
            return _histogram(figure)
    return chart(figure, narrow=narrow)


def face_down(game: Game, *players: int, narrow: bool = False) -> Markup:
    """A table that has been dealt, to stand where a chart will be."""
    step = game.start(game.size_near(*players), seed=1).steps[-1]
    return table(step.seen_by(None), narrow=narrow)


def _piles(shown: CardRows) -> Markup:
    longest = min(shown.across, max(map(len, shown.rows.values())))
    step = min(54, ROOM / longest)
    x, y, bottom = 0.0, float(MARGIN), 0.0
    parts: list[Markup] = []
    lines: list[tuple[list[Markup], float]] = []
    for name, cards in shown.rows.items():
        across = min(len(cards), shown.across)
        rows = ceil(len(cards) / across)
        box = Box(
            x, y, min(ROOM, max(across * step, width_of(name, SIZE))), LINE + rows * step * TALL
        )
        if x and box.right > ROOM:
            lines, parts, y = [*lines, (parts, x)], [], bottom + MARGIN
            box = box._replace(x=0, y=y)
        title, rest = box.cut_top(LINE)
        places = rest.middle(across * step, rest.height).cells(len(cards), across)
        parts.append(text(name, title, SIZE))
        parts += [
            card(
                slot,
                place.inset(3, 3 * TALL),
                lit=slot in shown.lit,
                note="wild" if slot and slot.rank == shown.wild else "",
            )
            for slot, place in zip(cards, places, strict=True)
        ]
        x, bottom = box.right + 2 * MARGIN, max(bottom, box.bottom)
    centred = [
        tag("g", parts, transform=f"translate({(WIDTH - end) / 2 + MARGIN:.1f} 0)")
        for parts, end in [*lines, (parts, x)]
    ]
    words = " ".join(f"{name}: {labels(cards)}." for name, cards in shown.rows.items())
    return _on_felt(bottom + MARGIN, words, centred)


def _deck(shown: WholeDeck) -> Markup:
    step = ROOM / 13
    places = Box(MARGIN, MARGIN, ROOM, 4 * step * TALL).cells(52, 13)
    cards = [
        tag(
            "g",
            card(
                slot,
                places[13 * slot.suit + slot.rank].inset(1, TALL),
                dim=slot not in shown.lit,
                lit=slot in shown.lit,
                struck=slot in shown.gone,
            ),
            opacity=0.3 if slot in shown.gone else None,
        )
        for slot in DECK
    ]
    words = (
        f"The deck. {len(shown.gone)} cards are ruled out. Lit: "
        f"{labels(sorted(shown.lit)) or 'none'}."
    )
    return _on_felt(places[-1].bottom + MARGIN, words, cards)


def _square(shown: Square) -> Markup:
    whole = Box(0, 0, WIDTH, 3 * 60 * TALL + 2 * MARGIN)
    places = whole.middle(3 * 72, whole.height - 2 * MARGIN).cells(9, 3)
    held = sum(1 << place for place, slot in enumerate(shown.cards) if slot)
    spots = [
        tag(
            "g",
            card(slot, box.middle(54, 54 * TALL))
            if slot
            else rect(
                box.middle(54, 54 * TALL), 6, fill=PLATE, stroke=GOLD, stroke_dasharray="5 4"
            ),
            role="button",
            tabindex=0,
            aria_pressed=str(bool(slot)).lower(),
            aria_label=f"Row {place // 3 + 1}, column {place % 3 + 1}",
            data_action="dial",
            data_value=f"{shown.dial}={held ^ 1 << place}",
        )
        for place, (slot, box) in enumerate(zip(shown.cards, places, strict=True))
    ]
    look = {"stroke": GOLD, "stroke_width": 7, "stroke_linecap": "round", "opacity": 0.6}
    lines = [
        tag("path", d=path(*(places[at].centre for at in line)), pointer_events="none", **look)
        for line in shown.lit_lines
    ]
    return _on_felt(whole.height, "The square", spots, lines, role="group")


def _tree(shown: ProbabilityTree) -> Markup:
    tall = 52
    height = tall * sum(map(_tips, shown.branches))
    words = "; ".join(_paths(shown.branches))
    drawn = list(_branches(shown.branches, Box(6, 0, WIDTH - 6, height)))
    return picture(WIDTH, height, f"A tree. {words}.", drawn, cls="kt-narrow")


def _tips(branch: Branch) -> int:
    return sum(map(_tips, branch.then)) or 1


def _paths(branches: Sequence[Branch], before: str = "") -> Iterator[str]:
    for branch in branches:
        here = f"{before}{branch.label} ({branch.chance})"
        yield from (
            _paths(branch.then, f"{here}, then ") if branch.then else [f"{here}: {branch.worth}"]
        )


def _is_lit(branch: Branch) -> bool:
    return branch.lit or any(map(_is_lit, branch.then))


def _branches(branches: Sequence[Branch], box: Box) -> Iterator[Child]:
    root, rest = (box.x, box.centre[1]), box
    for branch in branches:
        lane, rest = rest.cut_top(box.height * _tips(branch) / sum(map(_tips, branches)))
        node, after = lane.cut_left(50)[1].cut_left(66)
        node, is_lit = node.middle(node.width, 44), _is_lit(branch)
        look = {"stroke": LIT if is_lit else INK, "stroke_width": 3 if is_lit else 1}
        yield tag("path", d=path(root, (node.x, node.centre[1])), **look)
        yield rect(
            node, 8, fill=LIT if is_lit else INK, fill_opacity=0.22 if is_lit else 0.05, **look
        )
        name, chance = node.inset(2, 3).cells(2, 1)
        yield (
            text(branch.label, name, SIZE, fill=INK),
            text(branch.chance, chance, SIZE, fill=INK, bold=False),
        )
        yield from (
            _branches(branch.then, after)
            if branch.then
            else [text(branch.worth, after.inset(8, 0), SIZE, "start", INK, branch.lit)]
        )


def _histogram(shown: Histogram) -> Markup:
    field, (low, high) = Box(14, LINE, WIDTH - 28, 150), shown.span
    tallest = max(shown.shares.values())

    def x(value: float) -> float:
        return field.x + field.width * (value - low) / (high - low)

    def label(words: str, middle: float, top: float, width: float = 60) -> Markup:
        return text(words, Box(middle - width / 2, top, width, LINE), SIZE, fill=INK, bold=False)

    bars = [
        rect(
            Box(x(value - shown.step / 2), field.bottom - tall, x(low + shown.step) - x(low), tall),
            fill=LIT if value in shown.lit else PLAIN,
        )
        for value, share in shown.shares.items()
        for tall in [field.height * share / tallest]
    ]
    every = 10 if high - low < 80 else 25
    ticks = [
        label(f"{value}".replace("-", "−"), x(value), field.bottom + 10)
        for value in range(ceil(low / every) * every, int(high) + 1, every)
    ]
    parts: list[Child] = [
        text(
            f"The tallest bar is {percent(tallest)}",
            Box(field.x, 0, field.width, LINE),
            SIZE,
            "start",
            INK,
            False,
        ),
        bars,
        tag("path", d=path((field.x, field.bottom), (field.right, field.bottom)), stroke=INK),
        ticks,
        label(
            shown.along if shown.mean is None else f"{shown.along} (▲ is the average)",
            WIDTH / 2,
            field.bottom + 10 + LINE,
            ROOM,
        ),
    ]
    if shown.mean is not None:
        parts.append(tag("path", d=f"M{x(shown.mean):.1f} {field.bottom}l7 12h-14z", fill=INK))
    words = (
        f"A histogram of {shown.along.lower()}, from {min(shown.shares):g} to "
        f"{max(shown.shares):g}."
    )
    return picture(WIDTH, field.bottom + 12 + 2 * LINE, words, parts, cls="kt-narrow")


def _on_felt(height: float, words: str, *children: Child, **more: object) -> Markup:
    felt = rect(Box(0, 0, WIDTH, height), 10, fill=FELT)
    return picture(WIDTH, height, words, felt, children, cls="kt-narrow", **more)
