"""The level and the drill of a game that starts with blinds."""

from kit.engine.betting import BlindsGame
from kit.engine.table import DEFAULT_NAMES, Seat, Spotlight, Table
from kit.engine.words import counted
from kit.teaching.drill_shapes import Answer, Drill, ask
from kit.teaching.levels import Level, tap_every
from kit.teaching.question import Dice, Question, right, wrong
from kit.teaching.scene import Scene


def waiting(game: BlindsGame, players: int) -> Table:
    """Players whose cards don't matter, with the last one dealing."""
    cards = (None,) * game.hand_size
    seats = tuple(Seat(name, game.starting_chips, cards) for name in DEFAULT_NAMES[:players])
    return Table(seats, players - 1, (None,) * len(game.layout.places))


def the_blinds(game: BlindsGame) -> Question:
    table = waiting(game, game.size_near(4))
    *others, dealer = map(table.name, table.order)
    heading = "Turns go from left to right"
    players = Scene.closeup(Seat(dealer, said="deals"), *map(Seat, others), heading=heading)
    paid = dict(zip(others, game.blinds, strict=False))
    posted = players.but(heading=f"Pot: {counted(sum(game.blinds))}").with_seats(
        seat._replace(bet=paid.get(seat.name, 0)) for seat in players.table.seats
    )
    why_not = {
        "Cleo": "Cleo is third after the dealer. She pays no blind, but she is first to choose.",
        dealer: f"{dealer} is dealing. The next two players pay the blinds.",
    }
    return tap_every(
        "The pot, which the winner takes, starts with two forced bets called blinds. The two "
        "players after the dealer pay them: tap both.",
        players,
        players.names,
        paid,
        why_not=lambda name: wrong(why_not[name], players.lighting(dealer)),
        then=right(
            f"Now each player must call (match the {counted(game.bet)}), raise (bet more) or fold "
            "(give up).",
            posted.noting({name: f"pays {chips:,}" for name, chips in paid.items()}),
        ),
        hint=f"{dealer} deals. Who comes next, and who after that?",
    )


def who_posts(game: BlindsGame, dice: Dice) -> Question:
    players = game.size_near(dice.case(2, 4, 5))
    table = waiting(game, players)
    does_first = "posts the small blind", "posts the big blind", "goes first"
    jobs = dict(zip(does_first, game.openers(table), strict=True))
    job = dice.pick(list(jobs))
    dealer, answers = table.name(table.dealer), []
    for seat in table.order:
        does = " and ".join(words for words, who in jobs.items() if who == seat)
        why = f"{table.name(seat)} {does or 'posts nothing, and waits for a turn'}."
        if seat == jobs[job]:
            why += (
                " With two players, the dealer takes the small blind."
                if players == 2
                else " The two on the dealer's left pay the blinds, and the next player starts."
            )
        answers.append(Answer(table.name(seat), why, Spotlight((seat,))))
    order = "First comes the small blind, then the big blind, and then the first to choose."
    if players == 2:
        order = "With only two players, the usual order of the blinds is reversed."
    hints = "Start from the dealer, and go clockwise.", order
    text = f"{dealer} deals. Who {job} in the first round?"
    truth = [answers[jobs[job]]]
    return ask(game, table, game.sheet.blinds, text, right=truth, wrong=answers, hints=hints)


BLINDS_LEVEL = Level("The blinds", the_blinds, lambda game: game.size_near(4) > 2)
BLINDS_DRILL = Drill("The blinds", who_posts)
