"""Prints what the engine makes of some fixed tables, to be compared between two Pythons."""

import json
import sys
from pathlib import Path

import kit
from kit.teaching.chapters import CHAPTERS, experiments
from kit.teaching.chapters.plan import set_problem
from kit.teaching.examples import sample
from kit.teaching.labs import beliefs
from kit.work import result

TRIES, CHOICES = 40, 2


def show(*values):
    print(json.dumps(values, default=str))


def released_codes():
    for line in (Path(__file__).parents[3] / "released/codes.jsonl").read_bytes().splitlines():
        pinned = json.loads(line)
        play = kit.load(pinned["code"])
        show(play.code == pinned["code"], list(play.chips) == pinned["chips"], play.steps[-1].text)


def advice(game):
    play = game.start(4, seed=2**63 + 11)
    for _ in range(CHOICES):
        told = kit.advise(play.view(play.decision.seat))
        show(game.slug, play.code, told, [(option.choice, option.value) for option in told.options])
        play = play.choose(told.best)


def odds(game):
    _, hands, board, _ = sample(game)
    said = list(hands.values()) if game.declarations else None
    unknown = [*list(hands)[:-1], "?? " * game.hand_size]
    teams = [(0, 1), (2, 3)] if game.has_teams else None
    show(game.slug, game.odds(unknown, board, said, teams=teams, trials=2_000, seed=5))


def labs(game, to_the_truth):
    for belief in beliefs(game):
        experiment = belief.experiment(game)
        tried = result(experiment.trying(None, TRIES, 7)).results
        show(game.slug, experiment.once(3).text, tried, to_the_truth and experiment.truth())


def main(to_the_truth=False):
    released_codes()
    for kind in kit.GAMES.values():
        advice(kind())
        odds(kind())
        labs(kind(), to_the_truth)
    for chapter in CHAPTERS.values():
        experiment = getattr(experiments, chapter.experiment)(chapter.game, 2)
        show(result(experiment.trying(None, TRIES, 7)).results, experiment.truth())
        show([set_problem(setter, 1).text for setter in chapter.problems])
    show(kit.simulate(kit.Bingo(), hands=3), kit.deal_hands(3, 9, seed=2**63).tolist())
    show(kit.ScrewYourNeighbor().solve(players=4))


if __name__ == "__main__":
    main(*sys.argv[1:])
