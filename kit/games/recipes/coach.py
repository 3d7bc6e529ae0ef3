"""The coach's numbers in a recipe: its bets, its choices of cards, and in or out."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from kit.coach.playout import PLAYED_OUT, forecast_with, read_deals
from kit.coach.scored import SAMPLE, Percentiles, ScoredHands
from kit.coach.strategy import Turn, is_played_by
from kit.coach.weighing import (
    Assumption,
    Forecast,
    Outcome,
    Tendency,
    chance_of_yes,
    fixed_uniforms,
    log_odds,
    record_before_hand,
    sample_deals,
    with_alternatives,
)
from kit.engine.cards import DECK
from kit.engine.recipes import PARTING, Verb
from kit.engine.table import StepKind, Table
from kit.games.recipes.bot import by_merit, chance_to_stay_in
from kit.games.recipes.dealing import RestOfHand
from kit.games.recipes.rules import BlindsRecipe, MatchingRecipe, RecipeGame
from kit.games.recipes.scorer import RecipeScorer, fresh_scorer
from kit.odds.batch import Array, random_deals
from kit.odds.scorer import Deals
from kit.odds.showdown import Spread, strength, strengths


def round_stages(game: RecipeGame) -> list[int]:
    """How many steps come before each round of betting."""
    return [stage for stage, step in enumerate(game.plan.steps) if step.verb == Verb.BET]


def _spreads(rest: RestOfHand, stage: int) -> dict[int, Spread]:
    """How the cards lie after each number of steps from a stage on, and at -1 at the showdown."""
    found = {}
    for done, _ in enumerate(rest.steps(stage), stage + 1):
        found[done] = rest.spread
    return found | {-1: rest.spread._replace(turned=None)}


class RecipeHands(ScoredHands[RecipeScorer]):
    """Its rounds are the bets. Past them come the showdown, and then one for each step."""

    @cached_property
    def rounds(self) -> int:  # type: ignore[override]
        return len(round_stages(self.game))

    def round_of(self, table: Table) -> int:
        return sum(stage < table.stage - 1 for stage in round_stages(self.game))

    @property
    def next_round(self) -> int:
        return self.round_of(self.turn.table)

    @property
    def present_round(self) -> int:
        is_betting = self.turn.decision.kind == "bet"
        return super().present_round if is_betting else self.round_at(self.scorer.table.stage)

    def bet(self, round: int) -> int:
        game = self.game
        return int(game.bet_after(round) if isinstance(game, BlindsRecipe) else game.bet)

    def round_at(self, stage: int) -> int:
        """The number under which the step at a stage has a `spread`, as it is about to begin."""
        return self.rounds + 1 + stage

    @property
    def declaring_round(self) -> int:
        steps = self.game.plan.steps
        return self.round_at(next(at for at, step in enumerate(steps) if step.declares_halves))

    @staticmethod
    def stages(game: RecipeGame) -> list[int]:
        return [*round_stages(game), -1, *range(len(game.plan.steps) + 1)]

    @classmethod
    def usual_spreads(cls, game: RecipeGame) -> Sequence[Spread]:
        scorer = fresh_scorer(game, game.size_near(3))
        spreads = _spreads(scorer.rest_of_hand(sample_deals(scorer, SAMPLE)), 0)
        wanted = (spreads.get(stage, spreads[-1]) for stage in [*cls.stages(game), -1])
        return [one._replace(hands=one.hands[:2], exposed=one.exposed[:2]) for one in wanted]

    @cached_property
    def _to_come(self) -> dict[int, Spread]:
        return _spreads(self.scorer.rest_of_hand(self.deals), self.scorer.table.stage)

    def spread(self, round: int) -> Spread:
        stage = self.stages(self.game)[round]
        is_past = 0 <= stage <= self.scorer.table.stage
        return self._as_it_was(stage) if is_past else self._to_come[stage]

    def _as_it_was(self, stage: int) -> Spread:
        """Cards that have left a hand since are not known, so its first cards now stand in."""
        then = [step.table for step in self.turn.view.this_hand if step.table.stage <= stage][-1]
        hands, exposed = [], []
        for seat in self.live:
            now = self.turn.table.seats[seat].cards[: len(then.seats[seat].cards)]
            hands.append(self.deals.hands[seat][: len(now)])
            exposed.append(np.array([card in then.exposed for card in now])[:, None])
        dealt_up = [np.array([card], np.uint8) for card in then.dealt_up]
        turned = [place for place, card in enumerate(then.board) if card in then.face_up]
        board = self.deals.board[: len(self.game.layout.places)]
        return Spread(hands, board, exposed, dealt_up, turned)

    def precision_of(self, is_bold: bool, round: int) -> float:
        """Changing cards keeps a good hand good, but can make a poor one anything."""
        since = self.game.plan.steps[round_stages(self.game)[round] : self.scorer.table.stage]
        changes = sum(step.verb in PARTING for step in since)
        return self.precision * (0.4 if is_bold else 0.1) ** changes

    def respect(self, seat: int, round: int) -> float:
        """After a draw, Steady expects better hands than most players end with."""
        before = self.game.plan.steps[: self.stages(self.game)[round]]
        has_drawn = any(step.verb == Verb.DRAW for step in before)
        return 2 if has_drawn and is_played_by(self.turn.view, seat, "Steady") else 1

    @classmethod
    def sample_deals(cls, scorer: RecipeScorer, turn: Turn, count: int) -> Deals:
        """A rival who has chosen which cards to keep holds better ones than chance would give."""
        stages = {seat: stage for seat in turn.rivals if (stage := _last_change(scorer, seat))}
        if not stages:
            return sample_deals(scorer, count)
        pool, count = sample_deals(scorer, POOL), min(count, POOL // 2)
        hands, weights = [hand[:, :count] for hand in pool.hands], np.ones(count)
        board, past = pool.board[:, :count], cls(scorer, turn, pool)
        players = min(len(turn.table.live), 4)  # among fewer, passed cards come back
        for number, (seat, stage) in enumerate(stages.items()):
            spread = past._as_it_was(stage).only(past.live.index(seat))
            likely = _improvement(scorer.game, stage, players)(
                scorer.game, spread, _drawn(turn, seat)
            )
            if scorer.will_get_cards(seat):
                weights *= likely[:count]
                continue
            # Good hands are too rare to turn up together, so each rival's is picked by itself.
            picks = likely.cumsum().searchsorted(
                fixed_uniforms(10, count)[9 - number] * likely.sum()
            )
            hands[seat] = pool.hands[seat][:, picks.clip(max=POOL - 1)]
            clashes = (hands[seat][:, None] == board[: len(scorer.game.layout.places)]).any((0, 1))
            hands[seat] = np.where(clashes, pool.hands[seat][:, :count], hands[seat])
            weights *= np.where(clashes, 1e-6, 1)
        return Deals(hands, board, weights)


# How much choosing cards improves a hand

POOL, BANDS, ODD_CHOICES = 8192, 12, 0.02


def _last_change(scorer: RecipeScorer, seat: int) -> int:
    """The number of steps up to a seat's latest draw, discard or pass, or else 0."""
    done = scorer.game.plan.steps[: scorer.table.stage + (seat in scorer.has_drawn)]
    return max((stage for stage, step in enumerate(done, 1) if step.verb in PARTING), default=0)


