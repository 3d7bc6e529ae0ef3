"""Published counts of poker hands, by category from high card up to five of a kind."""

import numpy as np

from kit.engine.cards import DECK
from kit.engine.hands import CATEGORIES
from kit.odds.batch import every_deal, rank_hands

FIVE = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40, 0]
SIX = [6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1844, 0]
SEVEN = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584, 0]
DEUCES_WILD = [799680, 1225008, 95040, 355080, 62232, 14472, 12672, 31552, 2552, 672]  # A057805


def count_values(cards, **options):
    """How many of all the hands of so many cards have each value."""
    values = (rank_hands(hands.T, **options) for hands in every_deal(DECK, [cards], 32_768))
    return sum(np.bincount(some, minlength=max(CATEGORIES.values()) + 1) for some in values)


def by_category(counts):
    return np.diff(counts.cumsum()[list(CATEGORIES.values())], prepend=0).tolist()
