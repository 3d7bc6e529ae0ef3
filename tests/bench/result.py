"""One line of the benchmark's report."""

from typing import NamedTuple


class Result(NamedTuple):
    job: str
    measured: str
    target: str
    met: bool
