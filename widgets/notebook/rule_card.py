"""A game's printed rule card, shown in a lesson."""

from kit import Game
from widgets.paper import rule_card_body
from widgets.screens.tabletop import checked_game


class RuleCard:
    """Plain HTML, so it needs no widget and survives in a saved notebook."""

    def __init__(self, game: Game) -> None:
        self.game = checked_game(game)

    def _repr_html_(self) -> str:
        return str(rule_card_body(self.game))

    def __repr__(self) -> str:
        return repr(self.game.rules)
