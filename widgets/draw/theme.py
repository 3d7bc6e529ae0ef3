"""What every layout of a scene shares: how a card looks in it, and how a thing is tapped."""

from typing import NamedTuple

from markupsafe import Markup

from kit.cards import Card, Slot
from kit.course.scene import Scene, Targets
from widgets.draw import cards
from widgets.draw.svg import HUES, INK, MIST, Box, rect
from widgets.markup import Child, join, tag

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
        return cards.printed(face, box, note, became, struck)
    if slot is None:
        return cards.card(None, box, dim=dim or struck)
    light, value = scene.spotlight, scene.targets.cards.get(slot)
    lit = slot in light.cards
    # When a whole hand is lit, the cards that it passed over step back.
    whole_hand = len(light.cards) >= 5 and (not scene.step or bool(light.seats or light.lines))
    could_use = seat is None or seat in light.seats or not scene.step
    hidden = ""
    if theme.marks_hidden and slot not in scene.table.face_up:
        hidden = "frame" if seat is None and scene.you is None else "corner"
    drawing = cards.card(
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
