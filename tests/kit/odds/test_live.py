import random

import pytest

import kit
from kit import Bingo, IronCross, PickAPartner, RedAndBlack, ScrewYourNeighbor, SlotMachine
from kit.engine.cards import DECK, labels
from kit.odds import Live, live
from kit.odds.scorer import scorer_for
from kit.parts import parts_of

UNKNOWN = "?? ?? ?? ??"


def stacked(*hands, then=""):
    """A deck that deals these hands, one card at a time."""
    rounds = zip(*(hand.split() for hand in hands), strict=True)
    return " ".join([*(card for cards in rounds for card in cards), then])


def after(play, *choices):
    for choice in choices:
        play = play.choose(choice)
    return play


def until(play, reached):
    """Everyone checks, calls or takes their first option, until a decision of interest."""
    while not reached(play):
        options = play.decision.options
        play = play.choose(next((o for o in options if o in ("check", "call")), options[0]))
    return play


def seldom_folding(options, chance):
    return chance.choices(options, [1 if option == "fold" else 5 for option in options])[0]


def close(chance, odds, seat=0):
    return abs(chance.share - odds.share[seat]) <= 4 * (chance.error + odds.error[seat]) + 1e-9


@pytest.mark.parametrize("largest", [False, True])
@pytest.mark.parametrize(
    "game",
    [
        IronCross(),
        SlotMachine(hi_lo=True, stack=12),
        Bingo(stack=12, declare_in_turn=True),
        PickAPartner(stack=6),
        RedAndBlack(pig=True, stack=12),
        ScrewYourNeighbor(lives=1),
    ],
    ids=repr,
)
def test_every_step_has_sound_odds_or_none(game, largest):
    chance = random.Random(3)
    play = game.start(game.table_sizes[-largest], seed=3, deals=1 if largest else 3)
    play = play.finish(lambda view: seldom_folding(view.decision.options, chance))
    said = 0
    for step in range(len(play.steps)):
        for view in play.view(None, step), play.view(step % 2, step):
            found = live(view)
            if found == Live():
                continue
            said += 1
            assert sorted(found.seats) == sorted(view.table.live)
            assert found.assumes.endswith(".")
            for share, error in [*found.seats.values(), *found.options.values()]:
                assert 0 <= share <= 1
                assert 0 <= error < 0.006
            if game.can_fold and len(found.seats) > 1:
                assert sum(share for share, _ in found.seats.values()) == pytest.approx(1)
    assert said > 3
    assert live(play.view(None)) == live(play.view(0)) == Live()


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_a_showdown_has_the_verdicts_shares(game):
    play = until(game().start(4, seed=5, deals=1), lambda play: not play.decision)
    backwards = (live(play.view(None, step)) for step in reversed(range(len(play.steps))))
    last = next(found for found in backwards if found.seats)
    assert list(last.seats.values()) == [(share, 0) for share in play.verdicts[0].shares]


def test_iron_cross_alone_compares_the_four_declarations_against_the_pot():
    deck = stacked("2c 3c 4c 9h", "As Ks Qs 2d", then="8d 5s")
    found = live(IronCross().start(2, 1, deck=deck).choose("fold").view(1))
    assert (found.seat, list(found.options)) == (1, list(IronCross.declarations))
    for line, chance in found.options.items():
        odds = IronCross().odds([UNKNOWN, "As Ks Qs 2d"], "8d 5s ?? ?? ??", ["fold", line])
        assert close(chance, odds, 1)
    assert found.seats == {1: found.options["row"]}


def test_more_trials_mean_less_error():
    view = IronCross().start(4, 1).view(0)
    usual, more = live(view), live(view, trials=4 * 8_192)
    assert more.options["row"].error == pytest.approx(usual.options["row"].error / 2, rel=0.1)
    with pytest.raises(kit.KitError, match="trials must be"):
        live(view, trials=0)


def test_the_all_seeing_view_knows_the_hands_but_not_the_cards_to_come():
    hands = "As Ks Qs 2d", "8c 8h 3d 4c"
    play = IronCross().start(2, 1, deck=stacked(*hands, then="8d 5s Js 3h 8s")).choose("row")
    found = live(play.view(None))
    assert found.seat == 1
    odds = IronCross().odds(hands, "8d 5s ?? ?? ??", ["row", "column"])
    assert close(found.options["column"], odds, 1)
    assert found.seats[1] == found.options["column"]  # the rule of thumb takes the arm that pairs


def test_a_payline_is_worth_what_it_would_win_alone():
    deck = stacked("As Ks 3d 4c", "9h 9d 2c 5d", then="Qs 8d 2h Js 2d 4h Ts 8c 6d")
    play = until(SlotMachine().start(2, 1, deck=deck), lambda play: len(play.view(0).board) == 9)
    found = live(play.view(None))
    found = found if found.seat == 0 else live(play.choose("check").view(None))
    assert list(found.options) == list(SlotMachine().layout.lines)
    assert [line for line, chance in found.options.items() if chance.share] == ["left column"]


