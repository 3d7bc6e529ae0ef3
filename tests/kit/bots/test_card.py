"""The strategy cards: each rule does what it says, and together they answer everything."""

import pickle
import re
import subprocess
import sys
from dataclasses import replace
from html import unescape
from itertools import takewhile
from pathlib import Path

import pytest

import kit
from kit.bots import BotError, StrategyCard, strategy_card
from kit.bots.card import Gap
from kit.coach.advice import weigh
from kit.coach.strategy import Turn, bot_of
from kit.parts import GameParts
from kit.teaching.decisions import typical_decision
from kit.teaching.levels import levels_of
from tests.kit.bots.tables import TABLES, HighLowCard, wanderings
from tests.kit.stacking import after, checked_down, deal
from widgets.screens.opponents import Opponents

LESSONS = Path(__file__).parents[3] / "lessons"
every_game = pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)


def follows(play):
    """The number of the rule that the player to act follows, and their choice."""
    card = strategy_card(play.game)
    choice, rule = card.follow(play.view(play.decision.seat))
    return card.rules.index(rule) + 1, choice


def until(play, turned):
    """Check or call until so many middle cards are up."""
    while len(play.view(0).board) < turned:
        play = play.choose(play.decision.options[0])
    return play


def facing_a_bet(play, bet="bet 2"):
    """At a table of two, the first player checks and the second bets."""
    return after(play, f"check, {bet}")


def says(game, number, words):
    return words in strategy_card(game).rules[number - 1]


@pytest.mark.parametrize(
    ("hand", "usual", "final"),
    [
        ("Qs Js 8d 2c", (1, "knowns"), (1, "knowns")),
        ("Ks 5s 2c 3d", (3, "fold"), (2, "fold")),
        ("Th 5s 2c 3d", (3, "fold"), (4, "column")),
        ("9h 5s 5c 3d", (4, "row"), (4, "row")),
        ("Kd 5d 2d 3s", (3, "fold"), (4, "row")),
        ("Js Jd 2c 3d", (3, "fold"), (5, "unknowns")),
        ("Js Jd 2c 2d", (5, "unknowns"), (5, "unknowns")),
    ],
)
def test_iron_cross_asks_less_of_a_final_hand(hand, usual, final):
    hands = [hand, "As Ah 7c 6c", "Ad Ac 7d 6d"]
    assert follows(deal(kit.IronCross(), hands, "Tc 9d")) == usual
    assert follows(deal(kit.IronCross(), hands, "Tc 9d", deals=1)) == final


def test_iron_cross_asks_less_against_a_player_who_never_folds():
    def against(names, hand, deals=None):
        hands = [hand, "8s 8h 7c 6c", "8d 8c 7d 6d", "4s 4h 4c 4d"][: len(names) + 1]
        start = kit.IronCross().start(["Ann", *names], 0, hands=hands, deck="Tc 9d", deals=deals)
        return follows(start)[1]

    assert against(["Ben", "Cleo (reckless)"], "Js Jd 2c 3d") == "unknowns"
    assert against(["Ben", "Cleo (reckless)", "Dev"], "Js Jd 2c 3d") == "fold"
    assert against(["Ben", "Cleo (reckless)"], "9s Jd 2c 3d") == "fold"
    assert against(["Ben (reckless)"], "As Jd 2c 3h", deals=1) == "unknowns"
    assert against(["Ben"], "As Jd 2c 3h", deals=1) == "fold"


def test_iron_cross_never_folds_a_dealer_who_may_not():
    play = deal(kit.IronCross(), ["As Ah 7c 6c", "Ks 5s 2c 3d"], "Tc 9d")
    assert follows(play.choose("fold")) == (5, "unknowns")


def test_iron_cross_takes_a_capped_loss_as_lightly_as_a_final_one():
    for cap, expected in (True, "unknowns"), (False, "fold"):
        view = deal(kit.IronCross(cap=cap), ["Js Jd 2c 3d", "As Ah 7c 6c"], "Tc 9d").view(0)
        turn, card = Turn.of(view), strategy_card(view.game)
        turn = turn._replace(table=turn.table._replace(pot=4))
        choices = (rule.choose(view.game, turn) for rule in card._in_force.values())
        assert next(filter(None, choices)) == expected


