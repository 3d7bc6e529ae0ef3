"""Slot Machine: two of your cards and one of five paylines, with sevens wild."""

from collections.abc import Sequence
from itertools import combinations

from kit.cards import RANKS, known, read_rank
from kit.engine.dealer import Asking, Dealer
from kit.engine.house_rules import between, house_rule
from kit.engine.layout import Layout, Notes
from kit.engine.rules import Rule, RuleSheet
from kit.engine.table import Table
from kit.engine.verdict import Claim, Ledger, Verdict
from kit.errors import CardError, RuleError, quoted
from kit.hands import FiveCards, Hand, Low, best_of
from kit.poker.betting import BettingRound, stake
from kit.poker.declaring import award_halves
from kit.poker.game import BettingGame
from kit.words import counted

RULES = RuleSheet(
    "Slot Machine",
    blinds="There is no ante. The two players after the dealer make forced bets of 1 and 2: the "
    "small and the big blind. With two players, the dealer pays the small blind, and goes first in "
    "the first round and last in the others.",
    deal="Everyone gets four private cards. Then bet, starting after the big blind.",
    reels=Rule(
        "Lay nine cards face down in a square. Turn them up a column at a time, and bet after "
        "each column.",
        ruling="Turn from left to right. In fixed limit, bets equal the big blind in the first two "
        "rounds and are double in the last two.",
    ),
    hands="Use exactly two of your own cards and all three cards of one payline: a column or a "
    "diagonal, never a row. The best hand takes the pot.",
    wild="Sevens are wild, whether in your hand or in the square. A table may choose another "
    "rank, or none.",
    hi_lo=Rule(
        "If the table plays hi-lo, the best high hand and the best low hand split the pot. "
        "Nobody declares, and you can win both.",
        ruling="Your high and your low may use different cards and paylines, and wilds help both. "
        "Any low counts, unless the table sets a bar such as eight or better; if no low clears "
        "it, high takes everything.",
    ),
    paylines="Some tables pay rows instead of columns, or all eight lines. Diagonals always pay.",
)

COLUMNS = {"left column": (0, 3, 6), "middle column": (1, 4, 7), "right column": (2, 5, 8)}
ROWS = {"top row": (0, 1, 2), "middle row": (3, 4, 5), "bottom row": (6, 7, 8)}
DIAGONALS = {"down diagonal": (0, 4, 8), "up diagonal": (6, 4, 2)}
LAYOUTS = {
    name: Layout("0 1 2 / 3 4 5 / 6 7 8", lines | DIAGONALS, "payline")
    for name, lines in {"columns": COLUMNS, "rows": ROWS, "all": COLUMNS | ROWS}.items()
}


def _read_blinds(name: str, value: object) -> tuple[int, int]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise RuleError(
            f"{name} must be a small and a big blind, like (1, 2), not {quoted(value)}."
        )
    small = between(1)(f"The small one of the {name}", value[0])
    return small, between(small)(f"The big one of the {name}", value[1])


def _read_wild(name: str, value: object) -> str | None:
    try:
        return None if value is None else RANKS[read_rank(value)]
    except CardError as error:
        raise RuleError(f"{name} must be a rank or None. {error}") from None


def _read_bar(name: str, value: object) -> int | None:
    return None if value is None else between(5, 13)(name, value)


class SlotMachine(BettingGame):
    rules = RULES
    tagline = "Two of your cards, one of five paylines, and sevens are wild."
    table_sizes = range(2, 11)
    hand_size = 4

    blinds: tuple[int, int] = house_rule((1, 2), "Blinds", [(1, 2), (2, 5), (5, 10)], _read_blinds)
    wild: str | None = house_rule("7", "Wild rank", [None, *RANKS], _read_wild)
    hi_lo: bool = house_rule(False, "Split high and low")
    low_qualifier: int | None = house_rule(None, "Highest card in a low", (None, 8, 9), _read_bar)
    paylines: str = house_rule("columns", "Paylines besides the diagonals", tuple(LAYOUTS))

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.paylines]

    @property
    def wild_rank(self) -> int | None:
        return None if self.wild is None else RANKS.index(self.wild)

    def hand(self, dealer: Dealer) -> Asking[None]:
        opener = self.post_blinds(dealer)
        dealer.deal(4)
        dealer.tell(RULES.deal, "Everyone gets four private cards.")
        big = self.blinds[1]
        yield from self.run_betting(BettingRound(dealer, self.limit, big, RULES.deal, big), opener)

        square = dealer.lay(9)
        dealer.tell(RULES.reels, "Nine cards go face down in a square.")
        for number, (name, places) in enumerate(COLUMNS.items()):
            column = [square[place] for place in places]
            dealer.turn_up(column)
            dealer.tell(RULES.reels, f"The {name} turns up {{cards}}.", light=column, cards=column)
            bet = 2 * big if self.limit == "fixed" and number else big
            yield from self.run_betting(BettingRound(dealer, self.limit, bet, RULES.reels))
        self.showdown(dealer, RULES.hands)

    def post_blinds(self, dealer: Dealer) -> int:
        """Take the blinds, and say who opens the betting."""
        order = dealer.table.order
        posters = order[::-1] if len(order) == 2 else order[:2]
        for seat, size, chips in zip(posters, ("small", "big"), self.blinds, strict=True):
            sentence = f"{{who}} posts {counted(stake(dealer, seat, chips))} as the {size} blind"
            sentence += "." if dealer.table.seats[seat].chips else " and is all-in."
            dealer.tell(RULES.blinds, sentence, seat, f"{size} blind")
        return order[(order.index(posters[1]) + 1) % len(order)]

    # Scoring

    def claim(self, table: Table, seat: int, kind: type[FiveCards] = Hand) -> Claim:
        """The best of any two private cards with any payline that is face up."""
        pairs = list(combinations(table.cards(seat), 2))
        hands = {
            name: best_of(kind, [pair + line for pair in pairs], self.wild_rank)
            for name, places in self.turned_lines(table).items()
            for line in [known(table.board[place] for place in places)]
        }
        best = max(hands, key=lambda name: hands[name])
        return Claim.of(hands[best], best)

    def turned_lines(self, table: Table) -> dict[str, Sequence[int]]:
        up = {place for place, card in enumerate(table.board) if card in table.face_up}
        return {name: places for name, places in self.layout.lines.items() if up.issuperset(places)}

    def compare(self, table: Table) -> Verdict:
        ledger = Ledger(self, table)
        highs = {seat: self.claim(table, seat) for seat in table.live}
        ledger.show(RULES.hands, highs)
        if not self.hi_lo:
            ledger.contest(RULES.hands, highs, table.pot)
            return ledger.verdict()
        lows = {seat: self.claim(table, seat, Low) for seat in table.live}
        lows = {seat: low for seat, low in lows.items() if self.qualifies(low.hand)}
        ledger.show(RULES.hi_lo, lows, "also has")
        if not lows:
            ledger.note(RULES.hi_lo, f"Nobody has a low of {self.low_qualifier} or better.")
        award_halves(ledger, RULES.hi_lo, {"high": highs, "low": lows})
        return ledger.verdict()

    def qualifies(self, low: FiveCards | None) -> bool:
        return isinstance(low, Low) and low.qualifies(self.low_qualifier)

    def notes(self, table: Table) -> Notes:
        wilds = {card: "wild" for card in known(table.slots) if card.rank == self.wild_rank}
        seen = [s for s in table.live if len(table.cards(s)) == 4 and self.turned_lines(table)]
        return Notes(wilds, {seat: self.claim(table, seat).title for seat in seen})
