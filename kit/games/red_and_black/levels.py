"""Red and Black, an idea at a time."""

from kit.cards import Card
from kit.course.decisions import dealt
from kit.course.levels.declaring import declare, pig, totalled, two_halves
from kit.course.levels.playing import BETTING
from kit.course.levels.puzzle import Level, laid, say_number, tap_every, tap_one
from kit.course.levels.shapes import best_player
from kit.course.question import Mark, Question, right, wrong
from kit.course.scene import YOU, Scene
from kit.engine.verdict import Claim
from kit.games.red_and_black.rules import RedAndBlack, best_five, showing, total, value
from kit.words import signed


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
        return wrong(f"Without {card.label} you have {made}. Another card hurts you more.", shown)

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
        "The lowest total wins too, and all three of these players are after it. Tap the lowest.",
        totalled(game, table),
        claims,
        why_not="{who} has {hand}. Lowest means furthest below zero, not nearest to it.",
        then="{who} has {hand}, the furthest below zero.",
        hint="Think of a thermometer: which is the coldest?",
    )


def high_and_low(game: RedAndBlack) -> Question:
    table = laid(
        game, Ann="Ks 9c 4h 2s 3h: high", Ben="Qh 8d 2c 5h 4s: high", Cleo="8s 6d 4c 7h 6c: low"
    )
    return two_halves(game, table)


def the_pig(game: RedAndBlack) -> Question:
    table = laid(
        game,
        "2d",
        Ann="Kh Ks 3d 2c 4h: pig",
        Ben="9h 7d 2h 3s 4s: high",
        Cleo="6h 5s 4d 3c Ah: low",
    )
    return pig(game, table)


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