@pytest.mark.parametrize(
    ("rules", "hand", "up", "expected"),
    [
        ({}, "Js Jd 2c 2d", "Tc 9d", "unknowns"),
        ({"wild": "7"}, "Js Jd 2c 2d", "Tc 9d", "fold"),
        ({"wild": "7"}, "Th 7d 2c 3d", "Tc 9d", "column"),
        ({"wild": "7"}, "Th 7d 2c 3d", "Tc 7c", "knowns"),
        ({"wild": "7"}, "Js Jd 2c 4h", "9s 7c", "fold"),
        ({}, "Th 5d 2c 3d", "Tc Td", "knowns"),
        ({"centre_wild": True}, "Th Ts 2c 3d", "Tc Td", "column"),
    ],
)
def test_iron_cross_follows_its_wilds(rules, hand, up, expected):
    assert follows(deal(kit.IronCross(**rules), [hand, "As Ah 8c 6c"], up))[1] == expected


def highest_swapped(game, players, seat):
    """The card's highest swap and the solver's, once everyone before the seat has kept."""
    solution, kings = game.solve(players), ["Ks", "Kh", "Kd", "Kc", "Qs", "Qh", "Qd"]
    by_card, by_solver = [], []
    for height, rank in enumerate(solution.ranks[:10]):
        hands = kings[: players - 1]
        hands.insert(seat, f"{rank.replace('10', 'T')}c")
        play = deal(game, hands)
        play = after(play, ", ".join(["keep"] * seat)) if seat else play
        by_card += [height] if follows(play)[1] == "swap" else []
        by_solver += [height] if solution.swaps(rank, ["keep"] * seat) > 0.5 else []
    return max(by_card), max(by_solver)


@pytest.mark.parametrize("players", range(2, 9))
def test_screw_your_neighbor_swaps_what_the_solver_does(players):
    for seat in range(players):
        card, solver = highest_swapped(kit.ScrewYourNeighbor(), players, seat)
        assert abs(card - solver) <= (0 if players <= 5 or seat in (0, players - 1) else 1)


@pytest.mark.parametrize("players", range(2, 5))
@pytest.mark.parametrize(
    "rule", ["ace_low", "deck_king_blocks", "heads_up_peek", "dealer_wins_ties"]
)
def test_screw_your_neighbor_keeps_near_the_solver_under_each_house_rule(rule, players):
    for seat in range(players):
        card, solver = highest_swapped(kit.ScrewYourNeighbor(**{rule: True}), players, seat)
        assert abs(card - solver) <= (0 if seat == 0 or rule == "ace_low" else 1)


@pytest.mark.parametrize(
    ("taken", "expected"), [("Kh", (1, "block")), ("2h", (2, "keep")), ("3h", (4, "swap"))]
)
def test_screw_your_neighbor_answers_a_swap(taken, expected):
    play = deal(kit.ScrewYourNeighbor(), ["3s", taken, "9d", "Td"])
    assert follows(play.choose("swap")) == expected


@pytest.mark.parametrize(
    ("second", "before"), [("2h", "swap, keep, keep"), ("Kh", "swap, block, keep, keep")]
)
def test_screw_your_neighbor_keeps_more_once_a_low_card_is_out(second, before):
    for mine, expected in ("6c", (3, "keep")), ("5c", (4, "swap")):
        play = deal(kit.ScrewYourNeighbor(), ["3s", second, "9d", mine])
        assert follows(after(play, before)) == expected


