"""Every result can cross to another process."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

import kit
from kit.odds import live
from kit.teaching import drills, examples
from kit.teaching.labs import beliefs
from kit.work import result
from tests.proof.secrecy import cards_within


def copied(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)
def test_a_games_results(kind):
    game = kind()
    done = game.start(4, seed=2, deals=2).finish("reckless")
    play = done.rewind(len(done.choices) - 1)
    view = play.view(play.decision.seat)
    hands = ["?? " * game.hand_size] * 4
    said = [game.declarations[0]] * 4 if game.declarations else None
    teams = [(0, 1), (2, 3)] if game.has_teams else None
    experiments = [belief.experiment(game) for belief in beliefs(game)]
    results = [
        *(game, done, done.steps, done.verdicts, done.table, play.decision, view),
        *(
            kit.advise(view),
            live(view, trials=50),
            game.odds(hands, "", said, teams=teams, trials=9),
        ),
        kit.tournament(game, {"a": "steady", "b": "reckless"}, hands=1),
        *(drills.question(game, 1), examples.examples(game)[0]),
        *(result(experiment.trying(None, 2, 1)).results for experiment in experiments),
    ]
    for value in results:
        assert (copied(value), repr(copied(value))) == (value, repr(value))


def test_hands_rules_bots_and_the_solver():
    for hand in kit.best_hand("As Ks Qs Js 7h", "7"), kit.best_low("As 2d 3c 4h 7s", "7"):
        assert (copied(hand), copied(hand).became) == (hand, hand.became)
    solution = kit.ScrewYourNeighbor().solve(3)
    assert copied(solution).pays == solution.pays
    assert copied(solution.chart).ranks == solution.ranks
    assert repr(copied(kit.Bingo.rules)) == repr(kit.Bingo.rules)
    assert copied(kit.GAMES)["Bingo"] is kit.Bingo
    play = kit.Bingo().start(seed=1)
    assert play.finish(copied(kit.BOTS)["Steady"]) == play.finish("steady")


@pytest.mark.parametrize("mistake", [lambda: kit.best_hand("Zs"), lambda: kit.BOTS["timid"]])
def test_a_refusal(mistake):
    with pytest.raises(kit.KitError) as refusal:
        mistake()
    error, copy = refusal.value, copied(refusal.value)
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_advice_from_another_process_weighs_any_bet_and_holds_no_unseen_card():
    play = kit.SlotMachine(limit="none").start(3, seed=1)
    view = play.view(play.decision.seat)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        theirs = pool.submit(kit.advise, view).result()
    assert cards_within(theirs) == set(view.cards)
    ours = kit.advise(view)
    assert "raise 5" not in view.decision.options
    assert (theirs, theirs["raise 5"]) == (ours, ours["raise 5"])
    assert copied(theirs).cost("raise by 20") == ours.cost("raise 22")
