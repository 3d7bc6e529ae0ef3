"""Where the parts of a close-up go, so that its cards come out as large as they can."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from widgets.draw.cards import TALL
from widgets.draw.svg import Box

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
