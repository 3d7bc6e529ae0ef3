"""Who has come to a night, and who plays for them when they aren't there."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from kit import BOTS, TableError, View
from kit.engine.seating import read_names
from kit.errors import quoted
from kit.tab.evening import LONGEST_NAME
from kit.words import plain

THE_BOTS, BOT_MARK = "The bots", "(bot)"
Presence = Literal["here", "away", "bot", "left"]


@dataclass(frozen=True)
class Person:
    name: str
    device: str
    table: int
    chips: int
    bought: int
    presence: Presence = "here"
    """'bot' is a seat that the host has handed to one. It goes on being dealt in."""
    sits_out: bool = False
    knows: tuple[str, ...] = ()
    """The games whose rules they have been shown."""

    @property
    def result(self) -> int:
        return self.chips - self.bought

    @property
    def is_dealt_in(self) -> bool:
        return self.presence in ("here", "bot") and not self.sits_out and self.chips > 0

    @property
    def stand_in(self) -> Callable[[View], str] | None:
        return {"here": None, "bot": BOTS["steady"]}.get(self.presence, risking_nothing)


def risking_nothing(view: View) -> str:
    options = view.decision.options if view.decision else ()
    return next((it for it in ("check", "fold") if it in options), "") or BOTS["steady"](view)


def read_name(name: str, others: Iterable[Person]) -> str:
    if not name.strip():
        raise TableError("Type a name, so that the others know who you are.")
    if len(name) > LONGEST_NAME:
        raise TableError(f"A name can have {LONGEST_NAME} characters at most.")
    (name,) = read_names([name], "", [1])
    if plain(name) == plain(THE_BOTS) or plain(name).endswith(plain(BOT_MARK)):
        raise TableError(f"{quoted(name)} is kept for the bots. Choose another name.")
    if any(plain(name) == plain(it.name) for it in others):
        raise TableError(f"{quoted(name)} is taken. If it is you, ask for your seat below.")
    return name
