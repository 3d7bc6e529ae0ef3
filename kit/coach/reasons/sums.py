"""The sum behind a choice. Any chance that is given for a choice is its estimate's."""

from collections.abc import Callable, Mapping

from kit.coach.reasons.chances import nearest, one_in, part
from kit.coach.reasons.reason import Holding, Reason
from kit.coach.weighing import Weighing
from kit.strategy.turn import Turn
from kit.words import capital, counted


class Sums:
    """Speaks of a part of the pot if a win often `splits`, and otherwise of a chance in so many."""

    def __init__(self, weighing: Weighing, splits: bool = False, sure: float = 0.0) -> None:
        self.weighing, self.splits, self.sure = weighing, splits, sure

    def chance(self, choice: str) -> float:
        return self.weighing.options[choice].chance

    def is_sure(self, choice: str) -> bool:
        return 0 < self.sure <= self.chance(choice) + 1e-6

    @property
    def prize(self) -> str:
        """What the seat is sure of."""
        return "the pot" if self.sure == 1 else part(self.sure, exact=True)

    def amount(self, choice: str, whole: str = "the pot") -> str:
        """'about 1 in 3', or 'about a third of the pot'."""
        return part(self.chance(choice), whole) if self.splits else one_in(self.chance(choice))

    def you_have(self, choice: str, whole: str = "the pot") -> str:
        if self.is_sure(choice):
            more = nearest(self.chance(choice)) > self.sure
            return f"you are sure of {self.prize}" + more * (
                f", and can expect {part(self.chance(choice), 'it')}"
            )
        if self.splits:
            return f"you can expect {self.amount(choice, whole)}"
        return f"you have {one_in(self.chance(choice), 'chance')}"

    def set_against(self, needs: float, choice: str) -> str:
        """The sentence after one on what is needed. Figures that sound alike are told apart."""
        chance, have = self.chance(choice), "can expect" if self.splits else "have"
        if self.is_sure(choice):
            return f"{capital(self.you_have(choice))}."
        if nearest(chance) == nearest(needs):
            return (
                f"You {have} {'a little more' if chance >= needs else 'a little less'} than that."
            )
        verdict = "enough" if chance >= needs else "too little"
        return f"You {have} {self.amount(choice, 'it')}, which is {verdict}."

    def reason(self, text: str, *cited: str, **facts: object) -> Reason:
        chances = {choice: self.chance(choice) for choice in cited}
        sure = {"sure": self.sure} if any(map(self.is_sure, cited)) else {}
        return Reason("sum", text, facts={"chances": chances, **sure, **facts})

    def compared(self, doing: Callable[[str], str], but: str) -> Reason:
        """The best choice beside the next. `but` is what can outweigh a smaller chance."""
        weighing, best = self.weighing, self.weighing.best
        text = f"{capital(doing(best))}, {self.you_have(best)}."
        others = [it for it in weighing.decision.sensible if it != best]
        worse = [it for it in others if it not in weighing.too_close]
        if not worse:
            rest = "Any other choice" if others[1:] else "The other choice"
            return self.reason(text + f" {rest} is worth about the same." * bool(others), best)
        other = max(worse, key=weighing.value)
        gap, amount = self.chance(other) - self.chance(best), self.amount(other, "it")
        if nearest(self.chance(other)) == nearest(self.chance(best)):
            amount = "a little less" if gap < 0 else "about the same"
        text += f" {capital(doing(other))}, {amount}{f', but {but}' * (gap >= 0)}."
        return self.reason(text, best, other, tipped=gap >= 0)


