"""Live odds, worded for the table."""

from kit import View
from kit.words import rounded
from widgets.draw import Chances


def percent(share: float, exact: bool = False) -> str:
    """A chance, never rounded to a certainty that it isn't."""
    if exact and share in (0, 1):
        return rounded(share, ".0%")
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else rounded(share, ".0%")


def live_chances(view: View) -> tuple[Chances, str]:
    """The odds to draw, and what they mean."""
    from kit.odds import live as live_odds  # it brings NumPy with it

    live = live_odds(view)
    every = [*live.seats.values(), *live.options.values()]
    if not every or live.seat is None:
        return Chances(), "There are no odds to show at this step."
    error = max(chance.error for chance in every)
    margin = rounded(max(2 * error, 0.001), ".1%")
    doubt = f"Sampled: each is good to about ±{margin}." if error else "Exact."
    chances = Chances(
        {seat: percent(chance.share, not chance.error) for seat, chance in live.seats.items()},
        {name: percent(chance.share, not chance.error) for name, chance in live.options.items()},
        f"odds for {view.table.name(live.seat)}",
    )
    return chances, f"Odds: {live.assumes} {doubt}"
