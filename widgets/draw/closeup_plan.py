"""Where the parts of a close-up go, so that its cards come out as large as they can."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from widgets.draw.cards import TALL
from widgets.draw.svg import Box

GAP, LINE, WIDEST = 5, 18, 72
ONE_LINE = 300
"""A plate as wide as this has room for its note beside its name."""
BETWEEN, BOARD_GAP = 0.08, 0.2  # in card widths
OTHERS_MAY_BE = 0.72
"""How much smaller other players' cards may be than the learner's, and be as good."""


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


class Plan(NamedTuple):
    board: Box
    plates: list[Box]
    size: float
    """The width of its smallest card, by which plans are compared."""


@lru_cache(maxsize=256)
def plan(needs: Needs, felt: Box) -> Plan:
    plans = (
        _with_others(needs, width, *boxes)
        for width in range(WIDEST, 15, -1)
        for boxes in _arrangements(needs, felt, width)
    )
    return max(plans, key=lambda it: it.size, default=Plan(felt, [felt] * (needs.others + 1), 0))


def card_area(plate: Box) -> Box:
    lines = 1 if plate.width >= ONE_LINE else 2
    return Box(plate.x + 5, plate.y + LINE + 2, plate.width - 10, plate.height - lines * LINE - 7)


def card_places(count: int, area: Box) -> list[Box]:
    """Places for cards, in as many rows as makes them largest."""
    if not count:
        return []
    rows = max((1, 2, 3), key=lambda rows: _width(-(-count // rows), rows, area, BETWEEN))
    return grid(rows, -(-count // rows), area, BETWEEN)[:count]


def grid(rows: int, columns: int, area: Box, gap: float) -> list[Box]:
    width = _width(columns, rows, area, gap)
    whole = area.middle(*_extent(rows, columns, width, gap))
    return whole.cells(rows * columns, columns, width * gap)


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
            wide, high = _extent(rows, -(-needs.mine // rows), width, BETWEEN)
            high += rest.height - card_area(rest).height
            if wide <= card_area(rest).width and high <= rest.height:
                others, mine = rest.cut_top(rest.height - high if needs.others else 0)
                yield board, others._replace(height=others.height - GAP), mine


def _with_others(needs: Needs, width: float, board: Box, rest: Box, mine: Box) -> Plan:
    own = [] if needs.mine is None else [mine]
    if not needs.others:
        return Plan(board, own, width)

    def size(plates: list[Box]) -> float:
        cards = card_places(max(needs.most, 1), card_area(plates[0]))
        return cards[0].width * (1 if plates[0].width >= needs.narrowest else 0.1)

    grids = (rest.cells(needs.others, across, GAP) for across in range(needs.others, 0, -1))
    plates = max(grids, key=size)
    return Plan(board, plates + own, min(width, size(plates) / (OTHERS_MAY_BE if own else 1)))
