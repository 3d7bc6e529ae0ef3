"""The coach's answer: numbers for every option, and reasons for the best."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kit.coach.reasons import Reason
from kit.coach.weighing import Estimate, Grade, Weighing
from kit.engine.decision import Decision
from kit.show import html_table
from kit.words import rounded


@dataclass(frozen=True, repr=False)
class Advice:
    """The coach's answer for one decision. Index it by a choice for that choice's `Estimate`."""

    options: tuple[Estimate, ...]
    """In the order of the decision's options."""
    best: str
    too_close: tuple[str, ...]
    """The other choices that are within their error of the best."""
    why: str
    """One sentence that stands alone."""
    assumes: str
    decision: Decision
    look_at: Reason
    """What to think about, without the answer."""
    reasons: tuple[Reason, ...]
    """Your cards, the others, and the sum."""
    _weighing: Callable[[], Weighing] = field(compare=False)

    def __getitem__(self, choice: str) -> Estimate:
        """The estimate for any choice that is allowed, whether or not it is listed."""
        choice = self.decision.read(choice)
        known = {option.choice: option for option in self.options}
        return known[choice] if choice in known else self._weighing().estimate(choice)

    def cost(self, choice: str) -> float:
        """The chips that a choice gives up beside the best, or 0 if that is within the error."""
        gap = self[self.best].value - self[choice].value
        return gap if gap > self[choice].error else 0.0

    def grade(self, choice: str) -> Grade:
        """'best'; 'close' to it; a 'guess' about the others; or a 'mistake' however they play."""
        return self._weighing().grade(self.decision.read(choice))

    def __repr__(self) -> str:
        return self.why

    def _repr_html_(self) -> str:
        rows = (
            (
                self.decision.said(o.choice),
                rounded(o.chance, ".0%"),
                rounded(o.value, "+.2f"),
                f"± {rounded(o.error, '.2f')}",
            )
            for o in self.options
            if o.choice in self.decision.sensible
        )
        words = " ".join([self.why, *(reason.text for reason in self.reasons), self.assumes])
        return html_table(["Choice", "Chance", "Chips", "Error"], rows, words)
