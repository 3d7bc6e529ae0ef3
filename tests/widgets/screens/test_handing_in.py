"""First tries on the device, handing them in, and the teacher's page and command."""

import json

import pytest

import kit
import widgets
from kit.teaching.first_tries import Tally
from kit.teaching.hand_ins import HandIn, read_hand_ins
from tests.invented import Commons
from tests.levels import taps
from tests.markup import parse, reload, sentence, text_of
from widgets.command import main

RELEASE_2_0 = {
    "bingo/learn": {"done": ["Throw it away"]},
    "bingo/practise": {"score": {"totals": "rwh"}},
    "bingo/test": {"hands": 1, "score": {"pot": "r", "winner": "w"}},
    "chapter-bayes/solved-0": [0, [True, False]],
    "chapter-bayes/guess": "Higher",
    "lesson/03-bingo": {"at": "learn", "done": [], "stages": 6, "when": 1},
}


class Tab:
    """A screen in a browser, which tells it what the device holds, and keeps what it is given."""

    def __init__(self, widget, device):
        self.widget, self.device = widget, device
        widget.send = lambda news: device.update(json.loads(json.dumps(news.get("keep", {}))))
        self.do("resize", "narrow")

    def do(self, action, value=""):
        kept = {key: value for key, value in self.device.items() if value is not None}
        self.widget.receive({"action": action, "value": value, "kept": kept})
        return self

    def answer(self, rightly):
        for place in taps(self.widget, rightly):
            self.do("tap", place)
        return self


def handing_in(device, name="Ann"):
    return Tab(widgets.HandIn(), device).do("work").do("name", {"name": name})


def handed_in(device):
    (hand_in, *_), faults = read_hand_ins([("page", handing_in(device).widget.render())])
    assert not faults
    return hand_in.results


def total(device):
    return Tally.sum(handed_in(device).values())


@pytest.mark.parametrize("game", [None, kit.IronCross(), kit.recipe("razz"), Commons()], ids=repr)
@pytest.mark.parametrize("kind", [widgets.Levels, widgets.Drills])
def test_a_miss_stands_through_a_second_tab_and_a_second_go(kind, game):
    device = {}
    first, second = Tab(kind(game), device), Tab(kind(game), device)
    first.answer(False)
    second.answer(True)
    Tab(kind(game), device).do("level" if kind is widgets.Levels else "resize", "0").answer(True)
    assert total(device) == Tally(wrong=1)
    assert [lesson for lesson, _ in handed_in(device)] == [game.title if game else "Poker hands"]


def test_a_hint_counts_apart_even_if_the_answer_is_given_in_another_tab():
    device = {}
    Tab(widgets.Levels(kit.Bingo()), device).do("hint")
    Tab(widgets.Levels(kit.Bingo()), device).answer(True).do("level", "1").answer(True)
    assert total(device) == Tally(right=1, hinted=1)


def test_a_tap_is_not_taken_for_a_question_that_another_tab_has_moved_on_to():
    device = {}
    first, second = (Tab(widgets.Levels(kit.IronCross()), device) for _ in range(2))
    first.answer(True)
    second.do("tap", "0")
    assert second.widget.number == 1 and not second.widget.answer
    assert total(device) == Tally(right=1)


def test_a_test_that_is_begun_again_counts_each_question_once():
    device = {}
    for rightly in False, True:
        Tab(widgets.Exam(kit.Bingo()), device).answer(rightly).do("next").answer(True)
    assert total(device) == Tally(right=1, wrong=1)


def test_a_problem_that_is_solved_at_the_second_try_or_given_up_is_a_miss():
    tab = Tab(widgets.Chapter("bayes").problems(), device := {})
    for typed in "0.000001", str(tab.widget.question.form.answer):
        tab.do("answer", {"answer": typed})
    tab.do("next").do("give_up").do("next")
    tab.do("answer", {"answer": str(tab.widget.question.form.answer)})
    assert tab.widget.passed == (True, False) and len(handed_in(device)) == 3
    assert total(device) == Tally(right=1, wrong=2)


