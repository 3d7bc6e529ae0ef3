"""Screw Your Neighbor: keep or swap, and block or allow, with the used cards counted out."""

from collections.abc import Mapping

import numpy as np

from kit.batch.tables import Array
from kit.bots.habits import swap_bar
from kit.bots.turn import Turn
from kit.cards import DECK, KING
from kit.coach.advice import Estimate, Forecast, about
from kit.coach.deals import imagine, likely, luck
from kit.odds.games.screw_your_neighbor import ScrewYourNeighborScorer
from kit.odds.scorer import Deals

DEALS = 8192
SLIP = 0.005
"""The chance of a move that makes no sense, so that every deal can explain what was done."""
ASSUMES = (
    "The coach assumes that the others swap a low card unless they know that it is safe, and "
    "block with a king; it remembers the used cards, and counts this hand alone."
)


def forecast(scorer: ScrewYourNeighborScorer, turn: Turn) -> Forecast:
    game, table, order = scorer.game, turn.table, turn.table.order
    deals, me = imagine(scorer, DEALS), order.index(turn.seat)
    dealt = np.vstack([*(deals.hands[seat] for seat in order), deals.board])  # the deck's is last
    may_look, whims = not game.no_look(table), luck(len(order), DEALS)
    heights = np.array([game.height(card) for card in DECK], np.int8)

    def swaps(place: int, held: Array, gave: Array, robbed: Array | bool) -> Array:
        """The chance that a player swaps. Later seats, who know more, swap higher cards."""
        bar = swap_bar(game, table) + 0.3 + 1.4 * place / (len(order) - 1)
        safe = robbed & may_look & (heights.take(gave) < heights.take(held))
        return np.asarray(SLIP + (1 - 2 * SLIP) * likely(bar - heights, 0.3).take(held) * ~safe)

    # Undo the swaps so far, the latest first, to see what each player held when they chose.
    robbers = {order.index(arrow.seat) for arrow in table.arrows if not arrow.blocked}
    weights, cards = np.ones(DEALS), dealt.copy()
    for place in reversed(range(me)):
        if place in robbers:
            weights *= np.where(may_look & (cards[place] // 4 == KING), SLIP, 1)
            cards[[place, place + 1]] = cards[[place + 1, place]]
        chance = swaps(place, cards[place], cards[place - 1], place - 1 in robbers)
        weights *= chance if table.seats[order[place]].declared == "swap" else 1 - chance

    def outcome(choice: str) -> tuple[Array, Array]:
        cards, robbed = dealt.copy(), np.full(DEALS, choice == "allow")
        if choice == "allow":
            cards[[me - 1, me]] = cards[[me, me - 1]]
        for place in range(me, len(order)):
            if place == me and choice != "allow":
                wants = np.full(DEALS, choice == "swap")
            else:
                wants = whims[place] < swaps(place, cards[place], cards[place - 1], robbed)
            kings_block = game.deck_king_blocks if place == len(order) - 1 else may_look
            robbed = wants & ~(kings_block & (cards[place + 1] // 4 == KING))
            cards[place : place + 2] ^= (cards[place] ^ cards[place + 1]) * robbed  # trade places
        hands = [cards[[order.index(s)] if s in order else []] for s in range(len(table.seats))]
        (safe,) = scorer.shares(Deals(hands, cards[-1:], weights), [dict.fromkeys(order, "keep")])
        return safe[me], safe[me] - 1.0

    def reason(best: Estimate, options: Mapping[str, Estimate]) -> str:
        (other,) = (option for option in options.values() if option.choice != best.choice)
        return (
            f"you then pay {about(1 - best.chance)} of the time, "
            f"against {about(1 - other.chance)} if you {other.choice}"
        )

    return Forecast(outcome, weights, reason, ASSUMES)
