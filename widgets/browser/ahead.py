"""A screen's first pages, rendered when a site is built, so that it answers before Python does."""

import json
import re
from typing import Any

from widgets.notebook.panel import Panel
from widgets.screens.base import LiveScreen, Screen, save
from widgets.screens.screen import Screen as OldScreen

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
    """Each state has its page at each width, what the device keeps, and where its moves lead."""
    device, pieces = _EmptyDevice(), Pieces()
    panel.from_device(device)
    if isinstance(panel.screen, LiveScreen):
        traits = {"label": panel.screen.label, "link": panel.link, "twin": panel.twin}
        return {"traits": traits, "reads": sorted(device.asked), **_explored(panel.screen.state)}
    screen: OldScreen = panel.screen
    fresh = screen.for_device()
    widths = WIDTHS if len({_page(screen, width) for width in WIDTHS}) > 1 else WIDTHS[:1]
    found, numbers, states = [vars(screen)], {_key(screen): 0}, []
    for attributes in found:  # it grows, breadth first
        screen.__dict__ = dict(attributes)
        pages = {width: pieces.of(_page(screen, width)) for width in widths}
        keep = {key: value for key, value in screen.for_device().items() if value != fresh.get(key)}
        moves = {}
        for action, value in screen.first_moves():
            screen.__dict__ = dict(attributes)
            getattr(screen, f"on_{action}")(value)
            if (key := _key(screen)) not in numbers and len(found) < MOST_STATES:
                numbers[key] = len(found)
                found.append(vars(screen))
            if key in numbers:
                moves[f"{action} {value}"] = numbers[key]
        states.append({"pages": pages, "moves": moves} | ({"keep": keep} if keep else {}))
    screen.__dict__ = found[0]
    traits = {"label": screen.label, "link": panel.link, "twin": panel.twin}
    return {
        "traits": traits,
        "reads": sorted(device.asked),
        "pieces": [*pieces.places],
        "states": states,
    }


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


def _page(screen: OldScreen, width: str) -> str:
    screen.on_resize(width)
    return str(screen.render())


def _key(screen: OldScreen) -> str:
    return json.dumps(screen.save())