def test_release_2_0s_work_is_handed_in_as_far_as_it_tells_and_is_not_improved_by_redoing_it():
    device = dict(RELEASE_2_0)
    before = handed_in(device)
    assert before == {
        ("Bingo", "Throw it away"): Tally(unknown=1),
        ("Bingo", "Adding up"): Tally(1, 1, 1),
        ("Bingo", "Starting the pot"): Tally(1),
        ("Bingo", "Who wins"): Tally(wrong=1),
        ("Bayes' rule", "From the act to the card"): Tally(unknown=1),
        ("Bayes' rule", "From the card to the act"): Tally(wrong=1),
    }
    Tab(widgets.Levels(kit.Bingo()), device).do("level", "0").answer(True)
    Tab(widgets.Drills(kit.Bingo()), device).answer(True)  # which every visit opens on
    assert handed_in(device) == before | {("Bingo", "Adding up"): Tally(1, 1, 1, 1)}


@pytest.mark.parametrize(
    "record", [5, [[]], {"version": 1, "title": "T", "skills": {"s": {"q": []}, "t": 1}}]
)
def test_damage_on_the_device_costs_only_that_record(record):
    keys = "first-tries/x/learn", "gone/practise", "chapter-gone/problems", "handed-in"
    assert handed_in(RELEASE_2_0 | dict.fromkeys(keys, record)) == handed_in(dict(RELEASE_2_0))


def test_a_name_and_a_lesson_are_needed_and_a_lesson_can_be_left_out():
    assert "nothing to hand in" in sentence(handing_in({}).widget)
    tab = handing_in(dict(RELEASE_2_0), " \u200b ")
    assert "Type your name" in tab.widget.notice
    tab.do("lesson", "Bingo=off").do("lesson", "Bayes' rule=off").do("name", {"name": "Al"})
    assert "at least one" in tab.widget.notice
    tab.do("lesson", "Bingo=on").do("name", {"name": "Al"})
    assert {lesson for lesson, _ in tab.widget.hand_in.results} == {"Bingo"}


def test_the_next_student_is_stopped_and_can_clear_the_device():
    device = dict(RELEASE_2_0)
    first = handing_in(device).widget.hand_in
    assert handing_in(device, "ann").widget.hand_in.device == first.device
    ben = handing_in(device, "Ben")
    assert "already handed in" in sentence(ben.widget) and "HandIn1x" not in ben.widget.render()
    assert "reset" not in ben.do("clear").device  # it asks first
    assert "reset" in ben.do("ask_to_clear").do("clear").device


def code(name, right):
    return HandIn(name, name, {("Quiz", "<i>Outs"): Tally(right, wrong=3 - right)}).code


def test_the_teachers_page_adds_up_what_comes_by_any_way_and_keeps_it():
    Tab(widgets.Marks(), device := {}).do("open", code("Ann", 3))
    tab = Tab(widgets.Marks(), device)
    tab.do("paste", {"text": f"{code('<b>Ben', 0)}\n{code('Cleo', 2)[:-6]}"})
    tab.do("files", [["di.txt", code("Di", 2)], ["ann.txt", code("Ann", 3)]])
    assert "has no hand-in" in tab.do("paste", {"text": "Oops"}).widget.notice
    for screen in tab.widget, reload(tab.widget.screen, widgets.Marks().screen):
        assert sentence(screen) == "3 students. 1 needs help."
        page = text_of(screen.render())
        assert "<b>Ben: 0 of 3" in page and "line 2" in page and "no proof for a grade" in page
        assert not list(parse(screen.render()).iter("i"))
    tab.do("forget")
    assert Tab(widgets.Marks(), device).widget.marks.students == []


def test_the_command_reads_what_it_can_and_replaces_no_file(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_bytes(f"Voilà {code('Ann', 3)}".encode("cp1252"))
    (tmp_path / "b.csv").write_text(f"{code(chr(27) + '[2JBen', 1)}\n{code('Cleo', 2)[:-6]}")
    main(["marks", "in", "b.csv", "gone.txt", "--csv", "marks.csv"])
    out, err = capsys.readouterr()
    assert out.startswith("2 students. 1 needs help.\nThese results are self-reported")
    assert "[2JBen: 1 of 3 right" in out and "\x1b" not in out
    assert (
        "gone.txt: No such file" in err and "b.csv, line 2: A hand-in, perhaps from “Cleo”" in err
    )
    assert (tmp_path / "marks.csv").read_text("utf-8-sig").count("\n") == 3
    with pytest.raises(SystemExit, match="--force"):
        main(["marks", "in", "--csv", "b.csv"])
    with pytest.raises(SystemExit, match="No hand-in could be read"):
        main(["marks", "marks.csv"])
