"""Pages to print: a game's rule card, and a worksheet with its key."""

from widgets.paper.card import rule_card, rule_card_body
from widgets.paper.sheets import key, worksheet

__all__ = ["key", "rule_card", "rule_card_body", "worksheet"]
