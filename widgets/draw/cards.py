"""Cards, with one big rank and one big suit, and how each theme paints a scene's."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from kit.engine.cards import SUITS, Card, Slot, rank_label
from kit.teaching.scene import Scene, Targets
from widgets.draw.svg import GOLD, HUES, INK, MIST, Box, rect, text
from widgets.markup import Child, join, tag

WIDTH, HEIGHT = 60, 84
TALL = HEIGHT / WIDTH
SMALLEST_CARD = 29
"""The width at which the word on a card is as small as text may be."""
RED, BACK = "#c21f24", "#27499c"
_CARD = Box(0, 0, WIDTH, HEIGHT)
_FOOTPRINT = rect(_CARD, fill="none", pointer_events="all")  # takes the tap while the card flies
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
) -> Markup:
    """A card in a box. `hidden`, 'corner' or 'frame', marks a known card that lies face down."""
    place = f"translate({box.x:.1f} {box.y:.1f}) scale({box.width / WIDTH:.4f})"
    drawing = _card(slot, note, became, hidden, lit, dim, struck, target)
    # For motion.js. These say no more than the drawing does.
    facts = f' data-card="{slot!r}"' if slot else ""
    if hidden or not slot:
        facts += ' data-down=""'
    if struck:
        facts += ' data-struck=""'
    return Markup(
        f'<g class="kt-card" transform="{place}"{facts}>'
        f'{_FOOTPRINT}<g pointer-events="none">{drawing}</g></g>'
    )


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


@lru_cache(maxsize=1024)
def _card(
    slot: Slot,
    note: str,
    became: Slot,
    hidden: str,
    lit: bool,
    dim: bool,
    struck: bool,
    target: bool,
) -> Markup:
    ring = {"fill": "none", "stroke": GOLD}
    return join(
        rect(_CARD._replace(y=2), 7, fill="#000", opacity=0.25),
        _face(slot, note, became, hidden) if slot else _back(),
        (dim or struck) and rect(_CARD, 7, fill="#0d3f2e", opacity=0.42),
        struck and tag("path", d="M7 77L53 7", stroke=INK, stroke_width=3, stroke_linecap="round"),
        lit and rect(_CARD, 7, stroke_width=5.5, cls="kt-lit", **ring),
        target
        and rect(
            _CARD.inset(-1.5), 8, stroke_width=3, stroke_dasharray="7 4", cls="kt-target", **ring
        ),
    )


def _back() -> Markup:
    lattice = "M30 20L44 42L30 64L16 42ZM30 31L37 42L30 53L23 42Z"
    return join(
        rect(_CARD, 7, fill="#fff"),
        rect(_CARD.inset(3), 5, fill=BACK, cls="kt-back"),
        tag("path", d=lattice, fill="none", stroke="#a9bff0", stroke_width=2),
    )


def _face(face: Card, note: str, became: Slot, hidden: str) -> Markup:
    tagged = bool(note or became)
    paper = rect(_CARD, 7, fill="#fff", cls="kt-face")
    if hidden == "frame":
        paper = rect(_CARD.inset(2.5), 6, fill="#c5d3f2", stroke=BACK, stroke_width=5)
    elif hidden:
        paper += tag("path", d="M48 0H53Q60 0 60 7V12Z", fill=BACK)
    index = _index(face, 30, 29, 32) + _suit(face, 30, 44.5, 1.15)
    if not tagged:
        return paper + _inked(face, _index(face, 30, 39, 40) + _suit(face, 30, 61, 1.55))
    band = tag("path", d="M0 59H60V77Q60 84 53 84H7Q0 84 0 77Z", fill="#ffe08a")
    if became:
        equals = tag("text", "=", x=1, y=80, font_size=25, fill=INK)
        label = equals + _inked(became, _index(became, 29, 80, 25) + _suit(became, 50.5, 71, 0.78))
    else:
        label = text(note, Box(0, 59, 60, 25), 25, fill=INK)
    return join(paper, _inked(face, index), band, label)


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


TABLE = Theme(marks_hidden=True, gold_targets=True)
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
    hidden = ""
    if theme.marks_hidden and slot not in scene.table.face_up:
        hidden = "frame" if _looks_face_up(scene, seat) else "corner"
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
    edge = None if theme.gold_targets else faint_edge(box.inset(-2.2))
    return tappable([drawing, edge], box, label or slot.name, scene.targets, value)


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
