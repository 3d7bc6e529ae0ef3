"""What a class can be asked: a seat's choice, who wins, or a drill."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import TYPE_CHECKING, NamedTuple

import kit
from kit import Game, Play, Step, Verdict
from kit.bots import BOTS
from kit.course import drills
from kit.course.figures import Piles
from kit.course.review.wording import grade_words, option_label
from kit.engine.decision import Decision
from kit.engine.layout import Notes
from kit.engine.table import Table
from kit.errors import CodeError
from kit.probability import CHAPTERS
from kit.strategy.turn import Turn
from kit.words import capital
from widgets.screens.moment import Moment

if TYPE_CHECKING:
    from kit.coach import Advice

MOST_PAIRS = 8
OTHER, GUESS = "other", "guess:"


class Answer(NamedTuple):
    best: tuple[str, ...]
    """Every option that is right. For a choice, the coach's and then all but the mistakes."""
    why: str
    small_print: str = ""
    faults: Mapping[str, str] = {}
    """By option, how it falls short."""
    step: Step | None = None
    """A picture of the answer, if it is not that of the question."""
    advice: "Advice | None" = None


@dataclass(frozen=True)
class PollQuestion:
    text: str
    options: Mapping[str, str]
    """Each option with its label."""
    step: Step
    """Already filtered, so anybody may be shown it."""
    seat: int | None
    code: str
    """Reopens the question, hidden cards and all."""
    solve: Callable[[], Answer] = field(compare=False)
    notes: Notes | None = None
    """To draw in place of the game's own, which would give the answer away."""
    main: bool = True
    """Whether it is worth stopping a class for."""
    move: int | None = None
    """For a choice, its place among the play's moves."""
    usual: str = ""
    """For a choice, what the play would do without the class."""
    drill_seed: int | None = None
    decision: Decision | None = field(default=None, compare=False)
    chapter: str = ""
    """For a chapter's opening guess, its name."""
    cards: Piles | None = None
    """To draw in place of the step."""

    def label(self, option: str) -> str:
        """The usual choice may be one that the class is not offered."""
        return option_label(self.decision, option) if self.decision else self.options[option]

    def offering(self, voted: Collection[str]) -> "PollQuestion":
        """With room for votes that were cast when a needless fold was on the ballot."""
        if self.decision is None:
            return self
        wanted = (it for it in self.decision.options if it in self.options or it in voted)
        return replace(self, options={option: self.label(option) for option in wanted})

    @property
    def is_drill(self) -> bool:
        """A drill or a guess has a table of its own, and leaves the hand where it is."""
        return self.drill_seed is not None or bool(self.chapter)

    @property
    def source(self) -> str | int:
        """What tells one question from another, and what `question_from` makes it again from."""
        if self.chapter:
            return GUESS + self.chapter
        return self.code if self.drill_seed is None else self.drill_seed


def question_at(moment: Moment) -> PollQuestion | None:
    """The question at this step. With every card face up, there is nothing to ask."""
    return None if moment.seat is None else _choice(moment) or _showdown(moment)


def question_from(source: str | int, game: Game) -> PollQuestion:
    if isinstance(source, int):
        return drill(game, source)
    if source.startswith(GUESS):
        return opening_guess(source.removeprefix(GUESS))
    moment = Moment.read(source, game)
    if question := question_at(moment._replace(play=moment.play.finish(BOTS["steady"]))):
        return question
    raise CodeError("There is no question at that step of the hand.")


def drill(game: Game, seed: int) -> PollQuestion:
    """One of the game's drills, as a question for the whole class."""
    it = drills.question(game, seed)
    faults = {option: it.shown[option].text for option in it.options if option not in it.right}
    answer = Answer(it.right, it.why, it.rule.label, faults, it.shown[it.right[0]])
    options = {option: capital(option) for option in it.options}
    return PollQuestion(
        it.text, options, it.step, None, "", lambda: answer, it.notes, drill_seed=seed
    )


def opening_guess(name: str) -> PollQuestion:
    chapter = CHAPTERS[name]
    it, game = chapter.guess(), chapter.game
    faults = {option: reply for option, reply in it.replies.items() if option != it.right}
    answer = Answer((it.right,), it.replies[it.right], faults=faults)
    blank = game.start(game.size_near(), 0).steps[0].seen_by(None)
    options = {option: option for option in it.replies}
    return PollQuestion(
        it.text, options, blank, None, "", lambda: answer, chapter=chapter.slug, cards=it.cards
    )


def after_choosing(play: Play, move: int, choice: str) -> Play:
    """The play with one move changed. Moves that were sealed with it stand; later ones go."""
    if play.moves[move].choice == choice:
        return play
    branch = play.rewind(move).choose(choice)
    for other in play.moves[move + 1 :]:
        if other.step == play.moves[move].step == len(branch.steps) - 1:
            branch = branch.choose(other.choice)
    return branch


