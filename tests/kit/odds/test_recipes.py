"""Recipes' array scoring against `settle`, and against what the dealer goes on to do."""

from random import Random

import numpy as np
import pytest

import kit
from kit.engine.cards import DECK, known, read_cards
from kit.engine.game import read_position
from kit.engine.hands import best_hand
from kit.engine.recipes import PARTING, Verb
from kit.engine.table import StepKind
from kit.games.any_game.analysis import ANALYSIS as ANY_GAME
from kit.games.recipes.scorer import RecipeScorer
from kit.odds import Live, live
from kit.odds.estimate import _in_play
from kit.odds.scorer import Deals, scorer_for
from kit.odds.showdown import strengths
from tests.proof.random_recipes import random_recipe

ODD_RECIPES = 60
GAMES = {name: kit.recipe(name) for name in kit.RECIPES} | {
    f"odd-{seed}": kit.recipe(random_recipe(Random(seed))) for seed in range(ODD_RECIPES)
}
every_recipe = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def recipe(steps, **keys):
    lines = [f"{key} = {value}" for key, value in keys.items()]
    return kit.recipe("\n".join(['version = 1\nname = "Ours"', *lines, f"steps = [{steps}]"]))


def played(game, players, seed, folding=0.0):
    dice = Random(seed)

    def choose(view):
        options = view.decision.options
        if view.decision.kind in ("bet", "in-out"):
            return options[0] if dice.random() >= folding else dice.choice(options)
        return dice.choice(options)

    return game.start(players, seed).finish(choose)


def scorer_at(view):
    return scorer_for(view.game, RecipeScorer.seen(view.game, view))


def check_against_settle(scorer, trials, seed):
    game, plan = scorer.game, scorer.game.plan
    (deals,) = scorer.random_deals(trials, seed)
    tables = scorer.tables(deals)
    verdicts = [game.settle(table) for table in tables]
    (found,) = scorer.shares(deals, [scorer.declared])
    assert (
        pytest.approx(np.array([v.shares for v in verdicts], float)[:, [*scorer.declared]])
        == found.T
    )
    prizes = np.broadcast_arrays(*scorer.prizes(deals))
    assert np.array_equal(prizes, scorer.prizes_in(verdicts))
    for table in tables:
        assert len(known(table.slots)) == len(set(known(table.slots)))
        earned = sum(card.rank == plan.extra for card in table.dealt_up)
        extras = [len(table.cards(seat)) - plan.held for seat in table.live]
        assert 0 <= min(extras) <= sum(extras) <= (earned if table.hand_number else 8)
        if table.hand_number and table.live == table.order:
            assert sum(extras) == earned


@every_recipe
def test_views_are_scored_as_settle_scores_them(game):
    dice = Random(game.slug)
    play = played(game, dice.choice(game.table_sizes), 1, folding=0.15)
    for step in dice.sample(range(len(play.steps)), min(6, len(play.steps))):
        view = play.view(dice.choice([None, 0, 1]), step)
        if _in_play(view):
            check_against_settle(scorer_at(view), 3, step)
            found = live(view, trials=16)
            assert sum(chance.share for chance in found.seats.values()) == pytest.approx(1)
            assert found.assumes.endswith("at random.")


@every_recipe
def test_positions_with_unknown_cards_anywhere(game):
    dice = Random(game.slug)
    table = played(game, game.size_near(3), 2).verdicts[0].table
    for hidden in 0.3, 1:
        hands, board = (
            [[None if dice.random() < hidden else card for card in pile] for pile in piles]
            for piles in ([seat.cards[: game.hand_size] for seat in table.seats], [table.board])
        )
        if game.plan.extra is not None:  # a known one would call for a longer hand
            hands = [[c if c and c.rank != game.plan.extra else None for c in h] for h in hands]
        said = [dice.choice(game.declarations or ["in"]) for _ in hands]
        if game.can_fold and len(hands) > 2 and hidden < 1:
            said[1] = "fold"
        check_against_settle(scorer_for(game, read_position(game, hands, board[0], said)), 8, 3)


