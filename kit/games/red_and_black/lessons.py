"""What teaches Red and Black: levels, drills, prepared hands, beliefs and exercises."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from kit.engine.betting import HALVES
from kit.engine.cards import ACE, DECK, Card, known, shuffled
from kit.engine.table import Spotlight, Table
from kit.engine.verdict import Claim
from kit.engine.words import signed
from kit.games.red_and_black.rules import RULES, RedAndBlack, best_five, showing, total, value
from kit.parts import Lessons
from kit.teaching.decisions import dealt
from kit.teaching.declaring import (
    best_for_half,
    declare,
    declaring_drills,
    pig,
    totalled,
    two_halves,
)
from kit.teaching.drill_shapes import (
    Answer,
    Drill,
    adding_up,
    ask,
    position,
)
from kit.teaching.drills import WINNER
from kit.teaching.examples import Cases, Event, Sample, Script, deals, first_shown
from kit.teaching.labs import Belief
from kit.teaching.levels import (
    BETTING,
    Level,
    best_player,
    laid,
    say_number,
    tap_every,
    tap_one,
)
from kit.teaching.question import Dice, Mark, Question, need, right, wrong
from kit.teaching.scene import YOU, Scene


def valued(table: Scene) -> Scene:
    """With what each card counts written on it."""
    return table.tagging({card: signed(value(card)) for card in table.cards})


def plus_and_minus(game: RedAndBlack) -> Question:
    hand = Scene.closeup_of(game, laid(game, You="7h Ks Ad 4c Qd"))
    plus = [card for card in hand.held() if value(card) > 0]
    return tap_every(
        "Red cards add to your total, and black cards take away from it. Tap every card that adds.",
        hand,
        hand.held(),
        plus,
        why_not=lambda card: wrong(
            f"{card.label} is black, so it takes away.", hand.tagging({card: signed(value(card))})
        ),
        then=right(
            "A card counts its number. An ace (A) is 1, and J, Q and K are 10.",
            valued(hand).lighting(*plus),
        ),
        hint="Hearts and diamonds are the red ones.",
    )


def add_up(game: RedAndBlack) -> Question:
    hand = Scene.closeup_of(game, laid(game, You="Kd 4s Ah"))
    king, four, ace = cards = hand.held()

    def miscounting(card: Card, worth: int, words: str) -> dict[int, Mark]:
        shown = hand.lighting(card).tagging({**valued(hand).notes.tags, card: f"{signed(worth)}?"})
        return {total(cards) - value(card) + worth: wrong(words, shown)}

    return say_number(
        "An ace (A) counts 1, and J, Q and K count 10. What is your total?",
        hand,
        total(cards),
        traps=miscounting(four, 4, f"That adds {four.label}, but a black card takes away.")
        | miscounting(ace, 11, "That counts the ace as 11. In this game it is always 1.")
        | miscounting(king, 13, "That counts the king as 13, but it is 10."),
        then=right(
            "A total far above zero is good, and so is one far below it.",
            valued(hand).noting({YOU: f"total {signed(total(cards))}"}),
        ),
        hint="Add the two red cards, and take away the black one.",
        spell=signed,
    )


def who_opens(game: RedAndBlack) -> Question:
    table = laid(game, Ann="?? Ks Qc", Ben="?? 5h 3d", Cleo="?? 9d 6s")
    claims = {
        table.name(seat): Claim(shown, signed(shown), cards=table.cards(seat))
        for seat in table.live
        for shown in [showing(table, seat)]
    }
    return best_player(
        "You get one card face down, then four face up, one at a time. After each, the highest "
        "total showing bets first: tap that player.",
        valued(Scene.closeup_of(game, table)),
        claims,
        why_not="{who} shows {hand}, and somebody shows more.",
        then="{who} shows {hand}. The face-down card stays secret until the end.",
        hint="Add up each player's two face-up cards.",
    )


def drop_one(game: RedAndBlack) -> Question:
    six = Scene.closeup_of(game, laid(game, Shared="8d", You="Ah Kd 2c 9s 6h"))
    best = total(best_five(six.cards, "high"))

    def judge(card: Card) -> Mark:
        five = [other for other in six.cards if other != card]
        made = signed(total(five))
        shown = valued(six).but(struck=frozenset([card])).noting({YOU: f"total {made}"})
        if total(five) == best:
            return right(f"That leaves {made}. To go low, you would drop the biggest red.", shown)
        return wrong(
            f"Without {card.label} you have {made}. Another card lowers your total more.", shown
        )

    return tap_one(
        "Last comes a shared card, but only five of your six count. You want a high total: tap "
        "the card to leave out.",
        six,
        six.cards,
        judge,
        hint="Which black card takes away the most?",
    )


def the_lowest(game: RedAndBlack) -> Question:
    table = laid(
        game, Ann="5h 5s 3d 2c Ac: low", Ben="Ks 9c 4h 2s 3h: low", Cleo="8s 6d 4c 7h 6c: low"
    )
    claims = {table.name(seat): game.half_claim(table, seat, "low") for seat in table.live}
    return best_player(
        "The lowest total wins too, and all three of these players want that half. Tap the lowest.",
        totalled(game, table),
        claims,
        why_not="{who} has {hand}. Lowest means furthest below zero, not nearest to it.",
        then="{who} has {hand}, the furthest below zero.",
        hint="Think of a thermometer: which is the coldest?",
    )


high_and_low = partial(
    two_halves, Ann="Ks 9c 4h 2s 3h: high", Ben="Qh 8d 2c 5h 4s: high", Cleo="8s 6d 4c 7h 6c: low"
)


the_pig = partial(
    pig,
    board="2d",
    Ann="Kh Ks 3d 2c 4h: pig",
    Ben="9h 7d 2h 3s 4s: high",
    Cleo="6h 5s 4d 3c Ah: low",
)


def your_move(game: RedAndBlack) -> Question:
    hands = {"Ann": "Qs Kc 9s 8h Tc", "Ben": "4d 9h 2s Jd 6h", "Cleo": "3h 5c 7d 6s 2c"}
    play = dealt(game, hands, "4s")
    return declare(
        "A real hand, with 4♠ as the shared card. Which way do you declare?",
        play,
        best="low",
        hint="Leave out your one red card, and add up the rest.",
    )


LEVELS = (
    Level("Plus and minus", plus_and_minus),
    Level("Add up", add_up, lambda game: not game.pig),  # to leave room for the pig
    BETTING,
    Level("Who bets first?", who_opens),
    Level("Five of six", drop_one),
    Level("The lowest", the_lowest),
    Level("High and low", high_and_low),
    Level("The pig", the_pig, lambda game: game.pig),
    Level("Your move", your_move),
)


def showdown(game: RedAndBlack, dice: Dice, said: Sequence[str]) -> Table:
    hands = [dice.deal(5) for _ in said]
    return position(game, hands, dice.deal(1), said, pot=dice.pick((12, 24, 36)))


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
    hints = (
        "The middle card is one of the six.",
        f"A big {colour} card is the worst for going {half}.",
    )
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
        (own, "That leaves out the middle card, but it is better to leave out another."),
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


EXAMPLES = (
    Script(
        "Low is below zero",
        "Cleo is nearest to zero, but the low half goes to the most negative total.",
        "9h Kd 7h 3c 5d / Qs 8c 2h Jc 6s / 4d 4s 3h 2c As", "Ad",
        "high, low, low", "reveal", seat=2,
    ),
    Script(
        "Alone in your half",
        "Cleo's total is not very low, but nobody else goes low.",
        "9h Kd 7h 3c 5d / Qh 8d 2h Jd 6s / 4d 4s 3h 2c As", "Ad",
        "high, high, low", "reveal", seat=2,
    ),
    Script(
        "Five must count",
        "Ann would like to drop all three of her black cards, but she may drop only one.",
        "Kh Qd 9c 8s 2c / 2h 3d 4h Ah 5s / Ks Jc 6s 3h 7c", "Ad",
        "high, high, low", "reveal",
    ),
)  # fmt: skip

SAMPLE = Sample(
    "The middle is the one card that everybody shares.",
    {"Kh 9d 7h 2s Ad": "high", "Qs 10c 6s 3h 4c": "low", "5h 5s 3d 2c 8c": "low"},
    "6d",
    "24",
)

BELIEFS = (
    Belief(
        "The spread of totals",
        "Red and black cancel each other. You always end up near zero.",
        "How are totals spread?",
        2,
        "You never fold, and you leave out whichever of your six cards you like.",
        "Spread",
    ),
    Belief(
        "Good enough",
        "Twenty is good enough to win.",
        "How good must a hand be?",
        4,
        "You go high, and a tie counts as a win; low works the same way. Nobody folds, and "
        "the others go whichever way takes them further from zero.",
        "GoodEnough",
    ),
)


def card_value() -> Cases:
    return (((card,), value(card)) for card in shuffled(DECK, 1, 0))


def lowest_total() -> Cases:
    return (((list(map(value, six)),), total(best_five(six, "low"))) for (six,) in deals(6))


EXERCISES = (card_value, lowest_total)
EVENTS = (
    Event("A first face-up card is red", Fraction(26, 52), first_shown(lambda card: card.is_red)),
    Event("It counts ten", Fraction(16, 52), first_shown(lambda card: card.pips == 10)),
)
LESSONS = Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)
