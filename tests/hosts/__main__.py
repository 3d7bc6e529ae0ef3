"""Install the other hosts, test in them, and say which they were. Arguments go to pytest."""

import sys

import pytest

from tests.hosts import programs
from tests.servers import ROOT

TESTS = ["tests/hosts", "tests/browser/test_binder.py"]

programs.install()
# One at a time, since each has a browser and some servers to itself.
options = ["--build-binder", "--numprocesses=0", "--verbose", "-ra"]
status = pytest.main([*(str(ROOT / name) for name in TESTS), *options, *sys.argv[1:]])
print("Drove:", ", ".join(map(" ".join, programs.driven.items())) or "no browser but Chromium")
sys.exit(status)
