"""Who has come to a night, and who plays for them when they aren't there."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from kit import BOTS, TableError, View
from kit.errors import quoted
from kit.reading.names import as_seen, read_name
from kit.tab.evening import LONGEST_NAME

BOT_MARK = "(bot)"
Presence = Literal["here", "away", "bot", "left", "removed"]


@dataclass(frozen=True)
class Person:
    name: str
    """Empty for somebody who was removed before they had played, so that it is free again."""
    device: str
    table: int
    chips: int
    """Not counting a round that is under way."""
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
    def has_gone(self) -> bool:
        return self.presence in ("left", "removed")

    @property
    def is_dealt_in(self) -> bool:
        return self.presence in ("here", "bot") and not self.sits_out and self.chips > 0

    @property
    def stand_in(self) -> Callable[[View], str] | None:
        return {"here": None, "bot": BOTS["steady"]}.get(self.presence, risking_nothing)


def risking_nothing(view: View) -> str:
    """Empty if every option would put more on the player's tab."""
    options = view.decision.options if view.decision else ()
    free = next((option for option in ("check", "fold") if option in options), "")
    return free if free or view.game.has_final_hand else BOTS["steady"](view)


def free_name(typed: str, others: Iterable[Person]) -> str:
    if not as_seen(typed):
        raise TableError("Type a name, so that the others know who you are.")
    if len(typed) > LONGEST_NAME:
        raise TableError(f"A name can have {LONGEST_NAME} characters at most.")
    name = read_name(typed)
    if as_seen(name).endswith(BOT_MARK):
        raise TableError(f"{quoted(name)} is kept for the bots. Choose another name.")
    if any(as_seen(name) == as_seen(other.name) for other in others):
        raise TableError(f"{quoted(name)} is taken. If it is you, ask for your seat below.")
    return name
