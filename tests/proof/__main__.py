"""The long runs: `python -m tests.proof NAME [COUNT]`. A failure ends with its traceback."""

import argparse
import importlib
import time

parser = argparse.ArgumentParser(prog="python -m tests.proof", description=__doc__)
parser.add_argument("name", choices=["hands", "betting", "showdowns", "fuzz", "slowest", "mutants"])
parser.add_argument("count", nargs="?", type=int, help="how many, if not the full run")
name, count = vars(parser.parse_args()).values()

run = importlib.import_module(f"tests.proof.{name}").run
for subject, tally in run() if count is None else run(count):
    figures = "; ".join(f"{what}: {number:,}" for what, number in tally.items())
    print(f"{subject} | {figures}", flush=True)
print(f"Done in {time.process_time():,.0f} s of CPU.")
