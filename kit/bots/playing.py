"""Bots play out a seeded hand, and are blamed by name for whatever goes wrong."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from math import inf

from kit.bots.named import BotError
from kit.engine.decision import Decision
from kit.engine.play import Play, replay
from kit.engine.view import View
from kit.errors import ChoiceError, quoted

Player = Callable[[View], str]


def first_hand(play: Play, seating: Sequence[str], bots: Mapping[str, Player]) -> Play:
    """The first hand, even of a game that goes on to its last player."""
    return _play_on(play, seating, bots, last_hand=1)


def played_out(hand: Play, seating: Sequence[str], bots: Mapping[str, Player]) -> Play:
    """A finished hand, and if it left a pot for the next, the final hand in which that is won."""
    if not (hand.pot and hand.game.has_final_hand):
        return hand
    play = _play_on(replay(hand.setup._replace(deals=2), hand.choices), seating, bots, last_hand=2)
    if not play.decision:
        return play
    # The board won, so it is dealt again. If that kept doubling the pot, no average would settle.
    return _play_on(play.restarted_under(play.game.with_low_stakes()), seating, bots, inf)


def _play_on(
    play: Play, seating: Sequence[str], bots: Mapping[str, Player], last_hand: float
) -> Play:
    def choose(play: Play, decision: Decision) -> str:
        name, view = seating[decision.seat], play.view(decision.seat)
        try:
            choice = bots[name](view)
        except Exception as error:
            raise BotError(
                f"The bot {quoted(name)} failed when asked “{decision.question}” "
                f"{type(error).__name__}: {error}"
            ) from error
        try:
            return decision.read(choice)
        except ChoiceError as error:
            raise BotError(f"The bot {quoted(name)} broke the rules. {error}") from None

    return play.advance(choose, until=lambda play, _: play.table.hand_number > last_hand)


def seed_from(*numbers: int) -> int:
    """One seed for each combination of numbers, the same in every Python."""
    return int.from_bytes(sha256(repr(numbers).encode()).digest()[:8])
