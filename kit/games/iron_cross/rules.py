"""Iron Cross: pick your part of the cross, and match the pot if you lose."""

from collections.abc import Iterable
from functools import cached_property

from kit.engine.cards import Card, known
from kit.engine.dealer import Asking, Dealer
from kit.engine.errors import TableError
from kit.engine.hands import Hand, any_mix, best_of
from kit.engine.matching import CAP, TAB, MatchingGame
from kit.engine.rules import (
    ABOUT_LOWS,
    ABOUT_WILDS,
    POKER_HANDS,
    Rule,
    RuleSheet,
    giving_way,
    house_rule,
)
from kit.engine.scoring import WildRankGame, WildRule
from kit.engine.table import Layout, Notes, Spotlight, StepKind, Table
from kit.engine.verdict import Claim, Ledger, Verdict

RULES = RuleSheet(
    "Iron Cross",
    deal="Everyone antes {ante:chips} (pays it in to start the pot) and gets four private cards. "
    "Five more make a cross: the top and the left face up, the other three face down.",
    declare="Starting on the dealer's left, say which cards you will use: the knowns (the two face "
    "up), the unknowns (the three face down), the row or the column. Or fold. Nobody bets. The "
    "dealer can't fold if everyone else has.",
    hands="Turn up the cross and the hands that stayed in. Your hand is the best five of your own "
    "four cards and the ones you declared, in any mix.",
    match="The best hand takes the pot. Everyone else who stayed in must match the pot: pay as "
    "much as it held[if cap:, up to the cap]. That makes the next pot, with no new ante. Folding "
    "costs nothing more.",
    cap=CAP,
    alone="If you alone stay in, you play against the pot. Four cards fill the corners, and the "
    "board plays its best five of all nine. You don't get the corners. Win, and you take the pot "
    "and skip the next ante. Lose, and you match the pot, which stays.",
    final="In the evening's final hand, losers pay only half, straight to the winner.",
    ties=Rule(
        ruling="Players who tie for best share the pot and pay nothing. If no pot is left, "
        "everyone antes again. Tying the board doesn't beat it."
    ),
    halves=Rule(
        ruling="Round half payments up. If the board wins the final hand, pay in full and deal "
        "another final hand."
    ),
    tab=TAB,
    wild=Rule(
        "[unless has_wilds:No card is wild at this table. At some, one rank is, or the centre and "
        "every other card of its rank.]"
        "[if wild_ranks:All the {wild_ranks} are wild, whether in your hand or in the cross.]"
        "[if has_wild_centre: The centre is wild, as is every other card of its rank. It stays "
        "face down until everyone has declared.]",
        ruling="[if has_wild_centre:Your own cards of that rank are wild whichever part you took.]"
        "[if has_wilds: Against the pot, the board's wild cards count for it, corners included.]",
    ),
)

TOP, LEFT, CENTRE, RIGHT, BOTTOM = range(5)  # the corners are dealt after these
LAYOUT = Layout(
    "5 0 6 / 1 2 3 / 7 4 8",
    lines={
        "knowns": (TOP, LEFT),
        "unknowns": (CENTRE, RIGHT, BOTTOM),
        "row": (LEFT, CENTRE, RIGHT),
        "column": (TOP, CENTRE, BOTTOM),
    },
)


