"""Pure functions from the engine's values to SVG."""

from kit.teaching.scene import Chances, Targets
from widgets.draw.charts import chart
from widgets.draw.tables import card_row, describe, emblem, scene, table

__all__ = ["Chances", "Targets", "card_row", "chart", "describe", "emblem", "scene", "table"]
