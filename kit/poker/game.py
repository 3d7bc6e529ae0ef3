"""Games with betting, and the verbs that they share."""

from collections.abc import Collection
from typing import ClassVar

from kit.engine.dealer import Asking, Dealer, HandOver
from kit.engine.game import Game
from kit.engine.house_rules import chips_between, house_rule
from kit.engine.rules import EVERY_TABLE, POKER_HANDS, Rule, RuleSheet
from kit.engine.steps import StepKind
from kit.engine.table import Table
from kit.engine.variants import is_plain_poker
from kit.engine.verdict import Ledger, Verdict
from kit.poker.betting import BETTING, BettingRound, stake
from kit.poker.pots import (
    as_one_verdict,
    one_of_several,
    pot_name,
    pots,
    pots_won,
    return_uncalled,
    take_pot,
)

__all__ = ["BettingGame", "PokerGame", "is_plain_poker"]

# Games with betting


class BettingGame(Game):
    """A game played from stacks, with betting rounds and side pots."""

    shared_rules: ClassVar[tuple[RuleSheet, ...]] = (EVERY_TABLE, POKER_HANDS, BETTING)
    unopposed_rule: ClassVar[Rule] = BETTING.last_in
    has_side_pots = True

    stack: int = house_rule(100, "Starting chips", (10, 20, 50, 100, 200), chips_between(1))
    limit: str = house_rule("fixed", "Betting limit", ("fixed", "pot", "none"))

    @property
    def starting_chips(self) -> int:
        return self.stack

    def plays_on(self, dealer: Dealer, deals: int | None) -> bool:
        """Whoever runs out of chips sits out, for as long as the rest can fill a table."""
        if not super().plays_on(dealer, deals):
            return False
        for seat in dealer.table.order:
            if not dealer.table.seats[seat].chips:
                dealer.update(seat, status="out")
                sentence = "{who} has no chips left, and sits out."
                dealer.tell(EVERY_TABLE.chips, sentence, seat, kind=StepKind.OUT)
        if len(dealer.table.order) not in self.table_sizes:
            sentence = "The players with chips can't make up a table, so the evening ends."
            dealer.tell(EVERY_TABLE.chips, sentence, kind=StepKind.END)
        return len(dealer.table.order) in self.table_sizes

    def run_betting(self, betting: BettingRound, first: int | None = None) -> Asking[None]:
        """Go round from `first` until everyone has folded, matched the bet or run out."""
        dealer = betting.dealer
        order = dealer.table.order
        place = 0 if first is None else order.index(first)
        while not self.uncontested(dealer.table):
            seat = next(filter(betting.must_act, order[place:] + order[:place]), None)
            if seat is None:
                break
            yield from betting.turn(seat)
            place = order.index(seat) + 1
        return_uncalled(dealer)
        seats = [seat._replace(bet=0, said="") for seat in dealer.table.seats]
        dealer.table = dealer.table.with_seats(tuple(seats))
        self.end_if_uncontested(dealer)

    def uncontested(self, table: Table) -> bool:
        return len(table.live) == 1

    def end_if_uncontested(self, dealer: Dealer) -> None:
        if self.uncontested(dealer.table):
            self.settle_pots(dealer)
            raise HandOver

    def showdown(self, dealer: Dealer, rule: Rule = POKER_HANDS.order) -> None:
        """Turn up the hands that are still in, and settle every pot."""
        dealer.turn_up_hands()
        dealer.tell(
            rule, "Showdown: everyone still in turns their cards up.", kind=StepKind.SHOWDOWN
        )
        self.settle_pots(dealer)

    def settle_pots(self, dealer: Dealer, reach: Collection[int] = ()) -> None:
        """Settle each pot by itself: all of them, or those that a seat in `reach` is in."""
        settle = self.settle if dealer.table.hand_number else self.rule_on  # if dealt elsewhere
        layers = pots(dealer.table)
        won = pots_won(dealer)
        for pot in layers:
            if not reach or set(reach).intersection(pot.contenders):
                name = pot_name(len(won))
                verdict = settle(take_pot(dealer, pot, name if layers[1:] else ""))
                won.append(one_of_several(verdict, name, won) if won or layers[1:] else verdict)
                dealer.carry_out(won[-1])

    def settle(self, table: Table) -> Verdict:
        if not self.uncontested(table):
            return self.compare(table)
        ledger = Ledger(self, table)
        ledger.award(self.unopposed_rule, table.live, table.pot, "the pot unopposed")
        return ledger.verdict()

    def verdict_on(self, table: Table) -> Verdict:
        """If the stakes are known, a dealer settles the pots as in play, and all is read out."""
        if not any(seat.staked for seat in table.seats):
            return self.rule_on(table)
        dealer = Dealer(self, table.seats, 0, ())
        dealer.table = table._replace(hand_number=0)
        return_uncalled(dealer)
        self.settle_pots(dealer)
        return as_one_verdict(dealer, table)

    def compare(self, table: Table) -> Verdict:
        """Score a pot that several players want."""
        return super().settle(table)

    def missing(self, table: Table) -> str:
        return "" if self.uncontested(table) else super().missing(table)

    def check(self, table: Table) -> None:
        if not self.uncontested(table):
            super().check(table)


class PokerGame(BettingGame):
    """A betting game that starts with antes. Build your own game on this.

    >>> class Showdown(kit.PokerGame):
    ...     rules = kit.RuleSheet("Showdown", deal="Everyone gets five cards, and bets once.")
    ...     hand_size = 5
    ...     def hand(self, dealer):
    ...         self.antes(dealer)
    ...         dealer.deal(5)
    ...         yield from self.betting_round(dealer)
    ...         self.showdown(dealer)
    >>> Showdown(limit="pot").start(players=3).decision.options
    ('check', 'fold', 'bet 2', 'bet 3')
    """

    ante: int = house_rule(1, "Ante", (1, 2, 5), chips_between(0))
    bet: int = house_rule(2, "Smallest bet", (1, 2, 5, 10), chips_between(1))

    @property
    def bet_sizes(self) -> str:
        """In words, for the rule on fixed limit."""
        return f"{self.bet:,}"

    def antes(self, dealer: Dealer) -> None:
        """Take the ante from everyone, or all that a short stack has."""
        seats = dealer.table.seats
        short = [seat for seat in dealer.table.live if seats[seat].chips <= self.ante]
        for seat in short:
            paid = stake(dealer, seat, self.ante, as_bet=False)
            sentence = "{who} antes {chips:chips} and is all-in."
            dealer.tell(BETTING.all_in, sentence, seat, kind=StepKind.ANTE, chips=paid)
        if rest := [seat for seat in dealer.table.live if seat not in short]:
            for seat in rest:
                stake(dealer, seat, self.ante, as_bet=False)
            sentence = "Everyone[if short: else] antes {ante:chips} to start the pot."
            sentence = sentence if self.ante else "This table has no ante."
            dealer.tell(BETTING.limits, sentence, kind=StepKind.ANTE, short=len(short))
        return_uncalled(dealer)

    def betting_round(
        self, dealer: Dealer, rule: Rule = BETTING.limits, first: int | None = None
    ) -> Asking[None]:
        """A round that opens with `first`, or else on the dealer's left."""
        yield from self.run_betting(BettingRound(dealer, self.limit, self.bet, rule), first)
