"""`habit.register` teaches the steady bot to choose in a game of your own."""

from kit.strategy.steady import steady_choice as habit
from kit.strategy.steady import wager
from kit.strategy.turn import Turn

__all__ = ["Turn", "habit", "wager"]
