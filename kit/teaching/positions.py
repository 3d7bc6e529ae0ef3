"""Finding positions to train on: from real play, with one clear answer and one that tempts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile
from math import log2
from typing import NamedTuple

from kit.bots.card import card_for
from kit.engine.cards import seed_from
from kit.engine.choices import Decision
from kit.engine.game import Game
from kit.engine.play import Play
from kit.teaching.decisions import CoachedChoice, as_a_vote, offered, steady, what_to_do
from kit.teaching.question import Mark, PickOne, Question
from kit.work import Progress, Work

EASIEST, DAILY_DIFFICULTY, HARDEST = 600, 1_000, 1_500
"""Difficulties are on the scale of ratings."""
WIDEST_GAP = 0.45
"""A choice that gives up more than this part of the chips at risk tempts nobody by its look."""
PER_HALVING, FOR_FOOLING = 220, 300
"""What makes a position harder: half the gap, and a rule of thumb that gets it wrong."""
ROUND = 4
"""In each run of so many positions, no answer is right in more than half."""
TURNS_A_DEAL = 4
PATIENCE = 30
"""How much further from the rating a position may be, for each that has been tried."""
FEWEST_TRIES, MOST_TRIES = 30, 200
"""When to give up: if no choice has even seemed clear, and in any case."""


class Position(NamedTuple):
    """A decision whose best choice seems clear, and how hard it is to find."""

    coach: CoachedChoice
    difficulty: int

    @property
    def answer(self) -> str:
        return answer_of(self.coach.decision, self.coach.weighing.best)

    @property
    def is_clear(self) -> bool:
        """Whether the others' style changes nothing. It costs twice as much as the rest."""
        return all(self.coach.weighing.grade(one) == "mistake" for one in _others(self.coach))


def answer_of(decision: Decision, choice: str) -> str:
    """Two sizes of a bet are one answer. So are a bet and a raise, and a check and a call."""
    if decision.kind != "bet" or choice == "fold":
        return choice
    return "call" if choice in ("check", "call") else "bet"


def name_of(play: Play) -> str:
    """Eight letters that tell one position from another, and say nothing of its cards."""
    number = seed_from(play.setup.seed, play.setup.deck, len(play.chips), play.choices)
    return f"{number >> 32:08x}"


def _others(coach: CoachedChoice) -> list[str]:
    decision, best = coach.decision, answer_of(coach.decision, coach.weighing.best)
    return [one for one in offered(coach.view, decision) if answer_of(decision, one) != best]


def rules_of_thumb_say(coach: CoachedChoice) -> set[str]:
    """What Steady and the strategy card would choose."""
    card = card_for(coach.play.game)
    return {steady(coach.play, coach.decision), *([card(coach.view)] if card else [])}


def promising(play: Play) -> Position | None:
    """The position, if one choice is best against the usual players and another is tempting."""
    coach = CoachedChoice(play)
    if coach.decision.kind == "block":  # whoever can block should, however little it gains
        return None
    weighing, decision, others = coach.weighing, coach.decision, _others(coach)
    if not others or weighing.best not in offered(coach.view, decision):
        return None
    if not all(weighing.is_clearly_worse(one, weighing.best) for one in others):
        return None
    at_risk = decision.to_call or min(decision.bets.values(), default=weighing.stake) or 1
    gap = (weighing.value(weighing.best) - max(map(weighing.value, others))) / at_risk
    fools = not rules_of_thumb_say(coach).isdisjoint(others)
    if gap > WIDEST_GAP and not fools:
        return None
    halvings = max(log2(WIDEST_GAP / gap), 0)
    difficulty = round(EASIEST + PER_HALVING * halvings + FOR_FOOLING * fools, -1)
    return Position(coach, min(int(difficulty), HARDEST))


def _turns(game: Game, seed: int) -> Iterator[tuple[int, Play | None]]:
    """A few turns from each of many hands that Steady plays, with how many have been tried.

    None comes while a hand is being played, which can be slow. A hand with no choice is one try.
    """
    tries = 0
    for number in count():
        start, turns = game.start(game.size_near(), seed_from(seed, number)), []
        for play in takewhile(lambda play: play.table.hand_number == 1, start.turns(steady)):
            yield tries, None
            if play.decision and play.decision.sensible[1:]:
                turns.append(play)
        turns.sort(key=name_of)  # which shuffles them
        for turn in turns[:TURNS_A_DEAL] if turns else (None,):
            yield (tries := tries + 1), turn


def find(
    game: Game, seed: int, rating: int, recent: Sequence[str] = (), seen: Collection[str] = ()
) -> Work[Position]:
    """A position near the rating. The work ends with none if the game has none to be found.

    `recent` has the answers so far in this `ROUND`, and `seen` the names of positions to leave out.

    >>> import kit
    >>> from kit.work import result
    >>> result(find(kit.ScrewYourNeighbor(), 1, 800, recent=["keep", "keep"])).answer
    'swap'
    """
    wanted, pool, has_hope = min(max(rating, EASIEST), HARDEST), list[Position](), False
    for tries, play in _turns(game, seed):
        yield Progress(tries, MOST_TRIES)
        if play and name_of(play) not in seen and (position := promising(play)):
            has_hope = True
            if recent.count(position.answer) < ROUND / 2:
                pool.append(position)
        pool.sort(key=lambda position: abs(position.difficulty - wanted))
        if pool and abs(pool[0].difficulty - wanted) <= PATIENCE * (tries + 2):
            yield Progress(tries, MOST_TRIES)
            if (nearest := pool.pop(0)).is_clear:
                yield Progress(1, 1, nearest)
                return
        if tries >= (MOST_TRIES if has_hope else FEWEST_TRIES):
            return


def round_after(recent: Sequence[str], *answers: str) -> tuple[str, ...]:
    """The answers so far in the round that the next position will be in."""
    every = (*recent, *answers)
    return every[len(every) - len(every) % ROUND :]


def hand_of_the_day(game: Game, day: str) -> Work[Position]:
    """It goes by the date alone, so everyone gets the same."""
    for attempt in count():
        for progress in find(game, seed_from(day, attempt), DAILY_DIFFICULTY):
            yield progress
            if progress.so_far:
                return


def what_should_you_do(coach: CoachedChoice) -> Question:
    """The position as a question. Where a bet is best, any size is right."""
    question, decision = as_a_vote(coach), coach.decision
    if decision.piles and coach.weighing.best not in question.options:  # as in a miss from Play
        return what_to_do(coach)
    vote = question.form
    assert isinstance(vote, PickOne)

    def judge(choice: str) -> Mark:
        mark, best = vote.mark(choice), coach.advice.best
        if not mark.right and answer_of(decision, choice) == answer_of(decision, best):
            return Mark(True, f"The coach would choose another size: “{decision.label(best)}”.")
        return mark

    return replace(question, form=replace(vote, judge=judge))
