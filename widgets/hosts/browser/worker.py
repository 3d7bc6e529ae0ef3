"""What `worker.js` calls, to run a lesson in the browser's Python, with requests in JSON."""

import io
import json
import os
import sys
import sysconfig
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import TYPE_CHECKING, Any

from widgets.hosts.browser import cells as stand_ins
from widgets.hosts.browser.cells import CellResult, run_cells

if TYPE_CHECKING:
    from widgets.hosts.notebook.panel import Panel


class DownloadFinder:
    """The last finder that an import asks. It downloads the module, with the rest of its pack."""

    def __init__(self, packs: Mapping[str, list[str]], fetch: Callable[[str], bytes]) -> None:
        """`packs` has the modules in each zip file."""
        self.homes = {module: pack for pack, modules in packs.items() for module in modules}
        self.fetch, self.arrived = fetch, set[str]()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not (pack := self.homes.get(name)):
            return None
        folder = Path(sysconfig.get_path("purelib"))
        if pack not in self.arrived:
            from zipfile import ZipFile  # which is slow to import

            ZipFile(io.BytesIO(self.fetch(pack))).extractall(folder)
            self.arrived.add(pack)
            sys.path_importer_cache.clear()  # `invalidate_caches` would start a download
        # Its package may have come early, and be somewhere else.
        return PathFinder.find_spec(name, [str(folder.joinpath(*name.split(".")[:-1]))])


class OpenLesson:
    """A screen goes by its place among those that the cells show."""

    def __init__(self, cells: list[CellResult]) -> None:
        from widgets.hosts.notebook.panel import Panel  # only now are the stand-ins in place

        self.cells = cells
        shown = (value for cell in self.cells for value in cell.shown)
        self.panels = [*dict.fromkeys(value for value in shown if isinstance(value, Panel))]

    def hear(self, screen: int, message: dict[str, Any]) -> list[dict[str, Any]]:
        """The news for that screen, and for any others that follow it."""
        turns = [panel.turn for panel in self.panels]
        # A message that was kept while Python loaded is for the table as it now stands.
        (asked := self.panels[screen]).receive({"turn": turns[screen], **message})
        while message.get("isRehearsed") and asked.screen.job:  # the page has shown its end
            asked.receive({"action": "work", "glance": True})
        return [
            _news(number, panel)
            for number, (panel, turn) in enumerate(zip(self.panels, turns, strict=True))
            if number == screen or panel.turn != turn or panel.outbox
        ]


def _news(screen: int, panel: "Panel") -> dict[str, Any]:
    asides, panel.outbox = panel.outbox, []
    state = {"label": panel.label, "pages": panel.pages, "turn": panel.turn}
    return {"screen": screen, "state": state, "asides": asides}


def prepare() -> None:
    os.environ["SERVER_SOFTWARE"] = "kitchen-table"
    stand_ins.install()
    if "" not in sys.path:
        sys.path.insert(0, "")  # a lesson may import the files beside it


class Worker:
    """Answers one page's requests."""

    lesson: OpenLesson

    def __init__(self, late_packs: str, fetch: Callable[[str], Any]) -> None:
        prepare()
        sys.meta_path.append(
            DownloadFinder(json.loads(late_packs), lambda pack: fetch(pack).to_bytes())
        )

    def answer(self, request: str) -> str:
        job, details = json.loads(request)
        return json.dumps(getattr(self, f"on_{job}")(**details))

    async def open_lesson(self, cells: str) -> str:
        """The one request that may wait, since a cell can."""
        self.lesson = OpenLesson(await run_cells(json.loads(cells)))
        return "null"

    def on_message(self, screen: int, message: dict[str, Any]) -> list[dict[str, Any]]:
        return self.lesson.hear(screen, message)

    def on_rule_card(self, name: str, rules: str) -> dict[str, object]:
        from kit import KitError
        from widgets.paper import rule_card
        from widgets.screens.game_links import game_named
        from widgets.screens.house_rules import with_rules

        game = None
        try:
            game = game_named(name)()
            return {"page": rule_card(with_rules(game, rules))}
        except KitError as error:
            return {"refusal": str(error), "isNoGame": game is None}
