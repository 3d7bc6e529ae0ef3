"""Run the benchmarks that are named, or else all but the duels, and print a Markdown table."""

import importlib
import sys
from pathlib import Path
from time import monotonic

BENCHMARKS = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "def measure(" in path.read_text()
)
BENCHMARKS.remove("__main__")
DUELS = "against_fools", "cards", "coach", "tournament"
"""These take hours. The name `duels` stands for them all."""


def main(names):
    if unknown := set(names) - {*BENCHMARKS, "duels"}:
        choices = ", ".join(BENCHMARKS)
        sys.exit(f"No benchmark {', '.join(sorted(unknown))}. Choose from {choices} and duels.")
    parts = [part for name in names for part in (DUELS if name == "duels" else [name])]
    print("| Job | Measured | Target | Met |\n|---|---|---|---|")
    missed = 0
    for part in parts or [name for name in BENCHMARKS if name not in DUELS]:
        started = monotonic()
        for job, measured, target, met in importlib.import_module(f"tests.bench.{part}").measure():
            print(f"| {job} | {measured} | {target} | {'yes' if met else '**no**'} |", flush=True)
            missed += not met
        print(f"{part} took {monotonic() - started:.0f} s.", file=sys.stderr)
    sys.exit(f"Targets missed: {missed}." if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
