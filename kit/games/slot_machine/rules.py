"""Slot Machine: two of your cards and one of five paylines, with sevens wild."""

from kit.engine.betting import BLINDS, BlindsGame
from kit.engine.cards import RANKS
from kit.engine.dealer import Asking, Dealer
from kit.engine.rules import Rule, RuleSheet, between, house_rule
from kit.engine.scoring import LineGame, WildRule, wild_rank_rule
from kit.engine.table import Layout, StepKind

RULES = RuleSheet(
    "Slot Machine",
    blinds=BLINDS,
    deal="Everyone gets four private cards. Then bet, starting after the big blind.",
    reels=Rule(
        "Lay nine cards face down in a square. Turn them up a column at a time, and bet after "
        "each column.",
        ruling="Turn from left to right.[if limit=fixed: Each round has one size of bet: "
        "{bet_sizes}.]",
    ),
    hands="Use exactly two of your own cards and all three cards of one payline: "
    "[if paylines=columns:a column or a diagonal, never a row]"
    "[if paylines=rows:a row or a diagonal, never a column]"
    "[if paylines=all:a column, a row or a diagonal].[unless hi_lo: The best hand takes the pot.]",
    wild="[if wild:All the {wild_rank:ranks} are wild, whether in your hand or in the square.]"
    "[unless wild:No card is wild at this table.] Another table may choose otherwise.",
    hi_lo=Rule(
        "[if hi_lo:This table plays hi-lo.][unless hi_lo:Some tables play hi-lo.] Then the best "
        "high hand and the best low hand split the pot. Nobody declares, and you can win both.",
        ruling="Your high and your low may use different cards and paylines"
        "[if wild:, and wilds help both].[unless low_qualifier: Any low counts.]"
        "[if low_qualifier: A low must be unpaired and {low_qualifier} or better. If there is no "
        "such low, high takes everything.]",
    ),
    paylines="Diagonals always pay. Other tables pay [if paylines=columns:rows instead of columns, "
    "or all eight lines][if paylines=rows:columns instead of rows, or all eight lines]"
    "[if paylines=all:only the columns with them, or only the rows].",
)

COLUMNS = {"left column": (0, 3, 6), "middle column": (1, 4, 7), "right column": (2, 5, 8)}
ROWS = {"top row": (0, 1, 2), "middle row": (3, 4, 5), "bottom row": (6, 7, 8)}
DIAGONALS = {"down diagonal": (0, 4, 8), "up diagonal": (6, 4, 2)}
LAYOUTS = {
    name: Layout("0 1 2 / 3 4 5 / 6 7 8", lines | DIAGONALS, "payline")
    for name, lines in {"columns": COLUMNS, "rows": ROWS, "all": COLUMNS | ROWS}.items()
}


def _read_bar(name: str, value: object) -> int | None:
    return None if value is None else between(5, 13)(name, value)


class SlotMachine(LineGame, BlindsGame):
    """Omaha on a square of nine: two of your four cards and one payline, with a wild rank.

    >>> kit.SlotMachine(wild="2", paylines="all").tagline
    'Two of your cards, one of eight paylines, and twos are wild.'
    """

    rules = sheet = RULES
    tagline = (
        "Two of your cards, one of [if paylines=all:eight][unless paylines=all:five] paylines, "
        "and [if wild:{wild_rank:ranks} are][unless wild:nothing is] wild."
    )
    lore = (
        "This is Omaha with a square[if wild: and wild {wild_rank:ranks}], and with hold'em's "
        "blinds. Tradition gives one piece of advice: be careful with anything less than the nuts, "
        "the best hand that anyone could have."
    )
    table_sizes = range(2, 11)
    hand_size = 4
    own_cards_used = 2

    wild: str | None = wild_rank_rule("7")
    hi_lo: bool = house_rule(False, "Split high and low")
    low_qualifier: int | None = house_rule(None, "Highest card in a low", (None, 8, 9), _read_bar)
    paylines: str = house_rule("columns", "Paylines besides the diagonals", tuple(LAYOUTS))

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.paylines]

    @property
    def wild_rank(self) -> int | None:
        return None if self.wild is None else RANKS.index(self.wild)

    @property
    def wild_rule(self) -> WildRule:
        return WildRule.of_rank(self.wild_rank)

    @property
    def idle_rules(self) -> tuple[Rule, ...]:
        return (*super().idle_rules, RULES.paylines)

    @property
    def bet_sizes(self) -> str:
        early, late = self.bet_after(0), self.bet_after(len(COLUMNS))
        return f"{early:,} in the first two rounds, and {late:,} in the last two"

    def hand(self, dealer: Dealer) -> Asking[None]:
        self.post_blinds(dealer, self.openers(dealer.table)[:2])
        dealer.deal(4)
        dealer.tell(RULES.deal, "Everyone gets four private cards.", kind=StepKind.DEAL)
        yield from self.betting_round(dealer, RULES.deal)

        square = dealer.lay(9)
        dealer.tell(RULES.reels, "Nine cards go face down in a square.", kind=StepKind.LAY)
        for number, (name, places) in enumerate(COLUMNS.items(), 1):
            column = [square[place] for place in places]
            dealer.turn_up(column)
            sentence = "The {name} turns up {cards}."
            dealer.tell(
                RULES.reels, sentence, light=column, kind=StepKind.TURN, name=name, cards=column
            )
            yield from self.betting_round(dealer, RULES.reels, after=number)
        self.showdown(dealer, RULES.hands)
