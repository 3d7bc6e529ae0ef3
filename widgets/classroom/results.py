"""A class's votes as CSV, and the file that keeps them as they come in."""

import csv
import io
import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from widgets.classroom.poll import Poll
from widgets.server.errors import CannotStart

COLUMNS = (
    *("Vote", "Time", "Game", "Question", "Option"),
    *("Phones", "Hands", "Total", "Best", "Played", "Code"),
)
Row = list[str | int]


def rows_of(polls: Iterable[Poll]) -> list[Row]:
    """A row for each option of each question that anybody answered."""
    rows: list[Row] = []
    for poll in (poll for poll in polls if poll.total):
        question, phones = poll.question, Counter(poll.votes.values())
        asked: Row = [
            poll.number,
            f"{poll.opened:%Y-%m-%d %H:%M}",
            question.step.game.title,
            question.text,
        ]
        for option, total in poll.tally.items():
            best = "" if poll.answer is None else "yes" if option in poll.answer.best else "no"
            played = "yes" if option == poll.played else ""
            counts: Row = [phones[option], poll.hands.get(option, 0), total]
            rows.append([*asked, question.options[option], *counts, best, played, question.code])
    return rows


def as_csv(rows: Iterable[Row]) -> bytes:
    """With a byte-order mark, without which Excel garbles the suits."""
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *(map(_inert, row) for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str | int) -> str | int:
    """Players' names come from pasted codes, and a spreadsheet would run one such as '=1+1'."""
    if isinstance(cell, int):
        return cell
    # Where the list separator is a semicolon, a spreadsheet starts a new cell at each.
    cell = cell.replace(";", ",")
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


class ResultsFile:
    """A new file, made at the first vote and kept up to date from then on."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.saved: list[Row] = []
        try:
            self.path.touch(exist_ok=False)
            self.path.unlink()
        except FileExistsError:
            raise CannotStart(f"{path} is there already. Name a new file with --results.") from None
        except OSError as error:
            raise CannotStart(
                f"The votes can't be saved in {path}: {error.strerror}. "
                "Name another file with --results."
            ) from None

    def keep(self, rows: list[Row]) -> None:
        """Replace the file in one move, so that it is never found half written."""
        if rows == self.saved:
            return
        draft = self.path.with_name(f".votes-{os.getpid()}.part")
        try:
            draft.write_bytes(as_csv(rows))
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        self.saved = rows
