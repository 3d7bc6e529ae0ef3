"""What teaches a recipe. All of it is derived from the recipe, when it is first wanted."""

from kit.games.recipes.beliefs import recipe_beliefs
from kit.games.recipes.drills import drills
from kit.games.recipes.examples import events, examples, sample
from kit.games.recipes.levels import levels
from kit.games.recipes.tab import tab
from kit.parts import Lessons

LESSONS = Lessons(levels, drills, examples, sample, recipe_beliefs, events=events, tab=tab)
