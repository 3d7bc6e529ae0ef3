"""The strategy cards: each rule does what it says, and together they answer everything."""

import pickle
import subprocess
import sys
from dataclasses import replace
from html import unescape

import pytest

import kit
from kit.bots import BotError, StrategyCard, strategy_card
from kit.bots.card import GivesUp
from kit.coach.strategy import bot_of
from kit.parts import GameParts
from tests.kit.bots.tables import TABLES, HighLowCard, wanderings
from tests.kit.stacking import after, checked_down, deal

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
    ("hand", "before", "expected"),
    [
        ("Qs Js 8d 2c", "", (1, "knowns")),
        ("Th 9h 2c 3d", "", (1, "knowns")),
        ("9h 5s 2c 3d", "", (2, "fold")),
        ("Th 5s 2c 3d", "", (3, "column")),
        ("Th 5s 2c 3d", "row", (2, "fold")),
        ("Th 5s 2c 3d", "fold", (3, "column")),
        ("9h 5s 5c 3d", "row", (3, "row")),
        ("Js Jd 2c 3d", "", (4, "unknowns")),
        ("Ks 5s 2c 3d", "fold, fold", (4, "unknowns")),
    ],
)
def test_iron_cross(hand, before, expected):
    hands = ["As Ah 7c 6c", "Ad Ac 7d 6d"]
    hands.insert(len(before.split()), hand)
    play = deal(kit.IronCross(), hands, "Tc 9d")
    assert follows(after(play, before) if before else play) == expected


@pytest.mark.parametrize(
    ("players", "ace_low", "swapped", "kept"),
    [
        (3, False, "8s", "9s"),
        (4, False, "7s", "8s"),
        (5, False, "7s", "As"),
        (6, False, "6s", "7s"),
        (4, True, "6s", "7s"),
        (4, True, "As", "Ks"),
    ],
)
def test_screw_your_neighbor_swaps_low_cards(players, ace_low, swapped, kept):
    game = kit.ScrewYourNeighbor(ace_low=ace_low)
    others = ["Th", "Jh", "Qh", "Td", "Jd"][: players - 1]
    assert follows(deal(game, [swapped, *others])) == (3, "swap")
    assert follows(deal(game, [kept, *others])) == (4, "keep")
    assert says(game, 3, "Swap a six or lower" if ace_low else "Swap a seven or lower")


@pytest.mark.parametrize(
    ("taken", "expected"), [("Kh", (1, "block")), ("2h", (2, "keep")), ("3h", (3, "swap"))]
)
def test_screw_your_neighbor_answers_a_swap(taken, expected):
    play = deal(kit.ScrewYourNeighbor(), ["3s", taken, "9d", "Td"])
    assert follows(play.choose("swap")) == expected


PARTNERS = ["As Ah 5c 5d 9s", "Kd 2c 3h 7s Jc", "5s Qh Qd 8c 2d", "Td 6h 4s 3c 8h"]


def teamed_up(game, partner):
    play = after(deal(game, PARTNERS), f"show Ah, show Kd, show 5s, show Td, pick {partner}")
    while play.decision.kind == "keep":
        play = play.choose(follows(play)[1])
    return play


def test_pick_a_partner_shows_picks_and_keeps():
    play, made = deal(kit.PickAPartner(), PARTNERS), []
    for _ in range(4):
        made.append(follows(play))
        play = play.choose("show 5s" if play.decision.seat == 2 else made[-1][1])
    assert made == [(1, "show Ah"), (1, "show Kd"), (1, "show Qd"), (1, "show Td")]
    for expected in (2, "pick Cleo"), (3, "keep 5d"), (3, "keep 5c"), (3, "keep As"):
        assert follows(play) == expected
        play = play.choose(expected[1])


def test_pick_a_partner_bets_calls_and_folds():
    full_house = teamed_up(kit.PickAPartner(), "Cleo")
    assert follows(full_house) == (4, "bet 2")
    assert follows(full_house.choose("bet 2")) == (5, "fold")
    play = teamed_up(kit.PickAPartner(), "Ben")
    assert follows(play) == (5, "check")
    trips = deal(kit.PickAPartner(), ["As Ah Ad 5d 9s", *PARTNERS[1:]])
    trips = after(trips, "show Ah, show Kd, show 5s, show Td, pick Ben, keep As, keep Ad, keep Jc")
    trips = after(trips, "keep Qh, keep Qd, keep 8c, check, check, bet 2, call")
    assert follows(trips) == (5, "call")


BINGO = ["2s 3s 4s 9s Ks", "2h Th Jh Qh Kh", "2d 3d Td Jd Qd"]
CALLED = "2c 3c 4c 5c 6c 7c 8c"


