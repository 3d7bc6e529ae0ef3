"""At least one: will a seven turn up, and why five paylines are not five chances."""

from fractions import Fraction
from math import prod

from kit.data import percent
from kit.engine.cards import read_cards
from kit.engine.words import counted, spelled
from kit.games.slot_machine.rules import SlotMachine
from kit.teaching.chapters.plan import (
    ChapterPlan,
    Dial,
    Shown,
    at_least_one,
    bars,
    cards_where,
    none_among,
    slide,
)
from kit.teaching.question import Dice, Question
from kit.teaching.scene import Branch, CardRows, ProbabilityTree, Square, WholeDeck

GAME = SlotMachine()
LINES = GAME.layout.lines
SEVENS = read_cards("7s 7h 7d 7c")
ON_A_LINE, ON_THE_BOARD = at_least_one(3), at_least_one(9)
IF_SEPARATE = 1 - (1 - ON_A_LINE) ** len(LINES)


def guess() -> Question:
    return Question(
        f"Any one payline holds a seven {percent(ON_A_LINE)} of the time, and there are five "
        "paylines. How often does at least one of them hold a seven?",
        table=CardRows({"The square": [None] * 9}, across=3),
        options={
            "About 1 time in 3": "That is too few. Nine cards are a good part of the deck.",
            "Just over half the time": f"It is {percent(ON_THE_BOARD)}: the chance of a seven "
            "among nine cards, however many lines you draw through them.",
            "About 7 times in 10": f"Five separate tries would give {percent(IF_SEPARATE)}, but "
            "they would need 15 cards. The paylines share nine, so they tend to miss together.",
            "Almost always": f"Five times {percent(ON_A_LINE)} is {percent(5 * ON_A_LINE)}, and "
            "no chance can pass 100%. Adding counts one deal several times.",
        },
        answer="Just over half the time",
        tempting="Almost always",
    )


@slide(
    "Tap the square to move the sevens about. How many paylines can one light?",
    sevens=Dial.over("", range(2**9), 2**4),
)
def placing(sevens: int) -> Shown:
    places = [place for place in range(9) if sevens >> place & 1]
    held = dict(zip(places, SEVENS, strict=False))
    lit = [line for line in LINES.values() if held.keys() & line]
    square = Square([held.get(place) for place in range(9)], lit, "sevens")
    if not lit:
        return Shown(square, "No seven, so all five paylines miss together.")
    times = "once" if len(lit) == 1 else f"{spelled(len(lit))} times"
    return Shown(
        square,
        f"This one deal lights {counted(len(lit), 'payline')}, so adding up the paylines' chances "
        f"counts it {times}. It should count once.",
    )


@slide(
    "Start with just two cards. There are two ways to count.",
    way=Dial("Light the paths with", ["A seven", "No seven"]),
)
def two_cards(way: int) -> Shown:
    def second(first: int, sevens_left: int) -> list[Branch]:
        return [
            Branch(
                name,
                f"{cards}/51",
                worth=percent(Fraction(first * cards, 52 * 51)),
                lit=is_miss == bool(way),
            )
            for name, cards in (("seven", sevens_left), ("other", 51 - sevens_left))
            for is_miss in [name == "other" and sevens_left == 4]
        ]

    tree = ProbabilityTree(
        [Branch("seven", "4/52", second(4, 3)), Branch("other", "48/52", second(48, 4))]
    )
    words = (
        f"Three paths have a seven, and they add up to {percent(at_least_one(2))}. With nine "
        "cards there would be hundreds of paths to add.",
        f"Only one path has no seven, however many cards come: {percent(none_among(2))}. "
        f"All the rest is 100% less that, or {percent(at_least_one(2))}.",
    )
    return Shown(tree, words[way])


@slide("Turn up more cards, and watch adding go wrong.", cards=Dial.over("Cards", range(1, 21), 8))
def more_cards(cards: int) -> Shown:
    drawn = cards + 1
    added, true = Fraction(4 * drawn, 52), at_least_one(drawn)
    chart = bars(
        f"A seven among {counted(drawn, 'card')}",
        {"adding 4/52 a card": added, "the true chance": true},
    )
    misses = [f"{48 - gone}/{52 - gone}" for gone in range(drawn)]
    path = " × ".join(misses if drawn < 4 else [*misses[:2], "…", misses[-1]])
    fault = " Adding has passed 100%, which is absurd." if added > 1 else ""
    return Shown(
        chart,
        f"Every card misses with chance {path} = {percent(1 - true)}. "
        f"So at least one hits with chance {percent(true)}.{fault}",
    )


