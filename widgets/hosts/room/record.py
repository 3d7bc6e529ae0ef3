"""What a room keeps on the disk: its record, its results file, and finding them again."""

import contextlib
import errno
import json
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from zlib import crc32

from kit.engine.errors import quoted
from kit.engine.reading import matching
from widgets.hosts.network import CannotStart
from widgets.screens.codec import write_atomically, write_new


@dataclass
class ResultsFile:
    """The CSV file of a room's results. It never replaces what somebody else has written."""

    path: Path
    separator: str = ","
    ours: tuple[int, ...] = ()
    """Checksums by which the file is known as this room's own."""
    _last: tuple[bytes, object] = b"", None
    """What the file held when it was last kept, and its `_stamp` then."""

    def reserve(self, headings: bytes, *, or_beside: bool) -> None:
        """Make the file now, so that no other room can take the name."""
        make = self._make_beside if or_beside else self._make
        try:
            make(self.path, headings)
        except FileExistsError:
            taken = f"{self.path} is there already. Name a new file with --results."
            raise CannotStart(taken) from None
        except OSError as error:
            raise CannotStart(f"Results can't be saved in {self.path}: {error.strerror}.") from None

    def save(self) -> dict[str, Any]:
        path = self.path
        with contextlib.suppress(ValueError, OSError):
            path = path.relative_to(Path.cwd())  # so that the folder can be moved
        return {"path": str(path), "separator": self.separator, "ours": self.ours}

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> "ResultsFile":
        return cls(Path(saved["path"]).absolute(), saved["separator"], tuple(saved["ours"]))

    def keep(self, data: bytes) -> None:
        """If the file has gone or is somebody else's now, make a new one."""
        last, stamp = self._last
        if stamp and stamp == self._stamp() and data.startswith(last):
            # A long night's file is neither read nor written whole.
            self._add(data[len(last) :])
        else:
            self._replace(data)
        self._last = data, self._stamp()

    def keep_at_last(self, data: bytes) -> None:
        """With no time left to wait for a spreadsheet to let go of the file, use another name."""
        try:
            self.keep(data)
        except OSError:
            self._make_beside(self.path, data)

    def give_back(self, headings: bytes) -> None:
        """Free the name of a file that has no results in it."""
        with contextlib.suppress(OSError):
            if self._found() == headings:
                self.path.unlink()

    def _stamp(self) -> object:
        """It changes when anybody writes to the file, or puts another in its place."""
        with contextlib.suppress(OSError):
            status = self.path.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns
        return None

    def _add(self, rows: bytes) -> None:
        """All of them, or if that fails, none."""
        if not rows:
            return
        size = len(self._last[0])
        try:
            with self.path.open("ab") as file:
                file.write(rows)
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            os.truncate(self.path, size)
            raise
        self.ours = (crc32(rows, self.ours[0]),)

    def _replace(self, data: bytes) -> None:
        found = self._found()
        if found != data:  # after a crash it may be right already, and not yet known as ours
            if found is not None and crc32(found) in self.ours:
                write_atomically(self.path, data, durable=True)
                sync_folder(self.path.parent)
            else:
                self._make_beside(self.path, data)
        self.ours = (crc32(data),)

    def _found(self) -> bytes | None:
        return self.path.read_bytes() if self.path.is_file() else None

    def _make(self, path: Path, data: bytes) -> None:
        write_new(path, data, durable=True)
        sync_folder(path.parent)
        self.path, self.ours = path, (crc32(data),)

    def _make_beside(self, path: Path, data: bytes) -> None:
        """Take the first free name of votes.csv, votes-2.csv and so on."""
        for number in count(1):
            with contextlib.suppress(FileExistsError):
                name = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
                self._make(name, data)
                return


