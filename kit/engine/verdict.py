"""Who wins what and why, and what a position's odds come out as."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from kit.engine.cards import Card, cards_html
from kit.engine.hands import FiveCards, Low
from kit.engine.rules import POKER_HANDS, Fact, Rule, fill
from kit.engine.table import Spotlight, Step, StepKind, Table, frozen, read_kind
from kit.engine.words import counted, html_table, listed, rounded

if TYPE_CHECKING:
    from kit.engine.game import Game


def split(chips: int, ways: int) -> list[int]:
    """Equal parts, with the odd chips going one each to the first."""
    each, odd = divmod(chips, ways)
    return [each + (place < odd) for place in range(ways)]


class Claim(NamedTuple):
    """What a player shows at the end. The greater strength wins.

    >>> kit.Claim.of(kit.best_hand("8s 8h Kd 4c 2s")).title
    'a pair of eights'
    >>> kit.Claim(21, "a total of 21").strength
    21
    """

    strength: float
    title: str
    """'a pair of eights', 'a total of 21'."""
    detail: str = ""
    cards: tuple[Card, ...] = ()
    line: str = ""
    hand: FiveCards | None = None

    @classmethod
    def of(cls, hand: FiveCards, line: str = "") -> "Claim":
        """A poker hand as a claim, perhaps made with a named line of the board."""
        return cls(hand.value, hand.description, hand.spelled_out, hand.cards, line, hand)

    @property
    def placed(self) -> str:
        return f"{self.title}, using the {self.line}" if self.line else self.title

    @property
    def words(self) -> str:
        return f"{self.placed} ({self.detail})" if self.detail else self.placed

    def edge_over(self, other: "Claim") -> str:
        return self.hand.edge_over(other.hand) if self.hand and other.hand else ""


def spotlight(seats: Iterable[int], claims: Sequence[Claim] = ()) -> Spotlight:
    """What to light for some seats and the hands that they show."""
    cards: list[Card] = []
    became: list[tuple[Card, Card]] = []
    for claim in claims:
        cards += claim.cards
        became += claim.hand.became.items() if claim.hand else ()
    lines = [claim.line for claim in claims if claim.line]
    return Spotlight(tuple(seats), tuple(cards), tuple(lines), tuple(became))


def best_claim(claims: Iterable[Claim]) -> Claim:
    return max(claims, key=lambda claim: claim.strength)


def strongest(claims: dict[int, Claim]) -> list[int]:
    """The seats with the best claim, in the order given."""
    best = max((claim.strength for claim in claims.values()), default=0)
    return [seat for seat, claim in claims.items() if claim.strength == best]


def outcome(steps: Sequence[Step]) -> Step:
    """The last of a hand's steps, with whatever decided it lit up."""
    lit = [step for step in steps if step.is_verdict and step.spotlight.cards]
    wins = [step for step in steps if step.kind == StepKind.WIN]
    lights = [step.spotlight for step in wins or lit[-1:]]
    return replace(steps[-1], spotlight=Spotlight.joining(lights)) if lights else steps[-1]


