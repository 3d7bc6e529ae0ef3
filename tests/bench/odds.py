"""Odds beside plain loops over the peers, how they scale, and the cost of live odds.

Tables and caches are warm on both sides. A peer's loop is timed on fewer deals and scaled up, and
its answer must agree with ours, so that neither side can be quick by being wrong.
"""

import random
import subprocess
import sys
from functools import cache, partial
from itertools import combinations, combinations_with_replacement

import eval7
from phevaluator._pheval import evaluate_5cards, evaluate_omaha_cards

import kit
from kit.engine.cards import DECK, read_cards
from kit.games.iron_cross import scorer
from kit.odds import live
from tests.bench.result import Result
from tests.bench.timing import race

DEALS = 100_000
HAND, KNOWNS, UNKNOWN = "As Ks Qs 2d", "8d 5s", "?? ?? ?? ??"
SLOT_HANDS = [HAND, UNKNOWN, UNKNOWN, UNKNOWN]


def alone_at_the_table():
    """The dealer's view, after the only other player has folded."""
    cards = (
        f"{folded} {own}"
        for folded, own in zip(["2c", "3c", "4c", "9h"], HAND.split(), strict=True)
    )
    return kit.IronCross().start(2, 1, deck=[*cards, KNOWNS]).choose("fold").view(1)


def count_against_the_pot():
    scorer.beat_the_board.cache_clear()
    scorer.every_cross.cache_clear()
    game, board = kit.IronCross(), f"{KNOWNS} ?? ?? ??"
    odds = (game.odds([HAND, ""], board, [line, "fold"], exact=True) for line in game.declarations)
    return [each.chances[0] for each in odds]


def eval7_loop(deals):
    hand, knowns = ([eval7.Card(card) for card in cards.split()] for cards in (HAND, KNOWNS))
    deck = [card for card in eval7.Deck().cards if card not in hand + knowns]
    evaluate, sample, (top, left) = eval7.evaluate, random.Random(1).sample, knowns
    with_knowns, wins = evaluate(hand + knowns), [0, 0, 0, 0]
    for _ in range(deals):
        drawn = sample(deck, 7)
        board = evaluate(knowns + drawn)
        centre, right, bottom = drawn[:3]
        wins[0] += with_knowns > board
        wins[1] += evaluate([*hand, centre, right, bottom]) > board
        wins[2] += evaluate([*hand, left, centre, right]) > board
        wins[3] += evaluate([*hand, top, centre, bottom]) > board
    return [won / deals for won in wins]


def eval7_row_loop(deals):
    hand, knowns = ([eval7.Card(card) for card in cards.split()] for cards in (HAND, KNOWNS))
    deck = [card for card in eval7.Deck().cards if card not in hand + knowns]
    evaluate, sample, mine, won = eval7.evaluate, random.Random(1).sample, hand + knowns[1:], 0
    for _ in range(deals):
        drawn = sample(deck, 7)
        won += evaluate(mine + drawn[:2]) > evaluate(knowns + drawn)
    return won / deals