def test_screw_your_neighbor_keeps_a_tie_only_where_it_is_safe():
    def with_a_tie(hands, before, **rules):
        return follows(after(deal(kit.ScrewYourNeighbor(**rules), hands), before))

    assert with_a_tie(["9s", "3s", "3h"], "keep, swap", dealer_wins_ties=True) == (2, "keep")
    assert with_a_tie(["9s", "3s", "3h"], "keep, swap") == (4, "swap")
    assert with_a_tie(["3s", "3h", "9s"], "swap", dealer_wins_ties=True) == (4, "swap")


PARTNERS = ["As Ah 5c 5d 9s", "Kd 2c 3h 7s Jc", "5s Qh Qd 8c 2d", "Td 6h 4s 3c 8h"]


def teamed_up(game, partner):
    play = after(deal(game, PARTNERS), f"show Ah, show Kd, show 5s, show Td, pick {partner}")
    while play.decision.kind == "keep":
        play = play.choose(follows(play)[1])
    return play


def test_pick_a_partner_shows_picks_and_keeps():
    play, made = deal(kit.PickAPartner(), PARTNERS), []
    shown = iter(["Ah", "Kd", "5s", "Td"])
    for _ in range(4):
        made.append(follows(play))
        play = play.choose(f"show {next(shown)}")
    assert made == [(1, "show Ah"), (1, "show 3h"), (1, "show Qd"), (1, "show 4s")]
    for expected in (2, "pick Cleo"), (3, "keep 5d"), (3, "keep 5c"), (3, "keep As"):
        assert follows(play) == expected
        play = play.choose(expected[1])


def test_pick_a_partner_bets_calls_and_folds():
    full_house = teamed_up(kit.PickAPartner(), "Cleo")
    assert follows(full_house) == (4, "bet 2")
    assert follows(full_house.choose("bet 2")) == (5, "fold")
    play = teamed_up(kit.PickAPartner(), "Ben")
    assert follows(play) == (5, "check")


def with_trips(game):
    """Ann and Ben have three aces, against a pair of queens."""
    play = deal(game, ["As Ah Ad 5d 9s", *PARTNERS[1:]])
    play = after(play, "show Ah, show Kd, show 5s, show Td, pick Ben, keep As, keep Ad, keep Jc")
    return after(play, "keep 8c, keep Qh, keep Qd")


def test_pick_a_partner_slows_down_once_the_other_team_bets():
    play = with_trips(kit.PickAPartner())
    assert follows(play) == (4, "bet 2")
    assert follows(after(play, "check, bet 2, call, call")) == (4, "raise 4")  # her own partner's
    assert follows(after(play, "check, check, bet 2, call")) == (5, "fold")
    rich = with_trips(kit.PickAPartner(ante=5))
    assert follows(after(rich, "check, check, bet 2, call")) == (5, "call")


def test_pick_a_partner_never_folds_a_hand_that_cannot_lose():
    for wild, expected in (None, "call"), ("8", "fold"):
        play = deal(
            kit.PickAPartner(wild=wild), ["As Ah 5c 5d 9s", "Kd 4c 3h 7s Jc", *PARTNERS[2:]]
        )
        play = after(play, "show Ah, show Kd, show 5s, show Td, pick Ben, keep As, keep 9s")
        play = after(play, "keep Jc, keep 8c, keep Qh, keep Qd")
        play = after(play, ", ".join(["check"] * 10 + ["bet 2", "call"]))
        assert follows(play) == (5, expected)


def test_pick_a_partner_follows_its_wilds():
    wild = kit.PickAPartner(wild="2")
    assert follows(deal(wild, PARTNERS).choose("show Ah")) == (1, "show 2c")
    assert follows(with_trips(wild)) == (5, "check") and says(wild, 4, "full house is enough")


BINGO = ["2s 3s 4s 9s Ks", "2h Th Jh Qh Kh", "2d 3d Td Jd Qd"]
CALLED = "2c 3c 4c 5c 6c 7c 8c"


