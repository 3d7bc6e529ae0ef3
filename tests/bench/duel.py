"""One seat's player against a table of another's, with as much luck taken out as can be.

Each hand is played twice from fresh stacks: as it is, and with the table's own player in that seat
too. The second wins nothing on average, since the seat goes round, so the difference is the edge.
The hands come in evenings, and the seat's view holds that evening's earlier hands.
"""

import subprocess
import sys
import tarfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zlib import crc32

import kit
from kit.coach.advice import weigh
from kit.engine.play import LazySteps

RELEASE_1 = "32b4296"
EVENING = 20
UNSEEN = 1_000_000
"""The coach and the cards were tuned on seeds far below this."""
LIMITS = {"fixed": "fixed limit", "pot": "pot limit", "none": "no limit"}


class Said(NamedTuple):
    """A chance that the coach gave for its own choice, and the share that it then got."""

    chance: float
    share: float
    ends_hand: bool


class Duel(NamedTuple):
    edges: list[float]
    said: list[Said]

    @property
    def mean(self):
        return fmean(self.edges)

    @property
    def error(self):
        return 1.96 * stdev(self.edges) / len(self.edges) ** 0.5

    @property
    def is_ahead(self):
        return self.mean > self.error

    @property
    def is_behind(self):
        return self.mean < -self.error

    @classmethod
    def pooled(cls, duels):
        return cls(*([it for part in parts for it in part] for parts in zip(*duels, strict=True)))

    def __str__(self):
        places = 3 if self.error < 0.05 else 2 if self.error < 0.5 else 1
        return f"{self.mean:+.{places}f} ± {self.error:.{places}f}"


class Match(NamedTuple):
    """A duel to be played. Each table has seeds of its own, whoever sits at it."""

    game: kit.Game
    players: int
    field: object
    hands: int
    hero: object = None

    @property
    def table(self):
        limit = LIMITS.get(getattr(self.game, "limit", ""))
        return f"{self.game.title}, {limit}" if limit else self.game.title

    def play(self):
        seed = UNSEEN * (1 + crc32(f"{self.table} {self.players}".encode()))
        with first_coach() if self.field is first_coach else nullcontext(self.field) as field:
            return duel(self.game, self.players, field, self.hands, seed, self.hero)


def played(matches):
    """Each match with its duel, in order, using every core."""
    with ProcessPoolExecutor() as pool:
        yield from zip(matches, pool.map(Match.play, matches), strict=True)


def at_every_limit(kinds):
    for kind in kinds:
        has_limits = "limit" in kind.house_rules()
        yield from [kind(limit=limit) for limit in LIMITS] if has_limits else [kind()]


def by_seats(results):
    """'2 seats +1.0 ± 0.4; 4 seats …'."""
    return "; ".join(f"{match.players} seats {found}" for match, found in results)


def grouped(results, key):
    return ((name, list(group)) for name, group in groupby(results, lambda it: key(it[0])))


def duel(game, players, field, hands, seed, hero=None, evening=EVENING):
    """`field` is a function of the play. `hero` is a bot, or else the coach."""
    found, steps = Duel([], []), []
    rounds = -(-hands // (evening * players))
    for number in range(rounds * evening * players):
        seat, steps = number // evening % players, steps if number % evening else []
        earlier = LazySteps(len(steps), steps.copy, seat)
        play = game.start(players, seed + number)
        chances, parted = [], None
        while in_first_hand(play):
            if play.decision.seat != seat:
                play = play.choose(field(play))
                continue
            view = replace(play.view(seat), earlier=earlier)
            weighed = None if hero else weigh(view)
            choice = hero(view) if hero else weighed.best
            if not parted and choice != field(play):
                parted = play  # until here the two hands are one
            play = play.choose(choice)
            if weighed and choice != "fold":
                chances.append((weighed.estimate(choice).chance, not in_first_hand(play)))
        while parted and in_first_hand(parted):
            parted = parted.choose(field(parted))
        found.edges.append(winnings(play, seat) - winnings(parted or play, seat))
        share = float(play.verdicts[0].shares[seat])
        found.said.extend(Said(chance, share, last) for chance, last in chances)
        steps = steps + [step for step in play.steps if step.table.hand_number == 1]
    return found


def in_first_hand(play):
    return play.decision and play.table.hand_number == 1


def winnings(play, seat):
    """A next pot is everybody's."""
    return play.chips[seat] - play.setup.stacks[seat] + play.pot / len(play.chips)


# The players of the table


def steady(play):
    return kit.BOTS["steady"](play.view(play.decision.seat))


def always_calls(play):
    """Where nobody bets, it stays in as Reckless does, or keeps its card."""
    if play.decision.kind in ("bet", "swap"):
        return play.decision.options[0]
    return (
        kit.BOTS["reckless"](play.view(play.decision.seat))
        if "fold" in play.decision.options
        else steady(play)
    )


def always_raises(play):
    """By the pot, where it may."""
    if bets := play.decision.bets:
        return min(bets, key=lambda bet: abs(bets[bet] - play.decision.totals["pot"]))
    return "swap" if play.decision.kind == "swap" else always_calls(play)


def always_folds(play):
    options = play.decision.options
    return "check" if "check" in options else "fold" if "fold" in options else steady(play)


ANSWER = """
import json, sys, kit
for line in sys.stdin:
    play = kit.load(line.strip())
    print(kit.advise(play.view(play.decision.seat)).best, flush=True)
"""


@contextmanager
def first_coach(repository=Path(__file__).parents[2]):
    """Release 1.0's coach, from git history, in a process of its own."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE_1, "kit"], cwd=repository)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", ANSWER], cwd=folder, **pipes) as coach:

            def ask(play):
                print(play.coded(effort=1), file=coach.stdin, flush=True)
                return coach.stdout.readline().strip()

            yield ask
