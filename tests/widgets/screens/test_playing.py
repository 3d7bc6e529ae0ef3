import random

import pytest

import kit
from kit.engine.cards import DECK, known
from kit.teaching.review import evening_in_words, review
from kit.work import Progress, result
from tests.markup import (
    AWKWARD_NAMES,
    cards_named,
    offered,
    parse,
    reload,
    sentence,
    with_class,
    words,
    worked_out,
)
from widgets import PlayTable
from widgets.screens.advice import TOPICS
from widgets.screens.tabletop import Moment

MOVES = "choose", "look", "seen", "carry_on"
GAMES = list(kit.GAMES.values())


def play_out(screen, dice):
    """Click whatever is offered until the play ends."""
    page = screen.render()
    for _ in range(2_000):
        sent = [(node.get("data-action"), node.get("data-value")) for node in parse(page).iter()]
        moves = [move for action in MOVES for move in sent if move[0] == action]
        if not moves:
            return
        page = screen.handle(*dice.choice(moves))
        assert screen.notice == ""
    raise AssertionError("The play never ends.")


@pytest.mark.parametrize("against", ["mixed", "friends"])
@pytest.mark.parametrize("game", GAMES)
def test_an_evening_can_be_clicked_through_and_undone(game, against):
    screen = PlayTable(game(), deals=2, against=against)
    start = screen.play
    play_out(screen, random.Random(1))
    assert screen.play.decision is None
    assert screen.play.table.hand_number >= 2
    while screen.undos:
        screen.handle("undo")
    assert screen.play == start


@pytest.mark.parametrize("game", GAMES)
def test_changing_unseen_cards_changes_nothing_on_the_page(game):
    def page(deck):
        screen = PlayTable(game(), against="friends")
        screen.handle("open", f"{Moment(game().start(4, seed=1, deck=deck), 0).code}&with=friends")
        screen.handle("carry_on")
        curtain = screen.render()
        screen.handle("look")
        screen.handle("odds", "on")
        asked = screen.render(), screen.handle("hint")
        return screen, (curtain, *asked, *(screen.handle("topic", topic) for topic in TOPICS))

    screen, first = page(DECK)
    seen = set(known(screen.play.view(screen.seat).table.slots))
    unseen = [card for card in DECK if card not in seen]
    assert page([card if card in seen else unseen.pop() for card in DECK])[1] == first
    assert "Hint: " in first[2] and "The coach&#39;s numbers" in first[-1]


def test_among_friends_the_cards_hide_before_the_device_moves():
    screen = PlayTable(kit.IronCross(), players=["Ann", "Ben"], against="friends")
    assert (sentence(screen), offered(screen, "choose")) == ("Pass the device to Ann.", [])
    screen.handle("choose", "row")
    assert "nothing for you to choose" in screen.notice
    mine = screen.play.table.cards(0)[0].name
    assert mine not in screen.render()
    assert mine in screen.handle("look")
    assert mine not in screen.handle("choose", "row")
    assert sentence(screen) == "Pass the device to Ben."


def test_three_of_eight_is_three_clicks_on_cards():
    screen, counts = PlayTable(kit.PickAPartner(), against="friends"), []
    while len(counts) < 3:
        screen.handle("look")
        if screen.handover:  # the picker's partner sees the pool
            screen.handle("seen")
            continue
        table = with_class(parse(screen.render()), "kt-table")[0]
        clickable = [
            node.get("data-value") for node in table.iter() if node.get("role") == "button"
        ]
        assert sorted(clickable) == sorted(screen.play.decision.options)
        counts += [len(clickable)] * (screen.play.decision.kind == "keep")
        screen.handle("choose", clickable[0])
    assert counts == [8, 7, 6]


def test_any_legal_size_can_be_typed_and_another_changes_nothing():
    screen = PlayTable(kit.Bingo(limit="none"))
    before = screen.play
    screen.handle("bet", {"size": "1000"})
    assert "from 2 to 99" in screen.notice and screen.play == before
    screen.handle("bet", {"size": "17"})
    assert screen.play.choices[0] == "bet 17"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("6", 6), ("$6", 6), ("raise to 6", 6), ("by 4", 6), ("raise by 4", 6), ("All-in", 100)],
)
def test_the_bet_box_reads_what_players_say(typed, meant):
    screen = PlayTable(kit.SlotMachine(limit="none"), players=2, against="Friends")
    screen.handle("look")
    screen.handle("bet", {"size": typed})
    assert screen.play.choices == (f"raise {meant}",)


@pytest.mark.parametrize(
    ("typed", "ending"),
    [("", "."), ("200", ", not '200'."), ("2.50", ", not '2.50'. Chips are whole.")],
)
def test_the_bet_box_refuses_in_a_players_words(typed, ending):
    screen = PlayTable(kit.Bingo(limit="none"))
    screen.handle("bet", {"size": typed})
    assert screen.notice == f"Type a total from 2 to 99{ending}"


