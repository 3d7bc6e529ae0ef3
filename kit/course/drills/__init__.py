"""Endless questions, each dealt so that a common mistake gives the wrong answer."""

from kit.course.drills.catalogue import kinds, question
from kit.course.drills.score import Score

__all__ = ["Score", "kinds", "question"]
