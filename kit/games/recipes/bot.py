"""How Steady and Reckless play any recipe."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import inf, prod
from random import Random
from typing import NamedTuple

from kit.coach.strategy import Turn, beating_all, share_of_a_sure_half, usual_gamble
from kit.engine.cards import ACE, DECK, Card, Pile, Slot, known, of_rank
from kit.engine.hands import CATEGORIES, MOST_CARDS, Hand, Low, ace_low, best_of, values
from kit.engine.recipes import Verb
from kit.engine.scoring import Half
from kit.engine.table import Seat, Table
from kit.games.recipes.rules import RecipeGame
from kit.parts import Strategy

# How good a hand is: Steady imagines a few ways in which the hand could end

EFFORT = 4_000
"""About how many sets of five it looks at."""
FEWEST_DEALS, MOST_DEALS = 16, 120
GAIN = {Verb.DRAW: 2 / 3, Verb.PASS: 1 / 3}
"""Changing a card is taken to be worth so much of one more card to choose from."""


class Holding(NamedTuple):
    """A player's cards, with some of them imagined."""

    hole: Pile
    up: Pile = ()


def lines_of(game: RecipeGame, board: Sequence[Slot]) -> list[Pile]:
    lines = game.layout.lines.values() or [range(len(board))]
    return [known(board[place] for place in line if place < len(board)) for line in lines]


def hands_of(game: RecipeGame, own: Pile, lines: Sequence[Pile]) -> list[Pile]:
    return [five for line in lines for five in game.fives(own, line)]


def wilds_of(game: RecipeGame, holding: Holding, common: frozenset[Card]) -> frozenset[Card]:
    has_own = game.wild_rule.low_hole and holding.hole
    return common | of_rank(min(holding.hole).rank) if has_own else common


def strength(
    game: RecipeGame, half: Half, holding: Holding, lines: Sequence[Pile], wild: frozenset[Card]
) -> float:
    """What a hand is worth for one half. It is -inf if it doesn't count."""
    if half.suit is not None:
        suited = [card for card in holding.hole if card.suit == half.suit]
        return max((-card if half.is_low else card for card in suited), default=-inf)
    hands = hands_of(game, holding.hole + holding.up, lines)
    wild = wilds_of(game, holding, wild)
    if half.bar:
        low = best_of(Low, hands, wild)
        return low.value if low.qualifies(half.bar) else -inf
    return max(values(half.kind, hands, wild))


def chances(game: RecipeGame, turn: Turn) -> list[float]:
    """For each half, the chance of beating one rival who wants it."""
    seats = (
        Seat("", 0, s.cards, s.discards, 0, 0, s.status, "", s.declared) for s in turn.table.seats
    )
    table = turn.table._replace(seats=tuple(seats), pot=0, turn=None, hand_number=0)
    return _chances(game, table, turn.seat)  # the same all through a round of betting


