"""What a class counts in Pick a Partner, where nobody chooses a card for its colour."""

from fractions import Fraction

from kit.course.pooling import Event, first_shown

EVENTS = (Event("A shown card is red", Fraction(26, 52), first_shown(lambda card: card.is_red)),)
