"""Bingo: throw away every rank that is called, and win by running out."""

from collections.abc import Iterable, Sequence
from itertools import count

from kit.engine.cards import ACE, Card, Slot, known
from kit.engine.dealer import Asking, Dealer, HandOver
from kit.engine.declaring import DeclaringGame
from kit.engine.errors import TableError
from kit.engine.rules import Rule, RuleSheet
from kit.engine.table import Layout, Notes, Seat, StepKind, Table
from kit.engine.verdict import Claim, Ledger, Verdict
from kit.engine.words import listed

RULES = RuleSheet(
    "Bingo",
    deal="Everyone gets five private cards. Seven more go face down in the centre.",
    call="The dealer turns up one centre card. Its rank is now dead: everyone throws away, face "
    "up, every card of that rank they hold.",
    repeat="If the card's rank is already dead, replace it from the deck until a new rank comes. "
    "In the end seven different ranks are dead.",
    betting="Bet after each new rank. The first round starts on the dealer's left, and each round "
    "after it starts one seat further on, or with the next player who can bet.",
    bingo=Rule(
        "Run out of cards first, and you win the pot at once.",
        ruling="Players who run out together share it, and a player who folded can't win. If "
        "there is a side pot that the winner isn't in, the others play on for it.",
    ),
    declare=Rule(
        "If nobody has run out after the seventh rank and its betting, declare high, low or pig, "
        "bet once more, and show.",
        ruling="That makes eight betting rounds.",
    ),
    totals="Add up the cards you still hold. Face cards are 10, and the others their number. An "
    "ace is 1 or 11 as you like: 11 for high, 1 for low, and both for a pig.",
    empty=Rule(
        ruling="If the deck runs out while you are replacing a card, leave that place empty and "
        "skip its betting."
    ),
)
CALLS = 7


def dead_ranks(turned: Iterable[Slot]) -> list[int]:
    """The first seven different ranks, in the order in which they came."""
    return list(dict.fromkeys(card.rank for card in known(turned)))[:CALLS]


def dead_cards(cards: Iterable[Card], dead: Sequence[int]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card.rank in dead)


def is_out(seat: Seat, dead: Sequence[int], is_last_call: bool) -> bool:
    """If nobody remembers what a seat threw away, it ran out on the last call that was made."""
    dealt = seat.cards + (known(seat.discards) if is_last_call else seat.discards)
    return all(card and card.rank in dead for card in dealt)


def values(cards: Iterable[Card], half: str) -> list[int]:
    return [11 if card.rank == ACE and half == "high" else card.pips for card in cards]


