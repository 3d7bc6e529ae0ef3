"""Why: what you hold, what the others suggest, and the sum."""

from collections.abc import Mapping
from typing import NamedTuple

from kit.coach.weighing import Weighing
from kit.engine.steps import Spotlight
from kit.strategy.turn import Turn
from kit.words import capital


class Reason(NamedTuple):
    topic: str
    """'look', 'cards', 'others' or 'sum'."""
    text: str
    light: Spotlight = Spotlight()
    facts: Mapping[str, object] = {}
    """The computed things that the text cites."""


def explain(turn: Turn, weighing: Weighing) -> tuple[str, Reason, tuple[Reason, ...]]:
    """The sentence that stands alone, what to look at first, and the three reasons."""
    light = Spotlight(cards=turn.view.cards)
    reasons = tuple(
        Reason(topic, f"About the {topic}.", light) for topic in ("cards", "others", "sum")
    )
    why = f"{capital(turn.decision.said(weighing.best))}: it is worth the most."
    return why, Reason("look", "Look at your cards.", light), reasons