def test_bingo_bets_at_either_end_and_leaves_the_middle():
    play = deal(kit.Bingo(), BINGO, CALLED)
    play = until(play, 4)  # Ann has 19, against four cards and three
    assert follows(play) == (4, "check")
    assert follows(after(play, "bet 2")) == (2, "raise 4")
    assert follows(after(play, "bet 2, raise 4, call, raise 6")) == (2, "raise 8")
    middle = until(
        deal(kit.Bingo(), ["2s 3s 9d 9s 8s", "2h 3h 4h Qh Kh", "Td Jd Qd Kd Ad"], CALLED), 4
    )
    assert follows(after(middle, "check, bet 2, call")) == (5, "fold")
    big = after(until(deal(kit.Bingo(limit="pot"), BINGO, CALLED), 4), "check")
    assert follows(big) == (3, "check") and says(big.game, 2, "Once six ranks")


def test_bingo_declares_by_its_total_and_then_looks_only_its_own_way():
    play, made = checked_down(deal(kit.Bingo(), BINGO, CALLED)), []
    for _ in range(3):
        made.append(follows(play))
        play = play.choose(made[-1][1])
    assert made == [(1, "low"), (1, "high"), (1, "high")]
    assert follows(after(play, "bet 2")) == (4, "call")
    small = deal(kit.Bingo(), ["2s 3s 4s Ks Kd", "2h 3h 4h Qh Qd"], "Kc Qc Jc Tc 9c 8c 7c")
    assert follows(checked_down(small)) == (1, "low")


def test_where_players_declare_in_turn_the_last_takes_a_half_that_nobody_wants():
    play = checked_down(deal(kit.Bingo(declare_in_turn=True), BINGO, CALLED))
    assert follows(after(play, "high, high")) == (1, "low")
    assert follows(after(play, "low, low")) == (1, "high")


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("Kh 2h 3h", (2, "raise 4")),
        ("Ks 2s 3s", (2, "raise 4")),
        ("9h 2h 3h", (4, "call")),
        ("2s 2h 3h", (4, "call")),
    ],
)
def test_red_and_black_bets_by_its_lead(hand, expected):
    play = deal(kit.RedAndBlack(), [hand, "9c 4d Ad", "9d 4c Ac"])
    play = after(play, "check, check, check")
    while play.decision.seat == 0 or not play.view(0).table.seats[1].bet:
        play = play.choose("check" if play.decision.seat != 1 else "bet 2")
    assert follows(play.choose("call")) == expected


FAR_APART = ["2s 2h 3h Ah As", "9c Kd Qd Jd Td", "9d Kc Qc Jc Tc"]


def test_red_and_black_leaves_the_middle_and_declares_by_the_nearer_end():
    play = deal(kit.RedAndBlack(), FAR_APART, "6h")
    assert follows(after(play, "bet 2, call")) == (5, "fold")
    play = checked_down(play)
    assert follows(play.choose("low")) == (1, "high")
    assert follows(after(play, "low, high, low")) == (2, "bet 2")
    assert follows(after(play, "high, high, low, bet 2, call")) == (5, "fold")


@pytest.mark.parametrize("limit", ["fixed", "pot", "none"])
@pytest.mark.parametrize("half", ["high", "low"])
@pytest.mark.parametrize(
    ("game", "hands", "middle"),
    [
        (kit.RedAndBlack(pig=True), FAR_APART, "6h"),
        (kit.Bingo(), ["2s 3s 4s 9s Ks", "9h Th Jh Qh Kh", "2d 3d 4d 5d Ad"], CALLED),
    ],
    ids=["red-and-black", "bingo"],
)
def test_a_pot_is_not_folded_to_two_pigs_that_must_fail(game, hands, middle, half, limit):
    play = after(checked_down(deal(replace(game, limit=limit), hands, middle)), f"{half}, pig, pig")
    while not (play.decision.seat == 0 and play.decision.to_call):
        bets = [] if play.decision.seat == 0 else list(play.decision.bets)
        play = play.choose(bets[-1] if bets else play.decision.options[0])
    assert follows(play)[1] != "fold"
    assert checked_down(play).verdicts[0].shares[0] == 1


SQUARE = "Kd 9c 2d Ks 4h 5c Jc 3d 8s"  # the left column is K♦ K♠ J♣


