"""Pick a Partner by rule of thumb."""

from collections.abc import Sequence
from typing import Any

from kit.cards import Card, known
from kit.games.pick_a_partner.rules import PickAPartner, team_hand
from kit.hands import Hand
from kit.strategy.sizing import hand_score, logistic
from kit.strategy.turn import Turn

STYLES = {"Steady": "shows its best card, picks the highest, and bets a good team hand"}


def choose(game: PickAPartner, turn: Turn) -> str:
    table, decision, own = turn.table, turn.decision, turn.view.cards
    if decision.kind == "show":
        ranks = [card.rank for card in own]
        return decision.cards[max(own, key=lambda card: (ranks.count(card.rank), card))]
    if decision.kind == "partner":
        ranks, shown = [card.rank for card in own], {s: table.cards(s)[0] for s in decision.seats}
        return decision.seats[max(shown, key=lambda s: (ranks.count(shown[s].rank), shown[s].rank))]
    best = best_left(game, turn).cards  # the card that gives least away is turned first
    return next(decision.cards[card] for card in reversed(best) if card in decision.cards)


def best_left(game: PickAPartner, turn: Turn, *keeping: Card) -> Hand:
    """The best hand that a picker can still make from the pool, if it keeps these cards too."""
    shown = [turn.table.cards(seat)[0] for seat in game.team_of(turn.table, turn.seat)]
    kept = [card for card in known(turn.table.board) if card not in turn.decision.cards]
    free = [card for card in turn.decision.cards if card not in keeping]
    return team_hand([*shown, *kept, *keeping], free)


def guess_share(game: PickAPartner, turn: Turn) -> float:
    made = hand_score(game.claim(turn.table, turn.seat).strength)
    partners = len(turn.table.live) - len(turn.rivals)
    teams = {game.team_of(turn.table, seat) for seat in turn.rivals}
    showing = [turn.table.showing(c for s in team for c in turn.table.cards(s)) for team in teams]
    chance = 1.0
    for cards in showing:
        chance *= logistic(lead_over(made, cards), 1)
    return chance / partners


def lead_over(made: Any, showing: Sequence[Card]) -> Any:
    """A hand's lead, in log-odds, over a team that shows these cards."""
    return (made - 3.2 - (len(showing) - len({card.rank for card in showing}))) / 1.5
