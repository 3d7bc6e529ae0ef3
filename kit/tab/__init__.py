"""A night with real cards: what to tell the dealer, the tab, and settling up."""

from kit.tab.settling import Payment, settle_up

__all__ = ["Payment", "settle_up"]
