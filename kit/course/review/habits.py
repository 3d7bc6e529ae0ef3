"""An evening summed up: the mistake that keeps coming back, if one does, and what luck did."""

from collections.abc import Sequence
from typing import NamedTuple

from kit.course.review.grading import Graded, by_hand
from kit.course.review.wording import about, tally
from kit.strategy.record import record

FEWEST_TIMES = 3
SMALLEST_PART = 1 / 4
"""A habit is a mistake made so many times, and on such a part of its occasions."""
CALLS_A_FOLD = 4
"""A player who calls more than so many bets for each that they fold to is no one to bluff."""

BLUFFING_CALLERS = "You bluff players who call"
HABITS = {
    ("call", "fold"): "You call too much",
    **{("fold", better): "You fold too much" for better in ("call", "bet", "stay")},
    **{(did, "bet"): "You miss good bets" for did in ("check", "call")},
    **{("bet", better): "You bet too freely" for better in ("check", "call", "fold")},
    ("bet", "bet"): "You misjudge the size of your bets",
    ("stay", "fold"): "You stay in too often",
    ("stay", "stay"): "You stay in, but declare the wrong way",
    ("swap", "keep"): "You swap good cards away",
    ("keep", "swap"): "You keep cards that are too low",
    ("allow", "block"): "You allow swaps that you should block",
    **{("pig", better): "You go pig too often" for better in ("high", "low")},
    **dict.fromkeys([("high", "low"), ("low", "high")], "You go for the wrong half"),
    ("show", "show"): "You show the wrong card",
    ("pick", "pick"): "You pick the wrong partner",
    ("keep", "keep"): "You keep the wrong cards",
}
"""By what was done, and what was better."""


class RepeatedMistake(NamedTuple):
    """One kind of mistake, made often enough to be called a habit."""

    words: str
    times: int
    occasions: int
    """The choices in which that mistake could have been made."""
    cost: float


def habits(graded: Sequence[Graded]) -> list[RepeatedMistake]:
    """Those that there is evidence for, the costliest first."""
    found = []
    for words in dict.fromkeys(
        _habit(choice, choice.chosen) for choice in graded if choice.is_mistake
    ):
        slips = [
            choice
            for choice in graded
            if choice.is_mistake and _habit(choice, choice.chosen) == words
        ]
        occasions = sum(
            any(_habit(choice, other) == words for other in choice.chances) for choice in graded
        )
        is_often = len(slips) >= max(FEWEST_TIMES, SMALLEST_PART * occasions)
        if is_often and len(by_hand(slips)) > 1:  # one hand can lead anybody astray
            found.append(
                RepeatedMistake(words, len(slips), occasions, sum(choice.cost for choice in slips))
            )
    return sorted(found, key=lambda habit: -habit.cost)


def luck(graded: Sequence[Graded]) -> float:
    """The chips won, less what the same choices win on average with the same starting cards."""
    return sum(first.surprise for first, *_ in by_hand(graded))


def evening_in_words(graded: Sequence[Graded]) -> str:
    """A sentence on the player's choices, and one on their luck."""
    if not graded:
        return tally(graded)
    if found := habits(graded):
        words, times, occasions, cost = found[0]
        play = f"{words}: {times:,} times out of {occasions:,}, which cost {about(cost)}."
    else:
        some = sum(choice.is_mistake for choice in graded) > 1
        play = f"{tally(graded)} That shows no habit yet." if some else tally(graded)
    # Luck is never blamed for the chips that a fold gave up.
    played_out = luck([choice for choice in graded if not choice.ends_in_fold])
    chips = max(luck(graded), min(played_out, 0))
    if abs(chips) < max(1, *(choice.margin for choice in graded)):
        return f"{play} Luck made little difference."
    return f"{play} Luck {'gave' if chips > 0 else 'cost'} you {about(abs(chips))}."


def _habit(graded: Graded, choice: str) -> str:
    """What it would show, to make this choice in place of the best."""
    if choice == graded.best:
        return ""
    did, better = _move(graded, choice), _move(graded, graded.best)
    if did == "bet" != better and _is_bluffing_a_caller(graded):
        return BLUFFING_CALLERS
    return HABITS.get((did, better), f"You choose “{choice.split()[0]}” too often")


def _move(graded: Graded, choice: str) -> str:
    decision, verb = graded.turn.decision, choice.split()[0]
    if decision.kind != "bet" and "fold" in decision.options and choice != "fold":
        return "stay"
    return "bet" if verb == "raise" else verb


def _is_bluffing_a_caller(graded: Graded) -> bool:
    view, table, _, decision = graded.turn
    is_weak = graded.chances[decision.options[0]] < 1 / len(table.live)
    records = (record(view, rival) for rival in graded.turn.rivals)
    return is_weak and any(did["call"] > CALLS_A_FOLD * max(did["fold"], 1) for did in records)