@slide(
    "Now look at your own four cards. They change the chance.",
    held=Dial.over("Sevens in your hand", range(3)),
)
def holding(held: int) -> Shown:
    hand = (*SEVENS[:held], *read_cards("Ks 9h 4d 2c")[held:])
    return Shown(
        WholeDeck(cards_where(lambda card: card in SEVENS and card not in hand), hand),
        f"Of the 48 cards that you can't see, {4 - held} are sevens. "
        f"The square shows at least one {percent(at_least_one(9, 4 - held, 48))} of the time.",
    )


def any_of_some_ranks(dice: Dice) -> Question:
    drawn = dice.pick(range(3, 10))
    name, wanted = dice.pick(
        [("seven", 4), ("ace or king", 8), ("face card", 12), ("red seven", 2)]
    )
    return Question(
        f"You turn up {drawn} cards from a whole deck. What is the chance of at least one {name}?",
        answer=at_least_one(drawn, wanted),
        kind="chance",
        hint="Find the chance that every card misses, and take it from 1.",
        working=f"1 - comb({52 - wanted}, {drawn}) / comb(52, {drawn})",
        wrong={
            Fraction(drawn * wanted, 52): "Adding counts a deal with two of them twice.",
            none_among(drawn, wanted): "That is the chance of none. Take it from 1.",
        },
    )


def after_a_column(dice: Dice) -> Question:
    held, columns, shown = dice.pick(range(3)), dice.pick([1, 2]), dice.pick(range(3))
    left, deck, drawn = 4 - held, 48 - 3 * columns - shown, 9 - 3 * columns
    flashed = f" You also glimpsed {counted(shown, 'other card')}, and no seven." if shown else ""
    return Question(
        f"Your four cards include {counted(held, 'seven')}. The square's first {3 * columns} "
        f"cards have none.{flashed} What is the chance of a seven among its other {drawn}?",
        answer=at_least_one(drawn, left, deck),
        kind="chance",
        hint="Start from the cards that you haven't seen. How many are there, and how many are "
        "sevens?",
        working=f"1 - comb({deck - left}, {drawn}) / comb({deck}, {drawn})",
        wrong={none_among(drawn, left, deck): "That is the chance of none. Take it from 1."},
    )


def either_line(dice: Dice) -> Question:
    each, both = dice.pick(range(20, 46)), dice.pick(range(6, 19))
    return Question(
        f"In some game the row pays {each}% of the time, and so does the column. Both pay at once "
        f"{both}% of the time. What is the chance that at least one pays?",
        answer=Fraction(2 * each - both, 100),
        kind="chance",
        hint="Add the two chances. Which deals have you then counted twice?",
        working=f"({each} + {each} - {both}) / 100",
        wrong={
            Fraction(2 * each, 100): "That counts twice the deals in which both pay.",
            Fraction(2 * (each - both), 100): "That leaves out the deals in which both pay.",
        },
    )


def any_pair(dice: Dice) -> Question:
    drawn, ranks = dice.pick([3, 4, 5]), dice.pick(range(7, 14))
    steps = [(4 * (ranks - gone), 4 * ranks - gone) for gone in range(1, drawn)]
    none = prod(Fraction(*step) for step in steps)
    return Question(
        f"A deck has {ranks} ranks in four suits. What is the chance that {spelled(drawn)} cards "
        "from it include at least two of one rank?",
        answer=1 - none,
        kind="chance",
        hint="Find the chance that each card is of a new rank, and take it from 1.",
        working="1 - " + " * ".join(f"{new} / {left}" for new, left in steps),
        wrong={none: "That is the chance that they all differ. Take it from 1."},
    )


CHAPTER = ChapterPlan(
    "at-least-one",
    "At least one",
    "Will a seven turn up? And why aren't five paylines five separate chances?",
    GAME,
    guess,
    "SevensOnLines",
    "The nine cards come from a whole deck, and you have not looked at your own.",
    [placing, two_cards, more_cards, holding],
    [any_of_some_ranks, after_a_column, either_line, any_pair],
    [
        "At least one of some ranks",
        "At least one, with cards seen",
        "Either of two lines",
        "Any pair",
    ],
)
