"""The referee, through the actions that a browser would send."""

import json
from pathlib import Path

import pytest

import kit
from tests.invented import Commons
from tests.markup import AWKWARD_NAMES, parse, reload, sentence, with_class, words, worked_out
from widgets import Referee
from widgets.screens import screen as base

CASES = Path(__file__).parents[2] / "kit/cases.jsonl"


def fields(screen):
    """What the form would send."""
    return fields_in(screen.render())


def fields_in(page):
    found = {}
    for node in parse(page).iter():
        if not node.get("name"):
            continue
        if node.tag == "select":
            found[node.get("name")] = next(o.get("value") for o in node if "selected" in o.attrib)
        elif node.tag == "input" and node.get("type") != "checkbox":
            found[node.get("name")] = node.get("value")
        elif node.tag == "input" and "checked" in node.attrib:
            found[node.get("name")] = "on"
    return found


def send(screen, action, value="", **typed):
    """Each field reports its own change, as in a browser, and then the action comes."""
    page = screen.render()
    for name, text in typed.items():
        edit = f"{name.replace('_', '-')}={text}"
        page = screen.handle("edit", fields_in(page) | {"value": edit})
    return page if action == "edit" else screen.handle(action, fields_in(page) | {"value": value})


def marked(screen):
    nodes = parse(screen.render()).iter()
    return {node.get("name") for node in nodes if node.get("aria-invalid")}


def text(screen):
    return words(parse(screen.render()))


@pytest.mark.parametrize("kind", [*kit.GAMES.values(), Commons])
def test_every_game_opens_on_an_example_with_its_verdict(kind):
    screen = Referee(kind())
    assert all(reason.text in text(screen) for reason in screen.ruling.verdict.reasons)
    assert screen.picture() == Referee(kind()).picture() != ""
    assert "data-tick" not in screen.render()


@pytest.mark.parametrize("kind", [*kit.GAMES.values(), Commons])
def test_with_no_cards_at_all_every_table_size_has_odds(kind):
    screen = Referee(kind())
    send(screen, "clear")
    for players in (kind.table_sizes[0], kind.table_sizes[-1]):
        send(screen, "players", str(players))
        send(screen, "check", **screen.sheet.first_choices)
        assert len(screen.ruling.odds.share) == players
        assert screen.ruling.odds.method in text(screen)


@pytest.mark.parametrize("case", [*map(json.loads, CASES.read_text("utf-8").splitlines())])
def test_tables_that_are_easy_to_misjudge(case):
    screen, given = Referee(kit.GAMES[case["game"]](**case.get("rules", {}))), case["table"]
    send(screen, "players", str(len(given["hands"])))
    typed = {"the_board": given.get("board", ""), "the_pot": str(given.get("pot", ""))}
    for seat, hand in enumerate(given["hands"]):
        said = given.get("declarations", ["in"] * 12)[seat]
        typed |= {f"hand_{seat}": hand, f"said_{seat}": said}
    for letter, team in zip("ABCDE", given.get("teams", ()), strict=False):
        typed |= {f"team_{seat}": letter for seat in team}
    send(screen, "check", **typed, the_final="on" * given.get("final", False))
    assert list(screen.ruling.verdict.wins) == case["wins"]
    assert list(screen.ruling.verdict.pays) == case.get("pays", [0] * len(given["hands"]))


@pytest.mark.parametrize(
    ("typed", "blamed", "message"),
    [
        ({"hand_1": "8c 8x 3d 4c"}, {"hand-1"}, "'8x' is not a card"),
        ({"hand_1": "8c 8c"}, {"hand-1"}, "8c (8♣) appears twice"),
        ({"hand_1": "8c as"}, {"hand-0", "hand-1"}, "A♠ is in Ann's hand and in Ben's hand"),
        ({"the_board": "Ks"}, {"hand-0", "the-board"}, "in Ann's hand and in the middle"),
        ({"hand_0": "As Ks Qs 2d 2h"}, {"hand-0"}, "has 4 cards, and Ann's hand has 5"),
        ({"hand_0": "A" * 1_500}, {"hand-0"}, "too long for cards"),
        ({"the_board": "8d 5s Js 3h 8s 7s"}, {"the-board"}, "Corners are dealt only"),
        ({"the_board": "?? " * 10}, {"the-board"}, "has 5 or 9 cards, not 10"),
        ({"the_pot": "lots"}, {"the-pot"}, "not 'lots'"),
        ({"the_pot": "2.50"}, {"the-pot"}, "Chips are whole."),
        ({"the_pot": "1.000"}, {"the-pot"}, "It could be 1 or 1000."),
        ({"hand_0": "As Ks Qs 🃏"}, {"hand-0"}, "is the black joker"),
        ({"the_pot": "1,5"}, {"the-pot"}, "not '1,5'"),
        ({"name_2": " ann"}, {"name-2"}, "Two players are called 'ann'"),
        ({"said_0": "fold", "said_1": "fold"}, {"said-2"}, "Everyone has folded"),
    ],
)
def test_a_typo_is_pointed_at_and_everything_is_kept(typed, blamed, message):
    screen = Referee()
    entered = fields(screen) | {name.replace("_", "-"): text for name, text in typed.items()}
    send(screen, "check", **typed)
    assert marked(screen) == blamed
    assert [p for p in with_class(parse(screen.render()), "kt-pointer") if message in words(p)]
    assert message in screen.announcement() and "takes" not in sentence(screen)
    assert fields(screen) == entered


