"""Criss Cross with NumPy: its fast scorer, its coach, and the lab's experiments."""

from dataclasses import replace
from functools import partial

import numpy as np

from kit.coach.bet_reasons import betting_case
from kit.coach.hand_reasons import LineHand, improving
from kit.coach.playout import forecast_with
from kit.coach.reasons import Case, Reason
from kit.coach.scored import ScoredHands
from kit.coach.strategy import Turn
from kit.coach.weighing import Weighing
from kit.data import Axes, percent
from kit.engine.cards import DECK
from kit.engine.hands import CATEGORIES
from kit.engine.verdict import Verdict
from kit.engine.words import rounded
from kit.games.criss_cross.rules import ARMS, CENTRE, TURNS, CrissCross
from kit.odds.batch import Array, Lines
from kit.odds.scorer import best, shared
from kit.odds.showdown import ShowdownScorer, Spread, hand_values
from kit.parts import Analysis
from kit.teaching.experiment import Experiment, by_case, cards_of, deal
from kit.teaching.labs import Results, Trial, leaders


class CrissCrossScorer(ShowdownScorer[CrissCross]):
    assumes = "Each player's share of the pot, and what one arm alone would win, if nobody folds"


def make_case(game: CrissCross, turn: Turn, weighing: Weighing) -> Case:
    look = "Try your cards with the row, and then with the column."
    if not turn.view.board:
        look = "Look for pairs, high cards and cards of one suit in your hand."
    wild_to_come = game.centre_wild and game.wild_on(turn.table) is None
    hand = LineHand(game, turn, apart=[CENTRE] if wild_to_come else [])
    holding = hand.holding(look, _going_wild(hand) if wild_to_come else None)
    return betting_case(turn, weighing, holding)


def _going_wild(hand: LineHand) -> Reason | None:
    ranks = {card.rank for card in hand.own}
    cards = [card for card in hand.deck if card.rank in ranks]
    sentence = "in the centre, {} would make some of your cards wild"
    return improving(cards, hand.deck, sentence, fact="wild_outs") if cards else None


ONE_ARM, EITHER_ARM = "the row only", "either arm"
BOTH = tuple(ARMS.values())
BARS = {"two pair": "pair", "straight": "three of a kind", "full house": "flush"}
"""Hands to reach, each with the one below it."""
STARTS = ("no pair", "a pair up to nines", "a higher pair", "more than a pair")
TEN = 8  # as a rank


class _Crosses(Experiment[CrissCross]):
    def dealt(self, seed: int, trials: int) -> tuple[Array, Array, Array]:
        """The hands, the cross, and the next card in the deck."""
        hands, middle = deal(seed, trials, self.players, self.game.hole, 6)
        return hands, middle[:5], middle[5]

    def values(self, hands: Array, cross: Array, arms: Lines = BOTH) -> Array:
        return hand_values(self.game, Spread(list(hands), cross), lines=arms)

    def judged(self, hands: Array, cross: Array) -> Verdict:
        high_only = replace(self.game, hi_lo=False)
        return high_only.judge([cards_of(hand) for hand in hands], cards_of(cross))


class TwoArms(_Crosses):
    axes = Axes("How often you make it, or better", "Your hand", (*BARS,), (ONE_ARM, EITHER_ARM))

    def observe(self, seed: int, trials: int) -> Array:
        hands, cross, _ = self.dealt(seed, trials)
        bars = np.array([CATEGORIES[below] for below in BARS.values()])[:, None]
        choices = [ARMS["row"]], BOTH
        return np.array([self.values(hands[:1], cross, arms) > bars for arms in choices])

    def once(self, seed: int) -> Trial:
        verdict = self.judged(*self.dealt(seed, 1)[:2])
        row, column = self.game.claims(verdict.table, 0).values()
        text = f"The row gives you {row.title}, and the column {column.title}."
        return Trial(verdict.steps[0], text)

    def finding(self, truth: Results) -> str:
        one, either = (truth.at("straight")[arms].mean for arms in (ONE_ARM, EITHER_ARM))
        verdict = "Nearly true" if either >= 1.9 * one else "Not quite"
        return (
            f"{verdict}: you make a straight or better {percent(either)} of the time, against "
            f"{percent(one)} with one arm. The arms share the centre and all your own cards, so "
            "they often succeed together."
        )


class StartingHands(_Crosses):
    @property
    def axes(self) -> Axes:
        starts = STARTS if self.game.hole > 2 else STARTS[:-1]
        return Axes("Your share of the pot", "What you are dealt", starts)

    def start(self, own: Array) -> Array:
        """Each hand's place in STARTS."""
        ranks = np.sort(own // 4, axis=0)
        repeats = ranks[1:] == ranks[:-1]
        high = (repeats & (ranks[1:] >= TEN)).any(0)
        return np.asarray(np.where(repeats.sum(0) > 1, 3, repeats.sum(0) + high))

    def observe(self, seed: int, trials: int) -> Array:
        hands, cross, _ = self.dealt(seed, trials)
        shares = shared(best(self.values(hands, cross)))
        return by_case(shares[:1], self.start(hands[0]), len(self.axes.labels))

    def once(self, seed: int) -> Trial:
        hands, cross, _ = self.dealt(seed, 1)
        step = self.judged(hands, cross).steps[-1]
        return Trial(step, f"You were dealt {STARTS[self.start(hands[0])[0]]}. {step.text}")

    def finding(self, truth: Results) -> str:
        nothing, low, high = (truth.of()[start].mean for start in STARTS[:3])
        fair = 1 / self.players
        verdict = "True" if low > fair else "Only a high one" if high > fair else "False"
        return (
            f"{verdict}: a fair share is {rounded(fair, '.0%')} of the pot. A pair up to nines "
            f"takes {percent(low)}, a higher pair {percent(high)}, and no pair {percent(nothing)}."
        )


class DecidingCard(_Crosses):
    axes = Axes("How often the winner changes", "The card that is swapped", (*TURNS,))

    def observe(self, seed: int, trials: int) -> Array:
        hands, cross, spare = self.dealt(seed, trials)
        won = best(self.values(hands, cross))
        others = (self.values(hands, swapped(cross, place, spare)) for place in TURNS.values())
        return np.array([(best(values) != won).any(0) for values in others])

    def once(self, seed: int) -> Trial:
        hands, cross, spare = self.dealt(seed, 1)
        verdict = self.judged(hands, cross)
        other = self.judged(hands, swapped(cross, TURNS["centre"], spare))
        before, after = winners(verdict), winners(other)
        change = "nothing would change" if before == after else f"it would go to {after}"
        text = f"The pot goes to {before}. With {DECK[spare[0]].label} in the centre, {change}."
        return Trial(verdict.steps[-1], text)

    def finding(self, truth: Results) -> str:
        cards = truth.of()
        ends = [value.mean for name, value in cards.items() if name != "centre"]
        verdict = "False" if leaders(cards) == ["centre"] else "True enough"
        return (
            f"{verdict}: a different centre changes the winner {percent(cards['centre'].mean)} of "
            f"the time, and a different end {percent(sum(ends) / len(ends))}. Only the centre is "
            "in both arms."
        )


def swapped(cross: Array, place: int, card: Array) -> Array:
    return np.vstack([cross[:place], card, cross[place + 1 :]])


def winners(verdict: Verdict) -> str:
    return verdict.table.names(verdict.takers)


forecast = partial(forecast_with, ScoredHands)
ANALYSIS = Analysis(CrissCrossScorer, forecast, make_case, [TwoArms, StartingHands, DecidingCard])
