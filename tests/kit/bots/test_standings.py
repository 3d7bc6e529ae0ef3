from functools import reduce

import pytest

import kit
from kit.bots import BotError
from kit.bots.tournaments import Scores

STEADY = kit.BOTS["steady"]
QUICK = {name: kit.BOTS[name] for name in ("steady", "reckless")}


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_luck_cancels_out_between_two_copies_of_one_bot(game):
    standings = kit.tournament(game(), {"a": STEADY, "b": STEADY}, hands=10)
    assert [row[1:] for row in standings.rows] == [pytest.approx((0, 0))] * 2
    assert standings.winner is None and "too close to call" in repr(standings)


def standing(scores):
    return reduce(Scores.adding, scores, Scores()).standing("a")


def test_a_bot_that_always_folds_loses_exactly_its_ante():
    bots = {"timid": lambda view: "fold", "caller": lambda view: view.decision.options[0]}
    standings = kit.tournament(kit.Bingo(ante=5), bots, players=2, hands=20)
    assert standings.rows == (("caller", 5, 0), ("timid", -5, 0))
    assert (standings.winner, standings.hands, standings["timid"].mean) == ("caller", 20, -5)


def test_in_iron_cross_folding_loses_the_ante_and_gets_no_share_of_the_next_pot():
    bots = {"timid": lambda view: view.decision.options[-1], **QUICK}
    standings = kit.tournament(kit.IronCross(ante=2), bots, players=3, hands=90)
    assert standings["timid"][1:] == (-2, 0)
    assert sum(row.mean for row in standings.rows) == pytest.approx(0)


def test_cautious_bots_that_keep_losing_to_the_board_still_get_a_clear_result():
    bots = {"timid": lambda view: view.decision.options[-1], "steady": STEADY}
    standings = kit.tournament(kit.IronCross(), bots | {"too": bots["timid"]}, 2, hands=300)
    assert standings.winner == "steady" and standings["timid"].error < 1
    assert sum(row.mean for row in standings.rows) == pytest.approx(0)


def test_the_interval_is_students():
    assert standing([1, 2, 3, 4, 5]).error == pytest.approx(2.776 * 0.5**0.5, abs=0.01)
    assert standing([1, -1] * 50).error == pytest.approx(1.984 / 99**0.5, abs=0.001)


def test_a_seed_fixes_the_standings():
    first, again, other = (
        kit.tournament(kit.IronCross(), QUICK, hands=20, seed=seed) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_coached_bot_wins():
    assert kit.tournament(kit.SlotMachine(), players=3, hands=45).winner == "coached"
    rivals = {name: kit.BOTS[name] for name in ("steady", "coached")}
    assert kit.tournament(kit.IronCross(), rivals, hands=80).winner == "coached"


def test_progress_is_reported_and_can_stop_the_run():
    calls = []
    standings = kit.tournament(
        kit.IronCross(), QUICK, hands=100, progress=lambda *at: calls.append(at) or at[0] < 20
    )
    assert calls == [(done, 100) for done in range(2, 21, 2)] and standings.hands == 20


def test_a_name_stays_text():
    html = kit.tournament(kit.IronCross(), {"<b>": STEADY, **QUICK}, hands=1)._repr_html_()
    assert "&lt;b&gt;" in html and "<b>" not in html


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view: 1 / 0, "'mine' failed .* ZeroDivisionError"),
        (lambda: "row", "'mine' failed .* TypeError"),
        (lambda view: "rwo", "'mine' broke the rules. 'rwo' is not a choice"),
        (lambda view: None, "'mine' broke the rules. None is not a choice"),
        ("row", "'mine' must be a function"),
    ],
)
def test_a_faulty_bot_is_named(bot, words):
    with pytest.raises(BotError, match=words):
        kit.tournament(kit.IronCross(), {"mine": bot, **QUICK})


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "bingo"}, "needs a game"),
        ({"bots": [STEADY, STEADY]}, "Give each bot a name"),
        ({"bots": {"alone": STEADY}}, "2 to 12"),
        ({"bots": {1: STEADY, 2: STEADY}}, "name must be some text"),
        ({"players": 11}, "2 to 10 players"),
        ({"hands": 10**9}, "hands must be"),
        ({"seed": -1}, "seed must be"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_bad_arguments_are_refused_by_name(arguments, words):
    with pytest.raises(kit.KitError, match=words):
        kit.tournament(**{"game": kit.IronCross(), **arguments})
