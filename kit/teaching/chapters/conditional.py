"""Conditional probability: a Bingo hand runs out less often than it seems that it should."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import comb

from kit.data import percent
from kit.engine.cards import DECK, KING, RANK_NAMES, Card, read_cards
from kit.engine.words import a, listed, rounded, to_whole
from kit.games.bingo.rules import CALLS, Bingo
from kit.teaching.chapters.plan import ChapterPlan, Dial, Shown, bars, cards_where, slide
from kit.teaching.question import Dice, Question, chance_words
from kit.teaching.scene import Branch, CardRows, ProbabilityTree, TwoWay, WholeDeck

HELD = read_cards("2s 5h 8d Jc Ks")
SHAPES = {
    "no pair": (1, 1, 1, 1, 1),
    "one pair": (2, 1, 1, 1),
    "two pair": (2, 2, 1),
    "three of a kind": (3, 1, 1),
    "a full house": (3, 2),
}
JACK = KING - 2
EVENTS: dict[str, Callable[[Card], bool]] = {
    "red": lambda card: card.is_red,
    "a heart": lambda card: card.suit == 1,
    "a face card": lambda card: JACK <= card.rank <= KING,
    "2 to 9": lambda card: card.rank < JACK - 1,
}


def in_the_deck(shape: tuple[int, ...]) -> tuple[int, ...]:
    """For each of a hand's ranks, the cards that could call it."""
    return tuple(4 - held for held in shape)


@cache
def left_over(mine: tuple[int, ...], others: int, calls: int = CALLS) -> dict[int, Fraction]:
    """The chance that so many of my ranks are never called. `others` ranks have four cards each."""
    if not calls:
        return {len(mine): Fraction(1)}
    paths = [(4 * others, mine, others - 1)]
    paths += [(cards, mine[:at] + mine[at + 1 :], others) for at, cards in enumerate(mine)]
    chances = dict.fromkeys(range(len(mine) + 1), Fraction(0))
    for cards, still_mine, still_others in paths:
        for left, chance in left_over(still_mine, still_others, calls - 1).items():
            chances[left] += Fraction(cards, sum(mine) + 4 * others) * chance
    return chances


def runs_out(shape: tuple[int, ...]) -> Fraction:
    return left_over(in_the_deck(shape), 13 - len(shape))[0]


def seems_to_run_out(shape: tuple[int, ...]) -> Fraction:
    """If every set of seven ranks were as likely as every other."""
    return Fraction(comb(13 - len(shape), CALLS - len(shape)), comb(13, CALLS))


def guess() -> Question:
    true, seeming = (chance(SHAPES["no pair"]) for chance in (runs_out, seems_to_run_out))
    right, tempting = (f"About 1 in {to_whole(1 / figure)}" for figure in (true, seeming))
    return Question(
        "Seven of the thirteen ranks will be called. You hold five different ranks, and need them "
        "all. How often will you run out?",
        table=CardRows({"Your hand": HELD, "To be called": [None] * CALLS}),
        options={
            f"About 1 in {to_whole((13 / CALLS) ** 5)}": "That is 7/13, five times over. But each "
            "rank of yours that is called uses up a turn, and makes the next less likely.",
            tempting: f"That is {chance_words(seeming)}, which treats every rank as equally "
            "likely. Your own ranks have only three cards left each, so it is "
            f"{rounded(seeming / true, '.1f')} times the true chance.",
            right: f"It is {percent(true)}. Holding a card makes its rank harder to turn up, five "
            "times over.",
            "About 1 in 1,000": "It is rare, but not so rare as that.",
        },
        answer=right,
        tempting=tempting,
    )


@slide(
    "Which cards would kill one of your ranks? Kill some, and look again.",
    called=Dial.over("Your ranks called so far", range(5)),
)
def next_call(called: int) -> Shown:
    dead = {card.rank for card in HELD[:called]}
    gone = cards_where(lambda card: card in HELD or card.rank in dead)
    wanted = cards_where(lambda other: other.rank in {card.rank for card in HELD}) - gone
    live = 52 - len(gone)
    return Shown(
        WholeDeck(wanted, gone),
        f"{len(wanted)} of the {live} cards that can be called are of your ranks: "
        f"{percent(Fraction(len(wanted), live))}. Counting ranks would say {5 - called} of "
        f"{13 - called}, or {percent(Fraction(5 - called, 13 - called))}.",
    )


@slide(
    "The second turn depends on the first.",
    first=Dial("The first turn was", ["Yours", "Not yours"]),
)
def two_calls(first: int) -> Shown:
    def after(way: int, cards: int, mine: int, live: int) -> list[Branch]:
        return [
            Branch(
                name,
                f"{count}/{live}",
                worth=percent(Fraction(cards * count, 47 * live)),
                lit=way == first and name == "yours",
            )
            for name, count in (("yours", mine), ("not", live - mine))
        ]

    seconds = (12, 44), (15, 43)
    branches = [
        Branch("yours", "15/47", after(0, 15, *seconds[0])),
        Branch("not", "32/47", after(1, 32, *seconds[1])),
    ]
    mine, live = seconds[first]
    return Shown(
        ProbabilityTree(branches),
        f"Given that, the second turn is yours with chance {mine}/{live}, or "
        f"{percent(Fraction(mine, live))}. Multiply along a path for the chance of both steps.",
    )


