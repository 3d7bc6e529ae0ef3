"""Strategy, with Le Her: the two-player ancestor of Screw Your Neighbor, counted exactly."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache

from kit.data import Axes, Chart, Value, percent
from kit.engine.cards import read_cards
from kit.engine.words import rounded
from kit.games.screw_your_neighbor.rules import LE_HER
from kit.teaching.chapters.plan import ChapterPlan, Dial, Shown, slide
from kit.teaching.question import Dice, Question
from kit.teaching.scene import CardRows, TwoWay

# Here a card is a number, from 1 for an ace to 13 for a king. A habit is the highest card that a
# player gives up. A dealer whose card has been taken knows both, and draws only if behind.


CARDS, KING = range(1, 14), 13


def moves(lead: int, dealer: int, lead_habit: int, dealer_habit: int) -> tuple[bool, bool]:
    """Whether the lead asks to swap, and whether the dealer then tries the deck."""
    if lead > lead_habit:
        return False, dealer <= dealer_habit
    return True, dealer != KING and lead < dealer


def lead_wins(lead: int, dealer: int, top: int, lead_habit: int, dealer_habit: int) -> bool:
    swaps, draws = moves(lead, dealer, lead_habit, dealer_habit)
    if swaps and dealer != KING:
        lead, dealer = dealer, lead
    return lead > (top if draws and top != KING else dealer)


@cache
def chance_with(lead: int, lead_habit: int, dealer_habit: int) -> Fraction:
    """The lead's chance, holding this card."""
    wins = sum(
        (4 - (dealer == lead)) * (4 - (top == lead) - (top == dealer))
        for dealer in CARDS
        for top in CARDS
        if lead_wins(lead, dealer, top, lead_habit, dealer_habit)
    )
    return Fraction(wins, 51 * 50)


def chance(lead_habit: int, dealer_habit: int) -> Fraction:
    """The lead's chance, before any card is dealt."""
    return _mean(chance_with(card, lead_habit, dealer_habit) for card in CARDS)


def duel(mine: int, theirs: int) -> Fraction:
    """One habit's chance against another, when a coin decides who leads."""
    return _mean([chance(mine, theirs), 1 - chance(theirs, mine)])


def _mean(chances: Iterable[Fraction]) -> Fraction:
    listed = list(chances)
    return sum(listed, Fraction(0)) / len(listed)


LEADS = {"swap the 7": 7, "keep the 7": 6}
DEALERS = {"draws on 8": 8, "keeps 8": 7}
"""Each player's two sensible habits."""
DEALS = 5_525
"""Every chance here is a whole number of wins in so many hands."""
EIGHTHS = [Fraction(eighths, 8) for eighths in range(9)]
IN_EIGHT = [f"{eighths} in 8" for eighths in range(9)]
Payoffs = Sequence[Sequence[Fraction | int]]


def wins() -> list[list[int]]:
    """The lead's, by the lead's habit and then the dealer's."""
    return [
        [int(DEALS * chance(lead, dealer)) for dealer in DEALERS.values()]
        for lead in LEADS.values()
    ]


def even_mix(payoffs: Payoffs) -> Fraction:
    """How often to play the first row, so that both columns come out the same."""
    (a, b), (c, d) = payoffs
    return Fraction(d - c, a - b + d - c)


def against(column: Sequence[Fraction | int], mix: Fraction) -> Fraction:
    return mix * column[0] + (1 - mix) * column[1]


def columns(payoffs: Payoffs) -> Payoffs:
    return list(zip(*payoffs, strict=True))


def guess() -> Question:
    mix = even_mix(wins())
    return Question(
        "You lead in Le Her with a seven, the middle card. The dealer has watched you for years, "
        "and knows your habits. What is your best habit?",
        table=CardRows({"You": read_cards("7s"), "The dealer": [None], "The deck": [None]}),
        options={
            "Always swap it": "Then a keep means an eight or better. The dealer learns to draw "
            "on an eight, and you would do better to keep the seven.",
            "Always keep it": "It seems that one move must be best. But the dealer learns to "
            "keep an eight, which beats your seven, and you would do better to swap.",
            "Leave it to chance": f"Swap it {mix.numerator} times in {mix.denominator}, at random. "
            "Then nothing that the dealer knows about you is any use.",
        },
        answer="Leave it to chance",
        tempting="Always keep it",
    )


