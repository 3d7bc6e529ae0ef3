"""Pure functions from the engine's values to SVG."""

from kit.course.scene import Chances, Targets
from widgets.draw.charts import chart
from widgets.draw.small import card_row, emblem
from widgets.draw.whole import scene, table
from widgets.draw.words import describe

__all__ = ["Chances", "Targets", "card_row", "chart", "describe", "emblem", "scene", "table"]
