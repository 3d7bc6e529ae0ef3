"""Red and Black: the spread of totals, and the total that it takes to win."""

from collections import Counter
from math import comb

import numpy as np

from kit.batch import Array
from kit.cards import DECK
from kit.chart import Axes, percent
from kit.course.labs.experiment import Experiment, blank_scorer, by_case, cards_of, deal, one_of
from kit.course.labs.results import Results, Trial, leaders
from kit.engine.verdict import Verdict
from kit.games.red_and_black.arrays import PAR, totals
from kit.games.red_and_black.rules import RedAndBlack, best_five, total, value
from kit.odds.scorer import Deals
from kit.odds.splitting import leans_high
from kit.poker.declaring import HALVES
from kit.words import listed, signed
from kit.work import Progress, Work

STEP = 5
SPREAD = range(-50, 51, STEP)
GOOD = range(0, 41, STEP)
TABLES = {f"{size} players": size for size in (2, 4, 7)}


def nearest(totals: Array, marks: range) -> Array:
    """The place of the mark that each total rounds to."""
    return np.asarray((totals - marks.start + STEP // 2) // STEP)


def judged(game: RedAndBlack, hands: Array, shared: Array, mine: str = "") -> Verdict:
    """Everyone goes the way that their total leans, unless the first seat is told otherwise."""
    high, low = np.hstack([totals(hand, shared) for hand in hands])
    said = ["high" if leans else "low" for leans in leans_high(high, low, PAR)]
    return game.judge([cards_of(h) for h in hands], cards_of(shared), [mine or said[0], *said[1:]])


class Spread(Experiment[RedAndBlack]):
    axes = Axes(
        "Share of hands",
        f"Your total, to the nearest {STEP}",
        tuple(map(signed, SPREAD)),
        tuple(f"going {half}" for half in HALVES),
        "lines",
    )

    def observe(self, seed: int, trials: int) -> Array:
        hands, shared = deal(seed, trials, self.players, 5, 1)
        return np.array([one_of(nearest(t, SPREAD), len(SPREAD)) for t in totals(hands[0], shared)])

    def count(self) -> Work[Array]:
        shares = np.zeros((2, len(SPREAD)))
        for row, downwards in zip(shares, (False, True), strict=True):
            # Go through the cards from the least wanted, so the first taken is the one left out.
            ways = Counter({(0, 0): 1})
            for worth in sorted(map(value, DECK), reverse=downwards):
                taken = {(n + 1, t + worth * (n > 0)): w for (n, t), w in ways.items() if n < 6}
                ways.update(taken)
            sums, counts = np.array([(t, w) for (n, t), w in ways.items() if n == 6]).T
            np.add.at(row, nearest(sums, SPREAD), counts / comb(len(DECK), 6))
        yield Progress(1, 1, shares)

    def once(self, seed: int) -> Trial:
        hands, shared = deal(seed, 1, self.players, 5, 1)
        six = cards_of(hands[0]) + cards_of(shared)
        high, low = (signed(total(best_five(six, half))) for half in HALVES)
        text = f"Your best five cards make {high} going high, or {low} going low."
        return Trial(judged(self.game, hands, shared).steps[0], text)

    def finding(self, truth: Results) -> str:
        high = truth.of("going high")
        marks = [signed(mark) for mark in SPREAD if abs(mark) <= STEP]
        near, edge = sum(high[mark].mean for mark in marks), STEP + STEP // 2
        peaks = [leaders(truth.of(series))[0] for series in truth.axes.series]
        return (
            f"{'Mostly true' if near > 1 / 2 else 'False'}: going high, you end within {edge} of "
            f"zero in {percent(near)} of hands. You get to leave out your worst card, and totals "
            f"peak around {peaks[0]} for high and {peaks[1]} for low."
        )


class GoodEnough(Experiment[RedAndBlack]):
    axes = Axes(
        "Chance of winning the high half",
        f"Your total, to the nearest {STEP}",
        tuple(map(signed, GOOD)),
        (*TABLES,),
        "lines",
    )

    def observe(self, seed: int, trials: int) -> Array:
        hands, shared = deal(seed, trials, max(TABLES.values()), 5, 1)
        wins = []
        for size in TABLES.values():
            scorer = blank_scorer(self.game, size)
            deals = Deals(list(hands[:size]), shared, np.ones(trials))
            (shares,) = scorer.shares(deals, [{**scorer.declared, 0: "high"}])
            wins.append(shares[0] > 0)
        return by_case(np.array(wins), nearest(totals(hands[0], shared)[0], GOOD), len(GOOD))

    def once(self, seed: int) -> Trial:
        hands, shared = deal(seed, 1, max(TABLES.values()), 5, 1)
        verdict = judged(self.game, hands[: self.players], shared, "high")
        mine = self.game.half_claim(verdict.table, 0, "high").title
        text = f"You go high with {mine}, and {'win' if verdict.shares[0] else 'lose'}."
        return Trial(verdict.steps[0], text)

    def finding(self, truth: Results) -> str:
        twenty = truth.at(signed(20))
        enough = [chance.mean > 1 / 2 for chance in twenty.values()]
        verdict = "True" if all(enough) else "It depends on the table" if any(enough) else "False"
        chances = (f"{percent(chance.mean)} with {table}" for table, chance in twenty.items())
        crowd = truth.axes.series[-1]
        bar = next((mark for mark, win in truth.of(crowd).items() if win.mean > 1 / 2), None)
        needed = f"you need about {bar} to win" if bar else "none of these totals wins"
        return (
            f"{verdict}: around {signed(20)}, your chance is {listed(chances)}. With {crowd}, "
            f"{needed} more often than not."
        )
