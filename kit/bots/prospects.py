"""`prospects.register` teaches the steady bot what a hand is worth in a game of your own."""

from kit.strategy.steady import rough_share as prospects

__all__ = ["prospects"]
