"""Run the benchmarks, all or those named, and print a Markdown table."""

import importlib
import sys
from pathlib import Path

BENCHMARKS = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "def measure(" in path.read_text()
)
BENCHMARKS.remove("__main__")


def main(names):
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark {', '.join(sorted(unknown))}. Choose from {', '.join(BENCHMARKS)}.")
    print("| Job | Measured | Target | Met |\n|---|---|---|---|")
    missed = 0
    for name in names or BENCHMARKS:
        for job, measured, target, met in importlib.import_module(f"tests.bench.{name}").measure():
            print(f"| {job} | {measured} | {target} | {'yes' if met else '**no**'} |", flush=True)
            missed += not met
    sys.exit(f"Targets missed: {missed}." if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