def test_a_half_typed_card_is_no_typo_until_the_typing_stops():
    screen = Referee()
    assert 'data-action="check"' in send(screen, "edit", hand_0="As K")
    assert not marked(screen) and "takes" not in sentence(screen)
    assert "data-tick" not in screen.handle("check") and marked(screen) == {"hand-0"}
    send(screen, "edit", name_2="Cl")
    assert marked(screen) == {"hand-0"}
    send(screen, "edit", hand_0="As Ks Qs 10s", the_pot="1,000")
    assert sentence(screen) == "Ann takes 1,000 chips. Ben pays 1,000 chips."


def test_three_in_a_team_is_pointed_at():
    screen = Referee(kit.PickAPartner())
    send(screen, "check", team_3="A")
    assert marked(screen) == {"team-0", "team-1", "team-3"}


def test_house_rules_and_the_final_hand_count():
    screen = Referee()
    send(screen, "rule", "cap=on")
    assert "Ann pays 3 chips" in sentence(screen)
    send(screen, "edit", the_final="on")
    assert sentence(screen) == "Ben takes 8 chips. Ann pays 2 chips."
    send(screen, "edit", the_final="off")
    assert "Ann pays 3 chips" in sentence(screen)


def test_unknown_cards_give_the_engines_odds():
    screen = Referee()
    send(screen, "check", the_board="8d 5s Js ??")
    hands = ["As Ks Qs 2d", "8c 8h 3d 4c", "Jd 9c 6h 2c"]
    odds = kit.IronCross().odds(hands, "8d 5s Js ?? ??", ["row", "column", "fold"], exact=True)
    assert worked_out(screen).odds.share == odds.share
    assert str(odds.chances[0]) in text(screen) and odds.method in text(screen)
    assert "sharpen" not in screen.render()


def test_a_long_run_shows_progress_sharpens_and_can_be_stopped(monkeypatch):
    screen = Referee()
    send(screen, "check", hand_1="", the_board="")
    first = worked_out(screen).odds
    monkeypatch.setattr(base, "SECONDS_AT_ONCE", 0)
    screen.handle("sharpen")
    assert screen.odds == first  # until there are more deals than before
    for _ in range(49):
        assert 'data-action="work"' in screen.handle("work")
    assert f'<progress value="{50 * 8192}" max="5000000"' in screen.render()
    assert "data-tick" not in screen.handle("stop")
    screen.handle("work")
    assert screen.odds.trials == 50 * 8192
    assert screen.odds.error[0] == pytest.approx(first.error[0] / 4.096**0.5, rel=0.02)
    assert 0 < abs(screen.odds.share[0] - first.share[0]) < 4 * first.error[0]


def test_a_long_run_ends_by_itself_or_when_a_card_changes(monkeypatch):
    monkeypatch.setattr("widgets.screens.referee_sheet.SHARPER", 3)
    screen = Referee()
    send(screen, "check", hand_1="", the_board="")
    worked_out(screen).handle("sharpen")
    assert worked_out(screen).odds.trials == 300_000 and "data-tick" not in screen.render()
    monkeypatch.setattr(base, "SECONDS_AT_ONCE", 0)
    assert 'data-action="work"' in screen.handle("sharpen")
    assert 'data-action="work"' not in send(screen, "edit", hand_1="9h") and not screen.odds


def test_sharpening_counts_every_deal_when_that_is_no_more_work():
    screen = Referee()
    send(screen, "check", hand_1="8c 8h ?? ??", the_board="8d 5s Js ?? ??")
    assert not worked_out(screen).odds.exact
    screen.handle("sharpen")
    assert worked_out(screen).odds.exact and "sharpen" not in screen.render()


