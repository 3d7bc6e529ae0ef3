"""What the others' actions suggest: in this hand, and over the evening."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from kit.coach.reasons.reason import Reason
from kit.coach.weighing import Read
from kit.engine.steps import Spotlight
from kit.strategy.record import earlier_record, is_reckless, record
from kit.strategy.turn import Turn
from kit.words import capital, listed, spelled

FEWEST = 6
"""A habit takes so many occasions, half of them before this hand: those still in haven't folded."""
NEARLY_ALWAYS = 0.85
POOR, GOOD, VERY_GOOD, PROBABLY = 0.44, 0.58, 0.75, 0.6
"""Where the words for a `Read` change."""
BOLD, QUIET = {"bet": "bet", "raise": "raised"}, {"check": "checked", "call": "called"}


class HabitCount(NamedTuple):
    """A player has said one of some `words` so many `times`, `out_of` the times for `among`."""

    seat: int
    words: tuple[str, ...]
    among: tuple[str, ...]
    times: int
    out_of: int

    def reason(self, clause: str) -> Reason:
        return about([self.seat], f"This evening {clause}.", habit=self)


def clearest_habit(
    turn: Turn, seats: Iterable[int], words: Sequence[str], instead: Sequence[str]
) -> HabitCount | None:
    """The clearest case of a player who nearly always says these words, not the others."""
    among, found = (*words, *instead), []
    for seat in seats:
        before = earlier_record(turn.view, seat)
        if sum(before[word] for word in among) * 2 >= FEWEST:
            done = record(turn.view, seat)
            times, out_of = (sum(done[word] for word in some) for some in (words, among))
            if out_of >= FEWEST and times >= NEARLY_ALWAYS * out_of:
                found.append(
                    HabitCount(seat, tuple(w for w in words if done[w]), among, times, out_of)
                )
    return max(found, key=lambda tally: (tally.times / tally.out_of, tally.times), default=None)


def who(turn: Turn, seats: Sequence[int]) -> str:
    """Their names, or their number if that would be a mouthful. It starts a sentence."""
    return turn.table.names(seats) if len(seats) <= 3 else capital(f"{spelled(len(seats))} players")


def have(turn: Turn, seats: Sequence[int]) -> str:
    """'Ben has', 'Ben and Cleo have'."""
    return f"{who(turn, seats)} {'have' if seats[1:] else 'has'}"


def about(seats: Iterable[int], text: str, **facts: object) -> Reason:
    """A reason that lights some of the other seats."""
    return Reason("others", text, Spotlight(tuple(seats)), facts)


def suggests(seats: Sequence[int], reads: Mapping[int, Read], usually: str) -> str:
    """The end of a sentence on what some players did: what the coach makes of it."""
    if not all(seat in reads for seat in seats):
        return f", which usually means {usually}"
    strength = fmean(reads[seat].strength for seat in seats)
    if (blind := min(reads[seat].blind for seat in seats)) > PROBABLY:
        return f", but {'would' if blind == 1 else 'may well'} do that with any cards"
    if strength > GOOD:
        return f", which suggests {'very ' if strength > VERY_GOOD else ''}good cards"
    return ", which suggests weaker cards" if strength < POOR else ", which gives little away"


def split_off_reckless(turn: Turn, seats: Iterable[int]) -> list[list[int]]:
    """Those whose choices say something, and then those whose don't: no sentence fits both."""
    seats = list(seats)
    reckless = [seat for seat in seats if is_reckless(turn.view, seat)]
    return [group for group in ([s for s in seats if s not in reckless], reckless) if group]


def betting_so_far(turn: Turn) -> dict[int, list[str]]:
    """Each rival's checks, calls, bets and raises in this hand. The latest to bet comes last."""
    done: dict[int, list[str]] = {seat: [] for seat in turn.rivals}
    for step in turn.view.this_hand:
        if step.actor in done and step.kind in BOLD | QUIET:
            done[step.actor].append(step.kind)
            if step.kind in BOLD:
                done[step.actor] = done.pop(step.actor)
    return done


def bettors(turn: Turn) -> list[int]:
    """The rivals who have bet or raised in this hand, the latest last."""
    return [seat for seat, kinds in betting_so_far(turn).items() if BOLD.keys() & kinds]


def their_betting(
    turn: Turn, reads: Mapping[int, Read], known: Collection[int] = ()
) -> list[Reason]:
    """Who has bet and who hasn't, the latest first. Nothing is read into a `known` habit."""
    done, bold, said = betting_so_far(turn), bettors(turn), []
    reads = {**reads, **{s: Read(blind=1) for s in turn.rivals if is_reckless(turn.view, s)}}
    for *earlier, last in split_off_reckless(turn, bold):
        count = sum(kind in BOLD for kind in done[last])
        times = {1: "", 2: " twice"}.get(count, f" {count} times")
        so = suggests([last], reads, "good cards")
        if last in reads and reads[last].strength < POOR and reads[last].blind <= PROBABLY:
            so = ", but has eased off since" if done[last][-1] in QUIET else ", perhaps as a bluff"
        text = f"{have(turn, [last])} {_verbs(BOLD, done[last])}{times} this hand"
        if last not in known:
            text += so
        said.append(about([last], f"{text}.", bettor=last, bets=count))
        if earlier:
            verbs = _verbs(BOLD, [kind for seat in earlier for kind in done[seat]])
            text = f"Before that, {turn.table.names(earlier)} {verbs}."
            said.append(about(earlier, text, bold=tuple(earlier)))
    for quiet in split_off_reckless(turn, (s for s in turn.rivals if done[s] and s not in bold)):
        verbs = _verbs(QUIET, [kind for seat in quiet for kind in done[seat]])
        strength = fmean(reads.get(seat, Read()).strength for seat in quiet)
        only = "only " if strength <= GOOD else ""
        text = f"{have(turn, quiet)} {only}{verbs}{suggests(quiet, reads, 'nothing special')}."
        said.append(about(quiet, text, quiet=tuple(quiet)))
    if (waiting := [seat for seat in turn.rivals if not done[seat]]) and not bold:
        said.append(about(waiting, f"{have(turn, waiting)} yet to act.", waiting=tuple(waiting)))
    return said or [Reason("others", "Nobody else is in.")]


def _verbs(verbs: Mapping[str, str], kinds: Collection[str]) -> str:
    return listed((verb for kind, verb in verbs.items() if kind in kinds), "or")
