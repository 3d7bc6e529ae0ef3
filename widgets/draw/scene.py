"""Everything that one picture of a table is made from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from markupsafe import Markup

from kit.cards import Card, Slot
from kit.engine.decision import Decision
from kit.engine.layout import Layout, Notes
from kit.engine.steps import Step
from kit.engine.table import Table
from widgets.draw import cards
from widgets.draw.svg import HUES, Box, clickable


@dataclass(frozen=True)
class Targets:
    """What can be clicked, each with the value that it sends to the action."""

    cards: Mapping[Card, str] = field(default_factory=dict)
    lines: Mapping[str, str] = field(default_factory=dict)
    seats: Mapping[int, str] = field(default_factory=dict)
    action: str = "choose"

    @classmethod
    def of(cls, decision: Decision, layout: Layout) -> "Targets":
        lines = {name: name for name in layout.lines if name in decision.options}
        return cls(decision.cards, lines, decision.seats)

    def __bool__(self) -> bool:
        return bool(self.cards or self.lines or self.seats)


@dataclass(frozen=True)
class Chances:
    """Odds to write on the table, already in words."""

    seats: Mapping[int, str] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)
    whose: str = ""


@dataclass(frozen=True)
class Scene:
    step: Step
    you: int | None
    narrow: bool
    targets: Targets
    chances: Chances | None
    notes: Notes

    @property
    def table(self) -> Table:
        return self.step.table

    @cached_property
    def layout(self) -> Layout:
        return self.step.game.layout

    def line_hue(self, name: str) -> str | None:
        names = list(self.layout.lines)
        return HUES[names.index(name) % len(HUES)] if name in names else None

    def may_tap(self, slots: Iterable[Slot]) -> bool:
        return any(slot in self.targets.cards for slot in slots)

    def card(
        self, slot: Slot, box: Box, seat: int | None = None, dim: bool = False, struck: bool = False
    ) -> Markup:
        """A card of a seat's, or of the middle, with all that this scene has to say about it."""
        if slot is None:
            return cards.card(None, box, dim=dim or struck)
        light, choice = self.step.spotlight, self.targets.cards.get(slot)
        lit = slot in light.cards
        # When a whole hand is lit, the cards that it passed over step back.
        whole_hand = len(light.cards) >= 5 and bool(light.seats or light.lines)
        passed_over = whole_hand and not lit and (seat is None or seat in light.seats)
        marking = "frame" if seat is None and self.you is None else "corner"
        drawing = cards.card(
            slot,
            box,
            note=self.notes.on(slot),
            became=dict(light.became).get(slot),
            hidden="" if slot in self.table.face_up else marking,
            lit=lit,
            dim=dim or passed_over,
            struck=struck,
            target=choice is not None,
        )
        if choice is None:
            return drawing
        return clickable(drawing, slot.name, self.targets.action, choice)
