"""Bingo with NumPy: its fast scorer, its coach, and the lab's experiments."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, partial
from statistics import fmean

import numpy as np

from kit.coach.hand_reasons import improving
from kit.coach.hands import HALF_SIGNS, HalvesHands
from kit.coach.playout import forecast_with
from kit.coach.reasons import Case, Reason, who
from kit.coach.strategy import Turn
from kit.coach.total_reasons import Rival, Span, Totals, totals_case
from kit.coach.weighing import Weighing
from kit.data import Axes, percent
from kit.engine.betting import HALVES
from kit.engine.cards import ACE, DECK, Card, Slot, known, labels, rank_plural
from kit.engine.play import View
from kit.engine.table import Spotlight, StepKind, Table
from kit.engine.verdict import Verdict
from kit.engine.words import counted, counted_in_words, listed, rounded, to_whole
from kit.games.bingo.bot import PAR, from_count
from kit.games.bingo.rules import CALLS, Bingo, dead_ranks, values
from kit.odds.batch import RANK_OF, Array
from kit.odds.scorer import (
    Deals,
    Declared,
    Prizes,
    SplitScorer,
    best,
    declared_winners,
    leans_high,
    padded,
    shared,
)
from kit.parts import Analysis
from kit.teaching.experiment import Experiment, by_case, cards_of, deal
from kit.teaching.labs import Results, Trial, leaders, one_in

_BIT = (1 << RANK_OF).astype(np.uint16)
POINTS = {half: np.array(values(DECK, half), np.int16) for half in HALVES}
SURELY_ENOUGH = 4 * (CALLS - 1) + 1  # so many cards always show seven ranks


def call_out(hands: Array, turned: Array) -> tuple[Array, Array]:
    """Whether each card outlasts the calls, and which seats run out first, if any do."""
    bits = _BIT.take(hands)
    held, lasted = np.bitwise_or.reduce(bits, axis=1), np.zeros(bits[:, 0].shape, np.int16)
    dead, calls = np.zeros_like(held[0]), np.zeros_like(held[0])
    for card in _BIT.take(turned[:SURELY_ENOUGH]):
        called = (card & dead == 0) & (calls < CALLS)
        dead, calls = dead | card * called, calls + called
        lasted += held & ~dead != 0
    return bits & dead == 0, best(-lasted, held & ~dead == 0)


def dead_by_call(turned: Array) -> Array:
    """The dead ranks after each call, a row each."""
    so_far = np.bitwise_or.accumulate(_BIT.take(turned[:SURELY_ENOUGH]))
    calls = np.cumsum(np.diff(so_far, axis=0, prepend=0) != 0, axis=0, dtype=np.uint8)
    return np.array([(so_far * (calls <= call)).max(0) for call in range(1, CALLS + 1)])


def totals(hands: Array, kept: Array) -> list[Array]:
    """Each hand's total for high, and for low."""
    return [(POINTS[half].take(hands) * kept).sum(1, dtype=np.int16) for half in HALVES]


