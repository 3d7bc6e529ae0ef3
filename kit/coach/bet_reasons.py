"""The coach's words for a check, a call, a fold or a bet."""

from typing import NamedTuple

from kit.coach.reasons import (
    BOLD,
    QUIET,
    Case,
    HabitCount,
    Holding,
    Reason,
    Sums,
    bettors,
    clearest_habit,
    nearest,
    one_in,
    share_in_words,
    their_betting,
)
from kit.coach.strategy import Turn, is_reckless
from kit.coach.weighing import Weighing
from kit.engine.words import capital, counted, listed, spelled, to_whole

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
                f"Calling {cost:,} makes the pot {pot + cost:,}, so you need {share} to get your "
                "chips back."
            )
        if pot < self.turn.table.pot:
            text = f"With your chips, you can win only {pot:,} of the pot. {text}"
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
            return Reason("sum", f"But {cause} should add enough to the pot.")
        if to_whole(later):
            text = f"But playing on should cost about {counted(to_whole(later))} more after this"
            return Reason("sum", f"{text}, so it is better to fold.", facts={"later": later})
        return Reason("sum", f"But {cause} make it better to fold.")

    # Betting

    def value_bet(self) -> Reason:
        if self._folds > RARELY and not self.is_sure(self.bet):
            return self._two_ways()
        others = len(self.turn.table.live) - 1
        callers = f"all {spelled(others)} others call" if others > 2 else "both others call"
        if others == 1:
            callers = f"{self.turn.table.name(self.turn.rivals[0])} calls"
        needs = one_in(self.fair, "chance", exact=True)
        if self.splits:
            needs = share_in_words(self.fair, exact=True)
        text = f"If {callers}, {self._betting} needs {needs} to be worth it."
        text += f" {self.set_against(self.fair, self.bet)}"
        return self.reason(text, self.bet, needs=self.fair, others=others, bet=self._total)

    def _two_ways(self) -> Reason:
        called = "you are still likely to win" if self._if_called > 0.5 else "you may still win"
        text = f"{self._as_it_stands} After {self._betting}, {self._they} should fold "
        text += f"{one_in(self._folds, 'time')}. If not, {called}."
        return self.reason(text, self.bet, bet=self._total, unopposed=self._folds)

    @property
    def _as_it_stands(self) -> str:
        return f"If nobody folds, {self.you_have(self.stay)}."

    @property
    def pushes_out(self) -> bool:
        """Whether a bet wins clearly more of the pot than staying in does, as some will fold."""
        bet, stay = (self.weighing.detail(choice).taken for choice in (self.bet, self.stay))
        return nearest(bet) > nearest(stay)

    def semi_bluff(self) -> Reason:
        """A bet that pays neither by the hand alone nor by the folds alone."""
        is_close, betting = self.stay in self.weighing.too_close, capital(self._betting)
        if self.pushes_out:
            covers = "is about worth" if is_close else "is worth"
            more = f"{betting} should make some better hands fold, which {covers} the extra chips."
        elif is_close:
            more = f"{betting} is worth about the same as {self.stay}ing."
        else:
            more = f"{betting} should leave you with more chips than {self.stay}ing."
        return self.reason(f"{self._as_it_stands} {more}", self.bet, bet=self._total)

    def bluff(self) -> Reason:
        text = f"{self._as_it_stands} {self._bluffing()}"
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
        if self.pushes_out and not self.sure:
            text += " would make some hands fold, but"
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
        won = self.weighing.detail(self.bet).taken * self._sharers - self._folds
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
        text = f"Then compare the {self.price} to call with the pot of {pot:,}."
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
            says = f"is unlikely to win, but it costs only {price} to play for {pot:,}"
        return self._for(says, f"is worth {price}"), sums.call()

    def _check(self) -> Argument:
        sums, the_sum = self.sums, self.sums.check(self.weak)
        if sums.is_sure("check"):
            return self._for(f"is sure of {sums.prize}, and a bet would earn no more"), the_sum
        if self.favourite:
            says = "is doing well, but a bet would earn no more", "can afford to check"
            return self._for(*says), the_sum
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
        pays_if_called = sums.chance(sums.stay) > sums.fair
        the_sum = (
            sums.value_bet() if pays_if_called and not sums.wins_by_folds else sums.semi_bluff()
        )
        if sums.is_sure(self.best):
            return self._for(f"is sure of {sums.prize}, so make {them} pay"), sums.value_bet()
        if sums.bluff_pays and (self.weak or sums.wins_by_folds):
            stands = "is unlikely to win" if self.weak else "may not be the best"
            worth = f"is worth a {'bluff' if self.weak else verb}"
            says = f"{stands}, but {them} should fold often enough", worth
            return self.holding.saying(self.holding.hope, says), sums.bluff()
        if self.favourite and not sums.wins_by_folds:
            return self._for(f"is likely to win, so make {them} pay", "is likely to win"), the_sum
        if self.strong and not sums.wins_by_folds:
            says = "has a better chance than most, so make the pot bigger", "is better than most"
            return self._for(*says), the_sum
        stands = "is unlikely to win, but" if self.weak else "has a fair chance, and"
        helps = "may make someone fold" if rivals[1:] else f"may make {them} fold"
        if not (sums.wins_by_folds or sums.pushes_out):
            helps = "does a little better" if self.weak else "makes the pot bigger in case it wins"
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
            return tally.reason(f"{self._bets_a_lot(tally)}, so their bet tells you little")
        if tally := self.shy:
            did = f"{name(tally.seat)} has checked {tally.times} times out of {tally.out_of}"
            return tally.reason(f"{did}, so their bet probably means good cards")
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
        name = self.turn.table.name(tally.seat)
        return f"{name} has bet {tally.times} times out of {tally.out_of}"