@cache
def with_wilds(naturals):
    """The best of phevaluator's scores (lower is better) when wilds fill out these cards."""
    suited = len({card % 4 for card in naturals}) <= 1
    return substituted(tuple(card // 4 for card in naturals), suited)


@cache
def substituted(ranks, suited):
    scores = []
    for extra in combinations_with_replacement(range(13), 5 - len(ranks)):
        five = sorted(ranks + extra)
        flush = suited and len(set(five)) == 5
        cards = [4 * rank + (0 if flush else place % 4) for place, rank in enumerate(five)]
        scores.append(-five[0] if five[0] == five[4] else evaluate_5cards(*cards))
    return min(scores)


def phevaluator_loop(deals):
    mine = [int(card) for card in read_cards(HAND)]
    deck = [int(card) for card in DECK if card not in mine]
    sample, paylines, won = random.Random(1).sample, kit.SlotMachine().layout.lines.values(), 0
    for _ in range(deals):
        cards = sample(deck, 21)
        lines = [[cards[at] for at in line if cards[at] // 4 != 5] for line in paylines]
        scores = []
        for hand in mine, cards[9:13], cards[13:17], cards[17:]:
            pairs = [[card for card in pair if card // 4 != 5] for pair in combinations(hand, 2)]
            scores.append(
                min(
                    [
                        evaluate_5cards(*five)
                        if len(five) == 5
                        else with_wilds(tuple(sorted(five)))
                        for pair in pairs
                        for line in lines
                        for five in [pair + line]
                    ]
                )
            )
        won += (scores[0] == min(scores)) / scores.count(min(scores))
    return won / deals


def agree(chance, share, deals):
    return abs(chance.share - share) < 4 * (chance.error + 0.5 / deals**0.5)


def iron_cross():
    """Like the loop, the sampled run scores all four declarations on each deal."""
    sampled = partial(live, alone_at_the_table(), trials=DEALS)
    chances = [*sampled().options.values(), *count_against_the_pot()]
    assert all(agree(*both, DEALS) for both in zip(chances, 2 * eval7_loop(DEALS), strict=True))
    ours, exact, theirs = race(sampled, count_against_the_pot, partial(eval7_loop, DEALS))
    yield Result(
        "Iron Cross against the pot, four declarations, 100,000 deals",
        f"{ours * 1e3:.0f} ms, {theirs / ours:.0f}× an eval7 loop ({theirs * 1e3:.0f} ms)",
        "25×",
        theirs / ours >= 25,
    )
    yield Result(
        "Iron Cross against the pot, four declarations, exact",
        f"{exact:.2f} s, the time of {DEALS * exact / theirs:,.0f} deals of the eval7 loop",
        "at most 40,000 deals",
        exact <= 0.4 * theirs,
    )


def iron_cross_row():
    position = [HAND, UNKNOWN], f"{KNOWNS} ?? ?? ??", ["row", "fold"]
    job = partial(kit.IronCross().odds, *position, trials=DEALS)
    assert agree(job().chances[0], eval7_row_loop(DEALS), DEALS)
    ours, theirs = race(job, partial(eval7_row_loop, DEALS))
    yield Result(
        "Iron Cross against the pot, one declaration through `game.odds`, 100,000 deals",
        f"{ours * 1e3:.0f} ms, {theirs / ours:.0f}× an eval7 loop ({theirs * 1e3:.0f} ms)",
        "25×",
        theirs / ours >= 25,
    )


def slot_machine():
    job, fewer = partial(kit.SlotMachine().odds, SLOT_HANDS, trials=DEALS), DEALS // 5
    assert agree(job().chances[0], phevaluator_loop(fewer), fewer)
    ours, theirs = race(job, partial(phevaluator_loop, fewer))
    theirs *= DEALS / fewer
    yield Result(
        "Slot Machine, four players, 100,000 deals",
        f"{ours * 1e3:.0f} ms, {theirs / ours:.0f}× phevaluator with cached wilds ({theirs:.1f} s)",
        "200×",
        theirs / ours >= 200,
    )


def omaha_loop(deals):
    mine = [int(card) for card in read_cards(HAND)]
    deck = [int(card) for card in DECK if card not in mine]
    sample, won = random.Random(1).sample, 0
    for _ in range(deals):
        cards = sample(deck, 9)
        ours, theirs = evaluate_omaha_cards(*cards[:5], *mine), evaluate_omaha_cards(*cards)
        won += (ours < theirs) + (ours == theirs) / 2
    return won / deals


def omaha():
    job = partial(kit.recipe("omaha").odds, [HAND, UNKNOWN], trials=DEALS)
    assert agree(job().chances[0], omaha_loop(DEALS), DEALS)
    ours, theirs = race(job, partial(omaha_loop, DEALS))
    yield Result(
        "Omaha, heads-up, 100,000 deals",
        f"{ours * 1e3:.0f} ms, {theirs / ours:.1f}× a phevaluator loop ({theirs * 1e3:.0f} ms)",
        "5×",
        theirs / ours >= 5,
    )


def holdem():
    """Against any two cards, which for eval7 is a range that has all 1,326 hands."""
    any_two = eval7.HandRange(",".join(["22+", *(f"{rank}2+" for rank in "3456789TJQKA")]))
    hand = [eval7.Card("As"), eval7.Card("Ks")]
    peer = partial(eval7.py_hand_vs_range_monte_carlo, hand, any_two, [], DEALS)
    job = partial(kit.recipe("texas-holdem").odds, ["As Ks", "?? ??"], trials=DEALS)
    assert agree(job().chances[0], peer(), DEALS)
    ours, theirs = race(job, peer, rounds=15)
    yield Result(
        "Texas Hold'em, heads-up, 100,000 deals",
        f"{ours * 1e3:.1f} ms, {theirs / ours:.2f}× eval7's compiled loop ({theirs * 1e3:.1f} ms)",
        "1×",
        theirs / ours >= 1,
    )


def four_handed(game):
    """Every card is unknown, which is the most work."""
    said = (game.declarations * 4)[:4] or None
    return partial(game.odds, ["?? " * game.hand_size] * 4, declarations=said, trials=DEALS)


def recipes():
    games = [kit.SlotMachine(), *map(kit.recipe, kit.RECIPES)]
    slots, *times = race(*map(four_handed, games), rounds=3)
    seconds, name = max(zip(times, kit.RECIPES, strict=True))
    yield Result(
        "The slowest recipe, four players, 100,000 deals",
        f"{seconds * 1e3:.0f} ms in {name}, {seconds / slots:.1f}× Slot Machine's time",
        "at most 10×",
        seconds <= 10 * slots,
    )


def peak_megabytes(trials):
    """The most that a fresh process holds (its RSS), Python and NumPy included."""
    code = (
        f"import kit; kit.SlotMachine().odds({SLOT_HANDS}, trials={trials});"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return int(subprocess.check_output([sys.executable, "-c", code])) / 1000


def scaling():
    few, many = 10**6, 10**7
    job = partial(kit.SlotMachine().odds, SLOT_HANDS)
    # Ten short runs against one long one, or the short one's best would be the luckier.
    ten_short, long = race(
        lambda: [job(trials=few) for _ in range(10)], partial(job, trials=many), rounds=3
    )
    short = ten_short / 10
    small, large = peak_megabytes(few), peak_megabytes(many)
    yield Result(
        "Ten times the trials (Slot Machine, a million to ten million)",
        f"{long / short:.1f}× the time; peak memory {small:.0f} MB, then {large:.0f} MB",
        "at most 11× the time; the same peak (to 2%), under 100 MB",
        long / short <= 11 and large <= 1.02 * small and large < 100,
    )


def live_odds():
    def never_fold(view):
        return next(o for o in view.decision.options if o != "fold")

    slowest = []
    for game in (
        *(game() for game in kit.GAMES.values()),
        kit.SlotMachine(hi_lo=True, paylines="all"),
        kit.CrissCross(hole=5, centre_wild=True, hi_lo=True),
        *map(kit.recipe, kit.RECIPES),
    ):
        play = game.start(game.table_sizes[-1], seed=1, deals=1).finish(never_fold)
        views = [play.view(s, step) for s in (0, None) for step in range(0, len(play.steps), 3)]
        slowest.append((max(race(*(partial(live, view) for view in views), rounds=2)), repr(game)))
    seconds, game = max(slowest)
    yield Result(
        "Live odds, the slowest step at the largest tables",
        f"{seconds * 1e3:.0f} ms, in {game}",
        "40 ms",
        seconds <= 0.04,
    )


def measure():
    for part in (
        iron_cross_row,
        iron_cross,
        slot_machine,
        omaha,
        holdem,
        recipes,
        scaling,
        live_odds,
    ):
        yield from part()
