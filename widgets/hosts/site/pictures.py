"""The pictures that have to be PNG: a link's preview in a chat, and the icon on a home screen."""

import io
import textwrap
from collections.abc import Sequence
from functools import cache

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from kit import Card
from widgets.hosts.site.python import remembered

FELT, GOLD, PAPER, INK, RED = "#14573f", "#f2c14e", "#fffdf7", "#23281f", "#b3261e"
PREVIEW = 1200, 630
MOST_CARDS, DEGREES_APART = 5, 11


@remembered
def preview(title: str, about: str, cards: Sequence[Card]) -> bytes:
    figure, axes = _felt(*PREVIEW)
    lines = textwrap.wrap(title, 15, max_lines=3, placeholder="…")
    words = textwrap.fill(about, 36, max_lines=6 - len(lines), placeholder="…")

    def write(y: float, text: str, size: int, colour: str, family: str) -> None:
        axes.text(64, y, text, size=size, color=colour, family=family, va="top", parse_math=False)

    if title != "Kitchen Table":
        write(570, "Kitchen Table", 30, GOLD, "DejaVu Serif")
    write(490, "\n".join(lines), 68, PAPER, "DejaVu Serif")
    write(465 - 80 * len(lines), words, 30, PAPER, "DejaVu Sans")
    shown = cards[:MOST_CARDS]
    for place, card in enumerate(shown):
        _card(axes, card, ((len(shown) - 1) / 2 - place) * DEGREES_APART)
    return _png(figure)


@remembered
def icon(side: int) -> bytes:
    """The spade keeps to the middle, which every phone's mask leaves."""
    figure, axes = _felt(side, side)
    _sign(axes, "♠", (side / 2, side / 2), side * 0.72, GOLD, Affine2D())
    return _png(figure)


def _card(axes: Axes, card: Card, degrees: float) -> None:
    place = Affine2D().translate(0, 130).rotate_deg(degrees).translate(910, 50)
    face = FancyBboxPatch((-80, 20), 160, 240, "round,pad=14", fc=PAPER, ec="#0c3a2a", lw=2)
    face.set_transform(place + axes.transData)
    axes.add_artist(face)
    rank, suit = card.label[:-1], card.label[-1]
    colour = RED if suit in "♥♦" else INK
    for sign, middle, size in (
        (rank, (-58, 238), 48),
        (suit, (-58, 190), 48),
        (suit, (15, 100), 130),
    ):
        _sign(axes, sign, middle, size, colour, place)


def _sign(
    axes: Axes, text: str, middle: tuple[float, float], size: float, colour: str, place: Affine2D
) -> None:
    placed = Affine2D().translate(*middle) + place + axes.transData
    # `add_patch` would measure every curve, to widen limits that are fixed.
    axes.add_artist(PathPatch(_centred_outline(text, size), fc=colour, lw=0, transform=placed))


@cache
def _centred_outline(text: str, size: float) -> Path:
    outline = TextPath((0, 0), text, size=size, prop="DejaVu Sans")  # type: ignore[arg-type]
    box = outline.get_extents()
    return outline.transformed(Affine2D().translate(-box.intervalx.mean(), -box.intervaly.mean()))


def _felt(width: int, height: int) -> tuple[Figure, Axes]:
    figure = Figure((width / 72, height / 72), dpi=72, facecolor=FELT)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    return figure, axes


def _png(figure: Figure) -> bytes:
    figure.savefig(file := io.BytesIO(), format="png", dpi=72, facecolor=FELT)
    return file.getvalue()
