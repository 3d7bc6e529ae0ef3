"""The parts of a game that has none of its own. Its bot is in `kit.coach.strategy`."""
