"""What the coach's words are made of: chances, sums, and what the others' actions suggest."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from statistics import fmean
from typing import NamedTuple

from kit.coach.strategy import Turn, earlier_record, is_reckless, record
from kit.coach.weighing import Read, Weighing
from kit.engine.cards import Card
from kit.engine.table import Spotlight
from kit.engine.words import a, capital, counted, listed, spelled


class Reason(NamedTuple):
    """A sentence or two of advice, with what to light on the table beside them."""

    topic: str
    """'look', 'cards', 'others' or 'sum'."""
    text: str
    light: Spotlight = Spotlight()
    facts: Mapping[str, object] = {}
    """The computed things that the text cites."""

    def then(self, *more: "Reason | None") -> "Reason":
        """This, followed by whichever of the others have anything to say."""
        parts = [self, *filter(None, more)]
        lit = Spotlight.joining(part.light for part in parts)
        return Reason(
            self.topic,
            " ".join(part.text for part in parts if part.text),
            Spotlight._make(tuple(dict.fromkeys(things)) for things in lit),
            {name: fact for part in parts for name, fact in part.facts.items()},
        )


def lighting(cards: Iterable[Card] = (), lines: Iterable[str] = ()) -> Reason:
    """More to light up, with nothing more to say."""
    return Reason("", "", Spotlight(cards=tuple(cards), lines=tuple(lines)))


class Case(NamedTuple):
    """All that a game has to say for the best choice."""

    because: Sequence[str]
    """The main reason, to follow the choice and a colon; then shorter ways to put it."""
    look: Reason
    cards: Reason
    others: Reason
    sum: Reason


class Holding(NamedTuple):
    """What a game says about a seat's cards. None of it depends on the advice."""

    name: str
    """A singular subject: 'your pair of nines'."""
    look: Reason
    cards: Reason
    showing: Reason | None = None
    """What the face-up cards say about the others."""
    strength: str = ""
    """An aside on what is good about it now: 'which looks the lowest'."""
    hope: str = ""
    """An aside on what it may become: 'with 11 cards to improve it'."""
    weakness: str = ""
    """An aside against it: 'which everybody shares'."""
    splits: bool = False
    """Whether a win is often only a part of the pot."""
    sure: float = 0.0
    """The part of the pot that no unseen card can take away."""
    may_change: bool = False

    def saying(self, aside: str, endings: Sequence[str]) -> list[str]:
        """Each ending after the name and the aside; then without the aside, to save room."""
        subjects = [f"{self.name}, {aside},", self.name] if aside else [self.name]
        return [f"{subject} {ending}" for subject in subjects for ending in endings]


_NTHS = {
    **dict(enumerate(["third", "quarter", "fifth", "sixth", "seventh", "eighth", "ninth"], 3)),
    **dict(enumerate(["tenth", "eleventh", "twelfth", "thirteenth", "fourteenth"], 10)),
    **{15: "fifteenth", 20: "twentieth", 30: "thirtieth", 50: "fiftieth", 100: "hundredth"},
}
_EASY = (
    *(Fraction(1, nth) for nth in _NTHS),
    *map(Fraction, ["2/5", "1/2", "3/5", "2/3", "3/4", "4/5", "9/10", "19/20", "99/100"]),
)
NEAR = 0.025
"""How far 'about' stretches."""


def nearest(chance: float) -> Fraction:
    """The closest fraction that is easy to say."""
    return min(_EASY, key=lambda easy: abs(float(easy) - chance))


def one_in(chance: float, noun: str = "", exact: bool = False) -> str:
    """'about 1 in 3', 'about 2 times in 5'. Only an `exact` figure can lose its 'about'."""
    easy = nearest(chance)
    count = counted(easy.numerator, noun) if noun else easy.numerator
    return f"{_hedge(chance, exact)}{count} in {easy.denominator}"


def share_in_words(chance: float, whole: str = "the pot", exact: bool = False) -> str:
    """'about half the pot', 'nearly two thirds of it'."""
    easy = nearest(chance)
    if easy > Fraction(9, 10):
        return f"nearly all of {whole}"
    if easy.denominator == 2:
        return f"{_hedge(chance, exact)}half {'of it' if whole == 'it' else whole}"
    nth = _NTHS[easy.denominator]
    words = f"{spelled(easy.numerator)} {nth}s" if easy.numerator > 1 else a(nth)
    return f"{_hedge(chance, exact)}{words} of {whole}"


