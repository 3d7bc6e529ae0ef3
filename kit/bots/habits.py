"""The steady player's rules of thumb: what a sensible person does without working out odds."""

from functools import singledispatch
from itertools import combinations
from math import sqrt

from kit.bots.prospects import half_chances, level, prospects
from kit.bots.turn import Turn
from kit.cards import Card, known
from kit.engine.game import Game
from kit.engine.table import Table
from kit.games import bingo, iron_cross, red_and_black
from kit.games.pick_a_partner import PickAPartner
from kit.games.screw_your_neighbor import ScrewYourNeighbor
from kit.hands import CATEGORIES, Hand, best_hand, best_of
from kit.poker.declaring import HALVES


@singledispatch
def habit(game: Game, turn: Turn) -> str:
    """The steady choice. Asked something that it has no rule for, it takes the first option."""
    if turn.decision.kind == "bet":
        return wager(turn, prospects(game, turn))
    return next((option for option in turn.decision.options if option != "fold"), "fold")


def wager(turn: Turn, share: float) -> str:
    """Bet when well above a fair share of the pot, and call when the share covers the price."""
    table, cost = turn.table, turn.decision.to_call
    total = table.seats[turn.seat].bet + cost
    yet_to_call = sum(table.seats[seat].bet < total for seat in table.live) - 1
    fair, price = 1 / len(table.live), cost / (table.pot + cost + cost * yet_to_call / 2 or 1)
    most = 1 / (len(table.live) - len(turn.rivals))
    lead = (share - fair) / (most - fair)
    raised = bool(cost and table.seats[turn.seat].bet)
    if turn.decision.sizes and lead > (0.75 if raised else 0.5 if cost else 0.15):
        return turn.bet(table.pot // 2)
    return turn.decision.options[0] if share >= price * (0.3 + 2 * price) else "fold"


@habit.register
def _(game: iron_cross.IronCross, turn: Turn) -> str:
    own, (top, left) = turn.view.cards, turn.view.board
    row, column, knowns = (best_hand(own + up).value for up in [(left,), (top,), (top, left)])
    ranks = {card.rank for card in own}
    if knowns > CATEGORIES["three of a kind"] or int(level(knowns)) > level(max(row, column)):
        line, made = "knowns", level(knowns) - (0.7 if top.rank == left.rank else 0.4)
    elif ranks & {top.rank, left.rank} or max(row, column) > CATEGORIES["three of a kind"]:
        line, made = "row" if row > column else "column", level(max(row, column))
    else:
        line, made = "unknowns", level(min(row, column)) + 0.3
    staying = sum(bool(turn.table.seats[seat].declared) for seat in turn.rivals)
    bar = stay_bar(game, turn.table, staying, len(turn.rivals) - staying)
    return line if made >= bar or "fold" not in turn.decision.options else "fold"


def stay_bar(game: iron_cross.IronCross, table: Table, staying: int, to_speak: int) -> float:
    """The level worth staying in on: higher in a crowd, and lower when losing is cheap."""
    risk = game.payment(table) / table.pot / (2 if table.final else 1)
    return 0.4 * sqrt(2 * staying + to_speak) + 0.6 * risk - 0.05


@habit.register(bingo.Bingo)
@habit.register(red_and_black.RedAndBlack)
def _(game: bingo.Bingo | red_and_black.RedAndBlack, turn: Turn) -> str:
    if turn.decision.kind == "bet":
        return wager(turn, prospects(game, turn))
    chances = half_chances(game, turn)
    if "pig" in turn.decision.options and min(chances.values()) > 0.85:
        return "pig"
    return max(HALVES, key=lambda half: chances[half])


@habit.register
def _(game: PickAPartner, turn: Turn) -> str:
    table, decision, own = turn.table, turn.decision, turn.view.cards
    if decision.kind == "show":
        ranks = [card.rank for card in own]
        return decision.cards[max(own, key=lambda card: (ranks.count(card.rank), card))]
    if decision.kind == "partner":
        ranks, shown = [card.rank for card in own], {s: table.cards(s)[0] for s in decision.seats}
        return decision.seats[max(shown, key=lambda s: (ranks.count(shown[s].rank), shown[s].rank))]
    if decision.kind == "keep":  # the card that gives least away is turned first
        best = team_hand(game, turn).cards
        return next(decision.cards[card] for card in reversed(best) if card in decision.cards)
    return wager(turn, prospects(game, turn))


def team_hand(game: PickAPartner, turn: Turn, *keeping: Card) -> Hand:
    """The best hand that a picker can still make from the pool, if it keeps these cards too."""
    shown = [turn.table.cards(seat)[0] for seat in game.team_of(turn.table, turn.seat)]
    kept = [card for card in known(turn.table.board) if card not in turn.decision.cards]
    fixed = (*shown, *kept, *keeping)
    free = [card for card in turn.decision.cards if card not in keeping]
    return best_of(Hand, [fixed + more for more in combinations(free, 5 - len(fixed))])


@habit.register
def _(game: ScrewYourNeighbor, turn: Turn) -> str:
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
