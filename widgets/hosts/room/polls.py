"""What a class can be asked, and its votes, of which those that are alike count together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Context
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from typing import TYPE_CHECKING, Literal, NamedTuple

from kit import Game, Play, Step, Verdict
from kit.bots import BOTS
from kit.data import Row
from kit.engine.cards import labels, read_cards
from kit.engine.errors import ChoiceError, CodeError
from kit.engine.table import StepKind, Table
from kit.teaching import drills
from kit.teaching.chapters import CHAPTERS
from kit.teaching.decisions import as_a_vote
from kit.teaching.question import Mark, PickOne, Question, TooRough, TypeNumber, right, wrong
from kit.teaching.quiz import FoundQuiz
from kit.teaching.reading import read_words
from kit.teaching.scene import Scene
from widgets.screens.codec import Unsaved
from widgets.screens.tabletop import Moment

if TYPE_CHECKING:
    from kit.coach.advice import Advice

MOST_PAIRS = 8
OTHER, GUESS, QUIZ = "other", "guess:", "quiz:"


class AgendaItem(NamedTuple):
    """A question that a class can be asked, and its place in the hand."""

    question: Question
    """Its scene is already filtered, so anybody may be shown it."""
    source: int | str
    """What `item_from` makes it again from: a drill's seed, a chapter, a question of a
    teacher's, or a moment's code."""
    game: Game
    main: bool = True
    """Whether it is worth stopping a class for."""
    move: int | None = None
    """For a choice, its place among the play's moves."""
    usual: str = ""
    """For a choice, what the play would do without the class."""
    quiz: str = ""
    """For a teacher's own question, the title of its notebook."""

    @property
    def is_drill(self) -> bool:
        return isinstance(self.source, int)

    @property
    def is_aside(self) -> bool:
        """Whether it has a table of its own, and leaves the hand where it is."""
        return self.is_drill or str(self.source).startswith((GUESS, QUIZ))

    @property
    def code(self) -> str:
        """Reopens a question in a hand, hidden cards and all."""
        return "" if self.is_aside else str(self.source)


def item_at(moment: Moment) -> AgendaItem | None:
    """The question at this step. With every card face up, there is nothing to ask."""
    return None if moment.seat is None else _choice(moment) or _who_wins(moment)


def item_from(source: int | str, game: Game, quiz: FoundQuiz | None = None) -> AgendaItem:
    if isinstance(source, int):
        return AgendaItem(drills.question(game, source), source, game)
    if quiz and source.startswith(QUIZ):
        return AgendaItem(quiz.questions[source.removeprefix(QUIZ)], source, game, quiz=quiz.title)
    if source.startswith(GUESS):
        chapter = CHAPTERS[source.removeprefix(GUESS)]
        return AgendaItem(chapter.guess(), GUESS + chapter.slug, chapter.game)
    moment = Moment.read(source, game)
    if item := item_at(moment._replace(play=moment.play.finish(BOTS["steady"]))):
        return item
    raise CodeError("There is no question at that step of the hand.")


def after_choosing(play: Play, move: int, choice: str) -> Play:
    """The play with one move changed. Moves that were sealed with it stand; later ones go."""
    if play.moves[move].choice == choice:
        return play
    branch = play.rewind(move).choose(choice)
    for other in play.moves[move + 1 :]:
        if other.step == play.moves[move].step == len(branch.steps) - 1:
            branch = branch.choose(other.choice)
    return branch


def _choice(moment: Moment) -> AgendaItem | None:
    play, step, seat = moment
    moves = (n for n in play.moves_at(range(step, step + 1)) if play.moves[n].seat == seat)
    if (number := next(moves, None)) is None:
        return None
    before = play.rewind(number)
    if (decision := before.decision) is None or len(decision.sensible) < 2:
        return None
    # A hand has dozens of bets, so a class stops for one only where betting is all there is to do.
    only_bets = not play.game.declarations and not play.game.has_teams
    main = decision.kind != "bet" or (only_bets and decision.to_call > 0)
    code, usual = Moment(before, step, seat).code, play.moves[number].choice
    return AgendaItem(as_a_vote(before), code, play.game, main, number, usual)