@pytest.mark.parametrize(
    ("rules", "hand", "first", "later"),
    [
        ({}, "7h Kh 2c 3s", (2, "raise 4"), (1, "raise 4")),
        ({}, "7h Qh 2c 3s", (2, "raise 4"), (2, "raise 4")),
        ({}, "Qh Qd 2c 3s", (3, "call"), (5, "fold")),
        ({}, "Jh Jd 2c 3s", (5, "fold"), (4, "call")),
        ({}, "Kh Qd 2c 3s", (5, "fold"), (5, "fold")),
        ({"hi_lo": True}, "Ah Qd 2c 9s", (3, "call"), (5, "fold")),
        ({"wild": "2"}, "7h Qd 9h 3s", (5, "fold"), (5, "fold")),
        ({"wild": None}, "4s 4d 2c 3s", (2, "call"), (3, "call")),
        ({"wild": None}, "Kh Jd 2c 3s", (4, "fold"), (1, "raise 4")),
    ],
)
def test_slot_machine(rules, hand, first, later):
    play = deal(kit.SlotMachine(**rules), ["Ts Th 6s 6h", hand], SQUARE)
    assert follows(play) == first
    assert follows(after(play, "call, check, bet 2")) == later


@pytest.mark.parametrize(("hand", "expected"), [("Ah 2h", (1, "raise 4")), ("Ah 6h", (4, "call"))])
def test_slot_machine_plays_a_low_only_in_hi_lo(hand, expected):
    hands, square = ["Ts Th 9s 9h", f"{hand} Qc Jd"], "3d Kc Kd 4s Ks Kh 5c 8d 8s"
    game = kit.SlotMachine(hi_lo=True)
    assert follows(after(deal(game, hands, square), "call, check, bet 2")) == expected
    assert says(game, 1, "a five low") and says(game, 4, "a six low")
    assert not any(" low" in rule for rule in strategy_card(kit.SlotMachine).rules)


def test_slot_machine_makes_nothing_of_four_alike_where_a_payline_shows_two_wilds():
    play = deal(kit.SlotMachine(), ["Ts Th 6s 6h", "Qh Qd 2c 3s"], "7d 9c 2d 7s 4h 5c 2h 3d 8s")
    assert follows(after(play, "call, check, bet 2")) == (5, "fold")


def test_slot_machine_waits_longer_for_a_payline_where_rows_pay():
    play = deal(kit.SlotMachine(paylines="rows"), ["Qh Qd 2c 3s", "Ts Th 6s 6h"], SQUARE)
    assert follows(facing_a_bet(until(play, 6), "bet 4")) == (3, "call")
    assert follows(facing_a_bet(until(play, 9), "bet 4"))[0] > 3


def test_slot_machine_pays_only_so_much_to_see_the_first_column():
    game = kit.SlotMachine(limit="none")
    play = deal(game, ["As Ah 6s 2h", "Qh Jd 2c 3s"], SQUARE)
    assert says(game, 3, "for 6 chips at most")
    assert [follows(play.choose(f"raise {to}")) for to in (8, 9)] == [(3, "call"), (5, "fold")]


CROSS = "Kd 9c 5h 4d Js"  # the column is K♦ 5♥ J♠, and the row 9♣ 5♥ 4♦


@pytest.mark.parametrize(
    ("rules", "hand", "early", "late"),
    [
        ({}, "Kh 2s 2h 8d", (3, "call"), (4, "call")),
        ({}, "Kh Ks 2h 8d", (1, "raise 4"), (1, "raise 4")),
        ({}, "Kh 9s 2h 8d", (3, "call"), (5, "fold")),
        ({}, "5s 5d 2h 8d", (3, "call"), (1, "raise 4")),
        ({}, "As 2s 7h 8d", (5, "fold"), (5, "fold")),
        ({"hi_lo": True}, "As 2s 7h 8d", (3, "call"), (1, "raise 4")),
        ({"hi_lo": True}, "As 2s Qh 8d", (5, "fold"), (4, "call")),
        ({"centre_wild": True}, "Kh 2s 2h 8d", (3, "call"), (4, "call")),
        ({"centre_wild": True}, "5s 5d Kh 8d", (3, "call"), (1, "raise 4")),
    ],
)
def test_criss_cross(rules, hand, early, late):
    play = deal(kit.CrissCross(**rules), [hand, "Ts Th 6s 6h"], CROSS)
    assert follows(facing_a_bet(until(play, 4))) == early
    assert follows(facing_a_bet(until(play, 5))) == late


