"""What a subclass inherits, and what it may not."""

import pytest

import kit
from kit.course import drills, examples
from kit.course.labs import beliefs
from kit.odds.scorer import FastScorer, scorer_for
from widgets.paper import rule_card
from widgets.screens.settings import changed_rules_in_words

every_game = pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)


def parts_of(game):
    play = game.start(seed=1)
    view = play.view(play.decision.seat)
    return {
        "drills": drills.kinds(game),
        "lab": beliefs(game),
        "examples": examples.titles(game),
        "sample": examples.sample(game),
        "fast odds": isinstance(scorer_for(game, view.table), FastScorer),
        "coach": kit.advise(view).assumes,
        "steady": kit.BOTS["steady"].describe(game),
    }


def lost(kind, **changes):
    theirs, ours = parts_of(kind()), parts_of(type("Ours", (kind,), changes)())
    return {name for name in theirs if ours[name] != theirs[name]}


@every_game
def test_a_subclass_inherits_every_part(kind):
    assert lost(kind) == lost(kind, tagline="Ours.", rules=kit.RuleSheet("Ours")) == set()
    game = type("Ours", (kind,), {})()
    for name in drills.kinds(game):
        assert repr(drills.question(game, 1, name)) == repr(drills.question(kind(), 1, name))
    assert beliefs(game)[0].experiment(game).once(1).step.game == game
    assert {type(it.play.game) for it in examples.examples(game)} == {type(game)}


@every_game
def test_one_that_scores_in_its_own_way_keeps_only_what_cannot_be_wrong(kind):
    def settle(self, table):
        return kind.settle(self, table)

    assert lost(kind, settle=settle) == {
        "drills",
        "lab",
        "examples",
        "sample",
        "fast odds",
        "coach",
    }


@every_game
def test_one_with_other_table_sizes_keeps_its_odds_and_its_coach(kind):
    assert lost(kind, table_sizes=(4,)) == {"drills", "lab", "examples", "sample"}


def test_a_house_rule_that_stands_in_for_part_of_the_scoring_is_a_change():
    class Wilder(kit.SlotMachine):
        wild_rank: int = kit.house_rule(0, "Wild rank, from 0")

    assert not parts_of(Wilder())["fast odds"]


def test_a_scoring_switch_never_makes_the_odds_disagree_with_judge():
    class Switched(kit.RedAndBlack):
        nearest_zero: bool = kit.house_rule(False, "Low is nearest zero")

        def half_claim(self, table, seat, half):
            claim = super().half_claim(table, seat, half)
            return claim._replace(strength=-abs(claim.strength)) if self.nearest_zero else claim

    hands, said = ["Ks Qs Js Tc 9c", "2h 2c 3h 3c Ah"], ["low", "low"]
    for game, shares in (Switched(), (1, 0)), (Switched(nearest_zero=True), (0, 1)):
        assert game.odds(hands, "??", said).share == game.judge(hands, "4d", said).shares == shares


def test_a_subclass_with_other_defaults_has_true_words_and_true_examples():
    class Deuces(kit.SlotMachine):
        wild: str = "2"

    assert "twos are wild" in Deuces.rules.wild.text and "sevens are" not in rule_card(Deuces())
    assert "five fours" in examples.example(Deuces(), "Five of a kind").play.verdicts[0].explanation


def test_a_plain_value_is_a_house_rules_new_default():
    class Deuces(kit.SlotMachine):
        wild = "deuces"
        paylines: str = "rows"

    assert "twos are wild" in Deuces().tagline and Deuces().changed_rules == {}
    assert (Deuces(wild=7).wild, Deuces(paylines="All").paylines) == ("7", "all")
    assert changed_rules_in_words(Deuces()) == [
        "Wild rank: 2",
        "Paylines besides the diagonals: rows",
    ]
    assert kit.SlotMachine().wild == "7"


def test_a_default_beyond_the_parents_limits_must_be_declared():
    class Long(kit.ScrewYourNeighbor):
        lives: int = 30

    assert Long(lives=25).start(2).chips == (25, 25)
    with pytest.raises(kit.RuleError, match="lives must be a whole number from 1 to 20"):
        type("Long", (kit.ScrewYourNeighbor,), {"lives": 30})


@pytest.mark.parametrize("drill", ["aces", "kings"])
def test_a_drills_wrong_answers_follow_a_subclasss_defaults(drill):
    class Ours(kit.ScrewYourNeighbor):
        dealer_wins_ties = True
        snacks: bool = kit.house_rule(False, "Snacks")

    for seed in range(20):
        theirs = drills.question(kit.ScrewYourNeighbor(dealer_wins_ties=True), seed, drill)
        assert repr(drills.question(Ours(snacks=True), seed, drill).shown) == repr(theirs.shown)
