"""A notebook's questions: finding them, voting on them and printing them."""

import os
import re
import sys
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

import kit
from tests.classes import Class, Phone, Teacher, run
from tests.servers import write_notebook
from widgets.command import main
from widgets.command.quizzes import quiz_in
from widgets.hosts.network import Port
from widgets.hosts.room.classroom import RoomPresenter
from widgets.hosts.room.lobby import Lobby, Refused, Room

QUESTIONS = """import kit, widgets
chance = kit.Question("The chance?", "1/8", wrong={"1/7": "<i>Odds."}, why="One in eight.")
pair = kit.Question("Tap the pair.", tap="8s 8h", table="8s Kd 8h ??", wrong={"Kd": "A king."})
who = kit.Question("Who?", answer="Ben", options=["Ann", "Ben"])
fresh = lambda seed: kit.Question(f"Half of {2 * seed}?", answer=seed)"""
QUIZ = "widgets.Quiz([chance, pair, who, fresh])"
DEVICES = tuple(f"phone-{number}" for number in range(12))


def notebook(folder, *sources):
    cells = (new_code_cell(source) if isinstance(source, str) else source for source in sources)
    write_notebook(folder / "own.ipynb", new_markdown_cell("# Q&A"), *cells)
    return folder / "own.ipynb"


def texts(path):
    return [question.text for question in quiz_in(path, 1).questions.values()]


def test_a_quiz_decides_which_questions_are_asked_and_the_process_is_left_as_it_was(tmp_path):
    before = dict(os.environ), [*sys.path], sys.modules["__main__"], Path.cwd()
    (tmp_path / "beside.txt").write_text("From a file?")
    skipped = new_code_cell("1 / 0", metadata={"tags": ["code-talk"]})
    quizzes = "widgets.Quiz([who, pair]); widgets.Quiz([who])"
    assert texts(notebook(tmp_path, "%matplotlib inline", QUESTIONS, skipped, quizzes)) == [
        "Who?",
        "Tap the pair.",
    ]
    shown = "kit.Question(open('beside.txt').read(), answer=1)"
    assert texts(notebook(tmp_path, QUESTIONS, shown))[2:] == ["Who?", "From a file?"]
    assert before == (dict(os.environ), sys.path, sys.modules["__main__"], Path.cwd())


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\nx / 0", r"Cell 3 of own.ipynb, which begins 'x = 1', .*ZeroDivision.*line 2"),
        ("kit.Question('What?')", "Cell 3 .* one kind of answer"),
        ("def (", "Cell 3 .* SyntaxError"),
        ("exit(3)", "Cell 3 .* SystemExit"),
        ("widgets.Quiz(lambda seed: seed / 0)", "Cell 3 .* ZeroDivisionError"),
        ("widgets.Quiz(widgets.Levels().question)", "only on a screen"),
        ("widgets.Drills()", "own.ipynb has no questions"),
    ],
)
def test_a_notebook_that_fails_or_asks_nothing_is_refused_by_cell(tmp_path, source, words):
    with pytest.raises(kit.KitError, match=words):
        quiz_in(notebook(tmp_path, "import kit, widgets\nfrom sys import exit", source), 1)


def a_class(path):
    lobby = Lobby.of(Room(devices=DEVICES), Port([], "127.0.0.1", 8877, shared=True))
    return RoomPresenter.opening(lobby, kit.IronCross(), ("question", "1"), quiz_in(path, 1))


def pressing(screen, *actions):
    for action in actions:
        screen = screen.update(action)
    return screen


def voting(screen, *answers):
    for device, answer in zip(DEVICES, answers, strict=False):
        screen = screen.from_phone(device, {"question": screen.poll.number, "answer": answer})
    return screen


@pytest.fixture
def room(tmp_path):
    return pressing(a_class(notebook(tmp_path, QUESTIONS, QUIZ)), "next")