class BingoScorer(SplitScorer[Bingo]):
    @classmethod
    def seen(cls, game: Bingo, view: View) -> Table:
        """Hidden hands hold no dead rank, so the rest of those ranks are set aside."""
        table = view.table
        turned = table.showing(table.board)
        throwing = view.now.kind in (StepKind.DEAD, StepKind.DISCARD) and table.turn is None
        gone = dead_ranks(turned)[: -1 if throwing else None]
        for seat in set(table.order).difference(table.live):
            table = table.with_seat(seat, cards=table.cards(seat))
        table = table._replace(board=turned)
        aside = (card for card in DECK if card.rank in gone and card not in table.slots)
        return table._replace(spent=(*table.spent, *aside))

    @classmethod
    def dealt_out(cls, game: Bingo, table: Table) -> Table:
        """Hands as they were dealt, and a board that runs on for as long as it might have to."""
        table = super().dealt_out(game, table)._replace(board=_given(table.board))
        for number, seat in enumerate(table.seats):
            table = table.with_seat(number, cards=seat.cards + seat.discards, discards=())
        if len(dead_ranks(table.board)) == CALLS or not game.missing(table):
            return table
        dead = dead_ranks(table.board)
        elsewhere = sum(c.rank in dead and c not in table.board for c in known(table.slots))
        deck = len(DECK) - len(table.slots)
        size = min(SURELY_ENOUGH - elsewhere, len(table.board) + deck)
        return table._replace(board=padded(table.board, size))

    def matters(self, seat: int) -> bool:
        deck_may_run_out = len(self.table.slots) == len(DECK)
        return deck_may_run_out or super().matters(seat)

    def winners(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Prizes]:
        hands = np.array([deals.hands[seat] for seat in self.declared])
        kept, first_out = call_out(hands, deals.board)
        no_bingo, (high, low) = ~first_out.any(0), totals(hands, kept)
        for declared in cases:
            winners = declared_winners(high, low, declared, PAR, self.game.pig_may_tie)
            pigs, *halves = (prize & no_bingo for prize in winners)
            yield Prizes(first_out | pigs, *halves)

    # Counting skips the repeats: it deals one card for each call, and weighs the deal to match

    @cached_property
    def _calls(self) -> range:
        """The places on the board of the calls to come."""
        board, start = self.table.board, len(_given(self.table.board))
        return range(start, min(start + CALLS - len(dead_ranks(board)), len(board)))

    def role(self, seat: int | None, place: int) -> Hashable:
        return None if seat is None and place >= self._calls.stop else super().role(seat, place)

    def every_deal(self) -> Iterator[Deals]:
        seats, deck = range(len(self.table.seats)), _BIT[self.deck][:, None]
        for deals in super().every_deal():
            board, weights = _BIT.take(deals.board), deals.weights
            drawn = [
                _BIT.take(cards)
                for seat in filter(self.matters, seats)
                for cards, slot in zip(deals.hands[seat], self.table.seats[seat].cards, strict=True)
                if slot is None
            ]
            for place in self._calls:
                dead = np.bitwise_or.reduce(board[:place])
                fresh = (deck & dead == 0).sum(0) - sum(card & dead == 0 for card in drawn)
                left = len(deck) - len(drawn) - self.table.board[:place].count(None)
                is_fresh = board[place] & dead == 0
                weights = weights * np.where(fresh, is_fresh / np.maximum(fresh, 1), 1 / left)
            yield Deals(deals.hands, deals.board[: self._calls.stop], weights)


def _given(board: tuple[Slot, ...]) -> tuple[Slot, ...]:
    """The board up to its last known card."""
    return _given(board[:-1]) if board and board[-1] is None else board


class BingoHands(HalvesHands[BingoScorer]):
    rounds = CALLS + 1
    bets_usually, raises_usually = 0.22, 0.03

    def round_of(self, table: Table) -> int:
        if table.seats[table.live[0]].declared:
            return CALLS
        return len(dead_ranks(table.showing(table.board))) - 1

    @cached_property
    def _dead(self) -> Array:
        return dead_by_call(self.deals.board)

    def _kept(self, seat: int, round: int) -> Array:
        dead = self._dead[min(round, CALLS - 1)]
        return np.asarray(_BIT.take(self.deals.hands[seat]) & dead == 0)

    def strengths(self, seat: int, round: int) -> Array:
        hand, kept = self.deals.hands[seat], self._kept(seat, round)
        totals = [(points.take(hand) * kept).sum(0, dtype=np.int16) for points in POINTS.values()]
        return np.asarray(HALF_SIGNS * totals)

    def guess(self, seat: int, round: int) -> tuple[Array, float]:
        held = self.game.hand_size - (~self._kept(seat, round)).sum(0)
        total, spread = from_count(held, max(CALLS - 1 - round, 0))
        return HALF_SIGNS * total, spread

    @cached_property
    def _lasted(self) -> Array:
        """Through how many calls each seat still holds a card."""
        held = [np.bitwise_or.reduce(_BIT.take(self.deals.hands[seat])) for seat in self.live]
        return np.array([(ranks & ~self._dead != 0).sum(0, dtype=np.int16) for ranks in held])

    def is_over(self, round: int, staying: Array) -> Array:
        return np.asarray((staying & (self._lasted <= min(round, CALLS - 1))).any(0))

    def _shares(self, ways: Array, staying: Array) -> Array:
        first_out = best(-self._lasted, staying & (self._lasted < CALLS))
        return np.where(first_out.any(0), shared(first_out), super()._shares(ways, staying))


