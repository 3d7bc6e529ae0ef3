"""The benchmark's duels, and Steady's respect for big bets."""

import pytest

import kit
from kit.coach.strategy import Spot
from tests.bench.duel import always_calls, always_folds, duel, steady

STEADY = kit.BOTS["steady"]


def test_a_player_has_no_edge_over_itself():
    found = duel(kit.Bingo(), 3, steady, hands=10, seed=0, hero=STEADY, evening=2)
    assert found.edges == [0] * 12


def test_betting_wins_the_antes_from_a_table_that_always_folds():
    def bettor(view):
        return next(iter(view.decision.bets), view.decision.options[0])

    game = kit.Bingo(ante=1)
    found = duel(game, 2, always_folds, hands=60, seed=0, hero=bettor)
    assert abs(found.mean - game.ante) < found.error < 0.3


def test_the_coachs_chances_are_set_beside_what_happened():
    said = duel(kit.ScrewYourNeighbor(), 2, steady, hands=80, seed=0).said
    lucky, unlucky = ([it.chance for it in said if it.share == share] for share in (1, 0))
    assert len(said) >= 80 and sum(lucky) / len(lucky) > sum(unlucky) / len(unlucky) + 0.1


@pytest.mark.parametrize("game", [kit.SlotMachine, kit.RedAndBlack])
@pytest.mark.parametrize("field", [always_calls, always_folds])
def test_steady_beats_a_player_who_never_bets_at_pot_limit(game, field):
    assert duel(game(limit="pot"), 2, field, hands=200, seed=0, hero=STEADY).mean > 0


def test_steady_wants_a_better_hand_as_the_stakes_grow_unless_they_are_fixed():
    spots = [Spot(2, 1, 3 * bet, bet, 0, False, bet) for bet in (1, 4, 30)]
    fixed, free = (
        [it.calling_bar(kit.Bingo(limit=limit)) for it in spots] for limit in ("fixed", "none")
    )
    assert len(set(fixed)) == 1 and fixed[0] < free[0] < free[1] < free[2]
