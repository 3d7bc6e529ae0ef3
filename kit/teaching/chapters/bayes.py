"""Bayes' rule: what a neighbor holds, once they have kept their card."""

from fractions import Fraction

from kit.data import percent
from kit.engine.cards import DECK, RANK_NAMES, RANKS, Card, rank_label, read_cards
from kit.engine.words import a, rounded
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.teaching.chapters.plan import ChapterPlan, Dial, Shown, cards_where, slide
from kit.teaching.question import Dice, Question, chance_words
from kit.teaching.scene import Branch, CardRows, ProbabilityTree, TwoWay, WholeDeck

(NINE,) = read_cards("9s")
SIX = RANKS.index("6")
RANK_LABELS = [rank_label(rank) for rank in range(13)]
BLUFFS = [Fraction(quarters, 4) for quarters in range(5)]


def higher_than(mine: Card) -> set[Card]:
    return cards_where(lambda card: card.rank > mine.rank)


def kept(mine: Card, swaps_up_to: int) -> set[Card]:
    return cards_where(lambda card: card.rank > swaps_up_to) - {mine}


def higher_once_kept(mine: Card = NINE, swaps_up_to: int = SIX) -> Fraction:
    possible = kept(mine, swaps_up_to)
    return Fraction(len(possible & higher_than(mine)), len(possible))


def a_rank(rank: int) -> str:
    return a(RANK_NAMES[rank])


def guess() -> Question:
    before = Fraction(len(higher_than(NINE)), 51)
    return Question(
        "You hold a nine, and aces are high. Ann always swaps a six or less, and she has just kept "
        "her card. How often is it higher than yours?",
        table=CardRows({"You": [NINE], "Ann keeps": [None]}),
        options={
            "About 4 times in 10": f"That is {before}, the chance before she did anything. Her "
            "card hasn't changed, but keeping it rules out every low one.",
            "Half the time": "Higher or not are two cases, but they aren't equally likely.",
            "About 2 times in 3": f"It is {chance_words(higher_once_kept())}, up from "
            f"{percent(before)}.",
            "Always": "She always keeps a higher card, but that doesn't make every kept card "
            "higher. She keeps sevens, eights and nines too.",
        },
        answer="About 2 times in 3",
        tempting="About 4 times in 10",
    )


@slide(
    "First, before Ann does anything. Which cards beat yours?",
    mine=Dial("Your card", RANK_LABELS, NINE.rank),
)
def before_she_acts(mine: int) -> Shown:
    card = DECK[4 * mine]
    higher = higher_than(card)
    return Shown(
        WholeDeck(higher, [card]),
        f"Ann has one of the other 51 cards, and {len(higher)} of them beat {a_rank(mine)}: "
        f"{percent(Fraction(len(higher), 51))}.",
    )


@slide(
    "She keeps. That rules out every card that she would have swapped.",
    swaps=Dial("She swaps up to", RANK_LABELS[:-1], SIX),
)
def after_she_keeps(swaps: int) -> Shown:
    possible = kept(NINE, swaps)
    higher = possible & higher_than(NINE)
    return Shown(
        WholeDeck(higher, set(DECK) - possible),
        f"{len(possible)} cards are still possible, and {len(higher)} of them beat your nine: "
        f"{percent(higher_once_kept(NINE, swaps))}.",
    )


@slide(
    "Two questions sound alike. Ask each of them.",
    given=Dial("The chance of", ["A keep, if higher", "Higher, if a keep"]),
)
def both_ways(given: int) -> Shown:
    higher, keeps = higher_than(NINE), kept(NINE, SIX)
    others = set(DECK) - {NINE}
    groups = {"higher": higher, "not higher": others - higher, "all": others}
    rows = [
        (name, *(str(len(part)) for part in (group & keeps, group - keeps, group)))
        for name, group in groups.items()
    ]
    words = (
        f"Read across: of the {len(higher)} higher cards, she keeps {len(higher & keeps)}. That "
        "is every one.",
        f"Read down: of the {len(keeps)} cards that she keeps, {len(higher & keeps)} are higher. "
        "The same cell is on top, but the question has turned round, and so has the answer.",
    )
    lit = {(0, 0), (2, 0) if given else (0, 2)}
    return Shown(
        TwoWay("Ann's card, against your nine", ["", "Keeps", "Swaps", "All"], rows, lit),
        words[given],
    )


