"""The trainer's positions, checked against the coach afresh."""

from collections import Counter
from statistics import mean

import pytest

import kit
from kit.teaching import positions
from kit.teaching.decisions import CoachedChoice
from kit.teaching.positions import find, hand_of_the_day, name_of, round_after, what_should_you_do
from kit.work import result
from tests.invented import Commons


def found(game, count, rating=800):
    recent = ()
    for seed in range(count):
        position = result(find(game, seed, rating, recent))
        recent = round_after(recent, position.answer)
        yield position


def move(choice):
    return "bet" if choice.split()[0] in ("bet", "raise") else choice


@pytest.mark.parametrize(
    "game",
    [*(kind() for kind in kit.GAMES.values()), kit.recipe("five-card-draw"), Commons()],
    ids=lambda game: game.slug,
)
def test_one_choice_is_right_and_every_other_is_a_mistake_however_the_others_play(game):
    for position in found(game, 2):
        play = kit.load(position.coach.play.code, [type(game)])
        assert play.setup.deck == () and play.table.hand_number == 1
        advice, question = (
            kit.advise(play.view(play.decision.seat)),
            what_should_you_do(position.coach),
        )
        wrong = set(question.options) - set(question.right)
        assert wrong and {advice.grade(choice) for choice in wrong} == {"mistake"}
        assert {move(choice) for choice in question.right} == {move(advice.best)}


@pytest.mark.parametrize(
    "game", [kit.IronCross(), kit.ScrewYourNeighbor(), kit.recipe("two-card-guts")], ids=repr
)
def test_no_answer_is_right_more_than_half_of_the_time(game):
    answers = Counter(position.coach.weighing.best for position in found(game, 8))
    assert max(answers.values()) <= 4


def test_harder_positions_come_to_a_higher_rating_and_their_choices_are_closer():
    def gap(position):
        return abs(position.coach.weighing.value("keep") - position.coach.weighing.value("swap"))

    easy, hard = (list(found(kit.ScrewYourNeighbor(), 8, rating)) for rating in (600, 1_400))
    assert mean(one.difficulty for one in hard) > mean(one.difficulty for one in easy) + 300
    assert mean(map(gap, hard)) < 0.7 * mean(map(gap, easy))


def test_a_choice_that_tempts_nobody_is_left_out():
    start = kit.ScrewYourNeighbor().start
    assert not positions.promising(start(players=4, deck="2s"))
    assert any(positions.promising(start(players=4, deck=card)) for card in ("4s", "5s", "8s"))


def test_any_size_of_a_right_bet_is_right():
    game = kit.SlotMachine(limit="none")
    plays = (play for seed in range(30) for play in game.start(4, seed).turns() if play.decision)
    coach, size = next(
        (coach, size)
        for coach in map(CoachedChoice, plays)
        for size in coach.decision.bets
        if coach.weighing.best in coach.decision.bets and coach.weighing.grade(size) == "mistake"
    )
    mark = what_should_you_do(coach).mark(size)
    assert mark.right and coach.decision.label(coach.advice.best) in mark.words


def test_a_game_with_no_choices_is_given_up_early():
    game = kit.recipe('version = 1\nname = "Cut"\nsteps = [{ deal = 1 }]')
    work = list(find(game, 0, 800))
    assert work[-1].done == positions.FEWEST_TRIES and not any(step.so_far for step in work)


def test_a_position_that_was_seen_is_not_found_again():
    game = kit.ScrewYourNeighbor()
    first = name_of(result(find(game, 0, 800)).coach.play)
    assert name_of(result(find(game, 0, 800, seen=[first])).coach.play) != first


def test_the_hand_of_the_day_goes_by_the_date_alone():
    days = "2027-03-01", "2027-03-01", "2027-03-08"
    one, same, other = (result(hand_of_the_day(kit.IronCross(), day)).coach.play for day in days)
    assert one == same != other
