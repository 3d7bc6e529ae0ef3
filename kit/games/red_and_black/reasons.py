"""The coach's words for Red and Black."""

from functools import partial

from kit.cards import Card
from kit.coach.reasons.halves import Rival, Span, Totals, totals_case
from kit.coach.reasons.hands import unseen
from kit.coach.reasons.others import who
from kit.coach.reasons.reason import Case, Reason
from kit.coach.weighing import Weighing
from kit.engine.steps import Spotlight
from kit.games.red_and_black.rules import RedAndBlack, best_five, showing, total, value
from kit.poker.declaring import HALVES
from kit.strategy.turn import Turn
from kit.words import counted, signed


def make_case(game: RedAndBlack, turn: Turn, weighing: Weighing) -> Case:
    table, board, deck = turn.table, turn.view.board, unseen(turn.table)
    own, reddest, blackest = turn.view.cards + board, max(deck, key=value), min(deck, key=value)
    rivals = {}
    for seat in turn.rivals:
        cards = table.cards(seat) + board
        top, bottom = _span((*cards, reddest)), _span((*cards, blackest))
        rivals[seat] = Rival(_guess(cards), Span(top.high, bottom.low), Span(bottom.high, top.low))
    to_come = game.hand_size + len(game.layout.places) - len(own)
    look = "Add your red cards, take away your black ones, and compare what the others show."
    totals = Totals(
        _span(own),
        rivals,
        may_change=to_come > 0,
        written=signed,
        look=Reason("look", look, Spotlight(tuple(rivals), own)),
        cards=_total(own).then(_to_come(deck, to_come)),
        showing=partial(_showing, turn),
    )
    return totals_case(turn, weighing, totals)


def _span(cards: tuple[Card, ...]) -> Span:
    return Span(*(total(best_five(cards, half)) for half in HALVES))


def _guess(cards: tuple[Card, ...]) -> Span:
    """The totals if the hidden card counts nothing."""
    terms = sorted([0, *map(value, cards)])
    return Span(sum(terms[-5:]), sum(terms[:5]))


def _total(own: tuple[Card, ...]) -> Reason:
    mine = _span(own)
    text = f"You have a total of {signed(mine.high)}."
    if mine.low < mine.high:
        text = f"Your best five make {signed(mine.high)} for high, or {signed(mine.low)} for low."
    return Reason("cards", text, Spotlight(cards=own), mine._asdict())


def _to_come(deck: list[Card], to_come: int) -> Reason:
    if not to_come:
        return Reason("cards", "No more cards are coming.", facts={"to_come": 0})
    red = sum(card.is_red for card in deck)
    facts = {"to_come": to_come, "red": red, "black": len(deck) - red}
    colours = f"Of the unseen cards, {red} are red and {len(deck) - red} black."
    text = f"You have {counted(to_come, 'card')} to come, and each can move that by up to 10."
    if to_come == 1:
        text = "The middle card is still to come, and you can leave it out if it doesn't help."
    return Reason("cards", f"{text} {colours}", facts=facts)


def _showing(turn: Turn, seats: list[int]) -> Reason:
    table = turn.table
    shows = {seat: showing(table, seat) for seat in seats}
    top, bottom = max(seats, key=shows.__getitem__), min(seats, key=shows.__getitem__)
    most, least = signed(shows[top]), signed(shows[bottom])
    text = f"{table.name(top)} shows the most, {most}, and {table.name(bottom)} the least, {least}."
    if top == bottom:
        text = f"{who(turn, seats)} {'each show' if seats[1:] else 'shows'} {most}."
    lit = tuple(seats) if top == bottom else (top, bottom)
    light = Spotlight(lit, table.showing(card for seat in lit for card in table.cards(seat)))
    text += " A hidden card can move that by up to 10."
    return Reason("others", text, light, {"shows": {seat: shows[seat] for seat in lit}})