@slide(
    "The dealer's one hard choice is an eight. See what it does to yours.",
    dealer=Dial("The dealer", ["Draws on 8", "Keeps 8"]),
)
def card_by_card(dealer: int) -> Shown:
    habit, cards = list(DEALERS.values())[dealer], range(5, 10)
    chances = [[chance_with(card, swaps, habit) for swaps in (card, card - 1)] for card in cards]
    rows = [(str(card), *map(percent, both)) for card, both in zip(cards, chances, strict=True)]
    best = [both.index(max(both)) for both in chances]
    return Shown(
        TwoWay("Your chance of winning", ["Your card", "Swap", "Keep"], rows, set(enumerate(best))),
        f"The better move is lit. Against this dealer, {('swap', 'keep')[best[cards.index(7)]]} "
        "the seven. No other card's move changes.",
    )


@slide(
    "Each year one of you learns the other's habit, and answers it.",
    year=Dial.over("Year", range(1, 6)),
)
def outguessing(year: int) -> Shown:
    table, row, column = wins(), 0, 0
    for turn in range(year):
        if turn % 2:
            column = table[row].index(min(table[row]))
        else:
            row = max((0, 1), key=lambda choice: table[choice][column])
    mine, theirs = list(LEADS)[row], list(DEALERS)[column]
    change = (
        "The dealer can cut that by changing." if year % 2 else "You can better that by changing."
    )
    rows = [
        (name, *(f"{count:,}" for count in line)) for name, line in zip(LEADS, table, strict=True)
    ]
    return Shown(
        TwoWay(f"Your wins in {DEALS:,} hands", ["", *DEALERS], rows, {(row, column)}),
        f"You {mine}, the dealer {theirs}, and you win {table[row][column]:,}. {change}"
        + (" You are back where you began." if year == 4 else ""),
    )


def _lines(payoffs: Payoffs, names: Sequence[str], along: str, upto: int) -> Chart:
    least = min(map(min, payoffs))
    axes = Axes(
        f"Your wins above {least:,}, in {DEALS:,} hands",
        along,
        tuple(map(str, range(9))),
        tuple(names),
        "lines",
        "chips",
    )
    lines = (
        tuple(
            Value(float(against(column, mix) - least)) if at <= upto or at == 8 else None
            for at, mix in enumerate(EIGHTHS)
        )
        for column in columns(payoffs)
    )
    return Chart(axes, tuple(lines))


def _wins(count: Fraction) -> str:
    """In full, since the lines are less than a win apart: '2,831.75'."""
    return f"{float(count):,.7g}"


@slide(
    "Leave it to chance. How high can you push the lower line?",
    swaps=Dial("You swap a seven", IN_EIGHT),
)
def your_coin(swaps: int) -> Shown:
    results = [against(column, EIGHTHS[swaps]) for column in columns(wins())]
    habit = list(DEALERS)[results.index(min(results))]
    reply = f"The dealer {habit}, which is the lower line, and holds you to"
    if len(set(results)) == 1:
        reply = "The lines cross here, so whatever the dealer does you win"
    chart = _lines(wins(), list(DEALERS), "Sevens swapped, in 8", swaps)
    return Shown(chart, f"{reply} {_wins(min(results))}.")


