"""What a recipe's lab asks, which follows from its halves, its wilds and its steps."""

from collections.abc import Iterator

from kit.engine.cards import SUIT_NAMES
from kit.engine.recipes import PARTING, Verb
from kit.engine.scoring import Half
from kit.engine.words import capital, spelled
from kit.games.recipes.rules import RecipeGame
from kit.games.recipes.sheet import hand_sizes
from kit.teaching.labs import Belief

PLAYERS = 4
CHANGING = (Verb.DRAW, Verb.PASS)


def enough(game: RecipeGame, half: Half) -> str:
    """What players take to be enough for a half: one of the labels of its experiment."""
    if half.suit is not None:
        return "the two" if half.is_low else "the ace"
    if half.is_low:
        return "seven high"
    return "two pair" if max(hand_sizes(game.plan)) == 5 else "high card"


def _saying(game: RecipeGame, half: Half) -> str:
    if half.suit is not None:
        return f"It takes {enough(game, half)} of {SUIT_NAMES[half.suit]} to win with a card."
    if half.is_low:
        return f"It takes a low of {enough(game, half)}, or better, to win."
    return f"{capital(enough(game, half))} is usually enough to win."


def recipe_beliefs(game: RecipeGame) -> list[Belief]:
    return list(_beliefs(game))


def _beliefs(game: RecipeGame) -> Iterator[Belief]:
    plan, players = game.plan, game.size_near(PLAYERS)
    assumes = f"{capital(spelled(players))} players, and everybody stays in."
    if plan.having(*PARTING):
        assumes += " Each keeps their most promising cards."

    def belief(title: str, saying: str, question: str, tested_by: str) -> Belief:
        return Belief(title, saying, question, players, assumes, tested_by)

    for half, tested_by in zip(game.halves, ("WhatWins", "WhatWinsSecond"), strict=False):
        prize = f"the {half.name} half" if game.splits_pot else ""
        title, question = f"What wins {prize}".strip(), f"What usually wins {prize}".strip()
        yield belief(title, _saying(game, half), f"{question}?", tested_by)
    has_hands = any(half.suit is None for half in game.halves)
    if game.has_wilds and has_hands:
        saying = "The same hands win, with wild cards or without."
        yield belief("The wild cards", saying, "What do the wilds do to the winning hand?", "Wilds")
    if plan.having(*CHANGING) and has_hands:
        saying = "Changing cards hardly changes what wins."
        yield belief("Changing cards", saying, "How much better do the hands get?", "Changing")
    if plan.use and has_hands and game.layout.places:
        title = f"Exactly {spelled(plan.use)}"
        saying = f"It seldom matters that you must use exactly {spelled(plan.use)} of your cards."
        yield belief(title, saying, "How often would any mix give another result?", "AnyMix")
    if game.splits_pot and not game.declarations:
        saying = "Hardly anyone wins the whole pot."
        yield belief("Both halves", saying, "How often does one player take it all?", "Scoops")
