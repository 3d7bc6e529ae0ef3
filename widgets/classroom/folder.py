"""The classes that a folder holds: which to resume, and which to mention or forget."""

import time
from pathlib import Path
from typing import Any, NamedTuple

from widgets.classroom.record import Record
from widgets.classroom.results_file import ResultsFile
from widgets.server.errors import CannotStart

ENDED_KEPT_SECONDS = 24 * 60 * 60  # Ctrl-C is easily pressed by mistake, to copy the link


class KeptClass(NamedTuple):
    record: Record
    saved: dict[str, Any]

    @property
    def results(self) -> ResultsFile:
        return ResultsFile.restored(self.saved["results"])

    def __str__(self) -> str:
        began = time.strftime("%Y-%m-%d at %H:%M", time.localtime(self.saved["started"]))
        return (
            f"room {self.saved['room']}, begun on {began}, with votes in {self.results.path.name}"
        )


class Folder:
    def __init__(self, path: Path, kind: type[Record] = Record) -> None:
        self.path = path
        self.classes: list[KeptClass] = []
        """The unfinished first, and of those the newest."""
        self.troubles: list[str] = []
        """A sentence for each class that can't be resumed."""
        for record in kind.all_in(path):
            try:
                self.classes.append(KeptClass(record, record.recall()))
            except CannotStart as trouble:
                self.troubles.append(str(trouble))
            record.close()
        self.classes.sort(key=lambda it: (it.saved["ended"], -it.saved["started"]))

    @property
    def unfinished(self) -> list[KeptClass]:
        return [it for it in self.classes if not it.saved["ended"]]

    def take(self, results: Path | None = None) -> KeptClass:
        """Claim the first class, or the one with this results file."""
        wanted = results and results.expanduser().resolve()
        found = [it for it in self.classes if wanted in (None, it.results.path.resolve())]
        # A class that can't be opened is likelier to be the one meant than one that was ended.
        if found and (wanted or not self.troubles or not found[0].saved["ended"]):
            self.classes.remove(found[0])
            return found[0]._replace(saved=found[0].record.recall())
        others = [f"To resume {it}, add --results and that name." for it in self.classes]
        if self.troubles:
            raise CannotStart("\n".join([*self.troubles, *others]))
        if others:
            raise CannotStart("\n".join([f"No class here has its votes in {results}.", *others]))
        raise CannotStart(
            f"There is no class to resume in {self.path}. "
            "Run this in the folder where the class began, or leave out --resume to start one."
        )

    def tidy(self) -> None:
        """Forget old classes that were ended, whose votes are safe in their results files."""
        for record, saved in self.classes:
            if saved["ended"] and time.time() - saved["started"] > ENDED_KEPT_SECONDS:
                record.discard()
