"""What teaches Iron Cross: drills, prepared hands, beliefs and exercises."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations, product

from kit.engine.cards import known, labels
from kit.engine.choices import Decision
from kit.engine.dealer import Dealer
from kit.engine.game import Game
from kit.engine.hands import Hand, best_hand, best_of
from kit.engine.rules import Rule
from kit.engine.table import Spotlight, Table
from kit.engine.verdict import Claim, spotlight
from kit.engine.words import counted
from kit.games.iron_cross.levels import LEVELS
from kit.games.iron_cross.rules import LAYOUT, RULES, IronCross
from kit.parts import Lessons
from kit.teaching.drill_shapes import (
    Answer,
    Drill,
    Trap,
    ask,
    best_line,
    chips,
    holding,
    position,
    summed_up,
    weaker,
)
from kit.teaching.drills import WINNER
from kit.teaching.examples import Cases, Sample, Script, a_pair_among, deals
from kit.teaching.labs import Belief
from kit.teaching.levels import with_its_wild
from kit.teaching.prompts import Answers, Tab, TabQuestion
from kit.teaching.question import Dice, Question, need

LINES = tuple(LAYOUT.lines)
UNSEEN = (None,) * 4


def _ann_against_one(game: IronCross, dice: Dice, line: str) -> Table:
    hands, said = [dice.deal(4), UNSEEN], [line, dice.pick(LINES)]
    return position(game, hands, dice.deal(5), said, pot=game.usual_pot(2))


def _claims(game: IronCross, table: Table) -> dict[str, Claim]:
    return {line: game.claim(table.with_seat(0, declared=line), 0) for line in LINES}


def _on(table: Table, line: str) -> Spotlight:
    return Spotlight((0,), known(table.board[place] for place in LAYOUT.lines[line]), (line,))


def _borrowed(game: IronCross, table: Table, line: str) -> list[Trap]:
    """Better hands that need a card from outside the declared line."""
    allowed, mine = table.cards(0) + _on(table, line).cards, game.claim(table, 0)
    everything = Claim.of(game.best_five(table, table.cards(0) + known(table.board)))
    traps = []
    for claim in [*_claims(game, table).values(), everything]:
        if claim.strength > mine.strength:
            outside = labels(card for card in claim.cards if card not in allowed)
            why = f"That borrows {outside} from outside the {line}."
            traps.append((claim._replace(line=line), why))
    return traps


def _what_hand(
    game: IronCross, table: Table, traps: list[Trap], rule: Rule = RULES.hands
) -> Question:
    line, claim, name = table.seats[0].declared, game.claim(table, 0), table.name(0)
    clue = _on(table, line)
    fives = combinations(table.cards(0) + clue.cards, 5)
    allowed = [Claim.of(game.best_five(table, five), line) for five in fives]
    text = f"{name} took the {line}. What is {name}'s hand?"
    hints = (
        "Only the declared cards count, in any mix with the player's own.",
        f"Pick the best five from {labels(table.cards(0))} and {labels(clue.cards)}.",
    )
    traps = [*traps, *weaker(allowed, claim)]
    return holding(game, table, rule, text, (0,), claim, traps=traps, hints=hints, clue=clue)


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
    two = Claim.of(best_of(Hand, fives, game.wild_cards(table)), line)
    why = "That uses only two private cards. Here a player may use three, or all four."
    return _what_hand(game, table, [(two, why), *_borrowed(game, table, line)])


def wilds(game: IronCross, dice: Dice) -> Question:
    line = dice.case(*LINES)
    table = _ann_against_one(game, dice, line)
    plain = Claim.of(best_hand(table.cards(0) + _on(table, line).cards), line)
    why = "That is the best hand with no wilds, but a wild can be any card."
    return _what_hand(game, table, [(plain, why), *_borrowed(game, table, line)], RULES.wild)


def hindsight(game: IronCross, dice: Dice) -> Question:
    table = _ann_against_one(game, dice, "in")
    text = f"If {table.name(0)} could see the whole cross, which part would be best?"
    hints = (
        "Try the four private cards with each part in turn.",
        "Which choice goes best with the lit cards?",
    )
    return best_line(game, table, RULES.hands, text, _claims(game, table), hints=hints)


def owing(cases: Sequence[str], game: IronCross, dice: Dice) -> Question:
    case, first = dice.case(*cases), game.usual_pot(4)
    pot = first * dice.pick((2, 3, 4, 6)) + (case == "final" and dice.pick((0, 1, 1)))
    hands, said = [dice.deal(4) for _ in range(4)], [dice.pick(LINES) for _ in range(4)]
    folder, seat, other, _ = dice.mixed(range(4))
    said[folder] = "fold"
    if case == "tie":
        hands[other], said[other] = dice.ranked(*(card.rank for card in hands[seat])), said[seat]
    table = position(game, hands, dice.deal(5), said, pot=pot, final=case == "final")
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
            (owed // 2, f"Losers don't share the payment. Each one pays {usual}."),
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
        else "Each loser pays the same, however many there are, and it is not just an ante.",
    )
    rule = rules.get(case, RULES.match)
    return chips(verdict, table, rule, text, seat, paying=True, traps=traps, hints=hints)


def alone(game: IronCross, dice: Dice) -> Question:
    line, case = dice.pick(LINES), dice.case("corners", "cross", "wins")
    hands = [dice.deal(4), UNSEEN, UNSEEN]
    table = position(game, hands, dice.deal(9), [line, "fold", "fold"], pot=game.usual_pot(3))
    name, cross, corners = table.name(0), known(table.board[:5]), known(table.board[5:])
    mine, board = game.claim(table, 0), Claim.of(game.best_five(table, cross + corners))
    need((mine.strength > board.strength) == (case == "wins"))
    if case == "wins":
        why = f"Even with all nine cards, the board makes only {board.title}."
        trap = Answer("The board", why, spotlight([], [board]))
    elif case == "corners":
        greedy = Claim.of(game.best_five(table, mine.cards + corners), line)
        need(greedy.strength > board.strength)
        why = f"With the corners {name} would have {greedy.title}, but only the board may use them."
        trap = Answer(name, why, spotlight([0], [greedy]))
    else:
        short = Claim.of(game.best_five(table, cross))
        need(mine.strength > short.strength)
        why = f"{name} beats the five cards of the cross, but the board picks from all nine."
        trap = Answer(name, why, spotlight([], [short]))
    verdict = game.settle(table)
    return ask(
        game, table, RULES.alone, f"{name} took the {line}, and is the only one in. Who wins?",
        right=[summed_up(verdict, name if verdict.wins[0] else "The board")],
        wrong=[trap],
        hints=("Who may use the corners?", f"{name} has {mine.title}. Now read all nine."),
        about=[0], clue=spotlight([0], [mine]),
    )  # fmt: skip


DRILLS = {
    "arms": Drill("Your part of the cross", arms),
    "owes": Drill("What losing costs", partial(owing, ["lose", "lose", "lose", "fold", "tie"])),
    "hindsight": Drill("The four declarations", hindsight),
    "alone": Drill("Against the pot", alone),
    "mix": Drill("Choosing your five", mix),
    "final": Drill("The final hand", partial(owing, ["final"])),
    "wilds": Drill("Wild cards", wilds, lambda game: game.has_wilds),
    **WINNER,
}


_CROSS = "Ah Qh 4h 9c / Kc Ks 5d 2s / 8s 8d Jc 3c", "Kd 7h 2h 8c 6s"
_BY_THE_PAIR = (
    "the knowns if both pair their hand, the column or the row if only the top or the left card "
    "does, and otherwise the unknowns"
)

EXAMPLES = (
    Script(
        "Matching the pot",
        "Three players stay in, so two of them must each pay what the pot held.",
        *_CROSS, "row, knowns, unknowns", "showdown",
    ),
    Script(
        "Against the pot",
        "Only Ben stays in. He must beat the best five of all nine board cards.",
        _CROSS[0], _CROSS[1] + " 7d Js 3d Tc", "fold, knowns, fold", "showdown", seat=1,
    ),
    Script(
        "The board wins",
        "Ben is alone again, but the corners help the board, and he can't use them.",
        _CROSS[0], _CROSS[1] + " 5c Kh 9d Tc", "fold, knowns, fold", "showdown", seat=1,
    ),
    Script(
        "The final hand",
        "There is no next pot, so the losers pay half, straight to the winner.",
        *_CROSS, "row, knowns, unknowns", "showdown", start={"deals": 1},
    ),
)  # fmt: skip


def prepared_hands(game: IronCross) -> tuple[Script, ...]:
    """With one more for each kind of wild card that this table plays."""
    scripts = [*EXAMPLES]
    if game.wild_rank is not None:
        hands, cross = "9c 9d 2s 4h / Ac Ad Js 6h", "Kd 7h Qs 3c 8s"
        scripts.append(
            Script(
                "A wild card",
                f"All {game.wild_ranks} are wild, and Ann holds one. It joins her pair.",
                with_its_wild(game, hands), with_its_wild(game, cross), "row, row", "showdown",
                rules={"wild": game.wild},
            )
        )  # fmt: skip
    if game.has_wild_centre:
        scripts.append(
            Script(
                "A wild centre",
                "Nobody knows what is wild until all have declared. Ann's fours turn out to be.",
                "4c 4d 9s Jh / Ac Ad Ks Qh", "9h 2d 4s 7c 6d", "column, unknowns", "showdown",
                rules={"centre_wild": True},
            )
        )  # fmt: skip
    return tuple(scripts)


SAMPLE = Sample(
    "Read the cross like a page: the top card, then left, centre and right, then the bottom. "
    "Against the pot, give all nine cards, row by row.",
    {"As Ks Qs 2d": "row", "8c 8h 3d 4c": "column", "Jd 9c 6h 2c": "fold"},
    "8d / 5s Js 3h / 8s",
    "6",
)

BELIEFS = (
    Belief(
        "Beat the board",
        "Nobody beats the board.",
        "Alone against the pot, how often do you win?",
        2,
        "You play every hand, good or bad. Hindsight means choosing your line after seeing "
        "the whole cross, which no real player can do.",
        "BeatTheBoard",
    ),
    Belief(
        "Best declaration",
        "Always take the unknowns. Three cards beat two.",
        "Which declaration is best, and when?",
        4,
        f"Four players, and nobody folds. The others take {_BY_THE_PAIR}.",
        "BestDeclaration",
    ),
    Belief(
        "The growing pot",
        "Play with a cap, or the pot gets far too big.",
        "How fast does the pot grow, with and without the cap?",
        4,
        "One try is an evening for four. At any size of pot, players stay in whenever a card "
        f"of theirs makes a pair, in their hand or with a known. They take {_BY_THE_PAIR}.",
        "GrowingPot",
    ),
)


def row_hand() -> Cases:
    game = IronCross()
    for mine, other, cross in deals(4, 4, 5):
        table = game.judge([mine, other], cross, ["row", "row"]).table
        yield (mine, cross), game.claim(table, 0).hand


def loser_pays() -> Cases:
    table = ["As Ah Ad Ac", "2s 3h 4d 6c", "2h 3d 4c 6s"], "Ks Qh 9d 9c 8s", ["row", "row", "fold"]
    for final, cap, pot in product((False, True), (False, True), (6, 3, 9, 27)):
        yield (pot, 3, cap, final), IronCross(cap=cap).judge(*table, pot, final=final).pays[1]


WON, LOST = "row", "column"
"""In a stand-in hand, a seat's declaration says how it did."""


