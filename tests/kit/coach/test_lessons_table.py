"""The coach at the table that a lesson seats you at: Steady, Reckless and Steady."""

import re
from functools import cache, lru_cache
from pathlib import Path

import pytest

import kit
from kit.coach.advice import advice_from, weigh
from kit.teaching.review import evening_in_words, how_it_went, in_brief, review
from kit.work import result
from tests.invented import Commons
from widgets.screens.opponents import Opponents

COMPANY = Opponents("mixed", 0, ())
NAMED, UNNAMED = COMPANY.names(4), ["Ann", "Ben", "Cleo", "Dev"]
RECKLESS = 2


def bots_move(play):
    return play.finish(lambda view: COMPANY.bot(view.seat)(view), until=[0])


@lru_cache(maxsize=64)
def weighed(play):
    return weigh(play.view(0))


def following_the_hints(game, seed, names=NAMED, deals=3):
    """The play at each of the learner's turns."""
    play = bots_move(game.start(names, seed, deals=deals))
    while play.decision:
        yield play
        play = bots_move(play.choose(weighed(play).best))


def calling_down(view):
    is_ours = view.seat == 0 and view.decision.kind == "bet"
    return view.decision.options[0] if is_ours else COMPANY.bot(view.seat or 1)(view)


@cache
def with_the_straight():
    """In Pick a Partner's own evening: 2 to call, for a pot of 32, after Reckless's raises."""
    turns = following_the_hints(kit.PickAPartner(), 9)
    return next(play for play in turns if (play.table.hand_number, play.pot) == (2, 32))


def test_an_ace_high_straight_calls_and_its_chance_is_the_half_that_it_takes():
    advice = kit.advise(with_the_straight().view(0))
    assert advice.best == "call" and advice["call"].chance == pytest.approx(0.48, abs=0.03)
    assert "Cleo (reckless) has raised twice this hand, but would do that with any cards." in (
        advice.reasons[1].text
    )


def test_it_is_not_folded_to_a_stranger_who_plays_like_that_either():
    turns = list(following_the_hints(kit.PickAPartner(), 9, UNNAMED))
    bets = [play for play in turns if play.table.hand_number == 2 and play.decision.to_call]
    assert len(bets) > 3 and "fold" not in {weighed(play).best for play in bets}


def test_a_big_hand_is_folded_only_where_calling_down_loses():
    gains = []
    for seed in 8, 9, 33, 269:
        for play in following_the_hints(kit.PickAPartner(), seed):
            if not play.decision.to_call or weighed(play).best != "fold":
                continue
            if play.game.claim(play.table, 0).hand > kit.best_hand("As Ah Ad Kc Qc"):
                end = play.finish(calling_down)
                last = end.steps[end.hand_around(len(play.steps) - 1)[-1]]
                gains.append(last.table.seats[0].chips - play.chips[0])
    assert gains and max(gains) < 0


LESSONS = Path(__file__).parents[3] / "lessons"


def first_evening(lesson):
    """The seed and the number of hands."""
    (path,) = LESSONS.glob(f"*-{lesson}.ipynb")
    table = r"PlayTable\(ours, seed=(\d+), deals=(\d+), fresh=True"
    return map(int, re.search(table, path.read_text("utf-8")).groups())


@pytest.fixture(scope="module", params=kit.GAMES)
def evening(request):
    """The learner's turns in a lesson's own evening, and its number of hands."""
    seed, deals = first_evening(request.param)
    yield list(following_the_hints(kit.GAMES[request.param](), seed, deals=deals)), deals
    weighed.cache_clear()


def test_in_a_lessons_own_evening_no_big_hand_is_folded_that_calling_down_would_win_with(evening):
    turns, _ = evening
    assert len(turns) >= 3
    for play in (play for play in turns if play.decision.to_call):
        price = play.decision.to_call / (play.pot + play.decision.to_call)
        is_big = kit.odds.live(play.view(0), trials=1_000).seats[0].share > 3 * price
        if is_big and weighed(play).best == "fold":
            end = play.finish(calling_down)
            last = end.steps[end.hand_around(len(play.steps) - 1)[-1]]
            assert last.table.seats[0].chips <= play.chips[0], play.code


