"""A teacher's own hand, exercise and opening guess, wherever ours can go."""

from fractions import Fraction

import numpy as np
import pytest

import kit
import widgets
from kit.teaching.chapters import CHAPTERS
from tests.classes import on_a_phone
from tests.markup import parse, reload, words
from widgets.command import main
from widgets.paper import sheets

HANDS = ["As Ks Qs 2d", "8c 8h 3d 4c"]
START = kit.IronCross().start(["Zoë", "Al"], 1, hands=HANDS, deck="8d 5s Js 3h 8s")
OVER = START.choose("row").choose("column")


def text(screen):
    return words(parse(screen.render()))


@pytest.mark.parametrize("kind", kit.GAMES.values())
def test_each_seat_gets_the_hand_that_it_was_given(kind):
    size = kind().hand_size
    hands = [[kit.Card(4 * at + seat) for at in range(size)] for seat in range(4)]
    play = kind().start(hands=hands, seed=1, deals=1)
    while play.decision and len(play.table.cards(3)) < size:
        play = play.choose(play.decision.options[0])
    assert [list(play.table.cards(seat)) for seat in range(4)] == hands
    for screen in widgets.FirstChoice, widgets.PlayTable, widgets.Presenter:
        assert screen(play).play.setup == play.setup
    over = play.finish(lambda view: view.decision.options[0])
    assert widgets.Predict(over).question.verdict == over.verdicts[0]
    assert "Who" in sheets.worksheet(over)


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"hands": ["As Ks", "2c 3c 4c 5c"]}, "4 cards, not 2: A♠ K♠"),
        ({"hands": HANDS, "players": ["A", "B", "C"]}, "3 players need a hand each"),
        ({"hands": HANDS, "deck": "As"}, "appears twice"),
    ],
)
def test_hands_that_cant_be_dealt_are_refused(wrong, said):
    with pytest.raises(kit.KitError, match=said):
        kit.IronCross().start(**wrong)


@pytest.mark.parametrize("make", [widgets.FirstChoice, widgets.PlayTable])
def test_the_learner_takes_the_seat_whose_turn_it_is_and_sees_no_more(make):
    screen = make(START.choose("row"))
    assert 'data-card="8c"' in screen.render() and 'data-card="As"' not in screen.render()
    screen.handle("choose", "column")
    assert "four eights" in text(screen) or screen.play.choices == OVER.choices
    again = make(START.choose("row"))
    reload(screen, again)
    assert again.screen.play == screen.play
    assert make(OVER).play == START, "a hand that is over is played again from the start"
    assert make(START).identity[0] != make(kit.IronCross()).identity[0]


def test_a_choice_late_in_an_evening_is_played_out_in_its_own_hand():
    play = kit.IronCross().start(2, 1, deals=3).choose("row").choose("row")
    screen = widgets.FirstChoice(play)
    screen.handle("choose", "row")
    end = screen.coach.ending("row")
    assert end.table.hand_number == 2 and end.now.is_verdict


def test_a_prediction_asks_about_it_and_then_deals_others():
    screen = widgets.Predict(OVER)
    assert screen.question.right == ("Al",) and "four eights" not in text(screen)
    screen.handle("answer", "Al")
    screen.handle("next")
    assert screen.question.verdict != OVER.verdicts[0]


def test_a_hand_with_no_showdown_says_so():
    with pytest.raises(kit.ChoiceError, match="no showdown"):
        sheets.worksheet(kit.SlotMachine().start(2, 1).choose("fold"))


def test_a_handout_asks_about_it(tmp_path):
    main(["handout", "iron-cross", "--hand", OVER.code, "--out", str(tmp_path)])
    sheet, key = (
        (tmp_path / f"iron-cross-{kind}-own-hand.html").read_text() for kind in ("worksheet", "key")
    )
    assert "How many does Zoë take?" in sheet and "four eights" in key
    with pytest.raises(SystemExit, match="a hand of Iron Cross"):
        main(["handout", "bingo", "--hand", OVER.code, "--out", str(tmp_path)])


@pytest.mark.parametrize("slug", CHAPTERS)
def test_an_opening_guess_is_put_to_the_class_and_revealed_later(slug):
    guess, screen = CHAPTERS[slug].guess(), widgets.Presenter(kit.Bingo())
    screen.handle("guess", slug)
    replies = {option: guess.mark(option).words for option in guess.options}
    screen.handle("hands", f"{guess.options.index(guess.form.tempting) + 1}=1")
    for page in words(parse(on_a_phone(screen))), text(screen):
        assert guess.text in page and not any(text in page for text in replies.values())
    screen.handle("ask")  # the chapter comes in between
    resumed = widgets.Presenter()
    reload(screen, resumed)
    for action in "guess", "next", "next":
        resumed.handle(action, slug)
    assert "is wrong" in text(resumed) and replies[guess.form.tempting] in text(resumed)
    assert [row[4] for row in resumed.rows if row[8] == "yes"] == [*guess.right]
    resumed.handle("next")
    assert resumed.poll is None and resumed.game == kit.Bingo()


@pytest.mark.parametrize("flag", ["--guess", "--hand"])
def test_a_class_that_cant_start_there_leaves_no_file(tmp_path, monkeypatch, flag):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=r"no chapter|code"):
        main(["class", flag, "nothing", "--port", "0", "--no-browser"])
    assert list(tmp_path.iterdir()) == []


def test_check_takes_a_teachers_reference_and_cases():
    def share(outs, unseen):
        return Fraction(outs, unseen)

    cases = [(9, 42), (4, 47)]
    assert widgets.check(lambda a, b: np.float64(a / b), share, cases)
    assert "(9, 42) should give Fraction(3, 14)" in repr(
        widgets.check(lambda a, b: 0.2, share, cases)
    )
    assert widgets.check(lambda values: np.sort(values), sorted, iter([[3, 1], [2.5, 0.1]]))
    assert not widgets.check(lambda values: values, sorted, [[3, 1]])


@pytest.mark.parametrize(
    ("reference", "cases", "said"),
    [
        (abs, None, "both"),
        (None, [1], "both"),
        (abs, [], "at least one"),
        (abs, ["x"], "reference stopped on 'x'"),
        (abs, range(10**9), "10000 is the most"),
    ],
)
def test_an_exercise_that_is_set_wrongly_says_so(reference, cases, said):
    with pytest.raises(kit.KitError, match=said):
        widgets.check(abs, reference, cases)
