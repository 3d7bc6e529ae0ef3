"""How the steady player sizes up a hand: at a glance, without working out the odds."""

from collections.abc import Sequence
from functools import singledispatch
from math import exp

from kit.bots.turn import Turn
from kit.cards import ACE, Card, known
from kit.engine.game import Game
from kit.games import bingo, red_and_black
from kit.games.pick_a_partner import PickAPartner
from kit.games.slot_machine import SlotMachine
from kit.hands import CATEGORIES, Low, ace_low, best_hand
from kit.poker.declaring import HALVES


@singledispatch
def prospects(game: Game, turn: Turn) -> float:
    """A rough guess at the seat's share of the pot. By default, the hand is taken for poker."""
    cards = (turn.view.cards + turn.view.board)[:9]
    if len(cards) < 5:
        return beats(turn, promise(cards) - 0.15 * len(cards) - 0.4, spread=0.6)
    return beats(turn, level(best_hand(cards).value) - 0.45 * len(cards) + 1.3, spread=0.6)


@prospects.register
def _(game: SlotMachine, turn: Turn) -> float:
    table, lines = turn.table, game.turned_lines(turn.table).values()
    naturals = [card for card in turn.view.cards if card.rank != game.wild_rank]
    wilds = min(4 - len(naturals), 2)
    if not lines:
        return beats(turn, 2 * wilds + promise(naturals) - 1.2, spread=2)
    boards = [[card.rank for card in known(table.board[p] for p in line)] for line in lines]
    # Wilds and pairs in the square lift everybody's hand.
    lift = max(1.3 * sum(r == game.wild_rank for r in b) + 0.6 * (3 - len(set(b))) for b in boards)
    par = 1.4 + 0.2 * min(len(lines), 6) + 0.9 * (game.wild is not None) + lift
    hidden = table.board.count(None)
    lead = level(game.claim(table, turn.seat).strength) - par + wilds * hidden / 6
    high = beats(turn, lead, spread=0.9 + hidden / 6)
    if not game.hi_lo:
        return high
    low = game.claim(table, turn.seat, Low).hand
    top = ace_low(low.ranks[0]) if low and len(set(low.ranks)) == 5 else 14
    return (high + beats(turn, 8.5 + hidden / 2 - top, spread=1 + hidden / 3)) / 2


@prospects.register
def _(game: PickAPartner, turn: Turn) -> float:
    made = level(game.claim(turn.table, turn.seat).strength)
    partners = len(turn.table.live) - len(turn.rivals)
    teams = {game.team_of(turn.table, seat) for seat in turn.rivals}
    showing = [turn.table.showing(c for s in team for c in turn.table.cards(s)) for team in teams]
    chance = 1.0
    for cards in showing:
        chance *= likely(made - 3.2 - (len(cards) - len({c.rank for c in cards})), spread=1.5)
    return chance / partners


@prospects.register(bingo.Bingo)
@prospects.register(red_and_black.RedAndBlack)
def _(game: bingo.Bingo | red_and_black.RedAndBlack, turn: Turn) -> float:
    declared = turn.table.seats[turn.seat].declared
    chances = half_chances(game, turn)
    if declared == "pig":
        return chances["high"] * chances["low"]
    # Now and then nobody wants the other half.
    return chances.get(declared, max(chances.values())) * (1 + 0.3 ** len(turn.rivals)) / 2


def half_chances(game: bingo.Bingo | red_and_black.RedAndBlack, turn: Turn) -> dict[str, float]:
    """For each half, the chance of beating all who may want it, judging by what they show."""
    table, chances = turn.table, dict.fromkeys(HALVES, 1.0)
    for half, sign in zip(HALVES, (1, -1), strict=True):
        mine = game.half_claim(table, turn.seat, half).strength
        for rival in turn.rivals:
            if table.seats[rival].declared not in ("", half, "pig"):
                continue
            if isinstance(game, bingo.Bingo):
                to_come = len(table.board) - len(turn.view.board)
                theirs, spread = sign * 7 * len(table.seats[rival].cards), 3 + to_come
            else:
                hidden = 6 - len(table.cards(rival) + turn.view.board)
                theirs = game.half_claim(table, rival, half).strength + 5 * (hidden == 1)
                spread = 2 + hidden
            chances[half] *= likely(mine - theirs, spread)
    return chances


def level(value: int) -> float:
    """A hand's category as a number, from 0 for high card; a high pair is nearly 2."""
    floor = 0
    for number, ceiling in enumerate(map(int, CATEGORIES.values())):
        if value <= ceiling:
            return number + (value - floor - 1) / (ceiling - floor)
        floor = ceiling
    return len(CATEGORIES)


def promise(cards: Sequence[Card]) -> float:
    """A level for fewer than five cards, from their pairs and their height."""
    ranks = [card.rank for card in cards]
    return len(ranks) - len(set(ranks)) + max(ranks, default=ACE) / 13


def likely(lead: float, spread: float) -> float:
    """The chance that a lead holds up: a half at no lead, and about 3 in 4 at one spread."""
    return 1 / (1 + exp(-lead / spread))


def beats(turn: Turn, lead: float, spread: float) -> float:
    """The chance that a lead over a typical hand holds up against every rival."""
    chance = likely(lead, spread)
    # Beating one rival is a sign of a good hand, so each further one counts for less.
    return chance / (chance + (1 - chance) * float(len(turn.rivals) ** 1.3))
