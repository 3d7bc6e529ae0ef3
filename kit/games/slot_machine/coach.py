"""Slot Machine's hands as the steady player sizes them up, in many deals at once."""

from functools import partial

import numpy as np

from kit.batch import Array
from kit.cards import ACE
from kit.coach.deals import hand_scores
from kit.coach.hands import LineHands, pairs
from kit.coach.poker import forecast_with
from kit.engine.table import Table
from kit.games.slot_machine.arrays import SlotMachineScorer
from kit.games.slot_machine.strategy import high_lead, lift, low_lead, opening_lead
from kit.odds.lines import worst_low

_WORST_LOWS = [worst_low(top) for top in range(13, 4, -1)]


class SlotMachineHands(LineHands[SlotMachineScorer]):
    rounds = 4
    bets_usually, raises_usually = 0.38, 0.2

    def round_of(self, table: Table) -> int:
        return len(table.showing(table.board)) // 3

    def bet(self, round: int) -> int:
        return int(self.game.bet_after(round))

    def leads(self, seat: int, round: int) -> list[Array]:
        game, hand, board = self.game, self.deals.hands[seat], self.deals.board
        ranks = hand // 4
        natural = ranks != game.wild_rank
        wilds = np.minimum(4 - natural.sum(0), 2)
        lines = [
            line for line in game.layout.lines.values() if all(place % 3 < round for place in line)
        ]
        if not lines:
            top = np.where(natural.any(0), (ranks * natural).max(0), ACE)
            return [opening_lead(wilds, pairs(ranks, natural) + top / 13)]
        squares = [board[list(line)] // 4 for line in lines]
        lifted = np.max([lift((line == game.wild_rank).sum(0), pairs(line)) for line in squares], 0)
        made, hidden = (
            hand_scores(self.scorer.values([hand], board, lines, False)[0]),
            9 - 3 * round,
        )
        leads = [high_lead(game, made, wilds, lifted, len(lines), hidden)]
        if game.hi_lo:
            low = self.scorer.values([hand], board, lines, True)[0]
            leads.append(low_lead(14 - np.searchsorted(_WORST_LOWS, low, "right"), hidden))
        return leads


forecast = partial(forecast_with, SlotMachineHands)
