"""Every game's array scoring against its `settle`, under every house rule that it declares."""

import random
from itertools import combinations, product

import numpy as np
import pytest

import kit
from kit.engine.cards import DECK
from kit.engine.game import read_position
from kit.games.bingo.analysis import call_out, totals
from kit.games.bingo.bot import PAR
from kit.games.iron_cross.analysis import LINES, judged
from kit.games.iron_cross.scorer import line_values, payout, wilds
from kit.games.pick_a_partner.analysis import pick_orders
from kit.games.pick_a_partner.rules import pick_order
from kit.odds.batch import rank
from kit.odds.scorer import FastScorer, Scorer, scorer_for
from kit.parts import parts_of
from kit.teaching.experiment import cards_of, deal

WITH_ARRAYS = [kind for kind in kit.GAMES.values() if parts_of(kind).scorer is not Scorer]
ABOUT_BETTING = "stack", "limit", "bet", "blinds"


def variants(kind):
    """Each value of each house rule; then each two about cards together; then all of them."""
    others = {
        name: [value for value in rule.offered if value != rule.default]
        for name, rule in kind.rules_of_play().items()
    }
    changes = [{}, *({name: value} for name, values in others.items() for value in values)]
    pairs = combinations([name for name in others if name not in ABOUT_BETTING], 2)
    changes += [{a: others[a][0], b: others[b][-1]} for a, b in pairs]
    changes += [{name: values[end] for name, values in others.items()} for end in (0, -1)]
    return list(dict.fromkeys(kind(**change) for change in changes))


def unknown_table(game, players, chance):
    said = [*(game.declarations or ["in"]), *["fold"] * game.can_fold]
    declarations = [chance.choice(said) for _ in range(players)]
    declarations[chance.randrange(players)] = said[0]
    seats = chance.sample(range(players), players)
    teams = list(zip(seats[::2], seats[1::2], strict=True)) if game.has_teams else None
    hands = ["?? " * game.hand_size] * players
    return read_position(game, hands, "", declarations, None, False, teams, None)


def disagreement(game, sizes, trials):
    """The greatest gap between a share as the arrays give it, and as `settle` does."""
    chance, gap = random.Random(repr(game)), 0
    for seed, players in enumerate(sizes):
        fast = scorer_for(game, unknown_table(game, players, chance))
        assert isinstance(fast, FastScorer)
        if game.missing(fast.table):
            (deals,) = fast.random_deals(trials, seed)
            (found,) = fast.shares(deals, [fast.declared])
            (expected,) = Scorer(game, fast.table).shares(deals, [fast.declared])
            gap = max(gap, abs(found - expected).max())
    return gap


@pytest.mark.parametrize("game", [it for kind in WITH_ARRAYS for it in variants(kind)], ids=repr)
def test_each_deal_is_scored_as_settle_scores_it(game):
    sizes = [*game.table_sizes[:2]] * 2 + [game.table_sizes[-1]]
    assert disagreement(game, sizes, 6 if game.layout.lines or game.has_teams else 25) < 1e-9


@pytest.mark.parametrize("kind", WITH_ARRAYS)
def test_at_every_table_size(kind):
    for game in variants(kind)[0], variants(kind)[-1]:
        assert disagreement(game, [*game.table_sizes[:2]] * 6 + [*game.table_sizes], 12) < 1e-9


@pytest.mark.parametrize(
    "game",
    [
        kit.SlotMachine(hi_lo=True, low_qualifier=5, paylines="all"),
        kit.SlotMachine(wild="2", hi_lo=True, low_qualifier=13),
    ],
    ids=repr,
)
def test_values_that_are_allowed_but_not_offered(game):
    assert disagreement(game, [2, 3] * 6, 8) < 1e-9


def test_the_comparison_finds_a_rule_that_the_arrays_ignore(monkeypatch):
    monkeypatch.setattr("kit.odds.showdown.worst_low", lambda top: 0)
    game = next(it for it in variants(kit.SlotMachine) if it.hi_lo and it.low_qualifier and it.wild)
    assert disagreement(game, [2, 3] * 6, 20) > 0.1


@pytest.mark.parametrize("game", variants(kit.IronCross), ids=repr)
def test_iron_cross_payments(game):
    chance = random.Random(1)
    for seed, (pot, final) in enumerate([*product((3, 7, 10**15), (False, True))] * 5):
        hands, board = deal(seed, 1, 3, 4, 9)
        hands[1] = (
            hands[0] ^ 1 if seed % 5 == 0 and len(set((hands[0] // 4).flat)) == 4 else hands[1]
        )
        if len(set(np.vstack([*hands, board]).flat)) < 21:
            continue
        said = [chance.choice([*LINES[2:], "fold"]) for _ in range(2)] + [chance.choice(LINES)]
        table = judged(game, hands, board, said, pot).table._replace(final=final)
        verdict, wild = game.settle(table), wilds(game, board)
        values = [
            line_values(hand, board, wild)[LINES.index(line)] if line != "fold" else [0]
            for hand, line in zip(hands, said, strict=True)
        ]
        shares, chips, left = payout(game, np.array(values), rank(board, wild), pot, final)
        net = np.subtract(verdict.wins, verdict.pays)
        assert shares[:, 0].tolist() == pytest.approx(verdict.shares)
        assert chips[:, 0] == pytest.approx(net, abs=0.7)  # the arrays split an odd chip
        assert left[0] == pot - net.sum()


def test_the_order_of_picking():
    hands, _ = deal(1, 50, 6, 5)
    for trial, order in enumerate(pick_orders(hands[:, 0]).T):
        cards = [cards_of(hand, trial) for hand in hands]
        table = read_position(kit.PickAPartner(), cards, teams=[(0, 1), (2, 3), (4, 5)])
        assert order.tolist() == pick_order(table)


def test_bingos_par_is_the_middle_total_at_a_showdown():
    hands, turned = deal(1, 100_000, 4, 5, len(DECK) - 20)
    kept, first_out = call_out(hands, turned)
    assert np.median(np.mean(totals(hands, kept), axis=0)[:, ~first_out.any(0)]) == PAR
