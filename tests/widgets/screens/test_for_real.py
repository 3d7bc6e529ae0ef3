"""The phone beside a real deck."""

import json

import pytest

import kit
from tests.markup import offered, parse, sentence, text_of, with_class, words
from widgets.screens import device
from widgets.screens.for_real.page import ForRealScreen
from widgets.screens.referee.screen import RefereeScreen
from widgets.screens.screen import STARTED_AFRESH


def do(screen, action, value=""):
    screen.handle(action, value)
    assert not screen.notice
    return screen


def night(slug, names="Ann, Ben, Cleo"):
    screen = do(do(ForRealScreen(), "join", {"names": names}), "game", slug)
    return do(screen, "start")


def answer(screen, *seats):
    do(screen, "skip")
    for seat in seats:
        do(screen, "pick", str(seat))
    return do(screen, "say", "" if seats else "nobody")


def tab(screen):
    return [seat.chips for seat in screen.sitting.table.seats], screen.sitting.table.pot


def payments(screen):
    (shown,) = with_class(parse(do(screen, "view", "settle").render()), "kt-payments")
    return [" ".join(words(it).split()) for it in shown]


def reopened(screen):
    again = ForRealScreen()
    again.from_device(json.loads(json.dumps(screen.for_device())))
    return again


@pytest.mark.parametrize("slug", kit.GAMES)
def test_every_game_is_prompted_to_its_end_and_a_reload_keeps_the_place(slug):
    screen = night(slug, "Ann, Ben, Cleo, Dev")
    for _ in range(40):
        if screen.sitting.table.hand_number:
            break
        assert sentence(screen) and "??" not in sentence(screen)
        assert reopened(screen).render() == screen.render()
        if offered(screen, "say"):
            answer(screen, 0)
        else:
            do(screen, "hand" if "Next hand" in screen.render() else "next")
    assert "hand 2. Ann deals" in text_of(screen.render())


def test_losers_match_the_pot_until_the_final_hand():
    screen = answer(answer(night("iron-cross"), 0, 1, 2), 0)
    assert tab(screen) == ([2, -4, -4], 6)
    do(screen, "view", "settle")
    assert "still holds 6 chips" in sentence(screen)
    answer(answer(do(do(screen, "view", "deal"), "final"), 1, 2), 1)
    assert tab(screen) == ([2, 5, -7], 0) and screen.sitting.is_over
    assert payments(screen) == ["Cleo pays Ann 2 chips.", "Cleo pays Ben 5 chips."]


def test_a_player_alone_who_loses_to_the_board_matches_the_pot():
    assert tab(answer(answer(night("iron-cross"), 2))) == ([-1, -1, -4], 6)


def test_the_last_neighbor_with_chips_takes_the_pot():
    screen = night("screw-your-neighbor")
    for _ in range(3):
        answer(screen, 0, 2)
    assert screen.sitting.is_over
    assert payments(screen) == ["Ann pays Ben 3 chips.", "Cleo pays Ben 3 chips."]


def test_counts_that_do_not_add_up_say_by_how_much():
    screen = do(night("bingo"), "buy", {"person": "1", "chips": "50"})
    counts = {"count-0": "230", "count-1": "20", "count-2": "96"}
    do(do(screen, "view", "settle"), "count", counts)
    assert "4 chips too few" in sentence(screen)
    do(screen, "count", counts | {"count-2": "100"})
    assert payments(screen) == ["Ben pays Ann 130 chips."]


def test_every_entry_can_be_undone_and_so_can_a_new_night():
    screen = answer(answer(night("iron-cross"), 0, 1), 0)
    whole = screen.log
    assert do(reopened(do(screen, "new")), "undo").log == whole
    do(screen, "undo")
    assert tab(do(do(screen, "undo"), "undo")) == ([0, 0, 0], 0)
    for _ in range(4):
        do(screen, "undo")
    assert screen.evening.names == () and not offered(screen, "undo")


def test_a_double_tap_passes_the_deal_once():
    screen = do(do(do(night("bingo"), "next"), "hand"), "hand")
    assert screen.sitting.table.hand_number == 1


def test_a_refusal_loses_nothing_and_names_stay_text():
    screen = night("pick-a-partner", "<b>Al</b>, Ben, Cleo, Dev")
    assert "<b>Al" not in screen.render()
    before = screen.log
    screen.handle("join", {"names": "Eve, Ben"})
    assert "Ben" in screen.notice and screen.log == before


def test_the_first_version_of_a_night_opens():
    entries = ["join Ann", "join Ben", night("iron-cross", "Ann, Ben").log[-1], "say 0 1", "say 1"]
    assert entries[2] == "game iron-cross 1 0 1"
    record = {"version": 1, "entries": entries, "view": "deal", "at": 0, "game": "iron-cross"}
    screen = ForRealScreen()
    screen.from_device({device.NIGHT: record})
    assert tab(screen) == ([-3, 1], 2)


@pytest.mark.parametrize("record", [7, {"version": 2}, {"version": 1, "entries": ["say 9"]}])
def test_a_damaged_night_starts_afresh(record):
    screen = ForRealScreen()
    screen.from_device({device.NIGHT: record})
    assert screen.notice == STARTED_AFRESH and screen.log == ()


def test_the_referee_is_told_the_pot_and_moves_on_with_the_deal():
    screen, referee = night("iron-cross"), RefereeScreen()
    referee.from_device(screen.for_device())
    assert referee.sheet.pot() == 3
    do(referee, "edit", {"hand-0": "As Ks Qs Js"})
    do(do(answer(screen, 0, 1, 2), "pick", "0"), "say")
    referee.from_device(do(screen, "final").for_device())
    assert referee.sheet["hand-0"] and referee.sheet.pot() == 3, "What was entered is kept."
    position = do(referee, "fresh").sheet.position()
    assert (position["pot"], position["final"]) == (6, True)
    assert position["names"] == ["Ben", "Cleo", "Ann"]


def test_the_referee_is_told_who_has_chips_left():
    screen, referee = answer(night("screw-your-neighbor"), 1), RefereeScreen()
    referee.from_device(screen.for_device())
    shown = referee.sheet.as_shown()
    assert dict(zip(shown["names"], shown["chips"], strict=True)) == {"Ann": 3, "Ben": 2, "Cleo": 3}


def test_where_the_cards_say_who_opens_the_prompt_says_how():
    prompts = night("red-and-black").sitting.prompts
    assert "Bet. The highest total showing bets first." in [it.words for it in prompts]
