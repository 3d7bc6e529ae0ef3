"""Simulated hands as tidy rows, and the batch dealer."""

import csv
from collections import Counter

import numpy as np
import pandas
import pytest

import kit
from kit.data import Rows
from kit.engine.cards import seed_from


def calling(view):
    return view.decision.options[0]


@pytest.mark.parametrize("kind", kit.GAMES.values())
def test_the_rows_are_the_engines_own_hands(kind):
    game, rows = kind(), kit.simulate(kind, hands=6, bots="reckless", seed=3)
    assert [(it["hand"], it["seat"]) for it in rows] == [
        (h, s) for h in range(1, 7) for s in range(4)
    ]
    for row in rows:
        play = game.start(4, seed_from(3, row["hand"]))
        while play.decision and play.table.hand_number == 1:
            play = play.choose(kit.BOTS["reckless"](play.view(play.decision.seat)))
        seat = play.steps[play.hand_around(0)[-1]].table.seats[row["seat"]]
        assert row["chips"] == seat.chips - game.starting_chips
        assert len(row["cards"].split()) == game.hand_size
        assert row["won"] is True or row["chips"] <= 0
    has_poker_hands = kind not in (kit.Bingo, kit.RedAndBlack, kit.ScrewYourNeighbor)
    assert ("category" in rows.columns) == has_poker_hands


def test_a_pot_that_is_left_is_played_out_so_that_no_chip_goes_missing():
    rows = kit.simulate(kit.IronCross(), 3, 40, [lambda view: "fold", "steady", "reckless"])
    hands = pandas.DataFrame(rows).groupby("hand")[["chips", "later"]].sum()
    assert (hands.chips < 0).any() and (hands.chips + hands.later == 0).all()
    assert {(row["chips"], row["later"]) for row in rows if row["seat"] == 0} == {(-1, 0)}


def test_a_rows_cards_and_board_can_be_judged_again():
    game = kit.SlotMachine()
    rows = kit.simulate(game, hands=30, bots=calling)
    for start in range(0, len(rows), 4):
        hand = rows[start : start + 4]
        verdict = game.judge([it["cards"] for it in hand], hand[0]["board"], pot=8)
        assert [chips - 2 for chips in verdict.wins] == [it["chips"] for it in hand]
        assert [game.claim(verdict.table, s).hand.category for s in range(4)] == [
            it["category"] for it in hand
        ]


def test_pandas_and_a_spreadsheet_take_the_rows(tmp_path):
    rows = kit.simulate(kit.IronCross(), hands=20, bots=["reckless", calling, "steady", "steady"])
    frame = pandas.DataFrame(rows)
    assert list(frame) == rows.columns and frame.shape[0] == 80
    assert (frame.won.dtype, frame.folded.dtype, frame.chips.dtype) == (bool, bool, np.int64)
    assert set(frame[frame.seat == 1].declared) == {"knowns"}
    assert frame.folded.any() and frame[frame.folded].category.isna().all()
    rows.to_csv(tmp_path / "hands.csv")
    assert pandas.read_csv(tmp_path / "hands.csv").chips.equals(frame.chips)
    with pytest.raises(kit.KitError, match="Can't save"):
        rows.to_csv(tmp_path / "no/such.csv")


def test_text_stays_text():
    rows = Rows([{"name": "=1+1", "chips": -3, "said": "<b>"}])
    assert list(csv.reader(rows.to_csv().splitlines()))[1] == ["'=1+1", "-3", "<b>"]
    assert "&lt;b&gt;" in rows._repr_html_()


def test_it_is_seeded_and_can_be_stopped():
    game, heard = kit.Bingo(), []
    whole = kit.simulate(game, 2, 8, seed=5, progress=lambda *it: heard.append(it))
    part = kit.simulate(game, 2, 8, seed=5, progress=lambda done, _: done < 3)
    assert heard == [(done, 8) for done in range(1, 9)]
    assert (part, part.stopped, whole.stopped) == (whole[:6], True, False)
    assert whole != kit.simulate(game, 2, 8, seed=6)


def test_an_interrupt_keeps_the_finished_hands():
    def interrupt(done, _):
        if done == 2:
            raise KeyboardInterrupt

    rows = kit.simulate(kit.IronCross(), progress=interrupt)
    assert (len(rows), rows.stopped) == (8, True)


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"hands": 100_001}, "100,000"),
        ({"players": 11}, "players"),
        ({"bots": ["steady"]}, "each of the 4 seats"),
        ({"bots": "clever"}, "'clever'"),
        ({"bots": lambda view: "sideways"}, "broke the rules"),
        ({"bots": lambda view: 1 / 0}, "ZeroDivisionError"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_input_is_named(wrong, said):
    with pytest.raises(kit.KitError, match=said):
        kit.simulate(kit.IronCross(), **wrong)


def test_the_batch_dealer_deals_fair_hands_that_can_be_ranked():
    hands = kit.deal_hands(50_000, 7, seed=2, without="As 2c")
    assert hands.shape == (50_000, 7) and len(kit.rank_hands(hands)) == 50_000
    assert (hands == kit.deal_hands(50_000, 7, 2, "2c As")).all()
    assert (hands != kit.deal_hands(50_000, 7, 3, "2c As")).any()
    for place in 0, 6:
        counts = Counter(hands[:, place].tolist())
        assert set(counts) == set(range(52)) - {48, 3}
        assert 850 < min(counts.values()) < max(counts.values()) < 1_150


@pytest.mark.parametrize(
    ("wrong", "said"), [((10**9,), "20,000,000"), ((5, 53), "52"), ((5, 5, 0, "Zq"), "Zq")]
)
def test_the_batch_dealer_refuses_too_much(wrong, said):
    with pytest.raises(kit.KitError, match=said):
        kit.deal_hands(*wrong)
