"""How the bots play Iron Cross, and its strategy card."""

from math import sqrt

from kit.bots.card import CardRules, GivesUp, at_least, card_rule
from kit.coach.strategy import Turn, hand_score
from kit.engine.cards import RANKS
from kit.engine.hands import CATEGORIES
from kit.engine.table import Table
from kit.games.iron_cross.rules import IronCross
from kit.parts import Strategy

STYLES = {
    "Reckless": "never folds, and always gambles on the unknowns",
    "Steady": "takes the line that fits its cards, and folds without a decent pair",
    "Coached": "weighs each line's chance against the cost of matching the pot",
}


def gamble(game: IronCross, turn: Turn) -> str | None:
    return "unknowns" if "unknowns" in turn.decision.options else None


def choose(game: IronCross, turn: Turn) -> str:
    own, (top, left) = turn.view.cards, turn.view.board
    row, column, knowns = (
        game.best_five(turn.table, own + up).value for up in [(left,), (top,), (top, left)]
    )
    ranks = {game.wild_rank, *(card.rank for card in own)}
    arm, three = max(row, column), CATEGORIES["three of a kind"]
    is_made = knowns > three or int(hand_score(knowns)) > hand_score(arm)
    if is_made and not game.has_wild_centre:  # a wild centre can stand for the other known
        line, made = "knowns", hand_score(knowns) - (0.7 if top.rank == left.rank else 0.4)
    elif ranks & {top.rank, left.rank} or arm > three:
        line, made = "row" if row > column else "column", hand_score(arm)
    else:
        line, made = "unknowns", hand_score(min(row, column)) + 0.3
    staying = sum(bool(turn.table.seats[seat].declared) for seat in turn.rivals)
    bar = stay_bar(game, turn.table, staying, len(turn.rivals) - staying)
    return line if made >= bar or "fold" not in turn.decision.options else "fold"


def stay_bar(game: IronCross, table: Table, staying: int, to_speak: int) -> float:
    """The level worth staying in on: higher in a crowd, and lower when losing is cheap."""
    risk = game.payment(table) / table.pot / (2 if table.final else 1)
    bar = 0.4 * sqrt(2 * staying + to_speak) + 0.6 * risk - 0.05
    if game.wild_rank is None:
        return bar
    for_everybody = sum(card.rank == game.wild_rank for card in table.showing(table.board))
    return bar + 0.3 + 1.5 * for_everybody


@card_rule(
    "[unless has_wild_centre:Take the knowns if they make you a straight or better, or match two "
    "of your ranks.]"
)
def take_a_made_hand(game: IronCross, turn: Turn) -> str | None:
    mine, (top, left) = turn.view.cards, turn.view.board
    both_match = top.rank != left.rank and {top.rank, left.rank} <= {card.rank for card in mine}
    if both_match or at_least(game.best_five(turn.table, [*mine, top, left]).category, "straight"):
        return "knowns"
    return None


@card_rule(
    "Look at your cards with one face-up card. Fold, if you may, with less than a pair of tens, "
    "or with less than two pair once anyone has stayed in."
)
def fold_a_weak_hand(game: IronCross, turn: Turn) -> str | None:
    hand = max(game.best_five(turn.table, [*turn.view.cards, card]) for card in turn.view.board)
    first_in = not any(turn.table.seats[rival].declared for rival in turn.rivals)
    high_pair = hand.category == "pair" and hand.ranks[0] >= RANKS.index("T")
    good = at_least(hand.category, "two pair") or (high_pair and first_in)
    return None if good or "fold" not in turn.decision.options else "fold"


@card_rule("[if wild_ranks:If a face-up card is wild, take its row or column.]")
def follow_a_wild(game: IronCross, turn: Turn) -> str | None:
    top, left = turn.view.board
    return (
        "row" if left.rank == game.wild_rank else "column" if top.rank == game.wild_rank else None
    )


@card_rule("If a face-up card matches one of yours, take its row or column.")
def follow_a_match(game: IronCross, turn: Turn) -> str | None:
    ranks, (top, left) = {card.rank for card in turn.view.cards}, turn.view.board
    return "row" if left.rank in ranks else "column" if top.rank in ranks else None


@card_rule("Otherwise take the unknowns, for three fresh cards.")
def draw_three(game: IronCross, turn: Turn) -> str:
    return "unknowns"


CARD = CardRules(
    (take_a_made_hand, fold_a_weak_hand, follow_a_wild, follow_a_match, draw_three),
    GivesUp(chips=0.09, margin=0.06),
)
BOT = Strategy(choose=choose, gamble=gamble, styles=STYLES, card=CARD)
