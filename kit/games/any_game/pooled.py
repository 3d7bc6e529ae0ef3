"""A game has nothing for a class to count unless it says so."""

EVENTS = ()
