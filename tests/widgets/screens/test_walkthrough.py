import re

import pytest

import kit
from kit.engine.rules import value_words
from tests.markup import cards_named, offered, parse, sentence, with_class, words
from widgets import FirstChoice, HandRanks, Walkthrough
from widgets.hosts.lessons import LESSONS

GAMES = list(kit.GAMES.values())


@pytest.mark.parametrize("game", GAMES)
def test_each_step_shows_its_sentence_and_its_rule(game):
    screen = Walkthrough(game(), deals=1)
    screen.handle("every_bet", "on")
    for step in screen.play.steps:
        rule = words(with_class(parse(screen.render()), "kt-rule")[0])
        assert sentence(screen) == step.text
        assert rule.startswith(step.rule.label)
        assert step.rule.tradition in rule and step.rule.ruling in rule
        screen.handle("next")
    screen.handle("back")
    assert sentence(screen) == screen.play.steps[-2].text


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_and_table_size_can_be_switched_to_in_mid_hand(game):
    screen = Walkthrough(game(), deals=1)
    for name, rule in game.rules_of_play().items():
        for value in rule.offered:
            screen.handle("step", "4")
            screen.handle("rule", f"{name}={value_words(value)}")
            assert (getattr(screen.game, name), screen.moment.step) == (value, 0)
    screen.handle("seat", "3")
    for size in game.table_sizes:
        screen.handle("players", str(size))
        assert (len(screen.play.chips), screen.notice) == (size, "")


@pytest.mark.parametrize("game", GAMES)
def test_a_seats_view_names_only_cards_that_it_has_seen(game):
    screen = Walkthrough(game(), deals=1)
    screen.handle("seat", "1")
    for _ in screen.stops:
        step = screen.play.steps[screen.shown_moment.step]
        stand_ins = {card for _, card in step.spotlight.became}
        assert cards_named(screen.render()) <= step.table.face_up | step.seen[1] | stand_ins
        screen.handle("next")


@pytest.mark.parametrize("game", GAMES)
def test_odds_show_only_behind_their_switch(game):
    screen = Walkthrough(game(), deals=1)
    screen.handle("step", str(screen.play.moves[-1].step))
    assert "%" not in words(parse(screen.render()))
    table = with_class(parse(screen.handle("odds", "on")), "kt-table")[0]
    assert words(table).count("%") >= 2 + len(screen.game.layout.lines or screen.game.declarations)


def test_autoplay_runs_to_the_end_and_stops():
    screen = Walkthrough(kit.IronCross())
    assert not offered(screen, "tick")
    screen.handle("autoplay")
    for _ in screen.stops[1:]:
        assert offered(screen, "tick")
        screen.handle("tick")
    assert (screen.moment.step, offered(screen, "tick")) == (screen.last_step, [])


def test_a_seed_deals_its_hand_and_a_bad_one_changes_nothing():
    screen = Walkthrough(kit.IronCross())
    screen.handle("seed", {"seed": " 77 "})
    dealt = screen.moment
    assert dealt.play == kit.IronCross().start(4, 77).finish(kit.BOTS["steady"])
    for bad in "lucky", "-1", "9" * 25, "²":
        screen.handle("seed", {"seed": bad})
        assert "must be a whole number" in screen.notice
        assert screen.moment == dealt


def test_a_new_deal_after_an_example_returns_to_the_learners_table():
    screen = Walkthrough(kit.SlotMachine(wild="2"), players=5, example="Hi-lo")
    assert screen.game.hi_lo
    screen.handle("deal")
    assert (screen.game, len(screen.play.chips)) == (kit.SlotMachine(wild="2"), 5)


def test_wrong_arguments_are_named():
    with pytest.raises(kit.RuleError, match="Give a game"):
        Walkthrough("bingo")
    with pytest.raises(kit.ChoiceError, match="A failed pig"):
        Walkthrough(kit.Bingo, example="A flying pig")


@pytest.mark.parametrize("game", GAMES)
def test_the_first_choice_is_answered_and_then_explained(game):
    screen = FirstChoice(game())
    advice = kit.advise(screen.play.view(screen.seat))
    assert set(offered(screen, "choose")) == set(screen.play.decision.sensible)
    assert "Coach" not in screen.render()
    screen.handle("choose", advice.best)
    assert sentence(screen).startswith("You chose")
    assert offered(screen, "coach")
    page = words(parse(screen.handle("coach")))
    assert "The coach would do the same." in page and advice.why in page
    asked = screen.play
    screen.handle("deal")
    assert screen.play != asked and offered(screen, "choose")


def test_the_ladder_has_every_category_in_order_and_a_typo_is_named():
    screen = HandRanks()
    rungs = [words(rung.find(".//b")) for rung in parse(screen.render()).find(".//ol")]
    names = reversed(kit.engine.hands.CATEGORIES)
    assert rungs == [f"{n}. {name.capitalize()}" for n, name in enumerate(names, 1)]
    assert screen.high.description == "a royal flush"  # as the opening lesson says
    screen.handle("try", {"cards": "As Ks Qs Js 1s", "wild": ""})
    assert "'1s' is not a card" in screen.notice


@pytest.mark.parametrize("kind", kit.GAMES.values())
def test_a_lessons_hand_comes_to_a_showdown_under_each_house_rule(kind):
    (lesson,) = LESSONS.glob(f"*-{kind.slug}.ipynb")
    players, seed = re.search(
        r"Walkthrough\(ours, players=(\d+), seed=(\d+)", lesson.read_text("utf-8")
    ).groups()
    for name, rule in kind.rules_of_play().items():
        for value in rule.offered[0], rule.offered[-1]:
            screen = Walkthrough(kind(), int(players), int(seed), deals=1)
            screen.game = kind(**{name: value})
            assert {"showdown", "claim"} & {step.kind for step in screen.play.steps}, (name, value)


def test_a_deal_that_new_rules_would_fold_out_gives_way_unless_its_seed_was_typed():
    game = kit.SlotMachine(hi_lo=True, wild="Q")
    seed = next(
        number
        for number in range(200)
        if len(game.start(3, number).finish("steady").table.live) == 1
    )
    lessons, typed = (Walkthrough(kit.SlotMachine(), 3, seed) for _ in range(2))
    lessons.game = game
    assert "showdown" in [step.kind for step in lessons.play.steps]
    typed.handle("seed", {"seed": str(seed)})
    typed = typed.state.under_new_rules(game)
    assert (typed.game, typed.play.setup.seed) == (game, seed)


@pytest.mark.parametrize("game", [kit.IronCross(), kit.ScrewYourNeighbor(), kit.recipe("razz")])
def test_dark_marks_are_explained_only_while_a_card_has_one(game):
    screen, explained = Walkthrough(game, players=3, deals=1), set()
    for seat in None, 0:
        for step in range(0, screen.last_step + 1, 2):
            screen.seat, screen.step = seat, step
            page = screen.render()
            is_marked = bool(re.search(r'h5q7 0 7 7v5z|fill="#dfe7fa"', page))
            assert ("A dark corner or edge" in page) == is_marked
            explained.add(is_marked)
    assert explained == {False, True}
