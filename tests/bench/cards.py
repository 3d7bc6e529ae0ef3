"""Each strategy card at three tables of four: its edge over Steady, and the coach's grades."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from math import hypot
from typing import NamedTuple

import kit
from kit.bots import strategy_card
from kit.coach.advice import weigh
from tests.bench.duel import Match, Sample
from tests.bench.players import COMPANIES
from tests.bench.result import Result

MOST_MISTAKES = 0.1
STATED_AT = "Steady"
"""The table that a card's own figures are for."""
SHORT_EVENING = 10


class Hands(NamedTuple):
    for_the_edge: tuple[int, int, int]
    """At each of the `COMPANIES`. A small edge needs more, and the sound player is slow."""
    graded: int


HANDS = {
    "iron-cross": Hands((2_000, 960, 800), 160),
    "slot-machine": Hands((480, 480, 320), 80),
    "bingo": Hands((800, 3_200, 640), 40),
    "pick-a-partner": Hands((480, 480, 640), 80),
    "red-and-black": Hands((800, 1_600, 1_280), 40),
    "screw-your-neighbor": Hands((24_000, 16_000, 8_000), 240),
    "criss-cross": Hands((1_280, 1_600, 1_280), 40),
}


def measure() -> Iterator[Result]:
    with ProcessPoolExecutor() as pool:
        for results in pool.map(at_one_table, product(kit.GAMES, COMPANIES)):
            yield from results


def at_one_table(table: tuple[str, str]) -> list[Result]:
    slug, company = table
    game, hands = kit.GAMES[slug](), HANDS[slug]
    card, job = strategy_card(game), f"{game.title}, {company}"
    match = Match(game, 4, COMPANIES[company], hands.for_the_edge[list(COMPANIES).index(company)])
    edge = match._replace(hero=card).play().edge
    mistakes, gaps = [], []

    def graded(view):
        choice = card(view)
        if len(view.decision.sensible) > 1:
            weighed = weigh(view)
            mistakes.append(weighed.grade(choice) == "mistake")
            gaps.append(weighed.value(weighed.best) - weighed.value(choice))
        return choice

    match._replace(hero=graded, hands=hands.graded).play(SHORT_EVENING)
    rate = sum(mistakes) / len(mistakes)
    results = [
        Result(f"{job}: the card less Steady", str(edge), "clearly above 0", edge.is_ahead),
        Result(
            f"{job}: mistakes",
            f"{rate:.1%} of {len(mistakes)} choices",
            f"at most {MOST_MISTAKES:.0%}",
            rate <= MOST_MISTAKES,
        ),
    ]
    if company == STATED_AT:
        a_hand = Sample([gap * len(gaps) / hands.graded for gap in gaps])
        results.append(as_stated(f"{job}: `edge`", edge, *card.edge))
        results.append(as_stated(f"{job}: `gives_up`", a_hand, *card.gives_up))
    return results


def as_stated(job: str, found: Sample, chips: float, margin: float) -> Result:
    is_true = abs(found.mean - chips) <= hypot(found.error, margin) / 2
    return Result(job, str(found), f"{chips}, as the card says", is_true)
