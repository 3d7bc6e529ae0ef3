"""A game of one's own has no strategy card."""

CARD = None
