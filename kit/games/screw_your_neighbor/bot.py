"""How the bots play Screw Your Neighbor, and its strategy card."""

from kit.bots.card import CardRules, GivesUp, card_rule
from kit.coach.strategy import Turn
from kit.engine.table import Table
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.parts import Strategy

STYLES = {
    "Reckless": "swaps anything below a jack, even a card that is safe",
    "Steady": "swaps a low card, unless it has just given away a lower one",
    "Coached": "remembers the used cards, and makes the move that pays least",
}


def gamble(game: ScrewYourNeighbor, turn: Turn) -> str | None:
    if turn.decision.kind == "swap":
        return "swap" if game.height(turn.view.cards[0]) <= 10 else "keep"
    return None


def choose(game: ScrewYourNeighbor, turn: Turn) -> str:
    if turn.decision.kind == "block":
        return "block"
    held = game.height(turn.view.cards[0])
    seen = [game.height(card) for seat in turn.rivals for card in turn.table.cards(seat)]
    if seen and min(seen) < held:
        return "keep"
    return "swap" if held in seen[-1:] or held <= swap_bar(game, turn.table) else "keep"


def swap_bar(game: ScrewYourNeighbor, table: Table) -> int:
    """The highest card worth swapping: the more players, the likelier that one is lower."""
    return 4 + 11 // len(table.order) - game.ace_low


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
BOT = Strategy(choose=choose, gamble=gamble, styles=STYLES, card=CARD)