class ReportedHands(IronCross):
    """Iron Cross in which the seats that are said to have won do win, whatever the cards."""

    def claim(self, table: Table, seat: int) -> Claim:
        has_won = table.seats[seat].declared == WON
        return Claim(10**6 * has_won, "the best hand" if has_won else "a worse hand")


class IronCrossTab(Tab):
    is_kept = True

    def question(self, table: Table, answers: Answers) -> TabQuestion | None:
        match answers:
            case ():
                return TabQuestion("Who stayed in?", table.order, len(table.order), "declare")
            case ((alone,),):
                return TabQuestion("Who won?", [alone], 1, nobody="The board won, or tied")
            case (stayed,):
                return TabQuestion("Who won? For a tie, tap them all.", stayed, len(stayed))
        return None

    def stayed_in(self, table: Table, answers: Answers) -> Sequence[int]:
        return answers[0] if answers else table.order

    def choose(self, decision: Decision, answers: Answers) -> str:
        if answers and decision.seat not in answers[0]:
            return "fold"
        return WON if answers[1:] and decision.seat in answers[1] else LOST

    def dealer(self, game: Game, table: Table, answers: Answers) -> Dealer:
        rules = {name: getattr(game, name) for name in game.rules_kept_from(IronCross)}
        return Dealer(ReportedHands(**rules), table.seats, 0, ())


EXERCISES = (row_hand, loser_pays)
EVENTS = a_pair_among(2, "the knowns"), a_pair_among(5, "the cross")
LESSONS = Lessons(
    LEVELS, DRILLS, prepared_hands, SAMPLE, BELIEFS, EXERCISES, EVENTS, IronCrossTab()
)
