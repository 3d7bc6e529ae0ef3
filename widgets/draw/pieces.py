"""The pieces that every picture is made of: boxes, text, chips and cards."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from kit.engine.cards import SUITS, Card, Slot, known, rank_label
from kit.teaching.scene import Scene, Targets
from widgets.markup import Child, join, tag

# Boxes, colours and text that fits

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


def grid_size(spots: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """The rows and columns that it takes to hold these places."""
    rows, columns = (max(axis) + 1 for axis in zip((-1, -1), *spots, strict=True))
    return rows, columns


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


# A card, with one big rank and one big suit

WIDTH, HEIGHT = 60, 84
TALL = HEIGHT / WIDTH
SLIMMEST = 15
"""The least room for a card, with its gap, in which a ten can still be read."""
RED, BACK, TAG = "#c21f24", "#27499c", "#ffe08a"
HIDDEN, STAR = "hidden", "*"
"""Notes: for a card that the others can't see, and for one too small to carry its word."""
# Paths, because phones turn the suit characters into emoji. Each fills a square from -10 to 10.
_SUIT_PATHS = (
    "M0-10C3-5.5 9.5-2.5 9.5 2.5C9.5 7 3.6 8 1.1 4.4C1.3 7 2 8.6 3.8 10H-3.8"
    "C-2 8.6-1.3 7-1.1 4.4C-3.6 8-9.5 7-9.5 2.5C-9.5-2.5-3-5.5 0-10Z",
    "M0 10C-3 5.5-10 1.5-10-4C-10-10.5-2-11.5 0-5.2C2-11.5 10-10.5 10-4C10 1.5 3 5.5 0 10Z",
    "M0-10.5Q3.6-4.6 8.5 0Q3.6 4.6 0 10.5Q-3.6 4.6-8.5 0Q-3.6-4.6 0-10.5Z",
    "M-2.7-1.7A4.6 4.6 0 1 1 2.7-1.7A4.6 4.6 0 1 1 1.1 4C1.3 7 2 8.6 3.8 10"
    "H-3.8C-2 8.6-1.3 7-1.1 4A4.6 4.6 0 1 1-2.7-1.7Z",
)


def card(
    slot: Slot,
    box: Box,
    *,
    note: str = "",
    became: Card | None = None,
    hidden: str = "",
    lit: bool = False,
    dim: bool = False,
    struck: bool = False,
    target: bool = False,
    turn: float = 0,
) -> Markup:
    """A card that fills a box, which may be slimmer than a card is.

    A known card that lies face down is `hidden`: 'plain', or marked by a 'corner' or a 'frame'.
    """
    scale = box.height / HEIGHT
    place = f"translate({box.x:.1f} {box.y:.1f}) scale({scale:.4f})"
    if turn:
        place += f" rotate({turn:.0f} 30 70)"
    shape = Box(0, 0, round(box.width / scale), HEIGHT)
    # For motion.js. These say no more than the drawing does.
    facts = f' data-card="{slot!r}"' if slot else ""
    if hidden or not slot:
        facts += ' data-down=""'
    if struck:
        facts += ' data-struck=""'
    drawing = _card(slot, shape, note, became, hidden, lit, dim, struck, target)
    return Markup(f'<g class="kt-card" transform="{place}"{facts}>{drawing}</g>')


def printed(slot: Slot, box: Box, note: str, became: Card | None, struck: bool) -> Markup:
    """A card for a printer that has only black."""
    veil = rect(box.inset(1), 7, fill="#fff", opacity=0.45)
    slash = f"M{box.x + 5} {box.bottom - 5}L{box.right - 5} {box.y + 5}"
    return join(
        card(slot, box, note=note, became=became),
        rect(box, 7, fill="none", stroke="#000", stroke_width=1.5),
        struck and veil + tag("path", d=slash, stroke="#000", stroke_width=3),
    )


def spread(count: int, box: Box, widest: float = 96) -> list[Box]:
    """Places for cards side by side, as large as the box allows."""
    if not count:
        return []
    width = min(widest, box.height / TALL, box.width / (count * 1.1 - 0.1))
    return box.middle(width * (count * 1.1 - 0.1), width * TALL).cells(count, count, width * 0.1)


@lru_cache(maxsize=2048)
def _card(
    slot: Slot,
    shape: Box,
    note: str,
    became: Slot,
    hidden: str,
    lit: bool,
    dim: bool,
    struck: bool,
    target: bool,
) -> Markup:
    ring, slash = {"fill": "none", "stroke": GOLD}, f"M7 77L{shape.width - 7} 7"
    drawing = join(
        rect(shape._replace(y=2), 7, fill="#000", fill_opacity=0.25),
        _face(slot, shape, note, became, hidden) if slot else _back(shape),
        (dim or struck) and rect(shape, 7, fill="#0d3f2e", fill_opacity=0.42),
        struck and tag("path", d=slash, stroke=INK, stroke_width=3, stroke_linecap="round"),
        lit and rect(shape, 7, stroke_width=5.5, cls="kt-lit", **ring),
        target
        and rect(
            shape.inset(-1.5), 8, stroke_width=3, stroke_dasharray="7 4", cls="kt-target", **ring
        ),
    )
    footprint = rect(shape, fill="none", pointer_events="all")  # takes the tap while it flies
    return footprint + tag("g", drawing, pointer_events="none")


