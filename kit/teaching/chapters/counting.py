"""Counting: with sevens wild, three of a kind is commoner than two pair."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, perm, prod

from kit.engine.cards import DECK, RANKS, read_cards
from kit.engine.hands import Hand, best_of, category, values
from kit.engine.words import counted, rounded, spelled
from kit.games.slot_machine.rules import SlotMachine
from kit.teaching.chapters.plan import ChapterPlan, Dial, Shown, cards_where, slide
from kit.teaching.question import Dice, Question
from kit.teaching.scene import CardRows, TwoWay, WholeDeck

SEVEN = RANKS.index("7")
PAIRS, THREE = "two pair", "three of a kind"
HELD = read_cards("9s 9h Kd 4c")


@cache
def census(wild: int | None) -> Counter[tuple[str, int]]:
    """The five-card hands, by category and by how many wild cards they hold."""
    found: Counter[tuple[str, int]] = Counter()
    naturals = [rank for rank in range(13) if rank != wild]
    for wilds in range(1 if wild is None else 5):
        jokers = [card for card in DECK if card.rank == wild][:wilds]
        for ranks in combinations_with_replacement(naturals, 5 - wilds):
            ways = prod(comb(4, size) for size in Counter(ranks).values())
            suited = 4 if len(set(ranks)) == len(ranks) else 0
            mixed = [DECK[4 * rank + place % 4] for place, rank in enumerate(ranks)]
            for cards, hands in (
                (mixed, ways - suited),
                ([DECK[4 * rank] for rank in ranks], suited),
            ):
                if hands:
                    (value,) = values(Hand, [cards + jokers], wild)
                    found[category(value), wilds] += hands * comb(4, wilds)
    return found


def hands_of(name: str, wild: int | None = None) -> int:
    return sum(hands for (kind, _), hands in census(wild).items() if kind == name)


def with_a_choice() -> int:
    """The hands whose sevens make three of a kind, and could as well make two pair."""
    return hands_of(THREE, SEVEN) - census(SEVEN)[THREE, 0]


def guess() -> Question:
    times = hands_of(THREE, SEVEN) / hands_of(PAIRS, SEVEN)
    return Question(
        "Sevens are wild, and you are dealt five cards. Which will you see more often?",
        table=CardRows(
            {
                "Two pair": read_cards("Ks Kd 4c 4h 9s"),
                "Three of a kind": read_cards("Qs Qh 7d 3c Jd"),
            },
            wild=SEVEN,
        ),
        options={
            "Two pair": "The lower hand should be the commoner, and with no wild cards it is. But "
            "a seven beside a pair makes at least three of a kind, and never two pair.",
            "About the same": "Wild cards don't help the two alike. They add to three of a kind, "
            "and take away from two pair.",
            "Three of a kind": f"Three of a kind comes {rounded(times, '.1f')} times as often, "
            "although it is the better hand.",
        },
        answer="Three of a kind",
        tempting="Two pair",
    )


@slide("How many hands are there? Deal more cards.", cards=Dial.over("Cards", range(1, 6)))
def choosing(cards: int) -> Shown:
    dealt = cards + 1
    choices = " × ".join(str(52 - place) for place in range(dealt))
    deck = WholeDeck(lit=set(DECK) - set(HELD[:cards]), gone=HELD[:cards])
    if not cards:
        return Shown(deck, "The first card can be any of 52.")
    return Shown(
        deck,
        f"Card {dealt} can be any of {52 - cards}. That makes {choices} = {perm(52, dealt):,} "
        f"deals. Each hand can come in {factorial(dealt)} orders, so divide: "
        f"{comb(52, dealt):,} hands.",
    )


@slide("Build a hand, one choice at a time.", hand=Dial("Hand", ["Two pair", "Three of a kind"]))
def building(hand: int) -> Shown:
    recipes = {
        PAIRS: {
            "The two ranks": comb(13, 2),
            "Two suits of one": comb(4, 2),
            "Two suits of the other": comb(4, 2),
            "A card of a third rank": 44,
        },
        THREE: {
            "The rank": 13,
            "Three of its suits": comb(4, 3),
            "Two other ranks": comb(12, 2),
            "A suit for each": 4 * 4,
        },
    }
    name, recipe = list(recipes.items())[hand]
    ways = list(recipe.values())
    rows = [
        (step, str(count), f"{prod(ways[: at + 1]):,}")
        for at, (step, count) in enumerate(recipe.items())
    ]
    return Shown(
        TwoWay(f"Building {name}, with nothing wild", ["Choose", "Ways", "So far"], rows, {(3, 1)}),
        f"Multiply, and {prod(ways):,} hands are {name}. With nothing wild, "
        f"{max(recipes, key=hands_of)} is the commoner, and that is why it ranks lower.",
    )


@slide(
    "You hold 9♠ 9♥ K♦ 4♣. Which fifth cards help? Now make the sevens wild.",
    sevens=Dial("Sevens", ["Plain", "Wild"]),
    wanted=Dial("Making", ["Three of a kind", "Two pair"]),
)
def fifth_card(sevens: int, wanted: int) -> Shown:
    wild, name = SEVEN if sevens else None, (THREE, PAIRS)[wanted]
    making = cards_where(
        lambda card: card not in HELD and best_of(Hand, [(*HELD, card)], wild).category == name
    )
    why = " Every seven goes to three of a kind, the better hand." if sevens else ""
    return Shown(WholeDeck(making, HELD), f"{len(making)} of the 48 cards make {name}.{why}")


@slide(
    "The rarer hand ought to win. Try to mend the ranking.",
    higher=Dial("Ranks higher", ["Three of a kind", "Two pair"]),
)
def reordering(higher: int) -> Shown:
    top = (THREE, PAIRS)[higher]
    counts = {
        name: (census(SEVEN)[name, 0], with_a_choice() if name == top else 0)
        for name in (THREE, PAIRS)
    }
    rows = [
        (name, f"{plain:,}", f"{wild:,}", f"{plain + wild:,}")
        for name, (plain, wild) in counts.items()
    ]
    return Shown(
        TwoWay(
            "Hands with sevens wild", ["", "No seven", "With sevens", "All"], rows, {(higher, 2)}
        ),
        f"The {with_a_choice():,} hands with a choice all count as {top}, since it wins. "
        "Whichever you rank higher becomes the commoner, so no ranking can mend it.",
    )


def how_many_hands(dice: Dice) -> Question:
    deck, size = dice.pick(range(12, 53)), dice.pick([2, 3, 4])
    return Question(
        f"{deck} cards are left in the deck. How many different hands of {spelled(size)} can they "
        "make?",
        answer=comb(deck, size),
        kind="count",
        hint="Multiply the choices for each card, and divide by the orders that they could come "
        "in.",
        working=f"comb({deck}, {size})",
        wrong={
            perm(deck, size): "That counts each hand once for every order of its cards.",
            deck**size: "That lets a card come twice, and counts every order too.",
        },
    )


def three_in_an_odd_deck(dice: Dice) -> Question:
    ranks = dice.pick(range(5, 21))
    hands = ranks * 4 * comb(ranks - 1, 2) * 16
    return Question(
        f"An odd deck has {ranks} ranks in four suits, and nothing is wild. How many five-card "
        "hands are three of a kind, and no better?",
        answer=hands,
        kind="count",
        hint="Choose the rank, three of its suits, two other ranks, and a suit for each of those.",
        working=f"{ranks} * comb(4, 3) * comb({ranks - 1}, 2) * 4 * 4",
        wrong={
            2 * hands: "The two odd cards have no order, so that counts each hand twice.",
            hands // 4: "Choose which three of the rank's four suits you hold, too.",
        },
    )


def all_one_suit(dice: Dice) -> Question:
    ranks, size = dice.pick(range(5, 14)), dice.pick([2, 3, 4])
    chance = Fraction(4 * comb(ranks, size), comb(4 * ranks, size))
    return Question(
        f"A deck has {ranks} ranks in four suits. What is the chance that {spelled(size)} cards "
        "from it are all of one suit?",
        answer=chance,
        kind="chance",
        hint="Count the hands that are all of one suit, and divide by all the hands.",
        working=f"4 * comb({ranks}, {size}) / comb({4 * ranks}, {size})",
        wrong={
            chance / 4: "That is for one named suit. Any of the four will do.",
            Fraction(1, 4 ** (size - 1)): "Each card leaves one fewer of its suit in the deck.",
        },
    )


def a_wild_fifth_card(dice: Dice) -> Question:
    seen, sevens = dice.pick(range(3, 20)), dice.pick(range(3))
    left, outs = 48 - seen, 2 + 4 - sevens
    return Question(
        f"Sevens are wild, and you hold 9♠ 9♥ K♦ 4♣. You have seen {seen} other cards, with no "
        f"nine and {spelled(sevens)} {counted(sevens, 'seven').split()[1]} among them. What is "
        "the chance that your fifth card makes three of a kind?",
        answer=Fraction(outs, left),
        kind="chance",
        hint="Count the nines and the sevens that you haven't seen, and then all the unseen cards.",
        working=f"(2 + {4 - sevens}) / (52 - 4 - {seen})",
        wrong={
            Fraction(2, left): "The sevens make three of a kind too.",
            Fraction(outs, 52): "The cards that you have seen can't come.",
        },
    )


CHAPTER = ChapterPlan(
    "counting",
    "Counting",
    "With sevens wild, is the better hand still the rarer? Can any ranking make it so?",
    SlotMachine(),
    guess,
    "WildHands",
    "Each deal is five cards from a whole deck, scored with sevens wild and with nothing wild.",
    [choosing, building, fifth_card, reordering],
    [how_many_hands, three_in_an_odd_deck, all_one_suit, a_wild_fifth_card],
    ["Counting hands", "Counting three of a kind", "Counting flushes", "Counting with wilds"],
)