def test_bingo_bets_at_either_end_and_leaves_the_middle():
    play = deal(kit.Bingo(), BINGO, CALLED)
    assert follows(until(play, 3)) == (4, "check")  # Cleo opens, with three against two and four
    assert follows(until(play, 3).choose("check")) == (3, "check")
    play = until(play, 4)
    assert follows(play) == (2, "bet 2")
    assert follows(after(play, "bet 2")) == (2, "raise 4")
    assert follows(after(play, "bet 2, call")) == (4, "fold")
    big = until(deal(kit.Bingo(limit="pot"), BINGO, CALLED), 4)
    assert follows(big) == (3, "check") and says(big.game, 2, "Once six ranks")


def test_bingo_declares_by_counting_cards_and_then_looks_only_its_own_way():
    play, made = checked_down(deal(kit.Bingo(), BINGO, CALLED)), []
    for _ in range(3):
        made.append(follows(play))
        play = play.choose(made[-1][1])
    assert made == [(1, "low"), (1, "high"), (1, "high")]
    assert follows(after(play, "bet 2")) == (3, "call")
    declaring = checked_down(deal(kit.Bingo(), BINGO, CALLED))
    assert follows(after(declaring, "high, low, high, check")) == (2, "bet 2")
    small = deal(kit.Bingo(), ["2s 3s 4s Ks Kd", "2h 3h 4h Qh Qd"], "Kc Qc Jc Tc 9c 8c 7c")
    assert follows(checked_down(small)) == (1, "low")


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("Kh 2h 3h", (2, "raise 4")),
        ("Ks 2s 3s", (2, "raise 4")),
        ("9h 2h 3h", (3, "call")),
        ("2s 2h 3h", (4, "fold")),
    ],
)
def test_red_and_black_bets_by_its_lead(hand, expected):
    play = deal(kit.RedAndBlack(), [hand, "9c 4d Ad", "9d 4c Ac"])
    play = after(play, "check, check, check")
    while play.decision.seat == 0 or not play.view(0).table.seats[1].bet:
        play = play.choose("check" if play.decision.seat != 1 else "bet 2")
    assert follows(play.choose("call")) == expected


def test_red_and_black_stays_for_a_third_card_and_declares_by_the_nearer_end():
    hands = ["2s 2h 3h Ah As", "9c Kd Qd 4d 5d", "9d 4c Ac 2c 2d"]
    play = deal(kit.RedAndBlack(), hands, "6h")
    assert follows(after(play, "bet 2, call")) == (3, "call")
    play = checked_down(play)
    assert (follows(play), follows(play.choose("low"))) == ((1, "low"), (1, "high"))
    assert follows(after(play, "low, high, high, check, check")) == (2, "bet 2")


SQUARE = "Kd 9c 2d Ks 4h 5c Jc 3d 8s"  # the left column is K♦ K♠ J♣


@pytest.mark.parametrize(
    ("rules", "hand", "first", "later"),
    [
        ({}, "7h Jh 2c 3s", (1, "raise 4"), (3, "raise 4")),
        ({}, "Qh Qd 2c 3s", (2, "call"), (5, "fold")),
        ({}, "Kh Qd 2c 3s", (5, "fold"), (4, "call")),
        ({"hi_lo": True}, "Ah Qd 2c 9s", (2, "call"), (5, "fold")),
        ({"wild": "2"}, "7h Qd 9h 3s", (5, "fold"), (5, "fold")),
        ({"wild": None}, "Qh Qd 2c 3s", (1, "call"), (3, "call")),
        ({"wild": None}, "Kh Qd 2c 3s", (4, "fold"), (2, "raise 4")),
    ],
)
def test_slot_machine(rules, hand, first, later):
    play = deal(kit.SlotMachine(**rules), ["Ts Th 6s 6h", hand], SQUARE)
    assert follows(play) == first
    assert follows(after(play, "call, check, bet 2")) == later


@pytest.mark.parametrize(("hand", "expected"), [("Ah 2h", (3, "raise 4")), ("Ah 6h", (4, "call"))])
def test_slot_machine_plays_a_low_only_in_hi_lo(hand, expected):
    hands, square = ["Ts Th 9s 9h", f"{hand} Qc Jd"], "3d Kc Kd 4s Ks Kh 5c 8d 8s"
    game = kit.SlotMachine(hi_lo=True)
    assert follows(after(deal(game, hands, square), "call, check, bet 2")) == expected
    assert says(game, 3, "a five low") and says(game, 4, "a six low")
    assert not any("low" in rule for rule in strategy_card(kit.SlotMachine).rules)


