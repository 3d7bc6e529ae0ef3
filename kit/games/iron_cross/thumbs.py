"""The strategy card for Iron Cross."""

from kit.cards import RANKS
from kit.games.iron_cross.rules import IronCross
from kit.hands import best_hand
from kit.strategy.thumbs import CardRules, GivesUp, at_least, card_rule
from kit.strategy.turn import Turn


@card_rule("Take the knowns if they make you a straight or better, or match two of your ranks.")
def take_a_made_hand(game: IronCross, turn: Turn) -> str | None:
    mine, (top, left) = turn.view.cards, turn.view.board
    both_match = top.rank != left.rank and {top.rank, left.rank} <= {card.rank for card in mine}
    if both_match or at_least(best_hand([*mine, top, left]).category, "straight"):
        return "knowns"
    return None


@card_rule(
    "Look at your cards with one face-up card. Fold, if you may, with less than a pair of tens, "
    "or with less than two pair once anyone has stayed in."
)
def fold_a_weak_hand(game: IronCross, turn: Turn) -> str | None:
    hand = max(best_hand([*turn.view.cards, card]) for card in turn.view.board)
    first_in = not any(turn.table.seats[rival].declared for rival in turn.rivals)
    high_pair = hand.category == "pair" and hand.ranks[0] >= RANKS.index("T")
    good = at_least(hand.category, "two pair") or (high_pair and first_in)
    return None if good or "fold" not in turn.decision.options else "fold"


@card_rule("If a face-up card matches one of yours, take its row or column.")
def follow_a_match(game: IronCross, turn: Turn) -> str | None:
    ranks, (top, left) = {card.rank for card in turn.view.cards}, turn.view.board
    return "row" if left.rank in ranks else "column" if top.rank in ranks else None


@card_rule("Otherwise take the unknowns, for three fresh cards.")
def draw_three(game: IronCross, turn: Turn) -> str:
    return "unknowns"


CARD = CardRules(
    (take_a_made_hand, fold_a_weak_hand, follow_a_match, draw_three),
    GivesUp(chips=0.09, margin=0.06),
)
