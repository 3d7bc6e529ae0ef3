"""Endless questions, each dealt so that a common mistake gives the wrong answer."""

from kit.drills.asking import Question, read_out
from kit.drills.catalogue import kinds, question
from kit.drills.score import Score

__all__ = ["Question", "Score", "kinds", "question", "read_out"]
