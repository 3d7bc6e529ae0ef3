"""The phone beside a real deck."""

import json
from dataclasses import replace

import pytest

import kit
from tests.markup import offered, parse, sentence, text_of, with_class, words
from widgets import DealForReal, Referee
from widgets.screens.screen import STARTED_AFRESH


def do(screen, action, value=""):
    screen.handle(action, value)
    assert not screen.notice
    return screen


def night(slug, names="Ann, Ben, Cleo"):
    screen = do(do(DealForReal(), "join", {"names": names}), "game", slug)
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
    return [" ".join(words(node).split()) for node in shown]


def reopened(screen):
    again = DealForReal()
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
    screen = do(night("bingo"), "buy", {"buy-person": "1", "buy-chips": "50"})
    counts = {"count-0": "230", "count-1": "20", "count-2": "96"}
    do(do(screen, "view", "settle"), "count", counts)
    assert "4 chips too few" in sentence(screen)
    do(screen, "count", counts | {"count-2": "100"})
    assert payments(screen) == ["Ben pays Ann 130 chips."]


def test_every_entry_can_be_undone_and_so_can_a_new_night():
    screen = answer(answer(night("iron-cross"), 0, 1), 0)
    whole = screen.state.log
    assert do(reopened(do(screen, "new")), "undo").state.log == whole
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
    before = screen.state.log
    screen.handle("join", {"names": "Eve, Ben"})
    assert "Ben" in screen.notice and screen.state.log == before


def chips(screen):
    sitting = screen.sitting
    return {seat.name: seat.chips for seat in sitting.table.seats}, sitting.table.pot


def totals(screen):
    evening = screen.evening
    return {evening.names[person]: evening.result(person) for person in evening.everyone}


def test_a_latecomer_is_dealt_in_while_a_pot_stands():
    screen = answer(answer(night("iron-cross"), 0, 1, 2), 0)
    do(do(do(screen, "view", "setup"), "join", {"names": "Dev"}), "start")
    assert chips(screen) == ({"Ann": 2, "Ben": -4, "Cleo": -4, "Dev": 0}, 6)
    assert "hand 2. Ann deals" in text_of(screen.render())
    answer(answer(screen, 1, 3), 3)
    assert chips(screen) == ({"Ann": 2, "Ben": -10, "Cleo": -4, "Dev": 6}, 6)


@pytest.mark.parametrize(
    "back",
    [lambda screen: do(screen, "start"), lambda screen: do(screen, "view", "deal"), reopened],
    ids=["deal again", "by the tab", "reload"],
)
def test_whoever_is_tapped_out_pays_nothing_and_the_tab_and_a_free_ante_carry_on(back):
    screen = answer(answer(night("iron-cross", "Ann, Ben, Cleo, Dev"), 2), 2)
    screen = do(back(do(do(screen, "view", "setup"), "sit", "1")), "view", "deal")
    assert chips(screen) == ({"Ann": -1, "Cleo": 3, "Dev": -1}, 0)
    assert "Cleo beat the board, so everyone else antes" in " ".join(
        prompt.words for prompt in screen.sitting.prompts
    )
    assert "-1 (sitting out)" in text_of(screen.render()).replace("−", "-")
    answer(answer(screen, 0, 2), 0)
    assert totals(screen) == {"Ann": 0, "Ben": -1, "Cleo": 3, "Dev": -4}
    assert "The night so far" in text_of(screen.render())


def test_a_tie_gives_no_free_ante_when_one_of_the_two_leaves():
    screen = do(answer(answer(night("iron-cross"), 0, 1), 0, 1), "sit", "1")
    assert screen.sitting.opening.pot == 2


