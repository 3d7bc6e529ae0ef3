"""Le Her, the two-player ancestor of Screw Your Neighbor, counted exactly.

Here a card is a number, from 1 for an ace to 13 for a king. A habit is the highest card that a
player gives up. A dealer whose card has been taken knows both, and draws only if behind.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from kit.games.screw_your_neighbor import ScrewYourNeighbor

GAME = ScrewYourNeighbor(
    ace_low=True, deck_king_blocks=True, heads_up_peek=True, dealer_wins_ties=True
)
CARDS, KING = range(1, 14), 13


def moves(lead: int, dealer: int, lead_habit: int, dealer_habit: int) -> tuple[bool, bool]:
    """Whether the lead asks to swap, and whether the dealer then tries the deck."""
    if lead > lead_habit:
        return False, dealer <= dealer_habit
    return True, dealer != KING and lead < dealer


def lead_wins(lead: int, dealer: int, top: int, lead_habit: int, dealer_habit: int) -> bool:
    swaps, draws = moves(lead, dealer, lead_habit, dealer_habit)
    if swaps and dealer != KING:
        lead, dealer = dealer, lead
    return lead > (top if draws and top != KING else dealer)


@cache
def chance_with(lead: int, lead_habit: int, dealer_habit: int) -> Fraction:
    """The lead's chance, holding this card."""
    wins = sum(
        (4 - (dealer == lead)) * (4 - (top == lead) - (top == dealer))
        for dealer in CARDS
        for top in CARDS
        if lead_wins(lead, dealer, top, lead_habit, dealer_habit)
    )
    return Fraction(wins, 51 * 50)


def chance(lead_habit: int, dealer_habit: int) -> Fraction:
    """The lead's chance, before any card is dealt."""
    return _mean(chance_with(card, lead_habit, dealer_habit) for card in CARDS)


def duel(mine: int, theirs: int) -> Fraction:
    """One habit's chance against another, when a coin decides who leads."""
    return _mean([chance(mine, theirs), 1 - chance(theirs, mine)])


def _mean(chances: Iterable[Fraction]) -> Fraction:
    listed = list(chances)
    return sum(listed, Fraction(0)) / len(listed)
