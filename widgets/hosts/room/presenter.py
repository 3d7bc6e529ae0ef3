"""The presenter. One key walks a class through a hand: step, vote, reveal, play the choice."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

from markupsafe import Markup

from kit import GAMES, Game, Play
from kit.bots import BOTS
from kit.data import Row, as_csv
from kit.engine.errors import ChoiceError
from kit.engine.game import read_game
from kit.engine.reading import read_number, whole_number
from kit.games import is_from_recipe
from kit.teaching.examples import Example, examples
from kit.teaching.quiz import FoundQuiz
from widgets.hosts.room import projector
from widgets.hosts.room.polls import (
    COLUMNS,
    GUESS,
    MOST_HANDS,
    QUIZ,
    AgendaItem,
    Poll,
    after_choosing,
    item_at,
    item_from,
    read_ballot,
)
from widgets.screens.advice import REASONS, CoachedScreen
from widgets.screens.codec import Unsaved
from widgets.screens.controls import number_in
from widgets.screens.offer import FIRST_GAME, Offer, on_offer
from widgets.screens.screen import Action
from widgets.screens.tabletop import Moment, TableScreen


@dataclass(frozen=True, kw_only=True)
class PresenterScreen(TableScreen, CoachedScreen):
    """Moves through a finished play, which branches where the class chooses otherwise."""

    title = "Presenter"
    link_name = "present"
    version = 3

    examples: Unsaved[tuple[Example, ...]] = ()
    example_title: str = ""
    """The prepared hand that is showing, or that the class has branched from."""
    own: Moment | None = None
    """The teacher's own table, to which a new deal returns after a prepared hand."""
    here: Unsaved[AgendaItem | None] = None
    """What could be asked at this step."""
    wanted: str = ""
    """The code of a question that the teacher pasted, at which Next stops whatever it is."""
    answered: frozenset[str] = frozenset()
    """The questions of this hand that Next need not stop at again."""
    polls: tuple[Poll, ...] = ()
    """This hand's."""
    showing: int | None = None
    """The number of the vote that is on the screen."""
    asked: int = 0
    """The number of the latest vote."""
    earlier_polls: Unsaved[tuple[Poll, ...]] = ()
    earlier_rows: tuple[Row, ...] = ()
    """The results of hands that are over."""
    drill_seed: int = 10_000  # beyond a lesson's first drills, which some will have seen
    stops: str = "main"
    by_hand: bool = True
    live_tally: bool = True
    full_screen: bool = False
    exporting: Unsaved[bool] = False
    quiz: Unsaved[FoundQuiz | None] = None
    """The teacher's own questions."""

    @classmethod
    def create(cls, game: Game | Play | None = None, **fields: Any) -> Self:
        if isinstance(game, Play):
            return cls(Moment(game, 0, 0), **fields).with_play(game)
        game = read_game(game or GAMES[FIRST_GAME], "The presenter")
        return cls(_ordinary_hand(game), **fields).with_game(game)

    def resumed(self) -> Self:
        here, polls = item_at(self.moment), []
        for poll in self.polls:
            is_here = here and here.source == poll.source  # which knows how this play goes on
            made = here if is_here else item_from(poll.source, self.game, self.quiz)
            polls.append(replace(poll, made=made))
        return replace(self, examples=examples(self.game), here=here, polls=tuple(polls))

    # Which hand is showing

    def with_play(self, play: Play) -> Self:
        screen = replace(self, examples=examples(play.game)) if isinstance(play, Play) else self
        return super(PresenterScreen, screen).with_play(play)

    def with_game(self, game: Game) -> Self:
        """Start on a game: its first prepared hand, unless it has none under these house rules."""
        screen = replace(self, examples=examples(game))
        if screen.examples and not game.without_note.changed_rules:
            return screen.on_example("1")
        return screen.reopen(_ordinary_hand(game))

    def with_step(self, step: int) -> Self:
        return self.go_to(whole_number("step", step, 0, 10**9))

    def begin(self, game: Game, players: int, seed: int | None, deals: int | None) -> Self:
        seed = secrets.randbelow(10**9) if seed is None else seed
        play, seat = game.start(players, seed, deals=deals), self.moment.seat
        return self.reopen(Moment(play, 0, seat if seat is not None and seat < players else 0))

    def reopen(self, moment: Moment) -> Self:
        play = moment.play.finish(BOTS["steady"])
        screen = replace(
            self,
            answered=frozenset(),
            wanted="",
            show_odds=False,
            polls=(),
            earlier_polls=self.earlier_polls + self.polls,
            earlier_rows=tuple(self.rows),
            example_title=next((one.title for one in self.examples if one.play == play), ""),
        ).go(moment._replace(play=play))
        if not screen.is_prepared:
            return replace(screen, own=screen.moment)
        is_same_game = self.own and self.own.play.game.slug == play.game.slug
        return screen if is_same_game else replace(screen, own=None)

    def redeal(self, **changes: Any) -> Self:
        self.refuse_during_vote()
        return super().redeal(**changes)

    @property
    def example(self) -> Example | None:
        return next((one for one in self.examples if one.title == self.example_title), None)

    @property
    def is_prepared(self) -> bool:
        return any(example.play.setup == self.play.setup for example in self.examples)

    @property
    def following(self) -> int | None:
        """The number of the prepared hand that comes after this one."""
        numbers = (n for n, one in enumerate(self.examples[:-1], 2) if one is self.example)
        return next(numbers, None)

    def on_example(self, number: str) -> Self:
        self.refuse_during_vote()
        example = _numbered(self.examples, number, "The hand")
        return self.reopen(Moment(example.play, 0, example.seat))

    def on_deal(self, _: str) -> Self:
        if not self.is_prepared:
            return self.redeal(seed=None)
        # A prepared hand's players, house rules and length were for that hand alone.
        table = self.own or _ordinary_hand(type(self.game)())
        return replace(self, moment=table).redeal(seed=None)

    @property
    def offer(self) -> Offer:
        return on_offer([type(self.game)])

    def on_game(self, slug: str) -> Self:
        game = self.offer[slug].kind()
        self.refuse_during_vote()
        return self.with_game(game)

    def opening_code(self, text: str) -> Self:
        is_a_notebooks = not (self.game.slug in on_offer() or is_from_recipe(self.game))
        play, step, seat = Moment.read(text, self.game if is_a_notebooks else None)
        self.refuse_during_vote()
        if seat is None:  # every card face up would spoil the hand
            seat = play.decision.seat if play.decision else 0
        screen = replace(self, examples=examples(play.game)).reopen(Moment(play, step, seat))
        return replace(screen, wanted=screen.here.code if screen.here else "")

    def on_seat(self, seat: str) -> Self:
        view = self.play.view(number_in(seat, "The seat") if seat else None, 0)
        self.refuse_during_vote()
        screen = self.go(self.moment._replace(seat=view.seat))
        return screen if self.is_prepared else replace(screen, own=screen.moment)

    # Moving through it

    def go(self, moment: Moment) -> Self:
        """Show another moment, which ends any vote."""
        screen, here = self, self.here
        if self.poll and self.poll.phase == "open":
            screen = screen.changing(self.poll, phase="closed")
        if here and here.move is not None and moment.step > self.step:
            for poll in screen.rounds(here):
                if poll.number == self.showing or not (poll.played and poll.is_revealed):
                    screen = screen.changing(poll, played=moment.play.moves[here.move].choice)
        screen = replace(screen, moment=moment, here=item_at(moment), showing=None)
        return replace(screen, show_odds=False) if screen.stopping else screen

    def go_to(self, step: int) -> Self:
        return self.go(self.moment._replace(step=max(0, min(step, self.last_step))))

    def move_by(self, way: int) -> Self:
        """One step, except that a run of checks takes one press."""
        steps, screen = self.play.steps, self.go_to(self.step + way)
        while 0 < (at := screen.step) < len(steps) - 1 and not screen.stopping:
            if not steps[at].action == steps[at + 1].action == "check":
                break
            screen = screen.go_to(at + way)
        return screen

    @property
    def stopping(self) -> bool:
        """Whether Next puts a question to the class here."""
        if self.here is None or self.here.code in self.answered:
            return False
        usually = self.stops == "all" or (self.stops == "main" and self.here.main)
        return usually or self.here.code == self.wanted

    @property
    def at_end(self) -> bool:
        return self.step == self.last_step

    def first_moves(self) -> list[Action]:
        """As far as the first vote, whose answer needs the coach."""
        return [] if self.poll or self.at_end else [("next", "")]

    def on_next(self, _: str) -> Self:
        if self.poll:
            return self.carry_on(self.poll)
        if self.here and self.stopping:
            return self.take_up_vote(self.here)
        if not self.at_end:
            return self.move_by(1)
        return self.on_example(str(self.following)) if self.following else self.on_deal("")

    def on_back(self, _: str) -> Self:
        if self.poll is None:
            return self.move_by(-1)
        if self.poll.phase == "open":
            return self.to_question(max(self.place - 1, 1)) if self.place else self.go(self.moment)
        phase = "closed" if self.poll.is_revealed else "open"
        return replace(self.changing(self.poll, phase=phase), show_odds=False)

    def on_ask(self, _: str) -> Self:
        """The opposite of what Next would do: pass over a question, or put one."""
        if self.poll and self.poll.item.is_aside:
            return self.after_aside()
        if self.poll or self.stopping:
            return self.go_to(self.step + 1)
        if self.here is None:
            raise ChoiceError("There is nothing to ask here. Try “Next question”.")
        return self.take_up_vote(self.here)

    def on_skip(self, _: str) -> Self:
        self.refuse_during_vote()
        screen = self.go_to(self.step + 1)
        while not (screen.stopping or screen.at_end):
            screen = screen.go_to(screen.step + 1)
        return screen

    # Votes

    @cached_property
    def poll(self) -> Poll | None:
        return next((poll for poll in self.polls if poll.number == self.showing), None)

    @property
    def rows(self) -> list[Row]:
        rows = [*self.earlier_rows, *(row for poll in self.polls for row in poll.rows)]
        return sorted(rows, key=lambda row: int(row[0]))

    def csv(self, separator: str) -> bytes:
        return as_csv(COLUMNS, self.rows, separator)

    @property
    def holding_back(self) -> bool:
        """Whether the class is at a question, and has yet to be told the answer."""
        return not self.poll.is_revealed if self.poll else self.stopping

    def rounds(self, item: AgendaItem) -> list[Poll]:
        """Every vote on a question in this hand."""
        return [poll for poll in self.polls if poll.source == item.source]

    def changing(self, poll: Poll, **changes: Any) -> Self:
        polls = (
            replace(one, **changes) if one.number == poll.number else one for one in self.polls
        )
        return replace(self, polls=tuple(polls))

    def refuse_during_vote(self) -> None:
        """So that a stray key can't walk away from a vote that is under way."""
        poll = self.poll
        if poll and (poll.phase == "open" or (poll.phase == "closed" and poll.total)):
            raise ChoiceError("A vote is under way. Finish it with Next, or press B to leave it.")

    def put(self, item: AgendaItem) -> Self:
        """Open a new vote."""
        number, best = self.asked + 1, next((poll.best for poll in self.rounds(item)), ())
        polls = (*self.polls, Poll(number, item.source, best=best, made=item))
        return replace(self, polls=polls, asked=number, showing=number, show_odds=False)

    def take_up_vote(self, item: AgendaItem) -> Self:
        """A vote that was left unrevealed comes back, so that Back costs no votes."""
        rounds = self.rounds(item)
        if not rounds or rounds[-1].is_revealed:
            return self.put(item)
        screen = self.changing(rounds[-1], phase="open", made=item)
        return replace(screen, showing=rounds[-1].number, show_odds=False)

    def carry_on(self, poll: Poll) -> Self:
        if poll.phase == "open":
            return self.changing(poll, phase="closed")
        if poll.phase == "closed":
            screen = replace(self.changing(poll, phase="revealed"), topic="")
            best = (poll.question.answer,) if poll.is_free else poll.question.right
            for each in self.rounds(poll.item):
                screen = screen.changing(each, best=best)
            return screen
        if poll.item.is_drill:
            return self.on_drill("")
        return self.after_aside() if poll.item.is_aside else self.act_on(poll.item, poll.choice)

    def act_on(self, item: AgendaItem, choice: str) -> Self:
        play, step, seat = self.moment
        if item.move is not None:
            play = after_choosing(play, item.move, choice).finish(BOTS["steady"])
        screen = replace(self, answered=self.answered | {item.code})
        return screen.go(Moment(play, min(step + 1, len(play.steps) - 1), seat))

    def on_drill(self, _: str) -> Self:
        self.refuse_during_vote()
        screen = replace(self, drill_seed=self.drill_seed + 1).go(self.moment)
        return screen.put(item_from(self.drill_seed, self.game))

    def on_guess(self, chapter: str) -> Self:
        self.refuse_during_vote()
        return self.go(self.moment).take_up_vote(item_from(GUESS + chapter, self.game))

    @property
    def quiz_sources(self) -> list[str]:
        return [QUIZ + signature for signature in self.quiz.questions] if self.quiz else []

    @property
    def place(self) -> int:
        """Which of the teacher's own questions is on the screen, from 1; or else 0."""
        is_theirs = self.poll and self.poll.item.quiz
        return self.quiz_sources.index(str(self.poll.source)) + 1 if self.poll and is_theirs else 0

    @property
    def has_more_questions(self) -> bool:
        return 0 < self.place < len(self.quiz_sources)

    def to_question(self, number: int) -> Self:
        """One that has been revealed comes back as it was left."""
        item = item_from(self.quiz_sources[number - 1], self.game, self.quiz)
        screen, rounds = self.go(self.moment), self.rounds(item)
        if rounds and rounds[-1].is_revealed:
            return replace(screen, showing=rounds[-1].number)
        return screen.take_up_vote(item)

    def after_aside(self) -> Self:
        return self.to_question(self.place + 1) if self.has_more_questions else self.go(self.moment)

    def on_question(self, number: str) -> Self:
        self.refuse_during_vote()
        return self.to_question(read_number("The question", number, 1, len(self.quiz_sources)))

    def on_again(self, _: str) -> Self:
        """A second vote on the same question, for after the class has talked it over."""
        return self.put(self.poll.item) if self.poll and self.poll.phase == "closed" else self

    def on_play(self, option: str) -> Self:
        if not (self.poll and self.poll.is_revealed and self.poll.item.move is not None):
            return self
        choice = _numbered(self.poll.question.options, option, "The option")
        return self.act_on(self.poll.item, choice)

    def on_hands(self, setting: str) -> Self:
        if not (self.poll and self.poll.phase == "open") or self.poll.is_free:
            return self
        number, _, count = setting.partition("=")
        option = _numbered(self.poll.question.options, number, "The option")
        raised = read_number("A count of hands", count.strip() or 0, 0, MOST_HANDS)
        return self.changing(self.poll, hands={**self.poll.hands, option: raised})

    def on_called_out(self, fields: dict[str, str]) -> Self:
        """A show of hands for one answer, where there are no options to count them by."""
        if not (self.poll and self.poll.phase == "open" and self.poll.is_free):
            return self
        if not (answer := read_ballot(self.poll.question, fields["answer"])):
            raise ChoiceError("Type the cards, as in 5s Js 3h.")
        raised = read_number("A count of hands", fields["hands"].strip() or 1, 0, MOST_HANDS)
        return self.changing(self.poll, hands={**self.poll.hands, answer: raised})

    # What is on show

    def on_why(self, _: str) -> Self:
        """The coach's next reason, and after the last its answer again."""
        following = dict(pairwise([*REASONS, "why"]))
        return replace(self, topic=following.get(self.topic, next(iter(REASONS))))

    def on_odds(self, _: str) -> Self:
        if self.poll and self.poll.item.is_aside:
            raise ChoiceError(f"A {'question' if self.place else 'drill'} has no odds to show.")
        if self.holding_back:
            raise ChoiceError("The odds stay hidden until the answer is revealed.")
        return replace(self, show_odds=not self.show_odds)

    def on_stops(self, stops: str) -> Self:
        screen = replace(self, stops=stops if stops in projector.STOPS else "main")
        return replace(screen, show_odds=False) if screen.holding_back else screen

    def on_by_hand(self, _: str) -> Self:
        if self.by_hand and self.poll and any(self.poll.hands.values()):
            raise ChoiceError("The boxes have counts in them. Empty them first.")
        return replace(self, by_hand=not self.by_hand)

    def on_count_hands(self, _: str) -> Self:
        return replace(self, by_hand=True)

    def on_live_tally(self, state: str) -> Self:
        return replace(self, live_tally=state == "on")

    def on_full_screen(self, _: str) -> Self:
        return replace(self, full_screen=not self.full_screen)

    def on_export(self, _: str) -> Self:
        if not self.rows:
            raise ChoiceError("There are no votes to export yet.")
        return replace(self, exporting=True)

    def body(self) -> Markup:
        return projector.page(self)

    def announcement(self) -> str:
        return projector.announcement(self)

    def caption(self) -> str:
        return self.poll.question.text if self.poll else ""


def _ordinary_hand(game: Game) -> Moment:
    return Moment(game.start(game.size_near(), seed=1), 0, 0)


def _numbered(things: Iterable[Any], number: str, what: str) -> Any:
    listed = list(things)
    return listed[read_number(what, number, 1, len(listed)) - 1]
