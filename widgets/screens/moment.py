"""One step of one hand, as seen from one seat: what a link or a pasted code reopens."""

from typing import NamedTuple

from kit import Game, Play, Step, View, load
from kit.engine import code as play_code
from kit.engine.verdict import outcome
from kit.errors import CodeError
from kit.reading.codes import LONGEST_CODE
from kit.reading.text import tidy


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
        return f"{self.play.code}.{self.step}.{'all' if self.seat is None else self.seat}"

    @property
    def ending(self) -> Step:
        """The end of the play, as the seat sees it."""
        return outcome(self.play.view(self.seat).this_hand)

    @classmethod
    def read(cls, text: str, game: Game | None = None) -> "Moment":
        """From a link, a moment's code or a bare play code. Given a game, it must be of that."""
        if isinstance(text, str) and len(text) <= LONGEST_CODE and not tidy(text).strip():
            raise CodeError("Paste a code or a link first.")
        code, places = play_code.find(text)
        play = load(code, [type(game)] if game else [])
        if game and play.game.slug != game.slug:
            title = play.game.title
            raise CodeError(f"That is a hand of {title}. Open it in the {title} lesson.")
        if not places:
            return cls(play, len(play.steps) - 1 if play.decision else 0)
        place, *others = places - {None} or places
        if others:
            raise CodeError("There is more than one moment of that hand there. Paste just one.")
        if not place or place[0] >= len(play.steps) or (place[1] or 0) >= len(play.chips):
            raise CodeError("The end of that code is damaged. Copy the whole of it and try again.")
        return cls(play, *place)