class BettingSums(Sums):
    def __init__(self, turn: Turn, weighing: Weighing, holding: Holding) -> None:
        super().__init__(weighing, holding.splits, holding.sure)
        self.turn, self.cost = turn, turn.decision.to_call
        self.stay = "call" if self.cost else "check"
        self.bet = max(turn.decision.bets, key=weighing.value, default="")
        if weighing.best in turn.decision.bets:
            self.bet = weighing.best
        self.fair = 1 / len(turn.table.live)
        """The chance at which a bet that everybody calls breaks even."""

    @property
    def pot(self) -> int:
        """What a call can win: from each player, no more than the seat has put in."""
        table = self.turn.table
        reach = table.seats[self.turn.seat].staked + self.cost
        return table.pot - sum(max(seat.staked - reach, 0) for seat in table.seats)

    @property
    def needs(self) -> float:
        return self.cost / (self.pot + self.cost)

    @property
    def tipped(self) -> bool:
        """Whether the price alone points the other way."""
        return (self.chance("call") >= self.needs) == (self.weighing.best == "fold")

    def call(self) -> Reason:
        cost, pot, needs = self.cost, self.pot, self.needs
        text = f"Calling {cost:,} to win {pot:,} needs {one_in(needs, 'chance', exact=True)}."
        if self.splits:
            back = part(needs, "it", exact=True)
            text = f"Calling {cost:,} makes the pot {pot + cost:,}, so you need {back} back."
        if pot < self.turn.table.pot:
            text = f"Your chips reach only {pot:,} of the pot. {text}"
        text += f" {self.set_against(needs, 'call')}"
        said = self.reason(text, "call", cost=cost, pot=pot, needs=needs, tipped=self.tipped)
        return said.then(self._tip()) if self.tipped else said

    def _tip(self) -> Reason:
        table, later = self.turn.table, self.weighing.detail("call").later
        level = max(seat.bet for seat in table.seats)
        others = (table.seats[seat] for seat in table.live if seat != self.turn.seat)
        to_call = any(other.bet < level and other.chips for other in others)
        if self.weighing.best != "fold":
            source = "later bets" if later else "the side pots"
            source = "the calls still to come" if to_call else source
            text = f"But {source} should add enough to your winnings to make up for it."
            return Reason("sum", text)
        if round(later):
            text = f"But staying in should cost about {counted(round(later))} more after this,"
            return Reason("sum", f"{text} which tips it to a fold.", facts={"later": later})
        cause = "the bets that may follow" if later or to_call else "the side pots"
        return Reason("sum", f"But {cause} tip it to a fold.")

    def value_bet(self) -> Reason:
        others = len(self.turn.table.live) - 1
        callers = f"all {others} others call" if others > 2 else "both others call"
        if others == 1:
            callers = f"{self.turn.table.name(self.turn.rivals[0])} calls"
        needs = part(self.fair, exact=True) if self.splits else one_in(self.fair, "chance", True)
        text = f"If {callers}, {self._betting} needs {needs} to pay for itself."
        text += f" {self.set_against(self.fair, self.bet)}"
        return self.reason(text, self.bet, needs=self.fair, others=others, bet=self._total)

    def bluff(self) -> Reason:
        """What a bet needs if it can win only by making the others fold."""
        table = self.turn.table
        risk = self._total - table.seats[self.turn.seat].bet
        prize = table.pot // (len(table.live) - len(self.turn.rivals))
        needs, folds = risk / (risk + prize), self.weighing.detail(self.bet).unopposed
        rivals = self.turn.rivals
        they = "everyone" if rivals[1:] else table.name(rivals[0])
        often = one_in(folds, "time")
        if nearest(folds) == nearest(needs):
            often = f"a little {'more' if folds >= needs else 'less'} often than that"
        text = (
            f"A bluff that risks {risk:,} to win {prize:,} needs {they} to fold "
            f"{one_in(needs, 'time', exact=True)}. That should happen {often}."
        )
        facts = {"risk": risk, "prize": prize, "needs": needs, "unopposed": folds}
        return self.reason(text, **facts)

    def bluff_pays(self) -> bool:
        facts: Mapping[str, float] = self.bluff().facts  # type: ignore[assignment]
        return facts["unopposed"] >= facts["needs"]

    def pushing(self) -> Reason:
        """A bet that is worth making for both reasons together, or for neither alone."""
        bet, stay = self.bet, self.stay
        text = f"By {self._betting}, {self.you_have(bet)}."
        if nearest(self.chance(bet)) > nearest(self.chance(stay)):
            text += f" By {stay}ing, only {self.amount(stay, 'it')}, as fewer would fold."
            text += " The difference is worth the extra chips."
            return self.reason(text, bet, stay, bet=self._total)
        text += f" {capital(stay)}ing does about as well, but should win you fewer chips."
        return self.reason(text, bet, bet=self._total)

    def check(self, weak: bool) -> Reason:
        said = self.reason(f"Checking is free, and {self.you_have('check')}.", "check")
        if not self.bet:
            return said
        if self.bet in self.weighing.too_close:
            more = self.reason(f"{capital(self._betting)} is worth about the same.")
        elif weak and not self.bluff_pays():
            more = self.bluff()
        elif nearest(self.chance(self.bet)) > nearest(self.chance("check")) and not self.sure:
            text = f"{capital(self._betting)} would lift that to {self.amount(self.bet, 'it')},"
            more = self.reason(f"{text} but should leave you with fewer chips.", self.bet)
        else:
            text = "would do little for that, and should leave you with fewer chips."
            more = self.reason(f"{capital(self._betting)} {text}")
        cited = ["check", *more.facts["chances"]]  # type: ignore[misc]
        return said.then(more, self.reason("", *cited, bet=self._total))

    @property
    def _total(self) -> int:
        return self.turn.decision.total(self.bet)

    @property
    def _betting(self) -> str:
        return f"{'betting' if self.bet.startswith('bet') else 'raising to'} {self._total:,}"
