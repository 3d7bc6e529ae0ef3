"""One key walks a class through a hand: step, open a vote, close it, reveal, play the choice."""

from collections.abc import Iterable
from itertools import pairwise

from kit.bots import BOTS
from kit.errors import ChoiceError
from kit.reading.amounts import read_number
from widgets.classroom.poll import MOST_HANDS, Poll
from widgets.classroom.questions import (
    PollQuestion,
    after_choosing,
    drill,
    opening_guess,
    question_at,
)
from widgets.classroom.results import Row, rows_of
from widgets.screens.advice import REASONS, Coaching
from widgets.screens.moment import Moment
from widgets.screens.tabletop import Tabletop


class Clicker(Tabletop, Coaching):
    """Moves through a finished play, which branches where the class chooses otherwise."""

    question: PollQuestion | None = None
    """What could be asked at this step."""
    poll: Poll | None = None
    """The vote that is on the screen."""
    polls: tuple[Poll, ...] = ()
    earlier_polls = 0
    """How many of the polls belong to hands that are over."""
    asked = 0
    """The number of the latest vote."""
    wanted = ""
    """The code of a question that the teacher pasted, at which Next stops whatever it is."""
    answered: frozenset[str] = frozenset()
    """The questions of this hand that Next need not stop at again."""
    earlier_rows: tuple[Row, ...] = ()
    """Results from before the page was reloaded."""
    drill_seed = 10_000  # beyond a lesson's first drills, which some of the class will have seen
    stops = "main"

    def holders(self) -> list[object]:
        return [self, *self.polls_of_hand]

    @property
    def polls_of_hand(self) -> tuple[Poll, ...]:
        return self.polls[self.earlier_polls :]

    def rounds(self, question: PollQuestion) -> list[Poll]:
        """Every vote on a question in this hand."""
        return [poll for poll in self.polls_of_hand if poll.question.source == question.source]

    def go(self, moment: Moment) -> None:
        """Show another moment, which ends any vote."""
        if self.question and self.question.move is not None and moment.step > self.moment.step:
            for poll in self.rounds(self.question):
                if poll is self.poll or not (poll.played and poll.phase == "revealed"):
                    poll.played = moment.play.moves[self.question.move].choice
        self.moment, self.question = moment, question_at(moment)
        self.show_odds &= not self.stopping
        if self.poll and self.poll.phase == "open":
            self.poll.phase = "closed"
        self.poll = None

    def go_to(self, step: int) -> None:
        self.go(self.moment._replace(step=max(0, min(step, len(self.play.steps) - 1))))

    @property
    def stopping(self) -> bool:
        """Whether Next puts a question to the class here."""
        question = self.question
        if question is None or question.code in self.answered:
            return False
        usually = self.stops == "all" or (self.stops == "main" and question.main)
        return usually or question.code == self.wanted

    @property
    def at_end(self) -> bool:
        return self.moment.step == len(self.play.steps) - 1

    @property
    def rows(self) -> list[Row]:
        return [*self.earlier_rows, *rows_of(self.polls)]

    # The clicker's keys

    def on_next(self, _: str) -> None:
        if self.poll:
            self.carry_on(self.poll)
        elif self.stopping:
            self.open_vote()
        elif not self.at_end:
            self.move_by(1)
        else:
            self.next_hand()

    def next_hand(self) -> None:
        self.on_deal("")

    def on_back(self, _: str) -> None:
        if self.poll is None:
            self.move_by(-1)
        elif self.poll.phase == "open":
            self.go(self.moment)
        else:
            self.poll.phase = "open" if self.poll.phase == "closed" else "closed"
            self.poll.answer, self.show_odds = None, False

    def on_ask(self, _: str) -> None:
        """The opposite of what Next would do: pass over a question, or put one."""
        if self.poll and self.poll.question.is_drill:
            self.go(self.moment)
        elif self.poll or self.stopping:
            self.go_to(self.moment.step + 1)
        else:
            self.open_vote()

    def open_vote(self) -> None:
        if self.question is None:
            raise ChoiceError("There is nothing to ask here. Try “Next question”.")
        self.take_up_vote(self.question)

    def take_up_vote(self, question: PollQuestion) -> None:
        rounds = self.rounds(question)
        if rounds and rounds[-1].phase != "revealed":
            self.poll, self.show_odds = rounds[-1], False  # Back must not cost the votes
            self.poll.phase = "open"
            self.poll.ask(question)
        else:
            self.put(question)

    def carry_on(self, poll: Poll) -> None:
        if poll.phase == "open":
            poll.phase = "closed"
        elif poll.phase == "closed":
            self.reveal(poll)
        elif poll.question.chapter:
            self.go(self.moment)
        elif poll.question.is_drill:
            self.on_drill("")
        else:
            self.act_on(poll, poll.choice)

    def reveal(self, poll: Poll) -> None:
        poll.answer, poll.phase, self.topic = poll.question.solve(), "revealed", ""
        for each in self.rounds(poll.question):
            each.best = poll.answer.best

    def act_on(self, poll: Poll, choice: str) -> None:
        question, (play, step, seat) = poll.question, self.moment
        if question.move is not None:
            play = after_choosing(play, question.move, choice).finish(BOTS["steady"])
        self.answered |= {question.code}
        self.go(Moment(play, min(step + 1, len(play.steps) - 1), seat))

    def put(self, question: PollQuestion) -> None:
        self.asked += 1
        best = next((poll.best for poll in self.rounds(question)), ())
        self.poll = Poll(self.asked, question, best=best)
        self.polls, self.show_odds = (*self.polls, self.poll), False

    def move_by(self, way: int) -> None:
        """One step, except that a run of checks takes one press."""
        steps = self.play.steps
        self.go_to(self.moment.step + way)
        while 0 < (at := self.moment.step) < len(steps) - 1 and not self.stopping:
            if not steps[at].action == steps[at + 1].action == "check":
                break
            self.go_to(at + way)

    # The other controls

    def spare_the_vote(self) -> None:
        """Refuse to walk away from a vote that is under way, as a stray key would."""
        poll = self.poll
        if poll and (poll.phase == "open" or (poll.phase == "closed" and poll.total)):
            raise ChoiceError("A vote is under way. Finish it with Next, or press B to leave it.")

    def on_skip(self, _: str) -> None:
        self.spare_the_vote()
        self.go_to(self.moment.step + 1)
        while not (self.stopping or self.at_end):
            self.go_to(self.moment.step + 1)

    def on_drill(self, _: str) -> None:
        self.spare_the_vote()
        question = drill(self.game, self.drill_seed)
        self.drill_seed += 1
        self.go(self.moment)
        self.put(question)

    def on_guess(self, chapter: str) -> None:
        """A guess that was left unrevealed comes back with its votes."""
        self.spare_the_vote()
        question = opening_guess(chapter)
        self.go(self.moment)
        self.take_up_vote(question)

    def on_why(self, _: str) -> None:
        """The coach's next reason, and after the last its answer again."""
        following = dict(pairwise([*REASONS, "why"]))
        self.topic = following.get(self.topic, next(iter(REASONS)))

    def on_again(self, _: str) -> None:
        """A second vote on the same question, for after the class has talked it over."""
        if self.poll and self.poll.phase == "closed":
            self.put(self.poll.question)

    def on_play(self, option: str) -> None:
        if self.poll and self.poll.phase == "revealed" and self.poll.question.move is not None:
            self.act_on(self.poll, _numbered(self.poll.question.options, option, "The option"))

    def on_hands(self, setting: str) -> None:
        number, _, count = setting.partition("=")
        if self.poll and self.poll.phase == "open":
            option = _numbered(self.poll.question.options, number, "The option")
            raised = read_number("A count of hands", count.strip() or 0, 0, MOST_HANDS)
            self.poll.hands = self.poll.hands | {option: raised}


def _numbered(options: Iterable[str], number: str, what: str) -> str:
    listed = list(options)
    return listed[read_number(what, number, 1, len(listed)) - 1]
