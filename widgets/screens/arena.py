"""The arena: a learner's bots in a tournament with the three named ones, under a time limit."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any, Self

from markupsafe import Markup

import kit
from kit.bots import BOTS, BotError, Standings
from kit.bots.tournaments import MOST_BOTS, MOST_HANDS, competing, read_bots
from kit.data import gain_words
from kit.engine.errors import KitError, quoted
from kit.engine.game import LARGEST_SEED, Game, read_game
from kit.engine.play import View
from kit.engine.reading import read_number
from kit.engine.table import short_name
from kit.engine.words import listed, plain
from widgets import draw
from widgets.draw.figures import face_down
from widgets.markup import join
from widgets.screens.codec import Unsaved
from widgets.screens.controls import (
    beside,
    button,
    figures,
    read_seed,
    row,
    select,
    sentence,
    small,
)
from widgets.screens.screen import Screen

SECONDS_A_CHOICE = 5
_OURS = str(Path(kit.__file__).parent)


class _TimeUp(BaseException):
    """Not an Exception, so that the bot's own `except` doesn't swallow it."""


def with_time_limit(bot: Callable[[kit.View], str]) -> Callable[[kit.View], str]:
    """The bot, made to raise an error if it loops for too long over one choice."""

    def choose(view: kit.View) -> str:
        due, tracer = monotonic() + SECONDS_A_CHOICE, sys.gettrace()

        def check(frame: FrameType, event: str, _: object) -> Any:
            if monotonic() > due:
                raise _TimeUp
            return None if frame.f_code.co_filename.startswith(_OURS) else check

        sys.settrace(check)
        try:
            return bot(view)
        except _TimeUp:
            raise TimeoutError(
                f"no choice after {SECONDS_A_CHOICE} seconds. Is it stuck in a loop?"
            ) from None
        except SystemExit:
            raise RuntimeError("a bot must return its choice, and not exit") from None
        finally:
            sys.settrace(tracer)

    return choose


Bots = Mapping[str, Callable[[View], str]]
LENGTHS = (120, 600, 3_000)


@dataclass(frozen=True)
class ArenaScreen(Screen):
    """Nothing is saved, since a reload may bring other bots."""

    title = "{game} tournament"

    game: Unsaved[Game]
    own: Unsaved[Bots]
    seed: Unsaved[int]
    hands: Unsaved[int] = LENGTHS[1]
    standings: Unsaved[Standings | None] = None
    remark: Unsaved[str] = ""

    @classmethod
    def create(cls, game: Game, bots: Bots | None = None, seed: int = 0) -> Self:
        seed = read_seed(seed)
        arena = cls(read_game(game, "An arena"), {} if bots is None else bots, seed)
        try:
            arena.entrants()
        except KitError as error:
            return replace(arena, notice=str(error))
        return arena

    def with_game(self, game: Game) -> Self:
        return replace(self, game=game, standings=None, job=None)

    def entrants(self) -> Bots:
        named = {bot.name: bot for bot in BOTS.values()}
        own = read_bots(self.own, 0, MOST_BOTS - len(named))
        for name in own:
            if plain(name) in ("", *map(plain, named)):
                raise BotError(f"The name {quoted(name)} is blank or is taken. Choose another.")
        return {name: with_time_limit(bot) for name, bot in own.items()} | named

    # Actions

    def on_hands(self, value: str) -> Self:
        return replace(self, hands=read_number("hands", str(value), 1, MOST_HANDS))

    def on_run(self, _: str) -> Self:
        if self.job:
            return self
        work = competing(self.game, self.entrants(), self.game.size_near(), self.hands, self.seed)
        return replace(self, seed=(self.seed + 1) % LARGEST_SEED, remark="").working(
            "Playing", work, lambda arena, standings: replace(arena, standings=standings)
        )

    def on_stop(self, _: str) -> Self:
        if not self.job:
            return self
        remark = "Stopped early." if self.job.latest.so_far else "Stopped, with no new result."
        return replace(self, job=None, remark=remark)

    # Showing

    def body(self) -> Markup:
        standings = self.standings
        lengths = {str(hands): f"about {hands:,}" for hands in LENGTHS}
        start = "Run it on new deals" if standings else "Run the tournament"
        controls = row(
            button(start, "run", cls="kt-main", disabled=bool(self.job)),
            select("Hands", "hands", lengths, str(self.hands)),
            cls="kt-fields",
        )
        picture = (
            draw.chart(standings.chart, narrow=self.narrow)
            if standings
            else face_down(self.game, narrow=self.narrow)
        )
        words = [
            self.progress(),
            sentence("The standings so far." if self.job and standings else self.said()),
            self.ranking(standings) if standings else self.introductions(),
            small("Every bot plays every seat of the same deals, so the luck mostly cancels out."),
        ]
        return join(controls, beside(picture, words))

    def introductions(self) -> Markup:
        return join(small(bot.describe(self.game)) for bot in BOTS.values())

    def ranking(self, standings: Standings) -> Markup:
        rows = (
            [
                short_name(r.name),
                gain_words(r.mean),
                f"{gain_words(r.low)} to\u00a0{gain_words(r.high)}",
            ]
            for r in standings.rows
        )
        caption = f"Chips won a hand, at a table of {standings.players}"
        return figures(caption, ["Bot", "Chips", "95% interval"], rows)

    def said(self) -> str:
        if not self.standings:
            own = (
                [short_name(str(name)) for name in self.own]
                if isinstance(self.own, Mapping)
                else []
            )
            names = listed([*own[:MOST_BOTS], *(bot.name for bot in BOTS.values())])
            return f"{self.remark} {names} sit down to {self.game.title}. Who will win?".strip()
        first, *rest = self.standings.rows
        lead = f"{gain_words(first.mean)} chips a hand"
        if close := [short_name(row.name) for row in rest if row.high >= first.low]:
            result = (
                f"Too close to call: {short_name(first.name)} leads with {lead}, but luck could "
                f"explain its lead over {listed(close)}. More hands narrow the intervals."
            )
        else:
            result = f"{short_name(first.name)} wins with {lead}, by more than luck can explain."
        return f"{self.remark} {result}".strip()

    def announcement(self) -> str:
        return "Playing." if self.job else self.said() if self.standings or self.remark else ""

    def picture(self) -> str:
        return draw.chart(self.standings.chart) if self.standings else face_down(self.game)

    def caption(self) -> str:
        return self.said()
