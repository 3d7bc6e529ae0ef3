"""Iron Cross with real cards: say who stayed in and who won, and the rules do the rest."""

from collections.abc import Sequence

from kit.engine.dealer import Dealer
from kit.engine.decision import Decision
from kit.engine.game import Game
from kit.engine.table import Table
from kit.engine.verdict import Claim
from kit.games.iron_cross.rules import IronCross
from kit.tab.keeping import Answers, Tab, TabQuestion

WON, LOST = "row", "column"
"""In a stand-in hand, a seat's declaration says how it did."""


class ReportedHands(IronCross):
    """Iron Cross in which the seats that are said to have won do win, whatever the cards."""

    def claim(self, table: Table, seat: int) -> Claim:
        has_won = table.seats[seat].declared == WON
        return Claim(10**6 * has_won, "the best hand" if has_won else "a worse hand")


class IronCrossTab(Tab):
    is_kept = True

    def question(self, table: Table, answers: Answers) -> TabQuestion | None:
        match answers:
            case ():
                return TabQuestion("Who stayed in?", table.order, len(table.order), "declare")
            case ((alone,),):
                return TabQuestion("Who won?", [alone], 1, nobody="The board won, or tied")
            case (stayed,):
                return TabQuestion("Who won? For a tie, tap them all.", stayed, len(stayed))
        return None

    def stayed_in(self, table: Table, answers: Answers) -> Sequence[int]:
        return answers[0] if answers else table.order

    def choose(self, decision: Decision, answers: Answers) -> str:
        if answers and decision.seat not in answers[0]:
            return "fold"
        return WON if answers[1:] and decision.seat in answers[1] else LOST

    def dealer(self, game: Game, table: Table, answers: Answers) -> Dealer:
        rules = {name: getattr(game, name) for name in IronCross.house_rules()}
        return Dealer(ReportedHands(**rules), table.seats, 0, ())
