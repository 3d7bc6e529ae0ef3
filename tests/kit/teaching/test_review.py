"""Luck told from play, and habits claimed only on evidence."""

from dataclasses import replace

import pytest

import kit
from kit.engine.cards import DECK, known
from kit.teaching.decisions import dealt
from kit.teaching.review import (
    about,
    evening_in_words,
    grade_words,
    habits,
    how_it_went,
    luck,
    review,
    verdict,
)
from kit.work import result

STEADY = kit.BOTS["steady"]


def reviewed(play, seat=0):
    return result(review(play, seat, range(len(play.steps))))


def evening(game, mine, others=STEADY):
    play = game.start(3, seed=5, deals=4 if game.has_side_pots else 12)
    return reviewed(play.finish(lambda view: (others if view.seat else mine)(view)))


def passive(view):
    return view.decision.options[0] if view.decision.kind == "bet" else STEADY(view)


def swapping(mine, theirs, choice):
    play = dealt(kit.ScrewYourNeighbor(), {"Ann": mine, "Ben": theirs, "Cleo": "Kd"})
    play = play.choose(choice).finish(lambda _: "keep", until=[0])
    (graded,) = result(review(play, 0, play.hand_around(0)))
    return graded


@pytest.mark.parametrize(
    ("mine", "theirs", "choice", "grade", "fortune", "words"),
    [
        ("Js", "Qh", "keep", "best", "bad", "“Keep” was sound, but unlucky."),
        ("Js", "3h", "keep", "best", "", "You chose “Keep”."),
        ("Js", "3h", "swap", "mistake", "", "“Swap” was a mistake."),
        ("3s", "2h", "keep", "mistake", "good", "“Keep” was a mistake that got lucky."),
    ],
)
def test_bad_luck_is_told_from_a_bad_choice(mine, theirs, choice, grade, fortune, words):
    it = swapping(mine, theirs, choice)
    assert (it.grade, it.luck) == (grade, fortune) and verdict(it).startswith(words)
    assert (luck([it]) > 0) == it.won == ("did not pay" in how_it_went(it))


def test_a_loss_is_not_put_down_to_luck_when_a_later_mistake_explains_it():
    game = kit.Bingo()
    hands = {"Ann": "Ks Kh Qs Qh Kd", "Ben": "2s 3h 4d 5c 6s"}
    play = dealt(game, hands, "7s 8s 9s 7h 8h 9h Ts").choose("bet 2").choose("raise 4")
    bet, fold = reviewed(play.choose("fold"))
    assert fold.is_mistake and (bet.result, bet.gaps_after, bet.luck) == (-2, fold.cost, "")
    assert "The mistake came later." in how_it_went(bet)


def test_a_missed_bet_that_wins_anyway_is_not_called_lucky():
    play = dealt(kit.Bingo(), {"Ann": "Ks Kh Qs Qh Kd", "Ben": "2s 3h 4d 5c 6s"})
    first, *_ = reviewed(play.finish(passive))
    won = replace(first, grade="mistake", result=100)
    assert [replace(won, best=best).luck for best in ("bet 2", "fold")] == ["", "good"]


def test_cards_that_the_seat_never_saw_change_nothing():
    def told(deck):
        play = kit.Bingo().start(2, seed=1, deck=deck).choose("bet 2").choose("fold")
        (it,) = reviewed(play)
        return play, (verdict(it), how_it_went(it), evening_in_words([it]))

    play, words = told(DECK)
    seen = set(known(play.view(0).table.slots))
    unseen = [card for card in DECK if card not in seen]
    assert told([card if card in seen else unseen.pop() for card in DECK])[1] == words


def timid(view):
    return "fold" if view.decision.to_call else passive(view)


def swapper(view):
    return "swap" if view.decision.kind == "swap" else "block"


def wild(view):
    return next(iter(view.decision.bets), None) or passive(view)


@pytest.mark.parametrize(
    ("game", "mine", "others", "habit"),
    [
        (kit.IronCross(), lambda _: "unknowns", STEADY, "You stay in too often"),
        (kit.ScrewYourNeighbor(lives=20), swapper, STEADY, "You swap good cards away"),
        (kit.SlotMachine(), timid, wild, "You fold too much"),
        (kit.RedAndBlack(), passive, passive, "You miss good bets"),
        (kit.CrissCross(), passive, STEADY, "You call too much"),
        (kit.CrissCross(), wild, passive, "You bluff players who call"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_habit_is_named_and_counted(game, mine, others, habit):
    graded = evening(game, mine, others)
    found = {it.words: it for it in habits(graded)}
    assert 3 <= found[habit].times <= found[habit].occasions <= len(graded)
    assert sum(it.cost for it in found.values()) <= sum(it.cost for it in graded) + 1e-9
    costliest = max(found.values(), key=lambda it: it.cost)
    assert evening_in_words(graded).startswith(f"{costliest.words}: {costliest.times} times")


def test_nothing_is_claimed_on_thin_evidence():
    slip, sound = swapping("Js", "3h", "swap"), swapping("Js", "3h", "keep")
    slips = [
        replace(slip, turn=slip.turn._replace(table=slip.turn.table._replace(hand_number=number)))
        for number in (1, 2, 3)
    ]
    assert habits(slips)[0][:3] == ("You swap good cards away", 3, 3)
    for graded in slips[:2], [slip] * 3, slips + [sound] * 10:
        assert not habits(graded) and "no habit yet" in evening_in_words(graded)
    assert not habits([replace(it, grade="guess") for it in slips])
    assert evening_in_words([]) == "You had no choice to make."


def test_the_coachs_own_evening_has_no_mistake_and_its_luck_is_the_rest():
    graded = evening(kit.ScrewYourNeighbor(lives=20), kit.BOTS["coached"])
    assert "no mistakes" in evening_in_words(graded)
    firsts = {it.turn.table.hand_number: it for it in reversed(graded)}.values()
    paid = 20 - graded[-1].turn.table.seats[0].chips - graded[-1].result
    assert luck(graded) == pytest.approx(sum(1 - it.chances[it.chosen] for it in firsts) - paid)


def test_the_evening_says_which_way_luck_went():
    sound = swapping("Js", "Qh", "keep")
    for average, words in (-3, "gave you about 2"), (4, "cost you about 5"):
        assert f"Luck {words} chips" in evening_in_words([replace(sound, expected=average)])
    assert evening_in_words([sound]).endswith("Luck made little difference.")


def test_a_guess_names_a_lone_rival():
    turn = reviewed(kit.Bingo().start(2, seed=1).choose("bet 2").choose("fold"))[0].turn
    assert grade_words(turn, "guess", "check", 0).endswith("it depends on how Ben plays.")


def test_an_average_is_said_roughly():
    said = [about(chips) for chips in (0.1, 0.6, 1.2, 2.87, 1234)]
    rounded = ["about 1 chip", "about 3 chips", "about 1,200 chips"]
    assert said == ["a fraction of a chip", "about half a chip", *rounded]
