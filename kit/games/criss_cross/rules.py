"""Criss Cross: bet as the cross turns up, and play your cards with its row or its column."""

from kit.engine.betting import PokerGame
from kit.engine.dealer import Asking, Dealer
from kit.engine.rules import Rule, RuleSheet, between, house_rule
from kit.engine.scoring import LineGame, WildRule
from kit.engine.table import Layout, StepKind

RULES = RuleSheet(
    "Criss Cross",
    deal="[if ante:Everyone antes {ante:chips} (pays it in to start the pot) and gets]"
    "[unless ante:There is no ante. Everyone gets] {hole:word} private cards. Five more make a "
    "cross, all face down. Then bet.",
    turn=Rule(
        "Turn the cross up one card at a time, the centre last, and bet after each card. That "
        "makes six rounds of betting in all.",
        ruling="Turn the top, the right, the bottom, the left, and then the centre. Every round "
        "opens on the dealer's left.",
    ),
    hands="Your hand is the best five of your own cards and one arm of the cross, in any mix: the "
    "row or the column, never both. Nobody declares.[unless hi_lo: The best hand takes the pot.]",
    wild="[if centre_wild:At this table the centre is wild, as is every other card of its rank.]"
    "[unless centre_wild:No card is wild at this table. At some, the centre is, along with every "
    "other card of its rank.]",
    hi_lo="[if hi_lo:This table plays hi-lo.][unless hi_lo:Some tables play hi-lo.] Then the best "
    "high hand and the best low hand split the pot. Any low counts, your two hands may use "
    "different arms, and you can win both.",
)

TOP, LEFT, CENTRE, RIGHT, BOTTOM = range(5)
TURNS = {"top": TOP, "right": RIGHT, "bottom": BOTTOM, "left": LEFT, "centre": CENTRE}
ARMS = {"row": (LEFT, CENTRE, RIGHT), "column": (TOP, CENTRE, BOTTOM)}


class CrissCross(LineGame, PokerGame):
    """Private cards, and a cross of five that turns up between bets. Play its row or its column.

    >>> kit.CrissCross().judge(["Ah Jh 6h 2c", "9c 9d 4s Ks"], "Kh / 3h 8s Qd / 5c").wins
    (0, 100)
    """

    rules = sheet = RULES
    tagline = "Bet as the cross turns up, and play its row or its column."
    also_called = "Iron Cross"
    table_sizes = range(2, 10)
    layout = Layout(". 0 . / 1 2 3 / . 4 .", ARMS)

    hole: int = house_rule(4, "Private cards", (2, 3, 4, 5), between(2, 5))
    centre_wild: bool = house_rule(False, "The centre's rank is wild")
    hi_lo: bool = house_rule(False, "Split high and low")

    @property
    def hand_size(self) -> int:
        return self.hole

    @property
    def wild_rule(self) -> WildRule:
        return WildRule(shared=CENTRE if self.centre_wild else None)

    def hand(self, dealer: Dealer) -> Asking[None]:
        self.antes(dealer)
        dealer.deal(self.hole)
        dealer.tell(RULES.deal, "Everyone gets {hole:word} private cards.", kind=StepKind.DEAL)
        cross = dealer.lay(5)
        dealer.tell(RULES.deal, "Five cards go face down in a cross.", kind=StepKind.LAY)
        yield from self.betting_round(dealer, RULES.deal)

        for name, place in TURNS.items():
            card = cross[place]
            dealer.turn_up([card])
            sentence = "The {name} card turns up: {card}."
            dealer.tell(
                RULES.turn, sentence, light=[card], kind=StepKind.TURN, name=name, card=card
            )
            if (wild := self.wild_on(dealer.table)) is not None:
                sentence = "That makes all the {rank:ranks} wild."
                dealer.tell(RULES.wild, sentence, light=[card], kind=StepKind.WILD, rank=wild)
            yield from self.betting_round(dealer, RULES.turn)
        self.showdown(dealer, RULES.hands)
