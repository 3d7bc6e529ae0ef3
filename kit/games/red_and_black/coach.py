"""What the coach reads into a hand of Red and Black: its one hidden card."""

from functools import partial

from kit.coach.poker import forecast_by
from kit.games.red_and_black.arrays import VALUES

forecast = partial(forecast_by, lambda _, deals, seat: VALUES[deals.hands[seat][0]])
