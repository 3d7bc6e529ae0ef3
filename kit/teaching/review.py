"""Looking back: choices graded on what the seat knew, what luck did, and an evening's habits."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from kit.coach.strategy import Turn, record
from kit.engine.choices import FOLDS
from kit.engine.play import Play
from kit.engine.table import Table
from kit.engine.words import counted, rounded, spelled, to_whole
from kit.work import Progress, Work

if TYPE_CHECKING:
    from kit.coach.advice import Advice
    from kit.coach.weighing import Grade

SURPRISE = 0.25
"""How far from its average a result must be to be put down to luck, as a part of the stake."""
MOMENTS = 3


@dataclass(frozen=True)
class Graded:
    """One choice beside the coach's, and how it turned out.

    It keeps figures and not the coach's deals, since an evening has hundreds of choices.
    """

    before: Play
    turn: Turn
    chosen: str
    best: str
    grade: "Grade"
    gap: float
    """The chips that it gives up beside the best, on average."""
    chances: dict[str, float]
    expected: float
    """The chips that the choice makes on average, from there to the end of the hand."""
    result: int
    """The chips that it made this time."""
    gaps_after: float = 0.0
    """Those of the seat's later choices in the same hand."""
    mistake_after: bool = False
    ends_in_fold: bool = False
    """Whether the seat gave the hand up. What the cards would have done is then unknown."""

    @classmethod
    def of(cls, before: Play, chosen: str, end: Table) -> "Graded":
        """The choice that is due in a play, given the table at the end of that hand."""
        from kit.coach.advice import weigh  # it brings NumPy with it

        assert before.decision
        turn = Turn.of(before.view(before.decision.seat))
        found = weigh(turn.view)
        grade, gap = found.grade(chosen), found.value(found.best) - found.value(chosen)
        options = (*found.considered, chosen)
        chances = {option: found.estimate(option).chance for option in options}
        expected = found.value(chosen) - found.detail(chosen).next_pot
        result = end.seats[turn.seat].chips - turn.table.seats[turn.seat].chips
        if not before.game.can_fold:  # the prize for lasting longest is no one hand's doing
            result = min(result, 0)
        return cls(before, turn, chosen, found.best, grade, gap, chances, expected, result)

    @cached_property
    def advice(self) -> "Advice":
        from kit.coach.advice import advise

        return advise(self.turn.view)

    @property
    def is_mistake(self) -> bool:
        return self.grade == "mistake"

    @property
    def cost(self) -> float:
        """Only a mistake is said to cost anything."""
        return self.gap if self.is_mistake else 0.0

    @property
    def won(self) -> bool:
        """With no pot to win, not paying is a win."""
        return self.result > 0 if self.before.game.can_fold else self.result == 0

    @property
    def surprise(self) -> float:
        """The chips that neither this choice nor a later one accounts for."""
        return self.result - (self.expected - self.gaps_after)

    @property
    def margin(self) -> float:
        return SURPRISE * (self.turn.table.pot if self.before.game.can_fold else 1)

    @property
    def luck(self) -> Literal["good", "bad", ""]:
        """'good' for a mistake that came off, and 'bad' for sound play that deserved better."""
        if self.is_mistake:
            came_off = self.won and self.best not in self.turn.decision.bets  # or it won too little
            return "good" if came_off and self.surprise > self.margin else ""
        blameless_loss = not (self.won or self.mistake_after or self.ends_in_fold)
        is_unlucky = blameless_loss and self.was_favoured and self.surprise < -self.margin
        return "bad" if is_unlucky else ""

    @property
    def was_favoured(self) -> bool:
        """Whether its chance was above an equal one. A long shot that loses is not unlucky."""
        fair = 1 / len(self.turn.table.live) if self.before.game.can_fold else 1 / 2
        return self.chances[self.chosen] > fair


