"""Screw Your Neighbor, an idea at a time. Players sit in the order of their turns."""

from kit.cards import Card, known
from kit.course.decisions import dealt
from kit.course.levels.playing import decide
from kit.course.levels.puzzle import Level, laid, tap_one
from kit.course.levels.shapes import who_is_paid
from kit.course.question import Mark, Question, right, wrong
from kit.course.scene import YOU, Scene
from kit.engine.table import Seat, Table
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.words import counted

THE_DECK = "The deck"
IN_TURN = "← Turns go to the left"


def players(game: ScrewYourNeighbor, table: Table, *hidden: str) -> Scene:
    """Everyone in a row, and then the deck if it is in play. The `hidden` lie face down."""
    row = Scene.closeup_of(game, table, IN_TURN).with_board(())
    if table.board:
        row = row.with_seats((*row.table.seats, Seat(THE_DECK, cards=table.board)))
    return row.but(face_down=frozenset(card for name in hidden for card in row.held(name)))


def lowest_pays(game: ScrewYourNeighbor) -> Question:
    table = laid(game, Ann="9d", Ben="As", Cleo="4h", Dev="Qc")
    return who_is_paid(
        "Everyone gets one card, and the lowest pays a chip. Cards run [if ace_low:A, ]2 up "
        "to 10, J, Q, K[unless ace_low:, A]: tap who pays.",
        players(game, table).but(heading=""),
        game.settle(table),
        why_not={
            "Ann": "Ann has a nine, and somebody is lower.",
            "Ben": "An ace is the highest card here, so Ben is safe.",
            "Cleo": "A four is low, but here an ace counts as 1.",
            "Dev": "A queen is above every number, so Dev is safe.",
        },
        then=f"Everyone starts with {counted(game.lives)}, and is out when they have none. The "
        "last one left wins.",
        hint="The ace (A) is the [if ace_low:lowest][unless ace_low:highest] card of all.",
        paying=True,
    )


def swap(game: ScrewYourNeighbor) -> Question:
    table = laid(game, Ann="Td", You="3s", Ben="9h", Cleo="6c")
    row = players(game, table, "Ann", "Ben", "Cleo")

    def judge(name: str) -> Mark:
        seat = row.names.index(name)
        if seat == row.names.index(YOU) + 1:
            swapped = players(game, game.swapped(table, 1, seat, False), "Ann", "Cleo")
            words = f"You get {table.cards(seat)[0].label}, and {name} is stuck with your three."
            return right(f"{words} Now it is his turn.", swapped.lighting(YOU, name))
        where = "is on your right" if seat == 0 else "is two places to your left"
        return wrong(f"{name} {where}. Swap with your neighbor on the left.", row.lighting(YOU))

    return tap_one(
        "On your turn, keep your card, or swap it unseen with the player on your left. Your three "
        "is low: tap the player to swap with.",
        row,
        ["Ann", "Ben", "Cleo"],
        judge,
        hint="Who sits next to you, where the arrow points?",
    )


def kings_block(game: ScrewYourNeighbor) -> Question:
    table = laid(game, Ann="Ah", Ben="Qs", Cleo="Kd", Dev="2c")
    row = players(game, table).but(heading="")

    def judge(name: str) -> Mark:
        seat = row.names.index(name)
        (card,) = table.cards(seat)
        if game.may_block(table, seat):
            words = f"{name} shows the king, and whoever asked is stuck with their own card."
            return right(words, row.lighting(card).noting({name: "blocks"}))
        higher = game.height(card) > game.height(table.cards(2)[0])
        words = "An ace is higher than a king, but" if higher else f"{card.label} is no king, so"
        return wrong(f"{words} {name} must hand it over.", row.noting({name: "must swap"}))

    return tap_one(
        "Only a king (K) can refuse a swap, by being shown. Tap the one player who could refuse.",
        row,
        row.names,
        judge,
        hint="A king is marked K.",
    )


