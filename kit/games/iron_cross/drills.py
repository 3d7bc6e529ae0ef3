"""Iron Cross: whose cards are whose, and what losing costs."""

from itertools import combinations

from kit.cards import known, labels
from kit.course.drills.asking import Answer, Drill, ask, position, summed_up
from kit.course.drills.dice import Dice, need
from kit.course.drills.played import WINNER
from kit.course.drills.shapes import best_line, chips, holding, weaker
from kit.course.question import Question
from kit.engine.steps import Spotlight
from kit.engine.table import Table
from kit.engine.verdict import Claim, spotlight
from kit.games.iron_cross.rules import LAYOUT, RULES, IronCross
from kit.hands import Hand, best_hand, best_of
from kit.words import counted

LINES = tuple(LAYOUT.lines)
UNSEEN = (None,) * 4


def _ann_against_one(game: IronCross, dice: Dice, line: str) -> Table:
    hands, said = [dice.deal(4), UNSEEN], [line, dice.pick(LINES)]
    return position(game, hands, dice.deal(5), said, game.usual_pot(2))


def _claims(game: IronCross, table: Table) -> dict[str, Claim]:
    return {line: game.claim(table.with_seat(0, declared=line), 0) for line in LINES}


def _on(table: Table, line: str) -> Spotlight:
    return Spotlight((0,), known(table.board[place] for place in LAYOUT.lines[line]), (line,))


def _borrowed(game: IronCross, table: Table, line: str) -> list[tuple[Claim, str]]:
    """Better hands that need a card from outside the declared line."""
    allowed, mine = table.cards(0) + _on(table, line).cards, game.claim(table, 0)
    everything = Claim.of(best_hand(table.cards(0) + known(table.board)))
    traps = []
    for claim in [*_claims(game, table).values(), everything]:
        if claim.strength > mine.strength:
            outside = labels(card for card in claim.cards if card not in allowed)
            why = f"That borrows {outside} from outside the {line}."
            traps.append((claim._replace(line=line), why))
    return traps


def _what_hand(game: IronCross, table: Table, traps: list[tuple[Claim, str]]) -> Question:
    line, claim, name = table.seats[0].declared, game.claim(table, 0), table.name(0)
    clue = _on(table, line)
    fives = combinations(table.cards(0) + clue.cards, 5)
    allowed = [Claim.of(best_of(Hand, [five]), line) for five in fives]
    text = f"{name} took the {line}. What is {name}'s hand?"
    hints = (
        "Only the declared cards count, in any mix with the player's own.",
        f"Pick the best five from {labels(table.cards(0))} and {labels(clue.cards)}.",
    )
    traps = [*traps, *weaker(allowed, claim)]
    return holding(game, table, RULES.hands, text, (0,), claim, traps=traps, hints=hints, clue=clue)


def arms(game: IronCross, dice: Dice) -> Question:
    line = dice.case(*LINES)
    table = _ann_against_one(game, dice, line)
    traps = _borrowed(game, table, line)
    need(traps)
    return _what_hand(game, table, traps)


def mix(game: IronCross, dice: Dice) -> Question:
    line = dice.case("row", "column", "unknowns")
    table = _ann_against_one(game, dice, line)
    fives = [pair + _on(table, line).cards for pair in combinations(table.cards(0), 2)]
    two = Claim.of(best_of(Hand, fives), line)
    why = "That uses only two private cards. Here a player may use three, or all four."
    return _what_hand(game, table, [(two, why), *_borrowed(game, table, line)])


def hindsight(game: IronCross, dice: Dice) -> Question:
    table = _ann_against_one(game, dice, "in")
    text = f"If {table.name(0)} could see the whole cross, which part would be best?"
    hints = (
        "Try the four private cards with each part in turn.",
        "The lit cards are the ones to help.",
    )
    return best_line(game, table, RULES.hands, text, _claims(game, table), hints=hints)


