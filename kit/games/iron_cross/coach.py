"""Iron Cross: which line to take, and whether it is worth the risk of matching the pot."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from kit.batch import Array, rank
from kit.coach.characters import (
    Assumption,
    Tendency,
    chance_of_yes,
    read_of,
    record_before_hand,
    with_alternatives,
)
from kit.coach.deals import fixed_uniforms, flatten_weights, hand_scores, sample_deals, sample_rows
from kit.coach.weighing import Forecast, Outcome
from kit.games.iron_cross.arrays import IronCrossScorer, line_values, pairs_the_knowns, payout
from kit.games.iron_cross.rules import LAYOUT, LEFT, TOP, IronCross
from kit.games.iron_cross.strategy import stay_bar
from kit.odds.scorer import padded
from kit.strategy.turn import Turn

DEALS = 8192
ASSUMES = (
    "The coach assumes that most players take the line that fits their cards and fold without a "
    "decent pair, allows for the habits that it has seen this evening, and takes the next pot to "
    "be as much yours as anyone's."
)
LINES = tuple(LAYOUT.lines)
TAKES_THE_FITTING_LINE = np.array([[0.98], [0.7], [0.0]])
"""By character. Otherwise they take a line as often as they have before."""
LEVELS_TO_LOG_ODDS = 3


class RivalHands(NamedTuple):
    """What the others play in each sampled deal, and how well it fits what they have said."""

    weights: Array
    if_staying: Array
    """By seat, the value of the hand that is played if this seat stays in. A folded one is 0."""
    if_folding: Array
    characters: dict[int, Array]


def forecast(scorer: IronCrossScorer, turn: Turn) -> Forecast:
    game, table = scorer.game, turn.table
    deals = sample_deals(IronCrossScorer(game, table._replace(board=padded(table.board, 9))), DEALS)
    values = {seat: line_values(deals.hands[seat], deals.board) for seat in table.live}
    likings = {seat: _liking(deals.hands[seat], deals.board) for seat in turn.rivals}
    board = rank(deals.board)

    def forecast_under(guess: Assumption) -> Forecast:
        rivals = _rivals(game, turn, values, likings, guess)

        @cache
        def settle(choice: str) -> tuple[Array, Array, Array]:
            """The seat's share, its chips, and the next pot."""
            stays = choice != "fold"
            hands = (rivals.if_staying if stays else rivals.if_folding).copy()
            hands[turn.seat] = values[turn.seat][LINES.index(choice)] if stays else 0
            shares, chips, next_pot = payout(game, hands, board, table.pot, table.final)
            return shares[turn.seat], chips[turn.seat], next_pot

        def outcome(choice: str) -> Outcome:
            share, chips, next_pot = settle(choice)
            return Outcome(share, chips, next_pot=(next_pot - settle("fold")[2]) / len(table.order))

        reads = {
            seat: read_of(chances, likings[seat][1], rivals.weights)
            for seat, chances in rivals.characters.items()
        }
        return Forecast(outcome, rivals.weights, ASSUMES, reads)

    return with_alternatives(forecast_under)


def _rivals(
    game: IronCross,
    turn: Turn,
    values: Mapping[int, Array],
    likings: Mapping[int, tuple[Array, Array]],
    guess: Assumption,
) -> RivalHands:
    table, weights, characters = turn.table, np.ones(DEALS), {}
    hands = np.zeros((2, len(table.seats), DEALS), np.int16)
    staying_in = Tendency(LINES, ("fold",), usual=1 / len(table.order) ** 0.41)
    for place, seat in enumerate(table.order):
        to_speak, said = len(table.order) - place - 1, table.seats[seat].declared
        if seat == turn.seat:
            hands[0, seat] = 1
        elif seat in table.live:
            (line, made), record = likings[seat], record_before_hand(turn.view, seat)
            kinds = guess.characters(record, [staying_in])
            leaning = guess.leaning(record, staying_in)
            liked = np.array([[record[name] + 0.25] for name in LINES])
            bars = np.array([stay_bar(game, table, n, to_speak) for n in range(place + 1)])
            staying = (hands > 0).sum(1)
            keen = [
                chance_of_yes(LEVELS_TO_LOG_ODDS * (made - bar), leaning) for bar in bars[staying]
            ]
            if said:
                anyway = (1 - TAKES_THE_FITTING_LINE) * liked[LINES.index(said)] / liked.sum()
                fits = TAKES_THE_FITTING_LINE * (line == LINES.index(said)) + anyway
                kinds = kinds * keen[0] * fits
                weights *= kinds.sum(0)
                hands[:, seat] = values[seat][LINES.index(said)]
            else:
                dice = fixed_uniforms(len(table.seats), 4, DEALS)[seat]
                kind = sample_rows(kinds, dice[0])
                stays = [dice[1] < np.choose(kind, chance) for chance in keen] | (
                    staying + to_speak == 0
                )
                fits = dice[2] < TAKES_THE_FITTING_LINE.take(kind)
                taken = np.where(fits, line, sample_rows(liked, dice[3]))
                hands[:, seat] = np.choose(taken, values[seat]) * stays
            characters[seat] = kinds
    return RivalHands(flatten_weights(weights), hands[0], hands[1], characters)


def _liking(hand: Array, cross: Array) -> tuple[Array, Array]:
    """The line that a hand suggests, and the level that the player sees in it: as Steady does."""
    row, column, knowns = (
        hand_scores(rank(np.vstack([hand, cross[up]]))) for up in ([LEFT], [TOP], [TOP, LEFT])
    )
    arm = np.maximum(row, column)
    paired = np.any(pairs_the_knowns(hand, cross), axis=0)
    likes = [(knowns >= 4) | (np.floor(knowns) > arm), paired | (arm >= 4)]
    arms = np.where(row > column, LINES.index("row"), LINES.index("column"))
    line = np.select(likes, [LINES.index("knowns"), arms], LINES.index("unknowns"))
    everybodys = np.where(cross[TOP] // 4 == cross[LEFT] // 4, 0.7, 0.4)
    return line, np.select(likes, [knowns - everybodys, arm], np.minimum(row, column) + 0.3)
