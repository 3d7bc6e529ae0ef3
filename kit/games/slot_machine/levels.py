"""Slot Machine, an idea at a time. The tables are written for wild sevens and paying columns."""

from kit.cards import Card, Pile, known, rank_plural
from kit.course.decisions import dealt, last_bet
from kit.course.levels.playing import facing_a_bet
from kit.course.levels.puzzle import Level, laid, tap_every
from kit.course.levels.shapes import any_line, best_pick, best_player, claims_at
from kit.course.question import Mark, Question, right, wrong
from kit.course.scene import Scene
from kit.engine.table import Seat, Table
from kit.games.slot_machine.rules import COLUMNS, ROWS, SlotMachine
from kit.hands import FiveCards, Hand, Low, best_of
from kit.words import counted, spelled


def rewritten(game: SlotMachine, cards: str) -> str:
    """The cards with sevens and this table's wild rank changing places."""
    wild = game.wild or "7"
    return cards.translate(str.maketrans("7" + wild, wild + "7"))


def set_out(game: SlotMachine, square: str, **hands: str) -> Table:
    """The table for these house rules. Where rows pay, the square is turned on its side."""
    cards = rewritten(game, square).replace("/", "").split()
    if game.paylines == "rows":
        cards = [cards[place] for column in COLUMNS.values() for place in column]
    return laid(game, " ".join(cards), **{name: rewritten(game, hands[name]) for name in hands})


def not_a_payline(square: Scene, three: Pile) -> str:
    places = tuple(sorted(map(square.table.board.index, three)))
    for kind, lines in (("row", ROWS), ("column", COLUMNS)):
        if places in lines.values():
            return f"That is a {kind}, and {kind}s don't pay. Follow one of the coloured lines."
    return "Those three are not in a straight line. Follow one of the coloured lines."


def two_for_the_diagonal(
    game: SlotMachine, table: Table, prompt: str, kind: type[FiveCards], then: str, hint: str
) -> Question:
    square = Scene.closeup_of(game, table)
    line = square.line("down diagonal")
    square = square.lighting(*line, lines=["down diagonal"])
    best = best_of(kind, game.fives(square.held(), line), game.wild_rank)

    def make(two: Pile) -> FiveCards:
        return best_of(kind, [two + line], game.wild_rank)

    return best_pick(prompt, square, square.held(), 2, make, best, then=then, hint=hint)


def any_payline(game: SlotMachine) -> Question:
    square = Scene.closeup_of(game, set_out(game, "Ks 4d 9c / 2h Jc 5s / 8d Ah 3c"))
    return any_line(
        "Nine shared cards lie in a square. A payline is "
        "[if paylines=columns:a column or a diagonal, never a row]"
        "[if paylines=rows:a row or a diagonal, never a column]"
        "[if paylines=all:a row, a column or a diagonal]: tap all three cards of one.",
        square,
        why_not=lambda three: not_a_payline(square, three),
        then=f"That is the {{line}}, one of the {spelled(len(game.layout.lines))} paylines. "
        "In a real hand, the square turns up a column at a time.",
        hint="Go from one corner, through the centre, to the opposite corner.",
    )


def two_of_yours(game: SlotMachine) -> Question:
    return two_for_the_diagonal(
        game,
        set_out(game, "Js 4d 9c / 2h 5c Ks / 8d Qh 3c", You="Jh As 9d Jd"),
        "Your hand is one payline plus exactly two of your own cards. Cards that match are strong: "
        "tap the best two for the lit line.",
        Hand,
        then="Your other two cards don't count at all.",
        hint="Which of yours have the same number or letter as a lit card?",
    )


def pick_a_payline(game: SlotMachine) -> Question:
    table = set_out(game, "9c 9s 4d / 2h Qc 5s / 8d Qd 3c", You="9h Ks 6s 9d")
    square = Scene.closeup_of(game, table)
    all_lines = square.lighting(lines=list(game.layout.lines))

    def make(five: Pile) -> FiveCards | Mark:
        shared = tuple(card for card in five if card in square.table.board)
        if len(shared) != 3:
            words = f"That is {spelled(len(shared))} from the square. Take three, and two of yours."
            return wrong(words, all_lines)
        if not square.line_of(shared):
            return wrong(not_a_payline(square, shared), all_lines)
        return best_of(Hand, [five], game.wild_rank)

    best = best_of(Hand, [game.claim(table, 0).cards], game.wild_rank)
    return best_pick(
        "Now choose the payline too. Tap two of your cards and three in the square, to make the "
        "strongest hand that you can.",
        square,
        square.cards,
        5,
        make,
        best,
        then="You choose only at the end, once you have seen the whole square.",
        hint=f"Take your pair of {rank_plural(best.ranks[0])}, and try it with each payline.",
    )


