"""A teacher's own hand."""

from kit.engine.play import Play
from kit.errors import ChoiceError


def at_a_choice(play: Play) -> Play:
    """The play as it stands, or if it is over, before its first choice."""
    if not (paused := play if play.decision else play.rewind(0)).decision:
        raise ChoiceError("Nobody makes a choice in that hand, so watch it instead.")
    return paused