def test_cards_are_clicked_from_a_deck_that_marks_the_used_ones():
    screen = Referee()
    send(screen, "clear", said_0="row", said_1="row")
    send(screen, "pick", "hand-0")
    for card in ("As", "Th", "??", "2c", "9d", "As"):
        send(screen, "card", card)
    assert screen.notice == "A♠ is already in Ann's hand."
    assert (fields(screen)["hand-0"], fields(screen)["hand-1"]) == ("As 10h ?? 2c", "9d")
    used = [n.get("aria-label") for n in parse(screen.render()).iter() if "data-used" in n.attrib]
    assert len(used) == 4 and "ace of spades, in Ann's hand" in used
    send(screen, "pick", "hand-0")
    send(screen, "card", "As")
    assert fields(screen)["hand-0"] == "?? 10h ?? 2c"
    for card in ("Kd", "Qd"):
        send(screen, "card", card)
    assert fields(screen)["hand-0"] == "Kd 10h Qd 2c"


def test_a_quick_second_click_does_not_undo_the_first():
    screen = Referee()
    send(screen, "clear")
    send(screen, "pick", "the-board")
    stale = fields(screen)
    for card in ("As", "Kd"):
        screen.handle("card", stale | {"value": card})
    assert fields(screen)["the-board"] == "As Kd"


def test_changing_the_game_or_the_table_loses_nothing_and_neither_does_a_reload():
    screen = Referee()
    send(screen, "rule", "cap=on", name_0="Zoë", hand_2="Jd 9c oops", said_2="row")
    screen.handle("resize", "wide")
    entered = fields(screen)
    send(screen, "players", "2")
    send(screen, "game", "pick-a-partner")
    assert (fields(screen)["name-0"], fields(screen)["hand-2"]) == ("Zoë", "Jd 9c oops")
    fresh = Referee()
    reload(screen, fresh)
    assert fields(fresh) == fields(screen)
    send(fresh, "game", "iron-cross")
    send(fresh, "players", "3")
    own = "name-0", "hand-2", "said-2", "cap"
    assert [fields(fresh)[name] for name in own] == [entered[name] for name in own]


@pytest.mark.parametrize("action", ["clear", "example"])
def test_starting_over_can_be_undone_even_after_a_double_click(action):
    screen = Referee()
    send(screen, action, hand_0="2h 3s")
    send(screen, action)
    assert fields(screen)["hand-0"] != "2h 3s"
    send(screen, "undo")
    assert fields(screen)["hand-0"] == "2h 3s"


@pytest.mark.parametrize("name", AWKWARD_NAMES, ids=range(len(AWKWARD_NAMES)))
def test_names_stay_text(name):
    screen = Referee()
    send(screen, "pick", "hand-1")
    plain = [node.tag for node in parse(screen.render()).iter() if node.tag in ("img", "input")]
    send(screen, "check", name_1=name)
    screen.handle("resize", "narrow")
    assert [n.tag for n in parse(screen.render()).iter() if n.tag in ("img", "input")] == plain
    assert fields(screen)["name-1"] == name
    assert name[:10] in sentence(screen) and len(sentence(screen)) < 70


@pytest.mark.parametrize(
    ("action", "value"),
    [("game", "whist"), ("players", "11"), ("rule", "cap=maybe"), ("card", "As"), ("show", "x")],
)
def test_an_odd_action_is_refused_and_changes_nothing(action, value):
    screen = Referee()
    before = screen.save()
    screen.handle(action, value)
    assert screen.notice and screen.save() == before


def test_cards_in_words_and_a_pot_in_money_give_the_verdict_and_mark_the_deck():
    screen = Referee(kit.IronCross())
    typed = "ace of spades, K ♠, SQ and the ten of spades"
    send(screen, "check", hand_0=typed, the_pot="$1,000")
    assert sentence(screen) == "Ann takes 1,000 chips. Ben pays 1,000 chips."
    assert fields(screen)["hand-0"] == typed
    send(screen, "pick", "hand-1", hand_0="ace of spades, oops, K ♠")
    assert all(f"{rank} of spades, in Ann&#39;s" in screen.render() for rank in ("ace", "king"))


def link_of(screen):
    [field] = [node for node in parse(screen.render()).iter() if node.get("data-link")]
    return field.get("data-link").removeprefix("#referee=")


