"""Results as CSV, for a spreadsheet."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from functools import lru_cache

Row = list[str | float]


def as_csv(columns: Sequence[str], rows: Iterable[Row], separator: str = ",") -> bytes:
    """With a byte-order mark, without which Excel garbles the suits."""
    return BOM_UTF8 + csv_lines([[*columns], *rows], separator)


def csv_lines(rows: Iterable[Row], separator: str = ",") -> bytes:
    lines = ([_inert(cell, separator) for cell in row] for row in rows)
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(lines)
    return text.getvalue().encode()


@lru_cache(maxsize=1_024, typed=True)  # a long night has the same few cells many times
def _inert(cell: str | float, separator: str) -> str | float:
    """Players' names come from pasted codes, and a spreadsheet would run one such as '=1+1'."""
    if not isinstance(cell, str):
        return cell
    # A spreadsheet that expects the other separator starts a new cell at each.
    start = "^" if separator == "," else "^|,"
    return re.sub(rf"({start})(?=\s*[-=+@＝＋－＠])", r"\1'", cell.replace(";", ","))
