"""Simulation and error: how many hands it takes to tell that one bot is the better."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import exp, lgamma, log, sqrt
from random import Random

from kit.data import Axes, Chart, Value, gain_words, percent
from kit.engine.words import to_whole
from kit.games.screw_your_neighbor.rules import LE_HER
from kit.teaching.chapters import strategy
from kit.teaching.chapters.plan import ChapterPlan, Dial, Shown, bars, slide
from kit.teaching.labs import SURE
from kit.teaching.question import Dice, Question
from kit.teaching.scene import CardRows, Histogram

MY_HABIT, THEIR_HABIT = 7, 4
HANDS = 25, 100, 400, 1_600, 6_400
MATCH_LENGTH = Dial("Hands in a match", [f"{count:,}" for count in HANDS], 1)
RUNS = 5
EDGES = range(1, 21)
"""In wins above 50, in 100 hands."""


def true_chance() -> float:
    return float(strategy.duel(MY_HABIT, THEIR_HABIT))


def margin(chance: float, hands: int) -> float:
    return SURE * sqrt(chance * (1 - chance) / hands)


def hands_needed(chance: float) -> float:
    """For the margin to be as small as the lead over an even match."""
    return chance * (1 - chance) * (SURE / (chance - 1 / 2)) ** 2


@cache
def wins_in(hands: int) -> list[float]:
    """The chance of each number of wins. Logarithms keep a long match from overflowing."""
    win, lose = log(true_chance()), log(1 - true_chance())
    ways = (lgamma(hands + 1) - lgamma(n + 1) - lgamma(hands - n + 1) for n in range(hands + 1))
    return [exp(orders + wins * win + (hands - wins) * lose) for wins, orders in enumerate(ways)]


def not_ahead(hands: int) -> float:
    return sum(wins_in(hands)[: hands // 2 + 1])


def guess() -> Question:
    chance = true_chance()
    right = f"About {100 * to_whole(hands_needed(chance) / 100):,}"
    return Question(
        f"Your bot really is better than mine: in the long run it wins {percent(chance)} of "
        "hands. About how many hands must they play before its lead stands clear of luck?",
        table=CardRows(
            {"Your bot gives up a seven or less": [None], "Mine, a four or less": [None]}
        ),
        options={
            "About 20": f"After 20 hands, your bot fails to lead {percent(not_ahead(20))} of the "
            "time.",
            "About 100": "A hundred hands feels like plenty, but your bot then fails to lead "
            f"{percent(not_ahead(100))} of the time. Luck is worth "
            f"{to_whole(100 * margin(chance, 100))} wins either way.",
            right: "That is where luck's usual reach shrinks to the size of its lead. Even then a "
            "match proves it only about half the time, so play more if you can.",
            "About a million": "That would settle it many times over.",
        },
        answer=right,
        tempting="About 100",
    )


@slide("Here is every way that a match can end. Make the match longer.", hands=MATCH_LENGTH)
def matches(hands: int) -> Shown:
    played, shares = HANDS[hands], Counter[float]()
    step = max(1, 100 // played)
    for wins, chance in enumerate(wins_in(played)):
        shares[-(-100 * wins // played)] += chance  # type: ignore[assignment]
    shown = {share: chance for share, chance in shares.items() if 20 <= share <= 84}
    return Shown(
        Histogram("Your bot's wins in 100", shown, (18, 86), step, range(51), 100 * true_chance()),
        f"In {percent(not_ahead(played))} of matches of {played:,} hands, the better bot is not "
        "ahead. Those are lit.",
    )


@slide(
    "You get to see only one match. Draw luck's reach round its score.",
    hands=MATCH_LENGTH,
    batch=Dial.over("Batch", range(1, 5)),
)
def some_matches(hands: int, batch: int) -> Shown:
    played, chance = HANDS[hands], true_chance()
    roll = Random(f"{played} {batch}").random
    scores = [sum(roll() < chance for _ in range(played)) / played for _ in range(RUNS)]
    gains = tuple(Value(2 * score - 1, 2 * margin(score, played)) for score in scores)
    names = tuple(f"match {RUNS * batch + run}" for run in range(1, RUNS + 1))
    axes = Axes(
        "Chips won a hand, and how far luck reaches", "Match", names, kind="intervals", unit="chips"
    )
    truth = 2 * chance - 1
    return Shown(
        Chart(axes, (gains,)),
        f"At a chip a hand, the truth is {gain_words(truth)}. Lines that cover it: "
        f"{sum(abs(gain.mean - truth) <= gain.margin for gain in gains)} of {RUNS}. "
        "Lines wholly above 0, which would prove a lead: "
        f"{sum(gain.mean > gain.margin for gain in gains)}.",
    )


@slide("How fast does luck's reach shrink?", hands=MATCH_LENGTH)
def shrinking(hands: int) -> Shown:
    chance, played = true_chance(), HANDS[hands]
    reaches = {f"luck, in {count:,} hands": margin(chance, count) for count in HANDS[: hands + 1]}
    stands = "stands clear of it" if margin(chance, played) < chance - 1 / 2 else "is lost in it"
    return Shown(
        bars("Shares of the hands", {"your bot's lead over 50%": chance - 1 / 2} | reaches),
        f"Four times the hands only halves luck's reach. At {played:,} it is "
        f"{percent(margin(chance, played))}, and your lead {stands}.",
    )


@slide(
    "Small leads are dear. Try other bots.",
    edge=Dial("The bot wins", [f"{50 + edge}%" for edge in EDGES], 2),
)
def smaller_leads(edge: int) -> Shown:
    lead = EDGES[edge]
    needed = {
        f"wins {50 + edge:g}%": to_whole(hands_needed(1 / 2 + edge / 100))
        for edge in (2 * lead, lead, lead / 2)
    }
    return Shown(
        bars("Hands needed", needed, unit="chips"),
        f"A bot that wins {50 + lead}% needs about {to_whole(hands_needed(1 / 2 + lead / 100)):,} "
        "hands. Half that lead needs about four times as many.",
    )


def the_error(dice: Dice) -> Question:
    hands, share = dice.pick(range(100, 2_600, 100)), dice.pick(range(30, 71, 2))
    chance = share / 100
    return Question(
        f"A bot wins {share}% of {hands:,} hands. What is the standard error of that share?",
        answer=sqrt(chance * (1 - chance) / hands),
        kind="chance",
        hint="Multiply the share by one less the share, divide by the hands, and take the square "
        "root.",
        working=f"sqrt({chance} * {(100 - share) / 100} / {hands})",
        wrong={
            chance * (1 - chance) / hands: "That is the variance. Take its square root.",
            margin(chance, hands): "That is the margin, which is about two standard errors.",
        },
    )


def the_margin(dice: Dice) -> Question:
    hands, each = dice.pick(range(200, 5_100, 100)), dice.pick(range(4, 25))
    return Question(
        f"One hand's result has a standard deviation of {each} chips. After {hands:,} hands, what "
        f"is the margin of the average, in chips? Use {SURE} standard errors.",
        answer=SURE * each / sqrt(hands),
        kind="number",
        hint="The standard error of an average is the standard deviation over the root of the "
        "hands.",
        working=f"{SURE} * {each} / sqrt({hands})",
        wrong={
            SURE * each / hands: "Divide by the square root of the hands.",
            each / sqrt(hands): f"That is one standard error. Multiply by {SURE}.",
        },
    )


def a_finer_margin(dice: Dice) -> Question:
    hands = dice.pick(range(100, 1_000, 50))
    wanted = dice.pick([1, 2])
    times = dice.pick([2, 3, 4, 5])
    return Question(
        f"After {hands} hands your margin is {wanted * times} chips. How many hands in all would "
        f"bring it down to {wanted}?",
        answer=hands * times**2,
        kind="count",
        hint="The margin shrinks as the square root of the hands.",
        working=f"{hands} * ({wanted * times} / {wanted}) ** 2",
        wrong={hands * times: "The margin shrinks only as the square root of the hands."},
    )


def how_surprising(dice: Dice) -> Question:
    root, extra = dice.pick(range(10, 52, 2)), dice.pick(range(3, 40))
    hands = root**2
    return Question(
        f"A bot wins {hands // 2 + extra:,} of {hands:,} hands. If it were really no better than "
        "its rival, how many standard deviations above an even score would that be?",
        answer=Fraction(2 * extra, root),
        kind="number",
        hint="In an even match, the number of wins has standard deviation half the root of the "
        "hands.",
        working=f"{extra} / (sqrt({hands}) / 2)",
        wrong={Fraction(extra, root): "The standard deviation is only half the root of the hands."},
    )


CHAPTER = ChapterPlan(
    "simulation",
    "Simulation and error",
    "How many hands until I know that my bot is better?",
    LE_HER,
    guess,
    "TwoBots",
    "They play Le Her: one card each, aces low, and the dealer wins ties. A coin decides who "
    "leads.",
    [matches, some_matches, shrinking, smaller_leads],
    [the_error, the_margin, a_finer_margin, how_surprising],
    ["Standard error", "Margin of error", "Sample size", "How surprising a result is"],
)
