"""The classes or nights that a folder holds: which to resume, and which to mention or forget."""

import time
from pathlib import Path
from typing import Any, NamedTuple

from kit.errors import quoted
from kit.reading.names import matching
from widgets.classroom.record import Record
from widgets.classroom.results_file import ResultsFile
from widgets.server.errors import CannotStart

DAY_SECONDS = 24 * 60 * 60


class Kept(NamedTuple):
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
    def __init__(self, noun: str, path: Path) -> None:
        self.noun, self.path = noun, path
        self.rooms: list[Kept] = []
        """The newest first."""
        self.troubles: dict[str, str] = {}
        """By room, why it can't be resumed."""
        for record in Record.all_in(noun, path):
            try:
                self.rooms.append(Kept(record, record.recall()))
            except CannotStart as trouble:
                self.troubles[record.room] = str(trouble)
            record.close()
        self.rooms.sort(key=lambda kept: -kept.saved["started"])

    @property
    def unfinished(self) -> list[Kept]:
        return [kept for kept in self.rooms if not kept.saved["ended"]]

    @property
    def finished(self) -> list[Kept]:
        return [kept for kept in self.rooms if kept.saved["ended"]]

    def take(self, room: str, likeliest: list[Kept]) -> Kept:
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
