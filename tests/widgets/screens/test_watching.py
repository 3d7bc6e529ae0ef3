"""The walk-through's summed betting, its lights, its seeds, and what survives a reload."""

import re
from xml.etree.ElementTree import fromstring

import pytest

import kit
from kit.teaching.examples import titles
from tests.markup import offered, parse, reload, sentence, with_class, words
from widgets import PlayTable, Walkthrough
from widgets.screens.walkthrough import betting_runs, summed_up

HI_LO = [kit.SlotMachine(hi_lo=True), kit.CrissCross(hi_lo=True, centre_wild=True)]


def slots():
    return Walkthrough(kit.SlotMachine(), 4, 3)


def shown(screen, cls):
    return [words(node) for node in with_class(parse(screen.render()), cls)]


def follow(screen, game):
    screen.apply(lambda state: state.under_new_rules(game))
    screen.reflect()


def told(screen):
    """The sentences from here to the end."""
    sentences = [sentence(screen)]
    while screen.step < screen.last_step:
        screen.handle("next")
        sentences.append(sentence(screen))
    return sentences


@pytest.mark.parametrize(
    ("choices", "says"),
    [
        ("check, check, check, check", "Four players check."),
        (
            "check, bet 2, call, fold, call",
            "Ben bets 2; Ann and Cleo call; Dev folds. The pot is now 10 chips.",
        ),
        (
            "bet 2, raise 4, fold, fold, call",
            "Ann bets 2; Ben raises to 4; Ann calls; Cleo and Dev fold. The pot is now 12 chips.",
        ),
        (
            "bet 2, raise 4, raise 6, call, call, call",
            "Ann bets 2; two raises take it to 6; Ann, Ben and Dev call; Dev is all-in. "
            "The pot is now 28 chips.",
        ),
    ],
)
def test_a_run_of_betting_in_one_sentence(choices, says):
    play = kit.CrissCross().start(4, seed=1, stacks=[100, 100, 100, 7])
    for choice in choices.split(", "):
        play = play.choose(choice)
    (run,) = betting_runs(play.steps)
    assert summed_up(play.steps[run.start : run.stop]).text == says


def test_folding_instead_of_declaring_is_not_betting():
    play = kit.IronCross().start(4, seed=1).choose("fold").choose("fold")
    assert betting_runs(play.steps) == []


def test_each_run_is_one_step_and_the_count_and_slider_agree():
    screen = slots()
    sentences, steps = told(screen), screen.play.steps
    bets = ("check", "call", "bet", "raise", "fold")
    others = [step.text for step in steps if step.kind not in bets]
    others[:3] = [" ".join(others[:3])]  # the two blinds and the deal
    assert [text for text in sentences if text in others] == others
    assert len(sentences) == len(others) + 4  # a round before the board, and one for each column
    for place in len(sentences), 4, 1:
        screen.handle("slide", str(place))
        assert sentence(screen) == sentences[place - 1]
        assert shown(screen, "kt-count") == [f"Step {place} of {len(sentences)}"]


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_it_opens_on_cards_and_every_bet_shows_what_came_before(game):
    screen = Walkthrough(game())
    assert len(shown(screen, "kt-card")) >= 4 and shown(screen, "kt-count")[0].startswith("Step 1 ")
    screen.handle("every_bet", "on")
    assert sentence(screen) == screen.play.steps[0].text


def test_every_bet_opens_the_run_on_show_and_closes_it_again():
    screen = slots()
    screen.handle("slide", "2")
    summary = sentence(screen)
    screen.handle("every_bet", "on")
    assert sentence(screen) == "Cleo calls 2."
    screen.handle("every_bet", "off")
    assert sentence(screen) == summary


@pytest.mark.parametrize("step", [3, 4, 6])
def test_a_step_asked_for_by_number_is_that_very_step(step):
    by_trait, by_link = slots(), slots()
    by_trait.step = step
    by_link.handle("open", f"#watch={by_trait.moment.code}")
    for screen in by_trait, by_link, reload(by_trait, slots()):
        assert told(screen)[: 8 - step] == [
            seen_step.text for seen_step in screen.play.steps[step:8]
        ]


def test_the_way_on_is_offered_only_at_the_last_step():
    screen = slots()
    assert not shown(screen, "kt-onward")
    told(screen)
    assert len(shown(screen, "kt-onward")) == len(shown(screen, "kt-main")) == 1


