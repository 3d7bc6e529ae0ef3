"""How chances are found, given a scorer: for a position, and live at any step of a hand."""

from kit.engine.verdict import Chance, Odds
from kit.odds.estimate import Live, estimating, live, odds
from kit.odds.scorer import FastScorer, Scorer

__all__ = ["Chance", "FastScorer", "Live", "Odds", "Scorer", "estimating", "live", "odds"]
