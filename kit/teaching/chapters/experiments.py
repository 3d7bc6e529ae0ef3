"""Each chapter's deals: one to look at, and thousands to count."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np

from kit.data import Axes, gain_words, percent
from kit.engine.cards import DECK, Card
from kit.engine.hands import CATEGORIES, Hand, ace_low, best_hand, best_of
from kit.engine.words import counted, listed, signed
from kit.games.bingo.rules import CALLS
from kit.games.red_and_black.rules import best_five, total, total_chances, value
from kit.games.screw_your_neighbor.rules import LE_HER
from kit.odds.batch import Array, categories, random_deals, rank
from kit.teaching.chapters import (
    at_least_one,
    bayes,
    conditional,
    counting,
    expected_value,
    sampling,
    strategy,
)
from kit.teaching.chapters.expected_value import BENS, LEFT, MINE, POT, PRICE, TOP
from kit.teaching.chapters.spread import mean
from kit.teaching.experiment import Experiment, cards_of, one_of
from kit.teaching.labs import Results, Trial, leaders, one_in
from kit.teaching.scene import CardRows

Exact = Sequence[Sequence[Fraction | float]]


class Dealing(Experiment[Any]):
    """So many cards from a deck, whose true figures the chapter has worked out."""

    axes: ClassVar[Axes]
    cards: ClassVar[int]
    without: ClassVar[Sequence[Card]] = ()

    def measure(self, deals: Array) -> Any:
        """By series, label and deal."""
        raise NotImplementedError

    def describe(self, cards: list[Card]) -> Trial:
        raise NotImplementedError

    def deals(self, seed: int, trials: int) -> Array:
        deck = [card for card in DECK if card not in self.without]
        return next(random_deals(deck, self.cards, trials, seed, trials))

    def observe(self, seed: int, trials: int) -> Array:
        return np.array(self.measure(self.deals(seed, trials)), float)

    def once(self, seed: int) -> Trial:
        return self.describe(cards_of(self.deals(seed, 1)))


class WildHands(Dealing):
    cards, wilds = 5, (None, counting.SEVEN)
    axes = Axes(
        "Share of hands", "Hand", (counting.PAIRS, counting.THREE), ("nothing wild", "sevens wild")
    )

    def measure(self, deals: Array) -> Any:
        places = [list(CATEGORIES).index(name) for name in self.axes.labels]
        kinds = (categories(rank(deals, wild)) for wild in self.wilds)
        return [[kind == place for place in places] for kind in kinds]

    def describe(self, cards: list[Card]) -> Trial:
        plain, wild = (best_of(Hand, [cards], wild) for wild in self.wilds)
        words = f"You have {wild.description}." + (
            f" With nothing wild, it is {plain.description}." if plain != wild else ""
        )
        return Trial(CardRows({"Your hand": cards}, wild=counting.SEVEN), words)

    def exact(self) -> Exact:
        hands = counting.census(None).total()
        return [
            [counting.hands_of(name, wild) / hands for name in self.axes.labels]
            for wild in self.wilds
        ]

    def finding(self, truth: Results) -> str:
        pairs, three = (percent(value.mean) for value in truth.of("sevens wild").values())
        return f"With sevens wild, three of a kind is {three} of hands, and two pair only {pairs}."


class SevensOnLines(Dealing):
    cards = 9
    axes = Axes("Holds a seven", "Payline", (*at_least_one.LINES, "at least one"))

    def measure(self, deals: Array) -> Any:
        sevens = np.isin(deals, at_least_one.SEVENS)
        lines = [sevens[list(places)].any(0) for places in at_least_one.LINES.values()]
        return [*lines, np.any(lines, 0)]

    def describe(self, cards: list[Card]) -> Trial:
        sevens = {place for place, card in enumerate(cards) if card in at_least_one.SEVENS}
        lit = [f"the {name}" for name, places in at_least_one.LINES.items() if sevens & set(places)]
        square = CardRows({"The square": cards}, at_least_one.SEVENS, across=3)
        words = f"There is a seven in {listed(lit)}."
        return Trial(square, words if lit else "No seven, so every payline misses.")

    def exact(self) -> Exact:
        return [[at_least_one.ON_A_LINE] * len(at_least_one.LINES) + [at_least_one.ON_THE_BOARD]]

    def finding(self, truth: Results) -> str:
        each, *_, any_line = (percent(value.mean) for value in truth.of().values())
        return (
            f"Each payline holds a seven {each} of the time, and at least one does {any_line} of "
            "the time."
        )


class RunningOutOfCards(Dealing):
    without = conditional.HELD
    cards = 4 * (CALLS - 1) + 1  # enough for seven ranks, even if the first six come whole
    axes = Axes(
        "Share of hands",
        "Cards left",
        ("none left: bingo", *(f"{count} left" for count in range(1, 6))),
    )

    def measure(self, deals: Array) -> Any:
        is_rank = deals // 4 == np.arange(13)[:, None, None]
        first_seen = np.where(is_rank.any(1), is_rank.argmax(1), self.cards)
        is_called = first_seen <= np.sort(first_seen, 0)[CALLS - 1]
        return one_of((~is_called[[card.rank for card in self.without]]).sum(0), 6)

    def describe(self, cards: list[Card]) -> Trial:
        firsts = {
            card.rank: next(other for other in cards if other.rank == card.rank) for card in cards
        }
        called = dict(list(firsts.items())[:CALLS])
        left = [card for card in self.without if card.rank not in called]
        piles = CardRows(
            {"Called": list(called.values()), "Your hand, with what is left lit": self.without},
            left,
        )
        return Trial(piles, f"You have {counted(len(left), 'card')} left." if left else "Bingo!")

    def exact(self) -> Exact:
        shape = conditional.SHAPES["no pair"]
        return [
            list(conditional.left_over(conditional.in_the_deck(shape), 13 - len(shape)).values())
        ]

    def finding(self, truth: Results) -> str:
        chance = next(iter(truth.of().values())).mean
        return f"You run out {percent(chance)} of the time, or {one_in(chance)}."


class KeptCards(Dealing):
    cards, without = 1, (bayes.NINE,)
    axes = Axes(
        "Ann's card, against your nine",
        "Her card",
        ("lower", "the same", "higher"),
        ("every deal", "when she keeps"),
    )

    def measure(self, deals: Array) -> Any:
        ranks = deals[0].astype(np.int64) // 4
        cases = one_of(np.sign(ranks - bayes.NINE.rank) + 1, 3)
        return [cases, np.where(ranks > bayes.SIX, cases, np.nan)]

    def describe(self, cards: list[Card]) -> Trial:
        (hers,), mine = cards, bayes.NINE.rank
        words = "Ann would swap, so this deal says nothing about a keep."
        if hers.rank > bayes.SIX:
            how = self.axes.labels[(hers.rank >= mine) + (hers.rank > mine)]
            words = f"Ann keeps, and her card is {how}."
        return Trial(CardRows({"You": self.without, "Ann": cards}), words)

    def exact(self) -> Exact:
        every_card = np.array([[card for card in DECK if card not in self.without]])
        return list(np.nanmean(np.array(self.measure(every_card), float), 2))

    def finding(self, truth: Results) -> str:
        before, after = (percent(value.mean) for value in truth.at("higher").values())
        return (
            f"Ann's card is higher in {before} of all deals, but in {after} of those where she "
            "keeps."
        )


class StayingIn(Dealing):
    cards, without, losses = 2, (*MINE, *BENS, TOP, LEFT), (POT, PRICE)
    labels = "staying in", f"if losing cost only {PRICE}"
    axes = Axes("Chips gained on average", "Choice", labels, kind="intervals", unit="chips")

    def measure(self, deals: Array) -> Any:
        mine = np.array([*MINE, LEFT], np.uint8)[:, None].repeat(deals.shape[1], 1)
        wins = rank(np.vstack([mine, deals])) > best_hand([*BENS, TOP, LEFT]).value
        return [np.where(wins, POT, -loss) for loss in self.losses]

    def describe(self, cards: list[Card]) -> Trial:
        row, bens = [LEFT, *cards], [*BENS, TOP, LEFT]
        piles = CardRows({"You": MINE, "The row": row, "Ben, with the knowns": bens})
        if expected_value.row_wins(*cards):
            flush = best_hand([*MINE, *row]).cards
            return Trial(piles._replace(lit=flush), f"A flush! You win {POT} chips.")
        lost = f"No heart came, so Ben's three aces win, and you pay {POT} chips."
        return Trial(piles._replace(lit=[card for card in bens if card.rank == TOP.rank]), lost)

    def exact(self) -> Exact:
        chance = expected_value.chance_of_winning()
        return [[expected_value.worth(chance, POT, loss) for loss in self.losses]]

    def finding(self, truth: Results) -> str:
        staying, calling = (gain_words(value.mean) for value in truth.of().values())
        return (
            f"Staying averages {staying} chips. The same cards would average {calling} if losing "
            f"cost only {PRICE}."
        )


class BestFive(Dealing):
    cards, middles = 6, range(-50, 51, 5)
    axes = Axes(
        "Share of hands",
        "Total, to the nearest 5",
        tuple(map(signed, middles)),
        ("the first five", "the best five"),
        "lines",
    )

    def measure(self, deals: Array) -> Any:
        worths = np.array([value(card) for card in DECK])[deals]
        sums = worths[:5].sum(0), worths.sum(0) - worths.min(0)
        return [one_of(self.place_of(total), len(self.middles)) for total in sums]

    def place_of(self, sums: Any) -> Any:
        return (sums + 2) // 5 + len(self.middles) // 2

    def describe(self, cards: list[Card]) -> Trial:
        best = best_five(cards, "high")
        words = (
            f"The first five make {signed(total(cards[:5]))}, and the best five, which are lit, "
            f"make {signed(total(best))}."
        )
        return Trial(CardRows({"The first five": cards[:5], "The sixth": cards[5:]}, best), words)

    def exact(self) -> Exact:
        return [
            [
                sum(chance for total, chance in chances.items() if self.place_of(total) == place)
                for place in range(len(self.middles))
            ]
            for chances in (total_chances(5, 5), total_chances(6, 5))
        ]

    def finding(self, truth: Results) -> str:
        return (
            "Both make a bell, but the dashed one lies further right. The first five average 0, "
            f"and the best five {gain_words(mean(total_chances(6, 5)))}."
        )


def _numbers(deals: Array) -> list[list[int]]:
    """Each deal's cards as Le Her counts them."""
    numbers: list[list[int]] = np.array([ace_low(card.rank) for card in DECK])[deals].T.tolist()
    return numbers


