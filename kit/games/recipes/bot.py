"""A recipe's bot."""

from kit.games.recipes.rules import RecipeGame
from kit.parts import Strategy

BOT: Strategy[RecipeGame] = Strategy()
