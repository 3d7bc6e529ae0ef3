"""The strategy card for Pick a Partner."""

from kit.cards import known
from kit.games.pick_a_partner.rules import PickAPartner, team_hand
from kit.hands import category
from kit.strategy.thumbs import (
    BET_ONCE,
    UNLESS_DEAR,
    CardRules,
    GivesUp,
    a_hand,
    at_least,
    bet_once,
    card_rule,
    check_or_call,
    check_or_fold,
    is_too_dear,
)
from kit.strategy.turn import Turn


@card_rule("Show the rank that you hold most of, and your highest if it's even.")
def show_your_best(game: PickAPartner, turn: Turn) -> str | None:
    if turn.decision.kind != "show":
        return None
    ranks = [card.rank for card in turn.view.cards]
    return turn.decision.cards[
        max(turn.view.cards, key=lambda card: (ranks.count(card.rank), card))
    ]


@card_rule("Pick the player whose card matches most of yours, and the highest if it's even.")
def pick_a_match(game: PickAPartner, turn: Turn) -> str | None:
    if turn.decision.kind != "partner":
        return None
    ranks = [card.rank for card in turn.view.cards]
    shown = {pick: turn.table.cards(seat)[0].rank for seat, pick in turn.decision.seats.items()}
    return max(shown, key=lambda pick: (ranks.count(shown[pick]), shown[pick]))


@card_rule("Keep the three cards that make the best hand, and turn up the lowest first.")
def keep_the_best_three(game: PickAPartner, turn: Turn) -> str | None:
    if turn.decision.kind != "keep":
        return None
    pool = turn.decision.cards
    shown = [turn.table.cards(seat)[0] for seat in game.team_of(turn.table, turn.seat)]
    kept = [card for card in known(turn.table.board) if card not in pool]
    best = team_hand(shown + kept, list(pool))
    return pool[min(card for card in best.cards if card in pool)]


@card_rule("With {strong} or better, " + BET_ONCE + ".")
def bet_a_big_hand(game: PickAPartner, turn: Turn) -> str | None:
    return bet_once(turn) if holds(game, turn, strong(game)) else None


@card_rule(f"Check or call with three of a kind or better{UNLESS_DEAR}. Otherwise check or fold.")
def call_or_fold(game: PickAPartner, turn: Turn) -> str:
    worth_it = holds(game, turn, "three of a kind") and not is_too_dear(game, turn)
    return check_or_call(turn) if worth_it else check_or_fold(turn)


def strong(game: PickAPartner) -> str:
    return "straight" if game.limit == "fixed" else "full house"


def holds(game: PickAPartner, turn: Turn, least: str) -> bool:
    return at_least(category(game.claim(turn.table, turn.seat).strength), least)


CARD = CardRules(
    (show_your_best, pick_a_match, keep_the_best_three, bet_a_big_hand, call_or_fold),
    GivesUp(chips=3.4, margin=0.8),
    facts=lambda game: {"strong": a_hand(strong(game))},
)
