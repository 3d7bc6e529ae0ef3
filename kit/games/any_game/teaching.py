"""No prepared hands, sample or exercises, and a belief that fits any game."""

from kit.course.labs import Belief

EXAMPLES = EXERCISES = ()
SAMPLE = None
BELIEFS = (
    Belief(
        "The best seat",
        "It pays to be the dealer.",
        "Does it matter where you sit?",
        4,
        "This game has no sayings of its own yet. Every seat is played by the bot Steady.",
        "BestSeat",
    ),
)
