"""Screw Your Neighbor: keep or swap, and block or allow, with the used cards counted out."""

from functools import partial

import numpy as np

from kit.batch import Array
from kit.cards import KING
from kit.coach.characters import Assumption, Tendency, chance_of_yes, read_of, with_alternatives
from kit.coach.deals import fixed_uniforms, flatten_weights, sample_deals
from kit.coach.weighing import Forecast, Outcome
from kit.games.screw_your_neighbor.arrays import ScrewYourNeighborScorer, heights, pass_along, pays
from kit.games.screw_your_neighbor.strategy import swap_bar
from kit.strategy.record import earlier_record
from kit.strategy.turn import Turn

DEALS = 8192
SLIP = 0.005
"""The chance of letting a king go, so that every deal can explain what was done."""
ASSUMES = (
    "The coach assumes that most players swap a low card unless they know that it is safe, and "
    "block with a king; it remembers the used cards and each player's habits, and counts this "
    "hand alone."
)
KNOWS_MORE_LATER = np.array([[0], [1.4], [0]])
"""By character: how many ranks higher a card the last seat will swap than the first."""
SURE = 20
"""A lead, in ranks, that leaves no doubt."""


def forecast(scorer: ScrewYourNeighborScorer, turn: Turn) -> Forecast:
    return with_alternatives(partial(_forecast, scorer, turn))


def _forecast(scorer: ScrewYourNeighborScorer, turn: Turn, guess: Assumption) -> Forecast:
    game, table, order = scorer.game, turn.table, turn.table.order
    deals, me = sample_deals(scorer, DEALS), order.index(turn.seat)
    dealt = np.vstack([*(deals.hands[seat] for seat in order), deals.board])  # the deck's is last
    may_look, noise = not game.no_look(table), fixed_uniforms(len(order), DEALS)
    height, bar = heights(game), swap_bar(game, table) + 0.5
    swapping = Tendency(("swap",), ("keep",), usual=(bar - height.min()) / 13)
    records = [earlier_record(turn.view, seat) for seat in order]
    kinds = [guess.characters(record, [swapping]) for record in records]

    def swaps(place: int, cards: Array, robbed: Array | bool) -> Array:
        """The chance that a player swaps. One who was robbed knows a card to compare with."""
        leads = bar + KNOWS_MORE_LATER * place / (len(order) - 1) - height
        leads = np.hstack([2 * leads, np.full((len(leads), 2), [-SURE, SURE])])
        chances = (
            kinds[place] * chance_of_yes(leads, guess.leaning(records[place], swapping))
        ).sum(0)
        held, gave = height.take(cards[[place, place - 1]])
        knows = robbed & may_look & (gave <= held)
        return np.asarray(chances.take(np.where(knows, len(height) + (gave == held), cards[place])))

    # Undo the swaps so far, the latest first, to see what each player held when they chose.
    robbers = {order.index(arrow.seat) for arrow in table.arrows if arrow.kind != "blocked"}
    weights, cards = np.ones(DEALS), dealt.copy()
    for place in reversed(range(me)):
        if place in robbers:
            weights *= np.where(may_look & (cards[place] // 4 == KING), SLIP, 1)
            cards[[place, place + 1]] = cards[[place + 1, place]]
        chance = swaps(place, cards, place - 1 in robbers)
        weights *= chance if table.seats[order[place]].declared == "swap" else 1 - chance
    weights = flatten_weights(weights)

    def outcome(choice: str) -> Outcome:
        def wants(place: int, cards: Array, robbed: Array) -> Array:
            if place == me and choice != "allow":
                return np.full(DEALS, choice == "swap")
            return np.asarray(noise[place] < swaps(place, cards, robbed))

        cards = dealt.copy()
        if choice == "allow":
            cards[[me - 1, me]] = cards[[me, me - 1]]
        safe = ~pays(game, table, pass_along(game, table, cards, wants, me, choice == "allow"))[me]
        return Outcome(safe, safe - 1.0)

    reads = {
        seat: read_of(kinds[place], height.take(dealt[place]), weights)
        for place, seat in enumerate(order)
        if place != me
    }
    return Forecast(outcome, weights, ASSUMES, reads)
