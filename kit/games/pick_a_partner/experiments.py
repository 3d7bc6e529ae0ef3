"""Pick a Partner: which card to show."""

import numpy as np

from kit.batch import Array
from kit.chart import Axes, percent
from kit.course.labs.experiment import Experiment, blank_scorer, cards_of, deal
from kit.course.labs.results import Results, Trial, leaders
from kit.games.pick_a_partner.arrays import pick_orders
from kit.games.pick_a_partner.rules import PickAPartner
from kit.odds.scorer import Deals
from kit.words import listed

HIGHEST, PAIRED = "your highest card", "one of a pair, or else your highest"
WAYS = {  # how much a card's height and its copies in the hand count towards showing it
    HIGHEST: (1, 0),
    PAIRED: (1, 52),
    "your highest unpaired card": (1, -52),
    "your lowest card": (-1, 0),
}
NEARLY = 0.01  # of the pot
TEAMS = ((0, 1), (2, 3))


def copies(cards: Array, hand: Array) -> Array:
    """How many of a hand share the rank of each of the cards."""
    return np.asarray((cards[:, None] // 4 == hand // 4).sum(1))


def showing(hand: Array, way: str) -> Array:
    """The hand with the card to show first."""
    height, pairs = WAYS[way]
    liking = height * hand.astype(int) + pairs * copies(hand, hand)
    return np.take_along_axis(hand, np.argsort(-liking, axis=0), axis=0)


def paired_up(hands: Array) -> Array:
    """For each try, the four seats: the picker, their partner, and the two who are left."""
    shown, seats = hands[:, 0], np.arange(4)[:, None]
    picker = pick_orders(shown)[0]
    liking = 13 * copies(shown, picker.choose(hands)) + shown // 4
    partner = np.where(seats == picker, -1, liking).argmax(0)
    return np.argsort(-2 * (seats == picker) - (seats == partner), axis=0, kind="stable")


class WhichCard(Experiment[PickAPartner]):
    at_once = 5_000
    long_run = 300_000
    axes = Axes("Your share of the pot", "What you show", (*WAYS,))

    def tables(self, seed: int, trials: int) -> list[Array]:
        """The same deals, once for each way of choosing."""
        (mine, *others), _ = deal(seed, trials, 4, 5)
        rest = [showing(hand, PAIRED) for hand in others]
        return [np.array([showing(mine, way), *rest]) for way in WAYS]

    def observe(self, seed: int, trials: int) -> Array:
        scorer, mine = blank_scorer(self.game, 4, TEAMS), []
        for hands in self.tables(seed, trials):
            seats = paired_up(hands)
            in_teams = np.take_along_axis(hands, seats[:, None], axis=0)
            deals = Deals(list(in_teams), hands[0, :0], np.ones(trials))
            (shares,) = scorer.shares(deals, [scorer.declared])
            mine.append((shares * (seats == 0)).sum(0))
        return np.array(mine)

    def once(self, seed: int) -> Trial:
        verdicts = {}
        for hands in self.tables(seed, 1):
            cards, teams = [cards_of(h) for h in hands], paired_up(hands).reshape(2, 2).tolist()
            verdicts[cards[0][0].label] = self.game.judge(cards, teams=teams)
        outcomes = {0: "loses", 0.25: "ties", 0.5: "wins"}
        (card, first), *rest = ((c, outcomes[float(v.shares[0])]) for c, v in verdicts.items())
        text = f"You show {card}, your highest, and your team {first}."
        if rest:
            text += f" Instead, {listed(f'showing {card} {outcome}' for card, outcome in rest)}."
        return Trial(verdicts[card].steps[-1], text)

    def finding(self, truth: Results) -> str:
        shares = truth.of()
        best, worst = leaders(shares), min(reversed(shares), key=lambda way: shares[way].mean)
        verdict = "True" if best == [HIGHEST] else "As good as any" if HIGHEST in best else "False"
        if verdict == "False" and shares[best[0]].mean - shares[HIGHEST].mean < NEARLY:
            verdict = "Nearly right"
        others = dict.fromkeys(way for way in (HIGHEST, worst) if way != best[0])
        rest = (f"{way} gets {percent(shares[way].mean)}" for way in others)
        return (
            f"{verdict}: show {best[0]}, and you get {percent(shares[best[0]].mean)} of the pot. "
            f"Showing {listed(rest, 'while')}."
        )
