"""Questions beside their table: endless drills, and predicting how a hand comes out."""

from widgets.screens.quiz.drilling import Drills
from widgets.screens.quiz.predicting import Predict

__all__ = ["Drills", "Predict"]