def test_reckless_raising_all_the_way_leaves_a_straight_flush_its_plain_odds():
    game, hand, square = kit.SlotMachine(), "5h 6h 2c Jd", "7s Kd Qc 7d 4c Ts 8h 3s Ad"
    play = game.start(["Ann", "Ben (reckless)"], 0, hands=[hand, "2s 3d 9c Js"], deck=square)
    while not (play.decision.seat == 0 and play.decision.to_call and len(play.view(0).board) == 9):
        play = play.choose(next(iter(play.decision.bets), play.decision.options[0]))
    advice = kit.advise(play.view(0))
    plain = game.odds([hand, "?? ?? ?? ??"], square).share[0]
    assert advice.best != "fold" and advice["call"].chance == pytest.approx(plain, abs=0.03)


@pytest.mark.parametrize("kind", [*(kind for kind in kit.GAMES.values() if kind.can_fold), Commons])
def test_nothing_is_read_into_what_reckless_does(kind):
    told = 0
    for play in following_the_hints(kind(), 4, deals=1 if kind().has_side_pots else 2):
        weighing = weighed(play)
        reads, others = weighing.forecast.reads, advice_from(play.view(0), weighing).reasons[1]
        assert RECKLESS not in reads or reads[RECKLESS].blind == 1
        for words in re.findall(r"[^.]*\(reckless\)[^.]*", others.text):
            assert not re.search(
                "suggests|usually means|as a bluff|called since|means good cards", words
            )
            told += "with any cards" in words
    assert told


def test_the_review_never_blames_luck_for_a_fold():
    play = with_the_straight().choose("fold")
    play = play.finish(lambda view: COMPANY.bot(view.seat or 1)(view))
    graded = result(review(play, 0, play.hand_around(len(with_the_straight().steps) - 1)))
    *before, fold = graded
    assert (fold.chosen, fold.grade) == ("fold", "mistake") and len(before) == 6
    assert not any("unlucky" in in_brief(choice) for choice in graded)
    assert "Luck cost" not in evening_in_words(graded)


def test_nor_for_a_fold_that_the_coach_would_make():
    *_, last = following_the_hints(kit.PickAPartner(), 236, deals=1)
    play = bots_move(last.choose("fold"))
    graded = result(review(play, 0, range(len(play.steps))))
    assert {choice.grade for choice in graded} == {"best"}
    assert graded[0].surprise < -graded[0].margin
    assert not any(choice.luck for choice in graded)
    assert how_it_went(graded[0]).endswith("You folded later.")
    assert "Luck cost" not in evening_in_words(graded)


def is_real(play):
    """It takes more than a fold or a check, and can go wrong; or the one card is a middling one."""
    if not play.game.can_fold:
        return "4" <= repr(play.view(0).cards[0])[0] <= "9"
    found = weighed(play)
    return found.best not in ("fold", "check") and "mistake" in map(found.grade, found.considered)


def test_a_first_evening_has_a_real_decision_in_most_hands_and_in_the_first(evening):
    (turns, deals), real = evening, set()
    for play in turns:
        if play.table.hand_number not in real and is_real(play):
            real.add(play.table.hand_number)
    assert len(real) > deals / 2 and 1 in real


def test_always_folding_does_badly_in_iron_crosss_first_evening():
    seed, deals = first_evening("iron-cross")
    start = kit.IronCross().start(NAMED, seed, deals=deals)
    chips = start.finish(lambda view: COMPANY.bot(view.seat)(view) if view.seat else "fold").chips
    assert sum(theirs > chips[0] for theirs in chips) >= 2


@pytest.mark.parametrize("slug", ["two-card-guts", "three-card-guts", "texas-holdem", "razz"])
def test_steady_would_pay_to_play_most_hands_of_a_recipes_first_evening(slug):
    seed, deals = first_evening("more-games")
    play = kit.recipe(slug).start(NAMED, seed, deals=deals)
    play = play.finish(lambda view: COMPANY.bot(view.seat)(view))
    mine = (move for move in play.moves if move.seat == 0)
    paid = (move for move in mine if move.choice not in ("fold", "out", "check"))
    assert len({play.steps[move.step].table.hand_number for move in paid}) > deals / 2