@pytest.mark.parametrize("kind", kit.GAMES.values())
def test_a_link_gives_the_same_verdict_elsewhere(kind):
    sender, friend = Referee(kind()), Referee()
    send(sender, "check", name_0="Zoë & <b>=")
    friend.handle("open", link_of(sender))
    assert friend.notice == ""
    assert friend.game == sender.game
    assert friend.sheet.name(0) == "Zoë & <b>="
    assert friend.ruling.headline == sender.ruling.headline


def test_the_first_version_of_a_link_opens():
    screen = Referee()
    screen.handle(
        "open",
        "1&game=screw-your-neighbor&rules=1&hand-0=2c&hand-1=9d&hand-2=Qh&name-0=Al&said-1=row"
        "&players=3",
    )
    assert screen.sheet.position()["hands"] == [
        kit.engine.cards.read_slots(c) for c in ("2c", "9d", "Qh")
    ]
    assert "Al" in screen.ruling.headline


def test_a_links_house_rules_outlast_a_reload_and_leave_the_devices_alone():
    device = {"slot-machine/rules": "1&hi_lo=on"}
    theirs = kit.SlotMachine(wild="2")
    friend, reloaded = Referee(), Referee()
    friend.from_device(device)
    friend.handle("open", link_of(Referee(theirs)))
    assert (friend.game, friend.for_device()) == (theirs, {})
    reload(friend, reloaded)
    reloaded.from_device(device)
    assert reloaded.screen.game == theirs
    assert "came with its own house rules" in text(reloaded)
    reloaded.handle("ours")
    assert reloaded.game == kit.SlotMachine(hi_lo=True)
    assert reloaded.for_device() == device


def test_what_a_link_replaces_can_be_had_back():
    screen = Referee(kit.ScrewYourNeighbor())
    send(screen, "check", hand_0="3d")
    screen.handle("open", link_of(Referee(kit.ScrewYourNeighbor())))
    assert screen.sheet["hand-0"] != "3d"
    send(screen, "undo")
    assert screen.sheet["hand-0"] == "3d"


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda link: link[:-30], "cut short"),
        (lambda link: "2" + link[1:], "newer"),
        (lambda link: link.replace("game=", "game=x"), "isn't here"),
        (lambda link: link + "9", "players"),
        (lambda link: link + "&name-0=" + "x" * 2_001, "2,000"),
        (lambda link: link + "&" * 50_000, "50,000"),
    ],
)
def test_a_damaged_link_is_refused_and_nothing_changes(damage, said):
    screen = Referee()
    before = screen.sheet
    screen.handle("open", damage(link_of(Referee(kit.Bingo()))))
    assert said in screen.notice
    assert screen.sheet == before


def all_in(*stakes):
    screen = Referee(kit.CrissCross())
    send(screen, "clear")
    send(screen, "players", "3")
    hands = "As Ah Ad 2c", "Ks Kh Kd 2d", "Qs Qh Qd 2h"
    typed = {f"hand_{seat}": hand for seat, hand in enumerate(hands)}
    send(screen, "check", the_stakes="on", the_board="5s 7h 9c Jd 6c", **typed)
    assert marked(screen) == {"chips-0"} and "Say how much Ann put in" in sentence(screen)
    send(screen, "check", **{f"chips_{seat}": chips for seat, chips in enumerate(stakes)})
    return screen


def test_all_in_for_different_amounts_settles_each_pot():
    assert sentence(all_in("10", "40", "40")) == "Ben takes 60 chips. Ann takes 30 chips."


def test_a_stake_that_cannot_be_is_pointed_at_where_it_was_typed():
    assert marked(all_in("10", "40", "0")) == {"chips-2"}
    screen = all_in("10", "40", "20")
    send(screen, "check", said_1="fold")
    assert marked(screen) == {"chips-1"} and "Ben folded" in sentence(screen)


def test_chips_left_say_who_is_out():
    screen = Referee(kit.ScrewYourNeighbor())
    send(screen, "clear")
    send(screen, "players", "3")
    send(screen, "check", hand_0="9s", hand_1="2h", hand_2="Jd", chips_1="1")
    assert marked(screen) == {"said-0"} and "keep or swap" in sentence(screen)
    send(screen, "check", said_0="keep", said_1="keep", said_2="keep")
    assert "Ben has no chips left, and is out." in sentence(screen)