def _back(shape: Box) -> Markup:
    lattice = f"M{shape.width / 2:g} 20l14 22l-14 22l-14-22zm0 11l7 11l-7 11l-7-11z"
    return join(
        rect(shape, 7, fill="#fff"),
        rect(shape.inset(3), 5, fill=BACK, cls="kt-back"),
        tag("path", d=lattice, fill="none", stroke="#a9bff0", stroke_width=2),
    )


def _face(face: Card, shape: Box, note: str, became: Slot, hidden: str) -> Markup:
    width, x = shape.width, shape.width / 2
    paper = rect(shape, 7, fill="#fff", cls="kt-face")
    if hidden == "frame":
        paper = rect(shape.inset(2), 6, fill="#dfe7fa", stroke=BACK, stroke_width=4)
    elif hidden == "corner":
        paper += tag("path", d=f"M{width - 12} 0h5q7 0 7 7v5z", fill=BACK)
    size = min(40, width * 0.88) if rank_label(face.rank) == "10" else 40
    if note == STAR:
        index = _index(face, x, 33, min(size, 37)) + _suit(face, x, 49, 1.2)
        return join(paper, _inked(face, index), _band(width, 63, TAG), _star(x))
    if not (note or became):
        suit = _suit(face, x, 61, min(1.55, width / 28))
        return paper + _inked(face, _index(face, x, 39, size) + suit)
    if became:
        equals = tag("text", "=", x=1, y=80, font_size=25, fill=INK)
        label = equals + _inked(became, _index(became, 29, 80, 25) + _suit(became, 50.5, 71, 0.78))
    else:
        ink = "#fff" if note == HIDDEN else INK
        label = text(note, Box(0, 59, width, 25), _note_size(note, width), fill=ink)
    index = _index(face, x, 29, 32) + _suit(face, x, 44.5, 1.15)
    band = _band(width, 59, BACK if note == HIDDEN and not became else TAG)
    return join(paper, _inked(face, index), band, label)


def _band(width: float, top: float, fill: str) -> Markup:
    return tag("path", d=f"M0 {top}H{width}V77q0 7-7 7H7Q0 84 0 77Z", fill=fill)


def _star(x: float) -> Markup:
    return tag("path", d=f"M{x:g} 64l5.6 17.4l-14.8-10.8h18.4l-14.8 10.8z", fill=INK)


def _note_size(note: str, width: float) -> float:
    margin = 4 if note == HIDDEN else 0  # or two side by side would read as one word
    return max(min(25, (width - margin) / width_of(note, 1)), 16)


def _inked(face: Card, drawing: Markup) -> Markup:
    return tag("g", drawing, fill=RED if face.is_red else INK, cls=f"kt-suit-{SUITS[face.suit]}")


def _index(face: Card, x: float, y: float, size: float) -> Markup:
    label = rank_label(face.rank)
    return tag("text", label, x=x, y=y, font_size=size, font_weight=700, text_anchor="middle")


def _suit(face: Card, x: float, y: float, scale: float) -> Markup:
    return tag("path", d=_SUIT_PATHS[face.suit], transform=f"translate({x} {y}) scale({scale})")


# A card in a scene: what every layout shares

PICKED, MISTAKEN = "#6cc7ff", "#ff7a6b"


class Theme(NamedTuple):
    """How cards look."""

    marks_hidden: bool = False
    """Whether a card that is known, but lies face down, is told apart."""
    gold_targets: bool = False
    """Whether a card to tap is ringed in gold. Where nearly all are, a faint edge will do."""
    least_for_tag: float = 0
    least_for_became: float = 0
    """The least width of a card that carries a word, or what a wild card stands for."""
    ink: bool = False
    """For a printer that has only black: outlines, and nothing lit."""


TABLE = Theme(marks_hidden=True, gold_targets=True, least_for_became=29)
CLOSEUP = Theme(least_for_tag=36, least_for_became=45)
PAPER = Theme(ink=True)


def line_hue(scene: Scene, name: str) -> str | None:
    names = list(scene.layout.lines)
    return HUES[names.index(name) % len(HUES)] if name in names else None


