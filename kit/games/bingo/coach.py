"""What the coach reads into a hand of Bingo: the total of its cards."""

from functools import partial

from kit.coach.poker import forecast_by
from kit.games.bingo.arrays import POINTS

forecast = partial(forecast_by, lambda _, deals, seat: POINTS["low"][deals.hands[seat]].sum(0))
