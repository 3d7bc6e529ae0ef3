"""Questions about hands that the steady bots have played."""

from kit.course.drills.played import PAYOUT, WINNER

DRILLS = WINNER | PAYOUT
