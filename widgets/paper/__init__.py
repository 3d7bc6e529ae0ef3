"""Pages to print. Every lesson shows a rule card, and only the commands need `sheets`."""

from widgets.paper.card import rule_card, rule_card_body

__all__ = ["rule_card", "rule_card_body"]
