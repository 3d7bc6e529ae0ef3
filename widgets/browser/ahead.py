"""A screen's first pages, rendered when a site is built, so that it answers before Python does."""

import json
import re
from typing import Any

from widgets.notebook.panel import Panel
from widgets.screens.base import Screen, save

MOST_STATES = 700
WIDTHS = "narrow", "wide"
_PIECE = re.compile(r"(?=<(?:g|p|div|svg|details)[ >])")


class _EmptyDevice(dict[str, Any]):
    """Notes what is looked for, since a device that has any of it needs other pages."""

    def __init__(self) -> None:
        self.asked: set[str] = set()

    def get(self, key: str, default: Any = None) -> Any:
        self.asked.add(key)
        return default


class Pieces:
    """Pages that are much alike, each as a list of places in one list of pieces."""

    def __init__(self) -> None:
        self.places: dict[str, int] = {}

    def of(self, page: str) -> list[int]:
        return [self.places.setdefault(piece, len(self.places)) for piece in _PIECE.split(page)]


def ahead(panel: Panel) -> dict[str, Any]:
    """What a page needs to stand in for a screen that a newcomer sees."""
    panel.from_device(device := _EmptyDevice())
    traits = {"label": panel.screen.label, "link": panel.link, "twin": panel.twin}
    return {"traits": traits, **_explored(panel.screen.state), "reads": sorted(device.asked)}


def _explored(first: Screen) -> dict[str, Any]:
    """Each state has its page at each width, what the device keeps, and where its moves lead."""
    fresh, pieces = first.for_device(), Pieces()
    looks_alike = len({first.on_resize(width).render() for width in WIDTHS}) == 1
    widths = WIDTHS[:1] if looks_alike else WIDTHS
    found, numbers, states = [first], {json.dumps(save(first)): 0}, []
    for screen in found:  # it grows, breadth first
        pages = {width: pieces.of(str(screen.on_resize(width).render())) for width in widths}
        keep = {key: kept for key, kept in screen.for_device().items() if kept != fresh.get(key)}
        moves = {}
        for action, value in screen.first_moves():
            after = screen.update(action, value)
            if (key := json.dumps(save(after))) not in numbers and len(found) < MOST_STATES:
                numbers[key] = len(found)
                found.append(after)
            if key in numbers:
                moves[f"{action} {value}"] = numbers[key]
        states.append({"pages": pages, "moves": moves} | ({"keep": keep} if keep else {}))
    return {"pieces": [*pieces.places], "states": states}
