"""What teaches Slot Machine: levels, drills, prepared hands, beliefs and exercises."""

from fractions import Fraction
from math import comb

from kit.engine.cards import RANKS, Card, Pile, known, labels, rank_plural
from kit.engine.hands import FiveCards, Hand, Low, best_of
from kit.engine.rules import Rule
from kit.engine.table import Table
from kit.engine.words import spelled
from kit.games.slot_machine.rules import COLUMNS, ROWS, RULES, SlotMachine
from kit.parts import Lessons
from kit.teaching.blinds import BLINDS_DRILL, BLINDS_LEVEL
from kit.teaching.decisions import dealt, last_bet
from kit.teaching.drill_shapes import (
    Drill,
    Trap,
    about_lines,
    best_line,
    hand_on_a_line,
    misread,
    position,
    taking,
    without_wilds,
)
from kit.teaching.drills import WINNER
from kit.teaching.examples import Cases, Event, Sample, Script, deals, first_turned
from kit.teaching.labs import Belief
from kit.teaching.levels import (
    Level,
    any_line,
    best_five_of,
    best_pick,
    best_player,
    claims_at,
    facing_a_bet,
    laid,
    swapping,
    tap_every,
)
from kit.teaching.question import Dice, Mark, Question, need, right, wrong
from kit.teaching.scene import Scene


def rewritten(game: SlotMachine, cards: str) -> str:
    """The cards with sevens and this table's wild rank changing places."""
    return swapping(cards, "7", game.wild or "7")


def set_out(game: SlotMachine, square: str, **hands: str) -> Table:
    """The table for these house rules. Where rows pay, the square is turned on its side."""
    cards = rewritten(game, square).replace("/", "").split()
    if game.paylines == "rows":
        cards = [cards[place] for column in COLUMNS.values() for place in column]
    return laid(game, " ".join(cards), **{name: rewritten(game, hands[name]) for name in hands})


def not_a_payline(square: Scene, three: Pile) -> str:
    places = tuple(sorted(map(square.table.board.index, three)))
    for kind, lines in (("row", ROWS), ("column", COLUMNS)):
        if places in lines.values():
            return f"That is a {kind}, and {kind}s don't pay. Follow one of the coloured lines."
    return "Those three are not in a straight line. Follow one of the coloured lines."


def two_for_the_diagonal(
    game: SlotMachine, table: Table, prompt: str, kind: type[FiveCards], then: str, hint: str
) -> Question:
    square = Scene.closeup_of(game, table)
    line = square.line("down diagonal")
    square = square.lighting(*line, lines=["down diagonal"])
    best = best_of(kind, game.fives(square.held(), line), game.wild_rank)

    def make(two: Pile) -> FiveCards:
        return best_of(kind, [two + line], game.wild_rank)

    return best_pick(prompt, square, square.held(), 2, make, best, then=then, hint=hint)


def any_payline(game: SlotMachine) -> Question:
    square = Scene.closeup_of(game, set_out(game, "Ks 4d 9c / 2h Jc 5s / 8d Ah 3c"))
    return any_line(
        "Nine shared cards lie in a square. A payline is "
        "[if paylines=columns:a column or a diagonal, never a row]"
        "[if paylines=rows:a row or a diagonal, never a column]"
        "[if paylines=all:a row, a column or a diagonal]: tap all three cards of one.",
        square,
        why_not=lambda three: not_a_payline(square, three),
        then=f"That is the {{line}}, one of the {spelled(len(game.layout.lines))} paylines. "
        "In a real hand, the square turns up a column at a time.",
        hint="Go from one corner, through the centre, to the opposite corner.",
    )


def two_of_yours(game: SlotMachine) -> Question:
    return two_for_the_diagonal(
        game,
        set_out(game, "Js 4d 9c / 2h 5c Ks / 8d Qh 3c", You="Jh As 9d Jd"),
        "Your hand is one payline plus exactly two of your own cards. Cards that match are strong: "
        "tap the best two for the lit line.",
        Hand,
        then="Your other two cards don't count at all.",
        hint="Which of yours have the same number or letter as a lit card?",
    )


