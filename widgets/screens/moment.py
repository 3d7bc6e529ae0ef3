"""One step of one hand, as seen from one seat: what a link or a pasted code reopens."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from kit import Game, Play, Step, View, load
from kit.engine.code import LONGEST_CODE
from kit.engine.verdict import outcome
from kit.errors import CodeError

_PLACE = re.compile(r"([0-9]{1,7})\.([0-9]{1,2}|all)")


class Moment(NamedTuple):
    play: Play
    step: int
    seat: int | None = None
    """None sees every card."""

    @property
    def view(self) -> View:
        return self.play.view(self.seat, self.step)

    @property
    def code(self) -> str:
        """The play's code, the step and the seat, joined by dots."""
        return f"{self.play.code}.{self.place}"

    @property
    def place(self) -> str:
        return f"{self.step}.{'all' if self.seat is None else self.seat}"

    @property
    def ending(self) -> Step:
        """The end of the play, as the seat sees it."""
        return outcome(self.play.view(self.seat).this_hand)

    @classmethod
    def read(cls, text: str, game: Game | None = None) -> "Moment":
        """From a link, a moment's code or a bare play code. Given a game, it must be of that."""
        if len(text) > LONGEST_CODE:
            raise CodeError(f"That code is too long: {LONGEST_CODE:,} characters is the most.")
        if not text.strip():
            raise CodeError("Paste a code or a link first.")
        pasted = re.sub(r"""[\s"'`“”‘’<>\u200b\ufeff]""", "", unquote(text)).rstrip(".,)")
        code, dot, place = re.sub(r"^[^#]*#\w+=", "", pasted).partition(".")
        play = load(code, [type(game)] if game else [])
        if game and play.game.slug != game.slug:
            title = play.game.title
            raise CodeError(f"That is a hand of {title}. Open it in the {title} lesson.")
        if not dot:
            return cls(play, len(play.steps) - 1 if play.decision else 0)
        match = _PLACE.fullmatch(place)
        seat = int(match[2]) if match and match[2] != "all" else None
        if not match or int(match[1]) >= len(play.steps) or (seat or 0) >= len(play.chips):
            raise CodeError("The end of that code is damaged. Copy the whole of it and try again.")
        return cls(play, int(match[1]), seat)
