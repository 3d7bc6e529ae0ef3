"""Expected value: when staying in Iron Cross pays, and what a call or a pig is worth."""

from fractions import Fraction

from kit.data import gain_words, percent
from kit.engine.cards import DECK, Card, read_cards
from kit.engine.hands import best_hand
from kit.engine.words import rounded, to_whole
from kit.games.iron_cross.rules import IronCross
from kit.teaching.chapters.plan import ChapterPlan, Dial, Shown, at_least_one, bars, slide
from kit.teaching.question import Dice, Question
from kit.teaching.scene import Branch, CardRows, Histogram, ProbabilityTree

MINE, BENS = read_cards("2h 3h 8h Kc"), read_cards("As Ad 7c 5d")
TOP, LEFT = read_cards("Ac Qh")
UNSEEN = [card for card in DECK if card not in (*MINE, *BENS, TOP, LEFT)]
HEARTS = [card for card in UNSEEN if card.suit == LEFT.suit]
POT, PRICE = 12, 4
CHANCES = [Fraction(twentieths, 20) for twentieths in range(21)]
PER_CENTS = [rounded(chance, ".0%") for chance in CHANCES]
PRICES = range(1, 25)


def row_wins(centre: Card, right: Card) -> bool:
    return best_hand([*MINE, LEFT, centre, right]) > best_hand([*BENS, TOP, LEFT])


def chance_of_winning() -> Fraction:
    """Only a heart can beat Ben."""
    return at_least_one(2, len(HEARTS), len(UNSEEN))


def worth(chance: Fraction, gain: int, loss: int) -> Fraction:
    return chance * gain - (1 - chance) * loss


def guess() -> Question:
    chance = chance_of_winning()
    return Question(
        f"Ben has three aces. Take the row, and any heart beats him: about {to_whole(10 * chance)} "
        f"times in 10. The pot is {POT} chips, and a loser must match it. What do you do?",
        table=CardRows(
            {
                "You": MINE,
                "The row": [LEFT, None, None],
                "Ben, with the knowns": [*BENS, TOP, LEFT],
            },
            [*MINE[:3], LEFT],
        ),
        options={
            "Stay: my chips are in already": "They are in the pot whether you stay or fold, so "
            "they can't favour either. From here, staying averages "
            f"{gain_words(worth(chance, POT, POT))} chips.",
            "Stay: that is a good chance": f"It would be good enough to call {PRICE} chips. Here "
            "you risk as much as you can win, so you need more than half.",
            "Fold": f"Staying averages {gain_words(worth(chance, POT, POT))} chips, and folding 0. "
            "The hands that you win don't pay for the rest.",
        },
        answer="Fold",
        tempting="Stay: my chips are in already",
    )


@slide(
    f"Two cards will turn, and {len(HEARTS)} of the {len(UNSEEN)} unseen are hearts. How "
    "many would you need?",
    outs=Dial.over("Cards that help", range(1, 21), len(HEARTS) - 1),
)
def two_cards(outs: int) -> Shown:
    hearts, unseen = outs + 1, len(UNSEEN)
    first, chance = Fraction(hearts, unseen), at_least_one(2, hearts, unseen)
    second = [
        Branch(
            "helps", f"{hearts}/{unseen - 1}", worth=f"{percent(chance - first)}: +{POT}", lit=True
        ),
        Branch(
            "misses", f"{unseen - 1 - hearts}/{unseen - 1}", worth=f"{percent(1 - chance)}: −{POT}"
        ),
    ]
    branches = [
        Branch("helps", f"{hearts}/{unseen}", worth=f"{percent(first)}: +{POT}", lit=True),
        Branch("misses", f"{unseen - hearts}/{unseen}", second),
    ]
    return Shown(
        ProbabilityTree(branches),
        f"You win {POT} chips {percent(chance)} of the time, and pay {POT} the rest. Weigh each "
        f"by its chance, and staying averages {gain_words(worth(chance, POT, POT))}.",
    )


def _balance(chance: Fraction, loss: int) -> Histogram:
    shares: dict[float, float] = {-loss: float(1 - chance), POT: float(chance)}
    return Histogram(
        "Chips from here",
        shares,
        (-PRICES[-1] - 2, POT + 4),
        2,
        [POT],
        float(worth(chance, POT, loss)),
    )


def _advice(value: Fraction, move: str) -> str:
    return f"{move} beats folding" if value > 0 else "fold" if value else "it makes no difference"


@slide(
    "An average is a balance point. Where does it cross zero?",
    chance=Dial("Your chance", PER_CENTS, 8),
)
def balancing(chance: int) -> Shown:
    value = worth(CHANCES[chance], POT, POT)
    return Shown(
        _balance(CHANCES[chance], POT),
        f"The bars balance at {gain_words(value)} chips. Folding is 0, so "
        f"{_advice(value, 'staying')}.",
    )