@lru_cache(maxsize=64)
def _chances(game: RecipeGame, table: Table, seat: int) -> list[float]:
    dice = Random(repr((seat, table.cards(seat), table.board)))
    deck = table.unseen
    board = (*table.board, *[None] * (len(game.layout.places) - len(table.board)))
    rivals = [other for other in table.live if other != seat]
    plans = {other: _to_come(game, table, other, other == seat) for other in table.live}
    needed = board.count(None) + sum(plans[seat][1:]) + max(sum(plans[r][1:]) for r in rivals)
    deck += dice.sample(
        DECK, max(needed - len(deck), 0)
    )  # at a very full table, never mind repeats
    sample = hands_of(
        game, DECK[: game.cards_dealt], lines_of(game, DECK[-len(board) :] if board else ())
    )
    deals = min(
        max(EFFORT // (len(game.halves) * (2 * len(sample) + 20)), FEWEST_DEALS), MOST_DEALS
    )
    points, common = [0.0] * len(game.halves), game.wild_cards(table)
    for deal in range(deals):
        cards = dice.sample(deck, needed)
        shared = [card or cards.pop() for card in board]
        place, lines = game.wild_rule.shared, lines_of(game, shared)
        wild = common if place is None else common | of_rank(shared[place].rank)
        mine, theirs = (
            Holding(
                (*held.hole, *(cards.pop() for _ in range(down))),
                (*held.up, *(cards.pop() for _ in range(up))),
            )
            for held, down, up in (plans[seat], plans[rivals[deal % len(rivals)]])
        )
        for number, half in enumerate(game.halves):
            ours, others = (strength(game, half, hand, lines, wild) for hand in (mine, theirs))
            points[number] += 0 if ours == -inf else (ours > others) + (ours == others) / 2
    return [(point + 0.25) / (deals + 0.5) for point in points]


def _to_come(game: RecipeGame, table: Table, seat: int, is_own: bool) -> tuple[Holding, int, int]:
    """The cards that are known, and how many to imagine face down and face up."""
    hole, later = table.hole_cards(seat), game.plan.steps[table.stage :]
    held = Holding(known(hole), tuple(card for card in table.cards(seat) if card in table.exposed))
    dealt = Counter[bool]()
    for step in later:
        dealt[step.up] += step.count if step.verb == Verb.DEAL else 0
    gains = sum(GAIN.get(s.verb, 0) * s.count for s in (later if is_own else game.plan.steps))
    gains += (
        0
        if is_own
        else sum(s.count for s in game.plan.steps[: table.stage] if s.verb == Verb.DISCARD)
    )
    size = len(table.seats[seat].cards) + dealt.total()
    shared = game.layout.longest_line
    # A short hand that grew would win for being longer.
    room = MOST_CARDS - 3 - size - shared if game.hand_size + shared >= 5 else 0
    return held, hole.count(None) + dealt[False] + max(min(round(gains), room), 0), dealt[True]


def half_shares(game: RecipeGame, turn: Turn) -> dict[str, float]:
    """For each half, the chance of beating everyone who may want it."""
    said = [turn.table.seats[rival].declared for rival in turn.rivals]
    return {
        half.name: beating_all(chance, sum(word in ("", "pig", half.name) for word in said))
        for half, chance in zip(game.halves, chances(game, turn), strict=True)
    }


def guess_share(game: RecipeGame, turn: Turn) -> float:
    shares, declared = half_shares(game, turn), turn.table.seats[turn.seat].declared
    if declared == "pig":
        return prod(shares.values())
    if game.declarations:
        return float(
            shares.get(declared, max(shares.values())) * share_of_a_sure_half(len(turn.rivals))
        )
    weights = [half.weight for half in game.halves]
    return sum(map(prod, zip(weights, shares.values(), strict=True))) / sum(weights)


# Which cards to keep

NEW_CARD = 0.12
"""What a card from the deck adds, where a better kind of hand adds 1."""
NEW_LOW_CARD, NO_LOW_CARD = 9.5, 14
"""What those count in a low, so that Steady keeps a nine and changes a ten."""
_KINDS = list(CATEGORIES)


def high_promise(
    game: RecipeGame,
    own: Pile,
    lines: Sequence[Pile],
    wild: frozenset[Card],
    new: int,
    may_grow: bool,
) -> float:
    """The kind of hand that some cards make, as a number, with a little for what may come."""
    if not own:
        return NEW_CARD * new
    hand = best_of(Hand, hands_of(game, own, lines), wild)
    level = _KINDS.index(hand.category) + hand.ranks[0] / 13
    if may_grow:
        level = max(level, *(_draw_level([*own, *line], wild) for line in lines))
    suited = len({card.suit for card in own}) == 1 and may_grow and len(own) > 1
    heights = sum(card.rank for card in own) / len(own) / 200
    return level + NEW_CARD * new + len(wild.intersection(own)) / 2 + heights + suited / 50


def _draw_level(cards: Sequence[Card], wild: frozenset[Card]) -> float:
    """Four to a flush is about as good as a middling pair, and four in a row as a small one."""
    naturals = [card for card in cards if card not in wild]
    needed, ranks = 4 - len(cards) + len(naturals), {card.rank for card in naturals}
    if max(Counter(card.suit for card in naturals).values(), default=0) >= needed:
        return 1.75
    in_a_row = max(len(ranks.intersection(range(low, low + 4))) for low in range(ACE - 3))
    return 1.4 if in_a_row >= needed else 0


def low_promise(game: RecipeGame, own: Pile, wild: frozenset[Card], new: int) -> float:
    """Less than 0: high cards count against a low far more than middling ones."""
    numbers = [*{ace_low(card.rank) for card in own if card not in wild}, *[NEW_LOW_CARD] * new]
    numbers += [0] * len(wild.intersection(own)) + [NO_LOW_CARD] * 5
    return -sum(number**2 for number in sorted(numbers)[: game.own_cards_used or 5]) / 200


def goes_low(game: RecipeGame, turn: Turn) -> bool:
    """Whether to build a low hand."""
    ways = {half.is_low: half for half in game.halves if half.suit is None}
    if len(ways) < 2:
        return True in ways
    shares = half_shares(game, turn)
    return shares["low"] > shares["high"]


def by_merit(game: RecipeGame, turn: Turn) -> list[str]:
    """The ways to choose cards, best first: keep the most promising, and keep them hidden."""
    table, kind, is_low = turn.table, turn.decision.kind, goes_low(game, turn)
    hole, common = known(table.hole_cards(turn.seat)), game.wild_cards(table)
    up = tuple(card for card in turn.view.cards if card not in hole)
    lines = lines_of(game, table.board)
    hidden = len(game.layout.places) - len(turn.view.board)
    more_to_come = hidden or any(s.verb == Verb.DEAL for s in game.plan.steps[table.stage :])
    has_five = game.hand_size + len(game.layout.places) >= 5

    def promise(own: Pile, wild: frozenset[Card], new: int = 0) -> float:
        if is_low:
            return low_promise(game, own, wild, new)
        may_grow = has_five and bool(new or more_to_come)
        return high_promise(game, own, lines, wild, new, may_grow)

    def merit(chosen: Pile) -> float:
        left = Holding(*(tuple(card for card in pile if card not in chosen) for pile in (hole, up)))
        wild = wilds_of(game, left, common)
        suits = (
            strength(game, half, left, lines, wild) for half in game.halves if half.suit is not None
        )
        for_suits = sum(1 + best / 52 for best in suits if best > -inf)
        if kind == "roll":
            return for_suits + promise(turn.view.cards, wild) + promise(left.hole, wild) / 100
        return for_suits + promise(
            left.hole + left.up, wild, 0 if kind == "discard" else len(chosen)
        )

    piles = turn.decision.piles
    return [piles[pile] for pile in sorted(piles, key=merit, reverse=True)]


# The bots

SURE = 0.85


def choose(game: RecipeGame, turn: Turn) -> str:
    if turn.decision.piles:
        return by_merit(game, turn)[0]
    if turn.decision.kind == "in-out":
        return "in" if stays_in(game, turn) else "out"
    shares = half_shares(game, turn)
    if "pig" in turn.decision.options and min(shares.values()) > SURE:
        return "pig"
    return max(shares, key=shares.__getitem__)


def stays_in(game: RecipeGame, turn: Turn) -> bool:
    """Staying is free, unless a loser must match the pot. Then it needs about an even chance."""
    if not game.plan.losers_match:
        return True
    return max(chances(game, turn)) ** len(turn.rivals) > chance_to_stay_in(turn.table)


def chance_to_stay_in(table: Table) -> float:
    """Under a half will do before the final hand, since all have a part in the next pot."""
    rivals = len(table.live) - 1
    return 1 / 2 if table.final else rivals / (2 * rivals + 1)


def gamble(game: RecipeGame, turn: Turn) -> str | None:
    return "in" if turn.decision.kind == "in-out" else usual_gamble(game, turn)


BOT = Strategy(
    guess_share=guess_share,
    choose=choose,
    gamble=gamble,
    styles={
        "Steady": "[if has_side_pots:bets a good hand, calls when the price is fair, and otherwise "
        "folds][unless has_side_pots:stays in only with a hand that is likely to be the best]",
        "Reckless": "[if has_side_pots:never folds, and bets at random][unless has_side_pots:is "
        "always in], whatever the cards",
    },
)
