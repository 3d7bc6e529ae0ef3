"""Red and Black: red cards add, black cards subtract, and the extremes split the pot."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from math import comb

from kit.engine.betting import HALVES
from kit.engine.cards import DECK, Card, known
from kit.engine.dealer import Asking, Dealer
from kit.engine.declaring import DeclaringGame
from kit.engine.rules import Rule, RuleSheet, house_rule
from kit.engine.table import Layout, Notes, StepKind, Table
from kit.engine.verdict import Claim
from kit.engine.words import signed

RULES = RuleSheet(
    "Red and Black",
    values="Red cards are plus and black cards are minus. An ace is 1, a face card is 10, and the "
    "others are their number.",
    stud=Rule(
        "Everyone gets one card face down and one face up, and bets. Three more come face up, one "
        "at a time, with betting after each.",
        ruling="The highest total showing bets first. Between equal totals, it is the one nearer "
        "the dealer's left.",
    ),
    shared=Rule(
        "One more card goes face up in the middle, for everybody. Bet, declare "
        "[if pig:high, low or pig][unless pig:high or low], bet a sixth and last time, and show.",
        ruling="[if pig:This table allows a pig.][unless pig:There is no pig at this table.]",
    ),
    totals="Add up exactly five of your six cards, leaving out whichever you like. The highest "
    "total and the lowest split the pot. Lowest means furthest below zero, not closest to it.",
)


def value(card: Card) -> int:
    return card.pips if card.is_red else -card.pips


def total(cards: Iterable[Card]) -> int:
    return sum(map(value, cards))


def showing(table: Table, seat: int) -> int:
    return total(table.showing(table.cards(seat)))


def best_five(cards: Iterable[Card], half: str) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=value, reverse=half == "high")[:5])


@cache
def total_chances(dealt: int, kept: int) -> Mapping[int, Fraction]:
    """The chance of each total, for the highest `kept` of so many cards."""
    hands = Counter({(0, 0): 1})
    for worth, cards in sorted(Counter(map(value, DECK)).items(), reverse=True):
        before, hands = hands, Counter()
        for (held, total), ways in before.items():
            for more in range(min(cards, dealt - held) + 1):
                counting = max(0, min(more, kept - held))
                hands[held + more, total + counting * worth] += ways * comb(cards, more)
    whole = {total: ways for (held, total), ways in hands.items() if held == dealt}
    return {total: Fraction(whole[total], comb(52, dealt)) for total in sorted(whole)}


class RedAndBlack(DeclaringGame):
    """Stud in which red cards add and black ones subtract. The extreme totals split the pot.

    >>> hands = ["Kh Qh 9d 2c 3s", "Ks Qs 9c 2h 3d"]
    >>> kit.RedAndBlack().judge(hands, "5h", ["high", "low"]).wins
    (50, 50)
    """

    rules = sheet = RULES
    tagline = "Red adds, black subtracts. The highest and the lowest split the pot."
    table_sizes = range(2, 11)
    hand_size = 5
    layout = Layout("0")

    pig: bool = house_rule(False, "Allow a pig")

    @property
    def allows_pig(self) -> bool:
        return self.pig

    def hand(self, dealer: Dealer) -> Asking[None]:
        self.antes(dealer)
        dealer.deal(1)
        dealer.tell(RULES.stud, "Everyone gets one card face down.", kind=StepKind.DEAL)
        for nth in ("first", "second", "third", "fourth"):
            cards = dealer.deal(1, face_up=True)
            sentence = "Everyone still in gets a {nth} card face up."
            dealer.tell(RULES.stud, sentence, light=cards, kind=StepKind.DEAL, nth=nth)
            yield from self.highest_opens(dealer, RULES.stud)

        shared = dealer.lay(1, face_up=True)
        sentence = "{card} goes in the middle, for everybody."
        dealer.tell(RULES.shared, sentence, light=shared, kind=StepKind.LAY, card=shared)
        yield from self.highest_opens(dealer, RULES.shared)
        yield from self.declare(dealer)
        yield from self.highest_opens(dealer, RULES.shared)
        self.showdown(dealer, RULES.totals)

    def highest_opens(self, dealer: Dealer, rule: Rule) -> Asking[None]:
        table, opener = dealer.table, self.opener(dealer.table)
        if sum(table.seats[seat].chips > 0 for seat in table.live) > 1:
            sentence = "The betting starts from {who}, who shows the most: {total:signed}."
            dealer.tell(
                RULES.stud, sentence, opener, kind=StepKind.OPENER, total=showing(table, opener)
            )
        yield from self.betting_round(dealer, rule, opener)

    def opener(self, table: Table) -> int:
        return max(table.live, key=lambda seat: showing(table, seat))

    def half_claim(self, table: Table, seat: int, half: str) -> Claim:
        five = best_five(table.cards(seat) + known(table.board), half)
        terms = " ".join(signed(value(card)) for card in five)
        strength = total(five) if half == "high" else -total(five)
        return Claim(strength, f"a total of {signed(total(five))}", terms, five)

    def notes(self, table: Table) -> Notes:
        captions, spans = {}, {}
        for seat in table.live:
            if cards := table.cards(seat):
                high, low = (total(best_five(cards + known(table.board), half)) for half in HALVES)
                if None in table.seats[seat].cards:
                    captions[seat] = f"showing {signed(total(cards))}"
                elif low == high:
                    captions[seat] = f"total {signed(low)}"
                else:
                    captions[seat] = f"low {signed(low)}, high {signed(high)}"
                spans[seat] = (low, high)
        values = {card: value(card) for card in known(table.slots)}
        return Notes(captions=captions, spans=spans, values=values)