def pick_a_payline(game: SlotMachine) -> Question:
    table = set_out(game, "9c 9s 4d / 2h Qc 5s / 8d Qd 3c", You="9h Ks 6s 9d")
    square = Scene.closeup_of(game, table)

    def refuse(shared: Pile) -> str:
        if len(shared) != 3:
            return f"That is {spelled(len(shared))} from the square. Take three, and two of yours."
        return "" if square.line_of(shared) else not_a_payline(square, shared)

    best = best_of(Hand, [game.claim(table, 0).cards], game.wild_rank)
    return best_five_of(
        "Now choose the payline too. Tap two of your cards and three in the square, to make the "
        "strongest hand that you can.",
        square,
        game,
        table,
        Hand,
        refuse=refuse,
        then="You choose only at the end, once you have seen the whole square.",
        hint=f"Take your pair of {rank_plural(best.ranks[0])}, and try it with each payline.",
    )


def wild_cards(game: SlotMachine) -> Question:
    return two_for_the_diagonal(
        game,
        set_out(game, "Ks 4d 9c / 2h 7c 5s / 8d Qh 3c", You="Ah 7d Js Kd"),
        "All {wild_rank:ranks} are wild: each counts as any card you like. Tap your best two for "
        "the lit line.",
        Hand,
        then="A wild helps whether it is in your hand or in the square.",
        hint="Take the card that matches a lit one, and then the one that can match anything.",
    )


def exactly_two(game: SlotMachine) -> Question:
    table = set_out(game, "8s 4d Kc / 2h Jc 5s / 9d Ah 3c", Ann="Qs Qh Qd Qc", Ben="8h 8d Ts 6h")
    return best_player(
        "Three alike beat a pair. Each player takes their best payline and exactly two of their "
        "own: tap the stronger hand.",
        Scene.closeup_of(game, table),
        claims_at(game, table),
        why_not="{who} holds four alike, but may use only two of them. That is just {hand}.",
        then="{who} makes {hand} with the {line}. Ann can use only two of her four.",
        hint="How many of Ann's four cards may she use?",
    )


def low_half(game: SlotMachine) -> Question:
    return two_for_the_diagonal(
        game,
        laid(game, "5s Jd 9c Th 3c Qs 8d Qh 4h", You="Kd Ah 9s 2c"),
        "Half the pot goes to the lowest five different cards"
        "[if low_qualifier:, if none is above {low_qualifier}]. An ace (A) counts 1: tap your "
        "lowest two for the lit line.",
        Low,
        then="Your high hand may use other cards and another payline, and you can win both.",
        hint="Take the ace, and your next lowest card.",
    )


def reels(game: SlotMachine) -> Question:
    square = Scene.closeup_of(game, set_out(game, "Ks 4d 9c / 2h Jc 5s / 8d Ah 3c"))
    left, middle, last = (
        known(square.table.board[at] for at in column) for column in COLUMNS.values()
    )
    square = square.but(face_down=frozenset(middle + last))

    def why_not(card: Card) -> Mark:
        if card in left:
            return wrong("The left column is face up already.", square.lighting(*left))
        return wrong("That is in the right column, which turns up last.", square.lighting(*last))

    return tap_every(
        "The square starts face down, and turns up one column at a time, from the left. Tap the "
        "three cards that turn up next.",
        square,
        square.cards,
        middle,
        why_not=why_not,
        then=right(
            "There is a round of betting after each column. After the last, everyone shows.",
            square.lighting(*middle).but(face_down=frozenset(last)),
        ),
        hint="A column runs from top to bottom.",
    )


def your_move(game: SlotMachine) -> Question:
    hands = {"Ann": "Kh Kd 9s 4c", "Ben": "Qh 3s Qd 8c"}
    play = dealt(
        game,
        {name: rewritten(game, cards) for name, cards in hands.items()},
        rewritten(game, "Qs 4d 9c 2h Qc 5s Td Jh Ks"),
    )
    return facing_a_bet(last_bet(play), hint="Try your pair with each diagonal.")


