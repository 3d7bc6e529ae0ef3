"""How the bots play Iron Cross, and its strategy card."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from kit.bots.card import CardRules, Gap, at_least, card_rule, careful_rivals
from kit.coach.strategy import Turn, hand_score
from kit.engine.cards import ACE, RANKS, Card
from kit.engine.hands import CATEGORIES
from kit.engine.table import Table
from kit.games.iron_cross.rules import IronCross
from kit.parts import Strategy

STYLES = {
    "Reckless": "never folds, and always gambles on the unknowns",
    "Steady": "takes the line that fits its cards, and folds without a good pair",
    "Coached": "compares each line's chance with the cost of matching the pot",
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
    "[unless has_wild_centre:Take the knowns if they make you a straight or better, or are a pair "
    "that matches one of your cards.]"
)
def take_a_made_hand(game: IronCross, turn: Turn) -> str | None:
    mine, (top, left) = turn.view.cards, turn.view.board
    three_alike = top.rank == left.rank and any(card.rank == top.rank for card in mine)
    hand = game.best_five(turn.table, [*mine, top, left])
    return "knowns" if three_alike or at_least(hand.category, "straight") else None


@card_rule(
    "Look at your cards with one face-up card[if wild_ranks: (not a wild one, unless both are)]. "
    "Four of a suit, or four in a row, count as a pair of tens. In the final hand"
    "[if cap:, or when the pot is twice the cap or more], fold with less than a pair. Against a "
    "player who never folds, an ace of your own is enough."
)
def fold_when_losing_is_cheap(game: IronCross, turn: Turn) -> str | None:
    has_ace = any(card.rank == ACE for card in turn.view.cards)
    good = holds(game, turn, "pair") or (has_ace and careful_rivals(turn) != turn.rivals)
    return fold(turn) if losing_is_cheap(game, turn) and not good else None


@card_rule(
    "In other hands, fold with less than {good}. Against a player who never folds and at most one "
    "other, a pair of tens is enough."
)
def fold_a_weak_hand(game: IronCross, turn: Turn) -> str | None:
    careful = careful_rivals(turn)
    is_soft = careful != turn.rivals and len(careful) <= 1
    good = holds(game, turn, worth_playing(game)) or (is_soft and holds(game, turn, "pair", "T"))
    return None if good or losing_is_cheap(game, turn) else fold(turn)


@card_rule(
    "Take the row or column whose face-up card [if wild_ranks:is wild, or else ]matches one of "
    "yours, or else is your fourth of a suit or in a row."
)
def follow_a_match(game: IronCross, turn: Turn) -> str | None:
    mine, (top, left) = turn.view.cards, turn.view.board

    def helps(card: Card) -> tuple[bool, int, bool]:
        is_fourth = has_four([*mine, card]) and not has_four(mine)
        return card.rank == game.wild_rank, sum(own.rank == card.rank for own in mine), is_fourth

    best = max(top, left, key=lambda card: (helps(card), card))
    return ("row" if best == left else "column") if any(helps(best)) else None


@card_rule("Otherwise take the unknowns, for three fresh cards.")
def draw_three(game: IronCross, turn: Turn) -> str:
    return "unknowns"


def fold(turn: Turn) -> str | None:
    """The dealer can't, if everyone else has."""
    return "fold" if "fold" in turn.decision.options else None


def losing_is_cheap(game: IronCross, turn: Turn) -> bool:
    return turn.table.final or 2 * game.payment(turn.table) <= turn.table.pot


def worth_playing(game: IronCross) -> str:
    return "two pair" if game.wild_rank is None else "three of a kind"


def holds(game: IronCross, turn: Turn, least: str, of: str = "2") -> bool:
    """Whether your cards and one face-up card make that hand, of that rank, or better."""
    mine = turn.view.cards
    ups = [card for card in turn.view.board if card.rank != game.wild_rank] or turn.view.board
    if least == "pair" and any(has_four([*mine, card]) for card in ups):
        return True
    hand = max(game.best_five(turn.table, [*mine, card]) for card in ups)
    if hand.category == least:
        return hand.ranks[0] >= RANKS.index(of)
    return at_least(hand.category, least)


def has_four(cards: Sequence[Card]) -> bool:
    """Four of a suit, or four ranks in a row."""
    ranks = {card.rank for card in cards}
    in_a_row = any(ranks.issuperset(range(rank, rank + 4)) for rank in ranks)
    return in_a_row or max(Counter(card.suit for card in cards).values()) >= 4


CARD = CardRules(
    (take_a_made_hand, fold_when_losing_is_cheap, fold_a_weak_hand, follow_a_match, draw_three),
    edge=Gap(1.3, 0.6),
    gives_up=Gap(0.58, 0.21),
    no_edge="With Reckless at the table",
    facts=lambda game: {"good": worth_playing(game)},
)
BOT = Strategy(choose=choose, gamble=gamble, styles=STYLES, card=CARD)
