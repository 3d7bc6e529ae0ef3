"""Ranking and dealing many hands at once, with NumPy.

`deal_hands` and `rank_hands` have a hand in each row, and check their input. The rest trusts it,
and takes a deal in each column, because NumPy is quickest along the last axis.
"""

from kit.batch.dealing import count_deals, deal_hands, every_deal, random_deals
from kit.batch.ranking import rank, rank_hands, rank_two_and_three
from kit.batch.tables import Array

__all__ = [
    "Array",
    "count_deals",
    "deal_hands",
    "every_deal",
    "random_deals",
    "rank",
    "rank_hands",
    "rank_two_and_three",
]
