"""What the host decides for the whole night."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kit import GAMES, Game
from widgets.screens.settings import with_rules


@dataclass(frozen=True)
class Settings:
    seats: int = 4
    """Bots fill a table up to this."""
    stack: int = 100
    patience: int = 45
    """In seconds."""
    hints: bool = False
    game: str = ""
    """The one game that may be chosen, if the host has named one."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """By game, the house rules as a link spells them."""

    def played(self, slug: str) -> Game:
        usual = GAMES[slug]()
        return with_rules(usual, self.rules[usual.slug]) if usual.slug in self.rules else usual