class Bingo(DeclaringGame):
    """Five cards each, thrown away as their ranks are called. Run out, or declare high or low.

    >>> kit.Bingo().judge(["2s 2h 2d 3c 3s", "Ks Qs Js Ts 9s"], "2c 3h").wins
    (100, 0)
    """

    rules = sheet = RULES
    tagline = "Throw away each rank that is called. Run out first, or go high or low."
    table_sizes = range(2, 8)
    hand_size = 5
    layout = Layout("0 1 2 3 / 4 5 6")
    shows_less = "A hand of fewer than five cards is what that player had left."

    def hand(self, dealer: Dealer) -> Asking[None]:
        self.antes(dealer)
        dealer.deal(5)
        centre = dealer.lay(CALLS)
        sentence = "Everyone gets five private cards, and seven go in the centre."
        dealer.tell(RULES.deal, sentence, kind=StepKind.DEAL)

        order = dealer.table.order
        openers = (order[number % len(order)] for number in count())
        for place, card in enumerate(centre):
            if called := self.call(dealer, place, card):
                self.discard_rank(dealer, called)
                self.pay_any_bingo(dealer)
                yield from self.betting_round(dealer, RULES.betting, next(openers))

        yield from self.declare(dealer)
        yield from self.betting_round(dealer, RULES.declare, next(openers))
        self.showdown(dealer, RULES.totals)

    def call(self, dealer: Dealer, place: int, card: Card) -> Card | None:
        """Turn up a centre card, and replace it for as long as its rank is already dead."""
        dead = dead_ranks(dealer.table.showing(dealer.table.board))
        dealer.turn_up([card])
        while card.rank in dead:
            sentence = "{card} turns up, but {rank:ranks} are already dead."
            dealer.tell(
                RULES.repeat,
                sentence,
                light=[card],
                kind=StepKind.REPEAT,
                card=card,
                rank=card.rank,
            )
            table, fresh = dealer.table, dealer.draw() if dealer.deck else None
            board = known(fresh if old == card else old for old in table.board)
            dealer.change(board=board, spent=(*table.spent, card))
            if fresh is None:
                dealer.change(gaps=(*table.gaps, place))
                sentence = "The deck has run out, so that place stays empty."
                dealer.tell(RULES.empty, sentence, kind=StepKind.GAP)
                return None
            card = fresh
            dealer.turn_up([card])
        return card

    def discard_rank(self, dealer: Dealer, called: Card) -> None:
        sentence = "{card} turns up: {rank:ranks} are dead."
        dealer.tell(
            RULES.call, sentence, light=[called], kind=StepKind.DEAD, card=called, rank=called.rank
        )
        for seat in dealer.table.live:
            if cards := dead_cards(dealer.table.cards(seat), [called.rank]):
                dealer.discard(seat, cards)
                dealer.turn_up(cards)
                sentence = "{who} throws away {cards}."
                dealer.tell(
                    RULES.call, sentence, seat, light=cards, kind=StepKind.DISCARD, cards=cards
                )

    def pay_any_bingo(self, dealer: Dealer) -> None:
        winners = [seat for seat in dealer.table.live if not dealer.table.seats[seat].cards]
        if not winners:
            return
        self.settle_pots(dealer, reach=winners)
        if not dealer.table.pot:
            raise HandOver
        for seat in dealer.table.live:
            if not dealer.table.seats[seat].staked:
                dealer.update(seat, status="done")
        self.end_if_uncontested(dealer)
        dealer.tell(RULES.bingo, "The others play on for the side pot.", kind=StepKind.PLAY_ON)

    # Scoring

    def compare(self, table: Table) -> Verdict:
        winners, dead = self.first_out(table)
        table = self.after_discards(table, dead)
        if not winners:
            return super().compare(table)
        ledger = Ledger(self, table)
        sentence = "{who} {verb} out of cards on the {rank:ranks}: bingo!"
        verb = "run" if winners[1:] else "runs"
        ledger.note(RULES.bingo, sentence, winners, kind=StepKind.BINGO, verb=verb, rank=dead[-1])
        ledger.award(RULES.bingo, winners, table.pot)
        return ledger.verdict()

    def first_out(self, table: Table) -> tuple[list[int], list[int]]:
        """The seats that run out first, if any do, and the ranks that are dead by then."""
        dead = dead_ranks(table.board)
        for calls in range(1, len(dead) + 1):
            so_far = dead[:calls]
            if out := [s for s in table.live if is_out(table.seats[s], so_far, so_far == dead)]:
                return out, so_far
        return [], dead

    def after_discards(self, table: Table, dead: Sequence[int]) -> Table:
        """The table with dead cards thrown away, and repeated centre cards set aside."""
        for seat in table.live:
            table = table.discarding(seat, dead_cards(table.cards(seat), dead))
        turned = known(table.board)
        calls = tuple(next(card for card in turned if card.rank == rank) for rank in dead)
        return table._replace(board=calls)

    def half_claim(self, table: Table, seat: int, half: str) -> Claim:
        cards = table.cards(seat)
        terms = values(cards, half)
        detail = listed(card.label for card in cards) + " count " + " + ".join(map(str, terms))
        strength = sum(terms) if half == "high" else -sum(terms)
        return Claim(strength, f"a total of {sum(terms)}", detail if cards[1:] else "", cards)

    # Tables that were dealt elsewhere, and pictures

    def read_board(self, cards: tuple[Slot, ...]) -> tuple[Slot, ...]:
        if len({card.rank for card in known(cards)}) > CALLS:
            raise TableError(f"The board of Bingo has {CALLS} different ranks at most.")
        return cards or (None,) * CALLS

    def check(self, table: Table) -> None:
        if not self.first_out(table)[0]:
            super().check(table)

    def as_shown(self, table: Table) -> Table:
        for number, seat in enumerate(table.seats):
            table = table.with_seat(number, discards=(None,) * (self.hand_size - len(seat.cards)))
        return table

    def unshown(self, table: Table) -> str:
        """Anyone else who had run out would have shouted."""
        return "" if self.first_out(table)[0] else self.missing(table)

    def missing(self, table: Table) -> str:
        winners, dead = self.first_out(table)
        over = winners or len(dead) == CALLS or len(table.slots) == 52 or self.uncontested(table)
        short = f"{CALLS} different ranks on the board, as nobody has run out"
        return super().missing(table) or ("" if over else short)

    def notes(self, table: Table) -> Notes:
        captions = {}
        for seat in table.live:
            cards = table.seats[seat].cards
            if cards and None not in cards:
                low, high = (sum(values(known(cards), half)) for half in ("low", "high"))
                captions[seat] = f"total {low}" if low == high else f"total {low} or {high}"
        return Notes(captions=captions, dead_ranks=tuple(dead_ranks(table.showing(table.board))))
