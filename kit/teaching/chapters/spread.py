"""Distributions and spread: Red and Black totals make a bell, which choosing five of six moves."""

from collections.abc import Mapping
from fractions import Fraction
from math import sqrt

from kit.data import gain_words, number_words, percent
from kit.engine.cards import labels, read_cards
from kit.engine.words import counted, rounded, to_whole
from kit.games.red_and_black.rules import RedAndBlack, total_chances, value
from kit.teaching.chapters.plan import ChapterPlan, Dial, Shown, bars, slide
from kit.teaching.question import Dice, Question
from kit.teaching.scene import CardRows, Histogram

Distribution = Mapping[int, Fraction]
SPAN = -52, 52
WAYS = {"Five as dealt": (5, 1), "Highest five of six": (6, 1), "Lowest five of six": (6, -1)}


def mean(chances: Distribution) -> Fraction:
    return sum((total * chance for total, chance in chances.items()), Fraction(0))


def variance(chances: Distribution) -> Fraction:
    middle = mean(chances)
    return sum(((total - middle) ** 2 * chance for total, chance in chances.items()), Fraction(0))


def spread_of(cards: int) -> float:
    """The standard deviation of a total of so many cards from one deck."""
    return sqrt(cards * variance(total_chances(1, 1)) * Fraction(52 - cards, 51))


def _histogram(chances: Distribution, lit: range = range(0)) -> Histogram:
    shares = {float(total): float(chance) for total, chance in chances.items()}
    return Histogram("Total", shares, SPAN, 1, lit, float(mean(chances)))


def guess() -> Question:
    hand, average = read_cards("Kh 6d 2h 3s 8c Qs"), mean(total_chances(6, 5))
    return Question(
        "Red cards add and black cards subtract, so a card averages 0. Going high, you keep the "
        "best five of six. What does your total average?",
        table=CardRows({"Six cards, with the best five lit": hand}, hand[:5]),
        options={
            "Still 0": "Five cards taken unseen average 0. But you look first, and the card that "
            "you drop is your worst.",
            "About +3": "It is more. The worst of six cards is usually a big black one.",
            "About +9": f"It is {gain_words(average)}. All six average 0, and the one "
            f"that you drop averages {gain_words(-average)}.",
            "About +20": "Dropping one card can gain 10 at the most.",
        },
        answer="About +9",
        tempting="Still 0",
    )


@slide("Add cards one at a time, and watch the shape.", cards=Dial.over("Cards", range(1, 6)))
def adding_cards(cards: int) -> Shown:
    dealt = cards + 1
    chances = total_chances(dealt, dealt)
    if dealt == 1:
        return Shown(
            _histogram(chances),
            "One card is no bell. Its tallest bars are at −10 and +10, since four ranks count ten.",
        )
    top = max(chances)
    return Shown(
        _histogram(chances),
        f"A total of +{top} needs every card to agree, and comes {percent(chances[top])} of the "
        f"time. There are many ways to cancel out, so 0 comes {percent(chances[0])} of the time.",
    )


@slide(
    "How wide is the bell? Measure it in typical steps from the middle.",
    widths=Dial.over("Steps each way", range(1, 4)),
)
def reaching(widths: int) -> Shown:
    chances, reach = total_chances(5, 5), int((widths + 1) * spread_of(5))
    near = range(-reach, reach + 1)
    share = sum(chance for total, chance in chances.items() if total in near)
    return Shown(
        _histogram(chances, near),
        f"One step is {rounded(spread_of(5), '.1f')}. Totals from −{reach} to +{reach} are lit, "
        f"and they are {percent(share)} of all hands.",
    )


@slide("Do five cards spread five times as far as one?", cards=Dial.over("Cards", range(1, 53), 4))
def growing(cards: int) -> Shown:
    dealt, one = cards + 1, spread_of(1)
    steps = {
        "if steps added up": dealt * one,
        "from separate decks": sqrt(dealt) * one,
        "from one deck": spread_of(dealt),
    }
    moral = (
        "The whole deck always totals 0, so there is no spread at all."
        if dealt == 52
        else "Cards partly cancel, so it grows only as the square root. From one deck it is "
        "smaller still, since a red card leaves more black ones behind."
    )
    return Shown(
        bars(f"The typical step, for {counted(dealt, 'card')}", steps, unit="chips"),
        f"One card's step is {rounded(one, '.2f')}. {moral}",
    )


