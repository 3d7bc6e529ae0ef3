from kit.games.criss_cross.rules import CrissCross

__all__ = ["CrissCross"]