def _who_wins(moment: Moment) -> AgendaItem | None:
    play, number, seat = moment
    step, verdict = play.steps[number].seen_by(seat), _verdict_after(play, number)
    if verdict is None or len(verdict.reasons) < 2:
        return None
    table = verdict.table
    if any(None in step.table.seats[player].cards for player in table.live):
        return None
    # Where nobody wins and several are in, the hand is about who loses.
    paying = not any(verdict.wins) and len(table.live) > 1
    outcomes, other = _outcomes(table)
    labels = {str(seats): table.names(seats) for seats in outcomes}
    labels[OTHER] = "More than one, or nobody" if paying else other
    amounts = verdict.pays if paying else verdict.shares
    result = str(tuple(player for player in table.live if amounts[player]))
    paid = " ".join(told.text for told in verdict.steps if _decides(told, verdict))
    scene, marks = Scene.of(step, you=seat), dict.fromkeys(labels, wrong(""))
    marks[result if result in labels else OTHER] = right(paid or verdict.explanation, scene)
    notes = replace(scene.notes, captions={}, spans=None if scene.notes.spans is None else {})
    text = "Who wins the main pot?" if table.pot < step.table.pot else "Who wins?"
    question = Question(
        "Who pays?" if paying else text,
        form=PickOne(tuple(labels), marks, labels),
        scene=scene.but(notes=notes),
    )
    return AgendaItem(question, moment.code, play.game, main=not paying)


def _decides(step: Step, verdict: Verdict) -> bool:
    """Who wins and who pays. When the board wins, only the hands that were shown say with what."""
    has_board_won = any(reason.kind == StepKind.BOARD_WINS for reason in verdict.reasons)
    return has_board_won or step.kind in (StepKind.WIN, StepKind.PAY)


def _verdict_after(play: Play, step: int) -> Verdict | None:
    """The next verdict, if this is the first step at which it can be read off the table."""

    def evidence(number: int) -> object:
        table = play.steps[number].table
        return table.face_up, table.board, [(seat.status, seat.declared) for seat in table.seats]

    hand = play.steps[step].table.hand_number
    reading = (number for number in play.hand_around(step) if play.steps[number].is_verdict)
    for verdict in (found for found in play.verdicts if found.table.hand_number == hand):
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


TOO_ROUGH = "Close, but it needs another digit or two."
LONGEST_LABEL = 24


class Group(NamedTuple):
    """Answers that count as one, as 1/2, 0.5 and 50% do."""

    answers: Iterable[str]
    mark: Mark


def read_ballot(question: Question, given: object) -> str:
    """An answer as it is kept. No refusal depends on what is right, since a vote can be changed."""
    typed = read_words("An answer", given)
    if isinstance(question.form, TypeNumber):
        _mark(question, typed)
        return typed
    if not set(picked := read_cards(typed)).issubset(question.options):
        raise ChoiceError("Choose among the cards that are face up.")
    return labels(card for card in question.options if card in picked)


def grouped(question: Question, counts: Mapping[str, int]) -> dict[str, Group]:
    """Each group under the value that most of it gave, the largest group first.

    A label is made from the value, so nothing that a student wrote reaches the projector.
    """
    alike: dict[object, dict[str, str]] = defaultdict(dict)
    for answer in counts:
        if isinstance(form := question.form, TypeNumber):
            value, known = form.read(answer)
            label = _in_full(value, form.kind == "chance")
            alike[label if known is None else known][answer] = label
        else:
            alike[answer][answer] = answer
    groups = {}
    for members in sorted(alike.values(), key=lambda them: -sum(map(counts.__getitem__, them))):
        spellings = Counter[str]()
        for answer, label in members.items():
            spellings[label] += counts[answer]
        groups[spellings.most_common(1)[0][0]] = Group(members, _mark(question, min(members)))
    return groups


def _mark(question: Question, answer: str) -> Mark:
    """Only a slip that is named has words. Cards of the wrong number are merely wrong."""
    try:
        return question.form.mark(answer)
    except TooRough:
        return wrong(TOO_ROUGH)
    except ChoiceError:
        if isinstance(question.form, TypeNumber):
            raise
        return wrong("")


