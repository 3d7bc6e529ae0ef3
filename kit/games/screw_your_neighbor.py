"""Screw Your Neighbor: one card each, and don't be left holding the lowest."""

from fractions import Fraction
from itertools import count
from typing import TYPE_CHECKING

from kit.cards import KING, RANK_NAMES, Card, known
from kit.engine.dealer import Asking, Dealer
from kit.engine.game import Game
from kit.engine.house_rules import between, house_rule
from kit.engine.layout import Layout, Notes
from kit.engine.rules import Rule, RuleSheet
from kit.engine.table import Arrow, Table
from kit.engine.verdict import Claim, Ledger, Verdict
from kit.hands import ace_low
from kit.words import counted

if TYPE_CHECKING:
    from kit.solver import Solution

RULES = RuleSheet(
    "Screw Your Neighbor",
    deal="Everyone starts with three chips, and gets one private card each hand. Twos are lowest "
    "and aces are highest, unless the table plays aces low.",
    swap="The lead, on the dealer's left, goes first, and the lead moves one place each hand. On "
    "your turn, keep your card or swap it with the next player's.",
    king="If someone wants your card and it is a king, you may show it and refuse. Only a king "
    "can do that: an ace is higher, but it can be taken.",
    last="The last player has no neighbor, and may swap with the top of the deck instead. A king "
    "drawn there is theirs to keep, unless the table lets it block.",
    pay="Everyone shows, and the lowest card pays one chip into the pot. With no chips, you are "
    "out. The last player left takes the pot.",
    deck=Rule(
        "Don't put used cards back. Shuffle only when the deck is too short to give everyone one.",
        ruling="If the last player wants to draw and the deck is empty, shuffle the used cards.",
    ),
    no_look=Rule(
        "When only two are left, the second player may not look until the lead has chosen, unless "
        "the table allows a peek.",
        ruling="So they can't block with a king, and don't learn what was taken until the end.",
    ),
    ties=Rule(
        ruling="Everyone who ties for lowest pays, unless that would put every player out. Then "
        "nobody does. A table may excuse the last player from paying for a tie."
    ),
)


