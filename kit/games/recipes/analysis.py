"""A recipe's analysis."""

from kit.games.recipes.coach import forecast
from kit.games.recipes.experiments import EXPERIMENTS
from kit.games.recipes.reasons import make_case
from kit.games.recipes.rules import RecipeGame
from kit.games.recipes.scorer import RecipeScorer
from kit.parts import Analysis

ANALYSIS: Analysis[RecipeGame, RecipeScorer] = Analysis(
    RecipeScorer, forecast, make_case, EXPERIMENTS
)
