"""Levels that pause a real play: the price of a call, and a decision that the coach judges."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from kit.course.decisions import CoachedChoice, bet_and_raise
from kit.course.levels.puzzle import Level, say_number, tap_one
from kit.course.question import Mark, Question, right, wrong
from kit.course.scene import YOU, Scene, Target
from kit.engine.decision import Decision
from kit.engine.game import Game
from kit.engine.play import Play
from kit.engine.table import Seat, Table
from kit.engine.verdict import outcome
from kit.engine.view import View
from kit.engine.wording import fill
from kit.words import capital, counted, listed


def seen(view: View) -> Scene:
    """All that a seat can see. A hand of several cards goes last, which is nearest."""
    assert view.seat is not None
    table = view.table.with_seat(view.seat, name=YOU)
    heading = f"Pot: {counted(table.pot)}" if table.pot else ""
    closeup = Scene.closeup_of(view.game, table, heading).paid(table)
    if view.game.hand_size == 1:
        return closeup
    return closeup.with_seats(sorted(closeup.table.seats, key=lambda seat: seat.name == YOU))


def calling(game: Game) -> Question:
    play = bet_and_raise(game)
    assert play and play.decision
    bet, raise_ = sorted(seat.bet for seat in play.table.seats if seat.bet)
    players = (
        Seat("Ann", bet=bet),
        Seat("Ben", bet=raise_),
        Seat(YOU),
        *(Seat(seat.name) for seat in play.table.seats[3:]),  # or the pot wouldn't add up
    )
    table = Scene.closeup(*players, heading=f"Pot: {counted(play.pot)}")
    table = table.noting({"Ann": f"bets {bet:,}", "Ben": f"raises to {raise_:,}"})
    price = play.decision.to_call
    called = table.changing(YOU, bet=price).noting({YOU: f"call {price:,}"})
    return say_number(
        fill(
            "[if ante:Everyone antes (pays) {ante:chips} to start the pot, and then bets.]"
            "[unless ante:Bets go in the pot, which the winner takes.] "
            "To stay in you call, by matching the top bet: what does that cost?",
            {},
            game,
        ),
        table,
        price,
        traps={
            0: wrong(
                "Passing for free is a check, and you can't once somebody has bet.",
                table.lighting("Ann", "Ben"),
            ),
            bet: wrong("That matches Ann, but Ben has raised: bet more.", table.lighting("Ben")),
            bet + raise_: wrong(
                f"Don't add the bets up. Ben's {raise_:,} is all that anyone has to match.",
                table.lighting("Ben"),
            ),
        },
        then=right(
            "That matches Ben. Or you could raise again, or fold: give up, and pay no more.",
            called.but(heading=f"Pot: {counted(play.choose('call').pot)}"),
        ),
        hint="Look for the most that any one player has bet.",
        spell=counted,
    )


BETTING = Level("Betting", calling)


def decide(
    prompt: str,
    play: Play,
    *,
    why: Callable[[str, Scene], tuple[str, Scene]] | None = None,
    hint: str,
) -> Question:
    """Any choice will do unless the coach is sure that it is a mistake.

    `why` gives a choice's meaning in terms of the cards, and lights them. Or else the coach speaks.
    """
    coach = CoachedChoice(play)
    closeup, options = seen(coach.view), _options(coach.decision, coach.view.table)

    @cache
    def judge(target: Target) -> Mark:
        choice, advice = options[target], coach.advice
        both_bet = {choice, advice.best} <= set(coach.decision.bets)
        grade = "best" if both_bet else advice.grade(choice)
        words, shown = coach.mark(choice, grade).words, closeup.lighting(*coach.view.cards)
        if why and grade in ("best", "mistake"):
            words, shown = why(choice, closeup)
        if grade == "mistake":
            return wrong(words, shown)
        end = coach.ending(choice)
        result = seen(end).under(outcome(end.this_hand).spotlight)
        return right(f"{words} {_result(end)}", result.but(heading="How it came out"))

    return replace(tap_one(prompt, closeup, options, judge, hint=hint), coach=coach)


def facing_a_bet(prompt: str, play: Play, *, hint: str) -> Question:
    """The last bet of a hand, put to a player whose cards are very hard to beat."""
    assert play.decision
    view = play.view(play.decision.seat)
    claim = play.game.claim(view.table, play.decision.seat)
    meanings = {
        "fold": f"Look again: you have {claim.title}. Folding would throw that away.",
        "call": f"With {claim.title} you will very likely win. A call leaves chips behind: make "
        "Ann pay more.",
    }
    raising = f"{capital(claim.title)} will rarely lose, so make Ann pay more."

    def why(choice: str, closeup: Scene) -> tuple[str, Scene]:
        return meanings.get(choice, raising), closeup.showing(claim)

    return decide(prompt, play, why=why, hint=hint)


def _options(decision: Decision, table: Table) -> dict[Target, str]:
    """What to tap for each choice. Of the sizes of a bet, the smallest stands for all."""
    pointed: dict[Target, str] = {c: o for c, o in decision.cards.items() if c in table.slots}
    pointed |= {table.name(seat): option for seat, option in decision.seats.items()}
    larger = list(decision.bets)[1:]
    spoken = (o for o in decision.sensible if o not in larger and o not in pointed.values())
    return pointed | {capital(decision.said(option)): option for option in spoken}


def _result(end: View) -> str:
    seats = enumerate(end.table.seats)
    won = {YOU if n == end.seat else end.table.name(n): seat.won or 0 for n, seat in seats}
    if won[YOU]:
        return f"You {'win' if won[YOU] > 0 else 'pay'} {counted(abs(won[YOU]))}."
    if winners := [name for name, chips in won.items() if chips > 0]:
        return f"This time the chips go to {listed(winners)}."
    payers = [name for name, chips in won.items() if chips < 0]
    return f"{listed(payers) or 'Nobody'} pay{'' if payers[1:] else 's'}."
