"""The case for a check, a call, a fold or a bet, given what a game says of the seat's cards."""

from kit.coach.reasons.others import BOLD, QUIET, HabitCount, bettors, clearest_habit, their_betting
from kit.coach.reasons.prices import BettingSums
from kit.coach.reasons.reason import Case, Holding, Reason
from kit.coach.weighing import Weighing
from kit.strategy.record import is_reckless
from kit.strategy.turn import Turn
from kit.words import counted, listed

STRONG, WEAK = 1.15, 0.7
"""In fair shares of the pot."""
ROOM = 200
"""The letters that a phone can show beside the table."""

Argument = tuple[list[str], Reason]
"""The main reason, from its longest form to its shortest, and the sum."""


def betting_case(turn: Turn, weighing: Weighing, holding: Holding) -> Case:
    """The words for the best choice in a betting round."""
    return _Bet(turn, weighing, holding).case()


class _Bet:
    def __init__(self, turn: Turn, weighing: Weighing, holding: Holding) -> None:
        self.turn, self.weighing, self.holding, self.best = turn, weighing, holding, weighing.best
        self.sums = sums = BettingSums(turn, weighing, holding)
        chance, self.bets = sums.chance(sums.stay), self.best in turn.decision.bets
        self.strong, self.weak = chance >= STRONG * sums.fair, chance < WEAK * sums.fair
        self.favourite = self.strong and chance > (1 / 3 if holding.splits else 1 / 2)
        self.price = counted(sums.price.cost)

        bettor, able = bettors(turn)[-1:], [s for s in turn.rivals if turn.table.seats[s].chips]
        self.bold = clearest_habit(turn, bettor, ["bet"], ["check"])
        heedful = [seat for seat in bettor if not is_reckless(turn.view, seat)]
        self.shy = clearest_habit(turn, heedful, ["check"], ["bet"])
        self.should_not_bet = self.best == "check" and sums.bet not in ("", *weighing.too_close)
        might_bet = self.bets or self.should_not_bet
        self.sticky = clearest_habit(turn, able if might_bet else [], ["call", "raise"], ["fold"])
        self.timid = clearest_habit(turn, able if self.bets else [], ["fold"], ["call", "raise"])

    def case(self) -> Case:
        argue = {"fold": self._fold, "call": self._call, "check": self._check}
        because, the_sum = argue.get(self.best, self._bet)()
        return Case(because, self._look(), self.holding.cards, self._others(), the_sum)

    def _others(self) -> Reason:
        """Of this hand's betting, only the most important if there is much else to say."""
        known = [tally.seat for tally in (self.bold, self.shy) if tally]
        first, *rest = their_betting(self.turn, self.weighing.forecast.reads, known)
        more = self.holding.showing, self._evening()
        whole = first.then(*rest, *more)
        return whole if len(whole.text) <= ROOM else first.then(*more)

    def _look(self) -> Reason:
        cost, pot = self.sums.price
        if not cost:
            text = "Would a worse hand call a bet, or a better one fold?"
            return self.holding.look.then(Reason("look", text) if self.sums.bet else None)
        text = f"Then weigh the {self.price} to call against the pot of {pot:,}."
        return self.holding.look.then(Reason("look", text, facts={"cost": cost, "pot": pot}))

    # The main reason, and the sum

    def _fold(self) -> Argument:
        says = f"wins too rarely to pay {self.price} for a pot of {self.sums.price.prize:,}"
        if self.sums.tipped:
            more = " now and more later" if self.weighing.detail("call").later else ""
            says = f"isn't worth {self.price}{more}"
        return self._against(says, f"isn't worth {self.price}"), self.sums.call()

    def _call(self) -> Argument:
        sums, price, pot = self.sums, self.price, self.sums.price.prize
        says = f"wins often enough to pay {price} for a pot of {pot:,}"
        if sums.is_sure("call"):
            says = f"is sure of {sums.prize}, so stay in"
        elif sums.tipped:
            says = f"is worth {price}, as the pot should grow"
        elif self.bold and not self.weak:
            says = f"is worth {price}, as {self._bets_a_lot(self.bold)}"
        elif self.weak:
            says = f"is a long shot, but it costs only {price} to play for {pot:,}"
        return self._for(says, f"is worth {price}"), sums.call()

    def _check(self) -> Argument:
        sums, the_sum = self.sums, self.sums.check(self.weak)
        if sums.is_sure("check"):
            return self._for(f"is sure of {sums.prize}, and a bet would earn no more"), the_sum
        if self.favourite:
            return self._for(
                "is doing well, but a bet would earn no more", "can afford to check"
            ), the_sum
        free = "see more cards" if self.holding.may_change else "stay in"
        whys = self._against(f"isn't strong enough to bet, so {free} for free", "isn't worth a bet")
        if self.weak and self.sticky:
            whys[:0] = self._against(
                f"won't often win, and {self._calls(self.sticky)}, so don't bluff"
            )
        elif self.weak and self.should_not_bet and not (self.holding.may_change or sums.bluff_pays):
            whys[:0] = self._against(
                "would need a bluff to win, and that would be called too often"
            )
        return whys, the_sum

    def _bet(self) -> Argument:
        sums, rivals, verb = self.sums, self.turn.rivals, self.best.split()[0]
        them = "the others" if rivals[1:] else self.turn.table.name(rivals[0])
        pays_if_called = min(sums.chance(sums.stay), sums.chance(self.best)) > sums.fair
        the_sum = (
            sums.value_bet() if pays_if_called and not sums.wins_by_folds else sums.semi_bluff()
        )
        if sums.is_sure(self.best):
            return self._for(f"is sure of {sums.prize}, so make {them} pay"), sums.value_bet()
        if sums.bluff_pays and (self.weak or sums.wins_by_folds):
            stands = "is unlikely to win" if self.weak else "may not be the best"
            says = (
                f"{stands}, but {them} should fold often enough",
                f"is worth a {'bluff' if self.weak else verb}",
            )
            return self.holding.saying(self.holding.hope, says), sums.bluff()
        if self.favourite and not sums.wins_by_folds:
            return self._for(f"is likely to win, so make {them} pay", "is likely to win"), the_sum
        if self.strong and not sums.wins_by_folds:
            says = "has a better chance than most, so build the pot", "is better than most"
            return self._for(*says), the_sum
        stands = "is a long shot, but" if self.weak else "has a fair chance, and"
        helps = "may push someone out" if rivals[1:] else f"may make {them} fold"
        if not (sums.wins_by_folds or sums.sounds_better(self.best, sums.stay)):
            helps = "comes out just ahead" if self.weak else "builds the pot in case it wins"
        return self._for(f"{stands} a {verb} {helps}", f"is worth a {verb}"), the_sum

    def _for(self, *says: str) -> list[str]:
        holding = self.holding
        aside = holding.hope if self.weak else holding.strength or holding.hope
        return holding.saying(aside, says)

    def _against(self, *says: str) -> list[str]:
        return self.holding.saying(self.holding.weakness, says)

    # The evening

    def _evening(self) -> Reason | None:
        """The one habit that bears most on the choice."""
        name = self.turn.table.name
        if tally := self.bold:
            return tally.reason(f"{self._bets_a_lot(tally)}, so a bet from them says little")
        if tally := self.shy:
            did = f"{name(tally.seat)} has checked {tally.times} times out of {tally.out_of}"
            return tally.reason(f"{did}, so take a bet from them seriously")
        if (tally := self.timid) and not (self.strong and self.sticky):
            did = f"{name(tally.seat)} has folded to {tally.times} bets out of {tally.out_of}"
            return tally.reason(f"{did}, so expect another fold")
        if (tally := self.sticky) and self.strong == self.bets:
            so = "expect to be called" if self.bets else "don't bluff them"
            return tally.reason(f"{self._calls(tally)}, so {so}")
        return None

    def _calls(self, tally: HabitCount) -> str:
        verbs = listed(((BOLD | QUIET)[word] for word in tally.words), "or")
        name = self.turn.table.name(tally.seat)
        return f"{name} has {verbs} {tally.times} bets out of {tally.out_of}"

    def _bets_a_lot(self, tally: HabitCount) -> str:
        return (
            f"{self.turn.table.name(tally.seat)} has bet {tally.times} times out of {tally.out_of}"
        )
