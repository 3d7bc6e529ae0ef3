"""Slot Machine with NumPy: its fast scorer, its coach, and the lab's experiments."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from kit.bots.card import a_hand
from kit.coach.bet_reasons import betting_case
from kit.coach.hand_reasons import LineHand
from kit.coach.playout import forecast_with
from kit.coach.reasons import Case, Reason
from kit.coach.scored import ScoredHands
from kit.coach.strategy import Turn
from kit.coach.weighing import Weighing
from kit.data import Axes, percent
from kit.engine.cards import DECK, rank_plural
from kit.engine.hands import CATEGORIES, best_hand
from kit.engine.verdict import Claim, Verdict, spotlight
from kit.engine.words import listed
from kit.games.slot_machine.rules import DIAGONALS, SlotMachine
from kit.odds.batch import Array, categories, count_deals, every_deal, rank, rank_lines
from kit.odds.showdown import ShowdownScorer
from kit.parts import Analysis
from kit.teaching.experiment import Experiment, cards_of, deal, one_of
from kit.teaching.labs import Results, Trial, leaders, up_to
from kit.work import Progress, Work


class SlotMachineScorer(ShowdownScorer[SlotMachine]):
    assumes = (
        "Each player's share of the pot, and what one payline alone would win, if nobody folds"
    )

    def role(self, seat: int | None, place: int) -> Hashable:
        """Each place counts by itself, since a seed's odds depend on what is quick to count."""
        return (None, place) if seat is None else seat


def make_case(game: SlotMachine, turn: Turn, weighing: Weighing) -> Case:
    look = "Try two of your cards with each payline, and see what the others could make."
    only_two = None
    if not turn.view.board:
        wilds = "wild cards, " if game.has_wilds else ""
        look = f"Look for {wilds}pairs and high cards in your hand."
        only_two = Reason("cards", "Only two of your four cards can play.")
    return betting_case(turn, weighing, LineHand(game, turn).holding(look, only_two))


HANDS = tuple(reversed(CATEGORIES))  # the best first
PLAIN = "no wilds"
DIAGONAL = "down diagonal"


def hand_of(values: Array) -> Array:
    """Each value's place in HANDS."""
    return np.asarray(len(HANDS) - 1 - categories(values))


class _Slots(Experiment[SlotMachine]):
    @property
    def wilds(self) -> dict[str, int | None]:
        """The table's own wild rank first, and then none."""
        wild = self.game.wild_rank
        return ({} if wild is None else {f"{rank_plural(wild)} wild": wild}) | {PLAIN: None}

    def values(self, hands: Array, square: Array, wild: int | None) -> Array:
        lines = list(self.game.layout.lines.values())
        return rank_lines(list(hands), square, lines, self.game.own_cards_used, wild)

    def judged(self, seed: int, wild: bool = True) -> Verdict:
        hands, square = deal(seed, 1, self.players, 4, 9)
        game = replace(self.game, hi_lo=False, wild=self.game.wild if wild else None)
        return game.judge([cards_of(hand) for hand in hands], cards_of(square))

    def with_and_without(self, wild: str, plain: str) -> str:
        unchanged = self.game.wild is None or wild == plain
        return f"{wild}." if unchanged else f"{wild}. Without wilds it would be {plain}."


class BigHands(_Slots):
    @property
    def axes(self) -> Axes:
        return Axes("How often you end up with it", "Your hand", HANDS, (*self.wilds,))

    def observe(self, seed: int, trials: int) -> Array:
        hands, square = deal(seed, trials, self.players, 4, 9)
        values = (self.values(hands[:1], square, wild)[0] for wild in self.wilds.values())
        return np.array([one_of(hand_of(value), len(HANDS)) for value in values])

    def once(self, seed: int) -> Trial:
        verdicts = self.judged(seed), self.judged(seed, wild=False)
        titles = (verdict.game.claim(verdict.table, 0).title for verdict in verdicts)
        return Trial(verdicts[0].steps[0], f"You have {self.with_and_without(*titles)}")

    def finding(self, truth: Results) -> str:
        ours = truth.axes.series[0]
        hands = truth.of(ours)
        big, usual = up_to(hands, "straight"), leaders(hands)[0]
        verdict = "Mostly true" if big > 1 / 2 else "Not quite"
        plain = f", against {percent(up_to(truth.of(PLAIN), 'straight'))} without wilds"
        return (
            f"{verdict}: you make a straight or better {percent(big)} of the time"
            f"{'' if ours == PLAIN else plain}. Your commonest hand is {a_hand(usual)}, at "
            f"{percent(hands[usual].mean)}."
        )


