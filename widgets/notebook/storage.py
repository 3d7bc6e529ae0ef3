"""Hands in progress, kept beside the kernel so that a reload can return to them.

The browser holds only random names for its tab. A play code would give it the hidden cards.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

MOST_KEPT = 10_000
MOST_EARLIER = 30


class StateFile:
    """One screen's saved state in one tab. A disk that fails costs the resume, and nothing else.

    A duplicated tab can't tell itself from a reloaded one. So every load takes a new name, and
    starts from what was kept under its `earlier` names, the latest first.
    """

    def __init__(self, tab: object, *screen: object, earlier: Sequence[object] = ()) -> None:
        self.path = _path(tab, *screen)
        self.latest: object = None
        self.is_refused = False
        self.earlier = [_path(name, *screen) for name in earlier[:MOST_EARLIER]]

    def recall(self) -> dict[str, Any] | None:
        for path in self.path, *self.earlier:
            with suppress(OSError):
                return _read(path.read_bytes())
        return None

    def keep(self, saved: dict[str, Any] | None) -> None:
        if saved is not None and saved != self.latest:
            with suppress(OSError):
                if self.latest is None:
                    self.make_room()
                # A kernel can be ended at any moment, and half a file would lose the hand.
                draft = self.path.with_suffix(".draft")
                draft.write_text(json.dumps(saved), "ascii")
                draft.replace(self.path)
                self.latest = saved
            self.is_refused = self.latest is not saved

    def make_room(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if len(os.listdir(self.path.parent)) >= MOST_KEPT:  # noqa: PTH208
            files = self.path.parent.glob("?" * 64 + ".*")
            for old in sorted(files, key=lambda file: file.stat().st_mtime)[: -MOST_KEPT // 2]:
                old.unlink(missing_ok=True)


def _usual_folder() -> Path:
    from platformdirs import user_cache_path  # a browser has no use for it

    return user_cache_path("kitchen-table") / "hands"


def _path(*identity: object) -> Path:
    folder = os.environ.get("KITCHEN_TABLE_STATE") or _usual_folder()
    return Path(folder, sha256(ascii(identity).encode()).hexdigest() + ".json")


def _read(content: bytes) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(saved := json.loads(content), dict):
            return saved
    return None