@dataclass(frozen=True)
class Finding:
    """One sentence of a verdict, and the chips it moves: from the pot, or to it if negative."""

    rule: Rule
    kind: StepKind | str
    template: str
    facts: Mapping[str, Fact] = field(hash=False)
    spotlight: Spotlight
    chips: tuple[tuple[int, int], ...] = ()
    claim: Claim | None = field(default=None, compare=False)
    """The hand that the sentence is about."""
    half: str = ""
    """For an award in a split pot, 'high' or 'low'."""

    @property
    def text(self) -> str:
        return fill(self.template, self.facts)

    def on(self, game: "Game", table: Table, seen: tuple[frozenset[Card], ...] = ()) -> Step:
        return frozen(
            Step, game=game, rule=self.rule, template=self.template, facts=self.facts, table=table,
            spotlight=self.spotlight, seen=seen, kind=self.kind, is_verdict=True, _filtered={},
        )  # fmt: skip

    def mark(self, table: Table) -> Table:
        """The table with what each seat wins or pays written beside it. A return is neither."""
        for seat, chips in () if self.kind == StepKind.RETURN else self.chips:
            table = table.with_seat(seat, won=(table.seats[seat].won or 0) + chips)
        return table


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a showdown: who takes and who pays what, with a sentence for each reason.

    >>> verdict = kit.CrissCross().judge(["Ah Jh 6h 2c", "9c 9d 4s Ks"], "Kh 3h 8s Qd 5c", pot=8)
    >>> verdict.wins, verdict.steps[-1].text
    ((0, 8), 'Ben wins the pot with two pair, kings and nines, and takes 8 chips.')
    """

    game: "Game"
    table: Table
    reasons: tuple[Finding, ...]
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
    def takers(self) -> tuple[int, ...]:
        """The seats that win chips; in a game where nobody does, those that pay."""
        wins = self.wins
        chips = wins if any(wins) or len(self.table.live) == 1 else self.pays
        return tuple(seat for seat, amount in enumerate(chips) if amount)

    @property
    def explanation(self) -> str:
        return " ".join(step.text for step in self.steps)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The reasons, one by one, on the judged table."""
        table, steps = self.table, []
        for reason in self.reasons:
            table = reason.mark(table)
            steps.append(reason.on(self.game, table))
        return tuple(steps)

    def _total(self, sign: int) -> tuple[int, ...]:
        totals = [0] * len(self.table.seats)
        for reason in self.reasons:
            for seat, chips in reason.chips:
                totals[seat] += max(sign * chips, 0)
        return tuple(totals)

    def __repr__(self) -> str:
        return "\n".join(step.text for step in self.steps)

    def _repr_html_(self) -> str:
        rows = (
            (self.table.name(number), cards_html(seat.cards), self.wins[number], self.pays[number])
            for number, seat in enumerate(self.table.seats)
        )
        return html_table(["Player", "Cards", "Wins", "Pays"], rows, self.explanation)


@dataclass
class Ledger:
    """Where a game's scoring writes down its verdict, a sentence at a time."""

    game: "Game"
    table: Table
    reasons: list[Finding] = field(default_factory=list)
    shares: dict[int, Fraction] = field(default_factory=dict)

    def note(
        self,
        rule: Rule,
        template: str,
        seats: Sequence[int] = (),
        *claims: Claim,
        kind: StepKind | str = StepKind.NOTE,
        moves: Iterable[tuple[int, int]] = (),
        **facts: Fact,
    ) -> None:
        """Add a sentence, in which {who} is the seats, and {hand} and {detail} the first claim."""
        named = {"hand": claims[0].placed, "detail": claims[0].detail} if claims else {}
        facts = {"who": self.table.names(seats), "pot_name": "pot", **named, **facts}
        if claims and isinstance(claims[0].hand, Low) and rule == POKER_HANDS.order:
            rule = POKER_HANDS.low
        rule, light = self.game.worded(rule), spotlight(seats, claims)
        claim = claims[0] if claims else None
        self.reasons.append(
            Finding(rule, read_kind(kind), template, facts, light, tuple(moves), claim)
        )

    def show(
        self, rule: Rule, claims: dict[int, Claim], lead: str = "{who} has", **more: Any
    ) -> None:
        """Read out each seat's hand."""
        for seat, claim in claims.items():
            sentence = lead + " {hand}[if detail: ({detail})]."
            self.note(rule, sentence, [seat], claim, **{"kind": StepKind.CLAIM, **more})

    def best(self, rule: Rule, claims: dict[int, Claim]) -> list[int]:
        """The seats with the best claim, noting the kicker if one decides."""
        winners = strongest(claims)
        best = claims[winners[0]]
        others = [claim for claim in claims.values() if claim.strength < best.strength]
        if others and (edge := best.edge_over(best_claim(others))):
            self.note(rule, edge, winners, best, kind=StepKind.EDGE)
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
        sentence = "{who} wins {prize}[if hand: with {hand}], and takes {chips:chips}."
        if parts[0] != parts[-1]:
            sentence = (
                "{who} share {prize}[if hand: with {hand}], and take {parts} chips, "
                "since odd chips go from the dealer's left."
            )
        elif parts[1:]:
            sentence = "{who} share {prize}[if hand: with {hand}], and take {chips:chips} each."
        self.note(
            rule,
            sentence,
            winners,
            *claims,
            kind=StepKind.WIN,
            moves=zip(winners, parts, strict=True),
            prize=prize,
            whole=share == 1,
            hand=claims[0].title if claims else "",
            chips=parts[0],
            parts=listed(f"{part:,}" for part in parts),
        )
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
        sentence = (
            "{who} each pay {chips:chips} {why}."
            if seats[1:]
            else "{who} pays {chips:chips} {why}."
        )
        moves = ((seat, -chips) for seat in seats)
        self.note(rule, sentence, seats, kind=StepKind.PAY, moves=moves, chips=chips, why=why)

    def verdict(self) -> Verdict:
        nothing = Fraction(0)
        shares = [self.shares.get(seat, nothing) for seat in range(len(self.table.seats))]
        return Verdict(self.game, self.table, tuple(self.reasons), tuple(shares))