@pytest.mark.parametrize("game", [*(game() for game in kit.GAMES.values()), *HI_LO], ids=repr)
def test_a_named_hand_lights_its_cards_and_one_line(game):
    named = 0
    for seed in range(8):
        play = game.start(4, seed, deals=1).finish(kit.BOTS["reckless" if seed % 3 else "steady"])
        screen = Walkthrough(play)
        screen.resize("wide" if seed % 2 else "narrow")
        screen.seat = seed % 4 or None
        for number, step in enumerate(play.steps):
            if step.facts.get("hand") or step.kind == "lowest":
                screen.step = number
                picture, _ = screen.drawn(screen.moment.view, screen.shown_step)
                root, named = fromstring(picture), named + 1
                lit = [card for card in with_class(root, "kt-card") if with_class(card, "kt-lit")]
                assert lit, step.text
                assert {card.get("data-card") for card in lit} == {*map(repr, step.spotlight.cards)}
                assert len(with_class(root, "kt-line")) == bool(game.layout.lines)
    assert named >= 8


def test_a_tie_on_two_lines_lights_only_one():
    plays = (HI_LO[0].start(4, seed).finish(kit.BOTS["reckless"]) for seed in range(200))
    play, step = next(
        (play, number)
        for play in plays
        for number, step in enumerate(play.steps)
        if len(set(step.spotlight.lines)) > 1
    )
    screen = Walkthrough(play)
    screen.step = step
    assert len(shown(screen, "kt-line")) == 1


CHANGES = [("rule", "wild=2"), ("players", "5"), ("deals", "3")]


@pytest.mark.parametrize("make", [Walkthrough, PlayTable])
def test_a_change_to_the_table_is_a_new_deal_except_from_code(make):
    screen = make(kit.SlotMachine(), 4, 3)
    screen.game = kit.SlotMachine(hi_lo=True)
    assert screen.play.setup.seed == 3
    for change in *CHANGES, None:
        seed = screen.play.setup.seed
        screen.handle(*change) if change else follow(screen, kit.SlotMachine())
        assert screen.play.setup.seed != seed


def test_a_typed_seed_is_kept_until_a_new_deal_is_asked_for():
    screen = slots()
    screen.handle("seed", {"seed": "77"})
    for change in CHANGES:
        screen = reload(screen, slots())
        screen.handle(*change)
        assert screen.play.setup.seed == 77
    screen.handle("deal")
    dealt = screen.play.setup.seed
    screen.handle("players", "3")
    assert 77 != dealt != screen.play.setup.seed


def test_one_seat_is_not_told_the_seed_and_could_not_search_for_it():
    screen = Walkthrough(kit.Bingo(), seed=987654)
    assert "987654" in screen.render()
    assert "987654" not in screen.handle("seat", "1")
    seeds = []
    for _ in range(3):
        screen.handle("deal")
        seeds.append(screen.play.setup.seed)
    assert max(seeds) > 1_000_000


@pytest.mark.parametrize("game", [kit.SlotMachine, kit.ScrewYourNeighbor])
def test_a_special_case_keeps_its_note_and_the_way_back_after_a_reload(game):
    screen = Walkthrough(game())
    screen.handle("players", "6")
    own = screen.play
    screen.handle("case", titles(game())[-1])
    screen.handle("next")
    again = reload(screen, Walkthrough(game()))
    assert again.render() == screen.render() and shown(again, "kt-aside")
    again.handle("case", "")
    assert again.play == own and not shown(again, "kt-aside")


def test_new_house_rules_leave_a_special_case_for_the_learners_table():
    screen = Walkthrough(kit.SlotMachine(), 5, example="Hi-lo")
    follow(screen, kit.SlotMachine(wild="2"))
    assert (screen.example, len(screen.play.chips)) == (None, 5)


@pytest.mark.parametrize("action", [("slide", "4"), ("every_bet", "on")])
def test_how_betting_is_shown_survives_a_reload(action):
    screen = slots()
    screen.handle(*action)
    assert told(reload(screen, slots())) == told(screen)


def test_a_link_carries_a_screens_own_parts_and_still_opens(monkeypatch):
    screen, other = slots(), slots()
    monkeypatch.setattr(type(screen.state), "link_parts", lambda _: {"against": "a b&c"})
    screen.handle("next")
    assert offered(screen, "share")
    link = re.search(r'data-link="([^"]*)"', screen.handle("share"))[1].replace("&amp;", "&")
    assert link == f"#watch={screen.moment.code}&against=a+b%26c"
    other.handle("open", link)
    assert other.moment == screen.moment


def test_a_side_pots_repeated_hands_are_passed_over():
    play = kit.SlotMachine().start(3, seed=1, stacks=[3, 100, 100])
    while play.decision:
        play = play.choose(
            next(option for option in ("bet 2", "call", "check") if option in play.decision.options)
        )
    repeats = [number for number, step in enumerate(play.steps) if step.facts.get("again")]
    screen = Walkthrough(play)
    assert repeats and not set(repeats) & set(screen.stops)
    screen.step = repeats[0]
    assert sentence(screen) == play.steps[repeats[0]].text