def wild_cards(game: SlotMachine) -> Question:
    return two_for_the_diagonal(
        game,
        set_out(game, "Ks 4d 9c / 2h 7c 5s / 8d Qh 3c", You="Ah 7d Js Kd"),
        "All {wild_rank:ranks} are wild: each counts as any card you like. Tap your best two for "
        "the lit line.",
        Hand,
        then="A wild helps whether it is in your hand or in the square.",
        hint="Take the card that matches a lit one, and then the one that can match anything.",
    )


def exactly_two(game: SlotMachine) -> Question:
    table = set_out(game, "8s 4d Kc / 2h Jc 5s / 9d Ah 3c", Ann="Qs Qh Qd Qc", Ben="8h 8d Ts 6h")
    return best_player(
        "Three alike beat a pair. Each player takes their best payline and exactly two of their "
        "own: tap the stronger hand.",
        Scene.closeup_of(game, table),
        claims_at(game, table),
        why_not="{who} holds four alike, but may use only two of them. That is just {hand}.",
        then="{who} makes {hand} with the {line}. Ann can use only two of her four.",
        hint="How many of Ann's four cards may she use?",
    )


def low_half(game: SlotMachine) -> Question:
    return two_for_the_diagonal(
        game,
        laid(game, "5s Jd 9c Th 3c Qs 8d Qh 4h", You="Kd Ah 9s 2c"),
        "Half the pot goes to the lowest five different cards"
        "[if low_qualifier:, if none is above {low_qualifier}]. An ace (A) counts 1: tap your "
        "lowest two for the lit line.",
        Low,
        then="Your high hand may use other cards and another payline, and you can win both.",
        hint="Take the ace, and your next lowest card.",
    )


def the_blinds(game: SlotMachine) -> Question:
    table = dealt(game, dict.fromkeys(["Ann", "Ben", "Cleo", "Dev"], "")).table
    *others, dealer = map(table.name, table.order)
    heading = "Turns go from left to right"
    players = Scene.closeup(Seat(dealer, said="deals"), *map(Seat, others), heading=heading)
    paid = {seat.name: seat.bet for seat in table.seats if seat.bet}
    posted = players.but(heading=f"Pot: {counted(table.pot)}").with_seats(
        seat._replace(bet=paid.get(seat.name, 0)) for seat in players.table.seats
    )
    why_not = {
        "Dev": "Dev is dealing. The blinds fall on the two players after him.",
        "Cleo": "Cleo is third after the dealer. She pays no blind, but she is first to choose.",
    }
    return tap_every(
        "The pot, which the winner takes, starts with two forced bets called blinds. The two "
        "players after the dealer pay them: tap both.",
        players,
        players.names,
        paid,
        why_not=lambda name: wrong(why_not[name], players.lighting("Dev")),
        then=right(
            f"Now each player must call (match the {counted(game.bet)}), raise (bet more) or fold "
            "(give up).",
            posted.noting({name: f"pays {chips:,}" for name, chips in paid.items()}),
        ),
        hint="Dev deals. Who comes next, and who after that?",
    )


def reels(game: SlotMachine) -> Question:
    square = Scene.closeup_of(game, set_out(game, "Ks 4d 9c / 2h Jc 5s / 8d Ah 3c"))
    left, middle, last = (
        known(square.table.board[at] for at in column) for column in COLUMNS.values()
    )
    square = square.but(face_down=frozenset(middle + last))

    def why_not(card: Card) -> Mark:
        if card in left:
            return wrong("The left column is face up already.", square.lighting(*left))
        return wrong("That is in the right column, which turns up last.", square.lighting(*last))

    return tap_every(
        "The square starts face down, and turns up one column at a time, from the left. Tap the "
        "three cards that turn up next.",
        square,
        square.cards,
        middle,
        why_not=why_not,
        then=right(
            "There is a round of betting after each column. After the last, everyone shows.",
            square.lighting(*middle).but(face_down=frozenset(last)),
        ),
        hint="A column runs from top to bottom.",
    )


def your_move(game: SlotMachine) -> Question:
    hands = {"Ann": "Kh Kd 9s 4c", "Ben": "Qh 3s Qd 8c"}
    play = dealt(
        game,
        {name: rewritten(game, cards) for name, cards in hands.items()},
        rewritten(game, "Qs 4d 9c 2h Qc 5s Td Jh Ks"),
    )
    return facing_a_bet(
        "A real hand, and Ann has made the last bet. Will you call (match it), fold (give up) or "
        "raise (bet more)?",
        last_bet(play),
        hint="Try your pair with each diagonal.",
    )


LEVELS = (
    Level("Paylines", any_payline),
    Level("Two of yours", two_of_yours),
    Level("Pick a payline", pick_a_payline),
    Level("Wild cards", wild_cards, lambda game: game.wild),
    Level("Exactly two", exactly_two),
    Level("The blinds", the_blinds),
    Level("The reels", reels, lambda game: not (game.wild and game.hi_lo)),
    Level("The low half", low_half, lambda game: game.hi_lo),
    Level("Your move", your_move),
)
