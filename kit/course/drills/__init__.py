"""Endless questions, each dealt so that a common mistake gives the wrong answer."""

from kit.course.drills.asking import Question
from kit.course.drills.catalogue import kinds, question
from kit.course.drills.score import Score

__all__ = ["Question", "Score", "kinds", "question"]