def _turn(tries: bool, wanted: int, verb: str) -> str:
    if not tries:
        return "keeps"
    return "is blocked by a king" if wanted == strategy.KING else verb


class TwoBots(Dealing):
    cards = 3
    axes = Axes("Chips won a hand", "Bot", ("your bot",), kind="intervals", unit="chips")

    def deals(self, seed: int, trials: int) -> Array:
        """The last row is the coin: 0 if your bot leads."""
        return np.vstack(
            [super().deals(seed, trials), *random_deals([0, 1], 1, trials, seed + 1, trials)]
        )

    def habits(self, deals: bool) -> list[int]:
        """The lead's and then the dealer's."""
        return [sampling.MY_HABIT, sampling.THEIR_HABIT][:: -1 if deals else 1]

    def wins(self, lead: int, dealer: int, top: int, deals: bool) -> bool:
        return strategy.lead_wins(lead, dealer, top, *self.habits(deals)) != deals

    def measure(self, deals: Array) -> Any:
        coins = deals[-1].tolist()
        return [
            2 * self.wins(a, b, c, bool(coin)) - 1
            for (a, b, c), coin in zip(_numbers(deals[:-1]), coins, strict=True)
        ]

    def describe(self, cards: list[Card]) -> Trial:
        *dealt, coin = cards
        deals = bool(int(coin))
        lead, dealer, top = (ace_low(card.rank) for card in dealt)
        first, second = ["Your bot", "My bot"][:: -1 if deals else 1]
        swaps, draws = strategy.moves(lead, dealer, *self.habits(deals))
        verdict = LE_HER.judge(
            [dealt[:1], dealt[1:2]],
            dealt[2:],
            ["swap" if moves else "keep" for moves in (swaps, draws)],
        )
        (leads,), (dealers,) = map(verdict.table.cards, (0, 1))
        piles = CardRows(
            {f"{first} leads": dealt[:1], f"{second} deals": dealt[1:2], "The deck": dealt[2:]}
        )
        return Trial(
            piles,
            f"{first} {_turn(swaps, dealer, 'swaps')}, and {second.lower()} "
            f"{_turn(draws, top, 'draws')}. That leaves {leads.label} against {dealers.label}, so "
            f"{'your' if self.wins(lead, dealer, top, deals) else 'my'} bot wins.",
        )

    def exact(self) -> Exact:
        return [[2 * sampling.true_chance() - 1]]

    def finding(self, truth: Results) -> str:
        gain = truth.of()["your bot"].mean
        return (
            f"Your bot wins {percent((gain + 1) / 2)} of hands, which is {gain_words(gain)} "
            "chips a hand."
        )


