"""Red and Black with NumPy: its fast scorer, its coach, and the lab's experiments."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from kit.coach.hands import HALF_SIGNS, HalvesHands
from kit.coach.playout import forecast_with
from kit.coach.reasons import Case, Reason, who
from kit.coach.strategy import Turn
from kit.coach.total_reasons import Rival, Span, Totals, totals_case
from kit.coach.weighing import Weighing
from kit.data import Axes, percent
from kit.engine.betting import HALVES
from kit.engine.cards import DECK, Card
from kit.engine.table import Spotlight, Table
from kit.engine.verdict import Verdict
from kit.engine.words import counted, listed, signed
from kit.games.red_and_black.bot import with_hidden
from kit.games.red_and_black.rules import (
    RedAndBlack,
    best_five,
    showing,
    total,
    total_chances,
    value,
)
from kit.odds.batch import Array
from kit.odds.scorer import Deals, Declared, Prizes, SplitScorer, declared_winners, leans_high
from kit.parts import Analysis
from kit.teaching.experiment import Experiment, blank_scorer, by_case, cards_of, deal, one_of
from kit.teaching.labs import Results, Trial, leaders

PAR = 0
VALUES = np.array([value(card) for card in DECK], np.int16)


def totals(hand: Array, shared: Array) -> Array:
    """The best five's total for high, and for low."""
    six = VALUES.take(np.vstack([hand, shared]))
    return np.asarray(six.sum(0, dtype=np.int16) - [six.min(0), six.max(0)])


class RedAndBlackScorer(SplitScorer[RedAndBlack]):
    def winners(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Prizes]:
        high, low = np.stack([totals(deals.hands[s], deals.board) for s in self.declared], axis=1)
        for declared in cases:
            yield Prizes(*declared_winners(high, low, declared, PAR, self.game.pig_may_tie))


class RedAndBlackHands(HalvesHands[RedAndBlackScorer]):
    rounds = 6
    bets_usually, raises_usually = 0.48, 0.03

    def round_of(self, table: Table) -> int:
        player = table.seats[table.live[0]]
        return len(player.cards) + len(table.board) + bool(player.declared) - 2

    def _cards(self, seat: int, round: int) -> Array:
        return np.vstack([self.deals.hands[seat], self.deals.board])[: round + 2]

    def strengths(self, seat: int, round: int) -> Array:
        cards = self._cards(seat, round)
        if len(cards) == 6:
            return np.asarray(HALF_SIGNS * totals(cards[:5], cards[5:]))
        return np.asarray(HALF_SIGNS * VALUES.take(cards).sum(0, dtype=np.int16))

    def guess(self, seat: int, round: int) -> tuple[Array, float]:
        showing = VALUES.take(self._cards(seat, round)[1:])
        return with_hidden(HALF_SIGNS * showing.sum(0, dtype=np.int16), 6 - len(showing))


def make_case(game: RedAndBlack, turn: Turn, weighing: Weighing) -> Case:
    table, board, deck = turn.table, turn.view.board, turn.table.unseen
    own, reddest, blackest = turn.view.cards + board, max(deck, key=value), min(deck, key=value)
    rivals = {}
    for seat in turn.rivals:
        cards = table.cards(seat) + board
        top, bottom = _span((*cards, reddest)), _span((*cards, blackest))
        rivals[seat] = Rival(_guess(cards), Span(top.high, bottom.low), Span(bottom.high, top.low))
    to_come = game.hand_size + len(game.layout.places) - len(own)
    look = "Add your red cards, take away your black ones, and compare what the others show."
    totals = Totals(
        _span(own),
        rivals,
        may_change=to_come > 0,
        written=signed,
        look=Reason("look", look, Spotlight(tuple(rivals), own)),
        cards=_total(own).then(_to_come(deck, to_come)),
        showing=partial(_showing, turn),
    )
    return totals_case(turn, weighing, totals)


def _span(cards: tuple[Card, ...]) -> Span:
    return Span(*(total(best_five(cards, half)) for half in HALVES))


def _guess(cards: tuple[Card, ...]) -> Span:
    """The totals if the hidden card counts nothing."""
    terms = sorted([0, *map(value, cards)])
    return Span(sum(terms[-5:]), sum(terms[:5]))


def _total(own: tuple[Card, ...]) -> Reason:
    mine = _span(own)
    text = f"You have a total of {signed(mine.high)}."
    if mine.low < mine.high:
        text = f"Your best five make {signed(mine.high)} for high, or {signed(mine.low)} for low."
    return Reason("cards", text, Spotlight(cards=own), mine._asdict())


def _to_come(deck: list[Card], to_come: int) -> Reason:
    if not to_come:
        return Reason("cards", "No more cards are coming.", facts={"to_come": 0})
    red = sum(card.is_red for card in deck)
    facts = {"to_come": to_come, "red": red, "black": len(deck) - red}
    colours = f"Of the unseen cards, {red} are red and {len(deck) - red} black."
    text = f"You have {counted(to_come, 'card')} to come, and each can move that by up to 10."
    if to_come == 1:
        text = "The middle card is still to come, and you can leave it out if it doesn't help."
    return Reason("cards", f"{text} {colours}", facts=facts)


def _showing(turn: Turn, seats: list[int]) -> Reason:
    table = turn.table
    shows = {seat: showing(table, seat) for seat in seats}
    top, bottom = max(seats, key=shows.__getitem__), min(seats, key=shows.__getitem__)
    most, least = signed(shows[top]), signed(shows[bottom])
    text = f"{table.name(top)} shows the most, {most}, and {table.name(bottom)} the least, {least}."
    if top == bottom:
        text = f"{who(turn, seats)} {'each show' if seats[1:] else 'shows'} {most}."
    lit = tuple(seats) if top == bottom else (top, bottom)
    light = Spotlight(lit, table.showing(card for seat in lit for card in table.cards(seat)))
    text += " A hidden card can move that by up to 10."
    return Reason("others", text, light, {"shows": {seat: shows[seat] for seat in lit}})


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

    def exact(self) -> Array:
        """The deck is the same with its colours swapped, so low is high's mirror image."""
        chances = total_chances(6, 5)
        places = nearest(np.array([*chances]), SPREAD)
        high = np.bincount(places, [*map(float, chances.values())], len(SPREAD))
        return np.array([high, high[::-1]])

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


forecast = partial(forecast_with, RedAndBlackHands)
ANALYSIS = Analysis(RedAndBlackScorer, forecast, make_case, [Spread, GoodEnough])