def as_it_happened(scorer, end):
    """The one deal in which every unknown card is the one that came."""
    hands, spares = [], []
    for seat, now in zip(end.order, scorer.table.order, strict=True):
        cards, size = end.cards(seat), len(scorer.table.seats[now].cards)
        held = len(scorer.exposed[seat])
        extras = [
            at + 1 for at, card in enumerate(cards) if card in end.dealt_up and card.rank == 2
        ]
        later = [at for at in extras if at >= held and scorer.game.plan.extra is not None]
        spares += [(end.dealt_up.index(cards[at - 1]), cards[at]) for at in later]
        hands.append([card for at, card in enumerate(cards) if at not in later][:size])
    board = [*end.board, *(card for _, card in sorted(spares))]
    *hands, board = (np.array(pile, np.uint8)[:, None] for pile in (*hands, board))
    return Deals(hands, board, np.ones(1))


NO_CHOICES = [
    name
    for name in kit.RECIPES
    if not GAMES[name].plan.having(*PARTING, Verb.ROLL) and not GAMES[name].declarations
]


@pytest.mark.parametrize("name", NO_CHOICES)
def test_the_cards_that_came_give_the_verdict_that_came(name):
    game = GAMES[name]
    for seed in range(6 if game.wild_rule else 1):
        play = played(game, 5, seed)
        verdict = play.verdicts[0]
        for view in filter(_in_play, (play.view(0, step) for step in range(len(play.steps)))):
            if view.now.kind != StepKind.CHECK:
                scorer = scorer_at(view)
                (found,) = scorer.shares(as_it_happened(scorer, verdict.table), [scorer.declared])
                assert found[:, 0].tolist() == pytest.approx(verdict.shares)


@pytest.mark.parametrize(
    ("name", "hands", "board"),
    [
        ("texas-holdem", ["As Ks", "Qh Qd"], "2s 7s Jd ?? ??"),
        ("lamebrains", ["As Ks 2d 3d 9c", "Qh Qd 4c 5h 8s"], "2s 7s Jd ?? ??"),
        ("follow-the-queen", ["As Ks 2d 9c ?? ?? 3h", "8h 8d 4c 5h Qs Jd 7c"], ""),
        ("high-chicago", ["?? 3h 2d ?? 9c 9d Kc", "8s 8d 4c 5h Qs Jd 7c"], ""),
        ("low-hole-wild", ["?? Kh 2d ?? 9c 6d 3c", "8s 8d 4c 5h Qs Jd Tc"], ""),
        ("baseball", ["As Ks 2d ?? Qc 6d 3h", "8h 8d 9c 5h Qs Jd 2c"], ""),
    ],
)
def test_counting_minds_where_a_card_lies(name, hands, board):
    exact = GAMES[name].odds(hands, board, exact=True)
    sampled = GAMES[name].odds(hands, board, trials=200_000)
    assert 0.02 < exact.share[0] < 0.98
    assert exact.share[0] == pytest.approx(sampled.share[0], abs=4 * sampled.error[0])


def test_a_folded_players_unknown_card_may_change_what_is_wild():
    game = recipe('{deal = 1}, {deal = 1, up = true}, {bet = "left"}', wild='"after Q"')
    odds = game.odds(["Ks 5d", "2c Qh", ""], "", ["in", "in", "fold"])
    assert (odds.exact, odds.trials) == (True, 48)
    assert odds.share[1] == pytest.approx(3 / 48)  # another two, but not a queen, makes a pair
    assert game.odds(["Ks 5d", "2c Qh", "?? 2d"], "", ["in", "in", "fold"]).share == (0, 1, 0)


def test_a_suits_half_is_counted_among_the_outcomes():
    odds = GAMES["high-chicago"].odds(["As 2d 3c 7h 8h Jd ??", "Kh Kd Kc Ks 4d 5d ??"])
    assert (odds.high, odds.low, odds.scoop) == ((0, 1), (1, 0), (0, 0))


def test_a_player_who_must_discard_keeps_their_best():
    game = GAMES["pineapple"]
    view = game.start(hands=["As 2d Ah", "7c Kd Qd"], seed=1).view(None)
    assert "each keeps their best cards" in live(view).assumes
    scorer = scorer_at(view)
    (table,) = scorer.tables(next(scorer.random_deals(1, 0)))
    assert [table.cards(0), table.cards(1)] == [read_cards("As Ah"), read_cards("Kd Qd")]