def _drawn(turn: Turn, seat: int) -> int | None:
    """How many cards a seat took, if its latest change of cards was a draw."""
    changes = (StepKind.DRAW, StepKind.DISCARD, StepKind.PASS)
    steps = [step for step in turn.view.this_hand if step.kind in changes]
    last = next((s for s in reversed(steps) if s.kind != StepKind.DRAW or s.actor == seat), None)
    return int(str(last.facts["count"])) if last and last.kind == StepKind.DRAW else None


class Improvement(NamedTuple):
    """How much likelier each band of hands is after some steps than in cards dealt at random."""

    scales: Sequence[Percentiles]
    edges: Array
    ratios: dict[int | None, Array]
    """By the number of cards that were drawn."""

    def __call__(self, game: RecipeGame, spread: Spread, drawn: int | None) -> Array:
        bands = self.edges.searchsorted(_standing(game, spread, self.scales), "right")
        return np.asarray(self.ratios.get(drawn, self.ratios[None]).take(bands))


def _strengths(game: RecipeGame, spread: Spread) -> list[Array]:
    halves = [half for half in game.halves if half.suit is None] or game.halves
    return [strength(game, spread, half._replace(bar=None)).ravel() for half in halves]


def _standing(game: RecipeGame, spread: Spread, scales: Sequence[Percentiles]) -> Array:
    found = zip(scales, _strengths(game, spread), strict=True)
    return np.asarray(np.max([scale(values) for scale, values in found], 0))


@lru_cache(maxsize=32)
def _improvement(game: RecipeGame, stage: int, players: int) -> Improvement:
    scorer = fresh_scorer(game, players)
    rest = scorer.rest_of_hand(sample_deals(scorer, SAMPLE))
    step = [step for _, step in zip(range(stage), rest.steps(0), strict=False)][-1]
    played, size = rest.spread, len(game.plan.faces(stage=stage))
    (cards,) = random_deals(DECK, size + len(played.board), 4 * POOL, 1, 4 * POOL)
    at_random = Spread([cards[:size]], cards[size:], turned=played.turned)
    scales = [Percentiles(values) for values in _strengths(game, at_random)]
    ours, theirs = (_standing(game, spread, scales) for spread in (played, at_random))
    edges = np.unique(np.quantile(ours, [*np.arange(1, BANDS) / BANDS, 0.96, 0.99]))

    def shares(standings: Array) -> Array:
        counts = np.bincount(edges.searchsorted(standings, "right"), minlength=len(edges) + 1)
        return np.asarray((counts + 0.1) / (counts + 0.1).sum())

    ratios: dict[int | None, Array] = {None: shares(ours)}
    for count in range(step.count + 1) if step.verb == Verb.DRAW else ():
        ratios[count] = shares(ours[np.concatenate(rest.changed) == count])
    by_chance = shares(theirs)
    return Improvement(
        scales, edges, {count: share / by_chance + ODD_CHOICES for count, share in ratios.items()}
    )


