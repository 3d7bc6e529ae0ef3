"""A class or a night on disk, from which `--resume` carries on.

It is JSON in one SQLite file, cut into rows so that a write holds only what has changed. SQLite
makes each write whole or not at all, and its lock shows that the room is running. With a rollback
journal, unlike a write-ahead log, the file itself has every write that has finished.
"""

import contextlib
import errno
import json
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias
from zlib import crc32

from widgets.classroom.results_file import sync_folder
from widgets.server.errors import CannotStart

VERSION = 2
NAMES = {"class": ".kitchen-table-{}.sqlite", "night": ".kitchen-night-{}.sqlite"}
DEPTH = 3  # deep enough to give each round, person and vote a row of its own
LOCK_SECONDS = 0.25  # long enough for another command to finish looking at the file
# macOS takes fullfsync to mean what other systems mean by a plain one.
SETTINGS = "locking_mode = EXCLUSIVE", "synchronous = FULL", "fullfsync = ON"
SCHEMA = (
    "CREATE TABLE part (place TEXT UNIQUE, json BLOB)",
    "CREATE TABLE seal (id INTEGER PRIMARY KEY, checksum INTEGER, at REAL)",
    f"PRAGMA user_version = {VERSION}",
)
PUT = "INSERT INTO part VALUES (?, ?) ON CONFLICT (place) DO UPDATE SET json = excluded.json"
Place: TypeAlias = tuple[str | int, ...]
"""The keys that lead to a part."""


class Record:
    def __init__(self, noun: str, room: str, folder: Path) -> None:
        self.noun, self.room, self.path = noun, room, folder / NAMES[noun].format(room)
        self._database: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None
        self._parts: dict[Place, Any] = {}
        self._checksums: dict[Place, int] = {}
        """The seal is their sum, so a row that is lost or out of date shows too."""

    @classmethod
    def all_in(cls, noun: str, folder: Path) -> list["Record"]:
        paths = sorted(folder.glob(NAMES[noun].format("*")))
        return [cls(noun, path.stem.split("-", 2)[2], folder) for path in paths]

    def recall(self) -> dict[str, Any]:
        """What was kept last. The room is ours from now until `close`."""
        try:
            return self._read()
        except (sqlite3.Error, OSError, ValueError, TypeError, LookupError) as error:
            self.close()
            raise self._unreadable(error) from None

    def keep(self, saved: dict[str, Any], *, even_unchanged: bool = False) -> None:
        """Return only when this is on the disk. Otherwise raise OSError, and keep what was.

        Nothing in `saved` may be changed in place afterwards, since the next is compared with it.
        """
        try:
            self._write(self._still_open() or self._create(), saved, even_unchanged)
        except sqlite3.Error as error:
            full = _is(error, sqlite3.SQLITE_FULL)
            why = "the disk is full" if full else "the disk refused the write, and may be full"
            raise OSError(errno.ENOSPC if full else errno.EIO, why) from error

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
        self._database, self._parts, self._checksums = None, {}, {}

    def discard(self) -> None:
        self.close()
        for ending in ("", "-wal", "-journal"):
            with contextlib.suppress(OSError):
                Path(f"{self.path}{ending}").unlink()

    def _connect(self) -> sqlite3.Connection:
        self._file = self.path.stat()
        self._database = sqlite3.connect(self.path, timeout=LOCK_SECONDS, isolation_level=None)
        for setting in SETTINGS:
            self._database.execute(f"PRAGMA {setting}")
        return self._database

    def _still_open(self) -> sqlite3.Connection | None:
        """None if the file was deleted or replaced, after which no write would reach its name."""
        if self._file and self.path.exists() and os.path.samestat(self._file, self.path.stat()):
            return self._database
        return None

    def _create(self) -> sqlite3.Connection:
        self.discard()
        # It holds the host's secret. SQLite gives its journal the same permissions.
        os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        sync_folder(self.path.parent)
        return self._connect()

    def _write(self, database: sqlite3.Connection, saved: dict[str, Any], anyway: bool) -> None:
        before, parts = self._parts, dict(_cut(saved))
        changed = [place for place in parts if place not in before or before[place] != parts[place]]
        gone = before.keys() - parts.keys()
        if not (changed or gone or anyway):
            return
        rows = [(json.dumps(place), json.dumps(parts[place]).encode()) for place in changed]
        checksums = self._checksums | dict(zip(changed, map(_checksum, rows), strict=True))
        for place in gone:
            del checksums[place]
        if not before:
            database.execute("PRAGMA journal_mode = DELETE")
        with database:
            database.execute("BEGIN")
            if not before:  # a new file, or one of version 1
                for statement in ("DROP TABLE IF EXISTS class", *SCHEMA):
                    database.execute(statement)
            for place in gone:
                database.execute("DELETE FROM part WHERE place = ?", [json.dumps(place)])
            database.executemany(PUT, rows)
            seal = sum(checksums.values()), time.time()
            database.execute("REPLACE INTO seal VALUES (1, ?, ?)", seal)
        self._parts, self._checksums = parts, checksums

    def _read(self) -> dict[str, Any]:
        _check_log(self.path)
        database = self._connect()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise CannotStart(
                f"{self.path.name} comes from a newer Kitchen Table. Upgrade to resume its "
                f"{self.noun}."
            )
        if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise ValueError("The pages don't fit together.")
        if version == 1:
            return _first_version(database)
        rows = database.execute("SELECT place, json FROM part ORDER BY rowid").fetchall()
        checksums = list(map(_checksum, rows))
        if database.execute("SELECT checksum FROM seal").fetchall() != [(sum(checksums),)]:
            raise ValueError("The rows don't match their seal.")
        database.execute("BEGIN EXCLUSIVE").execute("COMMIT")  # the lock outlasts it
        self._parts = {tuple(json.loads(place)): json.loads(text) for place, text in rows}
        self._checksums = dict(zip(self._parts, checksums, strict=True))
        return _joined(self._parts)

    def _unreadable(self, error: Exception) -> CannotStart:
        if isinstance(error, CannotStart):
            return error
        if _is(error, sqlite3.SQLITE_BUSY):
            return CannotStart(
                f"The {self.noun} in room {self.room} is still running. Use its window, or stop it "
                "first."
            )
        out_of_reach = sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR
        if isinstance(error, OSError) or _is(error, *out_of_reach):
            return CannotStart(
                f"{self.path.name} can't be opened. It may be another user's, or its disk may be "
                "full or read-only."
            )
        return CannotStart(
            f"{self.path.name} is damaged, so its {self.noun} can't be resumed. If it is a copy, "
            "copy every file whose name starts the same way. A CSV file keeps what it has."
        )


