"""The levels and drills of a game in which the players declare high, low or pig."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Any

from kit.engine.betting import HALVES
from kit.engine.declaring import DECLARING, Declaring, DeclaringGame
from kit.engine.play import Play
from kit.engine.rules import Rule
from kit.engine.table import Table
from kit.engine.verdict import spotlight, strongest
from kit.engine.words import counted
from kit.teaching.drill_shapes import Answer, Drill, Hints, ask, chips
from kit.teaching.levels import decide, laid, who_is_paid
from kit.teaching.question import Dice, Misdeal, Question, need
from kit.teaching.scene import Scene

# Levels


def totalled(game: DeclaringGame, table: Table) -> Scene:
    """The table with each player's total for what they said, so that no adding is needed."""
    notes = {}
    for number, seat in enumerate(table.seats):
        high, low = (game.half_claim(table, number, half).title.split()[-1] for half in HALVES)
        totals = {"high": f"total {high}", "low": f"total {low}", "pig": f"{low} or {high}"}
        notes[seat.name] = totals[seat.declared]
    return Scene.closeup_of(game, table, f"Pot: {counted(table.pot)}").noting(notes)


def two_halves(game: DeclaringGame, **hands: str) -> Question:
    """Ann has the lowest total but says high. Ben says high, and Cleo low."""
    table = laid(game, **hands)
    return who_is_paid(
        "Near the end, all declare: say “high” or “low”[if declare_in_turn: in turn][unless "
        "declare_in_turn: at once]. The highest who said high and the lowest who said low split "
        "the pot: tap those two.",
        totalled(game, table),
        game.settle(table),
        why_not={"Ann": "Ann's total is the lowest, but she said high, and there Ben beats her."},
        then="Ben wins high and Cleo wins low. Ann was even lower, but you can win only the "
        "half that you declare.",
        hint="Compare only the players who said the same word.",
    )


def pig(game: DeclaringGame, board: str = "", **hands: str) -> Question:
    """Ann's pig beats Cleo for low, and ties Ben for high."""
    table = laid(game, board, **hands)
    return who_is_paid(
        "A “pig” tries for both high and low, but gets nothing if it loses[unless pig_may_tie: or "
        "ties] either[if pig_may_tie: (a tie is shared)]. Tap everyone who wins chips.",
        totalled(game, table),
        game.settle(table),
        why_not={
            "Ann": "Ann is lowest, but she only ties Ben for high. So her pig gets nothing at all.",
            "Cleo": "Ann's pig is lower than Cleo, and a tie for high doesn't stop it here.",
        },
        then="Ann takes the low half, and shares the high half with Ben."
        if game.pig_may_tie
        else "Ann ties, so her pig fails. Then Ben wins high and Cleo wins low.",
        hint="Compare Ann's high total with Ben's, and her low total with Cleo's.",
    )


def declare(prompt: str, play: Play, *, best: str, hint: str) -> Question:
    """The first player's declaration, with cards that are good for one half only."""
    play = play.advance(until=lambda _, asked: asked.kind == "declare")
    game, table = play.game, play.view(0).table
    assert isinstance(game, DeclaringGame)
    (other,) = set(HALVES) - {best}
    good, poor = (game.half_claim(table, 0, half) for half in (best, other))
    meanings = {
        best: (f"With {good.title}, you are hard to beat for {best}.", good),
        other: (f"Your best for {other} is {poor.title}. That is unlikely to win.", poor),
        "pig": (f"A pig must win {other} too, and {poor.title} is too weak for that.", poor),
    }

    def why(choice: str, closeup: Scene) -> tuple[str, Scene]:
        words, claim = meanings[choice]
        return words, closeup.showing(claim)

    return decide(prompt, play, why=why, hint=hint)


# Drills

Deal = Callable[[Any, Dice, Sequence[str]], Table]
"""A game's way to deal a showdown in which the players have declared these."""


def best_for_half(
    game: Declaring, table: Table, half: str, rule: Rule, tempting: int, why: str, hints: Hints
) -> Question:
    """Who takes one half, when the tempting seat doesn't."""
    claims = {seat: game.half_claim(table, seat, half) for seat in table.live}
    running = {seat: c for seat, c in claims.items() if table.seats[seat].declared == half}
    winner, *tied = strongest(running)
    need(not tied and winner != tempting)
    answers = {}
    for seat, claim in claims.items():
        name, declared = table.name(seat), table.seats[seat].declared
        if seat == winner:
            words = f"{name} has {claim.words}, the {half}est of those who went {half}."
        elif seat in running:
            words = f"{name} has {claim.title}, and somebody who went {half} is {half}er."
        else:
            words = f"{name} went {declared}, and can't win the {half} half."
        words = f"{name} has {claim.title}. {why}" if seat == tempting else words
        answers[seat] = Answer(name, words, spotlight([seat], [claim]))
    text = f"Who wins the {half} half?"
    return ask(
        game, table, rule, text, right=[answers[winner]], wrong=answers.values(), hints=hints
    )


