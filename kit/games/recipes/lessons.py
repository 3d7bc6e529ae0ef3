"""A recipe's lessons."""

from kit.parts import Lessons

LESSONS = Lessons()
