"""A class on disk, from which `--resume` carries on.

It is one JSON text in an SQLite file. SQLite makes each write whole or not at all, waits for the
disk, and holds a lock that ends with the process, by which a class is known to be running.
"""

import contextlib
import errno
import json
import os
import sqlite3
import time
from pathlib import Path
from typing import Any
from zlib import crc32

from widgets.classroom.results_file import sync_folder
from widgets.server.errors import CannotStart

VERSION = 1
LOCK_SECONDS = 0.25  # long enough for another command to finish looking at the file


class Record:
    pattern, noun = ".kitchen-table-{room}.sqlite", "class"
    consolation = " Its CSV file still has the votes that were written there."

    def __init__(self, path: Path) -> None:
        self.path = path
        self._database: sqlite3.Connection | None = None
        self._latest = b""

    @classmethod
    def of_room(cls, room: str, folder: Path) -> "Record":
        return cls(folder / cls.pattern.format(room=room))

    @classmethod
    def all_in(cls, folder: Path) -> list["Record"]:
        return [cls(path) for path in sorted(folder.glob(cls.pattern.format(room="*")))]

    def recall(self) -> dict[str, Any]:
        """What was kept last. The class is ours from now until `close`."""
        try:
            return self._read()
        except (sqlite3.Error, ValueError, TypeError) as error:
            self.close()
            raise self._unreadable(error) from None

    def keep(self, saved: dict[str, Any]) -> None:
        """Return only when this is on the disk. Otherwise raise OSError, and keep what was."""
        text = json.dumps(saved).encode()
        try:
            if self._database is None or not self.path.exists():
                self._database = self._create()
            if text != self._latest:
                row = text, crc32(text), time.time()
                self._database.execute("REPLACE INTO class VALUES (1, ?, ?, ?)", row)
        except sqlite3.Error as error:
            self._latest = b""  # so that only a real write can show that there is room again
            full = _is(error, sqlite3.SQLITE_FULL)
            why = "the disk is full" if full else "the disk refused the write, and may be full"
            raise OSError(errno.ENOSPC if full else errno.EIO, why) from error
        self._latest = text

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
        self._database, self._latest = None, b""

    def discard(self) -> None:
        self.close()
        for ending in ("", "-wal", "-journal"):
            with contextlib.suppress(OSError):
                Path(f"{self.path}{ending}").unlink()

    @property
    def damaged(self) -> CannotStart:
        return CannotStart(
            f"{self.path.name} is damaged, so its {self.noun} can't be resumed.{self.consolation}"
        )

    def _connect(self) -> sqlite3.Connection:
        self._database = sqlite3.connect(self.path, timeout=LOCK_SECONDS, isolation_level=None)
        # macOS takes fullfsync to mean what other systems mean by a plain one.
        for setting in ("locking_mode = EXCLUSIVE", "synchronous = FULL", "fullfsync = ON"):
            self._database.execute(f"PRAGMA {setting}")
        return self._database

    def _create(self) -> sqlite3.Connection:
        self.close()
        # It holds the presenter's secret. SQLite gives its log the same permissions.
        os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        try:
            database = self._connect()
            database.executescript(
                f"PRAGMA user_version = {VERSION}; PRAGMA journal_mode = WAL;"
                "CREATE TABLE class (id INTEGER PRIMARY KEY, json BLOB, checksum INTEGER, at REAL)"
            )
        except sqlite3.Error:
            self.discard()
            raise
        sync_folder(self.path.parent)
        return database

    def _read(self) -> dict[str, Any]:
        database = self._connect()
        if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise CannotStart(
                f"{self.path.name} comes from a newer Kitchen Table. Upgrade to resume its "
                f"{self.noun}."
            )
        text, checksum = database.execute("SELECT json, checksum FROM class").fetchone()
        if crc32(text) != checksum:
            raise self.damaged
        self._latest = text
        return dict(json.loads(text))

    def _unreadable(self, error: Exception) -> CannotStart:
        if isinstance(error, CannotStart):
            return error
        if _is(error, sqlite3.SQLITE_BUSY):
            room = self.path.stem.rpartition("-")[2]
            return CannotStart(
                f"The {self.noun} in room {room} is still running. Use its window, or stop it "
                "first."
            )
        if _is(error, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR):
            return CannotStart(
                f"{self.path.name} can't be opened. It may be another user's, or its disk may be "
                "full or read-only."
            )
        return self.damaged


def _is(error: Exception, *codes: int) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in codes  # the low byte is the kind