# The forecasts

MOST_PILES, MOST_PASSES = 32, 4
"""So many of the likeliest choices are weighed. A pass changes every hand, which takes longer."""
ASSUMES = (
    "The coach assumes that the others keep their best cards and bet their good hands, and it "
    "leaves out the betting that is still to come."
)
ASSUMES_IN_OR_OUT = (
    "The coach assumes that most players stay in when their hand is likely to be the best, and "
    "allows for the habits that it has seen this evening."
)


def forecast(scorer: RecipeScorer, turn: Turn) -> Forecast:
    game, decision = scorer.game, turn.decision
    if decision.piles:
        return _choosing_cards(scorer, turn)
    if decision.kind == "in-out" and isinstance(game, MatchingRecipe):
        return with_alternatives(lambda guess: _matching(game, scorer, turn, guess))
    return forecast_with(RecipeHands, scorer, turn)


def _choosing_cards(scorer: RecipeScorer, turn: Turn) -> Forecast:
    game, stage, row = scorer.game, scorer.table.stage, turn.table.live.index(turn.seat)
    will_pass = Verb.PASS in scorer.choices_left
    most = PLAYED_OUT // 2 if will_pass else PLAYED_OUT
    hands, _, reads = read_deals(RecipeHands, scorer, turn, Assumption(), most)
    deals, usual = hands.deals, strengths(game, hands.spread(hands.rounds))

    def outcome(choice: str) -> Outcome:
        rest = scorer.rest_of_hand(deals)
        if turn.decision.kind != "roll" or Verb.ROLL in scorer.choices_left:
            rest.chosen = {row: turn.decision.cards_in(choice)}
        rest.followed = rest.followed if will_pass else [row]
        spread = rest.to_the_end(stage, with_rolls=Verb.ROLL in scorer.choices_left)
        if will_pass:
            found = strengths(game, spread)
        else:
            mine = strengths(game, spread.only(row))
            found = [
                np.vstack([all_[:row], one, all_[row + 1 :]])
                for all_, one in zip(usual, mine, strict=True)
            ]
        share = hands.showdown_of(found, everyone)(everyone)[row]
        return Outcome(share, share * turn.table.pot)

    everyone = np.ones(usual[0].shape, bool)
    best_few = by_merit(game, turn)[: MOST_PASSES if will_pass else MOST_PILES]
    return Forecast(outcome, deals.weights, ASSUMES, reads, worth_weighing=best_few)


def _matching(
    game: MatchingRecipe, scorer: RecipeScorer, turn: Turn, guess: Assumption
) -> Forecast:
    """In or out, where the losers match the pot."""
    table, deals = turn.table, RecipeHands.sample_deals(scorer, turn, POOL)
    hands, rivals = RecipeHands(scorer, turn, deals), len(turn.rivals)
    size, bar = len(deals.weights), chance_to_stay_in(table) ** (1 / rivals)
    staying_in, dice = Tendency(("in",), ("out",), 1 - bar, True), fixed_uniforms(10, size)
    staying = np.ones((len(table.live), size), bool)
    for row, seat in enumerate(table.live):
        if seat != turn.seat:
            chance = hands.half_chances(seat, hands.round_at(table.stage - 1), 1).max(0)
            record = record_before_hand(turn.view, seat)
            keen = chance_of_yes(
                log_odds(chance) - log_odds(bar), guess.leaning(record, staying_in)
            )
            staying[row] = dice[row] < (guess.characters(record, [staying_in]) * keen).sum(0)

    row, payment = table.live.index(turn.seat), game.payment(table)
    without = staying & (np.arange(len(staying)) != row)[:, None]
    shares, others = (hands.showdown(who)(who) for who in (staying, without))
    losers, other_losers = (staying & (shares == 0)).sum(0), (without & (others == 0)).sum(0)
    share, nobody = shares[row], ~without.any(0)

    def outcome(choice: str) -> Outcome:
        if choice == "out":
            left = nobody * table.pot / len(table.order) * table.final
            return Outcome(np.zeros(size), np.asarray(left, float))
        chips = share * table.pot - (share == 0) * payment
        if table.final:
            return Outcome(share, chips + (share > 0) * losers * payment / (shares > 0).sum(0))
        gained = (losers - other_losers) * payment - nobody * table.pot
        return Outcome(share, chips, next_pot=gained / len(table.order))

    return Forecast(outcome, deals.weights, ASSUMES_IN_OR_OUT)