# Odds, which `kit.odds` finds


class Chance(NamedTuple):
    """A number from 0 to 1 with its standard error, which is 0 only if it is exact."""

    share: float
    error: float

    def __str__(self) -> str:
        digits = 1
        while digits < 6 and self._hides_something(digits):
            digits += 1
        share, error = (rounded(part, f".{digits}%") for part in self)
        return f"{share} ± {error}" if self.error else share

    def _hides_something(self, digits: int) -> bool:
        """Whether rounding would make a doubt look like a certainty."""
        doubt = self.error or min(self.share, 1 - self.share)
        return doubt > 0 and round(100 * doubt, digits) == 0


class Outcomes(NamedTuple):
    """By seat, the chance of each. The last three are None unless the pot splits."""

    win: tuple[float, ...]
    """Taking the pot, or a half of it, with no rival sharing."""
    tie: tuple[float, ...]
    """Taking only what is shared with a rival."""
    high: tuple[float, ...] | None = None
    """Winning or sharing that half."""
    low: tuple[float, ...] | None = None
    scoop: tuple[float, ...] | None = None
    """Taking everything."""


@dataclass(frozen=True, repr=False)
class Odds:
    """Each seat's expected share of the pot in a position, and how that was found."""

    table: Table
    share: tuple[float, ...]
    """By seat, the expected part of the pot, unless `measure` names something else."""
    error: tuple[float, ...]
    """By seat, the standard error."""
    exact: bool
    trials: int
    """The deals that were sampled or counted."""
    stopped: bool = False
    measure: str = "Share of the pot"
    recount: Callable[[], Outcomes] | Outcomes | None = field(default=None, compare=False)
    """Counting outcomes slows a run, so the same deals are dealt again if they are asked for."""

    @cached_property
    def outcomes(self) -> Outcomes:
        assert self.recount
        return self.recount() if callable(self.recount) else self.recount

    @property
    def win(self) -> tuple[float, ...]:
        return self.outcomes.win

    @property
    def tie(self) -> tuple[float, ...]:
        return self.outcomes.tie

    @property
    def high(self) -> tuple[float, ...] | None:
        return self.outcomes.high

    @property
    def low(self) -> tuple[float, ...] | None:
        return self.outcomes.low

    @property
    def scoop(self) -> tuple[float, ...] | None:
        return self.outcomes.scoop

    @property
    def chances(self) -> tuple[Chance, ...]:
        return tuple(map(Chance, self.share, self.error))

    @property
    def method(self) -> str:
        """How the odds were found, in one sentence."""
        if self.exact:
            return "Exact." if self.trials == 1 else f"Exact, over all {self.trials:,} deals."
        how = "Stopped early, and estimated" if self.stopped else "Estimated"
        return f"{how} from {counted(self.trials, 'random deal')}; ± is one standard error."

    def __repr__(self) -> str:
        seats = (f"{self.table.name(seat)} {chance}" for seat, chance in enumerate(self.chances))
        return f"{self.measure}: {', '.join(seats)}.\n{self.method}"

    def _repr_html_(self) -> str:
        rows = (
            (self.table.name(number), cards_html(seat.cards), self.chances[number])
            for number, seat in enumerate(self.table.seats)
        )
        return html_table(["Player", "Cards", self.measure], rows, self.method)
