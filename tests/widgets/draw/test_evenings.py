"""Every step of an evening can be drawn, also once players have run out of chips."""

from random import Random

import pytest

import kit
from tests.markup import parse, sentence, with_class, words
from tests.proof.random_play import played_out, random_rules
from widgets import PlayTable, draw


@pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)
def test_every_step_of_random_evenings(kind):
    rng, broke = Random(kind.slug), 0
    for _ in range(3):
        game, players = random_rules(kind, rng), kind.size_near(rng.choice([4, 6]))
        stacks = [rng.choice([1, 2, 3, 9]) for _ in range(players)]
        for step in played_out(game.start(players, 1, deals=3, stacks=stacks), rng).steps:
            seat = rng.choice([None, *range(players)])
            seen = step if seat is None else step.seen_by(seat)
            svg = draw.table(seen, you=seat, narrow=rng.random() < 0.5)
            assert svg.count('class="kt-seat') == players and draw.describe(seen)
            broke += any(player.status == "out" or player.chips < 0 for player in step.table.seats)
    assert broke > 5


def test_an_evening_goes_on_without_a_team_that_has_lost_everything():
    play = kit.PickAPartner(limit="none").start(6, seed=1, deals=2)
    while play.table.hand_number == 1:
        options, folder = play.decision.options, play.table.seats[play.decision.seat].team == 2
        play = play.choose(
            "fold" if folder and "fold" in options else options[-1 if "bet 99" in options else 0]
        )
    last = [step for step in play.steps if step.kind == "out"][-1]
    assert len(last.table.order) == 4 and [len(team) for team in last.table.teams] == [2, 2]
    assert words(with_class(parse(draw.table(last)), "kt-aid")[0]).count(" + ") == 2

    screen = PlayTable(play.game, 6, against="friends")
    screen.play = play
    screen.handle("revisit", "0")
    screen.handle("carry_on")
    assert screen.notice == "" and sentence(screen).startswith("Pass the device to")
