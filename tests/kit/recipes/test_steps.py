"""Each step, wild and half of the pot, on prepared cards."""

from random import Random

import pytest

import kit
from kit.engine.cards import read_cards
from tests.kit.recipes.writing import game
from tests.kit.stacking import after, checked_down, openers, sight, spelled
from tests.proof.secrecy import everything_sent

BET, IN_OUT = '{ bet = "left" }', '{ declare = "in-out" }'
THREE = ["As Ks Qs", "Ah Kh Qh", "Ad Kd Qd"]


def passing(to="left", times=1):
    return game("{ deal = 3 }" + f', {{ pass = 2, to = "{to}" }}' * times + f", {BET}")


def test_a_draw_goes_in_turn_and_the_others_learn_only_how_many():
    play = game(f"{{ deal = 3 }}, {{ draw = 2 }}, {BET}").start(hands=THREE, deck="2c 3c 4c")
    assert len(play.decision.options) == 1 + 3 + 3
    play = after(play, "change Qs As, keep all, change Kd")
    assert sight(play, None) == ["Ks 2c 3c", "Ah Kh Qh", "Ad Qd 4c"]
    told = [[step.text for step in play.view(seat).steps if step.kind == "draw"] for seat in (0, 1)]
    assert told[0][0] == "Ann changes two cards: A♠ Q♠ for 2♣ 3♣."
    assert told[1] == ["Ann changes two cards.", "Ben changes no cards.", "Cleo changes one card."]


@pytest.mark.parametrize(
    "typed", ["discard qs, AS", "Q♠ A♠", "throw away the ace of spades and Qs", ["Qs", "As"]]
)
def test_several_cards_are_read_in_any_order(typed):
    decision = game("{ deal = 3 }, { draw = 2 }").start(hands=THREE).decision
    assert decision.read(typed) == "change As Qs"
    assert decision.read("stand pat") == "keep all"


@pytest.mark.parametrize("typed", ["As Ks Qs", "keep As Ks", "As As", "Ah", "", [7]])
def test_any_other_cards_are_refused(typed):
    with pytest.raises(kit.ChoiceError, match="'keep all', or up to two cards from A♠ K♠ Q♠"):
        game("{ deal = 3 }, { draw = 2 }").start(hands=THREE).choose(typed)


def test_a_short_deck_takes_the_others_discards_and_nobody_knows_them_again():
    start = game(f"{{ deal = 5 }}, {{ draw = 5 }}, {BET}").start(9, seed=1, deals=2)
    play = start.advance(lambda _, asked: asked.options[-1], lambda _, asked: asked.kind == "bet")
    assert any(step.kind == "shuffle" for step in play.steps)
    for seat in range(9):
        assert not set(play.table.cards(seat)) & set(start.table.cards(seat))
        assert sight(play, seat).count("?? ?? ?? ?? ??") == 8
    second_hands = (
        p.advance(until=lambda now, _: now.table.hand_number == 2) for p in (start, play)
    )
    assert len({tuple(sight(p, None)) for p in second_hands}) == 1


@pytest.mark.parametrize(("to", "ann"), [("left", "Qs Ad Kd"), ("right", "Qs Ah Kh")])
def test_everyone_passes_at_once(to, ann):
    play = after(passing(to).start(hands=THREE), "As Ks, Ah Kh")
    assert sight(play, 2) == ["?? ?? ??", "?? ?? ??", "Ad Kd Qd"]
    assert sight(play.choose("Ad Kd"), 0)[0] == ann


def test_a_player_remembers_what_they_passed_but_not_where_it_goes_next():
    play = after(passing(times=2).start(hands=THREE), "As Ks, Ah Kh, Ad Kd")
    assert sight(play, 0) == ["Qs Ad Kd", "?? As Ks", "?? ?? ??"]
    kept, sent_on = (after(play, f"Ad Kd, {cards}, Qd Ah") for cards in ("Qh As", "As Ks"))
    assert everything_sent(kept.view(0))[1:] == everything_sent(sent_on.view(0))[1:]
    assert sight(kept, 0) == ["Qs Qd Ah", "?? Ad Kd", "?? ?? ??"]
    assert "Ann passes two cards to Ben: A♠ K♠." in [step.text for step in kept.view(0).steps]


