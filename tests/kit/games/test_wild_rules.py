"""Iron Cross and Pick a Partner with wild cards."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

import kit
from kit.engine.cards import DECK, RANKS
from kit.odds.scorer import FastScorer, scorer_for
from kit.parts import parts_of
from kit.teaching import drills, examples
from kit.teaching.levels import level_titles
from tests.proof.plain_referee import high_score, scored
from tests.proof.random_play import played_out

CROSSES = [
    kit.IronCross(wild="2"),
    kit.IronCross(centre_wild=True),
    kit.IronCross(wild="K", centre_wild=True),
]
GAMES = [*CROSSES, kit.PickAPartner(wild="2"), kit.PickAPartner(wild="A")]


def plainly(cards, wild):
    return max(scored(high_score, five, wild) for five in combinations(map(repr, cards), 5))


@pytest.mark.parametrize("game", CROSSES, ids=repr)
def test_the_best_hand_wins_and_the_board_has_its_wilds_too(game):
    for seed in range(60):
        (verdict,) = played_out(game.start(3, seed), Random(seed)).verdicts
        table = verdict.table
        wild = {game.wild, game.centre_wild and repr(table.board[2])[0]}
        scores = {}
        for seat in table.live:
            line = [table.board[place] for place in game.layout.lines[table.seats[seat].declared]]
            scores[seat] = plainly([*table.cards(seat), *line], wild)
        to_beat = plainly(table.board, wild) if len(scores) == 1 else ()
        winners = [seat for seat in scores if scores[seat] == max(scores.values()) > to_beat]
        assert list(verdict.takers) == winners


def test_a_wild_counts_for_a_team_but_not_for_picking():
    hands = ["Ks Kd Kh 2c 4h", "Ah Ad As 7s 3c", "9h 5d 6h 8c Jd", "9s Th 8d 4s 3d"]
    teams = [(0, 2), (1, 3)]
    assert kit.PickAPartner().judge(hands, teams=teams).takers == (1, 3)
    assert kit.PickAPartner(wild="2").judge(hands, teams=teams).takers == (0, 2)
    play = kit.PickAPartner(wild="2").start(hands=hands)
    for card in "2c", "3c", "9h", "4s":
        play = play.choose(card)
    assert play.decision.seat == 2


def test_nobody_learns_the_centre_before_all_have_declared():
    game, hands = kit.IronCross(centre_wild=True), ["Ks 9d 4c 2h", "Qs Jd 8c 3h"]
    plays = [game.start(hands=hands, deck=f"7s 5d {centre} Ac Th") for centre in ("Kd", "6h")]
    assert not any(game.notes(step.table).tags for play in plays for step in play.steps)
    ours, theirs = (kit.advise(play.view(0)) for play in plays)
    assert repr(ours) == repr(theirs)
    end = plays[0].choose("knowns").choose("row")
    assert set(map(repr, game.notes(end.verdicts[0].table).tags)) == {"Ks", "Kd"}
    assert "The centre is K♦, so all the kings are wild." in end.verdicts[0].explanation


@pytest.mark.parametrize("game", CROSSES, ids=repr)
def test_the_odds_against_the_pot_count_wilds(game):
    hands, board = ["Ks 9d 4c 2h", "?? ?? ?? ??"], "3s 7s 8d / 5d {} Ac / Jh Th Qc"
    said = ["row", "fold"]
    left = [card for card in map(repr, DECK) if card not in hands[0] + board]
    wins = [game.judge(hands, board.format(card), said).shares[0] for card in left]
    odds = game.odds(hands, board.format("??"), said)
    assert odds.share[0] == pytest.approx(float(sum(wins) / len(wins)))


@pytest.mark.filterwarnings("error::kit.VariantWarning")
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_fast_scorer_the_coach_and_the_card_play_on(game):
    card = kit.bots.strategy_card(game)
    for seed in range(3):
        play = game.start(4, seed)
        while play.decision:
            view = play.view(play.decision.seat)
            if len(play.choices) % 4 == seed:
                assert kit.advise(view).best in play.decision.options
            play = play.choose(card(view))
        scorer = scorer_for(game, play.verdicts[0].table, spot_check=True)
        assert isinstance(scorer, FastScorer)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_wilds_are_taught_only_where_they_are_played(game):
    plain = type(game)()
    assert "Wild cards" in set(level_titles(game)) - set(level_titles(plain))
    assert "wilds" in set(drills.kinds(game)) - set(drills.kinds(plain))
    assert set(examples.titles(game)) > set(examples.titles(plain))


@pytest.mark.parametrize("kind", [kit.IronCross, kit.PickAPartner])
@pytest.mark.parametrize("wild", RANKS)
def test_the_prepared_wild_wins_whichever_rank_it_is(kind, wild):
    (verdict,) = examples.example(kind(wild=wild), "A wild card").play.verdicts
    claim = verdict.game.claim(verdict.table, 0)
    assert verdict.wins[0] and len(claim.hand.became) == 1
    assert claim.hand.category == ("three of a kind" if kind is kit.IronCross else "four of a kind")


@pytest.mark.parametrize(
    "own", [5, True, ["2", "3"], "deuces", property(lambda _: "2"), lambda game, card: False]
)
@pytest.mark.parametrize("kind", [kit.IronCross, kit.PickAPartner])
def test_a_subclass_keeps_a_wild_of_its_own(kind, own):
    game = type("Mine", (kind,), {"wild": own})()
    assert "wild" not in vars(game) and not game.has_wilds
    assert game.start(4, 1).finish("steady").chips == kind().start(4, 1).finish("steady").chips


def test_a_subclass_keeps_a_house_rule_called_wild_or_sets_the_default():
    class Own(kit.IronCross):
        wild: bool = kit.house_rule(False, "Go wild")

    class Deuces(kit.IronCross):
        wild = "2"

    assert Own(wild=True).wild is True and not Own(wild=True).has_wilds
    assert parts_of(Own(wild=True)).card and examples.examples(Own(wild=True))
    assert Deuces().wild_ranks == "twos" and replace(Deuces(), wild="7").wild_ranks == "sevens"
