"""What release 1.0's bots would have played. It named a saved state after their first moves."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping

from kit import Play, View
from kit.bots import BOTS, Bot
from kit.bots.habits import Turn, wager
from kit.bots.prospects import prospects

MOST_TRIED = 400


def as_released(
    play: Play, bots: Mapping[int, Bot] = {}, until: Collection[int] = ()
) -> Iterator[Play]:
    """The play as they might have left it, where today's may differ. Steady has the other seats.

    That release's coach is gone. So each of its moves is tried, the nearest to Steady's first.
    """
    if BOTS["coached"] not in bots.values() and getattr(play.game, "limit", "fixed") == "fixed":
        return
    untried: deque[tuple[Play, str]] = deque()
    for _ in range(MOST_TRIED):
        while play.decision and (seat := play.decision.seat) not in until:
            bot, view = bots.get(seat), play.view(seat)
            usual = bot(view) if bot is BOTS["reckless"] else _steady(view)
            if bot is BOTS["coached"]:
                untried.extend((play, other) for other in play.decision.sensible if other != usual)
            play = play.choose(usual)
        yield play
        if not untried:
            return
        play = Play.choose(*untried.popleft())


def _steady(view: View) -> str:
    turn = Turn.of(view)
    if turn.decision.kind == "bet":
        return wager(turn, prospects(view.game, turn))
    return BOTS["steady"](view)