class IronCross(WildRankGame, MatchingGame):
    """Four cards each, and a cross of five. Declare a part of it, and match the pot if you lose.

    >>> kit.IronCross(cap=True).start(players=3, seed=7).decision.options
    ('knowns', 'unknowns', 'row', 'column', 'fold')
    """

    rules = sheet = RULES
    tagline = "Pick your part of the cross. Lose, and you match the pot."
    table_sizes = range(2, 11)
    hand_size = 4
    layout = LAYOUT
    declarations = tuple(LAYOUT.lines)
    board_sizes = (5, 9)
    best_five_wins = False

    centre_wild: bool = giving_way(house_rule(False, "The centre's rank is wild"))

    @cached_property
    def has_wild_centre(self) -> bool:
        return self._still_has("centre_wild") and self.centre_wild

    @property
    def wild_rule(self) -> WildRule:
        return super().wild_rule._replace(shared=CENTRE if self.has_wild_centre else None)

    @property
    def idle_rules(self) -> tuple[Rule, ...]:
        about_wilds = () if self.has_wilds else (*ABOUT_WILDS, RULES.wild)
        return about_wilds + ABOUT_LOWS + (() if self.cap else (RULES.cap,))

    def hand(self, dealer: Dealer) -> Asking[None]:
        self.antes(dealer)
        dealer.deal(4)
        dealer.tell(RULES.deal, "Everyone gets four private cards.", kind=StepKind.DEAL)
        cross = dealer.lay(5)
        knowns = [cross[TOP], cross[LEFT]]
        dealer.turn_up(knowns)
        sentence = "Five cards make the cross, with {up} face up."
        dealer.tell(RULES.deal, sentence, kind=StepKind.LAY, up=knowns)
        if self.wild_ranks:
            dealer.tell(RULES.wild, "All the {wild_ranks} are wild.", kind=StepKind.WILD)
        if self.has_wild_centre:
            sentence = "The face-down centre will be wild, as will every card of its rank."
            dealer.tell(RULES.wild, sentence, kind=StepKind.WILD)

        for seat in dealer.table.order:
            yield from self.declare(dealer, seat)

        dealer.turn_up(cross)
        dealer.turn_up_hands()
        sentence = "The cross and the hands that stayed in are turned up."
        dealer.tell(RULES.hands, sentence, kind=StepKind.SHOWDOWN)
        if self.alone(dealer.table):
            corners = dealer.lay(4, face_up=True)
            sentence = "{who} plays alone against the pot, so four cards fill the corners."
            dealer.tell(
                RULES.alone, sentence, dealer.table.live[0], light=corners, kind=StepKind.LAY
            )
        dealer.carry_out(self.settle(dealer.table))

    def antes(self, dealer: Dealer) -> None:
        last = dealer.verdicts[-1].table if dealer.verdicts else None
        if dealer.table.pot or not (last and self.alone(last)):
            self.ante_unless_carried(dealer, RULES.deal)
            return
        for seat in dealer.table.order:
            if seat not in last.live:
                dealer.collect(seat, self.ante)
        sentence = "{who} beat the board, so everyone else antes {ante:chips}."
        dealer.tell(RULES.alone, sentence, last.live[0], kind=StepKind.ANTE)

    def declare(self, dealer: Dealer, seat: int) -> Asking[None]:
        options = self.declarations if self.alone(dealer.table) else (*self.declarations, "fold")
        question = "Which part of the cross will you use?"
        choice = yield from dealer.ask(seat, question, options, RULES.declare, kind="declare")
        if choice == "fold":
            dealer.update(seat, status="folded")
            sentence = "{who} folds, and risks nothing more."
            dealer.tell(RULES.declare, sentence, seat, choice, kind=StepKind.FOLD)
        else:
            dealer.update(seat, declared=choice)
            light = Spotlight((seat,), lines=(choice,))
            sentence = "{who} takes the {line}."
            dealer.tell(RULES.declare, sentence, seat, choice, light, StepKind.DECLARE, line=choice)

    def plays_on(self, dealer: Dealer, deals: int | None) -> bool:
        if dealer.table.final and dealer.table.pot:
            sentence = "The board won the final hand, so there is one more."
            dealer.tell(RULES.halves, sentence, kind=StepKind.REPLAY)
            return True
        return super().plays_on(dealer, deals)

    # Scoring

    def best_five(self, table: Table, cards: Iterable[Card]) -> Hand:
        """The best hand in some cards, with whatever is known to be wild on this table."""
        return best_of(Hand, any_mix(tuple(cards)), self.wild_cards(table))

    def claim(self, table: Table, seat: int) -> Claim:
        line = table.seats[seat].declared
        declared = known(table.board[place] for place in LAYOUT.lines[line])
        return Claim.of(self.best_five(table, table.cards(seat) + declared), line)

    def settle(self, table: Table) -> Verdict:
        ledger = Ledger(self, table)
        for centre in known([table.board[CENTRE]]) if self.has_wild_centre else ():
            sentence = "The centre is {card}, so all the {rank:ranks} are wild."
            ledger.note(RULES.wild, sentence, kind=StepKind.WILD, card=(centre,), rank=centre.rank)
        claims = {seat: self.claim(table, seat) for seat in table.live}
        ledger.show(RULES.hands, claims)
        if self.alone(table):
            self.against_the_pot(ledger, *claims.popitem())
            return ledger.verdict()

        winners = ledger.best(POKER_HANDS.order, claims)
        losers = [seat for seat in table.live if seat not in winners]
        best, rule = [claims[seat] for seat in winners], RULES.ties if winners[1:] else RULES.match
        if table.final and losers:
            half = self.half(self.payment(table))
            ledger.charge(RULES.final, losers, half, "for losing, half the usual")
            prize = table.pot + half * len(losers)
            ledger.award(RULES.final, winners, prize, "the pot and the payments", best)
        else:
            ledger.award(rule, winners, table.pot, claims=best)
            self.match_the_pot(ledger, losers, RULES.match)
        return ledger.verdict()

    def against_the_pot(self, ledger: Ledger, seat: int, claim: Claim) -> None:
        board = Claim.of(self.best_five(ledger.table, known(ledger.table.board)))
        sentence = "The board has {hand}[if detail: ({detail})]."
        ledger.note(RULES.alone, sentence, [], board, kind=StepKind.CLAIM)
        stronger, weaker = sorted([claim, board], key=lambda c: c.strength, reverse=True)
        if edge := stronger.edge_over(weaker):
            ledger.note(POKER_HANDS.order, edge, [], stronger, kind=StepKind.EDGE)
        if claim.strength > board.strength:
            ledger.award(RULES.alone, [seat], ledger.table.pot, claims=[claim])
            return
        if claim.strength == board.strength:
            sentence = "That is a tie, and a tie doesn't beat the board."
            ledger.note(RULES.ties, sentence, [seat], board, kind=StepKind.BOARD_WINS)
        else:
            sentence = "The board wins, so the pot stays."
            ledger.note(RULES.alone, sentence, [], board, kind=StepKind.BOARD_WINS)
        self.match_the_pot(ledger, [seat], RULES.alone)

    def half(self, payment: int) -> int:
        return (payment + 1) // 2

    def alone(self, table: Table) -> bool:
        return len(table.live) == 1

    # Tables that were dealt elsewhere, and pictures

    def check(self, table: Table) -> None:
        super().check(table)
        if len(table.board) == 9 and not self.alone(table):
            raise TableError(
                "Corners are dealt only when one player is in. Give the 5 of the cross."
            )

    def missing(self, table: Table) -> str:
        no_corners = self.alone(table) and len(table.board) < 9
        return "all 9 board cards when one player is in" if no_corners else super().missing(table)

    def notes(self, table: Table) -> Notes:
        turned_up = len(table.showing(table.board)) >= 5
        shown = [s for s in table.live if turned_up and None not in table.seats[s].cards]
        captions = {seat: self.claim(table, seat).title for seat in shown}
        return Notes(self.wild_tags(table), captions)
