"""The case for a check, a call, a fold or a bet, given what a game says of the seat's cards."""

from kit.coach.reasons.others import BOLD, QUIET, Habit, bettors, habit, their_betting
from kit.coach.reasons.reason import Case, Holding, Reason
from kit.coach.reasons.sums import BettingSums
from kit.coach.weighing import Weighing
from kit.strategy.turn import Turn
from kit.words import counted, listed

STRONG, WEAK = 1.15, 0.7
"""In fair shares of the pot."""


def betting_case(turn: Turn, weighing: Weighing, holding: Holding) -> Case:
    return _Bet(turn, weighing, holding).case()


class _Bet:
    def __init__(self, turn: Turn, weighing: Weighing, holding: Holding) -> None:
        self.turn, self.weighing, self.holding, self.best = turn, weighing, holding, weighing.best
        self.sums = sums = BettingSums(turn, weighing, holding)
        shares = sums.chance(sums.stay) / sums.fair
        self.strong, self.weak = shares >= STRONG, shares < WEAK
        most = 0.5 if holding.splits else 1
        self.favourite = self.strong and sums.chance(sums.stay) > most / 2
        self.bets = self.best in turn.decision.bets
        self.bluffs = self.bets and self.weak
        self.them = "the others" if turn.rivals[1:] else turn.table.name(turn.rivals[0])

        bettor, reach = bettors(turn)[-1:], [s for s in turn.rivals if turn.table.seats[s].chips]
        self.bold = habit(turn, bettor, ["bet"], ["check"])
        self.shy = habit(turn, bettor, ["check"], ["bet"])
        self.sticky = habit(turn, reach if sums.bet else [], ["call", "raise"], ["fold"])
        self.timid = habit(turn, reach if self.bets else [], ["fold"], ["call", "raise"])

    def case(self) -> Case:
        argue = {"fold": self._fold, "call": self._call, "check": self._check}
        because, the_sum = argue.get(self.best, self._bet)()
        known = [it.seat for it in (self.bold, self.shy) if it]
        others = their_betting(self.turn, self.weighing.forecast.reads, known)
        others = others.then(self.holding.showing, self._evening())
        return Case(because, self._look(), self.holding.cards, others, the_sum)

    def _look(self) -> Reason:
        cost, pot = self.sums.cost, self.sums.pot
        if not cost:
            text = "Would a worse hand call a bet, or a better one fold?"
            return self.holding.look.then(Reason("look", text) if self.sums.bet else None)
        text = f"Then weigh the {counted(cost)} to call against the {pot:,} you could win."
        return self.holding.look.then(Reason("look", text, facts={"cost": cost, "pot": pot}))

    # The main reason, and the sum

    def _fold(self) -> tuple[list[str], Reason]:
        price = counted(self.sums.cost)
        says = f"wins too rarely to pay {price} for a pot of {self.sums.pot:,}"
        if self.sums.tipped:
            more = self.weighing.detail("call").later
            says = f"isn't worth {price}{' now and more later' * bool(more)}"
        return self._against(says, f"isn't worth {price}"), self.sums.call()

    def _call(self) -> tuple[list[str], Reason]:
        sums, price = self.sums, counted(self.sums.cost)
        says = [f"wins often enough to pay {price} for a pot of {sums.pot:,}", f"is worth {price}"]
        if sums.is_sure("call"):
            says = [f"is sure of {sums.prize}, so stay in"]
        elif sums.tipped:
            says[0] = f"is worth {price}, as the pot should grow"
        elif self.bold and not self.weak:
            says[0] = f"is worth {price}, as {self._bets_a_lot(self.bold)}"
        elif self.weak:
            says[0] = f"is a long shot, but it costs only {price} to play for {sums.pot:,}"
        return self._for(*says), sums.call()

    def _check(self) -> tuple[list[str], Reason]:
        sums, the_sum = self.sums, self.sums.check(self.weak)
        if sums.is_sure("check"):
            return self._for(f"is sure of {sums.prize}, and a bet would earn no more"), the_sum
        if self.favourite:
            return self._for("looks good, but a bet would earn no more", "can wait"), the_sum
        free = "see more cards" if self.holding.may_change else "stay in"
        says = [f"isn't strong enough to bet, so {free} for free", "isn't worth a bet"]
        if self.weak and sums.bet and self.sticky:
            says[0] = f"is weak, and {self._calls(self.sticky)}, so don't bluff"
        elif self.weak and sums.bet and not self.holding.may_change and not sums.bluff_pays():
            says[0] = "is probably beaten, and a bluff would be called too often"
        return self._against(*says), the_sum

    def _bet(self) -> tuple[list[str], Reason]:
        sums, them = self.sums, self.them
        the_sum = sums.pushing()
        if self.strong and sums.chance(self.best) > sums.fair:
            the_sum = sums.value_bet()
        if sums.is_sure(self.best):
            return self._for(f"is sure of {sums.prize}, so make {them} pay"), the_sum
        if self.favourite:
            return self._for(f"is likely to win, so make {them} pay", "is likely to win"), the_sum
        if self.strong:
            says = "has a better chance than most, so build the pot", "is better than most"
            return self._for(*says), the_sum
        push = "may push someone out" if self.turn.rivals[1:] else f"may make {them} fold"
        verb = self.best.split()[0]
        if sums.chance(self.best) <= sums.chance(sums.stay):
            return self._for(f"is worth playing, and a {verb} should earn a little more"), the_sum
        if not self.bluffs:
            return self._for(f"has a fair chance, and a {verb} {push}", "has a chance"), the_sum
        if sums.bluff_pays():
            says = f"is weak, but {them} should fold often enough for a bluff", "is worth a bluff"
            return self._against(*says), sums.bluff().then(self._all_told())
        return self._for(f"is a long shot, but a {verb} {push}", "is worth a bluff"), the_sum

    def _all_told(self) -> Reason:
        return self.sums.reason(f"All told, {self.sums.you_have(self.best)}.", self.best)

    def _for(self, *says: str) -> list[str]:
        return [
            f"{it} {say}" for say in says for it in self.holding.subjects(self.holding.strength)
        ]

    def _against(self, *says: str) -> list[str]:
        return [
            f"{it} {say}" for say in says for it in self.holding.subjects(self.holding.weakness)
        ]

    # The evening

    def _evening(self) -> Reason | None:
        """The one habit that bears most on the choice."""
        name = self.turn.table.name
        if self.bold:
            return self.bold.reason(f"{self._bets_a_lot(self.bold)}, so that says little.")
        if it := self.shy:
            text = f"{name(it.seat)} has checked {it.times} times out of {it.out_of} this evening"
            return it.reason(f"{text}, so take a bet seriously.")
        if (it := self.timid) and (self.bluffs or not self.sticky):
            text = f"{name(it.seat)} has folded to {it.times} bets out of {it.out_of}"
            return it.reason(f"{text}, so expect another fold.")
        if (it := self.sticky) and not self.bluffs:
            if self.bets:
                return it.reason(f"{self._calls(it)}, so expect to be called.")
            if not self.strong:
                return it.reason(f"{self._calls(it)}, so don't bluff them.")
        return None

    def _calls(self, it: Habit) -> str:
        verbs = listed(((BOLD | QUIET)[word] for word in it.words), "or")
        return f"{self.turn.table.name(it.seat)} has {verbs} {it.times} bets out of {it.out_of}"

    def _bets_a_lot(self, it: Habit) -> str:
        return f"{self.turn.table.name(it.seat)} has bet {it.times} times in {it.out_of} chances"