def _cut(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Each part with its place. A dict or a list comes empty, and then its contents."""
    if len(place) == DEPTH or not isinstance(value, dict | list):
        yield place, value
        return
    yield place, type(value)()
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from _cut(item, (*place, key))


def _joined(parts: dict[Place, Any]) -> dict[str, Any]:
    whole = {place: part.copy() if part in ({}, []) else part for place, part in parts.items()}
    for place, part in list(whole.items())[1:]:
        if isinstance(holder := whole[place[:-1]], list):
            holder.append(part)
        else:
            holder[place[-1]] = part
    return dict(whole[()])


def _checksum(row: tuple[str, bytes]) -> int:
    place, text = row
    return crc32(text, crc32(bytes(place, "utf-8")))


def _first_version(database: sqlite3.Connection) -> dict[str, Any]:
    """One text, which the next write replaces with rows."""
    text, checksum = database.execute("SELECT json, checksum FROM class").fetchone()
    if crc32(text) != checksum:
        raise ValueError("The text doesn't match its checksum.")
    saved = dict(json.loads(text))
    over = "night" in saved and saved["night"]["is_over"]
    if isinstance(results := saved["results"], str):  # a night's, which was always in its folder
        results = {"path": Path(results).name, "separator": ",", "ours": []}
    return saved | {
        "over": over,
        "ended": saved["ended"] or over,
        "closed": False,
        "results": results,
    }


def _check_log(path: Path) -> None:
    """Version 1 left its latest writes in a log, which SQLite reads up to any damage, in silence.

    See "WAL File Format" at sqlite.org/fileformat.html. Opening uses the log up, so open a copy.
    """
    log_path = Path(f"{path}-wal")
    if not log_path.exists():
        return
    log, header, frame = log_path.read_bytes(), 32, 24 + 4_096
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(log_path, folder)
        with contextlib.closing(sqlite3.connect(shutil.copy(path, folder))) as copy:
            _, frames_read, _ = copy.execute("PRAGMA wal_checkpoint").fetchone()
    for at in range(header + max(frames_read, 0) * frame, len(log) - frame + 1, frame):
        ends_a_write = any(log[at + 4 : at + 8])
        # Frames that are left from an earlier use of the log differ in both of its salts.
        is_current = log[at + 8 : at + 12] == log[16:20] or log[at + 12 : at + 16] == log[20:24]
        if ends_a_write and is_current:
            raise ValueError("The log has writes that can't be read.")


def _is(error: Exception, *codes: int) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in codes  # the low byte is the kind
