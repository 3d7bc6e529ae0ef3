"""Questions for any game at all, from hands that the steady bots play."""

from kit.bots import BOTS
from kit.cards import DECK, shuffled
from kit.course.drills.asking import Kind, Question, face_up
from kit.course.drills.dice import Dice, need
from kit.course.drills.games.screw_your_neighbor import play_it_out
from kit.course.drills.shapes import chips, outcome, takers
from kit.engine.game import Game
from kit.engine.play import Play
from kit.engine.steps import View
from kit.engine.table import Table
from kit.engine.verdict import Verdict
from kit.games.screw_your_neighbor import ScrewYourNeighbor
from kit.words import counted

PATIENCE = 50
"""If the steady bots reach no showdown in this many hands, the players stop folding."""


def showdown(game: Game, dice: Dice) -> tuple[Table, Verdict]:
    """A hand that was played to the end: the table just before the verdict, and the verdict."""
    players = game.size_near(3)
    bot = BOTS["steady"] if dice.shuffles <= PATIENCE else _stubborn
    deals = None if game.has_final_hand else 1  # one ordinary hand
    play = game.start(players, dice.pick(range(10**9)), deals=deals).finish(bot)
    need(play.verdicts)
    if isinstance(game, ScrewYourNeighbor):
        table = _before_the_swaps(play)
        need(any(seat.declared == "swap" for seat in table.seats))
        return table, game.settle(table)
    verdict = play.verdicts[0]
    table = face_up(verdict.table)
    need(len(verdict.reasons) > 1 or (len(table.live) > 1 and not table.teams))
    need(not any(seat.status == "done" for seat in table.seats))
    return table, verdict


def _stubborn(view: View) -> str:
    options = view.decision.options if view.decision else ()
    return min(options, key=lambda option: option == "fold")


def _before_the_swaps(play: Play) -> Table:
    """Once the cards have moved, there is nothing left to predict."""
    end = play.verdicts[0].table
    *dealt, top = shuffled(DECK, play.setup.seed, 0)[: len(end.seats) + 1]
    seats = (s._replace(cards=(c,), said="") for s, c in zip(end.seats, dealt, strict=True))
    board = (top if end.board else None,)
    return face_up(end._replace(seats=tuple(seats), board=board, arrows=()))


def winner(game: Game, dice: Dice) -> Question:
    table, verdict = showdown(game, dice)
    text = "Who takes the pot? If it splits, who shares it?"
    hints = "Work out one hand at a time, and then compare them.", verdict.reasons[0].text
    if isinstance(game, ScrewYourNeighbor):
        text = play_it_out(table)
        hints = "Make the swaps one at a time, in turn.", verdict.reasons[0].text
    elif len(table.live) == 1:
        text = f"Only {table.name(table.live[0])} stayed in. Who takes the pot?"
    elif takers(verdict) and not any(verdict.wins):
        text = "Who pays?"
    if len(verdict.reasons) == 1:
        hints = hints[0], verdict.reasons[0].rule.text
    rule = next((r for r in verdict.reasons if r.chips), verdict.reasons[-1]).rule
    return outcome(game, table, rule, text, hints=hints, verdict=verdict)


def payout(game: Game, dice: Dice) -> Question:
    table, verdict = showdown(game, dice)
    seat, pot = dice.pick([*takers(verdict), *table.live]), table.pot
    paying = bool(takers(verdict)) and not any(verdict.wins)
    name, verb = table.name(seat), "pay" if paying else "take"
    amount = (verdict.pays if paying else verdict.wins)[seat]
    instead = f"{name} {verb}s {counted(amount) if amount else 'nothing'}."
    traps = [(0, f"{name} doesn't come away even. {instead}")]
    if paying:
        traps += [(most, f"That is too {'many' if most > amount else 'few'}.") for most in (1, 2)]
    traps += [(pot, f"That is the whole pot. {instead}")]
    traps += [(pot // ways, f"That is the pot split {ways} ways. {instead}") for ways in (2, 3)]
    rule = next((r for r in verdict.reasons if r.chips), verdict.reasons[-1]).rule
    text = f"The pot holds {counted(pot)}. How many does {name} {verb}?"
    hints = "First find who wins, and then count the chips.", rule.text
    return chips(verdict, table, rule, text, seat, paying=paying, traps=traps, hints=hints)


WINNER = {"winner": Kind("A whole showdown", winner)}
PAYOUT = {"payout": Kind("Counting the chips", payout)}
