"""How chances are found, given a scorer: for a position, and live at any step of a hand."""

from kit.engine.odds import Chance, Odds
from kit.odds.estimate import estimating, odds
from kit.odds.scorer import FastScorer, Scorer
from kit.odds.viewed import Live, live

__all__ = ["Chance", "FastScorer", "Live", "Odds", "Scorer", "estimating", "live", "odds"]
