"""Questions for any game at all, from hands that the steady bots play."""

from contextlib import suppress
from dataclasses import replace

from kit.bots import BOTS
from kit.course.decisions import played_out
from kit.course.drills.asking import Drill
from kit.course.drills.dice import Dice, Misdeal, need
from kit.course.drills.rounds import PREDICTION
from kit.course.drills.shapes import chips, takers, who_wins_or_pays
from kit.course.examples import one_hand
from kit.course.question import Question
from kit.engine.game import Game
from kit.engine.house_rules import MOST_CHIPS
from kit.engine.play import Play
from kit.engine.rules import Rule
from kit.engine.table import Table
from kit.engine.verdict import Verdict
from kit.engine.view import View
from kit.errors import ChoiceError
from kit.poker.game import BettingGame
from kit.words import counted

MOST_PLAYED = 200
PATIENCE = 50
"""If the steady bots reach no showdown in this many hands, the players stop folding."""


def played_hand(game: Game, dice: Dice) -> Play:
    bot = BOTS["steady"] if dice.shuffles <= PATIENCE else _stubborn
    play = one_hand(game, game.size_near(3), dice.pick(range(10**9))).finish(bot)
    need(play.verdicts)
    return play


def showdown(game: Game, dice: Dice) -> tuple[Table, Verdict]:
    """A hand that was played to the end: the table just before the verdict, and the verdict."""
    verdict = played_hand(game, dice).verdicts[0]
    return _face_up(verdict), verdict


def _face_up(verdict: Verdict) -> Table:
    table = verdict.table.all_face_up()
    need(len(verdict.reasons) > 1 or (len(table.live) > 1 and not table.teams))
    need(not any(seat.status == "done" for seat in table.seats))
    return table


def _stubborn(view: View) -> str:
    options = view.decision.options if view.decision else ()
    return min(options, key=lambda option: option == "fold")


def staked_hand(game: Game, dice: Dice, short: int = 0) -> Play:
    """The start of a hand with chips to spare, but for one player who has only `short`."""
    players, seed = game.size_near(3), dice.pick(range(10**9))
    if not isinstance(game, BettingGame):
        return one_hand(game, players, seed)
    stacks = [min(max(game.stack, 4 * opening_price(game), 3 * short), MOST_CHIPS)] * players
    stacks[0] = min(short or stacks[0], stacks[0])
    return game.start(players, seed, deals=1, stacks=dice.mixed(stacks))


def opening_price(game: BettingGame) -> int:
    """The ante and the smallest bet, in a game that has them."""
    return int(getattr(game, "ante", 0) + getattr(game, "bet", 1))


def friendly(view: View, dice: Dice) -> str:
    """Never folds to a bet or raises one, and bets only with plenty left. Otherwise steady."""
    decision = view.decision
    assert decision
    if decision.kind != "bet":
        return BOTS["steady"](view) if dice.shuffles <= PATIENCE else _stubborn(view)
    seats = view.table.seats
    if decision.bets and not any(seat.bet for seat in seats):
        bet, size = next(iter(decision.bets.items()))
        if 2 * size <= seats[decision.seat].chips - seats[decision.seat].staked:
            return dice.pick((bet, decision.options[0]))
    return decision.options[0]


def paying_rule(verdict: Verdict) -> Rule:
    return next((reason for reason in verdict.reasons if reason.chips), verdict.reasons[-1]).rule


def winner(game: Game, dice: Dice) -> Question:
    return who_takes(showdown(game, dice)[1])


def who_takes(verdict: Verdict, any_split: bool = False) -> Question:
    game, table = verdict.game, _face_up(verdict)
    text = "Who takes the pot? If it splits, who shares it?"
    hints = "Work out one hand at a time, and then compare them.", verdict.steps[0].text
    if len(table.live) == 1:
        text = f"Only {table.name(table.live[0])} stayed in. Who takes the pot?"
    elif takers(verdict) and not any(verdict.wins):
        text = "Who pays?"
    if len(verdict.reasons) == 1:
        hints = hints[0], verdict.steps[0].rule.text
    rule = paying_rule(verdict)
    question = who_wins_or_pays(
        game, table, rule, text, hints=hints, verdict=verdict, any_split=any_split
    )
    return replace(question, skill=PREDICTION, verdict=verdict)


def payout(game: Game, dice: Dice) -> Question:
    table, verdict = showdown(game, dice)
    return how_many(verdict, dice.pick([*takers(verdict), *table.live]))


def how_many(verdict: Verdict, seat: int) -> Question:
    table, pot = _face_up(verdict), verdict.table.pot
    paying = bool(takers(verdict)) and not any(verdict.wins)
    name, verb = table.name(seat), "pay" if paying else "take"
    amount = (verdict.pays if paying else verdict.wins)[seat]
    instead = f"{name} {verb}s {counted(amount) if amount else 'nothing'}."
    traps = [(0, f"{name} doesn't come away even. {instead}")]
    if paying:
        traps += [(most, f"That is too {'many' if most > amount else 'few'}.") for most in (1, 2)]
    traps += [(pot, f"That is the whole pot. {instead}")]
    traps += [(pot // ways, f"That is the pot split {ways} ways. {instead}") for ways in (2, 3)]
    rule = paying_rule(verdict)
    text = f"The pot holds {counted(pot)}. How many does {name} {verb}?"
    hints = "First find who wins, and then count the chips.", rule.text
    return chips(verdict, table, rule, text, seat, paying=paying, traps=traps, hints=hints)


def questions_about(play: Play) -> list[Question]:
    """Who takes each pot of a teacher's own hand, and how much. Steady makes any choices left."""
    play = played_out(play)
    questions = []
    for verdict in play.verdicts:
        with suppress(Misdeal):
            questions.append(who_takes(verdict, any_split=True))
            questions += [how_many(verdict, seat) for seat in verdict.table.live]
    if not questions:
        raise ChoiceError(
            "That hand has no showdown to ask about. Make the players' choices yourself, with "
            "play.choose(), so that they stay in."
        )
    return questions


WINNER = {PREDICTION: Drill("A whole showdown", winner, patience=MOST_PLAYED)}
PAYOUT = {"payout": Drill("Counting the chips", payout, patience=MOST_PLAYED)}
