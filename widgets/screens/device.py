"""What stays on a learner's device, from one visit to the next. It never holds a card."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from kit import Game

Kept: TypeAlias = Mapping[str, Any]
"""JSON values, by `device_key`. The learner can edit them, so they may hold anything."""
NIGHT_KEY, LAST_NIGHT_KEY, TABLE_KEY = "for-real/night", "for-real/last-night", "for-real/table"
"""A night with real cards, the one before it, and who is at its table, for the referee."""


def device_key(game: Game | type[Game] | None, part: str) -> str:
    return f"{game.slug if game else 'basics'}/{part}"
