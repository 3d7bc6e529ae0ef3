"""Which levels a game has. With no game, they are the basics."""

from collections.abc import Sequence

from kit.course.levels import basics
from kit.course.levels.puzzle import Level
from kit.engine.game import Game
from kit.engine.parts import true_part


def every_level(game: Game | None) -> Sequence[Level]:
    """Under any house rules. Levels script real hands, so a changed game can't use its parent's."""
    levels: Sequence[Level] = true_part(game, "levels", "LEVELS") if game else basics.LEVELS
    return levels


def levels_of(game: Game | None) -> list[Level]:
    """The levels that this table's house rules call for."""
    return [level for level in every_level(game) if level.applies(game)]


def level_titles(game: Game | None) -> list[str]:
    return [level.title for level in levels_of(game)]