LEVELS = (
    Level("Paylines", any_payline),
    Level("Two of yours", two_of_yours),
    Level("Pick a payline", pick_a_payline),
    Level("Wild cards", wild_cards, lambda game: game.wild),
    Level("Exactly two", exactly_two),
    BLINDS_LEVEL,
    Level("The reels", reels, lambda game: not (game.wild and game.hi_lo)),
    Level("The low half", low_half, lambda game: game.hi_lo),
    Level("Your move", your_move),
)


UNSEEN = (None,) * 4


def _table(game: SlotMachine, dice: Dice, wilds: int | None = None) -> Table:
    """One hand to read, with few enough wilds that the lines differ."""
    wilds = dice.pick((0, 1)) if wilds is None else wilds
    jokers = dice.ranked(*[game.wild_rank] * wilds) if game.wild_rank is not None else ()
    cards = dice.mixed(jokers + dice.deal(13 - len(jokers), lambda c: c.rank != game.wild_rank))
    return position(game, [cards[:4], UNSEEN], cards[4:])


def _off_line(game: SlotMachine, table: Table, kind: type[FiveCards] = Hand) -> list[Trap]:
    unpaid = {name: at for name, at in (ROWS | COLUMNS).items() if name not in game.layout.lines}
    if not unpaid:
        return []
    claim = misread(table, unpaid, taking(2), game.wild_rank, kind)
    shape = "row" if game.paylines == "columns" else "column"
    return [(claim, f"That uses the {claim.line}, and a {shape} is not a payline.")]


def _three_own(game: SlotMachine, table: Table, kind: type[FiveCards] = Hand) -> Trap:
    claim = misread(table, game.layout.lines, taking(3), game.wild_rank, kind)
    own = labels(card for card in claim.cards if card in table.cards(0))
    return claim, f"That takes three private cards, {own}. It has to be exactly two."


def _what_hand(
    game: SlotMachine, table: Table, rule: Rule, trap: Trap, kind: type[FiveCards] = Hand
) -> Question:
    greedy = [*_off_line(game, table, kind), _three_own(game, table, kind)]
    method = "Take exactly two private cards, and all three cards of one payline."
    return hand_on_a_line(game, table, rule, trap, greedy, method, kind)


def _tempted(
    game: SlotMachine, table: Table, rule: Rule, trap: Trap, kind: type[FiveCards] = Hand
) -> Question:
    need(trap[0].strength > game.claim(table, 0, kind).strength)
    return _what_hand(game, table, rule, trap, kind)


def paylines(game: SlotMachine, dice: Dice) -> Question:
    table, rule = _table(game, dice), RULES.hands if game.paylines == "columns" else RULES.paylines
    return _tempted(game, table, rule, _off_line(game, table)[0])


def two_cards(game: SlotMachine, dice: Dice) -> Question:
    table = _table(game, dice)
    return _tempted(game, table, RULES.hands, _three_own(game, table))


def wilds(game: SlotMachine, dice: Dice) -> Question:
    table = _table(game, dice, dice.case(1, 1, 2))
    return _what_hand(game, table, RULES.wild, without_wilds(game, table))


def lines(game: SlotMachine, dice: Dice) -> Question:
    table = _table(game, dice)
    text = about_lines(game, table, "Which payline gives {who} the best {hand}?")
    hints = "Don't forget the diagonals.", "The two lit cards are the ones to play."
    return best_line(game, table, RULES.hands, text, game.claims(table, 0), hints=hints)


def low(game: SlotMachine, dice: Dice) -> Question:
    table = _table(game, dice)
    need(game.qualifies(game.claim(table, 0, Low).hand))
    traps = dice.mixed([_three_own(game, table, Low), *_off_line(game, table, Low)])
    return _tempted(game, table, RULES.hi_lo, traps[0], Low)


