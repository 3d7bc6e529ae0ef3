"""Sentences are made from a step's fields and the house rules in force."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import kit
from kit.data import number_words, percent
from kit.engine.rules import fill
from kit.engine.verdict import Chance
from kit.engine.words import rounded, signed, to_whole
from tests.kit.stacking import deal
from tests.markup import parse, words
from tests.proof.random_play import played_out, random_rules, random_start
from widgets.paper import rule_card

ACE = kit.Card(48)


@pytest.mark.parametrize(
    ("template", "facts", "sentence"),
    [
        ("{n} {n:,} {n:chips} {n:signed}", {"n": 1200}, "1200 1,200 1,200 chips +1,200"),
        ("{n:word} {n:rank} {n:ranks}", {"n": 4}, "four six sixes"),
        ("Ante {ante}[if cap:, capped][unless cap:, free].", {}, "Ante 2, capped."),
        ("[if ante=2:Two.][if ante=1:One.][if nothing:Never.]", {}, "Two."),
        ("{ante}", {"ante": 9}, "9"),
        ("Gives[ {card}].", {"card": (ACE,)}, "Gives A♠."),
        ("Gives[ {card}].", {"card": (None,)}, "Gives."),
        (
            "{who} [sic] {hand} {n:odd}",
            {"who": "{ante} [if cap:x]"},
            "{ante} [if cap:x] [sic] {hand} {n:odd}",
        ),
    ],
)
def test_blanks_and_brackets(template, facts, sentence):
    assert fill(template, facts, kit.IronCross(ante=2, cap=True)) == sentence


def sheets(game):
    return " ".join([game.tagline, *map(repr, (game.rules, *game.shared_rules))])


def changes():
    for kind in kit.GAMES.values():
        base = kind(**{"hi_lo": True} if "low_qualifier" in kind.rules_of_play() else {})
        for name, rule in kind.rules_of_play().items():
            games = [replace(base, **{name: value}) for value in rule.offered]
            yield pytest.param(games, id=f"{kind.slug}, {name}")


@pytest.mark.parametrize("games", list(changes()))
def test_every_value_of_every_house_rule_reads_differently_and_whole(games):
    texts = [sheets(game) for game in games]
    assert len(set(texts)) == len(games)
    assert not re.search(r"[][{}]|  | [.,:]|\.\.|None|\w\.\w", " ".join(texts))


@pytest.mark.parametrize(
    ("game", "says", "never"),
    [
        (kit.SlotMachine(wild="2"), "twos are wild", "sevens are"),
        (kit.SlotMachine(wild=None), "No card is wild", "counts as any card"),
        (kit.SlotMachine(paylines="rows"), "a row or a diagonal, never a column", "never a row"),
        (kit.SlotMachine(paylines="all"), "one of eight paylines", "never a"),
        (kit.SlotMachine(blinds=(5, 10)), "forced bets of 5 and 10", "1 and 2"),
        (kit.SlotMachine(hi_lo=True, low_qualifier=8), "8 or better", "Any low counts"),
        (kit.SlotMachine(limit="none"), "all that you have", "Three raises"),
        (kit.Bingo(stack=20, ante=5, bet=10), "20 chips. Ante 5. Bet or raise by 10", "100"),
        (kit.Bingo(declare_in_turn=True), "aloud and in turn", "secret"),
        (kit.Bingo(pig_may_tie=True), "shares a half that it ties", "Lose or tie"),
        (kit.RedAndBlack(), "no pig at this table", "Say pig"),
        (kit.RedAndBlack(pig=True), "declare high, low or pig", "no pig"),
        (kit.IronCross(cap=True, ante=5), "antes 5 chips", "This one doesn't"),
        (kit.ScrewYourNeighbor(lives=5), "starts with 5 chips", "3 chips"),
        (kit.ScrewYourNeighbor(ace_low=True), "Aces are lowest", "ace is higher"),
        (kit.ScrewYourNeighbor(heads_up_peek=True), "both may still look", "may not look"),
    ],
    ids=str,
)
def test_a_rule_card_follows_the_house_rules(game, says, never):
    card = words(parse(rule_card(game)).find(".//main/div"))
    assert says in card and never not in card


def test_steps_questions_and_verdicts_cite_the_rules_in_force():
    game = kit.SlotMachine(blinds=(5, 10), paylines="rows", hi_lo=True)
    play = deal(game, ["Ac 2d Kh Qh", "9c 9d 8s 6c"], "3s 4d 5h Jh Td Jc Kc Qs 8d")
    assert "5 and 10" in play.steps[0].rule.text
    play = play.finish(lambda view: view.decision.options[0])
    assert "never a column" in play.verdicts[0].steps[0].rule.text
    assert game.notes(play.table).captions[0].startswith("5-4-3-2-A low")
    assert "aloud" not in kit.Bingo().start(seed=1).decision.rule.text
    assert "wilds" not in kit.BOTS["steady"].describe(kit.SlotMachine(wild=None))


@pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)
def test_every_step_has_a_kind_and_no_figure_or_name_outside_its_fields(kind):
    rng = Random(1)
    for _ in range(25):
        for step in played_out(random_start(random_rules(kind, rng), rng), rng).steps:
            assert step.kind != "note" and not re.search(r"\d|Ann|Ben", step.template), step
            assert step.is_verdict or step.kind not in ("claim", "win", "pay")


def test_a_steps_fields_say_what_happened():
    step = kit.Bingo(limit="none").start(seed=1).choose("bet 17").steps[-1]
    assert (step.kind, step.actor, step.facts["chips"]) == ("bet", 0, 17)


def test_halves_round_up():
    assert [percent(Fraction(9, 16)), percent(0.5625), percent(0.03125)] == ["56.3%"] * 2 + [
        "3.13%"
    ]
    assert [number_words(it) for it in (6.625, -6.625, 2.675, 1e-17)] == [
        "6.63",
        "−6.63",
        "2.68",
        "0",
    ]
    assert [rounded(100 * 0.145, ".0f"), signed(0.125, 2), to_whole(2.5)] == ["15", "+0.13", 3]
    assert str(Chance(9 / 16, 0)) == "56.3%"


def test_no_figure_for_a_reader_is_left_to_pythons_own_rounding():
    root = Path(kit.__file__).parents[1]
    paths = [*root.glob("kit/**/*.py"), *root.glob("widgets/screens/**/*.py")]
    lines = (line for path in paths for line in path.read_text("utf-8").splitlines())
    rounds = re.compile(r":[+,]*\.(\d|{\w+})[f%]}|{[^{}]*\bround\(")
    assert [line for line in lines if rounds.search(line) and "style=" not in line] == []
