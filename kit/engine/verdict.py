"""Who wins what, and why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from kit import show
from kit.cards import Card, cards_html
from kit.engine.rules import Rule
from kit.engine.steps import Spotlight, Step
from kit.engine.table import Table
from kit.hands import FiveCards
from kit.words import counted, listed

if TYPE_CHECKING:
    from kit.engine.game import Game


def split(chips: int, ways: int) -> list[int]:
    """Equal parts, with the odd chips going one each to the first."""
    each, odd = divmod(chips, ways)
    return [each + (place < odd) for place in range(ways)]


class Claim(NamedTuple):
    """What a player shows at the end. The greater strength wins."""

    strength: int
    title: str
    """'a pair of eights', 'a total of 21'."""
    detail: str = ""
    cards: tuple[Card, ...] = ()
    line: str = ""
    hand: FiveCards | None = None

    @classmethod
    def of(cls, hand: FiveCards, line: str = "") -> "Claim":
        return cls(hand.value, hand.description, hand.spelled_out, hand.cards, line, hand)

    @property
    def words(self) -> str:
        where = f", using the {self.line}" if self.line else ""
        return self.title + where + (f" ({self.detail})" if self.detail else "")

    def edge_over(self, other: "Claim") -> str:
        return self.hand.edge_over(other.hand) if self.hand and other.hand else ""


def spotlight(seats: Iterable[int], claims: Sequence[Claim] = ()) -> Spotlight:
    return Spotlight(
        tuple(seats),
        tuple(card for claim in claims for card in claim.cards),
        tuple(claim.line for claim in claims if claim.line),
        tuple(pair for claim in claims if claim.hand for pair in claim.hand.became.items()),
    )


def strongest(claims: dict[int, Claim]) -> list[int]:
    """The seats with the best claim, in the order given."""
    best = max((claim.strength for claim in claims.values()), default=0)
    return [seat for seat, claim in claims.items() if claim.strength == best]


class Reason(NamedTuple):
    """One sentence of a verdict, and the chips it moves: from the pot, or to it if negative."""

    rule: Rule
    text: str
    spotlight: Spotlight
    chips: tuple[tuple[int, int], ...] = ()

    def mark(self, table: Table) -> Table:
        """The table with what each seat wins or pays written beside it."""
        for seat, chips in self.chips:
            table = table.with_seat(seat, won=(table.seats[seat].won or 0) + chips)
        return table


@dataclass(frozen=True, repr=False)
class Verdict:
    game: "Game"
    table: Table
    reasons: tuple[Reason, ...]
    shares: tuple[Fraction, ...]
    """By seat, the exact part of the pot won, before chips are rounded."""

    @property
    def wins(self) -> tuple[int, ...]:
        """By seat, the chips taken."""
        return self._total(1)

    @property
    def pays(self) -> tuple[int, ...]:
        """By seat, the chips owed."""
        return self._total(-1)

    @property
    def explanation(self) -> str:
        return " ".join(reason.text for reason in self.reasons)

    @property
    def steps(self) -> tuple[Step, ...]:
        """The reasons, one by one, on the judged table."""
        table, steps = self.table, []
        for reason in self.reasons:
            table, facts = reason.mark(table), {"verdict": reason.text}
            steps.append(Step(self.game, reason.rule, "{verdict}", facts, table, reason.spotlight))
        return tuple(steps)

    def _total(self, sign: int) -> tuple[int, ...]:
        totals = [0] * len(self.table.seats)
        for reason in self.reasons:
            for seat, chips in reason.chips:
                totals[seat] += max(sign * chips, 0)
        return tuple(totals)

    def __repr__(self) -> str:
        return "\n".join(reason.text for reason in self.reasons)

    def _repr_html_(self) -> str:
        rows = (
            (self.table.name(number), cards_html(seat.cards), self.wins[number], self.pays[number])
            for number, seat in enumerate(self.table.seats)
        )
        return show.table(["Player", "Cards", "Wins", "Pays"], rows, self.explanation)


@dataclass
class Ledger:
    """Where a game's scoring writes down its verdict, a sentence at a time."""

    game: "Game"
    table: Table
    reasons: list[Reason] = field(default_factory=list)
    shares: dict[int, Fraction] = field(default_factory=dict)

    def names(self, seats: Iterable[int]) -> str:
        return listed(map(self.table.name, seats))

    def note(self, rule: Rule, text: str, seats: Sequence[int] = (), *claims: Claim) -> None:
        self.reasons.append(Reason(rule, text, spotlight(seats, claims)))

    def show(self, rule: Rule, claims: dict[int, Claim], verb: str = "has") -> None:
        for seat, claim in claims.items():
            self.note(rule, f"{self.table.name(seat)} {verb} {claim.words}.", [seat], claim)

    def best(self, rule: Rule, claims: dict[int, Claim]) -> list[int]:
        """The seats with the best claim, noting the kicker if one decides."""
        winners = strongest(claims)
        best = claims[winners[0]]
        others = [claim for claim in claims.values() if claim.strength < best.strength]
        if others and (edge := best.edge_over(max(others, key=lambda claim: claim.strength))):
            self.note(rule, edge, winners, best)
        return winners

    def award(
        self,
        rule: Rule,
        winners: Sequence[int],
        chips: int,
        prize: str = "the pot",
        claims: Sequence[Claim] = (),
        share: Fraction = Fraction(1),
    ) -> None:
        """Divide chips, which are this share of the pot, among the winners."""
        parts = split(chips, len(winners))
        how = f" with {claims[0].title}" if claims else ""
        if len(winners) == 1:
            text = f"{self.names(winners)} wins {prize}{how}, and takes {counted(chips)}."
        else:
            each = f"{counted(parts[0])} each"
            if parts[0] != parts[-1]:
                uneven = listed(f"{part:,}" for part in parts)
                each = f"{uneven} chips, since odd chips go from the dealer's left"
            text = f"{self.names(winners)} share {prize}{how}, and take {each}."
        moves = tuple(zip(winners, parts, strict=True))
        self.reasons.append(Reason(rule, text, spotlight(winners, claims), moves))
        for seat in winners:
            self.shares[seat] = self.shares.get(seat, 0) + share / len(winners)

    def contest(
        self,
        rule: Rule,
        claims: dict[int, Claim],
        chips: int,
        prize: str = "the pot",
        share: Fraction = Fraction(1),
    ) -> list[int]:
        """Award the chips to the best of the claims, and say who won."""
        winners = self.best(rule, claims)
        self.award(rule, winners, chips, prize, [claims[seat] for seat in winners], share)
        return winners

    def charge(self, rule: Rule, seats: Sequence[int], chips: int, why: str) -> None:
        """Have each of the seats pay into the pot."""
        verb = "pays" if len(seats) == 1 else "each pay"
        text = f"{self.names(seats)} {verb} {counted(chips)} {why}."
        moves = tuple((seat, -chips) for seat in seats)
        self.reasons.append(Reason(rule, text, spotlight(seats), moves))

    def verdict(self) -> Verdict:
        shares = (self.shares.get(seat, Fraction(0)) for seat in range(len(self.table.seats)))
        return Verdict(self.game, self.table, tuple(self.reasons), tuple(shares))
