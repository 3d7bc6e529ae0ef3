"""The coach's words for a game in which totals are declared high or low."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from kit.coach.bet_reasons import betting_case
from kit.coach.reasons import Case, Holding, Reason, Sums, about, have, their_betting
from kit.coach.strategy import Turn
from kit.coach.weighing import Weighing
from kit.engine.betting import HALVES
from kit.engine.words import listed


class Span(NamedTuple):
    """A total for each half."""

    high: int
    low: int

    def beats(self, other: "Span", half: str) -> bool:
        return self.high > other.high if half == "high" else self.low < other.low


class Rival(NamedTuple):
    """A rival's totals, as far as the seat can tell."""

    likely: Span
    at_best: Span
    at_worst: Span


class Totals(NamedTuple):
    """What a game says about everybody's totals."""

    mine: Span
    rivals: Mapping[int, Rival]
    may_change: bool
    written: Callable[[int], str]
    look: Reason
    cards: Reason
    showing: Callable[[list[int]], Reason]
    """What can be seen of some of the rivals."""
    hope: str = ""


def totals_case(turn: Turn, weighing: Weighing, totals: Totals) -> Case:
    """The words for the best bet or declaration."""
    race = _Race(turn, totals)
    if turn.decision.kind == "bet":
        return betting_case(turn, weighing, race.holding())
    sums = Sums(weighing, splits=True, sure=race.sure(weighing.best))
    the_sum = sums.compared("going {}".format, "it should do worse in the last round of betting")
    if "pig" in turn.decision.options:
        the_sum = the_sum.then(Reason("sum", "A pig has to win both halves, or it gets nothing."))
    look = totals.look.then(Reason("look", "Which half will fewer of them want?"))
    others = race.others().then(their_betting(turn, weighing.forecast.reads)[0])
    return Case(race.declaring(weighing.best, sums), look, totals.cards, others, the_sum)


class _Race:
    """Where the seat stands for each half."""

    def __init__(self, turn: Turn, totals: Totals) -> None:
        self.turn, self.totals, self.mine = turn, totals, totals.mine
        self.said = {seat: turn.table.seats[seat].declared for seat in turn.rivals}
        self.declared = turn.table.seats[turn.seat].declared

    def contenders(self, word: str) -> list[int]:
        """The rivals who may want the same half."""
        wanted = ("", "pig", *_halves(word))
        return [seat for seat, said in self.said.items() if said in wanted]

    def leads(self, word: str, by: str = "likely") -> bool:
        return all(
            self.mine.beats(getattr(self.totals.rivals[seat], by), half)
            for half in _halves(word)
            for seat in self.contenders(half)
        )

    def sure(self, word: str) -> float:
        if self.totals.may_change or not self.leads(word, by="at_best"):
            return 0
        return 1 if word == "pig" or set(self.said.values()) <= {word, "pig"} else 0.5

    def name(self, word: str) -> str:
        totals = sorted({getattr(self.mine, half) for half in _halves(word)})
        return f"your total of {listed(map(self.totals.written, totals), 'or')}"

    def holding(self) -> Holding:
        words = [self.declared] if self.declared else HALVES
        leading = [word for word in words if self.leads(word)]
        word = self.declared or (leading[0] if len(leading) == 1 else "pig")
        strength, weakness = "", "which looks neither highest nor lowest"
        if leading:
            strength, weakness = f"which looks {_top(word)}", ""
        if sure := max(map(self.sure, words)):
            word = max(words, key=self.sure)
            strength = f"which nobody can beat {'either way' if word == 'pig' else f'for {word}'}"
        if self.declared and not self.contenders(word):
            strength = f"with nobody else going {word}"
        elif self.declared and not leading:
            weakness = self._behind(word)
        totals = self.totals
        return Holding(
            self.name(word),
            totals.look,
            totals.cards,
            self.others(),
            strength,
            totals.hope,
            weakness,
            splits=True,
            sure=sure,
            may_change=totals.may_change,
        )

    def _behind(self, word: str) -> str:
        for half in _halves(word):
            for seat in self.contenders(half):
                at_worst = self.totals.rivals[seat].at_worst
                if self.said[seat] == half and at_worst.beats(self.mine, half):
                    return f"which {self.turn.table.name(seat)} is sure to beat"
        return f"which doesn't look {_top(word)}"

    def others(self) -> Reason:
        """Who has declared what, and what can be seen of those who are still a threat."""
        said = Reason("others", "")
        for word in (*HALVES, "pig"):
            if seats := [seat for seat, theirs in self.said.items() if theirs == word]:
                too = " too" if word == self.declared else ""
                text = f"{have(self.turn, seats)} gone {word}{too}."
                said = said.then(about(seats, text, **{word: tuple(seats)}))
        if seats := self.contenders(self.declared or "pig"):
            return said.then(self.totals.showing(seats))
        return said.then(Reason("others", f"Nobody else wants the {self.declared} half."))

    def declaring(self, word: str, sums: Sums) -> list[str]:
        name = self.name(word)
        if not self.contenders(word):
            return [f"nobody else has gone {word}, so {name} is sure of that half"]
        top = _top(word)
        if any(self.said.values()):
            top += " of those who may go that way"
        if sums.is_sure(word):
            return [f"{name} is sure to be {top}"]
        if word == "pig":
            return [f"{name} has a good enough chance of winning both halves"]
        if self.leads(word) and sums.chance(word) > 1 / 4:  # their betting may say otherwise
            return [f"{name} looks {top}"]
        other = "low" if word == "high" else "high"
        if sums.chance(other) >= sums.chance(word):
            return [f"{name} may not be {_top(word)}, but going {other} should cost you more"]
        return [
            f"{name} may not be {_top(word)}, but it has less chance of the {other} half",
            f"{name} has less chance of the {other} half",
        ]


def _halves(word: str) -> tuple[str, ...]:
    return HALVES if word == "pig" else (word,)


def _top(word: str) -> str:
    return "the best both ways" if word == "pig" else f"the {word}est"
