"""Questions about hands that the steady bots have played."""

from kit.course.drills.played import PAYOUT, WINNER

KINDS = WINNER | PAYOUT
