"""Running a lesson when its site is built, for the pages that answer before Python does."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pkgutil import resolve_name
from typing import Any

from kit import GAMES, Game, KitError
from kit.teaching.training import TODAY, days_after
from widgets.hosts.browser.cells import CellResult, InertWidget, Printed, run_cells
from widgets.hosts.browser.worker import OpenLesson
from widgets.hosts.notebook.panel import GamePanel, Panel
from widgets.hosts.notebook.pictures import PICTURES
from widgets.markup import tag
from widgets.screens.codec import decode
from widgets.screens.game_links import described
from widgets.screens.offer import on_offer
from widgets.screens.screen import Screen, describe_error, device_key, save

MOST_STATES = 700
MOST_FOR_A_VARIANT = 16
"""Enough for a first tap. The build pays for each of them in every recipe, and on every day."""
DAYS_AHEAD = 14
"""For how long after the build a screen that goes by the date has its pages."""
ANY_DAY = "2999-01-01"
"""In what a device is to keep, model.js puts the learner's date for it, and for the day after."""
WORK = "work", ""
WIDTHS = "narrow", "wide"
_PIECE = re.compile(r"(?=<(?:g|p|div|svg|details)[ >])")


class _EmptyDevice(dict[str, Any]):
    """Notes what is looked for, since a device that has any of it needs other pages."""

    def __init__(self, today: str = ANY_DAY) -> None:
        super().__init__({TODAY: today})
        self.asked: set[str] = set()

    def get(self, key: str, default: Any = None) -> Any:
        self.asked.add(key)
        return super().get(key, default)

    def reads(self, screen: Screen) -> list[str]:
        """A pattern for each entry that would change the screen's first page."""
        return [*(re.escape(f"{key}=") for key in sorted(self.asked)), *screen.looks_for()]


class Pieces:
    """Pages that are much alike, each as a list of places in one list of pieces."""

    def __init__(self) -> None:
        self.places: dict[str, int] = {}

    def of(self, page: str) -> list[int]:
        return [self.places.setdefault(piece, len(self.places)) for piece in _PIECE.split(page)]


def ahead(panel: Panel) -> dict[str, Any]:
    """What a page needs to stand in for a screen that a newcomer sees."""
    traits = {"label": panel.screen.label, "link": panel.link, "twin": panel.twin}
    if _goes_by_date(panel):  # every device has one, so every device waits
        return {"traits": traits, **_explored(panel.screen.state), "reads": [f"{TODAY}="]}
    panel.from_device(device := _EmptyDevice())
    if panel.chooser:  # its game is not known until the page has an address
        panel.screen.render()
        return {"traits": traits, "states": [], "reads": []}
    first = panel.screen.state
    return {"traits": traits, **_explored(first), "reads": device.reads(first)}


def for_each_game(panels: list[Panel]) -> dict[str, Any]:
    """By the link that chooses it, a game's screens as far as the first that has early moves."""
    chosen = [panel for panel in panels if isinstance(panel, GamePanel) and panel.chooser]
    last = next((panel for panel in chosen if panel.screen.first_moves()), None)
    if not (last and last.chooser):
        return {}

    def first_pages(panel: GamePanel, game: Game) -> dict[str, Any]:
        (device := _EmptyDevice()).asked.add(device_key(game, "rules"))
        return _first_pages(panel.screen_for(game), device)

    # The kit's games have lessons of their own, and long work in every recipe would take minutes.
    is_long = WORK in last.screen.first_moves()
    offered = (game for game in on_offer().values() if (game.slug in GAMES) == is_long)
    games = {game.link: game.kind() for game in offered}
    if not is_long or type(last.chooser.screen.start_from) in GAMES.values():
        games[""] = last.chooser.screen.start_from
    wanted = {panels.index(panel): panel for panel in chosen[: chosen.index(last) + 1]}
    return {
        link: {
            "game": described(game),
            "screens": {place: first_pages(panel, game) for place, panel in wanted.items()},
        }
        for link, game in games.items()
    }


def for_each_day(panels: list[Panel]) -> dict[str, Any]:
    """By the date, the screens that go by it. Somewhere it is still yesterday."""
    dated = {at: panel.screen.state for at, panel in enumerate(panels) if _goes_by_date(panel)}
    days = (days_after(str(date.today()), count) for count in range(-1, DAYS_AHEAD + 1))
    return {
        day: {"screens": {at: _first_pages(each, _EmptyDevice(day)) for at, each in dated.items()}}
        for day in days
        if dated
    }