def test_somebody_who_arrives_during_a_hand_waits_for_the_next_unless_it_starts_again():
    screen = do(do(night("iron-cross"), "next"), "join", {"names": "Dev"})
    assert len(screen.sitting.people) == 3 and "start with the next one" in screen.render()
    assert len(do(reopened(screen), "again").sitting.people) == 4
    answer(answer(screen, 0, 1), 0)
    assert chips(screen) == ({"Ann": 2, "Ben": -4, "Cleo": -1, "Dev": 0}, 3)


def test_a_neighbor_who_sits_out_keeps_their_chips_and_one_who_is_out_stays_out():
    screen = night("screw-your-neighbor", "Ann, Ben, Cleo, Dev")
    do(answer(answer(answer(screen, 0, 1), 0), 0), "sit", "1")
    answer(screen, 0)
    do(do(screen, "sit", "1"), "join", {"names": "Eve"})
    assert chips(screen) == ({"Ben": 2, "Cleo": 2, "Dev": 3, "Eve": 3}, 5)


def test_a_table_of_the_wrong_size_waits_and_says_why():
    screen = do(night("pick-a-partner", "Ann, Ben, Cleo, Dev"), "join", {"names": "Eve"})
    assert "4, 6, 8 or 10 players, not 5" in sentence(screen) and not offered(screen, "next")
    assert len(do(screen, "join", {"names": "Finn"}).sitting.people) == 6
    assert screen.evening.bought == dict.fromkeys(range(6), 100)


def test_counts_outlast_another_game_and_can_come_one_at_a_time():
    screen = do(night("bingo"), "view", "settle")
    do(screen, "count", {"count-0": "", "count-1": "70", "count-2": ""})
    assert sentence(screen) == "Count the chips in front of Ann and Cleo."
    do(screen, "count", {"count-0": "130", "count-1": "70", "count-2": "100"})
    do(do(do(screen, "view", "setup"), "game", "screw-your-neighbor"), "start")
    for _ in range(3):
        answer(screen, 0, 2)
    assert payments(screen) == ["Ben pays Ann 24 chips.", "Cleo pays Ann 3 chips."]


def test_a_count_from_before_more_play_is_shown_but_not_settled_on():
    counts = {"count-0": "130", "count-1": "70", "count-2": "100"}
    screen = do(do(do(do(night("bingo"), "count", counts), "next"), "hand"), "view", "settle")
    assert sentence(screen).startswith("Count the chips") and 'value="130"' in screen.render()
    assert payments(do(screen, "count", counts)) == ["Ben pays Ann 30 chips."]


def test_names_can_be_changed_moved_and_removed_and_the_tab_goes_with_the_person():
    screen = answer(answer(night("iron-cross", "Ann, Bne, Cleo, Dev"), 0, 1), 0)
    do(do(do(screen, "rename", {"name-1": "Ben"}), "move", "3 1"), "remove", "2")
    assert chips(screen) == ({"Ann": 3, "Dev": -1, "Ben": -5}, 4)
    assert totals(screen) == {"Ann": 3, "Dev": -1, "Ben": -5, "Cleo": -1}
    assert chips(do(screen, "join", {"names": "cleo"}))[0]["cleo"] == -1
    assert do(screen, "new").evening.names == ("Ann", "Dev", "Ben", "cleo")


def test_what_is_typed_or_tapped_outlasts_the_other_controls_and_a_reload():
    screen = do(DealForReal(), "type", {"value": "names=Ann, Ben, Cleo"})
    screen = do(reopened(do(screen, "rule", "ante=2")), "start")
    do(do(do(answer(screen, 0, 1), "pick", "1"), "back"), "skip")
    screen = do(reopened(do(screen, "final")), "say")
    assert chips(screen) == ({"Ann": -5, "Ben": 7, "Cleo": -2}, 0)


def test_a_house_rule_that_is_changed_during_a_game_counts_from_the_next_hand():
    screen = answer(answer(night("iron-cross"), 0, 1, 2), 0)
    answer(answer(do(screen, "rule", "cap=on"), 0, 1), 0)
    assert tab(screen) == ([8, -7, -4], 3)


