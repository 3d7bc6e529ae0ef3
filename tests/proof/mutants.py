"""Break the games' rules, hands, betting and pots a line at a time, and count what is noticed.

It needs `mutmut` on the PATH, from an environment of its own that has pytest, treys and NumPy.
It works on a copy in a temporary folder, which it leaves behind for `mutmut show`.
"""

import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
ENGINE = "betting", "declaring", "hands", "matching", "scoring", "verdict"
PATTERNS = ["kit/games/*/rules.py", *(f"kit/engine/{name}.py" for name in ENGINE)]
MUTATED = [path.relative_to(ROOT).as_posix() for it in PATTERNS for path in sorted(ROOT.glob(it))]
QUICK = ["arguments", "bad_input", "hands", "judge", "recorded", "show"]
TESTS = ["games", "engine", *(f"test_{name}.py" for name in QUICK)]
SETTINGS = f"""
[tool.mutmut]
source_paths = {MUTATED}
pytest_add_cli_args_test_selection = {[f"tests/kit/{name}" for name in TESTS]}

[tool.pytest.ini_options]
pythonpath = ["."]
addopts = "--import-mode=importlib -k 'not (published or five_to_nine or heavy)'"
"""
# A warm cache would answer for a mutant.
CONFTEST = """
import pytest
import kit.engine.hands as hands

@pytest.fixture(autouse=True)
def cold_cache():
    hands._fill.cache_clear()
    hands._keys.cache_clear()
    hands._SCORED.clear()
"""


def run():
    mutmut = shutil.which("mutmut") or sys.exit("Put mutmut on the PATH: see docs/testing.md.")
    copy = Path(tempfile.mkdtemp(prefix="kitchen-table-mutants-"))
    for folder in ("kit", "tests/kit", "tests/proof"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    # mutmut runs the tests in this folder, to which it adds only the files that it changes.
    shutil.copytree(copy / "kit", copy / "mutants/kit")
    for name in MUTATED:
        (copy / "mutants" / name).unlink()
    (copy / "pyproject.toml").write_text(SETTINGS)
    (copy / "tests/conftest.py").write_text(CONFTEST)
    print(f"Working in {copy}", flush=True)
    with (copy / "log.txt").open("w") as log:
        subprocess.run([mutmut, "run", "--max-children=1"], cwd=copy, stdout=log, check=True)

    tallies = defaultdict(Counter)
    results = subprocess.check_output([mutmut, "results", "--all=true"], cwd=copy, text=True)
    for line in results.splitlines():
        mutant, _, outcome = line.strip().partition(": ")
        tallies[mutant.rpartition(".")[0]][outcome] += 1
    yield from tallies.items()
    yield "All", sum(tallies.values(), Counter())