def test_criss_cross_opens_with_a_pair_and_raises_with_a_high_one_until_a_careful_player_bets():
    def first(hand, names=("Ann", "Ben")):
        return kit.CrissCross().start(list(names), 0, hands=[hand, "Ts Th 6s 6h"], deck=CROSS)

    assert follows(first("2s 2h 3s 8d")) == (2, "bet 2")
    assert follows(facing_a_bet(first("Qs Qh 3s 8d"))) == (3, "call")
    assert follows(facing_a_bet(first("Qs Qh 3s 8d", ["Ann", "Ben (reckless)"]))) == (1, "raise 4")


def test_a_big_hand_raises_every_time_and_a_wild_once_a_round():
    play = deal(kit.CrissCross(), ["Kh Ks Kc 2s", "Ts Th 6s 6h"], CROSS)
    assert follows(after(play, "bet 2, raise 4")) == (1, "raise 6")
    play = deal(kit.SlotMachine(), ["Ts Th 6s 6h", "7h Qh 2c 3s"], SQUARE)
    assert follows(after(play, "raise 4, raise 6")) == (2, "call")


@pytest.mark.parametrize("limit", ["pot", "none"])
def test_big_bets_are_half_the_pot_and_a_fair_hand_calls_only_a_quarter(limit):
    game = kit.CrissCross(limit=limit, ante=15)
    play = deal(game, ["Qh Qs 2h 3s", "Ts Th 6s 6h"], CROSS)
    assert follows(play.choose("check")) == (2, "bet 15") and says(game, 2, "half the pot")
    assert follows(facing_a_bet(play, "bet 10")) == (3, "call")
    assert follows(facing_a_bet(play, "bet 11")) == (5, "fold")
    assert says(game, 3, "over a quarter of the pot")
    assert not any("of the pot" in rule for rule in strategy_card(kit.CrissCross).rules)


@every_game
def test_the_coach_finds_no_mistake_in_a_lessons_first_decision_or_its_first_hand(kind):
    game, company, card = kind(), Opponents("mixed", 0, ()), strategy_card(kind)
    (lesson,) = LESSONS.glob(f"*-{game.slug}.ipynb")
    table = re.search(r"PlayTable\(ours, seed=(\d+), deals=(\d+)", lesson.read_text("utf-8"))
    start = game.start(company.names(game.size_near()), int(table[1]), deals=int(table[2]))

    def choose(play, asked):
        return (company.bot(asked.seat) if asked.seat else card)(play.view(asked.seat))

    hand = takewhile(lambda play: play.table.hand_number == 1, start.turns(choose))
    views = [play.view(0) for play in hand if play.decision and play.decision.seat == 0]
    assert views
    first_choice = typical_decision(game, seed=1)
    views += [first_choice.view(first_choice.decision.seat)]
    views += [levels_of(game)[-1].question(game).coach.view]
    assert "mistake" not in [weigh(view).grade(card(view)) for view in views]


def house_rules(kind):
    """Each offered value of each house rule, at every table size in turn."""
    rules = kind.rules_of_play().items()
    games = [kind(**{name: value}) for name, rule in rules for value in rule.offered]
    games = list(dict.fromkeys(games))
    sizes = kind.table_sizes
    count = max(len(games), len(sizes))
    yield from ((games[n % len(games)], sizes[n % len(sizes)]) for n in range(count))
    yield from ((game, players) for game, players in TABLES if type(game) is kind)


