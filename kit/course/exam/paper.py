"""Play one hand to a showdown, and choose what to ask about it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kit.course.drills.dice import Dice, need
from kit.course.drills.played import MOST_PLAYED, PATIENCE, friendly, staked_hand
from kit.course.exam.asking import STARTS, what_next, who_starts
from kit.course.exam.beats import Beat, beats
from kit.course.exam.settling import settling
from kit.course.exam.wording import Wording, wording
from kit.course.question import Question
from kit.engine.decision import Decision
from kit.engine.game import Game
from kit.engine.play import Play
from kit.engine.rules import EVERY_TABLE
from kit.engine.steps import StepKind
from kit.engine.table import Seat, Table

MOST_ASKED, MOST_ALIKE = 10, 2


def exam(game: Game, seed: int = 0, hand: int = 0) -> tuple[Question, ...]:
    """The same questions for the same arguments, in the order in which the hand raises them.

    >>> import kit
    >>> exam(kit.IronCross())[0].right
    ('Everyone antes',)
    """
    dice = Dice(seed, hand, "exam")
    return dice.search(lambda: _about_a_hand(game, dice), MOST_PLAYED, game.title)


def _about_a_hand(game: Game, dice: Dice) -> tuple[Question, ...]:
    play, found = _played(game, dice)
    ending = settling(play.verdicts[0], dice)
    words = [wording(beat, found[number + 1 :], dice) for number, beat in enumerate(found)]
    wanted = list(_worth_asking(found, words, dice))[: MOST_ASKED - len(ending)]
    questions, told = [], -1
    for number, who in sorted(wanted):
        if who:
            question = who_starts(found, number)
        else:
            question = what_next(found, words, number, dice, wait=(number, True) in wanted)
        questions.append(_later(question) if number > told + 2 else question)
        told = number
    first, *rest = ending
    return (*questions, _later(first) if len(found) > told + 2 else first, *rest)


def _later(question: Question) -> Question:
    return replace(question, text=f"Play moves on. {question.text}")


def _worth_asking(
    found: Sequence[Beat], words: Sequence[Wording], dice: Dice
) -> Iterator[tuple[int, bool]]:
    """The best first: a beat's number, and whether to ask who starts it rather than what it is."""
    firsts: dict[str, int] = {}
    others: dict[tuple[str, str], int] = {}
    for number, beat in enumerate(found):
        # With nothing to throw away, saying that it comes next would be right too.
        if beat.before.kind != StepKind.DEAD or beat.name == "discard":
            firsts.setdefault(beat.name, number)
            others.setdefault((found[number - 1].name, words[number].words), number)
    sure = [number for number in firsts.values() if not _is_minor(found[number])]
    yield from ((number, False) for number in sure)
    for name in dice.mixed(STARTS):
        turns = [n for n, beat in enumerate(found) if beat.name == name and len(beat.opening) == 1]
        surprises = [n for n in turns if found[n].opening[0].seat != found[n].after.table.order[0]]
        yield from ((number, True) for number in (surprises or turns)[:1])
    alike = Counter(found[number].name for number in sure)
    for number in dice.mixed(number for number in others.values() if number not in sure):
        alike[found[number].name] += 1
        if alike[found[number].name] <= MOST_ALIKE:
            yield number, False


def _is_minor(beat: Beat) -> bool:
    """It is asked about only if there is room: it is rare, obvious, or one step with the deal."""
    with_the_deal = beat.name == "lay" and beat.after.template == beat.before.template
    return with_the_deal or beat.name in ("showdown", "replace")


def _played(game: Game, dice: Dice) -> tuple[Play, list[Beat]]:
    """A hand in which no step of the game is cut short: by folds, an all-in or an early win."""
    asked: dict[int, list[Decision]] = defaultdict(list)

    def choose(play: Play, decision: Decision) -> str:
        asked[len(play.steps)].append(decision)
        return friendly(play.view(decision.seat), dice)

    play = staked_hand(game, dice).advance(choose, until=lambda play, _: play.verdicts)
    need(play.verdicts)
    verdict = play.verdicts[0]
    if dice.shuffles <= PATIENCE:
        need(len(verdict.table.live) > 1 and not play.verdicts[1:])
        need(all(seat.cards for seat in verdict.table.seats))
    end = next(number for number, step in enumerate(play.steps) if step.is_verdict)
    seats = tuple(map(Seat, play.setup.names, play.setup.stacks))
    table = Table(seats, verdict.table.dealer, hand_number=1)
    empty = replace(play.steps[0], rule=EVERY_TABLE.deck, template="", facts={}, table=table)
    return play, beats(empty, play.steps[:end], asked)