def _hedge(chance: float, exact: bool) -> str:
    gap = chance - float(nearest(chance))
    if exact and abs(gap) < 1e-9:
        return ""
    if chance < 0.01:
        return "less than "
    if chance > 0.99:
        return "more than "
    return "a little over " if gap > NEAR else "nearly " if gap < -NEAR else "about "


class Sums:
    """Speaks of a part of the pot if a win often `splits`, and otherwise of a chance in so many."""

    def __init__(self, weighing: Weighing, splits: bool = False, sure: float = 0.0) -> None:
        self.weighing, self.splits, self.sure = weighing, splits, sure

    def chance(self, choice: str) -> float:
        return self.weighing.mean(self.weighing.outcome(choice).share)

    def is_sure(self, choice: str) -> bool:
        return 0 < self.sure <= self.chance(choice) + 1e-6

    @property
    def prize(self) -> str:
        """What the seat is sure of."""
        return "the pot" if self.sure == 1 else share_in_words(self.sure, exact=True)

    def amount(self, choice: str) -> str:
        """'about 1 in 3', or 'about a third of it'."""
        chance = self.chance(choice)
        return share_in_words(chance, "it") if self.splits else one_in(chance)

    def you_have(self, choice: str) -> str:
        chance = self.chance(choice)
        if self.is_sure(choice):
            if self.sure < 1 and nearest(chance) > self.sure:
                return (
                    f"you are sure of {self.prize}, and can expect {share_in_words(chance, 'it')}"
                )
            return f"you are sure of {self.prize}"
        if self.splits:
            return f"you can expect {share_in_words(chance)}"
        return f"you have {one_in(chance, 'chance')}"

    def set_against(self, needs: float, choice: str) -> str:
        """The sentence after one on what is needed. Figures that sound alike are told apart."""
        chance, have = self.chance(choice), "can expect" if self.splits else "have"
        if self.is_sure(choice):
            return f"{capital(self.you_have(choice))}."
        if abs(chance - needs) < 1e-9:
            return f"You {have} just that."
        if nearest(chance) == nearest(needs):
            return f"You {have} a little {'more' if chance > needs else 'less'} than that."
        verdict = "is enough" if chance > needs else "isn't enough"
        return f"You {have} {self.amount(choice)}, which {verdict}."

    def reason(self, text: str, *cited: str, **facts: object) -> Reason:
        """A sum that gives the chances of the `cited` choices."""
        chances = {choice: self.chance(choice) for choice in cited}
        sure = {"sure": self.sure} if any(map(self.is_sure, cited[:1])) else {}
        return Reason("sum", text, facts={"chances": chances, **sure, **facts})

    def compared(self, doing: Callable[[str], str], but: str) -> Reason:
        """The best choice beside the next. `but` is what can outweigh a smaller chance."""
        weighing, best = self.weighing, self.weighing.best
        text = f"{capital(doing(best))}, {self.you_have(best)}."
        others = [choice for choice in weighing.considered if choice != best]
        close = [choice for choice in others if choice in weighing.too_close]
        if close == others:
            rest = "Any other choice" if others[1:] else "The other choice"
            return self.reason(f"{text} {rest} is worth about the same." if others else text, best)
        other = max((choice for choice in others if choice not in close), key=weighing.value)
        tipped, amount = self.chance(other) >= self.chance(best), self.amount(other)
        if nearest(self.chance(other)) == nearest(self.chance(best)):
            amount = "about the same" if tipped else "a little less"
        if tipped:
            amount += f", but {but}"
        text += f" {capital(doing(other))}, {amount}."
        return self.reason(text, best, other, tipped=tipped)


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
                said = tuple(word for word in words if done[word])
                found.append(HabitCount(seat, said, among, times, out_of))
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
    return ", which suggests weaker cards" if strength < POOR else ", which tells you little"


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
            so = (
                ", but has only checked or called since"
                if done[last][-1] in QUIET
                else ", perhaps as a bluff"
            )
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
        said.append(
            about(waiting, f"{have(turn, waiting)} not chosen yet.", waiting=tuple(waiting))
        )
    return said or [Reason("others", "Nobody else is in.")]


def _verbs(verbs: Mapping[str, str], kinds: Collection[str]) -> str:
    return listed((verb for kind, verb in verbs.items() if kind in kinds), "or")
