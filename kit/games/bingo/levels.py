"""Bingo, an idea at a time."""

from kit.cards import Card, known, rank_plural, read_cards
from kit.course.decisions import dealt
from kit.course.levels.declaring import declare, pig, two_halves
from kit.course.levels.playing import BETTING
from kit.course.levels.puzzle import Level, laid, say_number, tap_every, tap_one
from kit.course.levels.shapes import who_is_paid
from kit.course.question import Mark, Question, right, wrong
from kit.course.scene import YOU, Scene
from kit.engine.table import Seat
from kit.games.bingo.rules import Bingo, dead_cards, dead_ranks, values


def throw_away(game: Bingo) -> Question:
    table = laid(game, "8d ?? ?? ?? ?? ?? ??", You="8s Kd 3h 8c Ad")
    (called,) = known(table.board)
    hand = Scene.closeup(
        Seat("The dealer turns up", cards=(called,)), Seat(YOU, cards=table.cards(0))
    )
    gone = dead_cards(hand.held(), dead_ranks(table.board))
    return tap_every(
        "The aim is to run out of cards. When the dealer turns one up, throw away every card of "
        "yours with the same rank (number or letter): tap them.",
        hand,
        hand.held(),
        gone,
        why_not=lambda card: wrong(
            f"Only {rank_plural(called.rank)} go, red or black. You keep {card.label}.",
            hand.lighting(called),
        ),
        then=right(
            f"Both go, face up. {rank_plural(called.rank).capitalize()} are now “dead” for "
            "everyone.",
            hand.lighting(called).but(struck=frozenset(gone)),
        ),
        hint="You hold more than one eight.",
    )


def a_repeat(game: Bingo) -> Question:
    centre = Scene.closeup_of(game, laid(game, "8d Ks 4h Kd ?? ?? ??"))
    turned, (fresh,) = known(centre.table.board), read_cards("Jc")

    def judge(card: Card) -> Mark:
        earlier = turned[: turned.index(card)]
        if card.rank in dead_ranks(earlier):
            board = tuple(fresh if slot == card else slot for slot in centre.table.board)
            words = f"{fresh.label} takes its place. Players bet after each of the seven new ranks."
            return right(words, centre.with_board(board).lighting(fresh))
        words = f"When {card.label} turned up, no other {rank_plural(card.rank)} had. It stays."
        return wrong(words, centre.lighting(*earlier, card))

    return tap_one(
        "Seven cards turn up, one at a time from the left. If a rank comes again, the new card is "
        "replaced from the deck: tap the one that must go.",
        centre,
        turned,
        judge,
        hint="Two cards have the same letter. Which of them came second?",
    )


def run_out(game: Bingo) -> Question:
    table = laid(game, "Qs", Ann="5d", Ben="Qh Qc", Cleo="Qd: fold")
    players = Scene.closeup_of(game, table)
    return who_is_paid(
        "Whoever runs out of cards first wins on the spot, unless they have folded (given up). "
        "A queen (Q) turns up: tap the winner.",
        players,
        game.settle(table),
        why_not={
            "Ann": "Ann is down to one card, but it isn't a queen, so she keeps it.",
            "Cleo": "Cleo's last card is a queen, but she has folded, so she can't win.",
        },
        then="Ben throws away both queens at once, and has none left. Bingo!",
        hint="Who is still playing, and holds nothing but queens?",
    )


def add_up(game: Bingo) -> Question:
    table = laid(game, You="Ks 6d Ah")
    hand, cards = Scene.closeup_of(game, table), table.cards(0)
    low, high = values(cards, "low"), values(cards, "high")

    def counting(terms: list[int]) -> Scene:
        return hand.tagging(dict(zip(cards, map(str, terms), strict=True)))

    by_order = [13, *low[1:]]
    return say_number(
        "If nobody runs out, add up your cards: J, Q and K count 10, and an ace (A) is 1 or 11, "
        "as you like. What is your lowest total?",
        hand,
        sum(low),
        traps={
            sum(high): wrong("That counts the ace as 11. It can be less.", counting(high)),
            sum(by_order): wrong("That counts the king as 13, but it is 10.", counting(by_order)),
            sum(low[:2]): wrong("That leaves out the ace.", counting([*low[:2], 0])),
        },
        then=right(
            f"{' + '.join(map(str, low))} is {sum(low)}. With the ace as 11, the same cards make "
            f"{sum(high)}.",
            counting(low),
        ),
        hint="Count the ace as 1.",
    )


def high_and_low(game: Bingo) -> Question:
    return two_halves(game, laid(game, Ann="2s 3d: high", Ben="Kh 9c: high", Cleo="4h 5s: low"))


def the_pig(game: Bingo) -> Question:
    return pig(game, laid(game, Ann="As Ad: pig", Ben="Kh Qc 2d: high", Cleo="4h 3s: low"))


def your_move(game: Bingo) -> Question:
    hands = {"Ann": "Ks Qh Jd Kc 4s", "Ben": "2h 5d 8c 9s 3d", "Cleo": "Th 6s 7d 8h 4c"}
    play = dealt(game, hands, "4d 8s 9h 5c 7s 3h Ac")
    return declare(
        "A real hand: seven ranks are dead, and nobody has run out. Which way do you declare?",
        play,
        best="high",
        hint="Each of your cards counts 10. Is that high or low?",
    )


LEVELS = (
    Level("Throw it away", throw_away),
    Level("A repeat", a_repeat),
    Level("Bingo!", run_out),
    BETTING,
    Level("Add up", add_up),
    Level("High and low", high_and_low),
    Level("The pig", the_pig),
    Level("Your move", your_move),
)