@slide(
    "A friend draws a card. Is it a king? Not all news helps you.",
    news=Dial("You are told that it is", list(EVENTS)),
)
def being_told(news: int) -> Shown:
    name, fits = list(EVENTS.items())[news]
    groups = {
        name: cards_where(fits),
        f"not {name}": cards_where(lambda card: not fits(card)),
        "any card": set(DECK),
    }
    kings = {group: sum(card.rank == KING for card in cards) for group, cards in groups.items()}
    rows = [
        (group, str(kings[group]), str(len(cards) - kings[group]), str(len(cards)))
        for group, cards in groups.items()
    ]
    before, given = (Fraction(kings[group], len(groups[group])) for group in ("any card", name))
    moral = (
        "the same, so this news tells you nothing"
        if given == before
        else "different, so this news matters"
    )
    lit = {(row, column) for row in (0, 2) for column in (0, 2)}
    return Shown(
        TwoWay("One card from a whole deck", ["", "King", "Other", "All"], rows, lit),
        f"With no news, read the bottom row: 4 in 52, or {percent(before)}. With it, read the top "
        f"row: {kings[name]} in {len(groups[name])}, or {percent(given)}. That is {moral}.",
    )


@slide("Back to the whole hand. Try other hands too.", shape=Dial("Your hand", list(SHAPES)))
def whole_hand(shape: int) -> Shown:
    name, held = list(SHAPES.items())[shape]
    true, seeming = runs_out(held), seems_to_run_out(held)
    return Shown(
        bars(f"Running out with {name}", {"counting ranks": seeming, "counting cards": true}),
        f"Counting ranks, as if all were alike, gives {percent(seeming)}. Counting the cards, turn "
        f"by turn, gives the true chance: {percent(true)}. The first is "
        f"{rounded(seeming / true, '.1f')} times as big.",
    )


def the_next_call(dice: Dice) -> Question:
    name, shape = dice.pick(list(SHAPES.items()))
    missed = dice.pick(range(1, 6))
    mine, live = sum(in_the_deck(shape)), 47 - 4 * missed
    return Question(
        f"You were dealt {name} in Bingo. Of the ranks called so far, {missed} in all, none was "
        "yours. What is the chance that the next new rank is one of yours?",
        answer=Fraction(mine, live),
        kind="chance",
        hint="Leave out your own cards and the dead ranks. How many of the rest match your hand?",
        working=f"{mine} / (52 - 5 - 4 * {missed})",
        wrong={
            Fraction(len(shape), 13 - missed): "That counts ranks, but yours have fewer cards left."
        },
    )


def told_it_is_high(dice: Dice) -> Question:
    lowest = dice.pick(range(2, JACK))
    name, cards = dice.pick([("a face card", 12), ("a king", 4), ("a red face card", 6)])
    possible = 4 * (13 - lowest)
    return Question(
        "Aces are high. A friend draws a card, and says that it is no lower than "
        f"{a(RANK_NAMES[lowest])}. What is the chance that it is {name}?",
        answer=Fraction(cards, possible),
        kind="chance",
        hint="Count only the cards that fit what you were told.",
        working=f"{cards} / (4 * {13 - lowest})",
        wrong={Fraction(cards, 52): "That is the chance before you were told anything."},
    )


def two_in_a_row(dice: Dice) -> Question:
    left, hearts = dice.pick(range(12, 41)), dice.pick(range(3, 9))
    return Question(
        f"{hearts} of the {left} cards left are hearts. What is the chance that the next two are "
        "both hearts?",
        answer=Fraction(hearts * (hearts - 1), left * (left - 1)),
        kind="chance",
        hint="Take the chance of the first, times the chance of the second once the first has "
        "gone.",
        working=f"{hearts} / {left} * {hearts - 1} / {left - 1}",
        wrong={Fraction(hearts, left) ** 2: "The first heart doesn't go back in the deck."},
    )


def separate_hands(dice: Dice) -> Question:
    chances = [dice.pick(range(10, 90, 5)) for _ in range(2)]
    first, second = chances
    both = Fraction(first * second, 100**2)
    return Question(
        f"You play two hands, with a fresh shuffle for each. Your chances in them are "
        f"{listed(f'{chance}%' for chance in chances)}. What is the chance that you win the "
        "first and lose the second?",
        answer=Fraction(first * (100 - second), 100**2),
        kind="chance",
        hint="A fresh shuffle makes the hands independent, so multiply.",
        working=f"{first / 100} * (1 - {second / 100})",
        wrong={both: f"That is {chance_words(both)}, the chance of winning both."},
    )


CHAPTER = ChapterPlan(
    "conditional",
    "Conditional probability and independence",
    "Will my Bingo hand run out? Why is the obvious answer more than twice too big?",
    Bingo(),
    guess,
    "RunningOutOfCards",
    "You hold the same five cards each time, and all seven ranks are called.",
    [next_call, two_calls, being_told, whole_hand],
    [the_next_call, told_it_is_high, two_in_a_row, separate_hands],
    ["The next card", "Being told something", "Two in a row", "Independent hands"],
)