def test_a_night_whose_record_is_full_can_still_be_settled():
    screen = answer(answer(night("iron-cross"), 0, 1), 0)
    screen.apply(lambda state: replace(state, log=(*state.log, "x" * 18_000)))
    screen.handle("final")
    assert "record is full" in screen.notice
    assert payments(do(screen, "share")) == ["Ben pays Ann 3 chips."]


def test_a_latecomer_in_the_first_version_of_a_night_was_not_dealt_in():
    entries = ["join Ann", "join Ben", "game bingo 1 0 1", "join Cleo", "hand", "count 90 110"]
    record = {"version": 1, "entries": entries, "view": "settle", "at": 0, "game": "bingo"}
    screen = DealForReal()
    screen.from_device({"for-real/night": record})
    assert payments(screen) == ["Ann pays Ben 10 chips."]


def test_the_first_version_of_a_night_opens():
    entries = [
        "join Ann",
        "join Ben",
        night("iron-cross", "Ann, Ben").state.log[-1],
        "say 0 1",
        "say 1",
    ]
    assert entries[2] == "game iron-cross 1 0 1"
    record = {"version": 1, "entries": entries, "view": "deal", "at": 0, "game": "iron-cross"}
    screen = DealForReal()
    screen.from_device({"for-real/night": record})
    assert tab(screen) == ([-3, 1], 2)


@pytest.mark.parametrize(
    "record", [7, {"version": 3, "entries": []}, {"version": 1, "entries": ["say 9"]}]
)
def test_a_damaged_night_starts_afresh(record):
    screen = DealForReal()
    screen.from_device({"for-real/night": record})
    assert screen.notice == STARTED_AFRESH and screen.state.log == ()


def test_the_referee_is_told_the_pot_and_moves_on_with_the_deal():
    screen, referee = night("iron-cross"), Referee()
    referee.from_device(screen.for_device())
    assert referee.sheet.pot() == 3
    do(referee, "edit", "hand-0=As Ks Qs Js")
    do(do(answer(screen, 0, 1, 2), "pick", "0"), "say")
    referee.from_device(do(screen, "final").for_device())
    assert referee.sheet["hand-0"] and referee.sheet.pot() == 3, "What was entered is kept."
    assert sentence(referee) == "Your table is on a new hand."
    position = do(referee, "next_hand").sheet.position()
    assert (position["pot"], position["final"]) == (6, True)
    assert position["names"] == ["Ben", "Cleo", "Ann"]
    assert do(referee, "undo").sheet["hand-0"]


def test_the_referee_is_told_who_folded_and_keeps_what_was_entered_for_that_hand():
    screen, referee = night("iron-cross", "Ann, Ben, Cleo, Dev, Eve"), Referee()
    referee.from_device(screen.for_device())
    do(referee, "edit", "said-0=row")
    referee.from_device(answer(screen, 0, 2, 3).for_device())
    do(referee, "enter")
    assert [referee.sheet.said(seat) for seat in range(5)] == ["row", "fold", "", "", "fold"]


def test_the_referee_rules_as_the_table_plays_whatever_the_device_holds_since():
    screen, referee = do(night("iron-cross"), "rule", "cap=on"), Referee()
    referee.from_device(screen.for_device() | {"iron-cross/rules": None})
    assert referee.state.game == kit.IronCross(cap=True) and referee.for_device() == {}


def test_the_referee_is_told_who_has_chips_left():
    screen, referee = answer(night("screw-your-neighbor"), 1), Referee()
    referee.from_device(screen.for_device())
    shown = referee.sheet.as_shown()
    assert dict(zip(shown["names"], shown["chips"], strict=True)) == {"Ann": 3, "Ben": 2, "Cleo": 3}


def test_where_the_cards_say_who_opens_the_prompt_says_how():
    prompts = night("red-and-black").sitting.prompts
    assert "Bet. The highest total showing bets first." in [prompt.words for prompt in prompts]