def test_dead_cards_change_the_odds():
    screen = Referee(kit.ScrewYourNeighbor())
    send(screen, "clear")
    send(screen, "players", "2")
    send(screen, "check", hand_0="3s", said_0="keep", said_1="keep")
    before = worked_out(screen).odds.share[0]
    send(screen, "check", the_dead="2s 2h 2d 2c")
    assert (before, worked_out(screen).odds.share[0]) == (pytest.approx(4 / 51), 0)


def test_a_bingo_hand_can_have_none_left():
    screen = Referee(kit.Bingo())
    send(screen, "enter")
    send(screen, "card", "none")
    send(screen, "check", the_board="2s 5h 9d")
    assert sentence(screen).startswith("Ann takes")


@pytest.mark.parametrize("kind", kit.GAMES.values())
def test_clearing_forgets_what_the_example_said(kind):
    screen = Referee(kind())
    send(screen, "clear")
    said = {screen.sheet.said(seat) for seat in range(screen.sheet.players)}
    assert said == ({""} if kind().declarations else {"in"})


def tap(screen, cards):
    for card in cards.split():
        send(screen, "card", card)
        assert not screen.notice


def test_stakes_that_are_entered_first_make_side_pots_and_a_return_is_no_win():
    screen = Referee()
    send(screen, "game", "slot-machine")
    send(screen, "enter", the_stakes="on", chips_0="100", chips_1="50", chips_2="20")
    tap(screen, "Ah 3h 8c 8d  Js Jd 6c 3s  Ks Kd 9h Ts  Kh 9s 4d Qh 7c 4s 2h 5d Jc")
    assert sentence(screen) == (
        "Ben and Cleo each take 60 chips. Ann takes back 50 chips that nobody matched."
    )
    assert "wins 60" in screen.picture() and "wins 50" not in screen.picture()


def test_declarations_folds_the_pot_and_the_final_hand_outlast_entering_a_showdown():
    screen = Referee()
    send(screen, "enter", said_0="column", the_pot="10", the_final="on")
    tap(screen, "2s 2h 9c 4d  Ah Kh 3c 5d  2d 7h 8s Qc 2c")
    assert [screen.sheet.said(seat) for seat in range(3)] == ["column", "column", "fold"]
    assert sentence(screen) == "Ann takes 15 chips. Ben pays 5 chips."


def test_the_deck_asks_for_each_declaration_that_is_missing():
    screen = Referee()
    send(screen, "enter")
    tap(screen, "2s 2h 9c 4d")
    send(screen, "card", "Ah")
    assert "Choose what Ann said" in screen.notice and screen.picker.field == "hand-0"
    send(screen, "choose", "said-0=row")
    send(screen, "onward")
    send(screen, "choose", "said-2=fold")
    tap(screen, "2d 7h 8s Qc 2c")
    assert screen.picker.field == "hand-1" and not screen.verdict


def test_a_card_that_is_taken_back_leaves_a_gap_for_the_next():
    screen = Referee(kit.SlotMachine())
    send(screen, "clear")
    send(screen, "pick", "the-board")
    tap(screen, "Kd 9s 4d Kd Kh Qh")
    assert screen.sheet["the-board"] == "Kh 9s 4d Qh"
    (shown,) = with_class(parse(screen.render()), "kt-places")
    assert [(words(place), place.get("style")) for place in shown][2:5] == [
        ("4♦", "grid-area:1/3"),
        ("Q♥", "grid-area:2/1"),
        ("", "grid-area:2/2"),
    ]
    assert shown[4].get("aria-current")


def test_back_takes_back_each_tap_in_turn_even_from_the_hand_before():
    screen = Referee(kit.SlotMachine())
    send(screen, "enter")
    tap(screen, "As ?? Qs Js 2h")
    for _ in range(2):
        send(screen, "back")
    tap(screen, "Jd")
    assert (screen.sheet["hand-0"], screen.sheet["hand-1"]) == ("As ?? Qs Jd", "")


def test_the_cross_stays_where_it_lay_when_a_fold_brings_the_corners():
    screen = Referee()
    send(screen, "pick", "the-board", said_1="fold")
    tap(screen, "2h 4h 6s 9d")
    assert screen.sheet["the-board"] == "2h 8d 4h 5s Js 3h 6s 8s 9d" and screen.verdict


def test_an_answer_that_is_late_cannot_undo_a_newer_entry():
    screen = Referee()
    behind = fields(screen)
    for value in "said-0=knowns", "the-final=on", "the-pot=8":
        screen.handle("edit", behind | {"value": value})
    screen.handle("check", behind)
    assert screen.sheet.own() == {"said-0": "knowns", "the-final": "on", "the-pot": "8"}
