"""Criss Cross: one arm only, any mix of cards, the order of turning, wilds and lows."""

from collections.abc import Callable, Iterable
from itertools import combinations

from kit.cards import Cards, Pile, known, labels, rank_plural
from kit.course.drills.asking import Answer, Drill, ask, position
from kit.course.drills.dice import Dice, need
from kit.course.drills.played import WINNER
from kit.course.drills.shapes import best_line, holding, weaker
from kit.course.question import Question
from kit.engine.rules import Rule
from kit.engine.steps import Spotlight
from kit.engine.table import Table
from kit.engine.verdict import Claim, best_claim
from kit.games.criss_cross.rules import ARMS, CENTRE, RULES, TURNS, CrissCross
from kit.hands import FiveCards, Hand, Low, best_of
from kit.words import capital, listed

Trap = tuple[Claim, str]


def _table(game: CrissCross, own: Pile, cross: Cards) -> Table:
    return position(game, [own, (None,) * game.hole], cross)


def _dealt(game: CrissCross, dice: Dice) -> Table:
    return _table(game, dice.deal(game.hole), dice.deal(5))


def _misread(
    table: Table, fives: Callable[[Pile, Pile], Iterable[Pile]], wild: int | None
) -> Claim:
    """The best hand that a mistaken rule for making fives would allow."""
    arms = {name: known(table.board[place] for place in arm) for name, arm in ARMS.items()}
    hands = {name: best_of(Hand, fives(table.cards(0), arm), wild) for name, arm in arms.items()}
    return best_claim(Claim.of(hand, name) for name, hand in hands.items())


def _both_arms(game: CrissCross, table: Table, kind: type[FiveCards]) -> Trap:
    cross = known(table.board)
    greedy = Claim.of(best_of(kind, game.fives(table.cards(0), cross), game.wild_on(table)))
    used = labels(card for card in greedy.cards if card in cross and card != cross[CENTRE])
    return greedy, f"That needs {used}, from both the row and the column. It is one or the other."


def _wild(game: CrissCross, table: Table) -> str:
    wild = game.wild_on(table)
    return "" if wild is None else f"{capital(rank_plural(wild))} are wild. "


def _what_hand(
    game: CrissCross, table: Table, rule: Rule, trap: Trap, kind: type[FiveCards] = Hand
) -> Question:
    claim = game.claim(table, 0, kind)
    need(claim.line)
    which = "low" if kind is Low else "high hand" if game.hi_lo else "hand"
    text = f"{_wild(game, table)}What is {table.name(0)}'s best {which}?"
    greedy = _both_arms(game, table, kind)
    traps = [trap, greedy] if greedy[0].strength > claim.strength else [trap]
    traps += weaker(game.claims(table, 0, kind).values(), claim)
    hints = "Pick the best five with the row, and then with the column.", f"Try the {claim.line}."
    clue = Spotlight((0,), lines=(claim.line,))
    return holding(game, table, rule, text, (0,), claim, traps=traps, hints=hints, clue=clue)


def arms(game: CrissCross, dice: Dice) -> Question:
    table = _dealt(game, dice)
    return _what_hand(game, table, RULES.hands, _both_arms(game, table, Hand))


def mix(game: CrissCross, dice: Dice) -> Question:
    def two_and_three(own: Pile, arm: Pile) -> Iterable[Pile]:
        return (two + arm for two in combinations(own, 2))

    table = _dealt(game, dice)
    strict = _misread(table, two_and_three, game.wild_on(table))
    why = "That is the best with a whole arm and two private cards. Here any mix will do."
    return _what_hand(game, table, RULES.hands, (strict, why))


def wilds(game: CrissCross, dice: Dice) -> Question:
    table = _dealt(game, dice)
    need(any(card.rank == game.wild_on(table) for card in table.cards(0)))
    why = "That is the best hand with no wilds, but a wild can stand for any card."
    return _what_hand(game, table, RULES.wild, (_misread(table, game.fives, None), why))


def low(game: CrissCross, dice: Dice) -> Question:
    table = _dealt(game, dice)
    return _what_hand(game, table, RULES.hi_lo, _both_arms(game, table, Low), Low)


def lines(game: CrissCross, dice: Dice) -> Question:
    table = _dealt(game, dice)
    which = "high hand" if game.hi_lo else "hand"
    text = f"{_wild(game, table)}Which arm gives {table.name(0)} the better {which}?"
    hints = "Both arms have the centre, so look at their ends.", "The lit cards are in the hand."
    return best_line(game, table, RULES.hands, text, game.claims(table, 0), hints=hints)


def turning(game: CrissCross, dice: Dice) -> Question:
    order, turned = list(TURNS), dice.case(1, 2, 3)
    own, cross = dice.deal(game.hole), dice.deal(5)

    def showing(*names: str) -> Table:
        up = [TURNS[name] for name in (*order[:turned], *names)]
        return _table(game, own, [card if at in up else None for at, card in enumerate(cross)])

    def answer(name: str) -> Answer:
        first = listed(f"the {other}" for other in order[turned : order.index(name)])
        why = f"The {name} waits for {first}." if first else f"The {name} is next."
        why += " The ends turn clockwise from the top, and the centre is last."
        light = Spotlight(cards=(cross[TURNS[name]],))
        return Answer(f"The {name}", why, light, showing(name), TURNS[name] + 1)

    right, *wrong = map(answer, order[turned:])
    hints = "The card that is in both arms is saved for last.", "Go clockwise from the top."
    text = "A round of betting has just ended. Which card turns up next?"
    return ask(game, showing(), RULES.turn, text, right=[right], wrong=wrong, hints=hints)


DRILLS = {
    "arms": Drill("One arm only", arms),
    "mix": Drill("Any mix of cards", mix, lambda game: game.hole > 2),
    "lines": Drill("Row or column", lines),
    "turning": Drill("The order of turning", turning),
    "wilds": Drill("A wild centre", wilds, lambda game: game.centre_wild),
    "low": Drill("The low half", low, lambda game: game.hi_lo),
    **WINNER,
}
