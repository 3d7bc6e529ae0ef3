"""Any picture on a screen: a question's table or cards, or one of a chapter's figures."""

from markupsafe import Markup

from kit import Game
from kit.teaching.scene import (
    CardRows,
    Figure,
    Histogram,
    ProbabilityTree,
    Scene,
    Square,
    TwoWay,
    WholeDeck,
)
from widgets import draw
from widgets.draw import figures
from widgets.markup import tag
from widgets.screens import controls


def drawn(figure: Figure | Scene | None, narrow: bool = False) -> Markup:
    match figure:
        case None:
            return Markup()
        case Scene():
            return draw.scene(figure.but(narrow=narrow))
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


def face_down(game: Game, *players: int, narrow: bool = False) -> Markup:
    """A table that has been dealt, to stand where a chart will be."""
    step = game.start(game.size_near(*players), seed=1).steps[-1]
    return draw.table(step.seen_by(None), narrow=narrow)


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
