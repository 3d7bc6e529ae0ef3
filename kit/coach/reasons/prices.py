"""The sums of betting: what a call, a bet or a bluff needs, and what the seat has."""

from typing import NamedTuple

from kit.coach.reasons.chances import nearest, one_in, share_in_words
from kit.coach.reasons.reason import Holding, Reason
from kit.coach.reasons.sums import Sums
from kit.coach.weighing import Weighing
from kit.strategy.turn import Turn
from kit.words import capital, counted, spelled, to_whole

RARELY, OFTEN = 0.1, 1 / 3
"""How often a bet makes everybody fold."""
BEHIND = 0.4
"""A chance against the one player who usually calls such a bet."""


class Price(NamedTuple):
    """So many chips at risk, for so many."""

    cost: int
    prize: int

    @property
    def needs(self) -> float:
        """The chance at which that breaks even."""
        return self.cost / (self.cost + self.prize)


def price_of_calling(turn: Turn) -> Price:
    """From each player, the seat can win no more than it has put in."""
    seats, cost = turn.table.seats, turn.decision.to_call
    reach = seats[turn.seat].staked + cost
    return Price(cost, turn.table.pot - sum(max(seat.staked - reach, 0) for seat in seats))


class BettingSums(Sums):
    """The sentences that set a bet's price against the seat's chance."""

    def __init__(self, turn: Turn, weighing: Weighing, holding: Holding) -> None:
        super().__init__(weighing, holding.splits, holding.sure)
        self.turn, self.price, bets = turn, price_of_calling(turn), turn.decision.bets
        self.stay = "call" if self.price.cost else "check"
        self.bet = max(
            bets, key=lambda bet: (bet == weighing.best, weighing.value(bet)), default=""
        )
        """The best size, or '' if the seat can't bet."""
        self.fair = 1 / len(turn.table.live)
        """The chance at which a bet that everybody calls breaks even."""

    # Calling or folding

    @property
    def tipped(self) -> bool:
        """Whether the price alone points the other way."""
        return (self.chance("call") >= self.price.needs) == (self.weighing.best == "fold")

    def call(self) -> Reason:
        (cost, pot), needs = self.price, self.price.needs
        text = f"Calling {cost:,} to win {pot:,} needs {one_in(needs, 'chance', exact=True)}."
        if self.splits:
            share = share_in_words(needs, "it", exact=True)
            text = (
                f"Calling {cost:,} makes the pot {pot + cost:,}, so you need {share} to break even."
            )
        if pot < self.turn.table.pot:
            text = f"Your chips reach only {pot:,} of the pot. {text}"
        text += f" {self.set_against(needs, 'call')}"
        said = self.reason(text, "call", cost=cost, pot=pot, needs=needs, tipped=self.tipped)
        return said.then(self._tip()) if self.tipped else said

    def _tip(self) -> Reason:
        """What outweighs the price."""
        table, later = self.turn.table, self.weighing.detail("call").later
        level = max(seat.bet for seat in table.seats)
        others = [table.seats[seat] for seat in table.live if seat != self.turn.seat]
        to_call = any(other.bet < level and other.chips for other in others)
        cause = "the bets still to come"
        if not later and not to_call and not all(other.chips for other in others):
            cause = "the side pots"
        if self.weighing.best != "fold":
            cause = "the calls still to come" if to_call else cause
            return Reason("sum", f"But {cause} should add enough to make up for it.")
        if to_whole(later):
            text = f"But playing on should cost about {counted(to_whole(later))} more after this"
            return Reason("sum", f"{text}, which tips it to a fold.", facts={"later": later})
        return Reason("sum", f"But {cause} tip it to a fold.")

    # Betting

    def value_bet(self) -> Reason:
        if self._folds > RARELY and not self.is_sure(self.bet):
            return self._two_ways()  # then its chance is not that of a bet that is called
        others = len(self.turn.table.live) - 1
        callers = f"all {spelled(others)} others call" if others > 2 else "both others call"
        if others == 1:
            callers = f"{self.turn.table.name(self.turn.rivals[0])} calls"
        needs = (
            share_in_words(self.fair, exact=True)
            if self.splits
            else one_in(self.fair, "chance", True)
        )
        text = f"If {callers}, {self._betting} needs {needs} to pay for itself."
        text += f" {self.set_against(self.fair, self.bet)}"
        return self.reason(text, self.bet, needs=self.fair, others=others, bet=self._total)

    def _two_ways(self) -> Reason:
        called = "you are still the favourite" if self._if_called > 0.5 else "you may still win"
        text = f"After {self._betting}, {self._they} should fold {one_in(self._folds, 'time')}."
        text += f" If not, {called}. All told, {self.you_have(self.bet)}."
        return self.reason(text, self.bet, bet=self._total, unopposed=self._folds)

    def semi_bluff(self) -> Reason:
        """A bet that pays neither by the hand alone nor by the folds alone."""
        bet, stay = self.bet, self.stay
        text, staying = f"By {self._betting}, {self.you_have(bet)}.", f"{capital(stay)}ing"
        is_close = stay in self.weighing.too_close
        if not self.sounds_better(bet, stay):
            worth = "is worth about the same" if is_close else "should leave you with fewer chips"
            return self.reason(f"{text} {staying} {worth}.", bet, bet=self._total)
        text += f" By {stay}ing, {self.amount(stay)}, as fewer would fold."
        text += f" The difference {'about covers' if is_close else 'is worth'} the extra chips."
        return self.reason(text, bet, stay, bet=self._total)

    def bluff(self) -> Reason:
        text = f"{self._bluffing()} All told, {self.you_have(self.bet)}."
        return self.reason(text, self.bet, **self._bluff_facts)

    @property
    def bluff_pays(self) -> bool:
        """Whether a bet would pay even if it could win only by making the others fold."""
        return self._folds >= self._bluff.needs

    @property
    def wins_by_folds(self) -> bool:
        """Whether a bet often ends the hand, and is behind when it doesn't."""
        return self._folds > OFTEN and self._if_called < BEHIND

    # Checking

    def check(self, weak: bool) -> Reason:
        text, bet = f"Checking is free, and {self.you_have('check')}.", self.bet
        if not bet:
            return self.reason(text, "check")
        if weak and not self.bluff_pays and bet not in self.weighing.too_close:
            return self.reason(f"{text} {self._bluffing()}", "check", **self._bluff_facts)
        text += f" {capital(self._betting)}"
        if bet in self.weighing.too_close:
            return self.reason(f"{text} is worth about the same.", "check", bet=self._total)
        if self.sounds_better(bet, "check") and not self.sure:
            text += (
                f" would lift that to {self.amount(bet)}, but should leave you with fewer chips."
            )
            return self.reason(text, "check", bet, bet=self._total)
        return self.reason(f"{text} should leave you with fewer chips.", "check", bet=self._total)

    # The best bet

    @property
    def _total(self) -> int:
        return self.turn.decision.total(self.bet)

    @property
    def _betting(self) -> str:
        return f"{'betting' if self.bet.startswith('bet') else 'raising to'} {self._total:,}"

    @property
    def _bluff(self) -> Price:
        risk = self._total - self.turn.table.seats[self.turn.seat].bet
        return Price(risk, self.price.prize // self._sharers)

    @property
    def _sharers(self) -> int:
        return len(self.turn.table.live) - len(self.turn.rivals)

    @property
    def _they(self) -> str:
        rivals = self.turn.rivals
        return "everyone" if rivals[1:] else self.turn.table.name(rivals[0])

    @property
    def _if_called(self) -> float:
        """The part of the pot that the seat's side takes when somebody stays in."""
        won = self.chance(self.bet) * self._sharers - self._folds
        return won / (1 - self._folds) if self._folds < 1 else 1

    @property
    def _folds(self) -> float:
        return self.weighing.detail(self.bet).unopposed

    @property
    def _bluff_facts(self) -> dict[str, object]:
        risk, prize = self._bluff
        return {"risk": risk, "prize": prize, "needs": self._bluff.needs, "unopposed": self._folds}

    def _bluffing(self) -> str:
        (risk, prize), needs = self._bluff, self._bluff.needs
        if not prize:
            return "There is nothing in the pot for a bluff to win."
        happen = f"happen {one_in(self._folds, 'time')}"
        if nearest(self._folds) == nearest(needs):
            happen = f"happen a little {'more' if self.bluff_pays else 'less'} often than that"
        if self._folds < min(0.01, needs):
            happen = "almost never happen"
        often = one_in(needs, "time", exact=True)
        bluff = f"A bluff of {risk:,} to win {prize:,}"
        return f"{bluff} needs {self._they} to fold {often}. That should {happen}."
