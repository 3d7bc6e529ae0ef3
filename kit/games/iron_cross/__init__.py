from kit.games.iron_cross.rules import IronCross

__all__ = ["IronCross"]
