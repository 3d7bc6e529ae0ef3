"""Hands in progress, kept beside the kernel so that a reload can return to them.

The browser holds only a random name for its tab. A play code would give it the hidden cards.
"""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

MOST_KEPT = 2_000


class StateFile:
    """One screen's saved state in one tab. A disk that fails costs the resume, and nothing else."""

    def __init__(self, *identity: object) -> None:
        folder = os.environ.get("KITCHEN_TABLE_STATE") or user_cache_path("kitchen-table") / "hands"
        self.path = Path(folder, sha256(ascii(identity).encode()).hexdigest() + ".json")
        self.latest: object = None

    def recall(self) -> dict[str, Any] | None:
        with suppress(OSError, ValueError):
            if isinstance(saved := json.loads(self.path.read_text("ascii")), dict):
                return saved
        return None

    def keep(self, saved: dict[str, Any] | None) -> None:
        if saved is not None and saved != self.latest:
            with suppress(OSError):
                if self.latest is None:
                    self.make_room()
                self.path.write_text(json.dumps(saved), "ascii")
                self.latest = saved

    def make_room(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        files = list(self.path.parent.glob("?" * 64 + ".json"))
        if len(files) >= MOST_KEPT:
            for old in sorted(files, key=lambda file: file.stat().st_mtime)[: MOST_KEPT // 2]:
                old.unlink(missing_ok=True)
