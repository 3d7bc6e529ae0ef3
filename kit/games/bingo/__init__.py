from kit.games.bingo.rules import Bingo

__all__ = ["Bingo"]