class ScrewYourNeighbor(Game):
    rules = RULES
    tagline = "One card each. Keep it or swap it, but don't end up lowest."
    table_sizes = range(2, 13)
    hand_size = 1
    layout = Layout("0", pile=True)
    declarations = ("keep", "swap")
    can_fold = False

    lives: int = house_rule(3, "Starting chips", (1, 2, 3, 4, 5), between(1, 20))
    ace_low: bool = house_rule(False, "Aces are low")
    deck_king_blocks: bool = house_rule(False, "A king on the deck blocks")
    heads_up_peek: bool = house_rule(False, "The last two may both look")
    dealer_wins_ties: bool = house_rule(False, "The last player never pays for a tie")

    @property
    def starting_chips(self) -> int:
        return self.lives

    def evening(self, dealer: Dealer, deals: int | None) -> Asking[None]:
        lead = 0
        for _ in count() if deals is None else range(deals):
            left = sorted(dealer.table.order)
            lead = next((seat for seat in left if seat >= lead), left[0])
            dealer.new_hand(dealer=left[left.index(lead) - 1])
            yield from self.hand(dealer)
            if len(dealer.table.order) == 1:
                ledger = Ledger(self, dealer.table)
                ledger.award(
                    RULES.pay, dealer.table.order, dealer.table.pot, "as the last one left"
                )
                dealer.carry_out(ledger.verdict())
                return
            lead += 1

    def hand(self, dealer: Dealer) -> Asking[None]:
        order = dealer.table.order
        if len(dealer.deck) < len(order):
            self.shuffle(dealer)
        blind = order[1:] if self.no_look(dealer.table) else []
        dealer.deal(1, blind=blind)
        dealer.tell(RULES.deal, "Everyone gets one private card.")
        for seat in blind:
            dealer.tell(RULES.no_look, "Only two are playing, so {who} may not look yet.", seat)

        for seat, neighbor in zip(order, [*order[1:], None], strict=True):
            if seat in blind:
                dealer.show_to(seat, dealer.table.cards(seat))
                dealer.tell(RULES.no_look, "Now {who} may look.", seat)
            rule = RULES.last if neighbor is None else RULES.swap
            other = "the top of the deck" if neighbor is None else dealer.table.name(neighbor)
            question = f"Keep your card, or swap with {other}?"
            choice = yield from dealer.ask(seat, question, self.declarations, rule, kind="swap")
            dealer.update(seat, declared=choice)
            if choice == "keep":
                dealer.tell(rule, "{who} keeps their card.", seat, "keep")
            elif neighbor is None:
                self.draw(dealer, seat)
            else:
                yield from self.swap(dealer, seat, neighbor)

        dealer.turn_up_hands()
        dealer.tell(RULES.pay, "Everyone shows their card.")
        dealer.carry_out(self.lowest_pays(Ledger(self, dealer.table)))
        for seat in order:
            if not dealer.table.seats[seat].chips:
                dealer.update(seat, status="out")
                dealer.tell(RULES.pay, "{who} has no chips left, and is out.", seat)

    def swap(self, dealer: Dealer, seat: int, neighbor: int) -> Asking[None]:
        before = dealer.table
        (mine,), (theirs,) = before.cards(seat), before.cards(neighbor)
        other = before.name(neighbor)
        # Everybody is asked in the same way, so that asking gives no king away.
        dealer.change(turn=neighbor, arrows=(*before.arrows, Arrow(seat, neighbor, "asks")))
        dealer.tell(RULES.swap, "{who} asks to swap with {other}.", seat, "swap", other=other)
        dealer.change(turn=None, arrows=before.arrows)
        blocked = False
        if self.may_block(before, neighbor):
            question = f"{before.name(seat)} wants your king. Will you block?"
            choice = yield from dealer.ask(
                neighbor, question, ["block", "allow"], RULES.king, kind="block"
            )
            blocked = choice == "block"
        dealer.table = self.swapped(dealer.table, seat, neighbor, blocked)
        if blocked:
            sentence = "{who} shows {king} and blocks the swap."
            dealer.tell(RULES.king, sentence, neighbor, "block", [theirs], king=theirs)
        else:
            dealer.show_to(seat, [theirs])
            if not self.no_look(before):
                dealer.show_to(neighbor, [mine])
            sentence = "{who} swaps with {other}[, giving {mine} for {theirs}]."
            dealer.tell(RULES.swap, sentence, seat, other=other, mine=mine, theirs=theirs)

    def draw(self, dealer: Dealer, seat: int) -> None:
        if not dealer.deck:
            self.shuffle(dealer)
        (mine,), (top,) = dealer.table.cards(seat), dealer.lay(1)
        dealer.show_to(seat, [top])
        blocked = self.may_block(dealer.table, None)
        dealer.table = self.swapped(dealer.table, seat, None, blocked)
        if blocked:
            sentence = "{who} tries the deck, but its top card is {top}, which blocks."
        else:
            sentence = "{who} swaps with the deck[, giving {mine} for {top}]."
        dealer.tell(RULES.last, sentence, seat, "swap", mine=mine, top=top)

    def shuffle(self, dealer: Dealer) -> None:
        dealer.shuffle()
        if dealer.steps:
            dealer.tell(RULES.deck, "The deck is too short, so the used cards are shuffled in.")

    # Scoring

    def no_look(self, table: Table) -> bool:
        return len(table.order) == 2 and not self.heads_up_peek

    def may_block(self, table: Table, holder: int | None) -> bool:
        """Whether a seat, or the deck, has a king that can stop a swap."""
        if holder is None:
            return self.deck_king_blocks and known(table.board)[0].rank == KING
        return not self.no_look(table) and table.cards(holder)[0].rank == KING

    def swapped(self, table: Table, seat: int, holder: int | None, blocked: bool) -> Table:
        """The table after a seat reaches for another's card, or the deck's."""
        mine = table.cards(seat)
        theirs = known(table.board) if holder is None else table.cards(holder)
        arrow = Arrow(seat, holder, "blocked" if blocked else "swap", blocked)
        table = table._replace(arrows=(*table.arrows, arrow))
        if blocked:
            return table._replace(face_up=table.face_up.union(theirs))
        table = table.with_seat(seat, cards=theirs)
        return table._replace(board=mine) if holder is None else table.with_seat(holder, cards=mine)

    def settle(self, table: Table) -> Verdict:
        """Score cards as dealt: make the declared swaps, with kings blocking when they can."""
        ledger, order = Ledger(self, table), table.order
        for seat, holder in zip(order, [*order[1:], None], strict=True):
            if table.seats[seat].declared == "swap":
                blocked = self.may_block(ledger.table, holder)
                ledger.table = self.swapped(ledger.table, seat, holder, blocked)
                who, card = table.name(seat), ledger.table.cards(seat)[0].label
                other = "the deck" if holder is None else table.name(holder)
                rule, text = RULES.swap, f"{who} swaps with {other}, and gets {card}."
                if blocked:
                    rule, text = RULES.king, f"{who} wants to swap, but {other} shows a king."
                ledger.note(RULES.last if holder is None else rule, text, [seat])
        return self.lowest_pays(ledger)

    def lowest_pays(self, ledger: Ledger) -> Verdict:
        table = ledger.table
        cards = {seat: table.cards(seat)[0] for seat in table.order}
        lowest = min(cards.values(), key=self.height)
        losers = [seat for seat, card in cards.items() if card.rank == lowest.rank]
        shown = Claim(0, "", cards=tuple(cards[seat] for seat in losers))
        rule = RULES.ties if losers[1:] else RULES.pay
        ledger.note(rule, f"The lowest card is the {RANK_NAMES[lowest.rank]}.", losers, shown)
        if self.dealer_wins_ties and losers[1:] and table.dealer in losers:
            losers.remove(table.dealer)
            ledger.note(
                rule, f"{table.name(table.dealer)} played last, so a tie costs them nothing."
            )
        if losers == table.order and all(table.seats[seat].chips == 1 for seat in losers):
            losers = []
            ledger.note(rule, "Paying would put everyone out, so nobody pays.")
        else:
            ledger.charge(rule, losers, 1, "for holding it")
        ledger.shares = {seat: Fraction(seat not in losers) for seat in table.order}
        return ledger.verdict()

    def height(self, card: Card) -> int:
        return ace_low(card.rank) if self.ace_low else card.rank + 2

    def solve(self, players: int = 4) -> "Solution":
        """The best way to play one hand from a fresh deck, for every seat."""
        from kit.solver import solve

        return solve(self, players)

    # Tables that were dealt elsewhere, and pictures

    def usual_pot(self, players: int) -> int:
        return 0

    def missing(self, table: Table) -> str:
        if table.seats[table.dealer].declared == "swap" and None in table.board:
            return "the top card of the deck, as the board"
        return super().missing(table._replace(board=()))

    def notes(self, table: Table) -> Notes:
        left = {seat: f"{counted(table.seats[seat].chips)} left" for seat in table.order}
        return Notes(captions=left, middle="the deck")
