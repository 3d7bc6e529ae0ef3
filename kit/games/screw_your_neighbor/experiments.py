"""Screw Your Neighbor: the solved game, tried out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Never

import numpy as np

from kit.batch import Array
from kit.cards import DECK, RANK_NAMES, Card, rank_label
from kit.chart import Axes, percent
from kit.course.labs.experiment import Experiment, cards_of, deal
from kit.course.labs.results import Results, Trial
from kit.engine.position import read_position
from kit.engine.verdict import Verdict
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.games.screw_your_neighbor.solver import solving
from kit.games.screw_your_neighbor.tree import GameTree
from kit.reading.cards import read_rank
from kit.words import listed, rounded
from kit.work import Progress, Work

LE_HER = ScrewYourNeighbor(
    ace_low=True, deck_king_blocks=True, heads_up_peek=True, dealer_wins_ties=True
)
NO_LOOK, BOTH_LOOK = "no look", "both look"
EVEN = 0.02  # a smaller gap than this would never be noticed at a table

Deal = tuple[list[Card], list[float]]
"""Each seat's card and the top of the deck, and a roll of the dice for each seat."""


def hands(seed: int, trials: int, players: int) -> Iterator[Deal]:
    _, cards = deal(seed, trials, 0, 0, players + 1)
    dice = Random(seed)
    for trial in range(trials):
        yield cards_of(cards, trial), [dice.random() for _ in range(players)]


def played(game: ScrewYourNeighbor, hand: Deal, opening: tuple[str, ...] = ()) -> Verdict:
    """A hand in which, after any opening moves, every seat follows the solution."""
    (*cards, top), dice = hand
    table = read_position(game, [[c] for c in cards], [top])
    solution, now, gave = game.solve(len(cards)), table, None
    history: list[str] = []
    for seat, roll in enumerate(dice):
        swaps = solution.swaps(rank_label(now.cards(seat)[0].rank), history, gave)
        move = opening[seat] if seat < len(opening) else "swap" if roll < swaps else "keep"
        table = table.with_seat(seat, declared=move)
        if move == "swap" and seat != table.dealer:
            blocked, gave = game.may_block(now, seat + 1), rank_label(cards[seat + 1].rank)
            now = game.swapped(now, seat, seat + 1, blocked)
            move = "blocked" if blocked else move
        history.append(move)
    spare_chips = tuple(seat._replace(chips=max(seat.chips, 2)) for seat in table.seats)
    return game.settle(table._replace(seats=spare_chips))


def who_pays(verdict: Verdict) -> str:
    payers = [verdict.table.name(seat) for seat, chips in enumerate(verdict.pays) if chips]
    return f"{listed(payers)} {'pay' if payers[1:] else 'pays'}"


class _Solved(Experiment[ScrewYourNeighbor]):
    at_once = 250

    @property
    def games(self) -> list[ScrewYourNeighbor]:
        """The rules that are played."""
        return [self.game]

    def prepare(self) -> Work[Never]:
        for game in self.games:
            yield from (Progress(done, total) for done, total, _ in solving(game, self.players))


class KeepOrSwap(_Solved):
    at_once = 100

    @cached_property
    def axes(self) -> Axes:
        ranks = sorted(DECK[::4], key=self.game.height)
        return Axes(
            "Best move, and chips saved in 100 hands",
            "Your card",
            tuple(rank_label(card.rank) for card in ranks),
            ("lead", "second", "third", "last"),
            "grid",
            "edge",
            moves=("swap", "keep"),
        )

    def both_ways(self, hand: Deal) -> Iterator[tuple[Verdict, Verdict]]:
        """Keeping and swapping, for each seat up to the first that chooses to swap."""
        usual = played(self.game, hand)
        for seat, player in enumerate(usual.table.seats):
            other = "keep" if player.declared == "swap" else "swap"
            instead = played(self.game, hand, ("keep",) * seat + (other,))
            if other == "keep":
                yield instead, usual
                return
            yield usual, instead

    def observe(self, seed: int, trials: int) -> Array:
        edges = np.full((self.players, len(self.axes.labels), trials), np.nan)
        for trial, hand in enumerate(hands(seed, trials, self.players)):
            for seat, (keep, swap) in enumerate(self.both_ways(hand)):
                held = self.axes.labels.index(rank_label(hand[0][seat].rank))
                edges[seat, held, trial] = keep.pays[seat] - swap.pays[seat]
        return edges

    def count(self) -> Work[Array]:
        solution = self.game.solve(self.players)
        risks = GameTree(solution.rules, memory=self.players).risks(solution._strategy)
        kept: dict[tuple[int, ...], float] = {(): 1}  # the chance of each run of kept cards
        edges = []
        for seat, swaps in enumerate(solution.chart):
            reach, after = np.zeros(len(swaps)), defaultdict[tuple[int, ...], float](float)
            for cards, chance in kept.items():
                for held, swap in enumerate(swaps):
                    dealt = chance * (4 - cards.count(held)) / (len(DECK) - seat)
                    reach[held] += dealt
                    after[tuple(sorted((*cards, held)))] += dealt * (1 - swap)
            keeping, swapping = risks[("keep",) * seat][:, :, 0]
            edges.append((keeping - swapping) / reach)
            kept = dict(after)
        yield Progress(1, 1, np.array(edges))

    def once(self, seed: int) -> Trial:
        (hand,) = hands(seed, 1, self.players)
        keep, swap = next(self.both_ways(hand))
        fates = ["pay" if verdict.pays[0] else "are safe" for verdict in (keep, swap)]
        usual = played(self.game, hand)
        return Trial(
            usual.steps[-1],
            f"You lead with {hand[0][0].label}. Keep it and you {fates[0]}; swap and you "
            f"{fates[1]}. Here everyone makes their best move, and {who_pays(usual)}.",
        )

    def finding(self, truth: Results) -> str:
        bars = {
            seat: [rank for rank, edge in truth.of(seat).items() if edge.mean > 0][-1]
            for seat in truth.axes.series
        }
        right = [bar == "6" for bar in bars.values()]
        verdict = "True" if all(right) else "Only in some seats" if any(right) else "False"
        advice = (f"{bar} {'in the' if s == 'lead' else 'when'} {s}" for s, bar in bars.items())
        return f"{verdict}: the highest card worth swapping is {listed(advice)}."


