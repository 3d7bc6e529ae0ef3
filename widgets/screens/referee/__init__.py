"""Who won last night? Enter the cards, and get the verdict or the odds."""

from widgets.screens.referee.screen import Referee

__all__ = ["Referee"]
