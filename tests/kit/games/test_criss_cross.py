from itertools import combinations
from random import Random

import pytest
from treys import Card, Evaluator

import kit
from kit.engine.cards import DECK, labels, read_cards
from tests.kit.stacking import after, checked_down, deal, openers, sight, spelled, story

HANDS = ["Ah Jh 6h 2c", "9c 9d 4s Ks", "Qc Ts 7d 8c"]
CROSS = "Kh 3h 8s Qd 5c"


def table(players=3, **rules):
    return deal(kit.CrissCross(**rules), HANDS[:players], CROSS)


def judge(hands, board=CROSS, **rules):
    return kit.CrissCross(**rules).judge(hands, board, pot=20)


def test_everyone_antes_and_bets_before_any_of_the_cross_is_seen():
    play = table()
    assert (play.chips, play.table.pot, play.decision.kind) == ((99, 99, 99), 3, "bet")
    assert sight(play, 0) == [HANDS[0], "?? ?? ?? ??", "?? ?? ?? ??"]
    assert spelled(play.view(0).table.board) == "?? ?? ?? ?? ??"


def test_the_cross_turns_clockwise_from_the_top_and_the_centre_last():
    play, seen = table(2), []
    for _ in range(5):
        play = after(play, "check, check")
        seen.append(spelled(play.view(0).table.board))
    assert seen == [
        "Kh ?? ?? ?? ??",
        "Kh ?? ?? Qd ??",
        "Kh ?? ?? Qd 5c",
        "Kh 3h ?? Qd 5c",
        "Kh 3h 8s Qd 5c",
    ]


def test_six_rounds_each_open_on_the_dealers_left_and_nobody_declares():
    play = checked_down(table())
    assert (openers(play), play.decision) == ([0] * 6, None)
    assert openers(checked_down(after(table(), "fold")))[1:] == [1] * 5


def test_the_last_player_in_wins_without_the_cross_turning():
    play = after(table(), "bet 2, fold, fold")
    assert play.chips == (102, 99, 99)
    assert spelled(play.view(1).table.board) == "?? ?? ?? ?? ??"


@pytest.mark.parametrize("hole", [2, 3, 4, 5])
def test_nine_players_can_each_have_two_to_five_cards(hole):
    play = checked_down(kit.CrissCross(hole=hole).start(9, seed=1))
    assert {len(seat.cards) for seat in play.table.seats} == {hole}
    assert sum(play.chips) == 900


@pytest.mark.parametrize("hole", [1, 6, "7", True])
def test_any_other_number_of_private_cards_is_refused(hole):
    with pytest.raises(kit.RuleError, match="hole must be a whole number from 2 to 5"):
        kit.CrissCross(hole=hole)


def test_a_tenth_player_is_refused():
    with pytest.raises(kit.TableError, match="2 to 9 players"):
        kit.CrissCross().start(10)


def test_the_ends_of_different_arms_never_play_together():
    assert kit.best_hand(f"{HANDS[0]} {CROSS}").category == "flush"
    verdict = judge(HANDS[:2])
    assert (verdict.wins, verdict.game.claim(verdict.table, 0).title) == ((0, 20), "ace high")


@pytest.mark.parametrize("hole", [2, 3, 4, 5])
def test_the_winners_are_those_that_treys_finds_in_any_mix(hole):
    rng, evaluate = Random(hole), Evaluator().evaluate

    def score(cards):
        return min(
            evaluate([Card.new(repr(c)) for c in five], []) for five in combinations(cards, 5)
        )

    for _ in range(60):
        top, left, centre, right, bottom, *rest = cards = rng.sample(DECK, 5 + 3 * hole)
        hands = [rest[seat::3] for seat in range(3)]
        arms = [left, centre, right], [top, centre, bottom]
        scores = [min(score(hand + arm) for arm in arms) for hand in hands]
        wins = judge(hands, labels(cards[:5]), hole=hole).wins
        assert [chips > 0 for chips in wins] == [it == min(scores) for it in scores]


def test_five_private_cards_can_win_without_either_arm():
    verdict = judge(["As Js 9s 6s 4s", "2c 2d 7h 7c Td"], "Kh 3h 8d Qd 5c", hole=5)
    assert verdict.steps[0].text == "Ann has a flush, ace high (A♠ J♠ 9♠ 6♠ 4♠)."


def test_a_wild_centre_makes_its_whole_rank_wild():
    hands = ["8h Ac Ad 7s", "Kc Kd 4s 9c"]
    assert judge(hands).wins == (0, 20)
    verdict = judge(hands, centre_wild=True)
    titles = [verdict.game.claim(verdict.table, seat).title for seat in (0, 1)]
    assert (titles, verdict.wins) == (["four aces", "four kings"], (20, 0))


def test_nothing_is_marked_wild_until_the_centre_is_turned_even_with_all_cards_up():
    play = checked_down(table(centre_wild=True))
    turned = max(number for number, step in enumerate(play.steps) if step.kind == "turn")
    before, then = (play.game.notes(play.steps[n].table).tags for n in (turned - 1, turned))
    assert (before, labels(sorted(then))) == ({}, "8♠ 8♣")
    assert story(play)[turned + 1] == "That makes all the eights wild. (Criss Cross rule 4)"


def test_in_hi_lo_any_low_counts_and_may_use_the_other_arm():
    verdict = judge(["Kc Kd Ah 2s", "Qc Qd 9s 9h"], "Ks 3d 6c 4h Td", hi_lo=True)
    lines = [step.spotlight.lines for step in verdict.steps if step.kind == "win"]
    assert (verdict.wins, lines) == ((20, 0), [("column",), ("row",)])
    assert judge(["Ac Ad", "Kc Kd"], "As Ah Js Th 9c", hole=2, hi_lo=True).wins == (10, 10)


def test_odds_count_the_two_ends_of_an_arm_once():
    hands, game = HANDS[:2], kit.CrissCross(centre_wild=True)
    odds = game.odds(hands, "?? 3h 8s Qd ??", exact=True)
    unseen = set(DECK).difference(read_cards(" ".join([*hands, "3h 8s Qd"])))
    boards = [f"{a!r} 3h 8s Qd {b!r}" for a, b in combinations(unseen, 2)]
    shares = [game.judge(hands, board).shares[0] for board in boards]
    assert odds.chances[0].share == pytest.approx(float(sum(shares) / len(shares)))
