"""The coach's numbers and words in a recipe: its bets, its choices of cards, and in or out."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from kit.coach.bet_reasons import betting_case
from kit.coach.hand_reasons import HIGH_CARD, STRAIGHT, LineHand, made
from kit.coach.playout import PLAYED_OUT, forecast_with, read_deals
from kit.coach.reasons import (
    Case,
    Holding,
    Reason,
    Sums,
    about,
    have,
    one_in,
    their_betting,
)
from kit.coach.scored import SAMPLE, Percentiles, ScoredHands
from kit.coach.strategy import Turn, is_played_by
from kit.coach.weighing import (
    Assumption,
    Forecast,
    Outcome,
    Tendency,
    Weighing,
    chance_of_yes,
    fixed_uniforms,
    log_odds,
    record_before_hand,
    sample_deals,
    with_alternatives,
)
from kit.engine.cards import DECK, SUIT_NAMES, Pile, labels
from kit.engine.hands import Hand, Low, any_mix, best_of
from kit.engine.recipes import CHANGING, PARTING, Verb
from kit.engine.table import Spotlight, StepKind, Table
from kit.engine.words import capital, counted, counted_in_words, listed, spelled
from kit.games.recipes.bot import by_merit, chance_to_stay_in, goes_low
from kit.games.recipes.rules import BlindsRecipe, MatchingRecipe, RecipeGame
from kit.games.recipes.scorer import RecipeScorer, RestOfHand, fresh_scorer
from kit.games.recipes.sheet import hand_sizes, only_low_wins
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


# The coach's words, which name the cards

MOST_NAMED = 2
"""Of the others whose cards show or who have drawn, so many are named."""


def make_case(game: RecipeGame, turn: Turn, weighing: Weighing) -> Case:
    holding, decision = _holding(game, turn), turn.decision
    if decision.kind == "bet":
        return betting_case(turn, weighing, holding)
    sums = Sums(weighing, holding.splits)
    others = Reason("others", "").then(holding.showing)
    if any(step.kind in (StepKind.CHECK, StepKind.BET) for step in turn.view.this_hand):
        others = their_betting(turn, weighing.forecast.reads)[0].then(holding.showing)
    if not others.text:
        players = counted_in_words(len(turn.rivals), "other player")
        others = about(turn.rivals, f"You must beat {players}, and can't see their cards.")
    the_sum = sums.compared(lambda choice: f"with “{decision.said(choice)}”", "it wins fewer chips")
    look = "Which cards belong together, and which add nothing?"
    if decision.piles:
        because = _keeping(game, turn, decision.cards_in(weighing.best))
    elif isinstance(game, MatchingRecipe) and decision.kind == "in-out":
        look = "How likely is it that anybody holds better cards than yours?"
        good = "is good enough to risk" if weighing.best == "in" else "is too weak to risk"
        because = f"{holding.name} {good} {counted(game.payment(turn.table))}"
        the_sum = _the_risk(game, turn, sums)
    elif decision.kind == "in-out":
        look = "What would it cost you to stay in?"
        because = f"staying in is free, and {holding.name} may win"
    else:
        look = "Work out your best high hand and your best low. Then see what the others show."
        because = _declaring(game, turn, weighing.best)
    return Case([because], holding.look._replace(text=look), holding.cards, others, the_sum)


# What the seat holds


def _holding(game: RecipeGame, turn: Turn) -> Holding:
    later, rule = game.plan.steps[turn.table.stage :], game.wild_rule
    to_come = sum(step.count for step in later if step.verb == Verb.DEAL)
    hand = LineHand(game, turn, [] if rule.shared is None else [rule.shared], to_come)
    will_change = turn.decision.piles or any(step.verb in CHANGING for step in later)
    hand.may_change = hand.may_change or bool(will_change)
    may_turn = to_come and (rule.after or rule.low_hole)
    if may_turn or turn.decision.piles or (game.own_cards_used and to_come):
        hand.open = []  # one more card can't simply be counted in
    more = Reason("cards", "What is wild may still change.") if may_turn else None
    look = "Find your best hand, and see what the others could have."
    if game.own_cards_used:
        look = f"Find your best hand with exactly {spelled(game.own_cards_used)} of your cards."
    has_high = any(not half.is_low and half.suit is None for half in game.halves)
    if has_high and min(hand_sizes(game.plan)) == 5:
        holding = hand.holding(look, more)
    else:
        holding = _plainly(game, turn, look, hand.may_change)
    return holding._replace(
        cards=holding.cards.then(*_suits(game, turn)),
        showing=_seen_of_the_others(game, turn) or holding.showing,
        splits=game.splits_pot,
    )


def _plainly(game: RecipeGame, turn: Turn, look: str, may_change: bool) -> Holding:
    """For a low or a short hand, which have no straights and flushes to hope for."""
    table, cards = turn.table, turn.view.cards
    kinds = [half.kind for half in game.halves if half.suit is None]
    claims = [game.claim(table, turn.seat, kind) for kind in kinds]
    titles = listed(claim.title for claim in claims) or labels(cards)
    text = capital(f"{'so far ' if may_change else ''}you have {titles}.")
    light = Spotlight(cards=claims[0].cards if claims else cards)
    name = claims[0].title.removeprefix("a ").partition(",")[0] if claims else "hand"
    return Holding(
        f"your {name}",
        Reason("look", look, Spotlight(cards=cards + turn.view.board)),
        Reason("cards", text, light, {"hand": titles}),
        may_change=may_change,
    )


def _suits(game: RecipeGame, turn: Turn) -> list[Reason]:
    reasons = []
    for half in game.halves:
        if half.suit is not None:
            claim, suit = game.claim_for(turn.table, turn.seat, half), SUIT_NAMES[half.suit][:-1]
            text = f"You have no {suit} face down."
            if claim:
                text = f"Your {labels(claim.cards)} plays for the {half.name}."
            reasons.append(Reason("cards", text, Spotlight(cards=claim.cards if claim else ())))
    return reasons


def _seen_of_the_others(game: RecipeGame, turn: Turn) -> Reason | None:
    """The best cards that they show, how few they drew, or what they declared."""
    table, parts = turn.table, []
    shown = {seat: claim for seat in turn.rivals if (claim := game.showing(table, seat))}
    if shown:
        seat = max(shown, key=lambda one: shown[one].strength)
        best = "lowest" if only_low_wins(game.plan) else "most"
        text = f"{table.name(seat)} shows {f'the {best}: ' if len(shown) > 1 else ''}"
        light = Spotlight((seat,), shown[seat].cards)
        parts.append(Reason("others", f"{text}{shown[seat].title}.", light))
    draws = {
        step.actor: int(str(step.facts["count"]))
        for step in turn.view.this_hand
        if step.kind == StepKind.DRAW and step.actor is not None and step.actor in turn.rivals
    }
    if fewest := sorted(draws, key=draws.__getitem__)[:MOST_NAMED]:
        drew = (f"{table.name(s)} changed {counted_in_words(draws[s], 'card')}" for s in fewest)
        parts.append(about(fewest, f"{listed(drew)}. Fewer new cards usually means a better hand."))
    for word in game.declarations:
        if seats := [seat for seat in turn.rivals if table.seats[seat].declared == word]:
            parts.append(about(seats, f"{have(turn, seats)} gone {word}."))
    return parts[0].then(*parts[1:]) if parts else None


# Why this choice


def _keeping(game: RecipeGame, turn: Turn, chosen: Pile) -> str:
    table, kind = turn.table, turn.decision.kind
    hole = kind == "roll"
    held = table.hole_cards(turn.seat) if hole else turn.view.cards
    kept = tuple(card for card in held if card and card not in chosen)
    if not kept:
        return "none of your cards is worth keeping"
    what = _what_they_make(game, turn, kept)
    if hole:
        return f"that keeps {what} hidden"
    return f"you have {what} already" if not chosen else f"that keeps {what}"


def _what_they_make(game: RecipeGame, turn: Turn, kept: Pile) -> str:
    """'your pair of kings', 'four hearts', 'your 5♦ 2♠ A♣ for a low'."""
    wild = game.wild_cards(turn.table, turn.seat)
    if all(half.suit is not None for half in game.halves):
        return f"your {labels(kept)}"
    if goes_low(game, turn):
        low = best_of(Low, any_mix(kept), wild)
        return f"your {low.description}" if kept[4:] else f"your {labels(low.cards)} for a low"
    hand = made(any_mix(kept), wild)
    naturals = [card for card in kept if card not in wild]
    if hand.level < STRAIGHT and len(kept) == 4 and max(hand_sizes(game.plan)) == 5:
        suits, ranks = Counter(card.suit for card in naturals), {card.rank for card in naturals}
        if len(naturals) > 2 and len(ranks) == len(naturals):
            if len(suits) == 1:
                return f"your four cards to a flush in {SUIT_NAMES[naturals[0].suit]}"
            if max(ranks) - min(ranks) < 5:
                return "your four cards to a straight"
    if hand.level == HIGH_CARD:
        return f"your {labels(sorted(kept, reverse=True)[:3])}"
    return f"your {hand.words.partition(',')[0].removeprefix('a ')}"


def _declaring(game: RecipeGame, turn: Turn, word: str) -> str:
    high, low = (game.claim(turn.table, turn.seat, kind).title for kind in (Hand, Low))
    high = high.partition(",")[0].removeprefix("a ")
    if word == "pig":
        return f"your {high} and your {low} have a good chance of both halves"
    better, worse = (high, low) if word == "high" else (low, high)
    return f"your {better} should do better than your {worse}"


def _the_risk(game: MatchingRecipe, turn: Turn, sums: Sums) -> Reason:
    pot, payment = turn.table.pot, game.payment(turn.table)
    needs = payment / (pot + payment)
    text = f"Win, and you take the pot of {pot:,}. Lose, and you pay {payment:,}. "
    text += f"So you need {one_in(needs, 'chance', exact=True)}. {sums.set_against(needs, 'in')}"
    if (sums.chance("in") > needs) != (sums.weighing.best == "in"):
        cause = "what the losers pay" if sums.weighing.best == "in" else "the next pot"
        text += f" But {cause} makes “{sums.weighing.best}” better."
    return sums.reason(text, "in", needs=needs)