def test_a_pass_skips_whoever_has_folded():
    play = game(f'{{ deal = 3 }}, {BET}, {{ pass = 1, to = "left" }}').start(hands=THREE)
    play = after(play, "bet 2, fold, call, As, Ad")
    assert sight(play, None) == ["Ks Qs Ad", "Ah Kh Qh", "Kd Qd As"]


def test_discards_are_unseen_and_rolled_cards_turn_up_together():
    play = game(f"{{ deal = 3 }}, {{ discard = 1 }}, {{ roll = 1 }}, {BET}").start(hands=THREE)
    play = after(play, "As, Kh, Qd, Qs, Ah")
    assert sight(play, 2) == ["?? ??", "?? ??", "Ad Kd"]
    assert [spelled(seat.discards) for seat in play.view(2).table.seats] == ["??", "??", "Qd"]
    assert sight(play.choose("Kd"), 2) == ["?? Qs", "Ah ??", "Ad Kd"]


def test_a_python_author_has_the_same_verbs():
    class Swapsies(kit.PokerGame):
        rules = kit.RuleSheet("Swapsies", play="Pass one, and say in or out.")
        hand_size = 3

        def hand(self, dealer):
            self.antes(dealer)
            dealer.deal(3)
            yield from dealer.pass_round(1, "right", self.rules.play)
            yield from dealer.in_or_out(self.rules.play)
            self.end_if_uncontested(dealer)
            self.showdown(dealer)

    assert after(Swapsies().start(hands=THREE), "As, Qh, Kd, out, in, fold").chips == (99, 102, 99)


@pytest.mark.parametrize(
    ("name", "first"), [("five-card-stud", [1, 0, 0, 2]), ("razz", [2, 2, 1, 1, 1])]
)
def test_the_best_hand_showing_opens(name, first):
    hands = {
        "five-card-stud": ["2c 8s 8h 3c 4c", "2d Ks 3d 4d 5d", "2h Kh 9h Qs 9s"],
        "razz": ["2c 3c 9s 8s Ks Qs Js", "2d 3d 7h 6h 5h 4h Jh", "2h 3h Ad 2s Ac 9d Jd"],
    }
    assert openers(checked_down(kit.recipe(name).start(hands=hands[name]))) == first


def test_blinds_open_after_the_big_one_and_bets_double_after_two_rounds():
    turns = [play for play in kit.recipe("texas-holdem").start(4, seed=1).turns() if play.decision]
    assert openers(turns[-1]) == [2, 0, 0, 0]
    assert [play.decision.options[2] for play in turns[::4]] == [
        "raise 4",
        "bet 2",
        "bet 4",
        "bet 4",
    ]


FOLLOW = kit.recipe("follow-the-queen")


@pytest.mark.parametrize(
    ("hands", "wild"),
    [
        (["2c 3c Qs 8s 9s Ts 4c", "2d 3d 5h 8h 9h Th Qd"], "5 Q"),
        (["2c 3c Qs 8s 9s Ts 4c", "2d 3d 5h Qh 9h Th 4d"], "9 Q"),
        (["2c 3c Qs 8s 9s Ts 4c", "2d 3d 5h 8h 9h Qh 4d"], "Q"),
        (["Qc 3c 7s 8s 9s Ts 4c", "2d 3d 5h 8h 9h Th 4d"], "Q"),
    ],
)
def test_what_follows_the_last_face_up_queen_is_wild(hands, wild):
    for table in FOLLOW.start(hands=hands).advance().table, FOLLOW.judge(hands).table:
        assert FOLLOW.notes(table).wild == wild