@slide(
    "The dealer can do the same. How low can the upper line go?",
    draws=Dial("The dealer draws on an eight", IN_EIGHT),
)
def their_coin(draws: int) -> Shown:
    results = [against(row, EIGHTHS[draws]) for row in wins()]
    reply = (
        f"You {list(LEADS)[results.index(max(results))]}, which is the upper line, and win "
        f"{_wins(max(results))}."
    )
    if len(set(results)) == 1:
        reply = (
            f"Whatever you do, you win {_wins(results[0])}, or "
            f"{rounded(results[0] / DEALS, '.2%')}. That is just what your own coin made sure of."
        )
    return Shown(_lines(columns(wins()), list(LEADS), "Eights drawn on, in 8", draws), reply)


def _a_game(dice: Dice) -> tuple[Payoffs, str]:
    (a, d), (b, c) = ([dice.pick(chips) for _ in range(2)] for chips in (range(5, 13), range(5)))
    told = (
        f"If you swap, you win {a} chips when Ben draws and {b} when he keeps. If you keep, you "
        f"win {c} when he draws and {d} when he keeps."
    )
    return [[a, b], [c, d]], told


def against_a_habit(dice: Dice) -> Question:
    (swapping, _), told = _a_game(dice)
    draws = dice.pick([10, 20, 25, 30, 40, 60, 70, 75, 80, 90])
    return Question(
        f"{told} Ben draws {draws}% of the time. What does swapping win on average?",
        answer=against(swapping, Fraction(draws, 100)),
        kind="number",
        hint="Weigh each of swapping's two results by how often Ben brings it about.",
        working=f"{draws / 100} * {swapping[0]} + {(100 - draws) / 100} * {swapping[1]}",
        wrong={against(swapping, Fraction(1, 2)): "Ben's two moves aren't equally likely."},
    )


def the_mix(dice: Dice) -> Question:
    payoffs, told = _a_game(dice)
    (a, b), (c, d) = payoffs
    return Question(
        f"{told} How often must you swap, so that Ben's choice makes no difference?",
        answer=even_mix(payoffs),
        kind="chance",
        hint="Call it p. Write your average against each of Ben's moves, and set the two equal.",
        working=f"({d} - {c}) / (({a} - {b}) + ({d} - {c}))",
        wrong={
            Fraction(1, 2): "A fair coin leaves one of Ben's moves better for him than the other.",
            1 - even_mix(payoffs): "That is how often to keep.",
        },
    )


def the_value(dice: Dice) -> Question:
    payoffs, told = _a_game(dice)
    (a, b), (c, d) = payoffs
    fixed = max(b, c)
    return Question(
        f"{told} Ben wants you to win little, and knows your habits. What average can you make "
        "sure of?",
        answer=against((a, c), even_mix(payoffs)),
        kind="number",
        hint="Find the mix at which Ben's choice makes no difference, and then your average with "
        "it.",
        working=f"({a} * {d} - {b} * {c}) / (({a} - {b}) + ({d} - {c}))",
        wrong={fixed: f"{fixed} is the most that a fixed habit makes sure of. A mix does better."},
    )


def catching_a_bluff(dice: Dice) -> Question:
    pot, bet = dice.pick(range(6, 31, 2)), dice.pick(range(2, 21))
    return Question(
        f"The pot is {pot} chips, and Cleo may bluff {bet} at it. Her bluff takes the pot if you "
        "fold, and loses the bet if you call. How often must you call, so that it gains her "
        "nothing?",
        answer=Fraction(pot, pot + bet),
        kind="chance",
        hint="Set what she wins when you fold equal to what she loses when you call.",
        working=f"{pot} / ({pot} + {bet})",
        wrong={Fraction(bet, pot + bet): "That is how often to fold."},
    )


CHAPTER = ChapterPlan(
    "strategy",
    "Strategy",
    "What is the best habit in Le Her, against somebody who knows all your habits?",
    LE_HER,
    guess,
    "TheSeven",
    "You lead with a seven each time, and each deal is played all four ways. The dealer always "
    "draws on a seven or less.",
    [card_by_card, outguessing, your_coin, their_coin],
    [against_a_habit, the_mix, the_value, catching_a_bluff],
    ["Best reply to a habit", "The best mix", "The value of a game", "Catching a bluff"],
)
