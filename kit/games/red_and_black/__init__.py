from kit.games.red_and_black.rules import RedAndBlack

__all__ = ["RedAndBlack"]