def _in_full(value: Fraction, is_chance: bool) -> str:
    """With no rounding, so that no two values look alike."""
    scaled = value * 100 if is_chance else value
    exactly = Context(prec=200)
    decimal = exactly.divide(scaled.numerator, scaled.denominator).normalize(exactly)
    if decimal != scaled:
        return str(value).replace("-", "−")
    words = f"{decimal:,f}" if len(f"{decimal:f}") <= LONGEST_LABEL else f"{decimal:e}"
    return words.replace("-", "−") + ("%" if is_chance else "")


MOST_HANDS = 999
COLUMNS = (
    *("Vote", "Time", "Game", "Question", "Option"),
    *("Phones", "Hands", "Total", "Best", "Played", "Code"),
)


@dataclass(frozen=True)
class Poll:
    """One round of voting."""

    number: int
    source: int | str
    phase: Literal["open", "closed", "revealed"] = "open"
    votes: Mapping[str, str] = field(default_factory=dict)
    """By device, so that a second vote replaces the first."""
    hands: Mapping[str, int] = field(default_factory=dict)
    """By option, or by answer where there are none, the raised hands that the teacher counted."""
    best: tuple[str, ...] = ()
    """The right options, once they have been revealed. They stay on record if hidden again."""
    played: str = ""
    opened: str = field(default_factory=lambda: datetime.now().isoformat())
    made: Unsaved[AgendaItem | None] = None
    """What `source` makes."""

    @property
    def item(self) -> AgendaItem:
        assert self.made
        return self.made

    @property
    def question(self) -> Question:
        return self.item.question

    @property
    def is_revealed(self) -> bool:
        return self.phase == "revealed"

    @property
    def advice(self) -> "Advice | None":
        """The coach's, which is not worked out until the teacher reveals it."""
        return self.question.coach.advice if self.question.coach and self.is_revealed else None

    @property
    def is_free(self) -> bool:
        """Whether answers are typed or tapped, so that its options are whatever the class gives."""
        return not isinstance(self.question.form, PickOne)

    @cached_property
    def groups(self) -> dict[str, Group]:
        """For every option in order, the votes that count for it."""
        question = self.question
        if not self.is_free:
            return {option: Group([option], wrong("")) for option in question.options}
        groups = grouped(question, Counter(self.votes.values()) + Counter(self.hands))
        if self.is_revealed and not any(group.mark.right for group in groups.values()):
            groups[question.answer] = Group((), question.solution)
        return groups

    def count(self, votes: Mapping[str, int]) -> dict[str, int]:
        """So many for each answer, added up by option."""
        return {
            option: sum(votes.get(answer, 0) for answer in group.answers)
            for option, group in self.groups.items()
        }

    @cached_property
    def tally(self) -> dict[str, int]:
        """Phones and hands together."""
        return self.count(Counter(self.votes.values()) + Counter(self.hands))

    def is_best(self, option: str) -> bool:
        """Never until the answer has been revealed."""
        if self.is_free:
            return bool(self.best) and self.groups[option].mark.right
        return option in self.best

    @property
    def total(self) -> int:
        return sum(self.tally.values())

    @property
    def leaders(self) -> list[str]:
        """The options with the most votes, or none if nobody has voted."""
        tally = self.tally
        return [option for option, count in tally.items() if 0 < count == max(tally.values())]

    @property
    def choice(self) -> str:
        """What the class plays. A tie goes to the first option, and no votes to the usual play."""
        return next(iter(self.leaders), self.item.usual)

    @cached_property
    def rows(self) -> list[Row]:
        """A row for each option, if anybody answered."""
        item, time = self.item, f"{datetime.fromisoformat(self.opened):%Y-%m-%d %H:%M}"
        asked: Row = [self.number, time, item.quiz or item.game.title, self.question.text]
        phones, hands = self.count(Counter(self.votes.values())), self.count(self.hands)
        rows = []
        for option, total in self.tally.items() if self.total else ():
            best = "yes" if self.is_best(option) else "no" if self.best else ""
            played = "yes" if option == self.played else ""
            counts: Row = [phones[option], hands[option], total]
            rows.append([*asked, self.question.label(option), *counts, best, played, item.code])
        return rows
