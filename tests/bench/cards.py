"""What each strategy card gives up to the coach, beside what the card says that it does."""

from collections.abc import Iterator
from math import hypot

import kit
from kit.bots import strategy_card
from tests.bench.duel import Match, Sample, grouped, played
from tests.bench.players import steady
from tests.bench.result import Result

HANDS = {"iron-cross": 2_400, "screw-your-neighbor": 12_000}


def measure() -> Iterator[Result]:
    matches = [
        Match(kind(), 4, (steady,), HANDS.get(slug, 480), hero)
        for slug, kind in kit.GAMES.items()
        for hero in (None, strategy_card(kind))
    ]
    for title, ((_, coach), (match, card)) in grouped(played(matches), lambda it: it.game.title):
        gap = Sample([a - b for a, b in zip(coach.edge.figures, card.edge.figures, strict=True)])
        says, margin = match.hero.gives_up
        measured = f"{gap}; the card's own edge over Steady is {card.edge}"
        is_true = abs(gap.mean - says) <= hypot(gap.error, margin) / 2
        yield Result(f"{title}: the coach less the card", measured, f"{says}, as it says", is_true)
