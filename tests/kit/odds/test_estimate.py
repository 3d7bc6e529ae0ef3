import os
import subprocess
import sys

import numpy as np
import pytest

import kit
from kit import Bingo, Claim, IronCross, KitError, RedAndBlack, SlotMachine
from kit.odds import Chance, estimate, odds
from kit.odds.scorer import FastScorer, scorer_for

UNKNOWN = "?? ?? ?? ??"
ALONE = ["As Ks Qs 2d", UNKNOWN], "8d / 5s ?? ?? / ??", ["row", "fold"]
HEADS_UP = ["As Ks Qs 2d", "8c 8h 3d 4c"], "8d / 5s ?? ?? / ??", ["row", "column"]
STRANGER = ["As Ks Qs 2d", UNKNOWN], "8d / 5s ?? ?? / ??", ["row", "column"]


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, text=True).strip()


@pytest.mark.parametrize(
    ("position", "options", "exact", "trials"),
    [
        (HEADS_UP, {}, True, 42 * 41 * 40),
        (HEADS_UP, {"exact": False}, False, 100_000),
        (HEADS_UP, {"trials": 777}, False, 777),
        (STRANGER, {}, False, 100_000),
        (ALONE, {}, False, 100_000),
    ],
)
def test_it_counts_when_that_is_quick_and_samples_otherwise(position, options, exact, trials):
    found = IronCross().odds(*position, **options)
    assert (found.exact, found.trials, found.stopped) == (exact, trials, False)
    assert (found.error[0] == 0) == exact


@pytest.mark.parametrize(
    ("game", "position", "share"),
    [
        (IronCross(), (HEADS_UP[0], "8d 5s Js 3h 8s", ["row", "column"]), (0, 1)),
        (SlotMachine(), ([UNKNOWN] * 2, "", ["fold", "in"]), (0, 1)),
        (
            Bingo(),
            (["2c 2d 3c 4c 4d", "Kc Kd Qc Qd Ac"], "2s 3s 4s ?? ??", ["low", "high"]),
            (1, 0),
        ),
    ],
)
def test_a_table_that_is_already_decided_is_exact(game, position, share):
    found = game.odds(*position, trials=10)
    assert (found.share, found.error, found.exact) == (share, (0, 0), True)


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_gives_the_same_odds_in_any_process(hash_seed):
    code = f"import kit; print(kit.IronCross().odds(*{ALONE}, trials=10_000, seed=1).share)"
    assert python(code, PYTHONHASHSEED=hash_seed) == "(0.4157, 0.0)"


def test_the_error_is_the_spread_between_seeds():
    runs = [IronCross().odds(*STRANGER, trials=500, seed=seed) for seed in range(200)]
    assert np.std([run.share[0] for run in runs]) == pytest.approx(runs[0].error[0], rel=0.15)


def test_a_sample_never_claims_certainty_but_a_fold_does():
    hands = ["As Ks Qs Js", "2c 3d 7h 9c", UNKNOWN]
    found = IronCross().odds(hands, "Ts 2h ?? ?? ??", ["knowns", "row", "fold"], trials=1000)
    assert found.share == (1, 0, 0)
    assert found.error == (pytest.approx(0.0014, abs=1e-4), found.error[0], 0)


def test_a_known_card_is_never_dealt_again():
    play = SlotMachine().start(10, seed=1)
    scorer = scorer_for(play.game, play.view(0).table)
    (deals,) = scorer.random_deals(2000, seed=0)
    cards = np.sort(np.vstack([*deals.hands, deals.board]), axis=0)
    assert len(cards) == 49
    assert np.all(cards[1:] != cards[:-1])


def test_cards_still_to_come_are_unknown():
    table = RedAndBlack().start(2, deck="Kh 2c Qd 3c").table
    table = table.with_seat(0, declared="high").with_seat(1, declared="high")
    written = RedAndBlack().odds(["Kh Qd ?? ?? ??", "2c 3c ?? ?? ??"], "??", ["high", "high"])
    assert odds(RedAndBlack(), table).share == written.share


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"trials": 0}, "trials must be a whole number from 1 to 100,000,000, not 0"),
        ({"trials": 10**8 + 1}, "trials must be"),
        ({"trials": 2.5}, "trials must be"),
        ({"trials": 5, "exact": True}, "not both"),
        ({"exact": "yes"}, "exact must be True or False"),
        ({"seed": -1}, "seed must be"),
        ({"progress": True}, "progress must be a function"),
        ({"exact": True}, "would take 11,240,182,800 deals, and 100,000,000 is the most"),
    ],
)
def test_bad_requests_are_refused_by_name(options, named):
    with pytest.raises(KitError, match=named):
        IronCross().odds(*STRANGER, **options)


