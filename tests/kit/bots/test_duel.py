"""The benchmark's duels, and Steady's respect for big bets."""

import pytest

import kit
from kit.coach.strategy import Spot
from tests.bench.duel import Match
from tests.bench.players import always_calls, always_folds, reckless, steady

STEADY = kit.BOTS["steady"]


def test_a_player_has_no_edge_over_itself():
    found = Match(kit.Bingo(), 3, (steady,), hands=10, seed=0, hero=STEADY).play(evening=2)
    assert found.edge.figures == [0] * 12


def test_folding_to_every_bet_is_worse_than_steady():
    def folder(view):
        return "fold" if view.decision.to_call else STEADY(view)

    assert Match(kit.Bingo(), 2, (reckless,), 80, folder, seed=0).play().edge.is_behind


def test_the_coachs_chances_are_set_beside_what_happened():
    said = Match(kit.ScrewYourNeighbor(), 2, (steady,), hands=80, seed=0).play().said
    lucky, unlucky = ([it.chance for it in said if it.share == share] for share in (1, 0))
    assert len(said) >= 80 and sum(lucky) / len(lucky) > sum(unlucky) / len(unlucky) + 0.1


@pytest.mark.parametrize("game", [kit.SlotMachine, kit.RedAndBlack])
@pytest.mark.parametrize("field", [always_calls, always_folds])
def test_steady_beats_a_player_who_never_bets_at_pot_limit(game, field):
    gains = []
    for seed in range(80):
        play = game(limit="pot").start(2, seed)
        end = play.advance(lambda now, asked: (steady, field)[asked.seat ^ seed % 2](now))  # noqa: B023
        gains.append(end.chips[seed % 2] - play.setup.stacks[0])
    assert sum(gains) > 0


def test_steady_wants_a_better_hand_as_the_stakes_grow_unless_they_are_fixed():
    spots = [Spot(2, 1, 3 * bet, bet, 0, False, bet) for bet in (1, 4, 30)]
    fixed, free = (
        [it.calling_bar(kit.Bingo(limit=limit)) for it in spots] for limit in ("fixed", "none")
    )
    assert len(set(fixed)) == 1 and fixed[0] < free[0] < free[1] < free[2]
