import subprocess
import sys

import pytest

import kit
from kit.engine.cards import known
from kit.teaching.experiment import Experiment
from tests.kit.teaching.labs.test_experiments import DealerTakesAll, truth
from tests.markup import parse, reload, with_class, words, worked_out
from widgets import Lab, draw
from widgets.markup import prose
from widgets.screens import screen as base
from widgets.screens.screen import OUR_FAULT

GAMES = [game() for game in kit.GAMES.values()]


def finish(lab, action):
    lab.handle(action)
    return worked_out(lab).render()


@pytest.fixture
def in_pieces(monkeypatch):
    monkeypatch.setattr(base, "SECONDS_AT_ONCE", 0)


def test_a_lab_starts_without_numpy_and_draws_its_charts_without_matplotlib():
    code = (
        "import sys, kit, widgets\n"
        "labs = [widgets.Lab(game()) for game in kit.GAMES.values()]\n"
        "for screen in [*labs, widgets.Arena(kit.Bingo())]: screen.render()\n"
        "screen.picture()\n"
        "assert 'numpy' not in sys.modules\n"
        "assert all('kt-plot' in lab.picture() for lab in labs)\n"
        "labs[0].handle('many')\n"
        "assert 'kt-plot' in labs[0].render() and 'matplotlib' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_question_goes_from_one_try_to_its_finding(game, monkeypatch):
    lab = Lab(game, seed=1)
    assert lab.picture() == Lab(game).picture()
    for tab, belief in enumerate(lab.beliefs):
        page = lab.handle("tab", str(tab))
        assert prose(belief.saying) in page
        assert prose(belief.assumes) in page

        page = finish(lab, "once")
        assert draw.table(lab.trial.step, you=0) in page
        assert known(lab.trial.step.table.slots)
        assert prose(lab.trial.text) in page

        page = finish(lab, "many")
        assert "1,001 tries" in page
        assert "true values" not in page

        # The kit's tests check the values, which take a long run to find.
        monkeypatch.setattr(type(lab.experiment), "long_run", 20_000)
        page, true = finish(lab, "truth"), lab.results
        assert true.true and true.axes == belief.experiment(game).axes
        assert prose(lab.experiment.finding(true)) in page
        assert true.method in page
        for value in (value for row in true.rows for value in row):
            assert f"<td>{true.axes.spell(value.mean)} " in page


def test_the_try_on_the_table_is_the_one_that_is_tallied():
    lab, wins = Lab(kit.IronCross(), seed=4), 0
    for count in range(1, 21):
        lab.handle("once")
        wins += "You beat it" in lab.trial.text
        assert lab.tally.results.of()["hindsight"].mean == wins / count
    assert 0 < wins < 20


def test_each_tab_keeps_its_own_growing_tally():
    lab = Lab(kit.Bingo(), seed=1)
    finish(lab, "many")
    first = lab.tally.results
    lab.handle("tab", "1")
    assert lab.tries == 0
    lab.handle("tab", "0")
    finish(lab, "many")
    assert lab.tries == 2_000
    assert lab.tally.results.rows != first.rows
    lab.handle("again")
    finish(lab, "many")
    assert lab.tries == 1_000
    assert lab.tally.results.rows != first.rows


def test_a_long_run_shows_progress_stops_and_carries_on(in_pieces):
    lab = Lab(kit.Bingo())
    page = lab.handle("truth")
    assert 'value="10000" max="300000"' in page
    assert 'data-action="work"' in page
    page = lab.handle("stop")
    assert "unfinished" in page
    assert "data-tick" not in lab.handle("work")  # a tick that was already on its way
    assert lab.inquiry.truth is None
    assert 'value="20000" max="300000"' in lab.handle("truth")
    finish(lab, "work")
    assert lab.inquiry.truth == truth("Running out")


def test_a_second_click_adds_a_second_thousand(in_pieces):
    lab = Lab(DealerTakesAll())
    lab.handle("many")
    lab.handle("many")
    assert (lab.tries, lab.goal) == (40, 2_000)


def test_changing_tab_stops_the_work(in_pieces):
    lab = Lab(kit.Bingo())
    lab.handle("truth")
    assert "data-tick" not in lab.handle("tab", "1")


def test_work_that_fails_says_so_and_ends(in_pieces, monkeypatch):
    monkeypatch.delenv("KITCHEN_TABLE_STRICT")
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5")
    lab = Lab(kit.Bingo())
    lab.handle("truth")
    monkeypatch.setattr(Experiment, "tally", lambda *_: 1 / 0)
    page = lab.handle("work")
    assert lab.notice == OUR_FAULT
    assert "data-tick" not in page


def test_a_new_game_gets_a_lab():
    lab = Lab(DealerTakesAll())
    assert "no sayings of its own" in lab.render()
    assert "The dealer is 3 chips up." in lab.handle("once")
    assert "True: the dealer averages 3 chips" in finish(lab, "truth")


@pytest.mark.parametrize("tab", ["3", "-1", "", "<b>", None])
def test_an_unknown_tab_is_refused(tab):
    lab = Lab(kit.IronCross())
    assert "This lab has no question" in lab.handle("tab", tab)
    assert lab.tab == 0


def test_the_solver_and_an_exact_count_show_progress_and_can_be_stopped(in_pieces, monkeypatch):
    monkeypatch.setattr("kit.games.screw_your_neighbor.solver._SOLVED", {})
    for game, tab, action in (
        (kit.ScrewYourNeighbor(), "0", "once"),
        (kit.SlotMachine(), "2", "truth"),
    ):
        lab = Lab(game)
        lab.handle("tab", tab)
        assert "<progress" in lab.handle(action) and "<progress" in lab.handle("work")
        assert "<progress" not in lab.handle("stop") and lab.results is None
        finish(lab, action)
        assert lab.results


def test_a_guess_is_set_beside_the_answer_and_cannot_be_changed_after_it():
    lab = Lab(kit.IronCross(), seed=1)
    assert "80 letters" in lab.handle("guess", {"guess": "x" * 81})
    lab.handle("guess", {"guess": "<b>1 in 5"})
    lab.handle("truth")
    worked_out(lab).handle("guess", {"guess": "as it turned out"})
    lead = words(with_class(parse(lab.render()), "kt-lead")[0])
    assert lead == f"Your guess: <b>1 in 5{lab.said()}" and "data-onward" in lab.render()


@pytest.mark.parametrize("game", [kit.IronCross(cap=True), kit.RedAndBlack()])
def test_guesses_tries_and_true_values_survive_a_reload(game):
    lab, fresh = Lab(game), Lab(game).save()
    for action in ("guess", {"guess": "Yes"}), ("many",), ("truth",), ("tab", "1"), ("once",):
        lab.handle(*action)
        worked_out(lab)
    again = Lab(type(game)())
    assert Lab(game).save() == fresh, "It begins alike, or its state would not be found again."
    reload(lab, again)
    for action in ("tab", "1"), ("once",), ("tab", "0"):
        assert again.handle(*action) == lab.handle(*action)
