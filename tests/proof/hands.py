"""Random hands of every game, across table sizes, short stacks and house rules."""

from collections import Counter
from random import Random

import kit
from tests.proof import invariants
from tests.proof.random_play import played_out, random_rules, random_start
from tests.proof.random_recipes import random_recipe


def evenings(kind):
    """Play and check evenings without end, yielding the tally. One in ten gets the slow checks."""
    rng, tally = Random(f"{kind.slug} 0"), Counter()
    while True:
        play = played_out(random_start(random_rules(kind, rng), rng), rng)
        try:
            invariants.chips_are_conserved(play)
            invariants.no_card_is_made_or_lost(play)
            if tally["evenings"] % 10 == 0:
                tally["pots judged"] += invariants.the_showdown_agrees_with_judge(play)
                invariants.its_code_replays(play)
                invariants.every_step_names_a_rule(play)
                invariants.every_step_is_one_true_sentence(play)
        except Exception as error:
            error.add_note(f"To see it: kit.load({play.code!r})")
            raise
        tally.update(evenings=1, hands=play.table.hand_number, choices=len(play.moves))
        yield tally


def play_hands(kind, count):
    return next(tally for tally in evenings(kind) if tally["hands"] >= count)


def run(count=100_000):
    """Play so many hands of each game, a tenth as many of each recipe, and some of odd recipes."""
    for kind in kit.GAMES.values():
        yield kind.title, play_hands(kind, count)
    for kind in map(type, map(kit.recipe, kit.RECIPES)):
        yield kind.title, play_hands(kind, count // 10)
    odd = (type(kit.recipe(random_recipe(Random(seed)))) for seed in range(count // 20))
    yield "Odd recipes", sum((play_hands(kind, 20) for kind in odd), Counter())
