"""Tiny levels, each of one idea that a learner does on the table."""

from kit.course.levels.catalogue import every_level, level_titles, levels_of
from kit.course.levels.closeup import YOU, Closeup, Holding, Target, laid
from kit.course.levels.puzzle import Level, Picks, Puzzle, Reply, right, wrong

__all__ = [
    "YOU",
    "Closeup",
    "Holding",
    "Level",
    "Picks",
    "Puzzle",
    "Reply",
    "Target",
    "every_level",
    "laid",
    "level_titles",
    "levels_of",
    "right",
    "wrong",
]
