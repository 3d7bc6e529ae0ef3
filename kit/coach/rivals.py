"""Reading the others: how well each imagined deal explains their bets, and how they will go on."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from kit.batch import Array
from kit.coach.characters import HEED, Guess, Habit, chance_of_yes, inclination
from kit.coach.deals import drawn, log_odds, luck
from kit.coach.hands import Hands
from kit.engine.game import Game
from kit.engine.steps import Step
from kit.engine.table import Table
from kit.poker.betting import MOST_RAISES
from kit.strategy.betting import Spot, has_big_bets
from kit.strategy.record import earlier_record, record

WAGERS = ("check", "bet", "call", "raise")


def habits(game: Game) -> dict[str, Habit]:
    big = has_big_bets(game)
    return {
        "bet": Habit(("bet",), ("check",), 0.18 if big else 0.27),
        "stay": Habit(("call", "raise"), ("fold",), 0.45 if big else 0.75),
        "raise": Habit(("raise",), ("call",), 0.08),
    }


def read(hands: Hands[Any], seat: int, guess: Guess) -> Array:
    """By character and deal, how likely it is that a player is like that and played as they did."""
    view, known = hands.turn.view, habits(hands.game)
    so_far = earlier_record(view, seat)
    chances = guess.characters(so_far, known.values()) * np.ones(len(hands.deals.weights))
    chances *= hands.explains(seat)
    for before, step in zip(view.this_hand, view.this_hand[1:], strict=False):
        if step.actor == seat and step.kind in WAGERS:
            for name, lead, said_yes in _questions(hands, before.table, step, seat):
                yes = chance_of_yes(lead, guess.leaning(so_far, known[name]))
                chances *= yes if said_yes else 1 - yes
            so_far[step.kind] += 1
    return np.asarray(chances)


def _questions(
    hands: Hands[Any], table: Table, step: Step, seat: int
) -> Iterator[tuple[str, Array, bool]]:
    """Each habit that an action bears on, the hand's lead over its bar, and the answer."""
    player, game, round = table.seats[seat], hands.game, hands.round_of(table)
    level = max(it.bet for it in table.seats)
    spot = Spot.on(table, seat, min(level - player.bet, player.chips))
    hunch = hands.hunch(seat, round, table.live, np.ones((len(table.live), 1), bool))
    lifted = step.kind in ("bet", "raise")
    if spot.cost:
        yield "stay", lead_over(hunch, spot.calling_bar(game), spot), True
    capped = not has_big_bets(game) and level > MOST_RAISES * hands.bet(round)
    opposed = any(table.seats[it].chips for it in table.live if it != seat)
    if lifted or (opposed and not capped and player.chips > spot.cost):
        size = step.table.seats[seat].bet - level if lifted else table.pot // 2
        lead = lead_over(hunch, spot.betting_bar(game, size), spot)
        yield "raise" if spot.cost else "bet", lead, lifted


def lead_over(hunch: Array, bar: Any, spot: Spot) -> Array:
    return np.asarray(log_odds(hunch * spot.partners) - log_odds(bar * spot.partners))


class Rivals(NamedTuple):
    """How each seat still in (a row) will play in each deal."""

    heed: Array
    leanings: dict[str, Array]
    """By habit. Each includes the player's mood in that deal."""

    @classmethod
    def drawn_from(cls, hands: Hands[Any], chances: Array, guess: Guess) -> "Rivals":
        """`chances` has what `read` gives for each seat."""
        dice, view = luck(4, *chances[:, 0].shape), hands.turn.view
        kinds = np.array([drawn(it, die) for it, die in zip(chances, dice[0], strict=True)])
        records = [record(view, seat) for seat in hands.live]
        leanings = {
            name: np.take_along_axis(
                np.hstack([guess.leaning(it, habit) for it in records]).T, kinds, 1
            )
            + log_odds(mood)
            for (name, habit), mood in zip(habits(hands.game).items(), dice[1:], strict=True)
        }
        return cls(HEED.take(kinds), leanings)

    def would(self, lead: Array, leaning: Array) -> Array:
        return inclination(lead, leaning, self.heed) > 0
