"""Short ways to write a recipe in a test."""

import kit


def text(steps="{ deal = 5 }", keys=""):
    return f'version = 1\nname = "Ours"\nsteps = [{steps}]\n{keys}'


def game(steps="{ deal = 5 }", keys="", **house_rules):
    return kit.recipe(text(steps, keys), **house_rules)
