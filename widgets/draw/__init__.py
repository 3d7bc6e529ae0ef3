"""Pure functions from the engine's values to SVG."""

from widgets.draw.charts import chart
from widgets.draw.scene import Chances, Targets
from widgets.draw.small import card_row, emblem
from widgets.draw.whole import table
from widgets.draw.words import describe

__all__ = ["Chances", "Targets", "card_row", "chart", "describe", "emblem", "table"]
