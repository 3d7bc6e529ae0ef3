"""The presenter: which game and hand a class sees, and how."""

import secrets
from typing import Any, ClassVar

from kit import GAMES, Game, Play
from kit.bots import BOTS
from kit.course.examples import Example, examples
from kit.engine.game import read_game
from kit.errors import ChoiceError, CodeError, whole_number
from widgets.classroom.clicker import Clicker
from widgets.classroom.poll import Poll
from widgets.classroom.results import Row, rows_of
from widgets.screens.controls import number_in
from widgets.screens.moment import Moment

STOPS = {"main": "The main questions", "all": "Every question", "none": "No questions"}


class Presenter(Clicker):
    """`projector.py` draws it."""

    title = "Presenter"
    link_name = "present"
    version = 2
    example: Example | None = None
    """The prepared hand that is showing, or that the class has branched from."""
    own: Moment | None = None
    """The teacher's own table, to which a new deal returns after a prepared hand."""
    by_hand = True
    live_tally = True
    full_screen = False
    exporting = False
    settings_kept: ClassVar[tuple[str, ...]] = (
        "stops", "wanted", "drill_seed", "show_odds", "by_hand", "live_tally", "full_screen",
    )  # fmt: skip

    def __init__(self, game: Game | Play | None = None) -> None:
        if isinstance(game, Play):
            self.examples = examples(game.game)
            self.reopen(Moment(game, 0, 0))
        else:
            self.set_game(read_game(game or next(iter(GAMES.values())), "The presenter"))

    def begin_with(self, action: str, value: str) -> None:
        getattr(self, f"on_{action}")(value)

    def set_play(self, play: Play) -> None:
        if isinstance(play, Play):
            self.examples = examples(play.game)
        super().set_play(play)

    def set_step(self, step: int) -> None:
        self.go_to(whole_number("step", step, 0, 10**9))

    def set_game(self, game: Game) -> None:
        """Start on a game: its first prepared hand, unless it has none under these house rules."""
        self.examples = examples(game)
        if self.examples and not game.changed_rules:
            self.on_example("1")
        else:
            self.reopen(Moment(game.start(game.size_near(), seed=1), 0, 0))

    def begin(self, game: Game, players: int, seed: int | None, deals: int | None) -> None:
        seed = secrets.randbelow(10**9) if seed is None else seed
        seat = self.moment.seat
        play = game.start(players, seed, deals=deals)
        self.reopen(Moment(play, 0, seat if seat is not None and seat < players else 0))

    def reopen(self, moment: Moment) -> None:
        self.answered, self.wanted, self.show_odds = frozenset(), "", False
        self.earlier_polls = len(self.polls)
        self.go(moment._replace(play=moment.play.finish(BOTS["steady"])))
        self.example = self.example_as_played
        if not self.is_prepared:
            self.own = self.moment
        elif self.own and self.own.play.game.slug != self.game.slug:
            self.own = None

    @property
    def is_prepared(self) -> bool:
        return any(it.play.setup == self.play.setup for it in self.examples)

    @property
    def example_as_played(self) -> Example | None:
        return next((it for it in self.examples if it.play == self.play), None)

    @property
    def following(self) -> int | None:
        """The number of the prepared hand that comes after this one."""
        numbers = (n for n, it in enumerate(self.examples[:-1], 2) if it is self.example)
        return next(numbers, None)

    @property
    def holding_back(self) -> bool:
        """Whether the class is at a question, and has yet to be told the answer."""
        return self.poll.phase != "revealed" if self.poll else self.stopping

    def next_hand(self) -> None:
        if self.following:
            self.on_example(str(self.following))
        else:
            super().next_hand()

    # Actions

    def redeal(self, **changes: Any) -> None:
        self.spare_the_vote()
        super().redeal(**changes)

    def on_example(self, number: str) -> None:
        self.spare_the_vote()
        example = self.examples[whole_number("The hand", int(number), 1, len(self.examples)) - 1]
        self.reopen(Moment(example.play, 0, example.seat))

    def on_deal(self, _: str) -> None:
        self.spare_the_vote()
        if self.is_prepared:  # whose players, house rules and length were for that hand alone
            game = type(self.game)()
            self.moment = self.own or Moment(game.start(game.size_near()), 0, 0)
        super().on_deal("")

    def on_game(self, slug: str) -> None:
        game = GAMES[slug]()
        self.spare_the_vote()
        self.set_game(game)

    def on_open(self, text: str | dict[str, str]) -> None:
        play, step, seat = self.read(text if isinstance(text, str) else text["code"])
        self.spare_the_vote()
        if seat is None:  # every card face up would spoil the hand
            seat = play.decision.seat if play.decision else 0
        self.examples = examples(play.game)
        self.reopen(Moment(play, step, seat))
        self.wanted = self.question.code if self.question else ""

    def read(self, code: str) -> Moment:
        return Moment.read(code, None if self.game.slug in GAMES else self.game)

    def on_seat(self, seat: str) -> None:
        view = self.play.view(number_in(seat, "The seat") if seat else None, 0)
        self.spare_the_vote()
        self.go(self.moment._replace(seat=view.seat))
        self.own = self.own if self.is_prepared else self.moment

    def on_odds(self, _: str) -> None:
        if self.poll and self.poll.question.is_drill:
            raise ChoiceError("A drill has no odds to show.")
        if self.holding_back:
            raise ChoiceError("The odds stay hidden until the answer is revealed.")
        self.show_odds = not self.show_odds

    def on_stops(self, stops: str) -> None:
        self.stops = stops if stops in STOPS else "main"
        self.show_odds &= not self.holding_back

    def on_by_hand(self, _: str) -> None:
        if self.by_hand and self.poll and any(self.poll.hands.values()):
            raise ChoiceError("The boxes stay while they hold a count.")
        self.by_hand = not self.by_hand

    def on_count_hands(self, _: str) -> None:
        self.by_hand = True

    def on_live_tally(self, state: str) -> None:
        self.live_tally = state == "on"

    def on_full_screen(self, _: str) -> None:
        self.full_screen = not self.full_screen

    def on_export(self, _: str) -> None:
        if not self.rows:
            raise ChoiceError("There are no votes to export yet.")
        self.exporting = True

    # Carrying on after a reload

    def save(self) -> dict[str, Any]:
        """Version 1 is the moment and the rows. Version 2 adds whatever they don't imply."""
        rows = [*self.earlier_rows, *rows_of(self.polls[: self.earlier_polls])]
        more = {
            "example": self.example and self.example.title,
            "own": self.own.code if self.own and self.is_prepared else None,
            "answered": sorted(self.answered),
            "asked": self.asked,
            "polls": [poll.save() for poll in self.polls_of_hand],
            "showing": self.poll and self.poll.number,
        } | {name: getattr(self, name) for name in self.settings_kept}
        implied = self.implied(rows)
        more = {name: value for name, value in more.items() if value != implied[name]}
        return {"moment": self.moment.code, "rows": rows} | (
            more and {"version": self.version} | more
        )

    def implied(self, rows: list[Row]) -> dict[str, Any]:
        example = self.example_as_played
        return {
            "example": example and example.title,
            "own": None,
            "answered": [],
            "asked": int(rows[-1][0]) if rows else 0,
            "polls": [],
            "showing": None,
        } | {name: getattr(type(self), name) for name in self.settings_kept}

    def restore(self, saved: dict[str, Any]) -> None:
        if saved.get("version", 1) > self.version:
            raise CodeError("That was saved by a newer Kitchen Table. Upgrade to carry on with it.")
        moment = self.read(saved["moment"])
        self.examples, self.polls, self.poll = examples(moment.play.game), (), None
        self.reopen(moment)
        saved = self.implied(saved["rows"]) | saved
        for name in self.settings_kept:
            setattr(self, name, saved[name])
        self.example = next((it for it in self.examples if it.title == saved["example"]), None)
        self.own = self.read(saved["own"]) if saved["own"] else self.own
        self.earlier_rows, self.asked = tuple(saved["rows"]), saved["asked"]
        self.answered = frozenset(saved["answered"])
        self.polls = tuple(Poll.restored(poll, self.game) for poll in saved["polls"])
        self.poll = next((poll for poll in self.polls if poll.number == saved["showing"]), None)
        if self.poll and self.question and not self.poll.question.is_drill:
            self.poll.ask(self.question)  # which knows how this play goes on
        if self.poll and self.poll.phase == "revealed":
            self.reveal(self.poll)
