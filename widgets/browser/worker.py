"""What `worker.js` calls. Requests and answers are JSON."""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

from widgets.browser import stand_ins
from widgets.browser.cells import run_cells
from widgets.browser.latecomers import DownloadFinder
from widgets.browser.lesson import OpenLesson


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

    def on_rule_card(self, slug: str, rules: str) -> dict[str, str]:
        import kit
        from widgets.paper import rule_card
        from widgets.screens.settings import with_rules

        try:
            return {"page": rule_card(with_rules(kit.GAMES[slug](), rules))}
        except kit.KitError as error:
            return {"refusal": str(error)}
