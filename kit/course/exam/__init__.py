"""A test in which the learner deals one real hand from memory."""

from kit.course.exam.asking import SETTLING, TOPICS
from kit.course.exam.paper import exam

__all__ = ["SETTLING", "TOPICS", "exam"]
