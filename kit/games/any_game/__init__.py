"""Every part that a game can have, as it is for a game that has none of its own."""
