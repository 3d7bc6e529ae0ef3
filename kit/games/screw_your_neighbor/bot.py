"""How the bots play Screw Your Neighbor, and its strategy card."""

from itertools import pairwise

from kit.bots.card import CardRules, Gap, card_rule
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


@card_rule(
    "Keep your card if you know that someone has a lower one"
    "[if dealer_wins_ties:, or an equal one when you play last]."
)
def keep_a_safe_card(game: ScrewYourNeighbor, turn: Turn) -> str | None:
    mine = game.height(turn.view.cards[0])
    seen = [game.height(card) for rival in turn.rivals for card in turn.table.cards(rival)]
    wins_a_tie = game.dealer_wins_ties and turn.seat == turn.table.order[-1] and mine in seen
    return "keep" if wins_a_tie or any(height < mine for height in seen) else None


@card_rule(
    "If someone was blocked, or kept a card that was passed to them, a low card is out. Then keep "
    "anything above a {crowd:word}."
)
def keep_if_a_low_card_is_out(game: ScrewYourNeighbor, turn: Turn) -> str | None:
    # Whoever blocks keeps the king, so both cases are a swap followed by a keep.
    is_out = ("swap", "keep") in pairwise(moves(turn))
    return "keep" if is_out and game.height(turn.view.cards[0]) > lead_bars(game)["crowd"] else None


@card_rule(
    "Swap up to {two} with two players, {three} with three, {four} with four or five, and {crowd} "
    "with more[if ace_low: (an ace is 1)]. Add 1 for each player who has kept, or for every two "
    "of them with five or more players. Never add more than 2."
)
def swap_a_low_card(game: ScrewYourNeighbor, turn: Turn) -> str | None:
    players, keeps = len(turn.table.order), moves(turn).count("keep")
    bar = lead_bars(game)[{2: "two", 3: "three", 4: "four", 5: "four"}.get(players, "crowd")]
    bar += min(keeps // 2 if players >= 5 else keeps, 2)
    return "swap" if game.height(turn.view.cards[0]) <= bar else None


def lead_bars(game: ScrewYourNeighbor) -> dict[str, int]:
    """The highest card that the solver swaps in the lead, by the size of the table."""
    heads_up = 8 if game.heads_up_peek or game.deck_king_blocks else 9
    bars = {"two": heads_up, "three": 7, "four": 6, "crowd": 5}
    return {size: bar - game.ace_low for size, bar in bars.items()}


def moves(turn: Turn) -> list[str]:
    """'keep' or 'swap' for each player who has had a turn in this hand."""
    return [move for seat in turn.table.order if (move := turn.table.seats[seat].declared)]


@card_rule("Keep anything higher.")
def keep(game: ScrewYourNeighbor, turn: Turn) -> str:
    return "keep"


CARD = CardRules(
    (block, keep_a_safe_card, keep_if_a_low_card_is_out, swap_a_low_card, keep),
    edge=Gap(0.005, 0.002),
    gives_up=Gap(0.0006, 0.0005),
    facts=lead_bars,
)
BOT = Strategy(choose=choose, gamble=gamble, styles=STYLES, card=CARD)