def test_high_low_and_pig_are_scored_against_what_others_have_declared():
    deck = stacked("Kh Qd 9h 2c Ac", "3h 3c 4d 4s 5h", then="5c")
    play = RedAndBlack(pig=True, declare_in_turn=True).start(2, 1, deck=deck)
    play = until(play, lambda play: play.decision.kind == "declare").choose("high")
    assert live(play.view(None)).options == {"high": (0, 0), "low": (0.5, 0), "pig": (0, 0)}


def dealt_for(view):
    game = view.game
    return next(scorer_for(game, parts_of(game).scorer.seen(game, view)).random_deals(500, 0))


def test_a_hidden_bingo_hand_holds_no_dead_rank():
    deck = stacked("As Ks Qs 2d 9c", "8c 8h 3d 4c Jd", then="8d 5s Ts")
    play = until(Bingo().start(2, 1, deck=deck), lambda play: len(play.view(0).board) == 3)
    held = dealt_for(play.view(0)).hands[1][:3]
    assert {DECK[card].label[:-1] for card in held.ravel()}.isdisjoint(["8", "5", "10"])


def test_the_rule_of_thumb_in_bingo_sends_about_half_of_all_hands_high():
    table = Bingo().start(2, 1).view(0).table.knowing(()).with_seat(0, declared="low")
    scorer = scorer_for(Bingo(), table)
    (shares,) = scorer.shares(next(scorer.random_deals(4000, 0)), [scorer.declared])
    assert 0.4 < (shares[0] == 0.5).mean() < 0.6  # the pot splits when the other goes high


def test_a_teams_hidden_three_were_the_best_of_eight():
    hands = "As 2h 3d 9c Jc", "Kd 4c 5d 8h Qh", "Ad 2d 6s Th 7c", "Kh 4h 8s 3s Js"
    play = after(
        PickAPartner().start(4, 1, deck=stacked(*hands)), *(f"show {h[:2]}" for h in hands)
    )
    pooling = play.choose("pick Cleo")
    kept = after(pooling, "keep 2h", "keep 2d", "keep Jc", "keep 8h", "keep 8s", "keep Qh")
    seen = [hands[0], f"Kd {UNKNOWN}", hands[2], f"Kh {UNKNOWN}"]
    odds = PickAPartner().odds(seen, teams=[(0, 2), (1, 3)])
    assert live(play.view(0)) == Live()
    assert close(live(pooling.view(0)).seats[0], odds)
    assert close(live(kept.view(0)).seats[0], odds)


def test_a_swap_in_progress_has_not_happened_yet():
    play = ScrewYourNeighbor().start(3, 1, deck="2c 9d Jh").choose("swap")
    asking, swapped = (live(play.view(None, len(play.steps) - back)) for back in (2, 1))
    assert asking.seats == swapped.seats
    assert asking.seats[0] == (pytest.approx(27 / 49), 0)  # the last player draws below a nine
    assert swapped.seat == 1
    assert swapped.options["keep"] == (0, 0)
    assert live(play.view(0)).options == {}


def test_the_last_player_knows_the_card_that_was_taken_from_them():
    play = after(ScrewYourNeighbor().start(3, 1, deck="2c 9d 3h"), "keep", "swap")
    assert live(play.view(2)).options["keep"] == (1, 0)


def test_cards_from_earlier_hands_stay_out():
    play = ScrewYourNeighbor().start(4, 1, deck="2s 2h 2d 2c 3s 3h 3d 3c 4s 4h 4d 4c")
    play = after(play, *["keep"] * 8)
    view = play.view(play.decision.seat)
    assert labels(view.cards) == "4♠"
    assert live(view).options["keep"].share < 0.2  # nothing lower is left


class Showdown(kit.PokerGame):
    rules = kit.RuleSheet("Showdown", deal="Five cards each, one at a time, face up.")
    hand_size = 5

    def hand(self, dealer):
        self.antes(dealer)
        for _ in range(5):
            dealer.deal(1, face_up=True)
            dealer.tell(self.rules.deal, "Everyone gets a card.")
        self.showdown(dealer)


def test_a_new_game_gets_live_odds():
    play = Showdown().start(2, 1, deck=stacked("As Ah Ad Ac 2s", "2h 7d 9c Kd 3s"))
    start, first, _, _, fourth, *_ = (live(play.view(0, step)) for step in range(len(play.steps)))
    assert start == Live()
    assert 0.4 < first.seats[0].share < 0.9
    assert fourth.seats[0].share == 1
