"""What a class counts in Red and Black."""

from fractions import Fraction

from kit.course.pooling import Event, first_shown

EVENTS = (
    Event("A first face-up card is red", Fraction(26, 52), first_shown(lambda card: card.is_red)),
    Event("It counts ten", Fraction(16, 52), first_shown(lambda card: card.pips == 10)),
)
