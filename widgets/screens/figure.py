"""Any of a chapter's figures, on a screen."""

from markupsafe import Markup

from kit.teaching.scene import (
    CardRows,
    Figure,
    Histogram,
    ProbabilityTree,
    Square,
    TwoWay,
    WholeDeck,
)
from widgets import draw
from widgets.draw import figures
from widgets.markup import tag
from widgets.screens import controls


def shown(figure: Figure, narrow: bool = False) -> Markup:
    match figure:
        case CardRows():
            return figures.piles(figure)
        case WholeDeck():
            return figures.deck(figure)
        case Square():
            return figures.square(figure)
        case ProbabilityTree():
            return figures.tree(figure)
        case Histogram():
            return figures.histogram(figure)
        case TwoWay():
            return _two_way(figure)
    return draw.chart(figure, narrow=narrow)


def _two_way(table: TwoWay) -> Markup:
    rows = [
        [
            name,
            *(
                tag("mark", cell) if (row, at) in table.lit else cell
                for at, cell in enumerate(cells)
            ),
        ]
        for row, (name, *cells) in enumerate(table.rows)
    ]
    return tag("div", controls.figures(table.caption, table.headings, rows), cls="kt-two-way")