def sync_folder(folder: Path) -> None:
    """Make a new name last through a power cut. Windows can't be asked to."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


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
_ABSENT = object()


class Record:
    """A class or a night on disk, from which `--resume` carries on.

    It is JSON in one SQLite file, cut into rows so that a write holds only what has changed. SQLite
    makes each write whole or not at all, and its lock shows that the room is running. With a
    rollback journal, unlike a write-ahead log, the file itself has every write that has finished.
    """

    def __init__(self, noun: str, room: str, folder: Path) -> None:
        self.noun, self.room, self.path = noun, room, folder / NAMES[noun].format(room)
        self._database: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None
        self._saved: dict[str, Any] | None = None
        self._seal = 0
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

    def keep(self, saved: dict[str, Any], *, even_unchanged: bool = False) -> bool:
        """Put this on the disk, and say if that took a write. Or raise OSError, and keep the old.

        Nothing in `saved` may be changed in place afterwards, since the next is compared with it.
        """
        try:
            return self._write(self._still_open() or self._create(), saved, even_unchanged)
        except sqlite3.Error as error:
            full = _is(error, sqlite3.SQLITE_FULL)
            why = "the disk is full" if full else "the disk refused the write, and may be full"
            raise OSError(errno.ENOSPC if full else errno.EIO, why) from error

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
        self._database, self._saved, self._seal, self._checksums = None, None, 0, {}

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

    def _write(self, database: sqlite3.Connection, saved: dict[str, Any], anyway: bool) -> bool:
        before = self._saved
        old = {} if before is None else dict(_cut(before, saved))
        new = dict(_cut(saved, before))
        changed = [place for place in new if old.get(place, _ABSENT) != new[place]]
        gone = old.keys() - new.keys()
        if not (changed or gone or anyway):
            return False
        rows = [(json.dumps(place), json.dumps(new[place]).encode()) for place in changed]
        checksums = dict.fromkeys(gone, 0) | dict(zip(changed, map(_checksum, rows), strict=True))
        seal = self._seal + sum(now - self._checksums.get(at, 0) for at, now in checksums.items())
        if before is None:
            database.execute("PRAGMA journal_mode = DELETE")
        with database:
            database.execute("BEGIN")
            if before is None:  # a new file, or one of version 1
                for statement in ("DROP TABLE IF EXISTS class", *SCHEMA):
                    database.execute(statement)
            for place in gone:
                database.execute("DELETE FROM part WHERE place = ?", [json.dumps(place)])
            database.executemany(PUT, rows)
            database.execute("REPLACE INTO seal VALUES (1, ?, ?)", (seal, time.time()))
        self._saved, self._seal = saved, seal
        self._checksums |= checksums
        return True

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
        parts = {tuple(json.loads(place)): json.loads(text) for place, text in rows}
        self._checksums = dict(zip(parts, checksums, strict=True))
        self._saved, self._seal = _joined(parts), sum(checksums)
        return _joined(parts)  # a copy, which the caller may change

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


def _cut(value: Any, other: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Each part that `other` lacks, with its place. A dict or a list comes first, and empty."""
    if value == other:
        return
    if len(place) == DEPTH or not isinstance(value, dict | list):
        yield place, value
        return
    yield place, type(value)()
    other = other if isinstance(other, type(value)) else type(value)()
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _cut(item, other.get(key, _ABSENT), (*place, key))
        return
    both = min(len(value), len(other))
    start = both if value[:both] == other[:both] else 0  # a night's history only ever grows
    for at in range(start, len(value)):
        yield from _cut(value[at], other[at] if at < both else _ABSENT, (*place, at))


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


DAY_SECONDS = 24 * 60 * 60


class SavedRoom(NamedTuple):
    """A record that was found in a folder, and what it holds."""

    record: Record
    saved: dict[str, Any]

    @property
    def results(self) -> ResultsFile | None:
        return ResultsFile.restored(self.saved["results"]) if self.saved["results"] else None

    @property
    def is_old(self) -> bool:
        return bool(abs(time.time() - self.saved["started"]) > DAY_SECONDS)

    @property
    def command(self) -> str:
        return f"`kitchen-table {self.record.noun} --resume {self.record.room}`"

    def __str__(self) -> str:
        began = time.strftime("%Y-%m-%d at %H:%M", time.localtime(self.saved["started"]))
        results = f", with results in {self.results.path.name}" if self.results else ""
        return f"room {self.record.room}, begun on {began}{results}"


class Folder:
    """The classes, or the nights, that are saved in one folder."""

    def __init__(self, noun: str, path: Path) -> None:
        self.noun, self.path = noun, path
        self.rooms: list[SavedRoom] = []
        """The newest first."""
        self.troubles: dict[str, str] = {}
        """By room, why it can't be resumed."""
        for record in Record.all_in(noun, path):
            try:
                self.rooms.append(SavedRoom(record, record.recall()))
            except CannotStart as trouble:
                self.troubles[record.room] = str(trouble)
            record.close()
        self.rooms.sort(key=lambda kept: -kept.saved["started"])

    @property
    def unfinished(self) -> list[SavedRoom]:
        return [kept for kept in self.rooms if not kept.saved["ended"]]

    @property
    def finished(self) -> list[SavedRoom]:
        return [kept for kept in self.rooms if kept.saved["ended"]]

    def take(self, room: str, likeliest: list[SavedRoom]) -> SavedRoom:
        """Claim the room that is named, or with no name the first of the likeliest."""
        troubles = list(self.troubles.values())
        if room:
            likeliest = [kept for kept in self.rooms if matching(room, [kept.record.room])]
            troubles = [self.troubles[code] for code in matching(room, self.troubles)]
        if likeliest and not troubles:  # one that can't be opened may be the one that was meant
            self.rooms.remove(kept := likeliest[0])
            return kept._replace(saved=kept.record.recall())
        wanted = f"in room {quoted(room)}" if room else "to resume"
        missing = f"There is no {self.noun} {wanted} in {self.path}. Run this where it began."
        others = [f"For {kept}, run {kept.command}." for kept in self.rooms]
        raise CannotStart("\n".join([*(troubles or [missing]), *others]))