def test_switching_a_rule_in_mid_hand_can_be_undone():
    screen = PlayTable(kit.Bingo())
    screen.handle("choose", "bet 2")
    before = screen.moment
    screen.handle("rule", "limit=pot")
    assert (screen.game.limit, screen.play.choices) == ("pot", ())
    screen.handle("undo")
    assert screen.moment == before


def test_any_seat_can_be_taken_and_bad_names_change_nothing():
    screen = PlayTable(kit.IronCross(), against="steady")
    screen.handle("names", {"names": "Zoë; cleo"})
    screen.handle("seat", "2")
    assert screen.play.setup.names == ("cleo (steady)", "Ann (steady)", "Zoë", "Ben (steady)")
    screen.handle("against", "friends")
    before = screen.moment
    screen.handle("names", {"names": "Zoë, zoë"})
    assert "Two players" in screen.notice and screen.moment == before


@pytest.mark.parametrize("game", GAMES)
def test_names_stay_text(game):
    screen = PlayTable(game(), players=AWKWARD_NAMES, deals=1, against="friends")
    play_out(screen, random.Random(2))
    page = parse(screen.render())
    assert page.find(".//img") is None
    assert "<img src=x" in words(page)


def test_a_failed_action_leaves_the_table_as_it_was(monkeypatch):
    screen = PlayTable(kit.IronCross())
    before = screen.play
    with monkeypatch.context() as patch:
        patch.setattr(kit.Play, "advance", lambda *_, **__: 1 / 0)
        assert "ZeroDivisionError" in screen.handle("choose", "row")
    assert (screen.play, screen.undos) == (before, ())


def reloaded(screen):
    return reload(screen, PlayTable(screen.game))


def test_undo_and_the_hint_survive_a_reload():
    screen, before = PlayTable(kit.Bingo()), []
    for action in ("choose", "check"), ("against", "reckless"), ("rule", "ante=2"):
        before.append((screen.moment, screen.opponents))
        screen.handle(*action)
    before.append((screen.moment, screen.opponents))
    screen.handle("choose", "call" if screen.asked.to_call else "check")
    screen.handle("hint")
    again = reloaded(screen)
    assert again.render() == screen.render() and "Hint:" in again.render()
    while before:
        again = reloaded(again)
        again.handle("undo")
        assert (again.moment, again.opponents) == before.pop()
    assert not again.undos


@pytest.mark.parametrize("game", GAMES)
def test_an_evening_ends_in_standings_and_its_costliest_choices(game, monkeypatch):
    screen = PlayTable(game(), deals=3, seed=2)
    assert "isn't over" in words(parse(screen.handle("standings")))
    play_out(screen, random.Random(3))
    assert "data-onward" not in screen.render()
    play = screen.play
    evening = play, 0, range(len(play.steps))
    mine = result(review(*evening))
    if game is not kit.IronCross:  # a review is slow, so the screen is given this one
        reviews = {evening: [Progress(1, 1, mine)]}
        monkeypatch.setattr("widgets.screens.playing.review", lambda *asked: iter(reviews[asked]))
    screen.handle("standings")
    page = parse(worked_out(screen).render())
    won = [int(words(cell).replace("−", "-")) for cell in page.iter("td")]
    gains = [
        now - had for now, had in zip(screen.play.chips, screen.play.setup.stacks, strict=True)
    ]
    assert won == sorted(gains, reverse=True) and "data-onward" in screen.render()

    assert (
        sorted(graded.cost for graded in screen.graded)
        == sorted(graded.cost for graded in mine)[-3:]
    )
    assert evening_in_words(mine) in words(page)
    assert offered(screen, "grade") == ["0", "1", "2"][: len(mine)]
    assert worked_out(reloaded(screen)).render() == screen.render()

    standings, moment = screen.render(), screen.graded[-1]
    last = len(screen.graded) - 1
    assert "Back to the standings" in screen.handle("grade", last)
    assert screen.handle("unreview") == standings
    screen.handle("grade", last)
    screen.handle("retry")
    assert screen.play == moment.before and screen.asked


@pytest.mark.parametrize("against", ["mixed", "reckless", "coached", "friends"])
def test_a_link_opens_the_same_table(against):
    names = ["Zoë", "Al", "Bo"] + ["Di"] * (against != "friends")
    screen = PlayTable(kit.PickAPartner(), players=names, against=against)
    screen.handle("seat", "2")
    screen.handle("share")
    (field,) = (node for node in parse(screen.render()).iter("input") if node.get("data-link"))
    theirs = PlayTable(kit.PickAPartner(), against="steady")
    theirs.handle("open", field.get("data-link").removeprefix("#play="))
    assert cards_named(theirs.render()) == cards_named(screen.render())
    for each in screen, theirs:
        play_out(each, random.Random(1))
    assert theirs.play == screen.play and theirs.opponents.against == against


def test_what_to_tap_is_told_by_its_shape_and_not_its_colour():
    table = PlayTable(kit.PickAPartner())
    assert words(with_class(parse(table.render()), "kt-where")[0]) == (
        "Tap a card with a dashed edge."
    )
