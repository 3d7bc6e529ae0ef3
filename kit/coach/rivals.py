"""Reading the others: how well each sampled deal explains their bets, and how they will go on."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kit.batch import Array
from kit.coach.characters import (
    BLIND,
    CARD_SENSE,
    CHARACTERS,
    WARY,
    Assumption,
    Tendency,
    chance_of_yes,
    log_odds_of_yes,
    record_before_hand,
    record_so_far,
)
from kit.coach.deals import fixed_uniforms, log_odds, sample_rows
from kit.coach.hands import Hands
from kit.coach.stakes import Stakes
from kit.engine.steps import Step, StepKind
from kit.engine.table import Table
from kit.poker.betting import MOST_RAISES
from kit.strategy.betting import Spot, has_big_bets
from kit.strategy.record import is_played_by

WAGERS = (StepKind.CHECK, StepKind.BET, StepKind.CALL, StepKind.RAISE)
WILD, WILD_IF_CAREFUL, MOST_RAISES_COUNTED = 0.1, 0.02, 3
"""For each bet or raise this hand, the least chance that a player would make it with any cards.

A few raises would otherwise rule out all but the best hands, on no more than a guess at a player.
A careful one has been seen to fold, or is the bot Steady.
"""


def habits(hands: Hands[Any]) -> dict[str, Tendency]:
    """The usual rates are roughly the steady player's, which fall as tables and stakes grow."""
    players, big = len(hands.turn.table.order), has_big_bets(hands.game)
    bets = hands.bets_usually * (4 / players) ** 0.5 * (0.55 if big else 1)
    stays = (0.88 if big else 0.98) * (2 / players) ** (0.4 if big else 0.12)
    return {
        "bet": Tendency(("bet",), ("check",), bets),
        "stay": Tendency(("call", "raise"), ("fold",), stays, shows_care=True),
        "raise": Tendency(("raise",), ("call",), hands.raises_usually),
    }


def read(hands: Hands[Any], seat: int, guess: Assumption) -> Array:
    """By character and deal, how likely it is that a player is like that and played as they did."""
    view, known = hands.turn.view, habits(hands)
    so_far, raises = record_before_hand(view, seat), 0
    chances = guess.characters(so_far, known.values()) * np.ones(len(hands.deals.weights))
    chances *= hands.explains(seat)
    for before, step in zip(view.this_hand, view.this_hand[1:], strict=False):
        if step.actor == seat and step.kind in WAGERS:
            for name, lead, said_yes in _questions(hands, before.table, step, seat):
                yes = chance_of_yes(lead, guess.leaning(so_far, known[name]))
                chances *= yes if said_yes else 1 - yes
            so_far[step.kind] += 1
            raises += step.kind in (StepKind.BET, StepKind.RAISE)
    is_careful = so_far["fold"] or is_played_by(view, seat, "Steady")
    least = min(raises, MOST_RAISES_COUNTED) * (WILD_IF_CAREFUL if is_careful else WILD)
    blind, overall = CHARACTERS.index(BLIND), chances @ hands.deals.weights
    odds = overall[blind] / (overall.sum() - overall[blind] + 1e-300)
    chances[blind] *= max(least / (1 - least) / odds, 1)
    return np.asarray(chances)


def _questions(
    hands: Hands[Any], table: Table, step: Step, seat: int
) -> Iterator[tuple[str, Array, bool]]:
    """Each habit that an action bears on, the hand's lead over its bar, and the answer."""
    player, game, round = table.seats[seat], hands.game, hands.round_of(table)
    level = max(other.bet for other in table.seats)
    spot = Spot.on(table, seat, min(level - player.bet, player.chips))
    equity = hands.equity(seat, round, table.live, np.ones((len(table.live), 1), bool))
    raised = step.kind in (StepKind.BET, StepKind.RAISE)
    if spot.cost:
        yield "stay", lead_over(equity, spot.calling_bar(game, WARY), spot.ceiling(game)), True
    capped = not has_big_bets(game) and level > MOST_RAISES * hands.bet(round)
    opposed = any(table.seats[other].chips for other in table.live if other != seat)
    if raised or (opposed and not capped and player.chips > spot.cost):
        size = step.table.seats[seat].bet - level if raised else table.pot // 2
        lead = lead_over(equity, spot.betting_bar(game, size, WARY), spot.ceiling(game))
        yield "raise" if spot.cost else "bet", lead, raised


def lead_over(equity: Array, bar: Any, ceiling: Any) -> Array:
    """In log-odds, on a scale that ends a little above the best that a hand can hope for."""
    top = 1.02 * ceiling
    equity, bar = np.minimum(equity / top, 0.98) + 1e-3, np.minimum(bar / top, 0.99) + 1e-3
    return np.asarray(np.log(equity * (1 - bar) / (bar * (1 - equity))))


class Rivals:
    """How the others will play. In each deal, each has one character, and a mood for each habit."""

    def __init__(self, hands: Hands[Any], chances: Array, guess: Assumption) -> None:
        """`chances` has what `read` gives, for each seat that is still in."""
        dice, view = fixed_uniforms(4, *chances[:, 0].shape), hands.turn.view
        kinds = np.array(
            [sample_rows(chance, die) for chance, die in zip(chances, dice[0], strict=True)]
        )
        records = [record_so_far(view, seat) for seat in hands.live]
        self.game, self.card_sense, self.wary = hands.game, CARD_SENSE.take(kinds), WARY.take(kinds)
        self.leanings, self.moods = {}, dict(zip(habits(hands), log_odds(dice[1:]), strict=True))
        self.others = np.array(hands.live)[:, None] != view.seat
        for name, habit in habits(hands).items():
            leanings = np.hstack([guess.leaning(record, habit) for record in records]).T
            self.leanings[name] = np.take_along_axis(leanings, kinds, 1)

    def raising(self, stakes: Stakes, equities: Array, size: Array | float) -> Array:
        """Who would like to bet or raise."""
        spots = stakes.spots
        lead = lead_over(
            equities, spots.betting_bar(self.game, size, self.wary), spots.ceiling(self.game)
        )
        to_raise, to_bet = (self.leanings[name] + self.moods[name] for name in ("raise", "bet"))
        leaning = np.where(spots.cost > 0, to_raise, to_bet)
        return np.asarray((log_odds_of_yes(lead, leaning, self.card_sense) > 0) & self.others)

    def answering(self, stakes: Stakes, equities: Array) -> Stakes:
        """Each matches the level or folds. A habit of folding fades as a player commits chips."""
        spots = stakes.spots
        lead = lead_over(
            equities, spots.calling_bar(self.game, self.wary), spots.ceiling(self.game)
        )
        uncommitted = ~spots.was_raised * spots.cost / np.maximum(spots.staked, spots.cost + 1e-9)
        habit = self.leanings["stay"]
        leaning = np.maximum(habit, habit * uncommitted) + self.moods["stay"]
        folds = (log_odds_of_yes(lead, leaning, self.card_sense) < 0) & (spots.cost > 0)
        staying = stakes.staying & ~(folds & self.others)
        return stakes._replace(staying=staying).matched_by(staying & self.others)