@slide("Now take a sixth card, and drop the one that helps least.", way=Dial("Count", list(WAYS)))
def picking(way: int) -> Shown:
    dealt, sign = list(WAYS.values())[way]
    chances = {sign * total: chance for total, chance in total_chances(dealt, 5).items()}
    above = sum(chance for total, chance in chances.items() if total > 0)
    return Shown(
        _histogram(chances, range(1, SPAN[1])),
        f"The average (▲) is {gain_words(mean(chances))}, the typical step is "
        f"{rounded(sqrt(variance(chances)), '.1f')}, and {percent(above)} of totals are above 0. "
        "Those are lit.",
    )


def _a_few_cards(dice: Dice) -> tuple[list[int], str]:
    dice.shuffle()
    cards = dice.deal(4)
    told = (
        "Red adds and black subtracts, an ace is 1 and a face card 10. You draw one of "
        f"{labels(cards)} unseen."
    )
    return [*map(value, cards)], told


def the_mean(dice: Dice) -> Question:
    worths, told = _a_few_cards(dice)
    return Question(
        f"{told} What is its mean value?",
        answer=Fraction(sum(worths), 4),
        kind="number",
        hint="Each card has chance 1/4. Mind the signs.",
        working=f"({' + '.join(map(str, worths))}) / 4".replace("+ -", "- "),
        wrong={Fraction(sum(map(abs, worths)), 4): "Black cards are negative."},
    )


def the_variance(dice: Dice) -> Question:
    worths, told = _a_few_cards(dice)
    middle = Fraction(sum(worths), 4)
    answer = sum((worth - middle) ** 2 for worth in worths) / Fraction(4)
    squares = " + ".join(f"({worth} - {float(middle):g}) ** 2" for worth in worths)
    return Question(
        f"{told} What is the variance of its value?",
        answer=answer,
        kind="number",
        hint="Find the mean. Take it from each card's value, square what is left, and average "
        "those.",
        working=f"({squares}) / 4".replace("- -", "+ "),
        wrong={
            sqrt(answer): "That is the standard deviation. The variance is its square.",
            answer * 4 / 3: "These four are all the cards there are, so divide by 4.",
        },
    )


def many_hands(dice: Dice) -> Question:
    each, hands = dice.pick(range(4, 20)), dice.pick(range(5, 60))
    return Question(
        f"Your result in one hand has a standard deviation of {each} chips. What is that of your "
        f"total over {hands} independent hands?",
        answer=each * sqrt(hands),
        kind="number",
        hint="Variances add. Standard deviations don't.",
        working=f"{each} * sqrt({hands})",
        wrong={
            each * hands: "That adds standard deviations, as if luck never cancelled.",
            each**2 * hands: "That is the variance. Take its square root.",
        },
    )


def how_unusual(dice: Dice) -> Question:
    chances, total = total_chances(6, 5), dice.pick([*range(-25, -4), *range(20, 46)])
    middle, step = (
        to_whole(10 * figure) / 10 for figure in (mean(chances), sqrt(variance(chances)))
    )
    return Question(
        f"High totals have mean {number_words(middle)} and standard deviation "
        f"{number_words(step)}. How many standard deviations above the mean is "
        f"{gain_words(total)}? Below is a minus.",
        answer=(total - middle) / step,
        kind="number",
        hint="Take off the mean, and then divide by the standard deviation.",
        working=f"({total} - {middle}) / {step}",
        wrong={total / step: "That measures from 0, but choosing five of six has moved the mean."},
    )


CHAPTER = ChapterPlan(
    "spread",
    "Distributions and spread",
    "Why do Red and Black totals make a bell, and what does picking five of six do to it?",
    RedAndBlack(),
    guess,
    "BestFive",
    "Each deal is six cards from a whole deck.",
    [adding_cards, reaching, growing, picking],
    [the_mean, the_variance, many_hands, how_unusual],
    ["The mean", "The variance", "The spread of a sum", "How unusual a total is"],
)
