"""Screw Your Neighbor: keep or swap, and block or allow, with the used cards counted out."""

import numpy as np

from kit.batch import Array
from kit.cards import KING
from kit.coach.deals import imagine, likely, luck
from kit.coach.weighing import Forecast, Outcome
from kit.games.screw_your_neighbor.arrays import ScrewYourNeighborScorer, heights, pass_along, pays
from kit.games.screw_your_neighbor.strategy import swap_bar
from kit.strategy.turn import Turn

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
    height = heights(game)

    def swaps(place: int, held: Array, gave: Array, robbed: Array | bool) -> Array:
        """The chance that a player swaps. Later seats, who know more, swap higher cards."""
        bar = swap_bar(game, table) + 0.3 + 1.4 * place / (len(order) - 1)
        safe = robbed & may_look & (height.take(gave) < height.take(held))
        return np.asarray(SLIP + (1 - 2 * SLIP) * likely(bar - height, 0.3).take(held) * ~safe)

    # Undo the swaps so far, the latest first, to see what each player held when they chose.
    robbers = {order.index(arrow.seat) for arrow in table.arrows if arrow.kind != "blocked"}
    weights, cards = np.ones(DEALS), dealt.copy()
    for place in reversed(range(me)):
        if place in robbers:
            weights *= np.where(may_look & (cards[place] // 4 == KING), SLIP, 1)
            cards[[place, place + 1]] = cards[[place + 1, place]]
        chance = swaps(place, cards[place], cards[place - 1], place - 1 in robbers)
        weights *= chance if table.seats[order[place]].declared == "swap" else 1 - chance

    def outcome(choice: str) -> tuple[Array, Array]:
        def wants(place: int, cards: Array, robbed: Array) -> Array:
            if place == me and choice != "allow":
                return np.full(DEALS, choice == "swap")
            return np.asarray(whims[place] < swaps(place, cards[place], cards[place - 1], robbed))

        cards = dealt.copy()
        if choice == "allow":
            cards[[me - 1, me]] = cards[[me, me - 1]]
        safe = ~pays(game, table, pass_along(game, table, cards, wants, me, choice == "allow"))[me]
        return safe, safe - 1.0

    return Forecast(lambda c: Outcome(*outcome(c)), weights, ASSUMES)