def _owing(game: IronCross, dice: Dice, case: str) -> Question:
    first = game.usual_pot(4)
    pot = first * dice.pick((2, 3, 4, 6)) + (case == "final" and dice.pick((0, 1, 1)))
    hands, said = [dice.deal(4) for _ in range(4)], [dice.pick(LINES) for _ in range(4)]
    folder, seat, other, _ = dice.mixed(range(4))
    said[folder] = "fold"
    if case == "tie":
        hands[other], said[other] = dice.ranked(*(card.rank for card in hands[seat])), said[seat]
    table = position(game, hands, dice.deal(5), said, pot, final=case == "final")
    verdict, owed = game.settle(table), game.payment(table)
    winners = [number for number in table.live if verdict.wins[number]]
    need(sorted(winners) == sorted([seat, other] if case == "tie" else [other]))

    seat, best = folder if case == "fold" else seat, table.name(other)
    name = table.name(seat)
    news = f"{best} and {name} tie for best" if case == "tie" else f"{best} wins"
    news += " the final hand" if table.final else ""
    cap = f", and payments are capped at the first pot, {first:,}" if game.cap else ""
    text = f"{news}. The pot held {pot:,}{cap}. What does {name} owe?"
    usual = "the cap" if game.cap else "as much as the pot held"
    if case in ("fold", "tie"):
        why = f"Only losers who stayed in pay, and {name} {'folded' if case == 'fold' else 'tied'}."
        traps = [(owed, why), (owed // 2, why), (game.ante, f"There is no new ante. {why}")]
    elif table.final:
        traps = [
            (owed, "That is the usual payment. In the final hand it is halved."),
            (owed // 2, "Half is right, but an odd chip rounds up."),
            (pot // 2, "The cap comes first, and then the payment is halved."),
            (0, "Losers still pay in the final hand, straight to the winner."),
            (game.ante, "Losing costs more than an ante, even in the final hand."),
        ]
    else:
        traps = [
            (pot, "That would match the pot, but this table has a cap."),
            (owed // 2, f"Losers don't share the bill. Each one pays {usual}."),
            (game.ante, f"There is no new ante. A loser pays {usual}."),
            (0, f"{name} stayed in and lost. Only folding is free."),
        ]
    rules = {
        "tie": RULES.ties,
        "final": RULES.final,
        "lose": RULES.cap if game.cap else RULES.match,
    }
    hints = (
        f"Did {name} stay in and lose?",
        f"In an ordinary hand, each loser would pay {usual}: {counted(owed)}."
        if case != "lose"
        else "Each loser pays the same, however many of them there are, and it is no mere ante.",
    )
    rule = rules.get(case, RULES.match)
    return chips(verdict, table, rule, text, seat, paying=True, traps=traps, hints=hints)


def owes(game: IronCross, dice: Dice) -> Question:
    return _owing(game, dice, dice.case("lose", "lose", "lose", "fold", "tie"))


def final(game: IronCross, dice: Dice) -> Question:
    return _owing(game, dice, "final")


def alone(game: IronCross, dice: Dice) -> Question:
    line, case = dice.pick(LINES), dice.case("corners", "cross", "wins")
    hands = [dice.deal(4), UNSEEN, UNSEEN]
    table = position(game, hands, dice.deal(9), [line, "fold", "fold"], game.usual_pot(3))
    name, cross, corners = table.name(0), known(table.board[:5]), known(table.board[5:])
    mine, board = game.claim(table, 0), Claim.of(best_hand(table.board))
    need((mine.strength > board.strength) == (case == "wins"))
    if case == "wins":
        why = f"Even with all nine cards, the board makes only {board.title}."
        trap = Answer("The board", why, spotlight([], [board]))
    elif case == "corners":
        greedy = Claim.of(best_hand(mine.cards + corners), line)
        need(greedy.strength > board.strength)
        why = f"With the corners {name} would have {greedy.title}, but they are the board's alone."
        trap = Answer(name, why, spotlight([0], [greedy]))
    else:
        short = Claim.of(best_hand(cross))
        need(mine.strength > short.strength)
        why = f"{name} beats the five cards of the cross, but the board picks from all nine."
        trap = Answer(name, why, spotlight([], [short]))
    verdict = game.settle(table)
    return ask(
        game, table, RULES.alone, f"{name} took the {line}, and is the only one in. Who wins?",
        right=[summed_up(verdict, name if verdict.wins[0] else "The board")],
        wrong=[trap],
        hints=("Who gets to use the corners?", f"{name} has {mine.title}. Now read all nine."),
        about=[0], clue=spotlight([0], [mine]),
    )  # fmt: skip


DRILLS = {
    "arms": Drill("Your part of the cross", arms),
    "owes": Drill("What losing costs", owes),
    "hindsight": Drill("The four declarations", hindsight),
    "alone": Drill("Against the pot", alone),
    "mix": Drill("Choosing your five", mix),
    "final": Drill("The final hand", final),
    **WINNER,
}
