"""Every kind of question has the right answer under every house rule, and makes its point."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import kit
from kit.engine.cards import known
from kit.teaching import drills
from tests.invented import Commons
from tests.kit.teaching.examiner import right_options

SEEDS = range(12)


class Lowball(Commons):
    def claim(self, table, seat):
        return kit.Claim.of(kit.best_low([*table.cards(seat), *table.board]))


def house_games():
    """Each game as it is, with each rule changed by itself, and with a few mixtures."""
    rng = Random(0)
    for kind in kit.GAMES.values():
        rules, game = kind.rules_of_play(), kind()
        yield game
        for name, rule in rules.items():
            others = [value for value in rule.offered if value != rule.default]
            yield from (replace(game, **{name: v}) for v in dict.fromkeys([others[0], others[-1]]))
        for _ in range(4):
            yield kind(**{name: rng.choice(rule.offered) for name, rule in rules.items()})
    yield kit.RedAndBlack(pig=True, pig_may_tie=True)
    yield kit.SlotMachine(hi_lo=True, low_qualifier=8, wild=None, paylines="all")


GAMES = [None, Commons(), *dict.fromkeys(house_games())]


def questions(game, kind, seeds=range(40)):
    return [drills.question(game, seed, kind) for seed in seeds]


def marks(question):
    return map(question.mark, question.options)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_question_is_whole_and_has_the_right_answer(game):
    first = GAMES.index(game) * 1_000  # so that each table brings fresh deals
    count = 1 if game and game.changed_rules else 4
    for kind in drills.kinds(game):
        for question in questions(game, kind, range(first, first + count)):
            assert set(question.right) == right_options(game, question), (kind, question)
            assert set(question.right) < set(question.options)
            assert len(set(question.options)) == len(question.options) <= 8
            assert question.skill == kind and question.rule.number
            assert len({hint.words for hint in question.hints} - {""}) == 2
            assert all(mark.words.endswith((".", "!")) for mark in marks(question))
            cards = known(question.scene.table.slots)
            assert len(set(cards)) == len(cards)
            assert not (question.scene.notes.captions or question.scene.notes.spans)
            assert set(question.scene.notes.tags.values()) <= {"wild"}
            assert not any(s.won is not None for s in question.scene.table.seats)


@pytest.mark.parametrize("game", [g for g in GAMES if not isinstance(g, Commons)], ids=repr)
def test_every_game_has_four_kinds_under_any_rules(game):
    assert len(drills.kinds(game)) >= 4


@pytest.mark.parametrize(
    ("game", "kind", "fault"),
    [
        (kit.SlotMachine(), "paylines", "a row is not a payline"),
        (kit.SlotMachine(paylines="rows"), "paylines", "a column is not a payline"),
        (kit.SlotMachine(), "two-cards", "three private cards"),
        (kit.IronCross(), "arms", "That borrows"),
        (kit.IronCross(), "mix", "only two private cards"),
        (kit.IronCross(), "final", "it is halved"),
        (kit.RedAndBlack(), "lowest", "nearest zero"),
        (kit.Bingo(), "totals", "an ace counts"),
        (kit.Bingo(), "halves", "only the half that you declare"),
        (kit.PickAPartner(), "team-hand", "both shown cards"),
        (kit.ScrewYourNeighbor(), "aces", "lets the ace block"),
        (kit.ScrewYourNeighbor(ace_low=True), "aces", "lets the ace block"),
        (kit.CrissCross(), "arms", "from both the row and the column"),
        (kit.CrissCross(hi_lo=True), "low", "from both the row and the column"),
        (kit.CrissCross(), "mix", "two private cards"),
        (kit.CrissCross(centre_wild=True), "wilds", "with no wilds"),
        (None, "wrapping", "from king to ace to two"),
    ],
)
def test_the_mistake_is_on_offer_and_is_wrong(game, kind, fault):
    for question in questions(game, kind, SEEDS):
        mistaken = {option for option in question.options if fault in question.mark(option).words}
        assert mistaken and mistaken.isdisjoint(question.right)


def test_a_row_that_does_not_pay_is_the_one_lit():
    for question in questions(kit.SlotMachine(), "paylines", SEEDS):
        step = next(mark.scene for mark in marks(question) if "not a payline" in mark.words)
        lit = {place for place, card in enumerate(step.table.board) if card in step.spotlight.cards}
        assert lit in ({0, 1, 2}, {3, 4, 5}, {6, 7, 8})


@pytest.mark.parametrize(("may_tie", "quarters"), [(False, 0), (True, 3)])
def test_a_tied_pig_comes_up_and_follows_the_house_rule(may_tie, quarters):
    asked = questions(kit.Bingo(pig_may_tie=may_tie), "pig")
    tied = [q for q in asked if any("ties the other" in mark.words for mark in marks(q))]
    assert 10 < len(tied) < 30
    assert all(q.right == (f"{q.scene.table.pot * quarters // 4} chips",) for q in tied)


def test_every_game_with_betting_has_side_pots_and_a_seed_still_means_the_same_kind():
    having = {slug for slug, kind in kit.GAMES.items() if "side-pots" in drills.kinds(kind())}
    assert having == set(kit.GAMES) - {"iron-cross", "screw-your-neighbor"}
    asked = [drills.question(kit.Bingo(), seed) for seed in (3, 7, 8)]
    assert [question.skill for question in asked] == ["repeats", "winner", "totals"]
    assert [option.split()[0] for option in asked[0].options] == ["Replace", "Discard", "Leave"]


@pytest.mark.parametrize(
    ("game", "kind", "rule"),
    [
        (None, "lows", "In a low hand"),
        (Lowball(), "winner", "In a low hand"),
        (Lowball(), "payout", "In a low hand"),
        (Commons(), "winner", "Best first"),
        (kit.RedAndBlack(), "lowest", "Lowest means"),
        (kit.SlotMachine(hi_lo=True), "low", "best low hand"),
        (kit.Bingo(), "side-pots", "side pots"),
    ],
)
def test_a_question_cites_the_rule_that_decides_it(game, kind, rule):
    for question in questions(game, kind, range(3)):
        told = question.verdict.steps if question.verdict else ()
        assert all(rule in step.rule.text for step in (question, *told))


def test_equally_good_answers_are_all_right():
    assert any(len(q.right) == 2 for q in questions(kit.IronCross(), "hindsight"))
    assert any(len(q.right) == 2 for q in questions(kit.RedAndBlack(), "leave-out"))


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        (kit.SlotMachine(paylines="all"), "paylines"),
        (kit.SlotMachine(wild=None), "wilds"),
        (kit.SlotMachine(), "low"),
        (kit.RedAndBlack(), "pig"),
        (kit.CrissCross(hole=2), "mix"),
    ],
)
def test_a_kind_that_the_rules_make_untrue_is_dropped(game, kind):
    assert kind not in drills.kinds(game)
    with pytest.raises(kit.RuleError, match=f"no drill called '{kind}'"):
        drills.question(game, 0, kind)


@pytest.mark.parametrize("game", [None, *(kind() for kind in kit.GAMES.values())], ids=repr)
def test_no_place_among_the_options_is_usually_right(game):
    asked = [drills.question(game, seed) for seed in range(80)]
    assert {question.skill for question in asked} == set(drills.kinds(game)) - {"side-pots"}
    for end in (0, -1):
        assert 0.08 < sum(q.options[end] in q.right for q in asked) / len(asked) < 0.5


def test_a_game_with_scoring_of_its_own_gets_only_the_questions_that_trust_its_own_scoring():
    class Twisted(kit.IronCross):
        def payment(self, table):
            return 1

    with pytest.warns(kit.VariantWarning):
        assert list(drills.kinds(Twisted())) == ["winner", "payout"]


def test_a_game_with_no_showdown_says_so():
    class Idle(Commons):
        def hand(self, dealer):
            dealer.tell(self.rules.deal, "Nothing happens.")

    with pytest.raises(kit.RuleError, match="No hand of Commons came to a showdown"):
        drills.question(Idle())


@pytest.mark.parametrize("arguments", [("bingo", 0), (None, -1), (None, "7"), (None, 0, ["order"])])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(kit.KitError):
        drills.question(*arguments)


def test_a_seed_gives_the_same_question_in_any_process_without_numpy():
    script = (
        "import sys, kit; from kit.teaching import drills\n"
        "for game in [None, *(kind() for kind in kit.GAMES.values())]:\n"
        "    for seed in range(9): print(ascii(drills.question(game, seed).form))\n"
        "assert 'numpy' not in sys.modules"
    )
    games = [None, *(kind() for kind in kit.GAMES.values())]
    here = [ascii(drills.question(game, seed).form) for game in games for seed in range(9)]
    assert subprocess.check_output([sys.executable, "-c", script], text=True).splitlines() == here


def test_a_verdict_is_read_out_with_its_chips():
    verdict = kit.IronCross().judge(
        ["As Ks Qs 2d", "8c 8h 3d 4c"], "8d / 5s Js 3h / 8s", ["row", "column"], pot=6
    )
    marks = [[seat.won for seat in step.table.seats] for step in verdict.steps]
    assert marks == [[None, None], [None, None], [None, 6], [-6, 6]]


def test_a_rule_is_shaky_until_it_is_put_right_and_solid_only_without_hints():
    score, standings = drills.Score(), []
    for right, hinted in [
        (False, False),
        (True, False),
        (True, True),
        (True, False),
        (True, False),
    ]:
        score = score.after("arms", right, hinted)
        standings.append(score.standing("arms"))
    assert standings == ["shaky", "getting there", "getting there", "getting there", "solid"]
    assert (score.tally(), score.standing("owes")) == ((4, 5), "new")


def test_shaky_rules_come_up_most_but_never_twice_running():
    score = drills.Score().after("shaky", False).after("solid", True).after("solid", True)
    kinds = ["shaky", "new", "solid", "last"]
    asked = Counter(score.next_kind(kinds, seed, "last") for seed in range(300))
    assert asked["shaky"] > 1.5 * asked["new"] > 3 * asked["solid"] > 0 == asked["last"]
