"""Games with no betting, in which the losers match the pot."""

from dataclasses import replace
from typing import ClassVar, Self

from kit.engine.dealer import Dealer
from kit.engine.game import Game
from kit.engine.rules import EVERY_TABLE, POKER_HANDS, Rule, RuleSheet, chips_between, house_rule
from kit.engine.table import StepKind, Table
from kit.engine.verdict import Ledger

CAP = Rule(
    "[if cap:This table has a cap: nobody ever pays more than the very first pot held.]"
    "[unless cap:A table may cap each payment at what the very first pot held. This one "
    "doesn't.]",
    ruling="[if cap:If players come or go, the cap is one ante for each player now dealt in.]",
)
TAB = Rule(ruling="Keep a tab: everyone starts at zero, and may go below it.")


class MatchingGame(Game):
    """A game on a tab, in which what the losers pay makes the next pot."""

    shared_rules: ClassVar[tuple[RuleSheet, ...]] = (EVERY_TABLE, POKER_HANDS)
    sheet: ClassVar[RuleSheet]
    """Where its rules `match` and `cap` are, even if a subclass has other `rules`."""
    has_final_hand = True

    ante: int = house_rule(1, "Ante", (1, 2, 5), chips_between(1))
    cap: bool = house_rule(False, "Cap each payment at the first pot")

    def ante_unless_carried(self, dealer: Dealer, rule: Rule) -> None:
        """Everyone antes, unless the last hand left a pot."""
        if dealer.table.pot:
            sentence = "The pot already holds {chips:chips}, so nobody antes."
            dealer.tell(self.sheet.match, sentence, kind=StepKind.CARRY, chips=dealer.table.pot)
            return
        for seat in dealer.table.order:
            dealer.collect(seat, self.ante)
        dealer.tell(rule, "Everyone antes {ante:chips} to start the pot.", kind=StepKind.ANTE)

    def match_the_pot(self, ledger: Ledger, losers: list[int], rule: Rule) -> None:
        payment = self.payment(ledger.table)
        if losers and payment < ledger.table.pot:
            ledger.charge(self.sheet.cap, losers, payment, "into the next pot, which is the cap")
        elif losers:
            ledger.charge(rule, losers, payment, "to match the pot")

    def payment(self, table: Table) -> int:
        """What a loser owes in an ordinary hand."""
        return min(table.pot, self.usual_pot(len(table.seats))) if self.cap else table.pot

    def usual_pot(self, players: int) -> int:
        return self.ante * players

    def with_low_stakes(self) -> Self:
        return replace(self, cap=True)
