"""The coach at the largest pots and stacks that the rules allow."""

from math import isfinite
from random import Random

import pytest

import kit
from kit.engine.rules import MOST_CHIPS
from kit.odds import live
from tests.proof.random_play import pauses

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # NumPy's word for an overflow


def sound_advice(play):
    view = play.view(play.decision.seat)
    advice = kit.advise(view)
    assert advice.best in view.decision.options
    assert all(
        isfinite(o.value) and isfinite(o.error) and 0 <= o.chance <= 1 for o in advice.options
    )
    assert all(0 <= chance.share <= 1 for chance in live(view, trials=50).seats.values())
    return advice


def test_an_evening_against_reckless_players_outgrows_every_integer_of_numpys():
    play, pots = kit.IronCross().start(10, seed=1, deals=100).finish("reckless", until=0), []
    while play.decision:
        pots.append(play.pot)
        choice = sound_advice(play).best if len(pots) % 5 == 0 else "fold"
        play = play.choose(choice).finish("reckless", until=0)
    assert len(pots) == 100 and max(pots) > 2**128


def test_advice_keeps_its_proportions_as_the_ante_grows():
    def last_advice(ante):
        play = kit.IronCross(ante=ante).start(10, seed=1, deals=30).finish(lambda view: "row")
        return sound_advice(play.rewind(len(play.choices) - 11))

    small, large = last_advice(1), last_advice(MOST_CHIPS)
    assert abs(large["row"].value) > 2**64
    assert large["row"].value == pytest.approx(small["row"].value * MOST_CHIPS, rel=0.01)


@pytest.mark.parametrize("kind", [it for it in kit.GAMES.values() if "limit" in it.house_rules()])
def test_the_deepest_stacks(kind):
    rng, players = Random(kind.slug), kind.table_sizes[-1]
    game = kind(limit="none", stack=MOST_CHIPS)
    play = game.start(players, 1, stacks=[MOST_CHIPS] * (players - 1) + [1])
    while play.decision.kind != "bet":
        play = play.choose(play.decision.options[0])
    plays = [play, *(it for it in pauses(play.choose("raise 900,000"), rng) if it.decision)]
    for pause in plays[:3] + plays[-1:]:
        advice = sound_advice(pause)
        assert all(-MOST_CHIPS <= o.value <= players * MOST_CHIPS for o in advice.options)
