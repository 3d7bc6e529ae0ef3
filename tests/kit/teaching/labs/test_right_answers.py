"""The experiments, held to plain play through the engine and to arithmetic done another way."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod
from statistics import fmean, stdev

import numpy as np
import pytest

import kit
from kit.engine.cards import ACE, DECK
from kit.games.bingo import rules as bingo
from kit.games.bingo.analysis import HOLDINGS
from kit.games.iron_cross import analysis as iron_cross
from kit.games.red_and_black import rules as red_and_black
from kit.games.slot_machine.analysis import HANDS
from kit.teaching.experiment import cards_of, deal
from tests.kit.odds import published
from tests.kit.teaching.labs.test_experiments import experiment, truth

SEEDS = range(60)


def measured(tried, seed):
    """What one try adds to the tally, by series and label."""
    results = tried.tally(seed, 1).results
    return {
        (name, label): value.mean
        for name in results.axes.series
        for label, value in results.of(name).items()
    }


def scored(tried, seed):
    return {case for case, figure in measured(tried, seed).items() if figure}


def agrees(value, samples):
    error = stdev(samples) / len(samples) ** 0.5
    return abs(fmean(samples) - value.mean) < 3.5 * error + value.margin


def stacked(hands, *rest):
    """A deck that deals these hands."""
    return [card for cards in zip(*hands, strict=True) for card in cards] + list(rest)


def calling(choose):
    """A bot that never bets or folds."""
    return lambda view: view.decision.options[0] if view.decision.kind == "bet" else choose(view)


# Iron Cross


def by_the_pair(view):
    top, left = (card.rank in {c.rank for c in view.cards} for card in view.board)
    return "knowns" if top and left else "column" if top else "row" if left else "unknowns"


def stay_with_a_pair(view):
    paired = len({card.rank for card in view.cards}) < 4 or by_the_pair(view) != "unknowns"
    return by_the_pair(view) if paired or "fold" not in view.decision.options else "fold"


def test_beating_the_board_is_what_the_engine_plays_and_the_try_tells():
    tried = experiment("Beat the board")
    for seed in SEEDS:
        hands, board = deal(seed, 1, 2, 4, 9)
        start = tried.game.start(2, 0, deck=stacked(map(cards_of, hands), *cards_of(board)))
        wins = {x for x in iron_cross.LINES if start.choose(x).choose("fold").verdicts[0].wins[0]}
        assert {x for _, x in scored(tried, seed)} == (wins and wins | {"hindsight"})
        told = tried.once(seed).text.rpartition("). ")[2]
        assert {x for x in iron_cross.LINES if f"the {x}" in told} == wins


def test_beating_the_board_agrees_with_the_odds():
    for line in iron_cross.LINES:
        odds = kit.IronCross().odds(["?? " * 4] * 2, "", [line, "fold"], trials=200_000)
        assert truth("Beat the board").of()[line].mean == pytest.approx(odds.share[0], abs=0.004)


def test_each_declaration_gets_the_share_that_the_engine_gives_it():
    tried = experiment("Best declaration")
    cases = {line: case for case, line in iron_cross.PAIRINGS.items()}
    for seed in SEEDS:
        hands, board = deal(seed, 1, 4, 4, 5)
        start = tried.game.start(4, 0, deck=stacked(map(cards_of, hands), *cards_of(board)))
        shares = {
            line: float(start.choose(line).finish(by_the_pair).verdicts[0].shares[0])
            for line in iron_cross.LINES
        }
        case = cases[by_the_pair(start.view(0))]
        assert measured(tried, seed) == {(line, case): share for line, share in shares.items()}
        assert ("No line wins" in tried.once(seed).text) == (not any(shares.values()))


@pytest.mark.parametrize("ante", [1, 5])
@pytest.mark.parametrize(("cap", "series"), [(False, "no cap"), (True, "with the cap")])
def test_the_pot_grows_as_the_engine_says(cap, series, ante):
    game = kit.IronCross(cap=cap, ante=ante)
    tried = experiment("The growing pot", game)
    for seed in range(15):
        pots, pot = [], 4 * ante
        for hands, board, _ in tried.evening(seed, 1):
            pots.append(pot)
            deck = stacked(map(cards_of, hands), *cards_of(board))
            table = game.start(4, 0, deck=deck).finish(stay_with_a_pair).verdicts[0].table
            verdict = game.settle(table._replace(pot=pot))
            pot += sum(verdict.pays) - sum(verdict.wins)
            pot = pot or ante * (3 if game.alone(table) else 4)
        assert [value.mean for value in tried.tally(seed, 1).results.of(series).values()] == pots


def test_the_average_pot_is_that_of_real_evenings():
    plays = [
        kit.IronCross().start(4, seed, deals=4).finish(stay_with_a_pair) for seed in range(120)
    ]
    third = [play.verdicts[2].table.pot for play in plays]
    assert agrees(truth("The growing pot").of("no cap")["3"], third)


# Slot Machine


@pytest.mark.parametrize("game", [kit.SlotMachine(), kit.SlotMachine(wild="2", paylines="rows")])
def test_hands_are_sorted_as_the_table_shows_them(game):
    big, wins, rare = (experiment(t, game) for t in ("Big hands", "What wins", "Order of rarity"))
    wild, plain = big.axes.series
    no_wilds = kit.SlotMachine(wild=None, paylines=game.paylines)
    for seed in SEEDS:
        table = big.once(seed).step.table
        hands = [g.claim(table, 0).hand for g in (game, no_wilds)]
        assert scored(big, seed) == {(wild, hands[0].category), (plain, hands[1].category)}
        assert hands[0].description in big.once(seed).text

        table = wins.once(seed).step.table
        assert len(table.live) == 6
        assert scored(wins, seed) == {
            ("", max(game.claim(table, s).hand for s in range(6)).category)
        }

        five = rare.once(seed).step.spotlight.cards
        made = kit.best_hand(five, game.wild).category, kit.best_hand(five).category
        assert scored(rare, seed) == {(wild, made[0]), (plain, made[1])}


def test_the_order_of_rarity_is_the_published_count():
    results = experiment("Order of rarity", kit.SlotMachine(wild="2")).truth()
    for series, counts in [("twos wild", published.DEUCES_WILD), ("no wilds", published.FIVE)]:
        assert [round(results.of(series)[h].mean * comb(52, 5)) for h in HANDS[::-1]] == counts


def test_without_wilds_the_order_holds():
    tried = experiment("Order of rarity", kit.SlotMachine(wild=None))
    assert tried.finding(tried.truth()).startswith("True with no wilds")


# Bingo


def leaning(view):
    totals = [sum(bingo.values(view.cards, half)) for half in ("high", "low")]
    return "high" if sum(totals) >= 38 else "low"


def bingo_start(deck, players):
    hands = [deck[5 * seat : 5 * seat + 5] for seat in range(players)]
    turned = deck[5 * players :]
    # The engine lays seven and replaces repeats afterwards; here each repeat is replaced at once.
    laid, spare, dead = [], [], set()
    while turned and len(laid) < 7:
        laid.append(card := turned.pop(0))
        while card.rank in dead and turned:
            spare.append(card := turned.pop(0))
        dead.add(card.rank)
    return kit.Bingo().start(players, 0, deck=stacked(hands, *laid, *spare))


def ran_out(play):
    return any(not seat.cards for seat in play.table.seats)


def test_running_out_is_what_the_engine_plays_and_the_try_tells():
    tried, bingos = experiment("Running out"), 0
    for seed in range(50):
        figures, deck = measured(tried, seed), cards_of(deal(seed, 1, 0, 0, 52)[1])
        for size in (2, 4, 6):
            out = ran_out(bingo_start(deck, size).finish(calling(leaning)))
            assert figures["", f"{size} players"] == out
            bingos += out
        assert ("bingo!" in tried.once(seed).text) == figures["", "4 players"]
    assert bingos > 3


def test_running_out_agrees_with_plain_shuffles():
    shuffles = np.random.default_rng(1).permuted(np.tile(np.arange(52) // 4, (30_000, 1)), axis=1)
    out = []
    for deck in shuffles.tolist():
        dead = set(list(dict.fromkeys(deck[35:]))[:7])
        out.append(any(dead.issuperset(deck[at : at + 5]) for at in range(0, 35, 5)))
    assert agrees(truth("Running out").of()["7 players"], out)


def holding(table):
    mine, *rivals = (table.cards(seat) for seat in range(3))
    aces = sum(card.rank == ACE for card in mine)
    if aces < 2:
        return "no ace" if not aces else HOLDINGS[1] if len(mine) == 1 else HOLDINGS[2]
    if aces < len(mine):
        return "2+ aces and other cards"
    return HOLDINGS[4] if max(map(len, rivals)) >= 3 else HOLDINGS[5]


def test_going_pig_gets_the_share_that_the_engine_gives_it():
    figures = experiment("Going pig").observe(1, 20_000)
    _, decks = deal(1, 20_000, 0, 0, 43)
    filed = ~np.isnan(figures[0])
    for case, trials in zip([*HOLDINGS, None], [*filed, ~filed.any(0)], strict=True):
        assert trials.any()
        for trial in np.flatnonzero(trials)[:4]:
            for choice, shares in zip(("high", "low", "pig"), figures[:, :, trial], strict=True):
                bot = calling(lambda view, mine=choice: leaning(view) if view.seat else mine)
                play = bingo_start(cards_of(decks, trial), 3).finish(bot)
                assert case == (None if ran_out(play) else holding(play.table))
                assert not case or np.nansum(shares) == play.verdicts[0].shares[0]


def test_a_pig_is_told_what_it_got():
    tried = experiment("Going pig")
    for seed in SEEDS:
        shares, text = list(measured(tried, seed).values()), tried.once(seed).text
        assert re.findall(r"\d+%", text) == [f"{share:.0%}" for share in shares[2:] + shares[:2]]


# Pick a Partner


def test_each_card_shown_gets_the_share_that_the_engine_gives_it():
    tried = experiment("Which card to show")
    for seed in range(25):
        hands = [cards_of(hand) for hand in deal(seed, 1, 4, 5)[0]]
        copies = Counter(card.rank for card in hands[0])
        shown = [
            max(hands[0]),
            max(hands[0], key=lambda card: (copies[card.rank], card)),
            max(hands[0], key=lambda card: (-copies[card.rank], card)),
            min(hands[0]),
        ]
        start = tried.game.start(4, 0, deck=stacked(hands))
        plays = [start.choose(card).finish(calling(kit.BOTS["steady"])) for card in shown]
        shares = [float(play.verdicts[0].shares[0]) for play in plays]
        assert list(measured(tried, seed).values()) == shares
        assert ("your team wins" in tried.once(seed).text) == (shares[0] == 0.5)


# Red and Black


def test_the_spread_is_the_count_over_every_set_of_values():
    stock, counts = Counter(map(red_and_black.value, DECK)), Counter()
    for six in combinations_with_replacement(sorted(stock), 6):
        ways = prod(comb(stock[value], six.count(value)) for value in set(six))
        counts[5 * round(sum(six[1:]) / 5)] += ways
    expected = [counts[mark] / comb(52, 6) for mark in range(-50, 51, 5)]
    high, low = ([value.mean for value in row] for row in truth("The spread of totals").rows)
    assert high == pytest.approx(expected)
    assert low == pytest.approx(expected[::-1])


def test_a_total_wins_when_the_engine_says_so():
    tried = experiment("Good enough")

    def declare(view):
        high, low = (view.game.half_claim(view.table, view.seat, h) for h in ("high", "low"))
        return "high" if view.seat == 0 or high.strength >= low.strength else "low"

    for seed in range(30):
        hands, shared = deal(seed, 1, 7, 5, 1)
        expected = {}
        for size in (2, 4, 7):
            deck = stacked(map(cards_of, hands[:size]), *cards_of(shared))
            (verdict,) = tried.game.start(size, 0, deck=deck).finish(calling(declare)).verdicts
            mark = 5 * round(tried.game.half_claim(verdict.table, 0, "high").strength / 5)
            if 0 <= mark <= 40:
                expected[f"{size} players", f"+{mark}" if mark else "0"] = verdict.shares[0] > 0
            if size == 4:
                assert tried.once(seed).text.endswith("win.") == (verdict.shares[0] > 0)
        assert measured(tried, seed) == expected


# Screw Your Neighbor


def chart():
    return truth("Keep or swap")


def test_the_chart_is_the_solution():
    solution = kit.ScrewYourNeighbor().solve(4)
    for row, swaps in zip(chart().rows, solution.chart, strict=True):
        assert [edge.mean > 0 for edge in row] == [swap > 0.5 for swap in swaps]


def test_the_lead_with_an_ace_loses_by_swapping_just_what_plain_play_shows():
    game, solution = kit.ScrewYourNeighbor(), kit.ScrewYourNeighbor().solve(4)

    def solved(view):
        if view.decision.kind == "block":
            return "block"
        arrows = {arrow.seat: arrow for arrow in view.table.arrows}
        after = [arrows[s].kind if s in arrows else "keep" for s in range(view.seat)]
        dealt = next(step.table.cards(view.seat) for step in view.steps)
        swaps = solution.swaps(repr(view.cards[0])[0], after, repr(dealt[0])[0])
        return "swap" if swaps > 0.5 else "keep"

    edges = []
    for seed in range(400):
        start = game.start(4, seed, deck="As", deals=1)
        keep, swap = (start.choose(move).finish(solved).verdicts[0] for move in ("keep", "swap"))
        edges.append(keep.pays[0] - swap.pays[0])
    assert agrees(chart().of("lead")["A"], edges)


def test_the_no_look_rule_by_hand():
    """The lead swaps up to a nine. After a keep, the second draws up to a ten."""
    pays = [Fraction(0), Fraction(0)]
    for first, second, top in np.ndindex(13, 13, 13):
        ways = 4 * (4 - (first == second)) * (4 - (first == top) - (second == top))
        swapped = first <= 7
        lead, last = (second, first) if swapped else (first, second)
        draws = kit.ScrewYourNeighbor().solve(2).swaps(DECK[4 * last].label[:-1], ["swap"]) > 0.5
        last = top if (draws if swapped else last <= 8) else last
        pays[0] += Fraction(ways * (lead <= last), 52 * 51 * 50)
        pays[1] += Fraction(ways * (last <= lead), 52 * 51 * 50)
    found = [value.mean for value in truth("The no-look rule").of("no look").values()]
    assert found == pytest.approx([float(share) for share in pays], abs=1e-4)


def test_le_her_has_its_known_value():
    assert truth("Le Her").of()["the lead"].mean == pytest.approx(11327 / 22100, abs=1e-4)


# Criss Cross


def test_one_arm_of_criss_cross_is_seven_cards():
    hands = dict(zip(HANDS, published.SEVEN[::-1], strict=True))
    for bar, value in truth("Two arms").of("the row only").items():
        better = sum(hands[name] for name in HANDS[: HANDS.index(bar) + 1])
        assert abs(value.mean - better / comb(52, 7)) < 2 * value.margin


def crosses(tried, seed):
    hands, middle = deal(seed, 1, tried.players, tried.game.hole, 6)
    *cross, spare = cards_of(middle)
    return [cards_of(hand) for hand in hands], cross, spare


@pytest.mark.parametrize("game", [kit.CrissCross(), kit.CrissCross(hole=5, centre_wild=True)])
def test_a_starting_hand_gets_its_name_and_the_share_that_judge_gives(game):
    tried = experiment("Starting hands", game)
    for seed in SEEDS:
        hands, cross, _ = crosses(tried, seed)
        spare = Counter(card.rank for card in hands[0]) - Counter(range(13))
        name = ["no pair", "a pair up to nines", "more than a pair"][min(spare.total(), 2)]
        if spare.total() == 1 and "23456789TJQKA"[min(spare)] in "TJQKA":
            name = "a higher pair"
        assert measured(tried, seed) == {("", name): game.judge(hands, cross).shares[0]}


def test_a_card_decides_when_judge_finds_other_winners_without_it():
    tried = experiment("The deciding card")
    for seed in SEEDS:
        hands, cross, spare = crosses(tried, seed)
        shares, deciding = tried.game.judge(hands, cross).shares, set()
        for name, card in zip(["top", "left", "centre", "right", "bottom"], cross, strict=True):
            if tried.game.judge(hands, [spare if c == card else c for c in cross]).shares != shares:
                deciding.add(("", name))
        assert scored(tried, seed) == deciding
        assert ("nothing would change" in tried.once(seed).text) == (("", "centre") not in deciding)
