"""A test in which the learner deals one real hand from memory."""

from kit.course.exam.asking import TOPICS, Ask
from kit.course.exam.paper import exam

__all__ = ["TOPICS", "Ask", "exam"]
