"""Levels for games in which players declare high, low or pig."""

from kit.course.levels.playing import decide
from kit.course.levels.shapes import who_is_paid
from kit.course.question import Question
from kit.course.scene import Scene
from kit.engine.play import Play
from kit.engine.table import Table
from kit.poker.declaring import HALVES, DeclaringGame
from kit.words import counted


def totalled(game: DeclaringGame, table: Table) -> Scene:
    """The table with each player's total for what they said, so that no adding is needed."""
    notes = {}
    for number, seat in enumerate(table.seats):
        high, low = (game.half_claim(table, number, half).title.split()[-1] for half in HALVES)
        totals = {"high": f"total {high}", "low": f"total {low}", "pig": f"{low} or {high}"}
        notes[seat.name] = totals[seat.declared]
    return Scene.closeup_of(game, table, f"Pot: {counted(table.pot)}").noting(notes)


def two_halves(game: DeclaringGame, table: Table) -> Question:
    """Ann has the lowest total but says high. Ben says high, and Cleo low."""
    return who_is_paid(
        "Near the end, all declare: say “high” or “low”[if declare_in_turn: in turn]"
        "[unless declare_in_turn: at once]. The highest high and the lowest low split the pot: "
        "tap those two.",
        totalled(game, table),
        game.settle(table),
        why_not={"Ann": "Ann's total is the lowest, but she said high, and there Ben beats her."},
        then="Ben wins high and Cleo wins low. Ann was lower still, but you can win only the "
        "half that you declare.",
        hint="Compare only the players who said the same word.",
    )


def pig(game: DeclaringGame, table: Table) -> Question:
    """Ann's pig beats Cleo for low, and ties Ben for high."""
    return who_is_paid(
        "A “pig” goes for both high and low, but gets nothing if it loses[unless pig_may_tie: or "
        "ties] either[if pig_may_tie: (a tie is shared)]. Tap everyone who wins chips.",
        totalled(game, table),
        game.settle(table),
        why_not={
            "Ann": "Ann is lowest, but she only ties Ben for high. So her pig gets nothing at all.",
            "Cleo": "Ann's pig is lower than Cleo, and a tie for high doesn't stop it here.",
        },
        then="Ann takes the low half, and shares the high half with Ben."
        if game.pig_may_tie
        else "The tie sinks Ann's pig. With her gone, Ben wins high and Cleo wins low.",
        hint="Set Ann's high total beside Ben's, and her low total beside Cleo's.",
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
        other: (f"Your best for {other} is {poor.title}. That has little hope.", poor),
        "pig": (f"A pig must win {other} too, and {poor.title} is no good for that.", poor),
    }

    def why(choice: str, closeup: Scene) -> tuple[str, Scene]:
        words, claim = meanings[choice]
        return words, closeup.showing(claim)

    return decide(prompt, play, why=why, hint=hint)
