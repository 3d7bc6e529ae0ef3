"""The engine in the browser's Python, whose usual integer has only 32 bits."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import ROOT
from widgets.hosts.site.python import BrowserPython

FIGURES = Path(__file__).with_name("figures.py")
DECIMAL = re.compile(r"-?\d+(?:\.\d+(?:e-\d+)?|e-\d+)")
PROGRAM = ROOT / "tests/released/program.py"
END = "The end of a program"
RUN = """
import runpy, sys
from widgets.hosts.browser import cells
cells.install()
sys.argv[1:] = {arguments}
for program in {programs}:
    runpy.run_path(f"/tests/{{program}}", run_name="__main__")
    print({end!r})
"""


def run_there(folder, programs, *arguments):
    """The lines that each program prints. They share a run, since Python is slow to start there."""
    python, tests = BrowserPython(folder, print), ROOT / "tests"
    names = [program.relative_to(tests).as_posix() for program in programs]
    printed = python.run(
        RUN.format(programs=names, arguments=arguments, end=END), {"/tests": tests}
    )
    return [part.splitlines() for part in printed.split(f"{END}\n")[:-1]]


@pytest.fixture(scope="module")
def in_a_browser(tmp_path_factory):
    programs = PROGRAM, FIGURES
    return dict(zip(programs, run_there(tmp_path_factory.mktemp("python"), programs), strict=True))


def natively(program, *arguments):
    command = [sys.executable, program, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def assert_alike(ours, theirs):
    """The words exactly, and the decimals nearly, since a sum's last digits depend on its order."""
    for line, other in zip(ours, theirs, strict=True):
        assert DECIMAL.sub("#", line) == DECIMAL.sub("#", other)
        numbers, others = ([*map(float, DECIMAL.findall(text))] for text in (line, other))
        assert numbers == pytest.approx(others, abs=1e-5), line


def test_the_released_program_prints_what_it_did(in_a_browser):
    assert in_a_browser[PROGRAM] == natively(PROGRAM)


def test_codes_advice_odds_and_labs_are_the_same(in_a_browser):
    printed = in_a_browser[FIGURES]
    assert printed[0].startswith("[true, true, ")
    assert_alike(printed, natively(FIGURES))
