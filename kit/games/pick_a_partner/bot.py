"""How the bots play Pick a Partner, and its strategy card."""

from collections.abc import Sequence
from typing import Any

from kit.bots.card import (
    CardRules,
    GivesUp,
    a_hand,
    at_least,
    bet_once,
    call_if_cheap,
    card_rule,
    give_up,
)
from kit.coach.strategy import Turn, hand_score, logistic
from kit.engine.cards import Card, known
from kit.engine.hands import Hand, category
from kit.games.pick_a_partner.rules import PickAPartner, team_hand
from kit.parts import Strategy

STYLES = {"Steady": "shows its best card, picks the highest, and bets a good team hand"}


def choose(game: PickAPartner, turn: Turn) -> str:
    """As the card has it, but the kept card that gives least away is turned first."""
    if choice := show_your_best.choose(game, turn) or pick_a_match.choose(game, turn):
        return choice
    pool = turn.decision.cards
    return next(pool[card] for card in reversed(best_left(game, turn).cards) if card in pool)


def best_left(game: PickAPartner, turn: Turn, *keeping: Card) -> Hand:
    """The best hand that a picker can still make from the pool, if it keeps these cards too."""
    shown = [turn.table.cards(seat)[0] for seat in game.team_of(turn.table, turn.seat)]
    kept = [card for card in known(turn.table.board) if card not in turn.decision.cards]
    free = [card for card in turn.decision.cards if card not in keeping]
    return team_hand([*shown, *kept, *keeping], free, game.wild_rank)


def guess_share(game: PickAPartner, turn: Turn) -> float:
    made = hand_score(game.claim(turn.table, turn.seat).strength)
    partners = len(turn.table.live) - len(turn.rivals)
    teams = {game.team_of(turn.table, seat) for seat in turn.rivals}
    showing = [turn.table.showing(c for s in team for c in turn.table.cards(s)) for team in teams]
    chance = 1.0
    for cards in showing:
        chance *= logistic(lead_over(made, cards, game.wild_rank), 1)
    return chance / partners


def lead_over(made: Any, showing: Sequence[Card], wild: int | None = None) -> Any:
    """A hand's lead, in log-odds, over a team that shows these cards."""
    ranks = [card.rank for card in showing if card.rank != wild]
    usual = 3.2 if wild is None else 4.2 + 1.5 * (len(showing) - len(ranks))
    return (made - usual - (len(ranks) - len(set(ranks)))) / 1.5


def appeal(game: PickAPartner, rank: int, held: Sequence[int]) -> int:
    """How well a card of this rank goes with those held. A wild one goes with them all."""
    return len(held) if rank == game.wild_rank else held.count(rank)


@card_rule(
    "Show [if wild_ranks:a wild card, or else ]the rank that you hold most of, and your "
    "highest if it's even."
)
def show_your_best(game: PickAPartner, turn: Turn) -> str | None:
    if turn.decision.kind != "show":
        return None
    mine, ranks = turn.view.cards, [card.rank for card in turn.view.cards]
    return turn.decision.cards[max(mine, key=lambda card: (appeal(game, card.rank, ranks), card))]


@card_rule(
    "Pick the player whose card [if wild_ranks:is wild, or else ]matches most of yours, "
    "and the highest if it's even."
)
def pick_a_match(game: PickAPartner, turn: Turn) -> str | None:
    if turn.decision.kind != "partner":
        return None
    ranks = [card.rank for card in turn.view.cards]
    shown = {pick: turn.table.cards(seat)[0].rank for seat, pick in turn.decision.seats.items()}
    return max(shown, key=lambda pick: (appeal(game, shown[pick], ranks), shown[pick]))


@card_rule("Keep the three cards that make the best hand, and turn up the lowest first.")
def keep_the_best_three(game: PickAPartner, turn: Turn) -> str | None:
    if turn.decision.kind != "keep":
        return None
    pool = turn.decision.cards
    return pool[min(card for card in best_left(game, turn).cards if card in pool)]


@card_rule("With {strong} or better, {bet_once}.")
def bet_a_big_hand(game: PickAPartner, turn: Turn) -> str | None:
    return bet_once(turn) if holds(game, turn, strong(game)) else None


@card_rule("Check or call with {decent} or better{unless_dear}. Otherwise check or fold.")
def call_or_fold(game: PickAPartner, turn: Turn) -> str | None:
    call = holds(game, turn, decent(game)) and call_if_cheap(game, turn)
    return call or give_up.choose(game, turn)


def strong(game: PickAPartner) -> str:
    if game.has_wilds:
        return "full house" if game.limit == "fixed" else "four of a kind"
    return "straight" if game.limit == "fixed" else "full house"


def decent(game: PickAPartner) -> str:
    return "straight" if game.has_wilds else "three of a kind"


def holds(game: PickAPartner, turn: Turn, least: str) -> bool:
    return at_least(category(game.claim(turn.table, turn.seat).strength), least)


CARD = CardRules(
    (show_your_best, pick_a_match, keep_the_best_three, bet_a_big_hand, call_or_fold),
    GivesUp(chips=3.4, margin=0.8),
    facts=lambda game: {"strong": a_hand(strong(game)), "decent": a_hand(decent(game))},
)
BOT = Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)
