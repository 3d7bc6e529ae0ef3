"""A game's printed rule card, shown in a lesson."""

from markupsafe import Markup

from widgets.paper import rule_card_body
from widgets.screens.base import ReadingScreen


class RuleCardScreen(ReadingScreen):
    title = "The rules of {game}"

    def body(self) -> Markup:
        return rule_card_body(self.game)

    def plain_text(self) -> str:
        return repr(self.game.rules)
