"""How much code there is, and how much of it a tap and a hint run through.

A tap is the learner's first choice at `widgets.PlayTable`, as the browser sends it: the move, the
bots' replies, the drawing and the saving. Each is done twice, so that imports are not counted.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import kit
import widgets
from tests.bench.result import Result

ROOT = Path(kit.__file__).parents[1]
SOURCE = [path for package in ("kit", "widgets") for path in (ROOT / package).rglob("*.py")]


def files_run(game, action, seed):
    table, ran = widgets.PlayTable(game, seed=seed), set()
    table.receive({"action": "hello", "value": {"tab": f"{action}-{seed}", "width": "narrow"}})
    value = table.play.decision.options[0] if action == "choose" else ""
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code.co_filename))
    try:
        table.handle(action, value)
    finally:
        sys.setprofile(None)
    assert not table.notice, table.notice
    return len(ran & set(map(str, SOURCE)))


def measure() -> Iterator[Result]:
    lines = {path: path.read_bytes().count(b"\n") for path in SOURCE}
    engine = sum(count for path, count in lines.items() if path.parent.name == "engine")
    for job, found, most in (
        ("Lines of Python in kit/ and widgets/", sum(lines.values()), 41_000),
        ("Files of it", len(lines), 230),
        ("Lines in the longest", max(lines.values()), 600),
        ("Lines in kit/engine/", engine, 4_500),
    ):
        yield Result(job, f"{found:,}", f"{most:,}", found <= most)
    with TemporaryDirectory() as folder, patch.dict(os.environ, KITCHEN_TABLE_STATE=folder):
        for name, action, most in ("A tap", "choose", 30), ("A hint", "hint", 45):
            counts = [
                [files_run(game(), action, seed) for seed in (1, 2)][-1]
                for game in kit.GAMES.values()
            ]
            found = f"{min(counts)} to {max(counts)}"
            yield Result(f"{name}: files that run, by game", found, str(most), max(counts) <= most)