@slide(
    "Suppose that she sometimes keeps a low card, to fool you.",
    bluffs=Dial("Low cards that she keeps", [rounded(share, ".0%") for share in BLUFFS]),
)
def bluffing(bluffs: int) -> Shown:
    higher, keeps = len(higher_than(NINE)), len(kept(NINE, SIX))
    bands = {
        "10 to A": (higher, Fraction(1)),
        "7 to 9": (keeps - higher, Fraction(1)),
        "2 to 6": (51 - keeps, BLUFFS[bluffs]),
    }
    branches, paths = [], []
    for name, (cards, rate) in bands.items():
        prior = Fraction(cards, 51)
        tips = [Branch("keeps", rounded(rate, ".0%"), worth=percent(prior * rate), lit=True)]
        if name == "2 to 6":
            tips.append(
                Branch("swaps", rounded(1 - rate, ".0%"), worth=percent(prior * (1 - rate)))
            )
        branches.append(Branch(name, f"{cards}/51", tips))
        paths.append(prior * rate)
    moral = " Keeping now tells you nothing." if BLUFFS[bluffs] == 1 else ""
    return Shown(
        ProbabilityTree(branches),
        f"The lit paths end in a keep: {' + '.join(map(percent, paths))} = {percent(sum(paths))}. "
        "Only the top one beats your nine. Its share of the sum is "
        f"{percent(paths[0] / sum(paths))}.{moral}",
    )


def _a_table(dice: Dice) -> tuple[Card, int, str]:
    swaps = dice.pick(range(1, 7))
    mine = DECK[4 * dice.pick(range(swaps + 1, 12))]
    told = f"Aces are high, and you hold {a_rank(mine.rank)}. Ann swaps {a_rank(swaps)} or less"
    return mine, swaps, told


def she_kept(dice: Dice) -> Question:
    mine, swaps, table = _a_table(dice)
    higher, possible = len(higher_than(mine)), len(kept(mine, swaps))
    return Question(
        f"{table}, and she has kept her card. What is the chance that it is higher than yours?",
        answer=higher_once_kept(mine, swaps),
        kind="chance",
        hint="Count the cards that she would keep, leaving out your own. How many of those are "
        "higher?",
        working=f"{higher} / ({possible + 1} - 1)",
        wrong={
            Fraction(
                higher, 51
            ): "That is the chance before she kept. Rule out what she would swap."
        },
    )


def she_would_keep(dice: Dice) -> Question:
    mine, swaps, table = _a_table(dice)
    lower = 51 - len(higher_than(mine))
    keeps, reverse = lower - 4 * (swaps + 1), 1 - higher_once_kept(mine, swaps)
    return Question(
        f"{table}. If her card is no higher than yours, what is the chance that she keeps it?",
        answer=Fraction(keeps, lower),
        kind="chance",
        hint="This time what you are given is her card. Count those that are no higher than yours.",
        working=f"{keeps} / {lower}",
        wrong={reverse: "That is the other way round: no higher, given that she kept."},
    )


def a_bet(dice: Dice) -> Question:
    strong = dice.pick(range(10, 45, 5))
    bets = dice.pick([70, 80, 90])
    bluffs = dice.pick(range(10, 45, 5))
    true, false = strong * bets, (100 - strong) * bluffs
    return Question(
        f"Ben's hand is strong {strong}% of the time. He bets {bets}% of his strong hands, and "
        f"{bluffs}% of the others. He bets. What is the chance that he is strong?",
        answer=Fraction(true, true + false),
        kind="chance",
        hint="Two paths end in a bet. What share of them is the strong one?",
        working=f"{strong} * {bets} / ({strong} * {bets} + {100 - strong} * {bluffs})",
        wrong={
            Fraction(bets, 100): "That is the chance of a bet if he is strong: the other way "
            "round.",
            Fraction(true, 100**2): "That is strong and bets. Divide by the chance of any bet.",
        },
    )


def a_tell(dice: Dice) -> Question:
    rare, right = dice.pick([10, 20, 25, 40, 50]), dice.pick([80, 85, 90, 95])
    false = (rare - 1) * (100 - right)
    return Question(
        f"Cleo bluffs in 1 hand of {rare}. She touches her ear in {right}% of her bluffs, and in "
        f"{100 - right}% of her other hands. She touches her ear. What is the chance of a bluff?",
        answer=Fraction(right, right + false),
        kind="chance",
        hint=f"Imagine {100 * rare:,} hands. In how many does she touch her ear, and how many of "
        "those are bluffs?",
        working=f"{right} / ({right} + {rare - 1} * {100 - right})",
        wrong={Fraction(right, 100): "That forgets how rare her bluffs are to begin with."},
    )


CHAPTER = ChapterPlan(
    "bayes",
    "Bayes' rule",
    "My neighbor kept their card. What do they hold?",
    ScrewYourNeighbor(),
    guess,
    "KeptCards",
    "You hold 9♠ each time. Ann swaps a six or less, and keeps anything else.",
    [before_she_acts, after_she_keeps, both_ways, bluffing],
    [she_kept, she_would_keep, a_bet, a_tell],
    [
        "From the act to the card",
        "From the card to the act",
        "What a bet shows",
        "What a tell shows",
    ],
)
