"""The others at a benchmark's table. Each is a function of the play."""

from zlib import crc32

import kit


def _view(play):
    return play.view(play.decision.seat)


def steady(play):
    return kit.BOTS["steady"](_view(play))


def reckless(play):
    return kit.BOTS["reckless"](_view(play))


steady.bot, reckless.bot = "Steady", "Reckless"  # their seats say so, as in a lesson


def sound(play):
    """A player whom the coach has no model of. It goes by plain odds and the price, and bluffs."""
    view, asked = _view(play), play.decision
    if asked.piles or asked.cards or asked.seats or asked.kind == "block":
        return steady(play)
    live = kit.odds.live(view, trials=200)
    share, players = live.seats[asked.seat].share, len(play.table.live)
    if asked.kind == "in-out":
        return "in" if share > 0.45 else "out"
    if asked.kind != "bet":
        best = max((o for o in asked.options if o in live.options), key=live.options.get)
        return "fold" if "fold" in asked.options and share < 0.42 else best
    bets = sum(s.kind in ("bet", "raise") and s.actor != asked.seat for s in view.this_hand)
    share **= 1 + 0.25 * bets  # each bet by another player is a warning
    bluffs = not asked.to_call and crc32(repr((view.cards, len(view.this_hand))).encode()) % 10 == 0
    if asked.bets and (bluffs or share > (1.7 if asked.to_call else 1.3) / max(players, 2.4)):
        return min(asked.bets, key=lambda bet: abs(asked.bets[bet] - asked.totals["half pot"]))
    return asked.options[0] if share * (play.pot + asked.to_call) >= asked.to_call else "fold"


COMPANIES = {
    "The lessons' table": (steady, reckless, steady),
    "Steady": (steady,),
    "A sound player": (sound,),
}


# Players who ignore their cards


def always_calls(play):
    """Where nobody bets, it stays in as Reckless does, or keeps its card."""
    if play.decision.kind in ("bet", "swap"):
        return play.decision.options[0]
    return reckless(play) if "fold" in play.decision.options else steady(play)


def always_raises(play):
    """By the pot, where it may."""
    if bets := play.decision.bets:
        return min(bets, key=lambda bet: abs(bets[bet] - play.decision.totals["pot"]))
    return "swap" if play.decision.kind == "swap" else always_calls(play)


def always_folds(play):
    options = play.decision.options
    return "check" if "check" in options else "fold" if "fold" in options else steady(play)