def test_a_folded_players_card_still_follows_the_queen():
    hands = ["5c 5d Qs 8s 9h Kd 2c", "2d 3d 5h 7c 7d 7h 7s", "Ac Ad Ah 4h 4c Jh Js"]
    play = checked_down(after(FOLLOW.start(hands=hands), "bet 2, fold"))
    assert FOLLOW.notes(play.table).wild == "5 Q"
    said = ["in", "fold", "in"]
    assert FOLLOW.judge([hands[0], "?? ?? 5h", hands[2]], "", said).wins == (100, 0, 0)
    assert FOLLOW.judge([hands[0], "?? ?? 6h", hands[2]], "", said).wins == (0, 0, 100)
    with pytest.raises(kit.TableError, match="face-up cards of Ben"):
        FOLLOW.judge([hands[0], "", hands[2]], "", said)


def test_a_low_hole_card_is_wild_for_its_holder_alone():
    hands = ["3c 9d 3s 3h Kd 2d Ac", "4c 4d 3d 8h Js Qs Ad"]
    verdict = kit.recipe("low-hole-wild").judge(hands)
    claims = [step.facts["hand"] for step in verdict.steps if step.kind == "claim"]
    assert claims == ["a straight flush, king high", "a straight, ace high"]


def test_a_rolled_card_is_no_longer_in_the_hole():
    play = game("{ deal = 3 }, { roll = 1 }", 'wild = "low hole"').start(
        hands=["2s 9h 9d", "Ks Kh 4d"]
    )
    assert after(play, "2s, Kh").chips == (99, 101)
    assert after(play, "2s, 4d").verdicts[0].steps[2].facts["hand"] == "three twos"


def test_the_last_shared_card_is_wild_only_once_it_is_up():
    ours = game(
        f"{{ deal = 2 }}, {{ lay = 3 }}, {{ turn = [2, 0] }}, {BET}", 'wild = "last shared"'
    )
    play = ours.start(hands=["As Kd", "7h 2c"], deck="9s 7d Jc")
    assert ours.notes(play.view(None).table).wild == ""
    assert (ours.notes(play.advance().table).wild, play.advance().chips) == ("7", (99, 101))


def test_a_four_dealt_face_up_brings_a_card_face_down():
    baseball = kit.recipe("baseball")
    hands = ["4c 2c 4s 8s Ks Qd 7c", "2d 5d 6h 8h Jh 4h 7d"]
    play = baseball.start(hands=hands, deck="As Ah").advance()
    assert sight(play, None) == ["4c 2c 4s As 8s Ks Qd 7c", "2d 5d 6h 8h Jh 4h Ah 7d"]
    assert [step.text for step in play.view(1).steps if step.kind == "extra"] == [
        "Ann was dealt 4♠ face up, and so gets another card face down.",
        "Ben was dealt 4♥ face up, and so gets another card face down: A♥.",
    ]
    with pytest.raises(kit.TableError, match="'Ann' should have 8 cards, not 7"):
        baseball.judge(hands)


@pytest.mark.parametrize(
    ("pot", "hands", "wins"),
    [
        ('"high", "high spade"', ["2s 3h As", "Ks 4h 5h"], (51, 50)),
        ('"low spade", "high"', ["As 3h Kh", "2s 4h 5h"], (50, 51)),
        ('"high", "high spade"', ["2h 3h As", "Kh 4h 5s"], (101, 0)),
        ('"high heart"', ["2s 3s Ah", "Ks 4s 5h"], (51, 50)),
        ('"high", "low 8"', ["9s 3h As", "Ks Kh 5h"], (0, 101)),
        ('"high", "low 8"', ["8s 3h As", "Ks Kh 5h"], (50, 51)),
        ('"low", "high"', ["8s 3h As", "Ks Kh 5h"], (51, 50)),
    ],
)
def test_halves(pot, hands, wins):
    ours = game("{ deal = 2 }, { deal = 1, up = true }", f"pot = [{pot}]")
    assert ours.judge(hands, pot=101).wins == wins


