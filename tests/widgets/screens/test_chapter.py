"""A chapter's four screens, and a lab's data."""

import base64
import csv
import json

import pytest

import kit
import widgets
from kit.data import Rows
from kit.teaching.chapters import CHAPTERS
from kit.teaching.experiment import _headings
from kit.teaching.labs import beliefs
from tests.markup import parse, reload, words, worked_out


def text(screen):
    return words(parse(screen.render()))


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_guess_comes_first_and_is_answered_only_by_the_truth(slug):
    guess, deal = widgets.Chapter(slug).guess(), widgets.Chapter(slug).deal(1)
    opening = guess.question
    tempting = opening.form.tempting
    replies = {option: opening.mark(option).words for option in opening.options}
    assert opening.text in text(deal) and "Deal once" not in text(deal)
    guess.handle("answer", tempting)
    deal.take_up(guess.for_device())
    for action, value in ("once", ""), ("many", "100"), ("many", "10000"):
        deal.handle(action, value)
        worked_out(deal)
        assert not any(reply in text(deal) + text(guess) for reply in replies.values())
    assert deal.tries == 10_101
    deal.handle("truth")
    assert f"Not quite. You said “{tempting}”. {replies[tempting]}" in text(deal)
    again = reload(deal, widgets.Chapter(slug).deal())
    again.take_up(guess.for_device())
    assert again.render() == deal.render()


@pytest.mark.parametrize("damage", ["Nine", ["x"], {"a": 1}, 7])
def test_a_damaged_guess_is_asked_again(damage):
    screen = widgets.Chapter("bayes").deal()
    screen.take_up({"chapter-bayes/guess": damage})
    assert "First commit yourself" in text(screen)


@pytest.mark.parametrize("slug", CHAPTERS)
def test_the_reasoning_draws_at_both_ends_of_every_dial_and_names_the_trap(slug):
    screen = widgets.Chapter(slug).reason()
    for scene in screen.slides:
        assert ("The tempting answer" in text(screen)) == (scene is screen.slides[-1])
        for name, dial in scene.dials.items():
            pages = {
                screen.handle("dial", f"{name}={option}")
                for option in (0, min(len(dial.options) - 1, 51))
            }
            assert screen.notice == "" and len(pages) == 2
        assert reload(screen, widgets.Chapter(slug).reason()).render() == screen.render()
        screen.handle("next")


def test_a_fifth_seven_is_refused():
    screen = widgets.Chapter("at-least-one").reason()
    screen.handle("dial", f"sevens={0b11111}")
    assert "only four" in screen.notice and screen.turned == {}


def test_a_miss_gets_a_second_try_and_then_the_working():
    screen = widgets.Chapter("bayes").problems().screen
    problem = screen.question.form
    ((wrong, slip),) = problem.traps.items()
    for typed in "lots", str(wrong), str(wrong):
        screen.handle("answer", {"answer": typed})
    assert (
        slip in text(screen)
        and screen.is_open
        and problem.spell(problem.answer) not in text(screen)
    )
    screen.handle("next")
    screen.handle("answer", {"answer": "0.001"})
    assert f"{problem.working_words} = {problem.spell(problem.answer)}" in text(screen)
    assert reload(screen, widgets.Chapter("bayes").problems().screen).render() == screen.render()
    screen.handle("next")
    screen.handle("next")
    assert screen.marks == (False,)


def test_each_set_and_each_visit_has_fresh_numbers():
    screen, texts = widgets.Chapter("bayes").problems().screen, []
    while not screen.is_finished:
        texts.append(screen.question.text)
        screen.handle("answer", {"answer": str(screen.question.form.answer)})
        screen.handle("next")
    assert "You solved 4 of 4." in text(screen)
    visit = widgets.Chapter("bayes").problems().screen
    visit.take_up(screen.for_device())
    screen.handle("again")
    assert visit.question == screen.question and screen.question.text not in texts


def test_solved_problems_stay_on_the_device_and_a_stale_tab_catches_up():
    def visit(kept, seed=0):
        screen = widgets.Chapter("bayes").problems(seed).screen
        screen.take_up(json.loads(json.dumps(kept)))
        return screen

    screen = visit({"chapter-bayes/problems": 3})  # all that release 2.0 kept
    assert screen.round == 3
    screen.handle("give_up")
    screen.handle("next")
    stale = visit(screen.for_device())
    screen.handle("answer", {"answer": str(screen.question.form.answer)})
    kept = screen.for_device()  # the page is closed before Next
    screen.take_up(kept)
    assert "Right!" in text(screen)
    screen.handle("next")
    stale.take_up(kept)
    assert (
        screen.marks == (False, True) and visit(kept).render() == screen.render() == stale.render()
    )
    assert visit(kept, seed=5).marks == ()


@pytest.mark.parametrize("damage", ["x", [0], [0, [True] * 4], [0, 7], {"a": 1}, [1, [True]]])
def test_damaged_or_outdated_marks_lose_only_themselves(damage):
    screen = widgets.Chapter("bayes").problems().screen
    screen.take_up({"chapter-bayes/problems": 2, "chapter-bayes/solved-0": damage})
    assert (screen.round, screen.marks) == (2, ())


def test_a_csv_heading_names_its_number_and_needs_no_apostrophe():
    labs = [belief.experiment(game()) for game in kit.GAMES.values() for belief in beliefs(game())]
    labs += [widgets.Chapter(slug).deal().experiment for slug in CHAPTERS]
    headings = [heading for lab in labs for heading in _headings(lab.axes)]
    assert {"your total +5, 2 players", "your total -50, going low"} <= set(headings)
    assert "'" not in [
        heading[0]
        for heading in next(csv.reader([Rows([dict.fromkeys(headings)]).to_csv().splitlines()[0]]))
    ]


def test_a_chapters_stages_are_widgets():
    chapter = widgets.Chapter("Expected value")
    labels = [
        stage().label for stage in (chapter.guess, chapter.deal, chapter.reason, chapter.problems)
    ]
    assert len(set(labels)) == 4 and all(label.startswith("Expected value") for label in labels)


@pytest.mark.parametrize("kind", kit.GAMES.values())
def test_a_labs_data_is_the_tries_that_its_chart_shows(kind):
    screen = widgets.Lab(kind(), seed=2)
    screen.handle("data")
    assert "nothing to download" in screen.notice
    for action, value in ("once", ""), ("many", "30"), ("once", ""):
        screen.handle(action, value)
        worked_out(screen)
    screen = reload(screen, widgets.Lab(kind()))
    screen.handle("data")
    worked_out(screen)
    (link,) = (node for node in parse(screen.render()).iter("a") if node.get("download"))
    table = base64.b64decode(link.get("href").partition(",")[2]).decode("utf-8-sig")
    _, *rows = csv.reader(table.splitlines())
    assert [row[0] for row in rows] == [str(number) for number in range(1, 33)]
    columns = [
        [float(cell) for cell in column if cell] for column in list(zip(*rows, strict=True))[1:]
    ]
    means = [sum(column) / len(column) if column else None for column in columns]
    assert means == pytest.approx(
        [value and value.mean for value in sum(screen.results.rows, ())], abs=1e-5
    )
    screen.handle("once")
    assert "data:text/csv" not in screen.render()
