"""Tiny levels, each of one idea that a learner does on the table."""

from kit.course.levels.closeup import YOU, Closeup, Holding, Target

__all__ = ["YOU", "Closeup", "Holding", "Target"]