class WhatWins(_Slots):
    axes = Axes("Share of pots that it wins", "The winning hand", HANDS)

    def observe(self, seed: int, trials: int) -> Array:
        hands, square = deal(seed, trials, self.players, 4, 9)
        return one_of(hand_of(self.values(hands, square, self.game.wild_rank).max(0)), len(HANDS))

    def once(self, seed: int) -> Trial:
        step = self.judged(seed).steps[-1]
        return Trial(step, step.text)

    def finding(self, truth: Results) -> str:
        hands = truth.of()
        better, usual = up_to(hands, "full house"), leaders(hands)[0]
        return (
            f"{'False' if better > 1 / 2 else 'More often than not'}: somebody has better than a "
            f"flush in {percent(better)} of deals. The commonest winner is {a_hand(usual)}, which "
            f"takes {percent(hands[usual].mean)} of pots."
        )


class OrderOfRarity(_Slots):
    @property
    def axes(self) -> Axes:
        return Axes("Chance in five cards", "Hands, best first", HANDS, (*self.wilds,), log=True)

    def sorted_out(self, five: Array) -> Array:
        kinds = (hand_of(rank(five, wild)) for wild in self.wilds.values())
        return np.array([one_of(kind, len(HANDS)) for kind in kinds])

    def observe(self, seed: int, trials: int) -> Array:
        hands, square = deal(seed, trials, self.players, 4, 9)
        return self.sorted_out(np.vstack([hands[0, :2], square[list(DIAGONALS[DIAGONAL])]]))

    def count(self) -> Work[Array]:
        done = 0
        hands = count_deals(len(DECK), [5])
        counts = np.zeros((len(self.wilds), len(HANDS)))
        for five in every_deal(DECK, [5]):
            done, counts = done + five.shape[1], counts + self.sorted_out(five).sum(2)
            yield Progress(done, hands, counts / hands)

    def once(self, seed: int) -> Trial:
        step = self.judged(seed).steps[0]
        five = [*step.table.cards(0)[:2], *(step.table.board[p] for p in DIAGONALS[DIAGONAL])]
        hand = best_hand(five, self.game.wild)
        # The seat's caption would name its best hand, which is not the one in question.
        table = step.table
        for seat in table.order:
            table = table.with_seat(seat, cards=table.cards(seat)[:2] if seat == 0 else (None,) * 4)
        step = replace(step, table=table, spotlight=spotlight([0], [Claim.of(hand, DIAGONAL)]))
        made = self.with_and_without(hand.description, best_hand(five).description)
        return Trial(step, f"Your two cards and the {DIAGONAL} make {made}")

    def finding(self, truth: Results) -> str:
        ours = truth.axes.series[0]
        hands = truth.of(ours)
        upsets = [
            f"{a_hand(high)} ({percent(hands[high].mean)}) is commoner than {a_hand(low)} "
            f"({percent(hands[low].mean)})"
            for high, low in pairwise(HANDS)
            if hands[high].beats(hands[low])
        ]
        if not upsets:
            return f"True with {ours}: every hand is rarer than the one that it beats."
        return f"False with {ours}: {listed(upsets)}. Hands still win in the usual order."


forecast = partial(forecast_with, ScoredHands)
ANALYSIS = Analysis(SlotMachineScorer, forecast, make_case, [BigHands, WhatWins, OrderOfRarity])
