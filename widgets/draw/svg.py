"""Boxes, colours and text that fits: the small tools of every picture."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from widgets.markup import Child, tag

FELT, PLATE = "#176147", "#0d3f2e"
CREAM, MIST, GOLD, INK = "#fffdf7", "#cfe6da", "#f2c14e", "#16181d"
# Light enough to carry dark text. Whatever has a hue also has a name or a number.
HUES = ("#ffb347", "#6cc7ff", "#ff9fd0", "#f6f08a", "#c3b1ff", "#7fe8c3", "#ff8f7a", "#e6e6e6")
# Fonts with the same letter widths, so that `width_of` holds on every machine.
FONT = "Helvetica, Arial, 'Liberation Sans', Arimo, sans-serif"
SMALLEST, FINGER = 12, 44
"""The least size of text, and of anything to tap, in a picture for a phone."""
NARROW_WIDTH = 344
"""What the narrowest phones leave for a screen, so a unit is never less than a pixel."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float, down: float | None = None) -> "Box":
        down = by if down is None else down
        return Box(self.x + by, self.y + down, self.width - 2 * by, self.height - 2 * down)

    def cut_top(self, height: float) -> tuple["Box", "Box"]:
        """The top of the box, and the rest."""
        rest = Box(self.x, self.y + height, self.width, self.height - height)
        return self._replace(height=height), rest

    def cut_left(self, width: float) -> tuple["Box", "Box"]:
        """The left of the box, and the rest."""
        rest = Box(self.x + width, self.y, self.width - width, self.height)
        return self._replace(width=width), rest

    def middle(self, width: float, height: float) -> "Box":
        """A box of this size with the same centre."""
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def cells(self, count: int, columns: int, gap: float = 0) -> list["Box"]:
        """The box cut into a grid, in reading order."""
        rows = -(-count // columns)
        width = (self.width + gap) / columns - gap
        height = (self.height + gap) / rows - gap
        places = (divmod(number, columns) for number in range(count))
        return [
            Box(self.x + column * (width + gap), self.y + row * (height + gap), width, height)
            for row, column in places
        ]


def picture(
    width: float, height: float, title: str, /, *children: Child, **attributes: object
) -> Markup:
    """A whole SVG, which needs no style sheet and has no ids to clash with another."""
    defaults = {"role": "img", "aria_label": title, "font_family": FONT}
    return tag(
        "svg", *children, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width:g} {height:g}",
        **defaults | attributes,
    )  # fmt: skip


def rect(box: Box, radius: float = 0, **attributes: object) -> Markup:
    x, y, width, height = box
    return tag("rect", x=x, y=y, width=width, height=height, rx=radius, **attributes)


def path(*points: tuple[float, float]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def point(box: Box) -> str:
    """The centre of a box, for an attribute that motion.js reads."""
    return "{:.0f} {:.0f}".format(*box.centre)


def width_of(words: str, size: float, bold: bool = True) -> float:
    """A little more than the width of some text."""
    return size * _letters_width(words) * (1 if bold else 0.93)


def wrapped(words: str, width: float, size: float, first: float | None = None) -> list[str]:
    """Plain text in lines of a width. The first may have a width of its own, and be left empty."""
    lines, room = [""], width if first is None else first
    for word in words.split():
        longer = f"{lines[-1]} {word}".lstrip()
        if width_of(longer, size, bold=False) <= room or (room == width and not lines[-1]):
            lines[-1] = longer
        else:
            lines, room = [*lines, word], width
    return lines


@lru_cache(maxsize=1024)
def _letters_width(words: str) -> float:
    return sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in " .,:;'!|ijlIft()r-":
        return 0.36
    if letter == "w":
        return 0.8
    if letter in "mMW@%…—":
        return 1.0
    if ord(letter) < 0x250 or letter in "−±":
        return 0.76 if letter.isupper() else 0.6
    return 0 if unicodedata.category(letter) in ("Mn", "Cf") else 1.3


def text(
    words: str, box: Box, size: float, align: str = "middle", fill: str = CREAM, bold: bool = True
) -> Markup:
    """One line inside a box. Too long, it shrinks by up to a quarter, and is then cut short."""
    if not words:
        return Markup()
    least = max(size * 0.75, min(size, SMALLEST))
    size = max(min(size, box.width / (width_of(words, 1, bold) or 1)), least)
    while len(words) > 1 and width_of(words, size, bold) > box.width + 0.01:
        words = words[:-2] + "…"
    x = {"start": box.x, "middle": box.centre[0], "end": box.right}[align]
    line = tag(
        "text", words, x=x, y=box.centre[1] + size * 0.35, font_size=round(size, 1), fill=fill,
        text_anchor=align, font_weight="700" if bold else None,
    )  # fmt: skip
    if all(ord(letter) < 0x250 or letter in "−±…" for letter in words):
        return line
    # Other scripts have widths that we can't know, so a viewport of their own holds them in.
    frame = " ".join(f"{edge:.1f}" for edge in box)
    return tag("svg", line, x=box.x, y=box.y, width=box.width, height=box.height, viewBox=frame)


def pill(words: str, box: Box, fill: str, ink: str) -> Markup:
    label = text(words, box.inset(2, 0), SMALLEST, fill=ink)
    return tag("g", rect(box, box.height / 2, fill=fill), label, cls="kt-pill")


def chip(x: float, y: float, radius: float) -> Markup:
    rim = {"stroke": CREAM, "stroke_width": radius * 0.3, "stroke_dasharray": radius * 0.419}
    disc = tag("circle", cx=x, cy=y, r=radius, fill="#c8372d")
    return disc + tag("circle", cx=x, cy=y, r=radius * 0.8, fill="none", **rim)


def amount(chips: int) -> str:
    """A number of chips in a few characters, however far an uncapped pot has run."""
    digits, sign = str(abs(chips)), "−" if chips < 0 else ""
    if len(digits) <= 7:
        return f"{sign}{abs(chips):,}"
    return f"{sign}{digits[0]}.{digits[1]}e{len(digits) - 1}"
