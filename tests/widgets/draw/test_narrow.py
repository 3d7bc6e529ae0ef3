"""The table on a phone is short, keeps its height, and cuts nothing off."""

import re
from xml.etree.ElementTree import fromstring

import pytest

import kit
from tests.markup import with_class, words
from widgets import draw
from widgets.screens.tabletop import live_chances

GAMES = [
    *(game() for game in kit.GAMES.values()),
    kit.SlotMachine(hi_lo=True, paylines="all"),
    kit.CrissCross(hi_lo=True, hole=5, centre_wild=True),
]


def height_on_a_phone(svg):
    width, height = map(float, re.search(r'viewBox="0 0 (\S+) (\S+)"', svg).groups())
    return height * 359 / width


@pytest.mark.parametrize("game", [*GAMES, kit.recipe("seven-card-stud")], ids=repr)
def test_it_has_one_of_two_heights_at_every_size_and_step_and_for_every_viewer(game):
    for players in game.table_sizes:
        play = game.start(players, seed=players, deals=1).finish(kit.BOTS["steady"])
        heights = {
            round(height_on_a_phone(draw.table(step, you=(None, 0, 1)[number % 3], narrow=True)))
            for number, step in enumerate(play.steps[::-4])
        }
        if players == 4:
            view = play.view(0, play.moves[-1].step)
            odds = draw.table(view.now, you=0, narrow=True, chances=live_chances(view)[0])
            heights.add(round(height_on_a_phone(odds)))
        assert heights == {380 if players <= 4 else 422}


@pytest.mark.parametrize("game", [game for game in GAMES if not game.has_lives], ids=repr)
def test_a_showdown_names_every_hand_at_its_seat(game):
    for seed in range(8):
        step = game.start(4, seed, deals=1).finish(kit.BOTS["reckless"]).steps[-1]
        for narrow, you in (True, None), (True, seed % 4), (False, None):
            root = fromstring(draw.table(step, you=you, narrow=narrow))
            seats = [
                " ".join(map(words, seat.iterfind(".//{*}text")))
                for seat in with_class(root, "kt-seat")
            ]
            assert "…" not in words(root)
            for seat, caption in game.notes(step.table).captions.items():
                for hand in caption.split(" · "):
                    assert hand.partition(",")[0].removeprefix("a ") in seats[seat]


@pytest.mark.parametrize("game", GAMES[-2:], ids=repr)
def test_at_hi_lo_a_seat_is_captioned_with_both_its_hands(game):
    play = game.start(4, seed=3).finish(kit.BOTS["steady"])
    captions = game.notes(play.table).captions
    named = [step for step in play.steps if step.kind in ("claim", "low")]
    assert {step.kind for step in named} == {"claim", "low"}
    for step in named:
        assert step.facts["hand"].split(", using")[0] in captions[step.spotlight.seats[0]]