def test_a_draw_is_assumed_until_the_last_player_has_drawn():
    play = played(GAMES["five-card-draw"], 3, 1)
    draws = [at for at, step in enumerate(play.steps) if step.kind == StepKind.DRAW]
    assumed = ["each draws" in live(play.view(0, at), trials=1).assumes for at in draws]
    assert assumed == [True, True, False]


@pytest.mark.parametrize("name", ["five-card-draw", "dr-pepper", "lowball", "pineapple"])
def test_the_cards_that_are_assumed_to_go_are_nearly_always_steadys(name):
    agreed = []
    for seed in range(60):
        play = GAMES[name].start(2, seed).advance(until=lambda _, asked: asked.piles)
        view = play.view(0)
        scorer = scorer_at(view)
        kept = scorer.spread(next(scorer.random_deals(1, 0))).hands[0]
        gone = set(view.cards).difference(kept.ravel())
        steadys = play.decision.cards_in(kit.BOTS["steady"](view))
        agreed.append(sorted(c.rank for c in gone) == sorted(c.rank for c in steadys))
    assert sum(agreed) > 0.75 * len(agreed)


def test_a_flush_draw_is_worth_what_it_may_become():
    hands = ["As Ks 9s 3s 7d", "Qh Qd Qc 8h 8d"]
    assert live(GAMES["lowball"].start(hands=hands).view(None)).seats[0].share > 0.4
    play = GAMES["five-card-draw"].start(hands=["As Ks 9s 3s 7d", "4h 5d 6c 7h 8d"])
    assert live(play.view(None)).seats[0].share == pytest.approx(9 / 42, abs=0.02)


def test_what_a_seat_threw_or_passed_is_not_dealt_again():
    game = recipe('{deal = 4}, {pass = 2, to = "left"}, {discard = 1}, {bet = "left"}, {lay = 5}')
    play = played(game, 2, 1)
    first = next(step for step in play.steps if step.kind == StepKind.DEAL).table.cards(0)
    view = play.view(0, [step.kind for step in play.steps].index(StepKind.CHECK))
    assert None in view.table.seats[1].cards
    assert set(first).isdisjoint(scorer_at(view).deck)
    assert "you passed" in live(view, trials=1).assumes


def test_declarations_are_compared_and_a_hand_goes_its_stronger_way():
    game = GAMES["stud-hi-lo"]
    play = game.start(hands=["As 2d 3c 4h 6s Kd Qc", "Jh Jd Js 9c 9d Th 8c"], seed=1)
    while play.decision.kind == "bet":
        play = play.choose("check")
    found = live(play.view(None))
    assert found.options == {"high": (0, 0), "low": (0.5, 0), "pig": (0, 0)}
    assert live(play.finish("steady").view(None)) == Live()


def test_strengths_part_way_through_use_only_the_cards_that_are_out():
    play = played(GAMES["lamebrains"], 2, 4)
    scorer = scorer_at(play.view(None, 3))
    (deals,) = scorer.random_deals(5, 0)
    rest = scorer.rest_of_hand(deals)
    spread = next(rest.spread for step in rest.steps(scorer.table.stage) if step.places == (1,))
    (found,) = strengths(scorer.game, spread)
    for value, board in zip(found[0], deals.board.T, strict=True):
        assert value == best_hand([*play.table.cards(0), DECK[board[0]], DECK[board[1]]]).value


def test_a_variant_that_scores_otherwise_goes_through_its_own_settle():
    class Reversed(type(GAMES["baseball"])):
        def claim(self, table, seat, kind=kit.engine.hands.Hand):
            claim = super().claim(table, seat, kind)
            return claim._replace(strength=-claim.strength)

    with pytest.warns(kit.VariantWarning):
        odds = Reversed().odds(["3s 3h 9d 9c As ?? ??", "?? " * 7], trials=40)
    assert odds.share[0] < 0.1


def test_the_coach_for_any_game_knows_that_going_out_costs_nothing():
    class Guts(type(GAMES["two-card-guts"])):
        parts = kit.Parts(analysis=ANY_GAME)

    play = Guts().start(hands=["2s 3d", "As Ah", "Ks Kh"], seed=1)
    assert kit.advise(play.view(0)).best == "out"