def _goes_by_date(panel: Panel) -> bool:
    one, other = (panel.screen.state.from_device({TODAY: day}) for day in (ANY_DAY, "2000-01-01"))
    return bool(save(one) != save(other))


def _first_pages(screen: Screen, device: _EmptyDevice) -> dict[str, Any]:
    """Those of one variant. If they take long work, that is left to `after_long_work`."""
    first = screen.from_device(device)
    if WORK in first.first_moves():
        kind = f"{type(first).__module__}:{type(first).__name__}"
        return {"unexplored": [kind, save(first), device[TODAY]], "reads": device.reads(first)}
    return {**_explored(first, MOST_FOR_A_VARIANT), "reads": device.reads(first)}


def after_long_work(kind: str, saved: dict[str, Any], today: str) -> dict[str, Any]:
    """The pages of an 'unexplored' screen. The build's own Python is five times as quick."""
    first = decode(resolve_name(kind), saved).from_device(_EmptyDevice(today))
    return _explored(first, MOST_FOR_A_VARIANT)


def _explored(first: Screen, most: int = MOST_STATES) -> dict[str, Any]:
    """Each state has its page at each width, what the device keeps, and where its moves lead."""
    fresh, pieces = first.for_device(), Pieces()
    looks_alike = len({first.on_resize(width).render() for width in WIDTHS}) == 1
    widths = WIDTHS[:1] if looks_alike else WIDTHS
    found, numbers, states = [first], {json.dumps(save(first)): 0}, []
    for screen in found:  # it grows, breadth first
        pages = {width: pieces.of(str(screen.on_resize(width).render())) for width in widths}
        keep = {key: kept for key, kept in screen.for_device().items() if kept != fresh.get(key)}
        moves, before = {}, save(screen)
        for action, value in screen.first_moves():
            after = _after(screen, action, value)
            saved = save(after)  # which may leave out what the move changed
            key = str(after.render()) if saved == before else json.dumps(saved)
            if key not in numbers and len(found) < most:
                numbers[key] = len(found)
                found.append(after)
            if key in numbers:
                moves[f"{action} {value}"] = numbers[key]
        states.append({"pages": pages, "moves": moves} | ({"keep": keep} if keep else {}))
    return {"pieces": [*pieces.places], "states": states}


def _after(screen: Screen, action: str, value: str) -> Screen:
    """With any refusal said, and any long work done."""
    try:
        after = (replace(screen, notice="") if screen.notice else screen).update(action, value)
    except KitError as refusal:
        return replace(screen, notice=str(refusal))
    while after.job:
        after = after.update(*WORK)
    return after


FORMS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}


async def rehearse(sources: list[str]) -> dict[str, Any]:
    """Each cell's outputs and errors, and each screen's first pages."""
    lesson, screens = OpenLesson(await run_cells(sources)), []
    for panel in lesson.panels:
        try:
            screens.append(ahead(panel))
        except Exception as error:
            cell = next(ran for ran in lesson.cells if any(shown is panel for shown in ran.shown))
            cell.errors.append(error)
            screens.append({})
    errors = (error for cell in lesson.cells for error in cell.errors)
    missing = {error.name for error in errors if isinstance(error, ModuleNotFoundError)}
    cells = [
        {"outputs": [*_outputs(cell, lesson.panels)], "errors": [*map(describe_error, cell.errors)]}
        for cell in lesson.cells
    ]
    lacks = sorted(map(str, missing)) + (["ipywidgets"] if InertWidget.was_used else [])
    panels = lesson.panels if all(screens) else []
    variants = for_each_game(panels) or for_each_day(panels)
    return {"cells": cells, "screens": screens, "variants": variants, "lacks": lacks}


def _outputs(cell: CellResult, panels: list[Panel]) -> Iterator[dict[str, Any]]:
    for value in cell.shown:
        if isinstance(value, Panel):
            yield {"screen": panels.index(value)}
        elif not isinstance(value, InertWidget):
            yield {"data": _bundle(value)}
    if any(isinstance(value, InertWidget) for value in cell.shown):
        yield {"needs_jupyter": True}


def _bundle(value: object) -> dict[str, str]:
    """A value as a notebook would save it."""
    if picture := next(
        (drawing for kind, drawing in PICTURES.items() if isinstance(value, kind)), None
    ):
        return {"text/html": tag("div", picture(value))}
    for kind, method in () if isinstance(value, type) else FORMS.items():
        if form := getattr(value, method, lambda: None)():
            return {kind: b64encode(form).decode() if isinstance(form, bytes) else str(form)}
    return {"text/plain": value if isinstance(value, Printed) else repr(value)}
