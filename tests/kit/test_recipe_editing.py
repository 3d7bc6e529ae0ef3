"""Writing a recipe, and changing one so that it can always be played."""

import random
from dataclasses import replace

import pytest

from kit import RECIPES, RuleError
from kit.engine.cards import DECK
from kit.engine.recipes import Verb, read_recipe, write_recipe
from kit.engine.scoring import Half, WildRule
from kit.engine.table import Layout
from kit.games.recipes.editing import OWN_SHAPE, Draft
from tests.markup import AWKWARD_NAMES
from tests.proof.random_recipes import random_recipe

AWKWARD = [*AWKWARD_NAMES, "back\\slash \\u0041 \\", '""" # = [lines]', "“curly” ’", "name"]


def draft(steps, keys=""):
    return Draft.of(f'version = 1\nname = "Ours"\nsteps = [{steps}]\n{keys}')


def stock(slug):
    return Draft.of(RECIPES[slug])


@pytest.mark.parametrize("slug", RECIPES)
def test_a_stock_recipe_is_written_as_it_reads(slug):
    plan = stock(slug).plan
    assert read_recipe(write_recipe(plan)) == plan


def test_the_text_is_as_tidy_as_the_kits_own():
    for slug in "baseball", "tic-tac-toe", "spit-in-the-ocean":
        assert write_recipe(stock(slug).plan) == RECIPES[slug]


def test_odd_recipes_with_awkward_words_are_written_as_they_read():
    rng = random.Random(1)
    for card in DECK * 4:
        plan, words = read_recipe(random_recipe(rng)), rng.choice(AWKWARD)
        lines = dict(zip([words[:40].strip(), "b", "c"], plan.layout.lines.values(), strict=False))
        plan = replace(
            plan, name=words[:100], tagline=words, also_called=words, note=words,
            layout=Layout(plan.layout.grid, lines),
            wild=plan.wild._replace(cards=plan.wild.cards | {card}),
        )  # fmt: skip
        again = read_recipe(write_recipe(plan))
        assert (again, again.fingerprint) == (plan, plan.fingerprint)


def test_a_change_brings_what_it_needs_and_says_so():
    declared, said = stock("five-card-draw").with_new_step(4, "high-low")
    assert declared.plan.halves == (Half(), Half(is_low=True)) and "split" in said[0]
    plain, said = declared.with_halves((Half(),))
    assert not plain.plan.having(Verb.DECLARE) and "nobody declares" in said[0]

    guts, said = stock("texas-holdem").with_matching(True)
    assert guts.plan.losers_match and not guts.plan.has_blinds and len(said) == 3
    blinds, said = guts.with_blinds(True)
    assert blinds.plan.has_blinds and not blinds.plan.losers_match and len(said) == 2

    bare, said = stock("tic-tac-toe").with_step_removed(1)
    assert {step.verb for step in bare.plan.steps} == {Verb.DEAL, Verb.BET} and said

    stud = draft('{deal=1}, {deal=1, up=true}, {bet="showing"}', 'extra=4\nwild="after Q"\nuse=2')
    down, said = stud.with_step_removed(1)
    assert down.plan == draft('{deal=1}, {bet="left"}', "use=1").plan and len(said) == 4


def test_the_kits_words_go_with_the_first_change_and_anybody_elses_stay():
    plan = stock("baseball").with_wild(WildRule()).draft.plan
    assert (plan.name, plan.tagline, plan.note) == ("Our Baseball", "", "")
    assert draft("{deal=2}", 'note="Hi"').with_use(1).draft.plan.note == "Hi"


def test_a_turn_follows_its_cards_when_others_are_laid_before_them():
    more = draft("{deal=2}, {lay=2}, {turn=[1]}").with_new_step(1, "lay").draft
    assert more.plan.steps[-1].places == (2,)


def test_a_recipes_own_layout_comes_back_whole():
    own = draft("{deal=2}, {lay=4}", 'layout="3 . 0 / . 1 2"\nlines={bend=[3, 1, 0], tip=[3]}')
    fewer = own.with_step(1, count=2).draft
    assert fewer.plan.layout == Layout(". . 0 / . 1 .", {"bend": (1, 0)})
    more = fewer.with_step(1, count=5).draft
    assert more.plan.layout.lines == {"bend": (3, 1, 0, 4), "tip": (3, 4)}
    assert more.with_step(1, count=4).draft.plan == own.plan
    assert more.with_shape("A square").draft.with_shape(OWN_SHAPE).draft.plan == own.plan


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda: draft("{deal=2}").with_step_removed(0), "one deal must stay"),
        (lambda: stock("lowball").with_step_moved(0, 1), "A deal must come first"),
        (lambda: stock("anaconda").with_step(0, count=2), "can't pass 3 cards if they have only 2"),
        (lambda: draft("{deal=1}").with_new_step(1, "discard"), "must keep one"),
        (lambda: stock("omaha").with_step(0, count=8), "more than 12 cards"),
        (lambda: draft("{deal=12}").with_new_step(1, "deal"), "more than 12 cards"),
        (lambda: draft("{deal=9}, {draw=7}" + ", {draw=9}" * 3).with_step(1, count=8), "One deck"),
        (lambda: draft("{deal=1}" + ', {bet="left"}' * 39).with_new_step(1, "bet"), "40 steps"),
        (lambda: stock("omaha").with_extra(2), "Deal a card face up first"),
        (lambda: stock("razz").with_new_step(2, "turn"), "must be laid face down"),
        (lambda: draft("{deal=2}, {lay=1}, {turn=[0]}").with_step_moved(2, 1), "must be laid"),
        (lambda: stock("lowball").with_step(1, way="showing"), "No player has a card showing"),
        (lambda: stock("stud-hi-lo").with_new_step(2, "high-low"), "already"),
    ],
)
def test_a_change_that_cannot_be_played_is_refused_in_a_hosts_words(change, words):
    with pytest.raises(RuleError, match=words):
        change()
