"""Looking back: choices graded on what the seat knew, what luck did, and an evening's habits."""

from kit.course.review.grading import Graded, most_instructive, review
from kit.course.review.habits import evening_in_words

__all__ = ["Graded", "evening_in_words", "review", "most_instructive"]