def card_in(
    scene: Scene,
    slot: Slot,
    box: Box,
    seat: int | None = None,
    *,
    theme: Theme = TABLE,
    dim: bool = False,
    struck: bool = False,
    label: str = "",
) -> Markup:
    """A card of a seat's, or of the middle, with all that the scene has to say about it."""
    struck = struck or slot in scene.struck
    face = None if slot in scene.face_down else slot
    note = scene.notes.on(face) if face and box.width >= theme.least_for_tag else ""
    became = _stands_for(scene, face) if face and box.width >= theme.least_for_became else None
    if theme.ink:
        return printed(face, box, note, became, struck)
    if slot is None:
        return card(None, box, dim=dim or struck)
    light, value = scene.spotlight, scene.targets.cards.get(slot)
    lit = slot in light.cards
    # When a whole hand is lit, the cards that it passed over step back.
    whole_hand = len(light.cards) >= 5 and (not scene.step or bool(light.seats or light.lines))
    could_use = seat is None or seat in light.seats or not scene.step
    hidden = _hidden_mark(scene, slot, seat) if theme.marks_hidden else ""
    if hidden == "frame" and scene.you is not None:
        note = note or HIDDEN
    if note and not became and theme == TABLE and not _has_room(note, box):
        note = STAR if slot in scene.notes.tags and note != "down" else ""
    drawing = card(
        face,
        box,
        note=note,
        became=became,
        hidden=hidden,
        lit=lit,
        dim=dim or (whole_hand and could_use and not lit and value is None),
        struck=struck,
        target=value is not None and theme.gold_targets,
    )
    if value is None:
        return drawing
    edge = faint_edge(box.inset(-2.2))
    if theme.gold_targets:  # the gaps round a card take its taps too
        reach = min(max(FINGER - box.width, 0) / 2, 3)
        edge = rect(box.inset(-reach, 0), fill="none", pointer_events="all")
    return tappable([drawing, edge], box, label or slot.name, scene.targets, value)


def _has_room(note: str, box: Box) -> bool:
    scale = box.height / HEIGHT
    size = _note_size(note, round(box.width / scale)) * scale
    return size >= SMALLEST and (width_of(note, size) <= box.width + 1 or box.width >= 40)


def has_dark_marks(scene: Scene) -> bool:
    """Whether any card on a table has the corner or the edge which says that it lies face down."""
    table = scene.table
    marks = {_hidden_mark(scene, card, None) for card in known(table.board)}
    for number, seat in enumerate(table.seats):
        marks |= {_hidden_mark(scene, card, number) for card in known(seat.cards)}
    return bool(marks & {"corner", "frame"})


def _hidden_mark(scene: Scene, face: Card, seat: int | None) -> str:
    if face in scene.table.face_up:
        return ""
    if _looks_face_up(scene, seat):
        return "frame"
    return "corner" if scene.you is None else "plain"


def _looks_face_up(scene: Scene, seat: int | None) -> bool:
    """Whether a known card here could be taken for one that everybody sees."""
    if seat is None:
        return scene.you is None
    was_passed = scene.you not in (None, seat) and not scene.table.teams
    return was_passed or bool(scene.table.exposed)


def _stands_for(scene: Scene, wild: Card) -> Card | None:
    """Nothing, for a wild card in the middle that two hands use in different ways."""
    meanings = {meaning for held, meaning in scene.spotlight.became if held == wild}
    return meanings.pop() if len(meanings) == 1 else None


def tappable(drawing: Child, box: Box, label: str, targets: Targets, value: str) -> Markup:
    """A button, which is marked once it has been picked."""
    picked, mistaken = value in targets.picked, value in targets.mistaken
    return tag(
        "g", drawing, (picked or mistaken) and _mark(box, mistaken),
        role="button", tabindex=0, aria_label=label,
        aria_pressed=str(picked).lower() if targets.toggles else None,
        cls=None if targets.toggles else "kt-choice",  # quick picks must not wait for one another
        data_id=targets.action, data_action=targets.action, data_value=value,
    )  # fmt: skip


def faint_edge(box: Box) -> Markup:
    dashes = {"stroke": MIST, "stroke_width": 1.2, "stroke_dasharray": "5 4"}
    return rect(box, 8, fill="none", **dashes, cls="kt-target")


def _mark(box: Box, mistaken: bool) -> Markup:
    """A ring, with a cross or a dot so that its colour is not all that tells."""
    colour, x, y = MISTAKEN if mistaken else PICKED, box.right - 5, box.y + 5
    sign = f"M{x - 3.5:.1f} {y - 3.5:.1f}l7 7m0 -7l-7 7" if mistaken else f"M{x:.1f} {y:.1f}h0.1"
    return join(
        rect(box.inset(-1), 7, fill="none", stroke=colour, stroke_width=4),
        tag("circle", cx=x, cy=y, r=8, fill=colour),
        tag("path", d=sign, stroke=INK, stroke_width=2 if mistaken else 7, stroke_linecap="round"),
    )
