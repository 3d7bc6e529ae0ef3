"""Endless questions, each dealt so that a common mistake gives the wrong answer."""

from kit.drills.asking import Question
from kit.drills.catalogue import kinds, question
from kit.drills.score import Score

__all__ = ["Question", "Score", "kinds", "question"]