def review(play: Play, seat: int, steps: range) -> Work[tuple[Graded, ...]]:
    """A seat's real choices in the steps of some finished hands."""
    moves = play.moves_at(steps)
    graded, before = [], play.rewind(moves.start)
    for done, move in enumerate(play.moves[moves.start : moves.stop]):
        asked = before.decision
        if move.seat == seat and asked and asked.sensible != (move.choice,):
            yield Progress(done, len(moves))
            end = play.steps[play.hand_around(move.step)[-1]].seen_by(seat)
            graded.append(Graded.of(before, move.choice, end.table))
        before = before.choose(move.choice)
    hands = by_hand(graded)
    yield Progress(1, 1, tuple(_followed(*hand[n:]) for hand in hands for n in range(len(hand))))


def _followed(first: Graded, *later: Graded) -> Graded:
    gaps, slipped = sum(each.gap for each in later), any(each.is_mistake for each in later)
    folded = (first, *later)[-1].chosen in FOLDS
    return replace(first, gaps_after=gaps, mistake_after=slipped, ends_in_fold=folded)


def by_hand(graded: Sequence[Graded]) -> list[list[Graded]]:
    return [list(hand) for _, hand in groupby(graded, lambda choice: choice.turn.table.hand_number)]


def interest(choice: Graded) -> tuple[float, bool, bool, float]:
    """Mistakes are most worth a look, then bad luck, and then where the coach would differ."""
    return choice.cost, bool(choice.luck), choice.grade != "best", abs(choice.surprise)


def most_instructive(graded: Sequence[Graded]) -> tuple[Graded, ...]:
    """The few that are most worth a look, in the order of play."""
    places = sorted(range(len(graded)), key=lambda place: interest(graded[place]))
    return tuple(graded[place] for place in sorted(places[-MOMENTS:]))


GRADES = {
    "best": "the coach's choice",
    "close": "about as good",
    "guess": "it depends",
    "mistake": "a mistake",
}


def about(chips: float) -> str:
    """An average, to no more figures than it deserves: 'about 3 chips'."""
    if chips < 0.75:
        return "a fraction of a chip" if chips < 0.35 else "about half a chip"
    return f"about {counted(to_whole(float(rounded(chips, '.2g'))))}"


def on_average(chips: float) -> str:
    if abs(chips) < 0.05:
        return "breaks even"
    return f"{'wins' if chips > 0 else 'loses'} {about(abs(chips))}"


def grade_words(turn: Turn, grade: "Grade", best: str, cost: float) -> str:
    """How a choice stands beside the best."""
    best = f"“{turn.decision.label(best)}”"
    if grade == "guess":
        rivals = turn.rivals
        who = f"{turn.table.names(rivals)} plays" if len(rivals) == 1 else "the others play"
        return f"The coach prefers {best}, but it depends on how {who}."
    if grade == "mistake" and not turn.view.game.can_fold and 0 < cost <= 1:
        often = f"about 1 time in {to_whole(1 / cost)}" if cost < 2 / 3 else "most of the time"
        return f"Compared with {best}, it costs you a chip {often}."
    if grade == "mistake":
        return f"On average it does worse than {best}, by {about(cost)}."
    return f"It is about as good as {best}." if grade == "close" else "The coach would do the same."


def verdict(graded: Graded) -> str:
    """What was chosen, and what to make of it."""
    chosen = f"“{graded.turn.decision.label(graded.chosen)}”"
    was = {
        "good": "a mistake that got lucky",
        "bad": "sound, but unlucky",
        "": "a mistake" if graded.is_mistake else "",
    }[graded.luck]
    opening = f"{chosen} was {was}." if was else f"You chose {chosen}."
    return f"{opening} {grade_words(graded.turn, graded.grade, graded.best, graded.cost)}"


def in_brief(graded: Graded) -> str:
    """For a list: '“Call 2”: a mistake, but lucky'."""
    luck = {"good": ", but lucky", "bad": ", but unlucky", "": ""}[graded.luck]
    return f"“{graded.turn.decision.label(graded.chosen)}”: {GRADES[graded.grade]}{luck}"


