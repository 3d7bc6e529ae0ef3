import re
from html import unescape

import pytest

import kit
from kit.course import drills
from kit.engine.rules import POKER_HANDS
from widgets import paper
from widgets.command import main

every_game = pytest.mark.parametrize("game", kit.GAMES.values(), ids=list(kit.GAMES))


def text(page):
    body = re.sub(r"<(style|svg).*?</\1>|<[^>]*>|\ufe0e", "", str(page), flags=re.S)
    return unescape(body).replace("\xa0", " ")


@every_game
def test_a_rule_card_has_the_one_rule_text_with_rulings_marked(game):
    for page in (paper.rule_card(game()), paper.rule_card_body(game())):
        for rule in game.rules:
            assert rule.text.replace("Ruling:", "ruling") in text(page)
        assert all(f"Where the {line} lies" in page for line in game().layout.lines)
        assert not re.search(r"\b(src|href)=\"(?!data:)|url\(|<script", page)


def test_only_the_shared_rules_that_a_game_needs_are_printed():
    cross, slots, bingo = (
        text(paper.rule_card(game())) for game in (kit.IronCross, kit.SlotMachine, kit.Bingo)
    )
    assert [POKER_HANDS.order.text in page for page in (cross, slots, bingo)] == [True, True, False]
    assert [POKER_HANDS.wild.text in page for page in (cross, slots)] == [False, True]


@every_game
def test_the_key_answers_the_worksheet_and_the_worksheet_does_not(game):
    sheet, key = paper.worksheet(game(), 3, 8), paper.key(game(), 3, 8)
    asked = re.findall(r'<ol type="a">(.*?)</ol>', sheet)
    answers = re.findall(r"<li><p><b>\((\w)\)", key)
    assert len(asked) == len(answers) == 8
    for number, (options, letter) in enumerate(zip(asked, answers, strict=True)):
        question = drills.question(game(), 180 + number)
        printed = [text(option) for option in options.split("</li>")]
        assert printed[ord(letter) - ord("a")] in question.right
        assert question.text in text(sheet)
        assert question.why in text(key)
        assert question.why not in text(sheet)
    assert sheet == paper.worksheet(game(), 3, 8) != paper.worksheet(game(), 4, 8)


def handout(folder, command):
    main(["handout", *command.split(), "--out", str(folder)])
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def test_handout_writes_three_pages_under_the_house_rules_given(tmp_path):
    flags = "--hi-lo --wild None --limit none --blinds 3,6 --low-qualifier 7 --paylines ROWS"
    game = kit.SlotMachine(
        hi_lo=True, wild=None, limit="none", blinds=(3, 6), low_qualifier=7, paylines="rows"
    )
    pages = handout(tmp_path / "à imprimer" / "lundi", f"SLOT_Machine --seed 7 {flags}")
    assert pages == {
        "slot-machine-rules.html": paper.rule_card(game),
        "slot-machine-worksheet-7.html": paper.worksheet(game, 7),
        "slot-machine-key-7.html": paper.key(game, 7),
    }
    assert all("Blinds: 3 and 6 (changed)" in text(page) for page in pages.values())


def test_handout_replaces_nothing_unless_forced(tmp_path):
    handout(tmp_path, "iron-cross")
    before = handout(tmp_path, "iron-cross --seed 2")
    assert len(before) == 5
    with pytest.raises(SystemExit, match=r"Nothing was written.*iron-cross-rules\.html"):
        handout(tmp_path, "iron-cross --cap --seed 3")
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == before
    after = handout(tmp_path, "iron-cross --cap --seed 3 --force")
    assert after["iron-cross-rules.html"] == paper.rule_card(kit.IronCross(cap=True))


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("whist", "no game 'whist'. Choose iron-cross"),
        ("iron-cross --hi-lo", "no house rule --hi-lo. Its own are --ante and --cap"),
        ("iron-cross --ante 0", "ante must be a whole number from 1"),
        ("bingo --limit high", "limit must be 'fixed', 'pot' or 'none'"),
        ("slot-machine --blinds 4", "a small and a big blind"),
    ],
)
def test_handout_names_a_mistake_and_writes_nothing(tmp_path, command, words):
    with pytest.raises(SystemExit, match=words):
        handout(tmp_path, command)
    assert not list(tmp_path.iterdir())


def test_handout_names_a_folder_that_it_cannot_write_in(tmp_path):
    (tmp_path / "a file").touch()
    with pytest.raises(SystemExit, match=r"Can't write to .*a file"):
        handout(tmp_path / "a file", "bingo")


def test_the_two_games_called_iron_cross_point_to_each_other():
    iron, criss = (text(paper.rule_card(game())) for game in (kit.IronCross, kit.CrissCross))
    assert "by Iron Cross: we call that one Criss Cross." in iron
    assert "Many tables call this Iron Cross. Our Iron Cross is a different game." in criss
