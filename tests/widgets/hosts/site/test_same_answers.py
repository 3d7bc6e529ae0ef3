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
RUN = """
import runpy, sys
from widgets.browser import stand_ins
stand_ins.install()
sys.argv[1:] = {arguments}
runpy.run_path("/tests/{program}", run_name="__main__")
"""


@pytest.fixture(scope="module")
def in_a_browser(tmp_path_factory):
    python, tests = BrowserPython(tmp_path_factory.mktemp("python"), print), ROOT / "tests"

    def run(program, *arguments):
        code = RUN.format(program=program.relative_to(tests).as_posix(), arguments=[*arguments])
        return python.run(code, {"/tests": tests}).splitlines()

    return run


def natively(program, *arguments):
    command = [sys.executable, program, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def assert_alike(ours, theirs):
    """The words exactly, and the decimals nearly, since a sum's last digits depend on its order."""
    for line, other in zip(ours, theirs, strict=True):
        assert DECIMAL.sub("#", line) == DECIMAL.sub("#", other)
        numbers, others = ([*map(float, DECIMAL.findall(it))] for it in (line, other))
        assert numbers == pytest.approx(others, abs=1e-5), line


def test_the_released_program_prints_what_it_did(in_a_browser):
    program = ROOT / "tests/released/program.py"
    assert in_a_browser(program) == natively(program)


def test_codes_advice_odds_and_labs_are_the_same(in_a_browser):
    printed = in_a_browser(FIGURES)
    assert printed[0].startswith("[true, true, ")
    assert_alike(printed, natively(FIGURES))