def _choice(moment: Moment) -> PollQuestion | None:
    play, step, seat = moment
    moves = (n for n in play.moves_at(range(step, step + 1)) if play.moves[n].seat == seat)
    if (number := next(moves, None)) is None:
        return None
    before = play.rewind(number)
    view = before.view(seat)
    if (decision := view.decision) is None or len(decision.sensible) < 2:
        return None

    def solve() -> Answer:
        advice, turn = kit.advise(view), Turn.of(view)
        grades = {it: advice.grade(it) for it in (advice.best, *decision.options)}
        sound = (it for it in grades if it in decision.sensible and grades[it] != "mistake")
        faults = {
            it: grade_words(turn, grade, advice.best, advice.cost(it))
            for it, grade in grades.items()
            if grade in ("guess", "mistake")
        }
        return Answer(tuple(sound), advice.why, faults=faults, advice=advice)

    # A hand has dozens of bets, so a class stops for one only where betting is all there is to do.
    only_bets = not play.game.declarations and not play.game.has_teams
    return PollQuestion(
        f"You are {view.table.name(decision.seat)}. {decision.question}",
        {option: option_label(decision, option) for option in decision.sensible},
        view.now,
        seat,
        Moment(before, step, seat).code,
        solve,
        main=decision.kind != "bet" or (only_bets and decision.to_call > 0),
        move=number,
        usual=play.moves[number].choice,
        decision=decision,
    )


def _showdown(moment: Moment) -> PollQuestion | None:
    play, number, seat = moment
    step, verdict = play.steps[number].seen_by(seat), _verdict_after(play, number)
    if verdict is None or len(verdict.reasons) < 2:
        return None
    table = verdict.table
    if any(None in step.table.seats[player].cards for player in table.live):
        return None
    outcomes, other = _outcomes(table)
    options = {str(seats): table.names(seats) for seats in outcomes} | {OTHER: other}
    # Where nobody wins and several are in, the hand is about who loses.
    paying = not any(verdict.wins) and len(table.live) > 1
    amounts = verdict.pays if paying else verdict.shares
    result = str(tuple(player for player in table.live if amounts[player]))
    paid = " ".join(told.text for told in verdict.steps if _decides(told, verdict))
    answer = Answer(
        (result if result in options else OTHER,), paid or verdict.explanation, step=step
    )
    notes = step.game.notes(step.table)
    return PollQuestion(
        "Who pays?" if paying else f"Who wins{' the main pot' * (table.pot < step.table.pot)}?",
        options | ({OTHER: "More than one, or nobody"} if paying else {}),
        step,
        seat,
        moment.code,
        lambda: answer,
        replace(notes, captions={}, spans=None if notes.spans is None else {}),
        main=not paying,
    )


def _decides(step: Step, verdict: Verdict) -> bool:
    """Who wins and who pays. When the board wins, only the hands that were shown say with what."""
    has_board_won = any(reason.kind == "board wins" for reason in verdict.reasons)
    return has_board_won or step.kind in ("win", "pay")


def _verdict_after(play: Play, step: int) -> Verdict | None:
    """The next verdict, if this is the first step at which it can be read off the table."""

    def evidence(number: int) -> object:
        table = play.steps[number].table
        return table.face_up, table.board, [(seat.status, seat.declared) for seat in table.seats]

    hand = play.steps[step].table.hand_number
    reading = (number for number in play.hand_around(step) if play.steps[number].is_verdict)
    for verdict in (it for it in play.verdicts if it.table.hand_number == hand):
        first = min(islice(reading, len(verdict.reasons)), default=0)
        if first > step:
            is_news = step == 0 or evidence(step) != evidence(step - 1)
            return verdict if is_news and evidence(step) == evidence(first - 1) else None
    return None


def _outcomes(table: Table) -> tuple[list[tuple[int, ...]], str]:
    """Who could win, going only by what was declared, and words for any other result."""
    live = table.live
    highs, lows, pigs = (
        [seat for seat in live if table.seats[seat].declared == half]
        for half in ("high", "low", "pig")
    )
    if 0 < len(highs) * len(lows) <= MOST_PAIRS:
        pairs = [tuple(seat for seat in live if seat in pair) for pair in product(highs, lows)]
        return [(pig,) for pig in pigs] + pairs, "Some other split"
    teams = [tuple(seat for seat in team if seat in live) for team in table.teams]
    sides = list(filter(None, teams)) or [(seat,) for seat in live]
    return sides, "The board" if len(sides) == 1 else "The pot is split"
