"""Pages to print: a game's rule card, and a worksheet with its key."""

from widgets.paper.card import rule_card, rule_card_body

__all__ = ["rule_card", "rule_card_body"]
