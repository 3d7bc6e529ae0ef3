"""A chapter's four screens, and a lab's data."""

import base64
import csv
import json

import pytest

import kit
import widgets
from kit.course.labs import beliefs
from kit.course.labs.experiment import _headings
from kit.probability import CHAPTERS
from kit.rows import Rows
from tests.markup import parse, words, worked_out
from widgets.screens.chapter.dealing import DealingScreen
from widgets.screens.chapter.guessing import GuessScreen
from widgets.screens.chapter.reasoning import ReasoningScreen
from widgets.screens.chapter.solving import SolvingScreen
from widgets.screens.lab import LabScreen


def text(screen):
    return words(parse(screen.render()))


def reloaded(screen, fresh):
    fresh.restore(json.loads(json.dumps(screen.save())))
    return fresh


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_guess_comes_first_and_is_answered_only_by_the_truth(slug):
    guess, deal = GuessScreen(slug), DealingScreen(slug, 1)
    opening = guess.opening
    assert opening.text in text(deal) and "Deal once" not in text(deal)
    guess.handle("answer", opening.tempting)
    deal.take_up(guess.for_device())
    for action, value in ("once", ""), ("many", "100"), ("many", "10000"):
        deal.handle(action, value)
        worked_out(deal)
        assert not any(reply in text(deal) + text(guess) for reply in opening.replies.values())
    assert deal.tries == 10_101
    deal.handle("truth")
    assert f"Not quite. You said “{opening.tempting}”. {opening.replies[opening.tempting]}" in text(
        deal
    )
    again = reloaded(deal, DealingScreen(slug))
    again.take_up(guess.for_device())
    assert again.render() == deal.render()


@pytest.mark.parametrize("damage", ["Nine", ["x"], {"a": 1}, 7])
def test_a_damaged_guess_is_asked_again(damage):
    screen = DealingScreen("bayes")
    screen.take_up({"chapter-bayes/guess": damage})
    assert screen.guessed == ""


@pytest.mark.parametrize("slug", CHAPTERS)
def test_the_reasoning_draws_at_both_ends_of_every_dial_and_names_the_trap(slug):
    screen = ReasoningScreen(slug)
    for scene in screen.chapter.scenes:
        assert ("The tempting answer" in text(screen)) == (scene is screen.chapter.scenes[-1])
        for name, dial in scene.dials.items():
            pages = {
                screen.handle("dial", f"{name}={it}") for it in (0, min(len(dial.options) - 1, 51))
            }
            assert screen.notice == "" and len(pages) == 2
        assert reloaded(screen, ReasoningScreen(slug)).render() == screen.render()
        screen.handle("next")


def test_a_fifth_seven_is_refused():
    screen = ReasoningScreen("at-least-one")
    screen.handle("dial", f"sevens={0b11111}")
    assert "only four" in screen.notice and screen.turned == {}


def test_a_miss_gets_a_second_try_and_then_the_working():
    screen = SolvingScreen("bayes")
    problem = screen.problem
    ((wrong, slip),) = problem.traps.items()
    for typed in "lots", str(wrong), str(wrong):
        screen.handle("answer", {"answer": typed})
    assert slip in text(screen) and screen.is_open and problem.answer_words not in text(screen)
    screen.handle("next")
    screen.handle("answer", {"answer": "0.001"})
    assert f"{problem.working_words} = {problem.answer_words}" in text(screen)
    assert reloaded(screen, SolvingScreen("bayes")).render() == screen.render()
    screen.handle("next")
    screen.handle("next")
    assert screen.marks == (False,)


def test_each_set_and_each_visit_has_fresh_numbers():
    screen, texts = SolvingScreen("bayes"), []
    while not screen.is_finished:
        texts.append(screen.problem.text)
        screen.handle("answer", {"answer": str(screen.problem.answer)})
        screen.handle("next")
    assert "You solved 4 of 4." in text(screen)
    visit = SolvingScreen("bayes")
    visit.take_up(screen.for_device())
    screen.handle("again")
    assert visit.problem == screen.problem and screen.problem.text not in texts


def test_solved_problems_stay_on_the_device_and_a_stale_tab_catches_up():
    def visit(kept, seed=0):
        screen = SolvingScreen("bayes", seed)
        screen.take_up(json.loads(json.dumps(kept)))
        return screen

    screen = visit({"chapter-bayes/problems": 3})  # all that release 2.0 kept
    assert screen.sets_done == 3
    screen.handle("give_up")
    screen.handle("next")
    stale = visit(screen.for_device())
    screen.handle("answer", {"answer": str(screen.problem.answer)})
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
    screen = SolvingScreen("bayes")
    screen.take_up({"chapter-bayes/problems": 2, "chapter-bayes/solved-0": damage})
    assert (screen.sets_done, screen.marks) == (2, ())


def test_a_csv_heading_names_its_number_and_needs_no_apostrophe():
    labs = [belief.experiment(game()) for game in kit.GAMES.values() for belief in beliefs(game())]
    labs += [DealingScreen(slug).experiment for slug in CHAPTERS]
    headings = [heading for lab in labs for heading in _headings(lab.axes)]
    assert {"your total +5, 2 players", "your total -50, going low"} <= set(headings)
    assert "'" not in [
        it[0] for it in next(csv.reader([Rows([dict.fromkeys(headings)]).to_csv().splitlines()[0]]))
    ]


def test_a_chapters_stages_are_widgets():
    chapter = widgets.Chapter("Expected value")
    labels = [it().label for it in (chapter.guess, chapter.deal, chapter.reason, chapter.problems)]
    assert len(set(labels)) == 4 and all(it.startswith("Expected value") for it in labels)


@pytest.mark.parametrize("kind", kit.GAMES.values())
def test_a_labs_data_is_the_tries_that_its_chart_shows(kind):
    screen = LabScreen(kind(), seed=2)
    screen.handle("data")
    assert "nothing to download" in screen.notice
    for action, value in ("once", ""), ("many", "30"), ("once", ""):
        screen.handle(action, value)
        worked_out(screen)
    screen = reloaded(screen, LabScreen(kind()))
    screen.handle("data")
    worked_out(screen)
    (link,) = (it for it in parse(screen.render()).iter("a") if it.get("download"))
    table = base64.b64decode(link.get("href").partition(",")[2]).decode("utf-8-sig")
    _, *rows = csv.reader(table.splitlines())
    assert [row[0] for row in rows] == [str(it) for it in range(1, 33)]
    columns = [[float(it) for it in column if it] for column in list(zip(*rows, strict=True))[1:]]
    means = [sum(it) / len(it) if it else None for it in columns]
    assert means == pytest.approx([it and it.mean for it in sum(screen.results.rows, ())], abs=1e-5)
    screen.handle("once")
    assert "data:text/csv" not in screen.render()
