"""Red and Black: plus and minus, five of six, and what lowest means."""

from collections.abc import Sequence

from kit.cards import ACE, Card, known
from kit.course.drills.asking import Answer, Drill, ask, position
from kit.course.drills.declaring import best_for_half, declaring_drills
from kit.course.drills.dice import Dice, need
from kit.course.drills.played import WINNER
from kit.course.drills.shapes import adding_up
from kit.course.question import Question
from kit.engine.steps import Spotlight
from kit.engine.table import Table
from kit.games.red_and_black.rules import RULES, RedAndBlack, best_five, total, value
from kit.poker.declaring import HALVES
from kit.words import signed


def showdown(game: RedAndBlack, dice: Dice, said: Sequence[str]) -> Table:
    hands = [dice.deal(5) for _ in said]
    return position(game, hands, dice.deal(1), said, dice.pick((12, 24, 36)))


def _stud(game: RedAndBlack, dice: Dice, players: int, up: int) -> Table:
    """The table with this many cards face up in front of each player."""
    table = position(game, [(None, *dice.deal(4)) for _ in range(players)])._replace(board=())
    for seat in table.live:
        table = table.with_seat(seat, cards=table.seats[seat].cards[: up + 1])
    return table


def _sum(cards: Sequence[Card]) -> str:
    return " ".join(signed(value(card)) for card in cards) + f" makes {signed(total(cards))}"


def values(game: RedAndBlack, dice: Dice) -> Question:
    table = _stud(game, dice, 2, 4)
    cards, name = table.cards(0), table.name(0)
    aces = tuple(card for card in cards if card.rank == ACE)
    faces = tuple(card for card in cards if 8 < card.rank < ACE)
    showing, plain = total(cards), sum(card.pips for card in cards)
    need(showing and abs(showing) != plain and dice.case(aces, faces))
    as_ranks = sum((card.rank - 8) * value(card) // 10 for card in faces)
    mistakes = [
        (-showing, "That has the colours backwards: red is plus, and black is minus.", cards),
        (showing + 10 * total(aces), "An ace is always 1 here, never 11.", aces),
        (showing + as_ranks, "Every face card is 10.", faces),
        (plain, "Black cards are taken away, not added.", tuple(c for c in cards if not c.is_red)),
    ]
    sums = [(showing, f"{_sum(cards)}.", cards), *mistakes]
    text = f"What do {name}'s four face-up cards add up to?"
    hints = "Add the red cards, then take away the black.", "An ace is 1, and a face card 10."
    return adding_up(game, table, RULES.values, text, sums, hints, aces + faces, signed)


def lowest(game: RedAndBlack, dice: Dice) -> Question:
    table = showdown(game, dice, dice.mixed(["low", "low", "low", "high"]))
    lows = [seat for seat in table.live if table.seats[seat].declared == "low"]
    nearest = min(lows, key=lambda seat: abs(game.half_claim(table, seat, "low").strength))
    need(abs(game.half_claim(table, nearest, "low").strength) <= 5)
    why = "That is nearest zero, but lowest means furthest below zero."
    hints = "Each leaves out their highest card.", "Think of a thermometer: who is coldest?"
    return best_for_half(game, table, "low", RULES.totals, nearest, why, hints)


def leave_out(game: RedAndBlack, dice: Dice) -> Question:
    half, other = dice.case(HALVES, HALVES[::-1])
    table = showdown(game, dice, [half, other])
    six, name = table.cards(0) + known(table.board), table.name(0)
    best = total(best_five(six, half))
    right: list[Answer] = []
    wrong: list[Answer] = []
    for card in six:
        five = tuple(kept for kept in six if kept != card)
        end = f"the {half}est there is" if total(five) == best else f"but {name} can go {half}er"
        why = f"Without {card.label}, {_sum(five)}, {end}."
        (right if total(five) == best else wrong).append(
            Answer(card.label, why, Spotlight((0,), five))
        )
    colour = "black" if half == "high" else "red"
    hints = "The middle card is one of the six.", f"A big {colour} card hurts most going {half}."
    text = f"{name} goes {half}. Which of the six cards does {name} leave out?"
    return ask(game, table, RULES.totals, text, right=right, wrong=wrong, hints=hints, about=[0])


def totals(game: RedAndBlack, dice: Dice) -> Question:
    half, other = dice.case(HALVES, HALVES[::-1])
    table = showdown(game, dice, [half, other])
    own, name, claim = table.cards(0), table.name(0), game.half_claim(table, 0, half)
    six = own + known(table.board)
    (spare,) = set(six).difference(claim.cards)
    need(total(own) != total(claim.cards))
    readings = [
        (claim.cards, f"Leave out {spare.label}, and {_sum(claim.cards)}."),
        (six, "That adds all six cards. Exactly five play."),
        (own, "That leaves out the middle card, but another hurts more."),
        (best_five(six, other), f"That is best for {other}, but {name} went {half}."),
    ]
    sums = [(total(cards), why, cards) for cards, why in readings]
    text = f"{name} goes {half}. What is {name}'s total?"
    hints = "Use five of the six cards.", f"Leave out {spare.label}."
    return adding_up(game, table, RULES.totals, text, sums, hints, (spare,), signed)


def opening(game: RedAndBlack, dice: Dice) -> Question:
    table = _stud(game, dice, 4, dice.case(2, 3))
    showing = {seat: total(table.cards(seat)) for seat in table.live}
    opener = game.opener(table)
    biggest = max(showing, key=lambda seat: sum(card.pips for card in table.cards(seat)))
    need(opener not in (table.live[0], biggest))
    answers = []
    for seat in table.live:
        end = "which is the most" if seat == opener else "and somebody shows more"
        if seat != opener and showing[seat] == showing[opener]:
            end = "but of equal totals, the one nearer the dealer's left opens"
        why = f"For {table.name(seat)}, {_sum(table.cards(seat))}, {end}."
        answers.append(Answer(table.name(seat), why, Spotlight((seat,), table.cards(seat))))
    hints = (
        "It depends on the cards, not the seats.",
        "Add each player's face-up cards, with signs.",
    )
    text = "Who bets first in this round?"
    return ask(game, table, RULES.stud, text, right=[answers[opener]], wrong=answers, hints=hints)


DRILLS = {
    "values": Drill("Plus and minus", values),
    "leave-out": Drill("Five of six", leave_out),
    "lowest": Drill("The low half", lowest),
    "totals": Drill("Adding up", totals),
    "opening": Drill("Who bets first", opening),
    **declaring_drills(showdown),
    **WINNER,
}
