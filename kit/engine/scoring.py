"""Showdowns that are described by data: which cards play, what is wild, and the pot's halves."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, combinations
from typing import ClassVar, NamedTuple, cast

from kit.engine.betting import BettingGame, award_halves
from kit.engine.cards import RANKS, SUIT_NAMES, Card, Pile, known, of_rank, rank_plural, read_rank
from kit.engine.errors import CardError, RuleError
from kit.engine.game import Game
from kit.engine.hands import FiveCards, Hand, Low, any_mix, best_of, best_set
from kit.engine.rules import ABOUT_LOWS, ABOUT_WILDS, Rule, RuleSheet, giving_way, house_rule
from kit.engine.table import Notes, StepKind, Table
from kit.engine.verdict import Claim, Ledger, Verdict


class WildRule(NamedTuple):
    """What makes a card wild. It is false if nothing does."""

    cards: frozenset[Card] = frozenset()
    """Those that are always wild."""
    after: tuple[int, ...] = ()
    """For each of these ranks, the rank that is dealt face up after the last such card."""
    low_hole: bool = False
    """For each player, the lowest rank that they hold face down."""
    shared: int | None = None
    """The rank of the shared card in this place, once it is face up."""

    @classmethod
    def of_rank(cls, rank: int | None) -> "WildRule":
        return cls() if rank is None else cls(of_rank(rank))

    def __bool__(self) -> bool:
        return self != WildRule()

    def on(self, table: Table, seat: int | None = None) -> frozenset[Card]:
        """The cards that are known to be wild for a seat; with no seat, those wild for all."""
        if not (self.after or self.low_hole) and self.shared is None:
            return self.cards
        deciders = [self.follower(table, rank) for rank in self.after]
        if self.shared is not None:
            deciders += table.showing(table.board[self.shared :][:1])
        if self.low_hole and seat is not None:
            deciders.append(self.lowest_hole_card(table, seat))
        return self.cards.union(*(of_rank(card.rank) for card in known(deciders)))

    @staticmethod
    def follower(table: Table, rank: int) -> Card | None:
        """The card that was dealt face up straight after the last of a rank."""
        cards = table.dealt_up
        nexts = [cards[at + 1 : at + 2] for at, card in enumerate(cards) if card.rank == rank]
        return nexts[-1][0] if nexts and nexts[-1] else None

    @staticmethod
    def lowest_hole_card(table: Table, seat: int) -> Card | None:
        hole = table.hole_cards(seat)
        return None if None in hole else min(known(hole), default=None)


def wild_rank_rule(default: str | None) -> str | None:
    """The house rule that makes one rank wild."""

    def read(name: str, value: object) -> str | None:
        try:
            return None if value is None else RANKS[read_rank(value)]
        except CardError as error:
            raise RuleError(f"{name} must be a rank or None. {error}") from None

    return house_rule(default, "Wild rank", [None, *RANKS], read)


class Half(NamedTuple):
    """What wins the pot, or one half of it."""

    is_low: bool = False
    bar: int | None = None
    """The highest card that a low may have, where an ace is 1."""
    suit: int | None = None
    """If it goes to one face-down card of a suit, and not to a poker hand."""

    @property
    def name(self) -> str:
        """'high', 'low' or 'high spade'."""
        way = "low" if self.is_low else "high"
        return way if self.suit is None else f"{way} {SUIT_NAMES[self.suit][:-1]}"

    @property
    def kind(self) -> type[FiveCards]:
        return Low if self.is_low else Hand

    @property
    def weight(self) -> float:
        """Roughly what it is worth beside a half that somebody can always claim."""
        return 1 if self.bar is None and self.suit is None else 0.6

    def allows(self, hand: FiveCards | None) -> bool:
        """Whether a poker hand is good enough to count."""
        return not isinstance(hand, Low) or hand.qualifies(self.bar)


class WildGame(Game):
    """A game in which some cards may be wild."""

    @property
    def wild_rule(self) -> WildRule:
        return WildRule()

    @property
    def has_wilds(self) -> bool:
        return bool(self.wild_rule)

    def wild_cards(self, table: Table, seat: int | None = None) -> frozenset[Card]:
        return self.wild_rule.on(table, seat)

    def wild_tags(self, table: Table) -> dict[Card, str]:
        """A word for each card in sight that is known to be wild."""
        wilds = self.wild_cards(table).intersection(table.slots)
        for seat in table.order if self.wild_rule.low_hole else ():
            wilds |= self.wild_cards(table, seat).intersection(table.cards(seat))
        return dict.fromkeys(sorted(wilds), "wild")


class WildRankGame(WildGame):
    """A game that has nothing wild, unless a table chooses a rank."""

    wild: str | None = giving_way(wild_rank_rule(None))

    @cached_property
    def wild_rank(self) -> int | None:
        return RANKS.index(self.wild) if self._still_has("wild") and self.wild else None

    @property
    def wild_ranks(self) -> str:
        """'twos', or ''."""
        return "" if self.wild_rank is None else rank_plural(self.wild_rank)

    @property
    def wild_rule(self) -> WildRule:
        return WildRule.of_rank(self.wild_rank)


class ScoredGame(WildGame):
    """A game whose showdown follows from its lines, `own_cards_used`, `wild_rule` and `halves`.

    The array scorer is made from the same ones.
    """

    sheet: ClassVar[RuleSheet]
    """Where its rules `hands`, `wild` and `hi_lo` are, even if a subclass has other `rules`."""
    best_five_wins = False
    own_cards_used: ClassVar[int | None] = None
    """Exactly so many of a player's own cards make their hand. None is any mix."""

    @property
    def halves(self) -> tuple[Half, ...]:
        """One or two. The first gets an odd chip."""
        return (Half(),)

    @property
    def splits_pot(self) -> bool:
        return len(self.halves) > 1

    @property
    def first_half(self) -> str:
        return self.halves[0].name

    @property
    def idle_rules(self) -> tuple[Rule, ...]:
        has_lows = any(half.is_low and half.suit is None for half in self.halves)
        return (() if self.has_wilds else ABOUT_WILDS) + (() if has_lows else ABOUT_LOWS)

    def fives(self, own: Pile, line: Pile) -> Iterable[Pile]:
        """The hands that a player may make with a line. They are short if cards are lacking."""
        if (used := self.own_cards_used) is None:
            return any_mix(own + line)
        shared = [*combinations(line, 5 - used)] or [line]
        mine = combinations(own, used) if len(own) > used else [own]
        return [some + rest for some in mine for rest in shared]

    def turned_lines(self, table: Table) -> dict[str, Sequence[int]]:
        """The places of each line that are face up. With no lines, the whole board is one."""
        up = [place for place, card in enumerate(table.board) if card in table.face_up]
        lines = self.layout.lines or {"": tuple(up)}
        return {name: [place for place in line if place in up] for name, line in lines.items()}

    def choices(self, table: Table, seat: int) -> dict[str, list[Pile]]:
        """The hands that a seat can make with each of those lines."""
        own = table.cards(seat)
        return {
            name: [*self.fives(own, known([table.board[place] for place in places]))]
            for name, places in self.turned_lines(table).items()
        }

    def claims(self, table: Table, seat: int, kind: type[FiveCards] = Hand) -> dict[str, Claim]:
        """The seat's best hand with each of those lines."""
        choices, wild = self.choices(table, seat), self.wild_cards(table, seat)
        return {line: Claim.of(best_of(kind, fives, wild), line) for line, fives in choices.items()}

    def claim(self, table: Table, seat: int, kind: type[FiveCards] = Hand) -> Claim:
        choices, wild = self.choices(table, seat), self.wild_cards(table, seat)
        best = best_set(kind, [*chain(*choices.values())], wild)
        line = next(line for line, some in choices.items() if best in some)
        uses_a_line = not set(best) <= set(table.cards(seat))
        return Claim.of(best_of(kind, [best], wild), line if uses_a_line else "")

    def claim_for(self, table: Table, seat: int, half: Half) -> Claim | None:
        """What a seat has for one half, or None if it has nothing that counts."""
        if half.suit is None:
            claim = self.claim(table, seat, half.kind)
            return claim if half.allows(claim.hand) else None
        cards = [card for card in known(table.hole_cards(seat)) if card.suit == half.suit]
        if not cards:
            return None
        card = min(cards) if half.is_low else max(cards)
        return Claim(-card.rank if half.is_low else card.rank, f"the {card.name}", cards=(card,))

    def contenders(self, table: Table, half: Half) -> dict[int, Claim]:
        claims = {seat: self.claim_for(table, seat, half) for seat in table.live}
        return {seat: claim for seat, claim in claims.items() if claim}

    def compare(self, table: Table) -> Verdict:
        """Score a pot that several players want."""
        ledger, rules = Ledger(self, table), self.sheet
        self.note_wilds(ledger)
        claims = {half.name: self.contenders(table, half) for half in self.halves}
        for number, half in enumerate(self.halves):
            rule = rules.hi_lo if number else rules.hands
            lead = "{who} also has" if number and self.halves[0] == Half() else "{who} has"
            ledger.show(
                rule, claims[half.name], lead, kind=StepKind.LOW if number else StepKind.CLAIM
            )
            if not claims[half.name]:
                sentence = (
                    "Nobody has [if bar:a low of {bar} or better][if suit:a {suit} face down]."
                )
                suit = half.name.partition(" ")[2]
                ledger.note(
                    rule, sentence, kind=StepKind.UNCLAIMED,
                    half=half.name, bar=half.bar or 0, suit=suit,
                )  # fmt: skip
        if self.splits_pot or not claims[self.first_half]:
            award_halves(ledger, rule, claims)
        else:
            ledger.contest(rule, claims[self.first_half], table.pot)
        return ledger.verdict()

    def note_wilds(self, ledger: Ledger) -> None:
        """Say what is wild, where that depends on who holds what."""
        table = ledger.table
        for rank in self.wild_rule.after:
            if card := self.wild_rule.follower(table, rank):
                sentence = "{card} came after the last {leader:rank}, so {rank:ranks} are wild."
                ledger.note(
                    self.sheet.wild, sentence, kind=StepKind.WILD,
                    card=(card,), leader=rank, rank=card.rank,
                )  # fmt: skip
        for seat in table.live if self.wild_rule.low_hole else ():
            if card := self.wild_rule.lowest_hole_card(table, seat):
                sentence = (
                    "{who}'s lowest face-down card is {card}, so {who}'s {rank:ranks} are wild."
                )
                ledger.note(
                    self.sheet.wild, sentence, [seat], kind=StepKind.WILD,
                    card=(card,), rank=card.rank,
                )  # fmt: skip

    def notes(self, table: Table) -> Notes:
        captions = {seat: self.caption(table, seat) for seat in table.live}
        return Notes(self.wild_tags(table), {s: c for s, c in captions.items() if c})

    def caption(self, table: Table, seat: int) -> str:
        """What a seat has so far, if all of its cards are known."""
        cards = table.seats[seat].cards
        if not cards or None in cards or not self.turned_lines(table):
            return ""
        claims = (self.claim_for(table, seat, half) for half in reversed(self.halves))
        return " · ".join(claim.title for claim in claims if claim)


class LineGame(ScoredGame, BettingGame):
    """A betting game with at most one wild rank, whose lines count once they are all face up."""

    # Not yet house rules, so that each game can offer them in its own order, or not at all.
    hi_lo = False
    low_qualifier = cast(int | None, None)

    @property
    def halves(self) -> tuple[Half, ...]:
        return (Half(), Half(True, self.low_qualifier)) if self.hi_lo else (Half(),)

    @property
    def idle_rules(self) -> tuple[Rule, ...]:
        about_wilds = () if self.has_wilds else (self.sheet.wild,)
        return super().idle_rules + about_wilds + (() if self.hi_lo else (self.sheet.hi_lo,))

    def wild_on(self, table: Table) -> int | None:
        """The rank that is known to be wild."""
        return next((card.rank for card in self.wild_cards(table)), None)

    def turned_lines(self, table: Table) -> dict[str, Sequence[int]]:
        up = {place for place, card in enumerate(table.board) if card in table.face_up}
        return {name: line for name, line in self.layout.lines.items() if up.issuperset(line)}

    def qualifies(self, low: FiveCards | None) -> bool:
        return isinstance(low, Low) and low.qualifies(self.low_qualifier)
