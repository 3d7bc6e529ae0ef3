"""The coach of a betting game: read the others' hands from their bets, then play on."""

from functools import partial
from typing import Any

import numpy as np

from kit.batch import Array
from kit.coach.betting import Playout
from kit.coach.characters import PRIOR, Assumption, read_of, with_alternatives
from kit.coach.deals import effective_sample_size, flatten_weights, resample
from kit.coach.hands import Hands
from kit.coach.rivals import Rivals, read
from kit.coach.weighing import Forecast, Outcome, Read
from kit.odds.scorer import Deals, Scorer
from kit.strategy.turn import Turn

FIRST_TRY, MOST_DEALS, PLAYED_OUT = 2048, 8192, 1024
ASSUMES = (
    "The coach assumes that most players bet good hands and call when the price suits their cards, "
    "and allows for the habits that it has seen this evening."
)


def forecast_with(kind: type[Hands[Any]], scorer: Scorer[Any], turn: Turn) -> Forecast:
    """The forecast in a betting game whose hands are sized up by this kind of `Hands`."""
    return with_alternatives(partial(_forecast, kind, scorer, turn))


def _forecast(
    kind: type[Hands[Any]], scorer: Scorer[Any], turn: Turn, guess: Assumption
) -> Forecast:
    for count in FIRST_TRY, MOST_DEALS:
        hands = kind(scorer, turn, kind.sample_deals(scorer, turn, count))
        unread = PRIOR * np.ones(len(hands.deals.weights))
        chances = np.array(
            [unread if s == turn.seat else read(hands, s, guess) for s in hands.live]
        )
        weights = hands.deals.weights * chances.sum(1).prod(0)
        if effective_sample_size(weights) > PLAYED_OUT / 2 or len(weights) < count:
            break
    weights = flatten_weights(weights)
    reads = _reads(hands, chances, weights)
    kept, weights = resample(weights, PLAYED_OUT)
    deals = Deals(
        [hand[:, kept] for hand in hands.deals.hands], hands.deals.board[:, kept], weights
    )
    chances = chances[..., kept]
    hands = kind(scorer, turn, deals)
    rivals = Rivals(hands, chances, guess)
    if turn.decision.kind == "bet":
        return Forecast(Playout(hands, rivals).outcome, weights, ASSUMES, reads)

    def declaring(choice: str) -> Outcome:
        return Playout(kind(scorer, turn, deals, choice), rivals).outcome(choice)

    return Forecast(declaring, weights, ASSUMES, reads)


def _reads(hands: Hands[Any], chances: Array, weights: Array) -> dict[int, Read]:
    round, everyone = hands.round_of(hands.turn.table), np.ones((len(hands.live), 1), bool)
    return {
        seat: read_of(chances[row], hands.equity(seat, round, hands.live, everyone), weights)
        for row, seat in enumerate(hands.live)
        if seat in hands.turn.rivals
    }
