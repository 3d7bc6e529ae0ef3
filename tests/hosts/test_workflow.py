"""GitHub's workflows, as far as they can be checked without GitHub."""

import subprocess

from tests.hosts import programs
from tests.servers import ROOT


def test_actionlint_finds_no_fault():
    workflows = sorted(ROOT.glob(".github/workflows/*.yml"))
    run = subprocess.run([programs.path("actionlint"), *workflows], capture_output=True, text=True)
    assert workflows and (run.returncode, run.stdout) == (0, "")
