"""The presenter: which game and hand a class sees, and how."""

import secrets
from typing import Any

from kit import GAMES, Game, Play
from kit.bots import BOTS
from kit.course.examples import Example, examples
from kit.engine.game import read_game
from kit.errors import ChoiceError, whole_number
from widgets.classroom.clicker import Clicker
from widgets.screens.controls import number_in
from widgets.screens.moment import Moment

STOPS = {"main": "The main questions", "all": "Every question", "none": "No questions"}


class Presenter(Clicker):
    """`projector.py` draws it."""

    title = "Presenter"
    link_name = "present"
    example: Example | None = None
    """The prepared hand that is showing, or that the class has branched from."""
    by_hand = True
    live_tally = True
    full_screen = False
    exporting = False

    def __init__(self, game: Game | Play | None = None) -> None:
        if isinstance(game, Play):
            self.examples = examples(game.game)
            self.reopen(Moment(game, 0, 0))
        else:
            self.set_game(read_game(game or next(iter(GAMES.values())), "The presenter"))

    def set_play(self, play: Play) -> None:
        super().set_play(play)
        self.examples = examples(play.game)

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
        self.example, self.answered, self.show_odds = None, frozenset(), False
        self.go(moment._replace(play=moment.play.finish(BOTS["steady"])))

    @property
    def following(self) -> int | None:
        """The number of the prepared hand that comes after this one."""
        numbers = (n for n, it in enumerate(self.examples[:-1], 2) if it is self.example)
        return next(numbers, None)

    def next_hand(self) -> None:
        if self.following:
            self.on_example(str(self.following))
        else:
            super().next_hand()

    # Actions

    def on_example(self, number: str) -> None:
        example = self.examples[whole_number("The hand", int(number), 1, len(self.examples)) - 1]
        self.reopen(Moment(example.play, 0, example.seat))
        self.example = example

    def on_game(self, slug: str) -> None:
        self.set_game(GAMES[slug]())

    def on_open(self, text: str | dict[str, str]) -> None:
        text = text if isinstance(text, str) else text["code"]
        play, step, seat = Moment.read(text, None if self.game.slug in GAMES else self.game)
        if seat is None:  # every card face up would spoil the hand
            seat = play.decision.seat if play.decision else 0
        self.examples = examples(play.game)
        self.reopen(Moment(play, step, seat))

    def on_seat(self, seat: str) -> None:
        view = self.play.view(number_in(seat, "The seat") if seat else None, 0)
        self.go(self.moment._replace(seat=view.seat))

    def on_odds(self, _: str) -> None:
        if self.poll and self.poll.question.is_drill:
            raise ChoiceError("A drill has no odds to show.")
        if self.poll and self.poll.phase != "revealed":
            raise ChoiceError("The odds stay hidden until the answer is revealed.")
        self.show_odds = not self.show_odds

    def on_stops(self, stops: str) -> None:
        self.stops = stops if stops in STOPS else "main"

    def on_by_hand(self, _: str) -> None:
        self.by_hand = not self.by_hand

    def on_live_tally(self, state: str) -> None:
        self.live_tally = state == "on"

    def on_full_screen(self, _: str) -> None:
        self.full_screen = not self.full_screen

    def on_export(self, _: str) -> None:
        if not self.rows:
            raise ChoiceError("There are no votes to export yet.")
        self.exporting = True

    def save(self) -> dict[str, Any]:
        return {"moment": self.moment.code, "rows": self.rows}

    def restore(self, saved: dict[str, Any]) -> None:
        self.on_open(saved["moment"])
        self.earlier_rows = tuple(saved["rows"])