class _HeadsUp(_Solved):
    """A series for each of the games."""

    def observe(self, seed: int, trials: int) -> Array:
        pays = [[played(game, hand).pays for hand in hands(seed, trials, 2)] for game in self.games]
        return np.array(pays).swapaxes(1, 2)

    def count(self) -> Work[Array]:
        yield Progress(1, 1, np.array([game.solve(2).pays for game in self.games]))


class NoLook(_HeadsUp):
    axes = Axes("Chance of paying", "Seat", ("the lead", "the second player"), (NO_LOOK, BOTH_LOOK))

    @property
    def games(self) -> list[ScrewYourNeighbor]:
        return [replace(self.game, heads_up_peek=peek) for peek in (False, True)]

    def once(self, seed: int) -> Trial:
        (hand,) = hands(seed, 1, 2)
        blind, seeing = (played(game, hand) for game in self.games)
        text = f"With no look, {who_pays(blind)}. If both may look, {who_pays(seeing)}."
        return Trial(blind.steps[-1], text)

    def finding(self, truth: Results) -> str:
        blind, seeing = ([pays.mean for pays in truth.of(r).values()] for r in (NO_LOOK, BOTH_LOOK))
        gap, gap_if_looking = abs(blind[0] - blind[1]), abs(seeing[0] - seeing[1])
        verdict = "True" if gap < EVEN else "It helps, but no" if gap < gap_if_looking else "False"
        return (
            f"{verdict}: with no look the lead pays in {percent(blind[0])} of hands and the second "
            f"player in {percent(blind[1])}. If both may look it is {percent(seeing[0])} and "
            f"{percent(seeing[1])}, which is {'more' if gap_if_looking < gap else 'no more'} even."
        )


class LeHer(_HeadsUp):
    axes = Axes("Chance of winning", "Seat", ("the lead", "the dealer"))

    @property
    def games(self) -> list[ScrewYourNeighbor]:
        return [LE_HER]

    def observe(self, seed: int, trials: int) -> Array:
        return 1 - super().observe(seed, trials)

    def count(self) -> Work[Array]:
        yield Progress(1, 1, 1 - np.array([LE_HER.solve(2).pays]))

    def once(self, seed: int) -> Trial:
        (hand,) = hands(seed, 1, 2)
        verdict = played(LE_HER, hand)
        return Trial(verdict.steps[-1], verdict.explanation)

    def finding(self, truth: Results) -> str:
        lead, dealer = truth.of().values()
        solution = LE_HER.solve(2)
        swaps = {
            RANK_NAMES[read_rank(rank)]: chance
            for rank, chance in zip(solution.ranks, solution.chart[0], strict=True)
        }
        always = [name for name, chance in swaps.items() if chance > 0.99][-1]
        mixed = [
            f"a {name} {rounded(p, '.0%')} of the time"
            for name, p in swaps.items()
            if 0.01 < p <= 0.99
        ]
        return (
            f"{'True' if dealer.beats(lead) else 'False'}: the lead wins "
            f"{rounded(lead.mean, '.2%')} of hands, and the dealer {rounded(dealer.mean, '.2%')}. "
            f"The lead's best play is to swap {listed([f'a {always} or less', *mixed])}."
        )
