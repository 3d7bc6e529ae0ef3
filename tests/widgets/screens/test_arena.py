import sys
from contextlib import suppress
from dataclasses import replace

import pytest

import kit
from kit.bots import Bot
from kit.bots.tournaments import Standing, Standings
from tests.markup import worked_out
from widgets import Arena
from widgets.screens import arena as patience
from widgets.screens import screen as base


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    monkeypatch.setitem(kit.BOTS, "coached", Bot("Coached", kit.BOTS["steady"], "copies"))


def row_bot(view):
    return "row"


def finish(arena):
    return worked_out(arena).render()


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
    [(0.1, "a wins with +1 chips a hand"), (0.6, "could explain its lead over b. ")],
)
def test_the_verdict_follows_the_intervals(error, said):
    arena = Arena(kit.Bingo())
    rows = Standing("a", 1, error), Standing("b", 0, error), Standing("c", -1, error)
    assert said in replace(arena.state, standings=Standings(arena.game, 4, 120, rows)).said()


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
        ({str(n): row_bot for n in range(10)}, "0 to 9 bots"),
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


@pytest.mark.parametrize(("deals", "said"), [(7, "Stopped early."), (2, "with no new result")])
def test_stopping_keeps_what_was_played(monkeypatch, deals, said):
    monkeypatch.setattr(base, "SECONDS_AT_ONCE", 0)
    arena = Arena(kit.IronCross(), {"Mine": row_bot})
    arena.handle("hands", "1000000")
    assert "<progress" in arena.handle("run")
    for _ in range(deals - 1):
        arena.handle("run")  # a second click starts nothing new
        arena.handle("work")
    page = arena.handle("stop")
    assert said in page and "data-tick" not in page
    assert (arena.standings and arena.standings.hands) == (28 if deals == 7 else None)


def test_a_stuck_bot_is_stopped_and_named(monkeypatch):
    monkeypatch.setattr(patience, "SECONDS_A_CHOICE", 0.01)

    def stuck(view):
        for _ in range(10**8):
            with suppress(Exception):
                kit.best_hand("As Ks Qs Js Ts")

    tracer = sys.gettrace()
    arena, page = run({"Stuck": stuck})
    assert "The bot 'Stuck'" in arena.notice and "stuck in a loop" in arena.notice
    assert "data-tick" not in page and sys.gettrace() is tracer