@pytest.mark.parametrize(
    ("game", "position", "named"),
    [
        (IronCross(), (["As Ks Qs 2d", "As ?? ?? ??"], "", ["row", "row"]), "As .* twice"),
        (IronCross(), ([UNKNOWN] * 2, "", ["fold", "fold"]), "Everyone has folded"),
        (IronCross(), ([UNKNOWN] * 2, "?? " * 9, ["row", "row"]), "Corners"),
        (SlotMachine(), ([UNKNOWN] * 11,), "2 to 10 players"),
        (Bingo(), (["?? " * 5] * 7, "?? " * 18, ["low"] * 7), "needs 53 cards"),
    ],
)
def test_impossible_positions_are_refused_by_name(game, position, named):
    with pytest.raises(KitError, match=named):
        game.odds(*position)


@pytest.mark.parametrize("options", [{"trials": 30_000}, {"exact": True}])
def test_progress_runs_up_to_the_total(options):
    calls = []
    found = IronCross().odds(*HEADS_UP, **options, progress=lambda *call: calls.append(call))
    assert len(calls) > 2
    assert calls == sorted(set(calls))
    assert calls[-1] == (found.trials, found.trials)


def interrupt(done, total):
    raise KeyboardInterrupt


@pytest.mark.parametrize("stop", [lambda done, total: False, interrupt])
def test_a_stopped_sample_gives_the_odds_so_far(stop):
    found = IronCross().odds(*STRANGER, trials=10**8, progress=stop)
    so_far = IronCross().odds(*STRANGER, trials=found.trials)
    assert (found.stopped, found.share, found.error) == (True, so_far.share, so_far.error)
    assert "Stopped early" in repr(found)


@pytest.mark.parametrize("position", [HEADS_UP, ALONE])
@pytest.mark.parametrize("stop", [lambda done, total: False, interrupt])
def test_a_stopped_count_is_not_called_exact_and_is_not_biased(position, stop):
    found = IronCross().odds(*position, exact=True, progress=stop)
    assert (found.stopped, found.exact) == (True, False)
    assert abs(found.share[0] - IronCross().odds(*position).share[0]) < 4 * found.error[0]


@pytest.mark.parametrize("terminal", [True, False])
def test_a_long_run_shows_progress_where_somebody_is_watching(terminal, monkeypatch, capsys):
    monkeypatch.setattr(estimate, "_SECONDS_OF_SILENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    IronCross().odds(*STRANGER)
    assert ("8% of 100,000 deals" in capsys.readouterr().err) == terminal


class Highest(kit.PokerGame):
    rules = kit.RuleSheet("Highest", deal="One card each, and the higher wins.")
    hand_size = 1

    def claim(self, table, seat):
        return Claim(table.cards(seat)[0].rank, "a card")


def test_a_new_game_gets_odds_through_its_own_scoring():
    counted, sampled = (Highest().odds(["Kh", "??"], exact=exact) for exact in (None, False))
    assert counted.share[0] == pytest.approx((44 + 3 / 2) / 51)
    assert abs(sampled.share[0] - counted.share[0]) < 4 * sampled.error[0]
    with pytest.raises(KitError, match="from 1 to 1,000,000"):
        Highest().odds(["Kh", "??"], trials=10**7)


class WorstWins:
    def claim(self, table, seat):
        claim = super().claim(table, seat)
        return Claim(-claim.strength, claim.title)


class Lowball(WorstWins, IronCross):
    pass


class DeucesWild(SlotMachine):
    tagline = "Deuces, not sevens."
    wild: str = "2"


@pytest.mark.filterwarnings("ignore::kit.VariantWarning")
def test_a_variant_that_scores_differently_does_not_get_its_parents_odds():
    position = HEADS_UP[0], "8d / 5s Js ?? / 7h", HEADS_UP[2]
    assert Lowball().odds(*position).share == IronCross().odds(*position).share[::-1]


def test_a_variant_that_scores_the_same_stays_fast():
    assert isinstance(scorer_for(DeucesWild(), DeucesWild().start().table), FastScorer)
    assert DeucesWild().odds(STRANGER[0]).share == SlotMachine(wild="2").odds(STRANGER[0]).share


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Chance(0.25, 0), "25.0%"),
        (Chance(1, 0), "100.0%"),
        (Chance(0.99999, 0), "99.999%"),
        (Chance(0.4203, 0.0016), "42.0% ± 0.2%"),
        (Chance(0, 0.00014), "0.00% ± 0.01%"),
    ],
)
def test_rounding_never_turns_a_doubt_into_a_certainty(chance, text):
    assert str(chance) == text


def test_odds_show_as_text_and_as_a_table_in_which_names_stay_text():
    position = HEADS_UP[0], "8d / 5s Js 3h / ??", HEADS_UP[2]
    found = IronCross().odds(*position, names=["<b>Ann", "Ben"])
    # Ann's flush loses to nine cards: an eight, three jacks, two threes and three fours.
    assert repr(found) == "Share of the pot: <b>Ann 77.5%, Ben 22.5%.\nExact, over all 40 deals."
    assert "<td>&lt;b&gt;Ann</td>" in found._repr_html_()