def test_typed_numbers_are_grouped_by_value_and_marked_only_once_revealed(room):
    typed = "1/8", "12.5%", "0.13", "1/7", "0.143", "1/2", "rude = .5", "0.1", "0.9", "0.8", "0.7"
    room = voting(room, *typed).update("called_out", {"answer": "50%", "hands": "3"})
    assert [*room.poll.tally.items()][:3] == [("50%", 5), ("12.5%", 3), ("1/7", 2)]
    right, wrong = (room.phone_screen(DEVICES[n]).render() for n in (0, 3))
    assert right.replace("1/8", "1/7") == wrong.replace("1/8", "1/7") and "1/7" not in room.render()
    closed = pressing(room, "next").render()
    assert "1/7" in closed and not re.search("Odds\\.|✓ right|One in eight", closed)
    room = pressing(room, "next", "next")
    for page in room.render(), room.phone_screen(DEVICES[0]).render():
        assert "&lt;i&gt;Odds." in page and "another digit" in page and "rude" not in page
        assert "2 other answers, with 2 votes." in page
    assert [row[2:9] for row in room.rows[:2]] == [
        ["Q&A", "The chance?", "50%", 2, 3, 5, "no"],
        ["Q&A", "The chance?", "12.5%", 3, 0, 3, "yes"],
    ]


@pytest.mark.parametrize("answer", ["lots", "", "12.5", None, 5, "p(\ud800) = 1", "1" * 50])
def test_what_is_no_number_is_refused(room, answer):
    with pytest.raises(Refused) as refusal:
        voting(room, answer)
    assert refusal.value.status == 400


def test_cards_are_a_vote_until_they_are_put_back_and_the_quiz_can_be_walked_both_ways(room):
    room = voting(voting(pressing(room, "ask"), "8s", "8s Kd", "Kd 8s"), "")
    with pytest.raises(Refused, match="face up"):
        voting(room, "As")
    room = pressing(room, "back", "ask", "next", "next")
    assert room.poll.tally == {"8♠ K♦": 2, "8♠ 8♥": 0} and "A king." in room.render()
    room = pressing(room, "next", "back")
    assert (room.place, room.poll.is_revealed) == (2, True)
    room = pressing(room, "next", "ask", "next", "next")
    assert "End the quiz" in room.render() and pressing(room, "next").poll is None


def test_a_question_that_is_edited_before_a_resume_keeps_its_rows(room, tmp_path):
    room = voting(pressing(voting(room, "1/8"), "next", "next", "next"), "8s 8h")
    edited = notebook(tmp_path, QUESTIONS.replace("the pair", "the eights"), QUIZ)
    resumed = a_class(edited).from_record(room.for_record())
    assert resumed.rows == room.rows and len(room.rows) == 2
    assert (resumed.poll.question.text, resumed.poll.votes) == ("Tap the eights.", {})


def test_a_class_that_is_killed_resumes_on_the_same_fresh_question(tmp_path):
    path = notebook(tmp_path, QUESTIONS, "widgets.Quiz(fresh)")

    async def vote(lesson, begin):
        teacher = await Teacher.arrive(lesson)
        if begin:
            await teacher.press("next", until="Voting is open")
        half = int(re.search(r"Half of (\d+)", teacher.page)[1]) // 2
        await (await Phone(lesson).join()).call("vote", question=1, answer=str(half))
        if not begin:
            await teacher.press("next", "next", until="with 2 of 2 votes, and is right")

    with Class("--quiz", path, cwd=tmp_path) as lesson:
        run(vote(lesson, begin=True))
        lesson.crash()
    moved = path.rename(tmp_path / "moved.ipynb")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit, match="no notebook at"):
        patch.chdir(tmp_path)
        main(["class", "--resume", "--no-browser"])
    with Class("--resume", "--quiz", moved, cwd=tmp_path) as lesson:
        run(vote(lesson, begin=False))
    assert [*lesson.saved().values()] == ["2"]


def test_a_handout_has_its_answers_and_its_seed_on_the_key_alone(tmp_path):
    def handout(path, *options):
        main(["handout", "--quiz", str(path), "--out", str(tmp_path), *options])

    handout(notebook(tmp_path, QUESTIONS, QUIZ), "--seed", "123456789")
    key, sheet = (path.read_text("utf-8") for path in sorted(tmp_path.glob("own-*-????.html")))
    for words in "123456789", "One in eight.", "&lt;i&gt;Odds.", "A king.", "(b) Ben":
        assert words in key and words not in sheet
    assert "circle the cards" in sheet and "8♠ K♦ 8♥ ??" in sheet and "Q&amp;A" in sheet
    handout(path := notebook(tmp_path, QUESTIONS))
    assert "--seed" not in (tmp_path / "own-key.html").read_text("utf-8")
    with pytest.raises(SystemExit, match="leave out --hand, --questions"):
        handout(path, "--questions", "3")
