"""Screw Your Neighbor: one card each, and don't be left holding the lowest."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from kit.engine.cards import KING, Card, known
from kit.engine.dealer import Asking, Dealer
from kit.engine.game import Game
from kit.engine.hands import ace_low
from kit.engine.rules import Rule, RuleSheet, chips_between, house_rule
from kit.engine.table import Arrow, Layout, Notes, StepKind, Table
from kit.engine.verdict import Claim, Ledger, Verdict
from kit.engine.words import counted
from kit.work import result

if TYPE_CHECKING:
    from kit.games.screw_your_neighbor.solver import Solution

RULES = RuleSheet(
    "Screw Your Neighbor",
    deal="Everyone starts with {lives:chips}, and gets one private card each hand."
    "[unless ace_low: Twos are lowest and aces are highest.]"
    "[if ace_low: Aces are lowest and kings are highest.]",
    swap="The lead, on the dealer's left, goes first, and the lead moves one place each hand. On "
    "your turn, keep your card or swap it with the player on your left: the next one still in.",
    king="If someone wants your card and it is a king, you may show it and refuse. Only a king "
    "can do that[unless ace_low:: an ace is higher, but it can be taken].",
    last="The last player has no neighbor, and may swap with the top of the deck instead."
    "[unless deck_king_blocks: They may take even a king from there.]"
    "[if deck_king_blocks: A king there blocks the swap.]",
    pay="Everyone shows, and the lowest card pays one chip into the pot. With no chips, you are "
    "out. The last player left takes the pot.",
    deck=Rule(
        "Don't put used cards back. Shuffle only when the deck is too short to give everyone one.",
        ruling="If the last player wants to draw and the deck is empty, shuffle the used cards.",
    ),
    no_look=Rule(
        "[unless heads_up_peek:When only two are left, the second player may not look until the "
        "lead has chosen.][if heads_up_peek:When only two are left, both may still look.]",
        ruling="[unless heads_up_peek:So they can't block with a king, and don't learn what was "
        "taken until the end.]",
    ),
    ties=Rule(
        ruling="Everyone who ties for lowest pays[if dealer_wins_ties:, except the last player]. "
        "If that would put every player out, nobody does."
    ),
)


class ScrewYourNeighbor(Game):
    """One card each, to keep or to swap with the next player. The lowest card loses a life.

    >>> kit.ScrewYourNeighbor().judge(["2s", "9h", "Kd"], "5c", ["swap", "keep", "keep"]).pays
    (0, 1, 0)
    """

    rules = RULES
    tagline = "One card each. Keep it or swap it, but don't end up lowest."
    table_sizes = range(2, 13)
    hand_size = 1
    layout = Layout("0", pile=True, passes_left=True)
    declarations = ("keep", "swap")
    can_fold = False
    has_lives = True
    best_five_wins = False

    lives: int = house_rule(3, "Starting chips", (1, 2, 3, 4, 5), chips_between(1, 20))
    ace_low: bool = house_rule(False, "Aces are low")
    deck_king_blocks: bool = house_rule(False, "A king on the deck blocks")
    heads_up_peek: bool = house_rule(False, "The last two may both look")
    dealer_wins_ties: bool = house_rule(False, "The last player never pays for a tie")

    @property
    def starting_chips(self) -> int:
        return self.lives

    def plays_on(self, dealer: Dealer, deals: int | None) -> bool:
        more = deals is None or super().plays_on(dealer, deals)
        return more and len(dealer.table.order) > 1

    def next_hand(self, dealer: Dealer, final: bool = False) -> Asking[None]:
        dealer.new_hand(dealer=self.next_dealer(dealer.table))
        yield from self.hand(dealer)
        if len(left := dealer.table.order) == 1:
            ledger = Ledger(self, dealer.table)
            ledger.award(RULES.pay, left, dealer.table.pot, "as the last one left")
            dealer.carry_out(ledger.verdict())

    def next_dealer(self, table: Table) -> int:
        """The lead moves on to the next player still in, and whoever sits before them deals."""
        count = len(table.seats)
        round_the_table = [(table.dealer + step) % count for step in range(1, count + 1)]
        led = next((seat for seat in round_the_table if table.seats[seat].cards), table.dealer)
        return table._replace(dealer=led).order[-1]

    def hand(self, dealer: Dealer) -> Asking[None]:
        order = dealer.table.order
        if len(dealer.deck) < len(order):
            self.shuffle(dealer)
        blind = order[1:] if self.no_look(dealer.table) else []
        dealer.deal(1, blind=blind)
        dealer.tell(RULES.deal, "Everyone gets one private card.", kind=StepKind.DEAL)
        for seat in blind:
            sentence = "Only two are playing, so {who} may not look yet."
            dealer.tell(RULES.no_look, sentence, seat, kind=StepKind.NO_LOOK)

        for seat, neighbor in zip(order, [*order[1:], None], strict=True):
            if seat in blind:
                dealer.show_to(seat, dealer.table.cards(seat))
                dealer.tell(RULES.no_look, "Now {who} may look.", seat, kind=StepKind.LOOK)
            rule = RULES.last if neighbor is None else RULES.swap
            other = "the top of the deck" if neighbor is None else dealer.table.name(neighbor)
            question = f"Keep your card, or swap with {other}?"
            choice = yield from dealer.ask(seat, question, self.declarations, rule, kind="swap")
            dealer.update(seat, declared=choice)
            if choice == "keep":
                dealer.tell(rule, "{who} keeps their card.", seat, "keep", kind=StepKind.KEEP)
            elif neighbor is None:
                self.draw(dealer, seat)
            else:
                yield from self.swap(dealer, seat, neighbor)

        dealer.turn_up_hands()
        dealer.tell(RULES.pay, "Everyone shows their card.", kind=StepKind.SHOWDOWN)
        dealer.carry_out(self.lowest_pays(Ledger(self, dealer.table)))
        for seat in order:
            if not dealer.table.seats[seat].chips:
                dealer.update(seat, status="out")
                dealer.tell(
                    RULES.pay, "{who} has no chips left, and is out.", seat, kind=StepKind.OUT
                )

    def swap(self, dealer: Dealer, seat: int, neighbor: int) -> Asking[None]:
        before = dealer.table
        (mine,), (theirs,) = before.cards(seat), before.cards(neighbor)
        other = before.name(neighbor)
        # Everybody is asked in the same way, so that asking gives no king away.
        dealer.change(turn=neighbor, arrows=(*before.arrows, Arrow(seat, neighbor, "asks")))
        sentence = "{who} asks to swap with {other}."
        dealer.tell(RULES.swap, sentence, seat, "swap", kind=StepKind.ASK, other=other)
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
            dealer.tell(
                RULES.king, sentence, neighbor, "block", [theirs], StepKind.BLOCK, king=theirs
            )
        else:
            dealer.show_to(seat, [theirs])
            if not self.no_look(before):
                dealer.show_to(neighbor, [mine])
            sentence = "{who} swaps with {other}[, giving {mine} for {theirs}]."
            dealer.tell(
                RULES.swap,
                sentence,
                seat,
                kind=StepKind.SWAP,
                other=other,
                mine=mine,
                theirs=theirs,
            )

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
        dealer.tell(
            RULES.last,
            sentence,
            seat,
            "swap",
            kind=StepKind.BLOCK if blocked else StepKind.SWAP,
            mine=mine,
            top=top,
        )

    def shuffle(self, dealer: Dealer) -> None:
        dealer.shuffle()
        if dealer.steps:
            sentence = "The deck is too short, so the used cards are shuffled in."
            dealer.tell(RULES.deck, sentence, kind=StepKind.SHUFFLE)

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
        arrow = Arrow(seat, holder, "blocked" if blocked else "swap")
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
                self.note_swap(ledger, seat, holder, blocked)
        return self.lowest_pays(ledger)

    def note_swap(self, ledger: Ledger, seat: int, holder: int | None, blocked: bool) -> None:
        rule = RULES.last if holder is None else RULES.king if blocked else RULES.swap
        kind, sentence = StepKind.SWAP, "{who} swaps with {other}, and gets {card}."
        if blocked:
            kind, sentence = StepKind.BLOCK, "{who} wants to swap, but {other} shows a king."
        other = "the deck" if holder is None else ledger.table.name(holder)
        ledger.note(rule, sentence, [seat], kind=kind, other=other, card=ledger.table.cards(seat))

    def lowest_pays(self, ledger: Ledger) -> Verdict:
        table = ledger.table
        cards = {seat: table.cards(seat)[0] for seat in table.order}
        lowest = min(cards.values(), key=self.height)
        losers = [seat for seat, card in cards.items() if card.rank == lowest.rank]
        shown = Claim(0, "", cards=tuple(cards[seat] for seat in losers))
        rule = RULES.ties if losers[1:] else RULES.pay
        sentence = "The lowest card is the {rank:rank}."
        ledger.note(rule, sentence, losers, shown, kind=StepKind.LOWEST, rank=lowest.rank)
        if self.dealer_wins_ties and losers[1:] and table.dealer in losers:
            losers.remove(table.dealer)
            sentence = "{who} played last, so a tie costs them nothing."
            ledger.note(rule, sentence, kind=StepKind.EXCUSED, who=table.name(table.dealer))
        if losers == table.order and all(table.seats[seat].chips == 1 for seat in losers):
            losers = []
            ledger.note(
                rule, "Paying would put everyone out, so nobody pays.", kind=StepKind.EXCUSED
            )
        else:
            ledger.charge(rule, losers, 1, "for holding it")
        ledger.shares = {seat: Fraction(seat not in losers) for seat in table.order}
        return ledger.verdict()

    def verdict_on(self, table: Table) -> Verdict:
        """The hand, and then who is out."""
        verdict = self.rule_on(table)
        ledger = Ledger(self, verdict.table, list(verdict.reasons))
        out = [seat for seat in table.order if verdict.pays[seat] == table.seats[seat].chips]
        for seat in out:
            ledger.note(
                RULES.pay, "{who} has no chips left, and is out.", [seat], kind=StepKind.OUT
            )
        if len(left := [seat for seat in table.order if seat not in out]) == 1:
            ledger.note(RULES.pay, "{who} is the last one left, and wins.", left, kind=StepKind.OUT)
        return replace(verdict, reasons=tuple(ledger.reasons))

    def height(self, card: Card) -> int:
        return ace_low(card.rank) if self.ace_low else card.rank + 2

    def solve(self, players: int = 4) -> "Solution":
        """The best way to play one hand from a fresh deck, for every seat."""
        from kit.games.screw_your_neighbor.solver import solving

        return result(solving(self, players))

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


LE_HER = ScrewYourNeighbor(
    ace_low=True, deck_king_blocks=True, heads_up_peek=True, dealer_wins_ties=True
)
"""The two-player French game that this one comes from."""
