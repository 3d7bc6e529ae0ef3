"""How the bots play Pick a Partner, and its strategy card."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

from kit.bots.card import (
    CardRules,
    Gap,
    a_hand,
    at_least,
    call_if_cheap,
    card_rule,
    careful_rivals,
    check_or_call,
    give_up,
    has_bet,
    keep_raising,
    pot_pays,
)
from kit.coach.strategy import Turn, hand_score, logistic
from kit.engine.cards import Card, known
from kit.engine.hands import CATEGORIES, Hand, category
from kit.games.pick_a_partner.rules import PickAPartner, team_hand
from kit.parts import Strategy

STYLES = {"Steady": "shows its best card, picks the highest, and bets a good team hand"}


def choose(game: PickAPartner, turn: Turn) -> str:
    """Show and pick what goes best with the hand, and turn first the card that gives least away."""
    if turn.decision.kind == "show":
        return turn.decision.cards[best_match(game, turn, turn.view.cards)]
    if choice := pick_a_match.choose(game, turn):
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


def best_match(game: PickAPartner, turn: Turn, cards: Sequence[Card]) -> Card:
    ranks = [card.rank for card in turn.view.cards]
    return max(cards, key=lambda card: (appeal(game, card.rank, ranks), card))


@card_rule(
    "Show [if wild_ranks:a wild card, or else ]the rank that you hold most of, the higher of two "
    "pairs. With no pair, show the middle one of your three closest ranks."
)
def show_your_best(game: PickAPartner, turn: Turn) -> str | None:
    if turn.decision.kind != "show":
        return None
    mine, ranks = sorted(turn.view.cards), {card.rank for card in turn.view.cards}
    if len(ranks) < 5 or game.wild_rank in ranks:
        return turn.decision.cards[best_match(game, turn, mine)]
    middle = min((1, 2, 3), key=lambda place: mine[place + 1].rank - mine[place - 1].rank)
    return turn.decision.cards[mine[middle]]


@card_rule(
    "Pick the player whose card [if wild_ranks:is wild, or else ]matches most of yours, "
    "or the highest if that is a tie."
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


@card_rule(
    "With {strong} or better, {keep_raising}. Until another team bets, {good} is enough. Ignore "
    "a player who bets with anything."
)
def bet_a_big_hand(game: PickAPartner, turn: Turn) -> str | None:
    least = bars(game).strong if has_been_bet_at(turn) else bars(game).good
    return keep_raising(game, turn) if holds(game, turn, least) else None


@card_rule(
    "With {fair} or better, check or call until another team bets, or if the pot is {odds:word} "
    "times the price{unless_dear}. Otherwise check or fold, but never fold a hand that can't lose."
)
def call_or_fold(game: PickAPartner, turn: Turn) -> str | None:
    is_worth_it = not has_been_bet_at(turn) or pot_pays(turn, bars(game).odds)
    if is_worth_it and holds(game, turn, bars(game).fair) and (call := call_if_cheap(game, turn)):
        return call
    is_sure = turn.decision.to_call and not can_lose(game, turn)
    return check_or_call(turn) if is_sure else give_up.choose(game, turn)


class Bars(NamedTuple):
    """What is worth playing. Wilds make bigger hands, and big bets call for them."""

    strong: str
    good: str
    fair: str
    odds: int


def bars(game: PickAPartner) -> Bars:
    if game.limit == "fixed":
        if game.has_wilds:
            return Bars("four of a kind", "full house", "straight", 10)
        return Bars("flush", "three of a kind", "two pair", 10)
    if game.has_wilds:
        return Bars("straight flush", "four of a kind", "full house", 4)
    return Bars("full house", "straight", "three of a kind", 4)


def has_been_bet_at(turn: Turn) -> bool:
    """Whether a careful player of another team has bet or raised in this hand."""
    return has_bet(careful_rivals(turn), turn.view.this_hand)


def can_lose(game: PickAPartner, turn: Turn) -> bool:
    """Whether any unseen cards would give another team a better hand."""
    table, mine = turn.table, game.claim(turn.table, turn.seat).strength
    unseen = table.unseen[::-1]
    for team in {game.team_of(table, rival) for rival in turn.rivals}:
        shown = [card for seat in team for card in table.cards(seat)]
        for hidden in combinations(unseen, 5 - len(shown)):
            if team_hand(shown, hidden, game.wild_rank).value > mine:
                return True
    return False


def holds(game: PickAPartner, turn: Turn, least: str) -> bool:
    return at_least(category(game.claim(turn.table, turn.seat).strength), least)


CARD = CardRules(
    (show_your_best, pick_a_match, keep_the_best_three, bet_a_big_hand, call_or_fold),
    edge=Gap(3.3, 0.7),
    gives_up=Gap(0.9, 0.37),
    facts=lambda game: {
        name: a_hand(bar) if bar in CATEGORIES else bar
        for name, bar in bars(game)._asdict().items()
    },
)
BOT = Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)
