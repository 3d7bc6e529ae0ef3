"""A game's printed rule card, shown in a lesson."""

from markupsafe import Markup

from widgets.paper import rule_card_body
from widgets.screens.screen import Page


class RuleCardScreen(Page):
    title = "The rules of {game}"

    def body(self) -> Markup:
        return rule_card_body(self.game)

    def __repr__(self) -> str:
        return repr(self.game.rules)
