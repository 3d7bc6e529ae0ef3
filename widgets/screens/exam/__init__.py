"""The learner deals a hand from memory, and then sees where they stand."""

from widgets.screens.exam.screen import ExamScreen

__all__ = ["ExamScreen"]
