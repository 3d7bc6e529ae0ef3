"""High, low and pig, for the games that declare."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Any

from kit.course.drills.asking import Answer, Drill, Hints, ask
from kit.course.drills.dice import Dice, Misdeal, need
from kit.course.drills.shapes import chips
from kit.course.question import Question
from kit.engine.rules import Rule
from kit.engine.table import Table
from kit.engine.verdict import spotlight, strongest
from kit.poker.declaring import DECLARING, HALVES, DeclaringGame

Deal = Callable[[Any, Dice, Sequence[str]], Table]
"""A game's way to deal a showdown in which the players have declared these."""


def best_for_half(
    game: DeclaringGame, table: Table, half: str, rule: Rule, tempting: int, why: str, hints: Hints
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


def declaring_drills(deal: Deal) -> dict[str, Drill]:
    def halves(game: DeclaringGame, dice: Dice) -> Question:
        half, other = dice.case(HALVES, HALVES[::-1])
        table = deal(game, dice, dice.mixed([half, half, other]))
        best, *tied = strongest({seat: game.half_claim(table, seat, half) for seat in table.live})
        need(not tied and table.seats[best].declared == other)
        why = f"That is the {half}est, but you can win only the half that you declare."
        hints = "Look at what each player declared.", f"Only two players went {half}. Compare them."
        return best_for_half(game, table, half, DECLARING.halves, best, why, hints)

    def one_way(game: DeclaringGame, dice: Dice) -> Question:
        half, other = dice.case(HALVES, HALVES[::-1])
        table = deal(game, dice, [half] * 3)
        verdict, pot = game.settle(table), table.pot
        need(pot in verdict.wins)
        seat = verdict.wins.index(pot)
        traps = [
            (pot // 2, f"Nobody went {other}, so that half goes along with the {half} one."),
            (pot // 3, "Going the same way doesn't make them share. The best hand wins."),
            (0, f"{table.name(seat)} has the {half}est total, and so wins."),
        ]
        text = f"Everyone went {half}. How many of the {pot} chips does {table.name(seat)} take?"
        hints = f"Who is {half}est?", f"Somebody has to get the {other} half."
        return chips(verdict, table, DECLARING.failed_pig, text, seat, traps=traps, hints=hints)

    def pig(game: DeclaringGame, dice: Dice) -> Question:
        case, dealt = dice.case("ties", "ties", "loses", "wins"), deal(game, dice, ["in"] * 3)
        leads = {"ties": [0, 1], "loses": [-1, 1], "wins": [1, 1]}[case]
        # A tie is rare, so try each way of handing out the three declarations.
        for seat, *rivals in dice.mixed(permutations(dealt.live)):
            if (
                sorted(_lead(game, dealt, seat, *pair) for pair in zip(rivals, HALVES, strict=True))
                == leads
            ):
                break
        else:
            raise Misdeal
        table = dealt.with_seat(seat, declared="pig")
        for rival, half in zip(rivals, HALVES, strict=True):
            table = table.with_seat(rival, declared=half)
        name, pot = table.name(seat), table.pot
        fact = {
            "wins": f"{name} beats both rivals outright, so the pig takes everything.",
            "loses": f"{name} wins one way but loses the other, and a pig needs both.",
            "ties": f"{name} wins one way and ties the other. "
            + ("Here a pig shares a half it ties." if game.pig_may_tie else "A tie sinks a pig."),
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


def _lead(game: DeclaringGame, table: Table, seat: int, rival: int, half: str) -> int:
    """1 if the seat beats its rival for a half, 0 if they tie, and -1 if it loses."""
    mine, theirs = (game.half_claim(table, s, half).strength for s in (seat, rival))
    return (mine > theirs) - (mine < theirs)