def test_a_declared_low_must_be_good_enough_and_so_must_a_pigs():
    ours = game('{ deal = 3 }, { declare = "high-low-pig" }', 'pot = ["high", "low 8"]')
    hands = ["As Ah Ad", "9s 3h 2d", "Ks Qh Jd"]
    assert ours.judge(hands, "", ["high", "low", "high"]).wins == (100, 0, 0)
    assert ours.judge(hands, "", ["pig", "low", "high"]).wins == (0, 0, 100)
    assert ours.judge(hands, "", ["pig", "low", "low"]).wins == (0, 50, 50)


GUTS = kit.recipe("two-card-guts")
PAIRS = ["As Ah", "Ks Kh", "Qs Qh"]


@pytest.mark.parametrize(
    ("choices", "deals", "chips", "pot"),
    [
        ("in, in, in", None, (2, -4, -4), 6),
        ("out, in, in", None, (-1, 2, -4), 3),
        ("out, out, in", None, (-1, -1, 2), 0),
        ("out, out, out", None, (-1, -1, -1), 3),
        ("in, in, out", 1, (5, -4, -1), 0),
        ("out, out, out", 1, (0, 0, 0), 0),
    ],
)
def test_losers_match_the_pot(choices, deals, chips, pot):
    play = after(GUTS.start(hands=PAIRS, deals=deals), choices)
    assert (play.chips, play.pot, play.decision) == (chips, pot, None)


def test_in_or_out_is_sealed_and_a_lone_player_need_not_show():
    start = GUTS.start(hands=PAIRS)
    assert everything_sent(start.choose("in").view(1)) == everything_sent(
        start.choose("out").view(1)
    )
    assert sight(after(start, "in, out, out"), 1)[0] == "?? ??"


def test_a_carried_pot_needs_no_ante_and_a_cap_holds_payments_down():
    for cap, paid in (False, 6), (True, 3):
        play = kit.recipe("two-card-guts", cap=cap).start(3, seed=1, deals=3).advance()
        assert play.verdicts[1].table.pot == 6 and max(play.verdicts[1].pays) == paid


def test_with_betting_a_pot_is_never_left_with_nobody_in_it():
    ours = game(f"{{ deal = 2 }}, {BET}, {IN_OUT}")
    assert after(checked_down(ours.start(hands=PAIRS)), "out, out, out").chips == (102, 99, 99)
    short = after(ours.start(hands=PAIRS, stacks=[1, 9, 9]), "bet 2, call, in, out, out")
    assert short.chips == (3, 10, 6)


def test_fewer_than_five_cards_make_no_straight_or_flush_and_a_missing_card_is_worst():
    high = (
        "2s, 3s 2s, 7s 5h 4d 3c 2s, As Ks Qs Js, As Ks Qh Jd 9c, 2s 2h, As Ah, As Ah 2d, 2s 2h 2d"
    )
    low = "Ks Kh Kd Kc, Ks Kh, As Ah, As Ah Kd Qc Js, As, 3s 2s As, Ks Qs Js Ts 9s"
    for ranked, hands in (kit.best_hand, high), (kit.best_low, low):
        values = [ranked(hand).value for hand in hands.split(", ")]
        assert values == sorted(set(values))
    assert kit.best_hand("As Ks Qs Js").description == "ace high"
    assert kit.best_hand("2s 2h 2d 2c").category == "four of a kind"


def test_any_wilds_give_the_best_of_what_they_could_be():
    rng = Random(1)
    for _ in range(150):
        cards = read_cards([kit.Card(n) for n in rng.sample(range(52), rng.randint(1, 7))])
        wild, rest = cards[0], cards[1:]
        tries = [[*rest, card] for card in map(kit.Card, range(52)) if card not in rest]
        for ranked in kit.best_hand, kit.best_low:
            found = ranked(cards, wild=[wild])
            assert found == max(map(ranked, tries)) or found.category == "five of a kind"
    assert kit.best_hand("3s 9h Kd 2c Ks", wild=["3", "nines", "Kd"]).description == "four kings"
    assert kit.best_hand("Js Jh Jd 2c 4c", wild=["Js", "Jh"]).description == "three jacks"
