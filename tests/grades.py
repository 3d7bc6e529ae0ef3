"""A coach whose grade is fixed, so that what is said of each grade hangs on no close call."""

from unittest import mock

from kit.coach.weighing import Weighing


def graded_as(grade):
    """Within it, every choice but the best has this grade."""
    return mock.patch.object(Weighing, "grade", lambda it, c: "best" if c == it.best else grade)