class TheSeven(Dealing):
    cards, without = 2, (DECK[4 * counting.SEVEN],)
    axes = Axes(
        "Your chance with a seven",
        "The dealer",
        tuple(f"the dealer {habit}" for habit in strategy.DEALERS),
        tuple(strategy.LEADS),
    )

    def measure(self, deals: Array) -> Any:
        numbers = _numbers(deals)
        return [
            [
                [strategy.lead_wins(7, dealer, top, mine, theirs) for dealer, top in numbers]
                for theirs in strategy.DEALERS.values()
            ]
            for mine in strategy.LEADS.values()
        ]

    def describe(self, cards: list[Card]) -> Trial:
        (swapping, _), keeping = np.array(self.measure(np.array(cards)[:, None]))[:, :, 0].tolist()
        results = ["loses", "wins"]
        kept = results[keeping[0]]
        if keeping[0] != keeping[1]:
            kept += " only if the dealer draws"
        piles = CardRows({"You": self.without, "The dealer": cards[:1], "The deck": cards[1:]})
        return Trial(piles, f"Swapping {results[swapping]}, and keeping {kept}.")

    def exact(self) -> Exact:
        return [
            [strategy.chance_with(7, mine, theirs) for theirs in strategy.DEALERS.values()]
            for mine in strategy.LEADS.values()
        ]

    def finding(self, truth: Results) -> str:
        best = {dealer: leaders(truth.at(dealer))[0] for dealer in self.axes.labels}
        advice = " ".join(f"If {dealer}, {move}." for dealer, move in best.items())
        return f"{advice} Neither move is always best."