def how_it_went(graded: Graded) -> str:
    """This time beside the average, in what the seat saw: its own chips."""
    if graded.chosen in FOLDS:
        return "After you fold, luck makes no difference."
    if graded.before.game.can_fold:
        moved = f"{'won' if graded.result > 0 else 'lost'} {counted(abs(graded.result))}"
        told = f"From there you {moved if graded.result else 'gained nothing'}. "
        told += f"On average, that choice {on_average(graded.expected)}."
    else:
        told = f"This time you {'did not pay' if graded.won else 'paid'}. "
        told += f"That choice is safe {_how_often(graded.chances[graded.chosen])}."
    if graded.mistake_after:
        return f"{told} {'Another' if graded.is_mistake else 'The'} mistake came later."
    return f"{told} You folded later." if graded.ends_in_fold else told


def _how_often(chance: float) -> str:
    tenths = to_whole(10 * chance)
    ends = {0: "hardly ever", 10: "nearly always"}
    return ends.get(tenths, f"about {counted(tenths, 'time')} in 10")


def tally(graded: Sequence[Graded]) -> str:
    """How many choices were mistakes, and what they cost."""
    mistakes, choices = sum(choice.is_mistake for choice in graded), counted(len(graded), "choice")
    if not graded:
        return "You had no choice to make."
    if not mistakes:
        return f"You made {choices}, and no mistakes."
    cost = about(sum(choice.cost for choice in graded))
    were = "was a mistake" if mistakes == 1 else "were mistakes"
    some = f"{spelled(mistakes)} {were}" if graded[1:] else "it was a mistake"
    return f"You made {choices}, and {some}, costing {cost}."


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
    **{("bet", better): "You bet too often" for better in ("check", "call", "fold")},
    ("bet", "bet"): "You misjudge the size of your bets",
    ("stay", "fold"): "You stay in too often",
    ("stay", "stay"): "You stay in, but declare the wrong way",
    ("swap", "keep"): "You swap good cards away",
    ("keep", "swap"): "You keep cards that are too low",
    ("allow", "block"): "You allow swaps that you should block",
    **{("pig", better): "You go pig too often" for better in ("high", "low")},
    **dict.fromkeys([("high", "low"), ("low", "high")], "You choose the wrong half"),
    **{(did, did): f"You {did} the wrong cards" for did in ("change", "discard", "pass")},
    ("change", "keep"): "You give up cards from good hands",
    ("keep", "change"): "You keep cards that you should change",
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
    mistakes: dict[str, list[Graded]] = defaultdict(list)
    for choice in graded:
        if choice.is_mistake:
            mistakes[_habit(choice, choice.chosen)].append(choice)
    found = []
    for words, slips in mistakes.items():
        occasions = sum(any(_habit(one, o) == words for o in one.chances) for one in graded)
        is_often = len(slips) >= max(FEWEST_TIMES, SMALLEST_PART * occasions)
        if is_often and len(by_hand(slips)) > 1:  # one hand can lead anybody astray
            cost = sum(slip.cost for slip in slips)
            found.append(RepeatedMistake(words, len(slips), occasions, cost))
    return sorted(found, key=lambda habit: -habit.cost)


def luck(graded: Sequence[Graded]) -> float:
    """The chips won, less what the same choices win on average with the same starting cards."""
    # A choice of cards is valued with no betting, so a hand counts from its first bet, if any.
    firsts = (
        min(hand, key=lambda one: one.turn.decision.kind != "bet") for hand in by_hand(graded)
    )
    return sum(first.surprise for first in firsts)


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
    if decision.kind != "bet" and decision.options[-1] in FOLDS:
        return "fold" if choice in FOLDS else "stay"
    return "bet" if verb == "raise" else verb


def _is_bluffing_a_caller(graded: Graded) -> bool:
    view, table, _, decision = graded.turn
    is_weak = graded.chances[decision.options[0]] < 1 / len(table.live)
    records = (record(view, rival) for rival in graded.turn.rivals)
    return is_weak and any(did["call"] > CALLS_A_FOLD * max(did["fold"], 1) for did in records)