def last_player(game: ScrewYourNeighbor) -> Question:
    table = laid(game, "Kh", Ann="Td", Ben="9h", You="2s")
    row, (top,) = players(game, table, "Ann", "Ben", THE_DECK), known(table.board)

    def judge(name: str) -> Mark:
        if name != THE_DECK:
            words = f"{name}'s turn is over, and a swap never goes back."
            return wrong(words, row.noting({name: "has played"}))
        blocked = game.may_block(table, None)
        words = f"You draw {top.label}. Even a king is yours to keep, if it comes from the deck."
        if blocked:
            words = f"Bad luck: it is {top.label}, and at this table a king on the deck blocks too."
        after = players(game, game.swapped(table, 2, None, blocked), "Ann", "Ben")
        return right(words, after.lighting(top))

    return tap_one(
        "The last player has nobody next, and may take the top of the deck instead. You are last, "
        "with a two: tap what you swap with.",
        row,
        ["Ann", "Ben", THE_DECK],
        judge,
        hint="Ann and Ben have both had their turns.",
    )


def tied_for_lowest(game: ScrewYourNeighbor) -> Question:
    table = laid(game, Ann="Jd", Ben="5s", Cleo="8h", Dev="5d")
    return who_is_paid(
        "After the last turn, everyone shows. All who tie for lowest pay"
        "[if dealer_wins_ties:, except the last player]: tap everyone who pays.",
        players(game, table),
        game.settle(table),
        why_not={
            "Ann": "A jack is above every number, so Ann is safe.",
            "Cleo": "Cleo's eight beats the fives, so she is safe.",
            "Dev": "Dev ties for lowest, but he played last, so a tie costs him nothing.",
        },
        then="Red or black makes no difference. In the next hand, Ben goes first and Ann last.",
        hint="Two players have the same low number.",
        paying=True,
    )


def two_left(game: ScrewYourNeighbor) -> Question:
    table = laid(game, Ann="4d", Ben="Ks")
    row = players(game, table).but(heading="Ann goes first, and asks to swap")
    blocked = game.may_block(table, 1)
    after = game.swapped(table, 0, 1, blocked)
    why = (
        "Ben has seen his king, so he blocks, and Ann keeps her four."
        if blocked
        else "Ben hasn't seen his king, so he can't block, and Ann takes it."
    )

    def judge(name: str) -> Mark:
        (king,) = table.cards(1)
        if king in after.cards(row.names.index(name)):
            return right(why, players(game, after).but(heading=row.heading).lighting(king))
        return wrong(why, row.noting({"Ben": "has looked" if blocked else "hasn't looked"}))

    return tap_one(
        "When only two are left, [unless heads_up_peek:the second may not look at their card until "
        "the first has played][if heads_up_peek:this table still lets both look]. "
        "Tap who has the king after Ann's turn.",
        row,
        row.names,
        judge,
        hint="To block, Ben has to know that he holds a king.",
    )


def your_move(game: ScrewYourNeighbor) -> Question:
    play = dealt(game, {"Ann": "4s", "Ben": "2h", "Cleo": "9d"}, "Jc").choose("swap")
    given: Card = play.view(1).table.cards(0)[0]
    meanings = {
        "keep": f"Ann is stuck with your {given.label}, so your four can't be lowest.",
        "swap": f"Ann now has your {given.label}, so your four is safe. A swap could only risk it.",
    }
    return decide(
        f"A real hand: Ann has just taken your {given.label} and given you a "
        "four. Keep it, or swap with Cleo, on your left?",
        play,
        why=lambda choice, row: (meanings[choice], row.lighting(given)),
        hint="Only the lowest card pays, and you know what Ann holds.",
    )


LEVELS = (
    Level("The lowest pays", lowest_pays),
    Level("Swap", swap),
    Level("Kings block", kings_block),
    Level("The last player", last_player),
    Level("Ties", tied_for_lowest),
    Level("Two left", two_left),
    Level("Your move", your_move),
)