@slide(
    "Take the same cards to a betting game, where losing costs only the call.",
    price=Dial.over("The price of a call", PRICES, PRICES.index(PRICE)),
)
def calling(price: int) -> Shown:
    cost, chance = PRICES[price], chance_of_winning()
    value = worth(chance, POT, cost)
    return Shown(
        _balance(chance, cost),
        f"Risking {cost} to win {POT} needs {cost} wins in {cost + POT}, or "
        f"{percent(Fraction(cost, cost + POT))}. You have {percent(chance)}, worth "
        f"{gain_words(value)}, so {_advice(value, 'calling')}.",
    )


@slide(
    "High or low wins half the pot. A pig wins it all, but must win both.",
    high=Dial("Your high wins", PER_CENTS, 16),
    low=Dial("Your low wins", PER_CENTS, 8),
)
def a_pig(high: int, low: int) -> Shown:
    highs, lows = CHANCES[high], CHANCES[low]
    takes = {"high": highs * POT / 2, "low": lows * POT / 2, "pig": highs * lows * POT}
    best = [name for name, chips in takes.items() if chips == max(takes.values())]
    return Shown(
        bars(f"Chips taken on average, from a pot of {POT}", takes, unit="chips"),
        f"Best: {' or '.join(best)}. A pig doubles the prize, so it pays only if your weaker half "
        "wins more often than not. This supposes that the halves are independent.",
    )


def staying(dice: Dice) -> Question:
    pot, wins = dice.pick(range(6, 41, 2)), dice.pick(range(20, 81, 5))
    return Question(
        f"The Iron Cross pot is {pot} chips. You would win it {wins}% of the time, and otherwise "
        "match it. How many chips does staying gain on average? A loss is a minus.",
        answer=worth(Fraction(wins, 100), pot, pot),
        kind="number",
        hint="Multiply each result by its chance, and add. Matching the pot is a negative result.",
        working=f"{wins / 100} * {pot} - {(100 - wins) / 100} * {pot}",
        wrong={Fraction(wins * pot, 100): "That is only what you win. Take off what you pay."},
    )


def a_call(dice: Dice) -> Question:
    pot = dice.pick(range(10, 41))
    price = dice.pick(range(2, 11))
    wins = dice.pick(range(10, 61, 5))
    chance = Fraction(wins, 100)
    return Question(
        f"The pot holds {pot} chips, the last bet included, and it costs {price} to call. You "
        f"would win {wins}% of the time. How many chips does calling gain on average? A loss is a "
        "minus.",
        answer=worth(chance, pot, price),
        kind="number",
        hint="Win, and you are up by the pot. Lose, and you are down by the call.",
        working=f"{wins / 100} * {pot} - {(100 - wins) / 100} * {price}",
        wrong={chance * pot - price: "When you win, your call comes back to you as well."},
    )


def breaking_even(dice: Dice) -> Question:
    pot, price = dice.pick(range(8, 41)), dice.pick(range(2, 8))
    odds = Fraction(price, pot)
    return Question(
        f"The pot holds {pot} chips, the last bet included, and it costs {price} to call. At what "
        "chance of winning are calling and folding equally good?",
        answer=Fraction(price, pot + price),
        kind="chance",
        hint="Find the chance at which what you win and what you lose average to nothing.",
        working=f"{price} / ({pot} + {price})",
        wrong={odds: "Those are the odds. For a chance, divide by the pot and the call together."},
    )


def going_pig(dice: Dice) -> Question:
    pot = dice.pick(range(20, 81, 4))
    high = dice.pick(range(50, 100, 10))
    low = dice.pick(range(20, 90, 10))
    return Question(
        f"You would win high {high}% of the time and low {low}%, independently. A pig takes all "
        f"{pot} chips if it wins both, and otherwise none. How many does it take on average?",
        answer=Fraction(pot * high * low, 100**2),
        kind="number",
        hint="Find the chance of winning both, and multiply by the prize.",
        working=f"{high / 100} * {low / 100} * {pot}",
        wrong={Fraction(pot * (high + low), 200): "A pig that wins only one half gets nothing."},
    )


CHAPTER = ChapterPlan(
    "expected-value",
    "Expected value",
    "When is Iron Cross worth staying in? What is a call worth, or a pig?",
    IronCross(),
    guess,
    "StayingIn",
    "Ben has shown his cards. Only the row's last two change, and the next pot is left out.",
    [two_cards, balancing, calling, a_pig],
    [staying, a_call, breaking_even, going_pig],
    ["The value of staying", "The value of a call", "Breaking even", "The value of a pig"],
)
