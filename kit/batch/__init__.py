"""Ranking and dealing many hands at once, with NumPy.

`rank_hands` takes a hand in each row, and checks it. Everything else here trusts its input, and
takes a deal in each column, because NumPy is quickest along the last axis.
"""

from kit.batch.dealing import count_deals, every_deal, random_deals
from kit.batch.ranking import rank, rank_hands, rank_two_and_three
from kit.batch.tables import Array

__all__ = [
    "Array",
    "count_deals",
    "every_deal",
    "random_deals",
    "rank",
    "rank_hands",
    "rank_two_and_three",
]
