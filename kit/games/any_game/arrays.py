"""Odds by the game's own `settle`, a deal at a time. A game's own SCORER is a `FastScorer`."""

from kit.odds import odds
from kit.odds.scorer import Scorer

__all__ = ["SCORER", "odds"]
SCORER = Scorer
