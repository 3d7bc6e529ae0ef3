"""Bingo: running out of cards, and going pig."""

import numpy as np

from kit.batch import Array
from kit.cards import ACE, DECK
from kit.chart import Axes, percent
from kit.course.labs.experiment import Experiment, by_case, cards_of, deal
from kit.course.labs.results import Results, Trial, leaders, one_in
from kit.engine.verdict import Verdict
from kit.games.bingo.arrays import call_out, totals
from kit.games.bingo.rules import CALLS, Bingo, dead_ranks
from kit.games.bingo.strategy import PAR
from kit.odds.splitting import high_low, leans_high
from kit.poker.declaring import HALVES
from kit.words import rounded

CHOICES = (*HALVES, "pig")
HOLDINGS = (
    "no ace",
    "one ace alone",
    "one ace and other cards",
    "2+ aces and other cards",
    "2+ aces alone, against a hand of 3+ cards",
    "2+ aces alone, against hands of 1 or 2 cards",
)


def table_of(deck: Array, players: int) -> tuple[Array, Array]:
    """The hands, and the cards that the centre is turned from."""
    return deck[: 5 * players].reshape(players, 5, -1), deck[5 * players :]


def judged(game: Bingo, hands: Array, turned: Array, mine: str = "") -> Verdict:
    """Everyone goes the way that their total leans, unless the first seat is told otherwise."""
    high, low = totals(hands, call_out(hands, turned)[0])
    said = ["high" if leans else "low" for leans in leans_high(high, low, PAR)[:, 0]]
    cards = cards_of(turned)
    calls = next((n for n in range(len(cards)) if len(dead_ranks(cards[:n])) == CALLS), None)
    return game.judge([cards_of(h) for h in hands], cards[:calls], [mine or said[0], *said[1:]])


class RunningOut(Experiment[Bingo]):
    long_run = 300_000

    @property
    def axes(self) -> Axes:
        sizes = tuple(f"{size} players" for size in self.game.table_sizes)
        return Axes("Hands in which someone runs out", "At the table", sizes)

    def observe(self, seed: int, trials: int) -> Array:
        _, deck = deal(seed, trials, 0, 0, len(DECK))
        return np.array([call_out(*table_of(deck, n))[1].any(0) for n in self.game.table_sizes])

    def once(self, seed: int) -> Trial:
        _, deck = deal(seed, 1, 0, 0, len(DECK))
        verdict = judged(self.game, *table_of(deck, self.players))
        fewest = min(len(seat.cards) for seat in verdict.table.seats)
        if not fewest:
            return Trial(verdict.steps[0], verdict.steps[0].text)
        text = f"Nobody runs out at this table. The shortest hand still holds {fewest} of its five."
        return Trial(verdict.steps[-1], text)

    def finding(self, truth: Results) -> str:
        (small, few), *_, (large, many) = truth.of().items()
        verdict = "Nearly true" if many.mean < 1 / 20 else "False"
        return (
            f"{verdict}: with {small}, someone runs out in {percent(few.mean)} of hands, "
            f"{one_in(few.mean)}. With {large} it is {percent(many.mean)}, {one_in(many.mean)}."
        )


class GoingPig(Experiment[Bingo]):
    long_run = 1_000_000
    axes = Axes("Your share of the pot", "What you still hold", HOLDINGS, CHOICES, "grid")

    def observe(self, seed: int, trials: int) -> Array:
        hands, turned = deal(seed, trials, self.players, 5, 4 * CALLS)
        held, first_out = call_out(hands, turned)
        high, low = totals(hands, held)
        others = dict.fromkeys(range(1, self.players), "")
        shares = [
            high_low(high, low, {0: choice} | others, PAR, self.game.pig_may_tie)[0]
            for choice in CHOICES
        ]
        aces = (held[0] & (hands[0] // 4 == ACE)).sum(0)
        others_too, long_rival = aces < held[0].sum(0), held[1:].sum(1).max(0) > 2
        cases = [aces == 0, (aces == 1) & ~others_too, aces == 1, others_too, long_rival]
        holding = np.select(cases, range(len(cases)), len(cases))
        return by_case(np.array(shares), np.where(first_out.any(0), -1, holding), len(HOLDINGS))

    def once(self, seed: int) -> Trial:
        hands, turned = deal(seed, 1, self.players, 5, 4 * CALLS)
        verdicts = {choice: judged(self.game, hands, turned, choice) for choice in CHOICES}
        pig = verdicts["pig"]
        if not all(seat.cards for seat in pig.table.seats):
            return Trial(pig.steps[0], f"{pig.steps[0].text} So nobody gets to declare.")
        high, low, both = (rounded(verdict.shares[0], ".0%") for verdict in verdicts.values())
        text = f"You go pig, and get {both} of the pot. High would get {high}, and low {low}."
        return Trial(pig.steps[-1], text)

    def finding(self, truth: Results) -> str:
        worth = [case for case in HOLDINGS if leaders(truth.at(case)) == ["pig"]]
        with_an_ace = HOLDINGS[1:]

        def compared(case: str) -> str:
            shares = truth.at(case)
            pig, plain = shares.pop("pig"), leaders(shares)[0]
            return (
                f"Pig then gets {percent(pig.mean)} of the pot, and going {plain} gets "
                f"{percent(shares[plain].mean)}."
            )

        best = max(worth or HOLDINGS, key=lambda case: truth.at(case)["pig"].mean)
        if set(worth).issuperset(with_an_ace):
            verdict = f"True: any ace will do, and the best case is {best}"
        elif worth:
            verdict = f"False: of these cases, pig pays just when you hold {'; or '.join(worth)}"
            best = worth[-1]
        else:
            verdict = f"False: pig is never clearly best, even when you hold {best}"
        return f"{verdict}. {compared(best)}"