DRILLS = {
    "paylines": Drill("Which lines pay", paylines, lambda game: game.paylines != "all"),
    "two-cards": Drill("Your private cards", two_cards),
    "wilds": Drill("Wild cards", wilds, lambda game: game.wild),
    "lines": Drill("Finding the best line", lines),
    "low": Drill("The low half", low, lambda game: game.hi_lo),
    "blinds": BLINDS_DRILL,
    **WINNER,
}


EXAMPLES = (
    Script(
        "A row doesn't count",
        "Ann's ace and king would make a royal flush with the top row. But it isn't a payline.",
        "Ah Kh 3c 2s / 8c 8d 4s 5c", "Qh Jh Th 8s 3d 6c 2d 9s 4d", "", "showdown",
    ),
    Script(
        "Exactly two of yours",
        "Ann holds three queens, but only two of her cards may play.",
        "Qc Qd Qs 3h / 9h 9c 4s 2c", "9d Kc 2h 5s 8d Ac Jh 6s Td", "", "showdown",
    ),
    Script(
        "Five of a kind",
        "With sevens wild, even a straight flush can lose.",
        "9s Ts 2d 3c / 4c 7h Kd 8h", "Js 2c 4d Qs Ad 4h 7s 6d 7c", "", "showdown",
    ),
    Script(
        "Hi-lo",
        "With this house rule, the best high hand and the best low hand split the pot.",
        "Kh Kc Qd 9s / Ac 2d Jh Ts", "Ks 3h 9d Qc 5s Td 8d 6c Jc", "", "showdown",
        rules={"hi_lo": True},
    ),
    Script(
        "A side pot",
        "Ann has the best hand but few chips, so she can't win all that the others bet.",
        "7h 7d Ac Ad / Kc Ks 4d 3s / Qc Qh 5s 2d", "As 9h 3c Kd 6c Th 8s Jd 2h",
        "raise 4, bet 2, bet 4", "showdown", start={"stacks": (4, 100, 100)},
    ),
)  # fmt: skip

SAMPLE = Sample(
    "Read the square like a page: the top row from left to right, then the middle row, then "
    "the bottom.",
    {"As Ah 9c 4d": "in", "7h Qd Jd 3s": "in", "Kc Ks 5h 2c": "in"},
    "Ad 8s 2h / 6c 10d Kh / 4s 3c 9d",
    "24",
)

BELIEFS = (
    Belief(
        "Big hands",
        "In this game, everybody has a big hand.",
        "How often do you end up with each hand?",
        2,
        "You never fold, and you play your best high hand.",
        "BigHands",
    ),
    Belief(
        "What wins",
        "A flush is enough, even with six at the table.",
        "What hand wins at a table of six?",
        6,
        "Six players, nobody folds, and only the high hand counts.",
        "WhatWins",
    ),
    Belief(
        "Order of rarity",
        "The better the hand, the rarer it is.",
        "With wild cards, is the usual order of hands still the order of rarity?",
        2,
        "Hands are ranked by how rarely five cards make them, so there is no choosing here: "
        "you play your first two cards with the down diagonal.",
        "OrderOfRarity",
    ),
)


def best_on_line() -> Cases:
    game = SlotMachine()
    for mine, other, square in deals(4, 4, 9):
        table = game.judge([mine, other], square).table
        claim = game.claim(table, 0)
        yield (mine, [square[place] for place in game.layout.lines[claim.line]]), claim.hand


def chance_of_a_wild() -> Cases:
    for cards in (4, 1, 2, 9, 13):
        none = 1.0
        for gone in range(cards):
            none *= (48 - gone) / (52 - gone)
        yield (cards,), 1 - none


def a_seven_among(count: int, where: str) -> Event:
    has_one = first_turned(count, lambda cards: any(RANKS[card.rank] == "7" for card in cards))
    return Event(f"A seven in {where}", 1 - Fraction(comb(48, count), comb(52, count)), has_one)


EXERCISES = (best_on_line, chance_of_a_wild)
EVENTS = a_seven_among(3, "the left column"), a_seven_among(9, "the whole square")
LESSONS = Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)
