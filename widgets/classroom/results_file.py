"""The CSV file that follows a class's votes, and never replaces what it didn't write."""

import contextlib
import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any
from zlib import crc32

from widgets.classroom.results import Row, as_csv
from widgets.server.errors import CannotStart


@dataclass
class ResultsFile:
    path: Path
    separator: str = ","
    ours: tuple[int, ...] = ()
    """Checksums by which the file is known as this class's own."""

    @classmethod
    def reserve(cls, path: Path, separator: str, *, or_beside: bool = False) -> "ResultsFile":
        """Make the file now, with only its headings, so that no other class can take the name."""
        file = cls(path.expanduser().absolute(), separator)
        make = file._make_beside if or_beside else file._make
        try:
            make(file.path, as_csv([], separator))
        except FileExistsError:
            raise CannotStart(f"{path} is there already. Name a new file with --results.") from None
        except OSError as error:
            raise CannotStart(
                f"The votes can't be saved in {path}: {error.strerror}. "
                "Name another file with --results."
            ) from None
        return file

    def save(self, rows: list[Row]) -> dict[str, Any]:
        """How to know the file after a crash, which may come before or after `keep(rows)`."""
        ours = [*self.ours, crc32(as_csv(rows, self.separator))]
        path = self.path
        with contextlib.suppress(ValueError, OSError):
            path = path.relative_to(Path.cwd())  # so that the folder can be moved
        return {"path": str(path), "separator": self.separator, "ours": ours}

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> "ResultsFile":
        return cls(Path(saved["path"]).absolute(), saved["separator"], tuple(saved["ours"]))

    def keep(self, rows: list[Row]) -> None:
        """Write the rows. If the file has gone or is somebody else's now, make a new one."""
        data, found = as_csv(rows, self.separator), self._found()
        if found is None:
            self._make_beside(self.path, data)
        elif found != data:
            self._replace(data)
        self.ours = (crc32(data),)

    def keep_at_last(self, rows: list[Row]) -> None:
        """With no time left to wait for a spreadsheet to let go of the file, use another name."""
        try:
            self.keep(rows)
        except OSError:
            self._make_beside(self.path, as_csv(rows, self.separator))

    def give_back(self) -> None:
        """Free the name of a file that has no votes in it."""
        with contextlib.suppress(OSError):
            if self._found() == as_csv([], self.separator):
                self.path.unlink()

    def _found(self) -> bytes | None:
        """What the file holds, if it is still ours."""
        data = self.path.read_bytes() if self.path.is_file() else None
        return data if data and crc32(data) in self.ours else None

    def _make(self, path: Path, data: bytes) -> None:
        _write_new(path, data)
        sync_folder(path.parent)
        self.path, self.ours = path, (crc32(data),)

    def _make_beside(self, path: Path, data: bytes) -> None:
        """Take the first free name of votes.csv, votes-2.csv and so on."""
        for number in count(1):
            with contextlib.suppress(FileExistsError):
                name = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
                self._make(name, data)
                return

    def _replace(self, data: bytes) -> None:
        """In one move, so that the file is never found half written."""
        draft = self.path.with_name(f".votes-{crc32(os.fsencode(self.path.name)):x}.part")
        try:
            draft.unlink(missing_ok=True)  # a crash may have left one
            _write_new(draft, data)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        sync_folder(self.path.parent)


def sync_folder(folder: Path) -> None:
    """Make a new name last through a power cut. Windows can't be asked to."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _write_new(path: Path, data: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        path.unlink()
        raise