def declaring_drills(deal: Deal, noun: str = "total") -> dict[str, Drill]:
    """The `noun` is what players compare. Totals often tie, and poker hands hardly ever."""
    pig_cases = ("ties", "ties", "loses", "wins") if noun == "total" else ("loses", "loses", "wins")

    def halves(game: Declaring, dice: Dice) -> Question:
        half, other = dice.case(HALVES, HALVES[::-1])
        table = deal(game, dice, dice.mixed([half, half, other]))
        best, *tied = strongest({seat: game.half_claim(table, seat, half) for seat in table.live})
        need(not tied and table.seats[best].declared == other)
        why = f"That is the {half}est, but you can win only the half that you declare."
        hints = "Look at what each player declared.", f"Only two players went {half}. Compare them."
        return best_for_half(game, table, half, DECLARING.halves, best, why, hints)

    def one_way(game: Declaring, dice: Dice) -> Question:
        half, other = dice.case(HALVES, HALVES[::-1])
        table = deal(game, dice, [half] * 3)
        verdict, pot = game.settle(table), table.pot
        need(pot in verdict.wins)
        seat = verdict.wins.index(pot)
        traps = [
            (pot // 2, f"Nobody went {other}, so that half goes along with the {half} one."),
            (pot // 3, "Going the same way doesn't make them share. The best hand wins."),
            (0, f"{table.name(seat)} has the {half}est {noun}, and so wins."),
        ]
        text = f"Everyone went {half}. How many of the {pot} chips does {table.name(seat)} take?"
        hints = f"Who is {half}est?", f"Somebody has to get the {other} half."
        return chips(verdict, table, DECLARING.failed_pig, text, seat, traps=traps, hints=hints)

    def pig(game: Declaring, dice: Dice) -> Question:
        case, dealt = dice.case(*pig_cases), deal(game, dice, ["in"] * 3)
        leads = {"ties": [0, 1], "loses": [-1, 1], "wins": [1, 1]}[case]
        # A tie is rare, so try each way of handing out the three declarations.
        for seat, *rivals in dice.mixed(permutations(dealt.live)):
            pairs = zip(rivals, HALVES, strict=True)
            if sorted(_lead(game, dealt, seat, *pair) for pair in pairs) == leads:
                break
        else:
            raise Misdeal
        table = dealt.with_seat(seat, declared="pig")
        for rival, half in zip(rivals, HALVES, strict=True):
            table = table.with_seat(rival, declared=half)
        name, pot = table.name(seat), table.pot
        fact = {
            "wins": f"{name} beats both rivals with no tie, so the pig takes everything.",
            "loses": f"{name} wins one way but loses the other, and a pig needs both.",
            "ties": f"{name} wins one way and ties the other. "
            + (
                "Here a pig shares a half it ties."
                if game.pig_may_tie
                else "A pig that ties gets nothing."
            ),
        }[case]
        traps = [(amount, fact) for amount in (pot, pot // 2, pot * 3 // 4, 0)]
        text = f"{name} went pig. How many of the {pot} chips does {name} take?"
        text = f"At this table a pig may tie. {text}" if game.pig_may_tie else text
        high, low = (game.half_claim(table, seat, half).title for half in HALVES)
        hints = "A pig has to win both ways.", f"{name} has {high} for high, and {low} for low."
        return chips(game.settle(table), table, DECLARING.pig, text, seat, traps=traps, hints=hints)

    return {
        "pig": Drill("Going pig", pig, lambda game: "pig" in game.declarations),
        "halves": Drill("Declaring", halves),
        "one-way": Drill("When all go one way", one_way),
    }


def _lead(game: Declaring, table: Table, seat: int, rival: int, half: str) -> int:
    """1 if the seat beats its rival for a half, 0 if they tie, and -1 if it loses."""
    mine, theirs = (game.half_claim(table, s, half).strength for s in (seat, rival))
    return (mine > theirs) - (mine < theirs)
