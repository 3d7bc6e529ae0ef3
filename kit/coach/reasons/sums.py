"""The sum behind a choice. Any chance that is given for a choice is its estimate's."""

from collections.abc import Callable

from kit.coach.reasons.chances import nearest, one_in, share_in_words
from kit.coach.reasons.reason import Reason
from kit.coach.weighing import Weighing
from kit.words import capital


class Sums:
    """Speaks of a part of the pot if a win often `splits`, and otherwise of a chance in so many."""

    def __init__(self, weighing: Weighing, splits: bool = False, sure: float = 0.0) -> None:
        self.weighing, self.splits, self.sure = weighing, splits, sure

    def chance(self, choice: str) -> float:
        return self.weighing.options[choice].chance

    def is_sure(self, choice: str) -> bool:
        return 0 < self.sure <= self.chance(choice) + 1e-6

    def sounds_better(self, choice: str, than: str) -> bool:
        return nearest(self.chance(choice)) > nearest(self.chance(than))

    @property
    def prize(self) -> str:
        """What the seat is sure of."""
        return "the pot" if self.sure == 1 else share_in_words(self.sure, exact=True)

    def amount(self, choice: str) -> str:
        """'about 1 in 3', or 'about a third of it'."""
        return (
            share_in_words(self.chance(choice), "it")
            if self.splits
            else one_in(self.chance(choice))
        )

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
        others = [choice for choice in weighing.decision.sensible if choice != best]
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