def test_slot_machine_waits_longer_for_a_payline_where_rows_pay():
    play = deal(kit.SlotMachine(paylines="rows"), ["Qh Qd 2c 3s", "Ts Th 6s 6h"], SQUARE)
    assert follows(facing_a_bet(until(play, 6), "bet 4")) == (2, "call")
    assert follows(facing_a_bet(until(play, 9), "bet 4"))[0] > 2


def test_slot_machine_pays_only_so_much_to_see_the_first_column():
    game = kit.SlotMachine(limit="none")
    play = deal(game, ["Ts Th 6s 2h", "Qh Jd 2c 3s"], SQUARE)
    assert says(game, 2, "for 6 chips at most")
    assert [follows(play.choose(f"raise {to}")) for to in (8, 9)] == [(2, "call"), (5, "fold")]


CROSS = "Kd 9c 5h 4d Js"  # the column is K♦ 5♥ J♠, and the row 9♣ 5♥ 4♦


@pytest.mark.parametrize(
    ("rules", "hand", "early", "late"),
    [
        ({}, "Kh 2s 2h 8d", (1, "raise 4"), (4, "call")),
        ({}, "Kh 9s 2h 8d", (2, "call"), (5, "fold")),
        ({}, "5s 5d 2h 8d", (2, "call"), (3, "raise 4")),
        ({}, "As 2s 7h 8d", (5, "fold"), (5, "fold")),
        ({"hi_lo": True}, "As 2s 7h 8d", (2, "call"), (3, "raise 4")),
        ({"hi_lo": True}, "As 2s Qh 8d", (5, "fold"), (4, "call")),
        ({"centre_wild": True}, "Kh 2s 2h 8d", (1, "raise 4"), (4, "call")),
        ({"centre_wild": True}, "5s 5d Kh 8d", (1, "raise 4"), (3, "raise 4")),
    ],
)
def test_criss_cross(rules, hand, early, late):
    play = deal(kit.CrissCross(**rules), [hand, "Ts Th 6s 6h"], CROSS)
    assert follows(facing_a_bet(until(play, 4))) == early
    assert follows(facing_a_bet(until(play, 5))) == late


def test_a_good_hand_raises_once_a_round_and_then_calls():
    play = deal(kit.CrissCross(), ["Kh Ks 2h 2s", "Ts Th 6s 6h", "As Ah 3s 3h"], CROSS)
    assert follows(after(play, "bet 2, raise 4, call")) == (1, "call")
    assert follows(after(play, "bet 2, raise 4, call, call")) == (1, "bet 2")
    assert follows(after(play, "check, bet 2, raise 4, call, raise 6, call")) == (1, "raise 8")


@pytest.mark.parametrize("limit", ["pot", "none"])
def test_big_bets_are_half_the_pot_and_a_fair_hand_calls_only_a_quarter(limit):
    game = kit.CrissCross(limit=limit, ante=15)
    play = deal(game, ["Qh Qs 2h 3s", "Ts Th 6s 6h"], CROSS)
    assert follows(play.choose("check")) == (1, "bet 15") and says(game, 1, "half the pot")
    assert follows(facing_a_bet(play, "bet 10")) == (2, "call")
    assert follows(facing_a_bet(play, "bet 11")) == (5, "fold")
    assert says(game, 2, "over a quarter of the pot")
    assert not any("of the pot" in rule for rule in strategy_card(kit.CrissCross).rules)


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
        (GivesUp(1.2, 0.3), "this gives up about 1 chip a hand to the coach"),
        (GivesUp(2.6, 0.5), "this gives up about 3 chips a hand to the coach"),
        (GivesUp(0.05, 0.01), "this gives up about 1 chip every 20 hands to the coach"),
        (GivesUp(0.2, 0.3), "this and the coach were too close to call"),
        (GivesUp(-0.5, 0.1), "this beat the coach by about 1 chip every 2 hands"),
    ],
)
def test_a_card_says_what_it_gives_up(monkeypatch, measured, words):
    monkeypatch.setattr(StrategyCard, "gives_up", measured)
    usual = f"At a table of four with the usual rules, {words}."
    assert strategy_card(kit.Bingo).price == usual
    for game in kit.Bingo(limit="pot"), type("Ours", (kit.Bingo,), {"limit": "pot"}):
        assert strategy_card(game).price == f"{usual} Your rules differ, so it may give up more."


def test_a_notebook_shows_each_rule_with_its_code():
    card = strategy_card(kit.IronCross)
    rows = unescape(card._repr_html_()).split("<li>")[1:]
    assert all(
        rule in row and rule in repr(card) for rule, row in zip(card.rules, rows, strict=True)
    )
    assert 'return "unknowns"' in rows[-1] and "@thumb" not in "".join(rows)
