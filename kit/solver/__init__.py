"""Screw Your Neighbor, solved for one hand from a fresh deck."""

from kit.solver.solution import MOST_PLAYERS, Solution, solve

__all__ = ["MOST_PLAYERS", "Solution", "solve"]
