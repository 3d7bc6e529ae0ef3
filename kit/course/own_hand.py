"""A teacher's own hand, and what can be asked about it."""

from contextlib import suppress
from dataclasses import replace

from kit.course.drills.asking import Question
from kit.course.drills.dice import Misdeal
from kit.course.drills.played import how_many, who_takes
from kit.course.drills.rounds import PREDICTION
from kit.course.levels.playing import steady_turns
from kit.engine.play import Play
from kit.errors import ChoiceError


def at_a_choice(play: Play) -> Play:
    """The play as it stands, or if it is over, before its first choice."""
    if not (paused := play if play.decision else play.rewind(0)).decision:
        raise ChoiceError("Nobody makes a choice in that hand, so watch it instead.")
    return paused


def questions_about(play: Play) -> list[Question]:
    """Who takes each pot, and then how much, once Steady has made any choices that are left."""
    *_, play = steady_turns(play)
    questions = []
    for verdict in play.verdicts:
        with suppress(Misdeal):
            questions.append(replace(who_takes(verdict, any_split=True), kind=PREDICTION))
            questions += [how_many(verdict, seat) for seat in verdict.table.live]
    if not questions:
        raise ChoiceError(
            "That hand has no showdown to ask about. Make the players' choices yourself, with "
            "play.choose(), so that they stay in."
        )
    return questions
