"""The coach's words for Bingo."""

from statistics import fmean

from kit.cards import Card, labels, rank_plural
from kit.coach.reasons.halves import Rival, Span, Totals, totals_case
from kit.coach.reasons.hands import improving, unseen
from kit.coach.reasons.others import who
from kit.coach.reasons.reason import Case, Reason
from kit.coach.weighing import Weighing
from kit.engine.steps import Spotlight
from kit.games.bingo.rules import Bingo, dead_ranks, values
from kit.poker.declaring import HALVES
from kit.strategy.turn import Turn
from kit.words import counted, counted_in_words, listed, to_whole


def make_case(game: Bingo, turn: Turn, weighing: Weighing) -> Case:
    table, own = turn.table, turn.view.cards
    dead, calls = dead_ranks(turn.view.board), table.board.count(None)
    deck = [card for card in unseen(table) if card.rank not in dead]
    highs, lows = (sorted(values(deck, half)) for half in HALVES)
    usual = to_whole(fmean(highs + lows))
    held = {seat: len(table.seats[seat].cards) for seat in turn.rivals}
    rivals = {
        seat: Rival(
            Span(usual * count, usual * count),
            at_best=Span(sum(highs[-count:]), sum(lows[:count])),
            at_worst=Span(sum(highs[:count]), sum(lows[-count:])),
        )
        for seat, count in held.items()
    }
    mine = Span(*(sum(values(own, half)) for half in HALVES))
    look = "Add up your cards, and count how many each of the others still holds."
    ranks = {card.rank for card in own}
    near = len(ranks) <= min(2, calls) and ranks <= {card.rank for card in deck}
    totals = Totals(
        mine,
        rivals,
        may_change=calls > 0,
        written=str,
        look=Reason("look", look, Spotlight(tuple(held), own)),
        cards=_total(own, mine).then(_to_come(own, deck, calls)),
        showing=lambda seats: _counts(turn, {seat: held[seat] for seat in seats}, usual),
        hope=f"{counted_in_words(len(ranks), 'rank')} from bingo" if near else "",
    )
    return totals_case(turn, weighing, totals)


def _total(own: tuple[Card, ...], mine: Span) -> Reason:
    total = f"{mine.low} for low or {mine.high} for high" if mine.low < mine.high else mine.low
    text = f"You hold {labels(own)}, a total of {total}."
    return Reason("cards", text, Spotlight(cards=own), mine._asdict())


def _to_come(own: tuple[Card, ...], deck: list[Card], calls: int) -> Reason:
    """How the total may fall, and what a bingo would take."""
    if not calls:
        return Reason("cards", "No more ranks will die, so that is final.", facts={"calls": 0})
    ranks = sorted({card.rank for card in own}, reverse=True)
    killers = [card for card in deck if card.rank in ranks]
    left = f"{counted(calls, 'more rank')} to go"
    text = f"With {left}, a bingo is out of reach."
    if len(ranks) <= calls and len({card.rank for card in killers}) == len(ranks):
        die = {1: "die", 2: "both die"}.get(len(ranks), "all die")
        text = f"You get a bingo if {listed(map(rank_plural, ranks))} {die}, with {left}."
    bingo = Reason("cards", text, facts={"calls": calls})
    if not killers:
        return bingo
    if not ranks[1:]:
        return bingo.then(improving(killers, deck, "{} would do it"))
    falls = "{} would cut that (good for low, bad for high)"
    return improving(killers, deck, falls).then(bingo)


def _counts(turn: Turn, held: dict[int, int], usual: int) -> Reason:
    table = turn.table
    few, many = min(held, key=held.__getitem__), max(held, key=held.__getitem__)
    least, most = held[few], held[many]
    if least < most:
        text = f"{table.name(many)} holds {most} cards and {table.name(few)} only {least}."
        totals = f"totals from about {usual * least} to {usual * most}"
    else:
        they = f"{who(turn, list(held))} {'each hold' if len(held) > 1 else 'holds'}"
        text, totals = f"{they} {counted(most, 'card')}.", f"a total of about {usual * most}"
    text += f" At about {usual} points a card, expect {totals}."
    seats = (few, many) if least < most else tuple(held)
    thrown = table.showing(card for seat in seats for card in table.seats[seat].discards)
    facts = {"held": held, "a_card": usual, "expected": (usual * least, usual * most)}
    return Reason("others", text, Spotlight(seats, thrown), facts)
