import random
from collections import defaultdict
from functools import cache
from itertools import product
from math import perm, prod

import pytest

import kit
from kit.engine.errors import CardError, ChoiceError, TableError
from kit.games.screw_your_neighbor.solver import Solution

SWITCHES = ("ace_low", "deck_king_blocks", "heads_up_peek", "dealer_wins_ties")


def rules(*on):
    return kit.ScrewYourNeighbor(**{switch: switch in on for switch in SWITCHES})


def by_every_deal(game, solution):
    """Each seat's chance of paying, and its least possible, from the rules and nothing else."""
    players, ranks = solution.rules.players, solution.ranks
    king, blind = ranks.index("K"), players == 2 and not game.heads_up_peek
    paid, risks = [0.0] * players, defaultdict(lambda: [0.0, 0.0])

    @cache
    def swaps(held, history, gave):
        return solution.swaps(ranks[held], history, None if gave is None else ranks[gave])

    def play(cards, history, gave, reach):
        seat = len(history)
        if seat == players:
            low = min(cards[:-1])
            pays = [float(card == low) for card in cards[:-1]]
            if game.dealer_wins_ties and sum(pays) > 1:
                pays[-1] = 0.0
            return pays
        swap, last = swaps(cards[seat], history, gave), seat == players - 1
        kept = play(cards, (*history, "keep"), None, reach * (1 - swap))
        if history[-1:] == ("blocked",):
            risks[seat, history][0] += reach * kept[seat]
            risks[seat, history][1] += reach * kept[seat]
            return kept
        if cards[seat + 1] == king and (game.deck_king_blocks if last else not blind):
            swapped = play(cards, (*history, "blocked"), None, reach * swap)
        else:
            after = [*cards[:seat], cards[seat + 1], cards[seat], *cards[seat + 2 :]]
            swapped = play(after, (*history, "swap"), None if blind else after[seat], reach * swap)
        for move, pays in enumerate((kept, swapped)):
            risks[seat, history, cards[seat], gave][move] += reach * pays[seat]
        return [(1 - swap) * k + swap * s for k, s in zip(kept, swapped, strict=True)]

    for deal in product(range(13), repeat=players + 1):
        chance = prod(perm(4, deal.count(rank)) for rank in set(deal)) / perm(52, players + 1)
        paid = [p + chance * q for p, q in zip(paid, play(deal, (), None, chance), strict=True)]
    least = [sum(min(r) for spot, r in risks.items() if spot[0] == s) for s in range(players)]
    return paid, least


def test_le_her_has_its_published_value_and_mixed_strategies():
    solution = rules(*SWITCHES).solve(2)
    assert solution.pays == pytest.approx((1 - 11327 / 22100, 11327 / 22100), abs=1e-6)
    lead, dealer = solution.chart
    assert lead == pytest.approx([1] * 6 + [3 / 8] + [0] * 6, abs=0.005)
    assert dealer == pytest.approx([1] * 7 + [5 / 8] + [0] * 5, abs=0.005)


@pytest.mark.parametrize(
    ("players", "on"),
    [(2, on) for on in [(), *[(switch,) for switch in SWITCHES]]] + [(3, ()), (3, SWITCHES)],
)
def test_the_audit_agrees_with_playing_out_every_deal(players, on):
    best = rules(*on).solve(players)
    # A strategy that is plainly wrong shows whether regret is really measured.
    muddled = {h: m if h[-1:] == ("blocked",) else 0.8 * m + 0.1 for h, m in best._strategy.items()}
    wrong = Solution(best.rules, muddled)
    assert 0 <= best.regret < 1e-4 and 0.01 <= wrong.regret < 1
    for solution in (best, wrong) if players == 2 else (wrong,):  # it reaches every spot
        paid, least = by_every_deal(rules(*on), solution)
        assert solution.pays == pytest.approx(paid, abs=2e-5)
        assert solution.regret == pytest.approx(max(map(float.__sub__, paid, least)), abs=2e-5)


@pytest.mark.parametrize(("players", "on"), [(4, ()), (5, SWITCHES), (6, ("ace_low",)), (7, ())])
def test_regret_is_small_at_bigger_tables(players, on):
    assert rules(*on).solve(players).regret < 0.0002


def test_a_seat_uses_the_card_that_it_gave():
    solution = rules().solve(4)
    assert solution.swaps("4", ["swap"], gave="3") == 0
    assert solution.swaps("4", ["swap"], gave="Q") == 1
    assert solution.swaps("K", ["blocked"]) == 0


def test_a_solution_is_computed_once_and_shows_itself():
    solution = rules().solve(3)
    assert rules().solve(3) is solution
    assert f"{solution.pays[2]:.1%}" in repr(solution)
    assert solution._repr_html_().count("<tr>") == 4


def test_bad_questions_are_refused_by_name():
    for players in (1, 9, "4", True):
        with pytest.raises(TableError, match="from 2 to 8"):
            rules().solve(players)
    solution = rules().solve(3)
    with pytest.raises(ChoiceError, match="No seat of 3"):
        solution.swaps("5", ["keep"] * 3)
    with pytest.raises(ChoiceError, match="gave"):
        solution.swaps("5", ["swap"])
    with pytest.raises(CardError, match="not a rank"):
        solution.swaps("Z")


@pytest.mark.parametrize(("players", "on"), [(2, ()), (5, SWITCHES)])
def test_playing_the_solution_through_the_engine_pays_as_often_as_it_says(players, on):
    game, rng, hands = kit.ScrewYourNeighbor(**vars(rules(*on))), random.Random(0), 1000
    solution = game.solve(players)

    def solved(view):
        if view.decision.kind == "block":
            return "block"
        moves = {arrow.seat: arrow.kind for arrow in view.table.arrows}
        after = [moves.get(seat, "keep") for seat in range(view.seat)]
        gave = [card.label[:-1] for card in view.table.cards(view.seat - 1)] or [None]
        swaps = solution.swaps(view.cards[0].label[:-1], after, *gave)
        return "swap" if rng.random() < swaps else "keep"

    pays = [game.start(players, s, deals=1).finish(solved).verdicts[0].pays for s in range(hands)]
    for chance, paid in zip(solution.pays, zip(*pays, strict=True), strict=True):
        assert sum(paid) / hands == pytest.approx(chance, abs=3 * (chance / hands) ** 0.5)
