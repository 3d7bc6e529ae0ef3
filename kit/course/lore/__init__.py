"""Table lore, put to the test: try it once, try it a thousand times, then find the true value.

The sayings need no NumPy. Each experiment loads when it is first tried.
"""

from kit.course.lore.results import Axes, Results, Trial, Value
from kit.course.lore.sayings import Lore, lore_of

__all__ = ["Axes", "Lore", "Results", "Trial", "Value", "lore_of"]