def make_case(game: Bingo, turn: Turn, weighing: Weighing) -> Case:
    table, own = turn.table, turn.view.cards
    dead, calls = dead_ranks(turn.view.board), table.board.count(None)
    deck = [card for card in table.unseen if card.rank not in dead]
    highs, lows = (sorted(values(deck, half)) for half in HALVES)
    usual = to_whole(fmean(highs + lows))
    held = {seat: len(table.seats[seat].cards) for seat in turn.rivals}
    rivals = {
        seat: Rival(
            Span(usual * count, usual * count),
            at_best=Span(sum(highs[-count:]), sum(lows[:count])),
            at_worst=Span(sum(highs[:count]), sum(lows[-count:])),
        )
        for seat, count in held.items()
    }
    mine = Span(*(sum(values(own, half)) for half in HALVES))
    look = "Add up your cards, and count how many each of the others still holds."
    ranks = {card.rank for card in own}
    near = len(ranks) <= min(2, calls) and ranks <= {card.rank for card in deck}
    totals = Totals(
        mine,
        rivals,
        may_change=calls > 0,
        written=str,
        look=Reason("look", look, Spotlight(tuple(held), own)),
        cards=_total(own, mine).then(_to_come(own, deck, calls)),
        showing=lambda seats: _counts(turn, {seat: held[seat] for seat in seats}, usual),
        hope=f"{counted_in_words(len(ranks), 'rank')} from bingo" if near else "",
    )
    return totals_case(turn, weighing, totals)


def _total(own: tuple[Card, ...], mine: Span) -> Reason:
    total = f"{mine.low} for low or {mine.high} for high" if mine.low < mine.high else mine.low
    text = f"You hold {labels(own)}, a total of {total}."
    return Reason("cards", text, Spotlight(cards=own), mine._asdict())


def _to_come(own: tuple[Card, ...], deck: list[Card], calls: int) -> Reason:
    """How the total may fall, and what a bingo would take."""
    if not calls:
        return Reason("cards", "No more ranks will die, so that is final.", facts={"calls": 0})
    ranks = sorted({card.rank for card in own}, reverse=True)
    killers = [card for card in deck if card.rank in ranks]
    left = f"{counted(calls, 'more rank')} to go"
    text = f"With {left}, a bingo is not possible."
    if len(ranks) <= calls and len({card.rank for card in killers}) == len(ranks):
        die = {1: "die", 2: "both die"}.get(len(ranks), "all die")
        text = f"You get a bingo if {listed(map(rank_plural, ranks))} {die}, with {left}."
    bingo = Reason("cards", text, facts={"calls": calls})
    if not killers:
        return bingo
    if not ranks[1:]:
        return bingo.then(improving(killers, deck, "{} would give you one"))
    falls = "{} would lower your total (good for low, bad for high)"
    return improving(killers, deck, falls).then(bingo)


def _counts(turn: Turn, held: dict[int, int], usual: int) -> Reason:
    table = turn.table
    few, many = min(held, key=held.__getitem__), max(held, key=held.__getitem__)
    least, most = held[few], held[many]
    if least < most:
        text = f"{table.name(many)} holds {most} cards and {table.name(few)} only {least}."
        totals = f"totals from about {usual * least} to {usual * most}"
    else:
        they = f"{who(turn, list(held))} {'each hold' if len(held) > 1 else 'holds'}"
        text, totals = f"{they} {counted(most, 'card')}.", f"a total of about {usual * most}"
    text += f" At about {usual} points a card, expect {totals}."
    seats = (few, many) if least < most else tuple(held)
    thrown = table.showing(card for seat in seats for card in table.seats[seat].discards)
    facts = {"held": held, "a_card": usual, "expected": (usual * least, usual * most)}
    return Reason("others", text, Spotlight(seats, thrown), facts)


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
        others, may_tie = dict.fromkeys(range(1, self.players), ""), self.game.pig_may_tie
        tables = ({0: choice} | others for choice in CHOICES)
        shares = [shared(*declared_winners(high, low, said, PAR, may_tie))[0] for said in tables]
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
            verdict = f"True: any ace is enough, and the best case is {best}"
        elif worth:
            verdict = f"False: of these cases, pig is best only when you hold {'; or '.join(worth)}"
            best = worth[-1]
        else:
            verdict = f"False: pig is never clearly best, even when you hold {best}"
        return f"{verdict}. {compared(best)}"


forecast = partial(forecast_with, BingoHands)
ANALYSIS = Analysis(BingoScorer, forecast, make_case, [RunningOut, GoingPig])
