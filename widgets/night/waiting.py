"""How long each table has been kept waiting, and whether that is too long."""

from math import inf

from widgets.night.night import Night

SECONDS_TO_LOOK = 15
"""At a hand that is over, before the round's next is dealt."""


class Waits:
    def __init__(self) -> None:
        self._since: dict[int, tuple[object, float]] = {}

    def overdue(self, night: Night, now: float) -> list[int]:
        """The tables that should go on. Each of them starts its wait afresh."""
        late = []
        for number, table in enumerate(night.tables):
            allowed = _seconds_allowed(night, number)
            # Somebody who has just read the rules has a whole turn still to come.
            moment, (before, since) = (table.turn, allowed), self._since.get(number, (None, now))
            if moment == before and now - since > allowed:
                late.append(number)
            if moment != before or number in late:
                self._since[number] = moment, now
        return late


def _seconds_allowed(night: Night, number: int) -> float:
    table, usual = night.tables[number], night.settings.patience
    if night.is_over:
        return inf
    if not (table.round and table.is_playing):
        return inf if table.is_anyones_choice else usual
    if not night.waited_for(number):  # it has too few players
        return inf
    if table.round.is_hand_over:
        return min(usual, SECONDS_TO_LOOK)
    game = table.round.play.game.slug
    is_reading = any(game not in night.people[person].knows for person in night.waited_for(number))
    return 2 * usual if is_reading else usual
