"""`kitchen-table marks`, from its start to its CSV file."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

import kit
from kit.teaching import drills
from kit.teaching.first_tries import Tally
from kit.teaching.hand_ins import HandIn
from kit.teaching.levels import level_titles
from tests.bench.result import Result
from tests.servers import COMMAND


def codes(count: int, games: int) -> list[str]:
    dice, lessons = Random(1), [kind() for kind in kit.GAMES.values()][:games]
    skills = [
        (game.title, skill.removesuffix("?"))
        for game in lessons
        for skill in (*level_titles(game), *drills.kinds(game).values())
    ]

    def results() -> dict[tuple[str, str], Tally]:
        return {skill: Tally(dice.randint(1, 3), 0, dice.randint(0, 2)) for skill in skills}

    return [HandIn(f"Student {n}", dice.randbytes(4).hex(), results()).code for n in range(count)]


def seconds(files: list[str], status: int) -> float:
    """The best of three, on the clock."""
    with TemporaryDirectory() as folder:
        for number, text in enumerate(files):
            Path(folder, f"{number}.txt").write_text(text)
        command = [COMMAND, "marks", folder, "--csv", Path(folder, ".marks.csv"), "--force"]
        times = []
        for _ in range(3):
            started = perf_counter()
            assert subprocess.run(command, capture_output=True).returncode == status
            times.append(perf_counter() - started)
    return min(times)


def measure() -> Iterator[Result]:
    one, seven = codes(1_000, 1), codes(1_000, 7)
    mails = [f"Hello,\nhere is mine: {code}\n{'Thank you. ' * 200}" for code in seven]
    for job, files, status in (
        (
            f"1,000 hand-ins of one game ({len(one[0])} letters each), in one file",
            [" ".join(one)],
            0,
        ),
        (f"1,000 of seven games ({len(seven[0])} letters each), in 1,000 mails", mails, 0),
        ("Refusing 11,000 of those", ["\n".join(seven * 11)], 1),
    ):
        taken = seconds(files, status)
        yield Result(job, f"{taken:.2f} s", "2 s", taken < 2)
