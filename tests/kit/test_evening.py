"""A turn does the same work all evening, and going back gives what a replay would."""

import copy
import sys
from random import Random

import pytest

import kit
from kit.engine.play import replay
from tests.proof import secrecy
from tests.proof.random_play import pauses, random_rules, random_start
from widgets import PlayTable


def lines_run(action):
    """How many lines of Python an action takes: a count, which a busy machine can't change."""
    count, tracer = 0, sys.gettrace()

    def tally(*_):
        nonlocal count
        count += 1
        return tally

    sys.settrace(tally)
    try:
        action()
    finally:
        sys.settrace(tracer)
    return count


@pytest.fixture(scope="module")
def hands():
    """Hands 2 and 58 of an evening of checks, which have the same dealer, and nobody has viewed."""
    play, starts = kit.Bingo(stack=1_000).start(7, seed=1, deals=60), {}
    while play.decision:
        starts.setdefault(play.table.hand_number, play)
        play = play.choose(play.decision.options[0])
    return starts[2], starts[58]


def test_a_late_turn_is_no_more_work_than_an_early_one(hands):
    def turn(play):
        return lambda: play.choose(kit.BOTS["reckless"](play.view(play.decision.seat)))

    early, late = (lines_run(turn(play)) for play in hands)
    assert late < 1.5 * early


@pytest.mark.parametrize("at", [-1, 0, slice(-20, None)])
def test_reading_a_few_steps_is_no_more_work_in_a_late_hand(hands, at):
    def read(view):
        return lambda: view.steps[at]

    early, late = (lines_run(read(play.view(5))) for play in hands)
    assert late < 1.5 * early
    steps, whole = hands[1].view(5).steps, tuple(step.seen_by(5) for step in hands[1].steps)
    assert steps[at] == whole[at] and steps[::-7] == whole[::-7]
    assert steps + whole[:1] == whole + whole[:1] and whole[:1] + steps == whole[:1] + whole
    with pytest.raises(IndexError):
        steps[len(whole)]


@pytest.mark.parametrize("action", [("choose", "check"), ("step", "0"), ("odds", "off")])
def test_a_late_click_is_no_more_work_than_an_early_one(hands, action):
    def click(play):
        screen = PlayTable(play.game, against="friends")
        screen.play = play
        screen.handle("look")
        return lambda: (screen.handle(*action), screen.save())

    click(hands[0])()  # so that neither pays for filling caches
    early, late = (lines_run(click(play)) for play in hands)
    assert late < 1.5 * early


@pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)
def test_going_back_gives_what_a_replay_from_the_start_does(kind):
    rng = Random(2)
    for _ in range(3):
        moments = list(pauses(random_start(random_rules(kind, rng), rng, deals=4), rng))
        last = moments[-1]
        for count in rng.sample(range(len(moments)), min(4, len(moments))):
            back, fresh = last.rewind(count), replay(last.setup, last.choices[:count])
            for play in back, moments[count]:
                assert (play, play.steps, play.verdicts) == (fresh, fresh.steps, fresh.verdicts)
            for choice in last.choices[count:]:
                back = back.choose(choice)
            assert back.steps == last.steps


def test_a_view_gives_earlier_hands_filtered_and_holds_none_of_their_cards(hands):
    play = hands[0]
    view = play.view(3)
    assert secrecy.cards_within(view) == set(view.cards + view.board) | view.table.face_up
    assert view.steps == tuple(step.seen_by(3) for step in play.steps)
    assert copy.deepcopy(play.view(3)) == view != play.view(4)


def test_an_evening_of_ones_own_is_replayed_whole_unless_it_says_that_it_resumes():
    class Greeting:
        def evening(self, dealer, deals):
            dealer.tell(self.rules.deal, "Good evening.")
            yield from super().evening(dealer, deals)

    class Polite(Greeting, kit.Bingo):
        pass

    assert kit.Bingo.resumes and not Polite.resumes and not type("Sub", (Polite,), {}).resumes
    assert type("Sure", (Polite,), {"resumes": True}).resumes
    play = Polite().start(2, seed=1, deals=2).advance()
    assert play.rewind(len(play.choices)).steps == play.steps
