"""Tidy data: a list with a dict for each row, which pandas takes as it is."""

import csv
import io
from os import PathLike
from pathlib import Path
from typing import Any, overload

from kit.errors import KitError, quoted
from kit.show import html_table
from kit.words import counted

SHOWN = 8
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


class Rows(list[dict[str, Any]]):
    """Tidy data: a dict for each row, all with the same keys."""

    stopped = False
    """Whether the work was cut short."""

    @property
    def columns(self) -> list[str]:
        return list(self[0]) if self else []

    @overload
    def to_csv(self) -> str: ...
    @overload
    def to_csv(self, path: str | PathLike[str]) -> None: ...
    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Save the rows for a spreadsheet, or with no path return the text."""
        csv.writer(text := io.StringIO()).writerows(
            map(_as_text, line) for line in (self.columns, *(row.values() for row in self))
        )
        if path is None:
            return text.getvalue()
        try:
            Path(path).write_bytes(text.getvalue().encode("utf-8-sig"))  # or Excel guesses wrong
        except (OSError, TypeError) as error:
            why = getattr(error, "strerror", None) or "That is not a file's name"
            raise KitError(f"Can't save the rows to {quoted(path)}. {why}.") from None
        return None

    @property
    def _summary(self) -> str:
        rows = counted(len(self), "row")
        return f"{rows}, of which the first {SHOWN}" if len(self) > SHOWN else rows

    def __repr__(self) -> str:
        return "\n".join([f"{self._summary}:", *map(repr, self[:SHOWN])])

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(repr(self))  # or IPython would print it as any list

    def _repr_html_(self) -> str:
        lines = [["" if cell is None else cell for cell in row.values()] for row in self[:SHOWN]]
        return html_table(self.columns, lines, self._summary)


def _as_text(cell: object) -> object:
    """A spreadsheet would run some text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell
