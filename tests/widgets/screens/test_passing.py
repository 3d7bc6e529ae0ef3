"""Friends at one device."""

import random

import pytest

import kit
from kit.engine.cards import known
from tests.markup import cards_named, offered, parse, reload, sentence, worked_out
from widgets import PlayTable
from widgets.screens.tabletop import Moment


def among_friends(game, players, deck=None, deals=1):
    screen = PlayTable(game, against="friends")
    play = game.start(players, seed=1, deck=deck, deals=deals)
    screen.handle("open", f"{Moment(play, 0).code}&with=friends")
    screen.handle("step", "99")
    return screen


def turn(screen, *preferred):
    """The awaited player looks and answers. Returns the curtain, and what they then saw."""
    curtain, seen = screen.render(), screen.handle("look")
    answer(screen, seen, *preferred)
    return curtain, seen


def answer(screen, page, *preferred):
    """With a choice that the page offers. Returns the next page."""
    options = [
        node.get("data-value") for node in parse(page).iterfind(".//*[@data-action='choose']")
    ]
    choice = next((option for option in (*preferred, *options) if option in options), None)
    page = screen.handle(*("choose", choice) if choice else ("seen",))
    assert not screen.notice
    return page


def test_the_table_cannot_tell_whether_a_player_who_allows_a_swap_had_a_king():
    def curtains(card):
        screen = among_friends(kit.ScrewYourNeighbor(), 3, f"2c {card} 9d")
        seen = [turn(screen, "allow", wish)[0] for wish in ("swap", "", "", "keep")]
        seen.append(screen.render())
        while screen.undos[1:]:
            seen.append(screen.handle("undo"))
        return seen

    assert curtains("Ks") == curtains("Qs")
    names = [page.partition("Pass the device to ")[2][:3] for page in curtains("Qs")[:5]]
    assert names == ["Ann", "Ben", "Ann", "Ben", "Cle"]


@pytest.mark.parametrize("way_back", ["reload", "undo"])
def test_looking_back_in_the_log_and_coming_back_gives_no_king_away(way_back):
    def curtains(card):
        screen = among_friends(kit.ScrewYourNeighbor(), 3, f"2c {card} 9d")
        for wish in ("swap", "allow"):
            turn(screen, wish)
        screen.handle("step", "0")
        if way_back == "reload":
            screen = reload(screen, PlayTable(kit.ScrewYourNeighbor()))
        else:
            screen.handle("deal")
            screen.handle("undo")
        passes = []
        while screen.awaited != 2:
            passes.append(screen.awaited)
            turn(screen, "keep")
        return passes

    assert curtains("Ks") == curtains("Qs") == ([0, 1] if way_back == "reload" else [1])


def test_a_king_may_still_block():
    screen = among_friends(kit.ScrewYourNeighbor(), 3, "2c Ks 9d")
    turn(screen, "swap")
    turn(screen, "block")
    assert sentence(screen) == "Your turn, Ben. Keep your card, or swap with Cleo?"


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", kit.GAMES.values())
def test_each_friend_is_shown_all_that_the_rules_give_them_and_no_more(game, seed):
    screen, dice = (
        PlayTable(game(), seed=seed, deals=1, against="friends"),
        random.Random(seed),
    )
    shown, curtain = {seat: set() for seat in range(4)}, screen.render()
    while (seat := screen.awaited) is not None:
        step = screen.play.steps[screen.step]
        assert screen.seat is not None or cards_named(curtain) <= step.table.face_up
        named = cards_named(page := screen.handle("look"))
        assert named <= step.table.face_up | step.seen[seat]
        shown[seat] |= named
        curtain = answer(screen, page, *dice.sample(["swap", "keep", "call", "check"], 4))
    for step in screen.play.steps:
        for seat in step.table.live:
            assert (
                set(known(step.seen_by(seat).table.slots)) - screen.play.table.face_up
                <= shown[seat]
            )


def test_the_swapper_sees_the_new_card_before_the_showdown():
    screen = among_friends(kit.ScrewYourNeighbor(), 3, "5c 6c 2d Ah")
    for wish in "keep", "keep", "swap":
        turn(screen, wish)
    assert sentence(screen) == "Cleo swaps with the deck, giving 2♦ for A♥."
    assert "five of clubs" not in screen.render() and "five of clubs" in screen.handle("seen")


@pytest.mark.parametrize("typed", [False, True])
def test_bots_fill_the_seats_that_friends_leave(typed):
    friends = ["Zoë", "Al", "Bo"]
    screen = PlayTable(kit.PickAPartner(), 6 if typed else friends, against="friends")
    if typed:
        screen.handle("names", {"names": ", ".join(friends)})
    assert screen.play.setup.names == (*friends, "Ann (steady)")
    asked = set()
    while screen.awaited is not None:
        asked.add(screen.awaited)
        turn(screen, "check", "call")
    assert asked == {0, 1, 2}


def test_a_friends_evening_ends_with_its_biggest_hands_and_no_folded_card():
    screen = among_friends(kit.IronCross(), 3, deals=4)
    while screen.play.decision:
        turn(screen, "fold" if screen.awaited == 0 else "row")
        screen.handle("carry_on" if screen.awaited is None and screen.play.decision else "odds", "")
    screen.handle("standings")
    hands = offered(worked_out(screen), "revisit")
    assert len(hands) == 3
    page = screen.handle("revisit", hands[0])
    table = screen.play.steps[screen.step].table
    assert cards_named(page) <= table.face_up and not table.face_up >= set(table.cards(0))
