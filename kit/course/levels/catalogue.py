"""Which levels a game has. With no game, they are the basics."""

from collections.abc import Sequence

from kit.course.examples import lessons_of
from kit.course.levels.basics import BASIC_LEVELS
from kit.course.levels.puzzle import Level
from kit.engine.game import Game


def every_level(game: Game | None) -> Sequence[Level]:
    """The levels that any house rules might call for."""
    return lessons_of(game).levels if game else BASIC_LEVELS


def levels_of(game: Game | None) -> list[Level]:
    """The levels that this table's house rules call for."""
    return [level for level in every_level(game) if level.applies(game)]


def level_titles(game: Game | None) -> list[str]:
    """The titles by which a learner's progress is kept.

    >>> level_titles(None)[:3]
    ['High cards', 'A pair', 'Who wins?']
    """
    return [level.title for level in levels_of(game)]
