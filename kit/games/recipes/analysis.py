"""A recipe's analysis."""

from kit.games.recipes.rules import RecipeGame
from kit.odds.scorer import Scorer
from kit.parts import Analysis

ANALYSIS: Analysis[RecipeGame, Scorer[RecipeGame]] = Analysis()
