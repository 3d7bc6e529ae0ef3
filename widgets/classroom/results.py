"""Results as CSV, and a class's votes as results."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache

from widgets.classroom.poll import Poll

COLUMNS = (
    *("Vote", "Time", "Game", "Question", "Option"),
    *("Phones", "Hands", "Total", "Best", "Played", "Code"),
)
Row = list[str | float]


def rows_of(polls: Iterable[Poll]) -> list[Row]:
    """A row for each option of each question that anybody answered."""
    rows: list[Row] = []
    for poll in (poll for poll in polls if poll.total):
        question, phones = poll.question, Counter(poll.votes.values())
        time = f"{datetime.fromisoformat(poll.opened):%Y-%m-%d %H:%M}"
        asked: Row = [poll.number, time, poll.item.game.title, question.text]
        for option, total in poll.tally.items():
            best = "yes" if option in poll.best else "no" if poll.best else ""
            played = "yes" if option == poll.played else ""
            counts: Row = [phones[option], poll.hands.get(option, 0), total]
            rows.append([*asked, question.label(option), *counts, best, played, poll.item.code])
    return rows


def as_csv(columns: Sequence[str], rows: Iterable[Row], separator: str = ",") -> bytes:
    """With a byte-order mark, without which Excel garbles the suits."""
    text = io.StringIO()
    lines = [[_inert(cell, separator) for cell in row] for row in rows]
    csv.writer(text, delimiter=separator).writerows([columns, *lines])
    return text.getvalue().encode("utf-8-sig")


@lru_cache(maxsize=1_024, typed=True)  # a long night has the same few cells many times
def _inert(cell: str | float, separator: str) -> str | float:
    """Players' names come from pasted codes, and a spreadsheet would run one such as '=1+1'."""
    if not isinstance(cell, str):
        return cell
    # A spreadsheet that expects the other separator starts a new cell at each.
    start = "^" if separator == "," else "^|,"
    return re.sub(rf"({start})(?=\s*[-=+@＝＋－＠])", r"\1'", cell.replace(";", ","))
