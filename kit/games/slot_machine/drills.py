"""Slot Machine: which lines pay, how many private cards play, wilds, lows and blinds."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from kit.cards import Pile, known, labels, rank_plural
from kit.course.drills.asking import Answer, Drill, ask, position
from kit.course.drills.dice import Dice, need
from kit.course.drills.played import WINNER
from kit.course.drills.shapes import best_line, holding, weaker
from kit.course.question import Question
from kit.engine.rules import Rule
from kit.engine.steps import Spotlight
from kit.engine.table import Table
from kit.engine.verdict import Claim, best_claim
from kit.games.slot_machine.rules import COLUMNS, ROWS, RULES, SlotMachine
from kit.hands import FiveCards, Hand, Low, best_of
from kit.words import capital

Lines = Mapping[str, Sequence[int]]
Trap = tuple[Claim, str]
UNSEEN = (None,) * 4


def _table(game: SlotMachine, dice: Dice, wilds: int | None = None) -> Table:
    """One hand to read, with few enough wilds that the lines differ."""
    wilds = dice.pick((0, 1)) if wilds is None else wilds
    jokers = dice.ranked(*[game.wild_rank] * wilds) if game.wild_rank is not None else ()
    cards = dice.mixed(jokers + dice.deal(13 - len(jokers), lambda c: c.rank != game.wild_rank))
    return position(game, [cards[:4], UNSEEN], cards[4:])


def _by_line(
    game: SlotMachine,
    table: Table,
    lines: Lines,
    own: int = 2,
    kind: type[FiveCards] = Hand,
    wilds: bool = True,
) -> dict[str, Claim]:
    """The best hand on each of some lines, with this many private cards: as a mistake has it."""

    def fives(places: Sequence[int]) -> list[Pile]:
        line = known(table.board[place] for place in places)
        return [
            a + b for a in combinations(table.cards(0), own) for b in combinations(line, 5 - own)
        ]

    wild = game.wild_rank if wilds else None
    return {name: Claim.of(best_of(kind, fives(at), wild), name) for name, at in lines.items()}


def _off_line(game: SlotMachine, table: Table, kind: type[FiveCards] = Hand) -> list[Trap]:
    unpaid = {name: at for name, at in (ROWS | COLUMNS).items() if name not in game.layout.lines}
    claims = _by_line(game, table, unpaid, kind=kind).values()
    best = [best_claim(claims)] if claims else []
    shape = "row" if game.paylines == "columns" else "column"
    return [
        (claim, f"That uses the {claim.line}, and a {shape} is not a payline.") for claim in best
    ]


def _three_own(game: SlotMachine, table: Table, kind: type[FiveCards] = Hand) -> list[Trap]:
    claim = best_claim(_by_line(game, table, game.layout.lines, 3, kind).values())
    own = labels(card for card in claim.cards if card in table.cards(0))
    return [(claim, f"That takes three private cards, {own}. It has to be exactly two.")]


def _wild(game: SlotMachine) -> str:
    return "" if game.wild_rank is None else f"{capital(rank_plural(game.wild_rank))} are wild. "


def _what_hand(
    game: SlotMachine, table: Table, rule: Rule, traps: list[Trap], kind: type[FiveCards] = Hand
) -> Question:
    claim, name = game.claim(table, 0, kind), table.name(0)
    which = "low" if kind is Low else "high hand" if game.hi_lo else "hand"
    hints = (
        "Take exactly two private cards, and all three cards of one payline.",
        f"Try the {claim.line}.",
    )
    greedy = _off_line(game, table, kind) + _three_own(game, table, kind)
    traps = traps + [trap for trap in greedy if trap[0].strength > claim.strength]
    traps += weaker(game.claims(table, 0, kind).values(), claim)
    clue = Spotlight((0,), lines=(claim.line,))
    text = f"{_wild(game)}What is {name}'s best {which}?"
    return holding(game, table, rule, text, (0,), claim, traps=traps, hints=hints, clue=clue)


def _tempting(game: SlotMachine, table: Table, traps: list[Trap], kind: type[FiveCards]) -> None:
    need(traps[0][0].strength > game.claim(table, 0, kind).strength)


def paylines(game: SlotMachine, dice: Dice) -> Question:
    table = _table(game, dice)
    traps = _off_line(game, table)
    _tempting(game, table, traps, Hand)
    return _what_hand(
        game, table, RULES.hands if game.paylines == "columns" else RULES.paylines, traps
    )


def two_cards(game: SlotMachine, dice: Dice) -> Question:
    table = _table(game, dice)
    traps = _three_own(game, table)
    _tempting(game, table, traps, Hand)
    return _what_hand(game, table, RULES.hands, traps)


def wilds(game: SlotMachine, dice: Dice) -> Question:
    table = _table(game, dice, dice.case(1, 1, 2))
    tame = best_claim(_by_line(game, table, game.layout.lines, wilds=False).values())
    why = "That is the best hand with no wilds, but a wild can stand for any card."
    return _what_hand(game, table, RULES.wild, [(tame, why)])


def lines(game: SlotMachine, dice: Dice) -> Question:
    table = _table(game, dice)
    hand = "high hand" if game.hi_lo else "hand"
    text = f"{_wild(game)}Which payline gives {table.name(0)} the best {hand}?"
    hints = "Don't forget the diagonals.", "The two lit cards are the ones to play."
    return best_line(game, table, RULES.hands, text, game.claims(table, 0), hints=hints)


def low(game: SlotMachine, dice: Dice) -> Question:
    table = _table(game, dice)
    need(game.qualifies(game.claim(table, 0, Low).hand))
    traps = dice.mixed(_three_own(game, table, Low) + _off_line(game, table, Low))
    _tempting(game, table, traps, Low)
    return _what_hand(game, table, RULES.hi_lo, traps[:1], Low)


def blinds(game: SlotMachine, dice: Dice) -> Question:
    players = dice.case(2, 4, 5)
    table = position(game, [UNSEEN] * players, pot=0)
    does_first = "posts the small blind", "posts the big blind", "speaks first"
    jobs = dict(zip(does_first, game.openers(table), strict=True))
    job = dice.pick(list(jobs))
    dealer, answers = table.name(table.dealer), []
    for seat in table.order:
        does = " and ".join(words for words, who in jobs.items() if who == seat)
        why = f"{table.name(seat)} {does or 'posts nothing, and waits for a turn'}."
        if seat == jobs[job]:
            why += (
                " With two players, the dealer takes the small blind."
                if players == 2
                else " The blinds sit on the dealer's left, and the next player opens."
            )
        answers.append(Answer(table.name(seat), why, Spotlight((seat,))))
    hints = (
        "Start from the dealer, and go clockwise.",
        (
            "With only two players, the usual order of the blinds is reversed."
            if players == 2
            else "First comes the small blind, then the big blind, then the first to speak."
        ),
    )
    text = f"{dealer} deals. Who {job} in the first round?"
    right = [answers[jobs[job]]]
    return ask(game, table, RULES.blinds, text, right=right, wrong=answers, hints=hints)


DRILLS = {
    "paylines": Drill("Which lines pay", paylines, lambda game: game.paylines != "all"),
    "two-cards": Drill("Your private cards", two_cards),
    "wilds": Drill("Wild cards", wilds, lambda game: game.wild),
    "lines": Drill("Finding the best line", lines),
    "low": Drill("The low half", low, lambda game: game.hi_lo),
    "blinds": Drill("The blinds", blinds),
    **WINNER,
}
