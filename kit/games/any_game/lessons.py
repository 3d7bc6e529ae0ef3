"""The levels, drills and belief of a game that has none of its own."""

from functools import lru_cache

from kit.engine.betting import BettingGame
from kit.engine.errors import TableError
from kit.engine.game import Game
from kit.engine.table import StepKind
from kit.engine.verdict import Verdict
from kit.parts import Lessons, is_plain_poker
from kit.teaching.decisions import DEALS_TO_TRY, bet_and_raise, played_out, typical_decision
from kit.teaching.drills import PAYOUT, WINNER
from kit.teaching.labs import Belief
from kit.teaching.levels import (
    BEST_FIVE,
    BETTING,
    HIGH_CARDS,
    MORE_ALIKE,
    PAIRS,
    Level,
    decide,
    who_is_paid,
)
from kit.teaching.prompts import Tab
from kit.teaching.question import Question
from kit.teaching.scene import Scene

PLAYERS = 3


@lru_cache(maxsize=32)
def showdown(game: Game) -> Verdict | None:
    """A verdict on cards that were all shown, which goes some players' way and not others'."""
    for seed in range(DEALS_TO_TRY):
        play = played_out(game.start(game.size_near(PLAYERS), seed))
        for verdict in play.verdicts[:1]:
            table, chips = verdict.table, verdict.wins if any(verdict.wins) else verdict.pays
            shown = all(table.showing(table.cards(s)) == table.cards(s) for s in table.live)
            if shown and table.live[1:] and any(chips) and not all(chips):
                return verdict
    return None


def who_wins(game: Game) -> Question:
    verdict = showdown(game)
    assert verdict
    table, paying = verdict.table, not any(verdict.wins)
    told = [step for step in verdict.steps if step.kind not in (StepKind.WIN, StepKind.PAY)]
    why_not = {}
    for seat in range(len(table.seats)):
        about = [step.brief for step in told if step.spotlight.seats == (seat,)]
        name, fate = table.name(seat), "pays" if paying else "wins"
        why_not[name] = " ".join([*about[:1], f"{name} {fate} nothing."])
    moves = [
        step for step in verdict.steps if step.kind == (StepKind.PAY if paying else StepKind.WIN)
    ]
    deciding = (moves or verdict.steps)[-1]
    return who_is_paid(
        f"A hand of {game.title} is over. Tap everyone who {'pays' if paying else 'wins chips'}.",
        Scene.closeup_of(game, table.knowing(table.face_up)),
        verdict,
        why_not=why_not,
        then=" ".join(step.brief for step in moves or [deciding]),
        hint=(told[0] if told else deciding).rule.text,
        paying=paying,
    )


@lru_cache(maxsize=32)
def has_a_choice(game: Game) -> bool:
    try:
        return bool(typical_decision(game, 1, PLAYERS))
    except TableError:
        return False


def your_move(game: Game) -> Question:
    play = typical_decision(game, 1, PLAYERS)
    assert play.decision
    asked = play.decision
    return decide(f"A real hand, and it is your turn. {asked.question}", play, hint=asked.rule.text)


LEVELS = (
    HIGH_CARDS._replace(applies=lambda game: is_plain_poker(game) or not showdown(game)),
    PAIRS._replace(applies=is_plain_poker),
    MORE_ALIKE._replace(title="Cards alike", applies=is_plain_poker),
    BEST_FIVE._replace(applies=is_plain_poker),
    BETTING._replace(applies=lambda game: isinstance(game, BettingGame) and bet_and_raise(game)),
    Level("The showdown", who_wins, showdown),
    Level("Your move", your_move, has_a_choice),
)


BEST_SEAT = Belief(
    "The best seat",
    "The dealer has the best seat.",
    "Does it matter where you sit?",
    4,
    "This game has no sayings of its own yet. Every seat is played by the bot Steady.",
    "BestSeat",
)
LESSONS = Lessons(
    LEVELS, WINNER | PAYOUT, (), None, beliefs=(BEST_SEAT,), exercises=(), events=(), tab=Tab()
)
