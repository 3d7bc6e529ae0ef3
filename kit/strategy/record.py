"""What each player has been seen to do this evening."""

from collections import Counter

from kit.engine.steps import action_counts
from kit.engine.view import View


def record(view: View, seat: int) -> Counter[str]:
    """How often a seat has said each word, such as 'call', 'row' or 'swap', this hand included."""
    return earlier_record(view, seat) + action_counts(view.this_hand).get(seat, Counter())


def earlier_record(view: View, seat: int) -> Counter[str]:
    """The same, before this hand."""
    return Counter(view.earlier.action_counts.get(seat, ()))


def bot_suffix(bot: str) -> str:
    """What follows the name of a seat that a bot plays, so that everybody knows how it plays."""
    return f" ({bot.lower()})"


def is_played_by(view: View, seat: int, bot: str) -> bool:
    return view.table.seats[seat].name.endswith(bot_suffix(bot))


def is_reckless(view: View, seat: int) -> bool:
    return is_played_by(view, seat, "Reckless")
