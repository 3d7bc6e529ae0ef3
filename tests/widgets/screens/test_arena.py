import sys
from threading import Event

import pytest

import kit
from kit.bots import Bot
from kit.bots.standings import Standing, Standings
from tests.servers import wait_until
from widgets import Arena
from widgets.screens import arena as arena_module


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    monkeypatch.setitem(kit.BOTS, "coached", Bot("Coached", kit.BOTS["steady"], "copies", {}))


def row_bot(view):
    return "row"


def finish(arena):
    arena.job.join()
    return arena.handle("work")


def run(bots):
    arena = Arena(kit.IronCross(), bots)
    arena.handle("hands", "120")
    arena.handle("run")
    return arena, finish(arena)


def test_the_standings_are_those_of_the_tournament():
    arena, page = run({"Mine": row_bot})
    named = {bot.name: bot for bot in kit.BOTS.values()}
    assert arena.standings == kit.tournament(kit.IronCross(), {"Mine": row_bot, **named})
    mine = arena.standings["Mine"]
    assert f"Mine</th><td>{mine.mean:+.2f}".replace("-", "−") in page
    assert "kt-plot" in page
    assert "data-tick" not in page


def test_a_second_run_has_new_deals():
    arena, _ = run(None)
    first = arena.standings
    arena.handle("run")
    finish(arena)
    assert arena.standings != first
    assert len(first.rows) == 3


@pytest.mark.parametrize(
    ("error", "said"),
    [(0.1, "a wins with +1.00 chips a hand"), (0.6, "could explain its lead over b. ")],
)
def test_the_verdict_follows_the_intervals(error, said):
    arena = Arena(kit.Bingo())
    rows = Standing("a", 1, error), Standing("b", 0, error), Standing("c", -1, error)
    arena.standings = Standings(arena.game, 4, 120, rows)
    assert said in arena.said()


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda view: view.nothing, "AttributeError"),
        (lambda view: "diagonal", "'diagonal' is not a choice here"),
        (lambda view: None, "None is not a choice here"),
        (lambda: "row", "takes 0 positional arguments"),
        (lambda view: sys.exit(), "must return its choice"),
    ],
)
def test_a_faulty_bot_gets_a_clear_message(bot, message):
    arena, page = run({"Mine": bot})
    assert "The bot 'Mine'" in arena.notice
    assert message in arena.notice
    assert "Traceback" not in page
    assert "data-tick" not in page


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        (row_bot, "Give each bot a name"),
        ([row_bot], "Give each bot a name"),
        ({str(n): row_bot for n in range(10)}, "9 at most"),
        ({"steady": row_bot}, "is taken"),
        ({7: row_bot}, "must be some text"),
        ({"Mine": "row"}, "must be a function"),
    ],
)
def test_bad_entries_are_named_on_the_screen(bots, message):
    arena = Arena(kit.IronCross(), bots)
    assert message in arena.render()
    assert message in arena.handle("run")
    assert arena.job is None


def test_anything_but_a_game_is_refused():
    with pytest.raises(kit.RuleError, match="needs a game"):
        Arena("iron-cross")


def test_a_name_stays_text():
    _, page = run({"<img src=x>": row_bot})
    assert "<img" not in page
    assert "&lt;img" in page


def test_stopping_keeps_what_was_played():
    arena = Arena(kit.IronCross(), {"Mine": row_bot})
    arena.handle("hands", "1000000")
    assert "<progress" in arena.handle("run")
    wait_until(lambda: arena.job.done >= 20)
    assert "Finishing this deal" in arena.handle("stop")
    assert "Stopped early." in finish(arena)
    assert 20 <= arena.standings.hands < 1_000_000


def test_a_stuck_bot_can_be_stopped_and_is_named(monkeypatch):
    monkeypatch.setattr(arena_module, "PATIENCE", 0.01)
    asked, freed = Event(), Event()

    def stuck(view):
        asked.set()
        freed.wait(60)
        return "row"

    arena = Arena(kit.IronCross(), {"Stuck": stuck})
    arena.handle("run")
    job = arena.job
    arena.handle("run")
    assert arena.job is job
    assert asked.wait(60)
    assert "data-tick" not in arena.handle("stop")
    assert "'Stuck' still hasn't chosen" in arena.notice
    freed.set()
    job.join(60)
    assert job.done == 0
