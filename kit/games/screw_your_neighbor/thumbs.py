"""The strategy card for Screw Your Neighbor."""

from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.strategy.thumbs import CardRules, GivesUp, card_rule
from kit.strategy.turn import Turn


@card_rule("If someone wants your king, show it and refuse.")
def block(game: ScrewYourNeighbor, turn: Turn) -> str | None:
    return "block" if turn.decision.kind == "block" else None


@card_rule("Keep your card if you know that someone has just taken a lower one from you.")
def keep_a_safe_card(game: ScrewYourNeighbor, turn: Turn) -> str | None:
    mine = game.height(turn.view.cards[0])
    seen = [card for rival in turn.rivals for card in turn.table.cards(rival)]
    return "keep" if any(game.height(card) < mine for card in seen) else None


@card_rule(
    "Swap a [if ace_low:six or lower, aces too][unless ace_low:seven or lower]. Go one card higher "
    "with two or three players left, and one lower with six or more."
)
def swap_a_low_card(game: ScrewYourNeighbor, turn: Turn) -> str | None:
    players = len(turn.table.order)
    highest = (6 if game.ace_low else 7) + (players <= 3) - (players >= 6)
    return "swap" if game.height(turn.view.cards[0]) <= highest else None


@card_rule("Keep anything higher.")
def keep(game: ScrewYourNeighbor, turn: Turn) -> str:
    return "keep"


CARD = CardRules(
    (block, keep_a_safe_card, swap_a_low_card, keep), GivesUp(chips=0.002, margin=0.001)
)