@every_game
def test_every_turn_is_answered_by_a_printed_rule_with_a_listed_choice(kind):
    for seed, (game, players) in enumerate(house_rules(kind)):
        card = strategy_card(game)
        assert 3 <= len(card.rules) <= 5
        assert not set("[]{}") & set("".join(card.rules))
        for _, view in wanderings(game, players, seed, deals=1):
            choice, rule = card.follow(view)
            assert choice in view.decision.sensible and rule in card.rules


def test_the_cards_play_without_numpy():
    script = """
import sys, kit
for game in kit.GAMES.values():
    game().start(seed=1).finish(kit.bots.strategy_card(game))
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_only_a_game_that_is_dealt_and_scored_in_our_way_has_a_card():
    class Redealt(kit.IronCross):
        def hand(self, dealer):
            dealer.shuffle()
            yield from super().hand(dealer)

    class Lowball(kit.IronCross):
        def claim(self, table, seat):
            return kit.Claim(-super().claim(table, seat).strength, "a hand")

    same = type("Same", (kit.IronCross,), {})
    assert strategy_card(same).rules == strategy_card(kit.IronCross).rules
    for variant in Redealt, Lowball:
        with pytest.warns(kit.VariantWarning), pytest.raises(BotError, match="no strategy card"):
            strategy_card(variant)


def test_a_card_does_not_ask_steady(monkeypatch):
    monkeypatch.setattr(GameParts, "bot", property(lambda _: pytest.fail("It asked.")))
    bot_of.cache_clear()
    for kind in kit.GAMES.values():
        kind().start(seed=1).finish(strategy_card(kind))


def test_a_card_follows_the_views_house_rules_but_not_into_another_game():
    card = pickle.loads(pickle.dumps(strategy_card(kit.ScrewYourNeighbor)))
    hands = ["As", "9h", "Th", "Jh"]
    assert card(deal(card.game, hands).view(0)) == "keep"
    assert card(deal(replace(card.game, ace_low=True), hands).view(0)) == "swap"
    for other in kit.IronCross(), HighLowCard():
        with pytest.raises(BotError, match="that view is of another game"):
            card(other.start(seed=1).view(0))
    with pytest.raises(kit.RuleError, match="A strategy card needs a game"):
        strategy_card("bingo")


@pytest.mark.parametrize(
    ("measured", "words"),
    [
        (Gap(1.2, 0.3), "this won about 1 chip a hand more than Steady does"),
        (Gap(2.6, 0.5), "this won about 3 chips a hand more than Steady does"),
        (Gap(0.05, 0.01), "this won about 1 chip every 20 hands more than Steady does"),
        (Gap(0.2, 0.3), "this did no better than Steady does"),
    ],
)
def test_a_card_claims_only_a_clear_edge(monkeypatch, measured, words):
    monkeypatch.setattr(StrategyCard, "edge", measured)
    usual = f"Against three Steady bots with the usual rules, {words}."
    assert strategy_card(kit.CrissCross).price == usual
    for game in kit.CrissCross(limit="pot"), type("Ours", (kit.CrissCross,), {"limit": "pot"}):
        assert strategy_card(game).price == f"{usual} Your rules differ, so it may do worse."


def test_a_card_says_where_it_has_no_edge():
    assert strategy_card(kit.Bingo).price.endswith(". Against stronger players, it did no better.")


@every_game
def test_a_card_has_its_figures(kind):
    chips, margin = strategy_card(kind).gives_up
    assert chips > 0 and margin > 0 and strategy_card(kind).edge.margin > 0


def test_a_notebook_shows_each_rule_with_its_code():
    card = strategy_card(kit.IronCross)
    rows = unescape(card._repr_html_()).split("<li>")[1:]
    assert all(
        rule in row and rule in repr(card) for rule, row in zip(card.rules, rows, strict=True)
    )
    assert 'return "unknowns"' in rows[-1] and "@thumb" not in "".join(rows)
