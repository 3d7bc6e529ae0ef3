"""Betting rounds, side pots and split pots, and the games that are played with them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from kit.engine.choices import Decision
from kit.engine.dealer import Asking, Dealer, HandOver
from kit.engine.errors import RuleError, quoted
from kit.engine.game import Game
from kit.engine.reading import split_pair
from kit.engine.rules import (
    EVERY_TABLE,
    POKER_HANDS,
    Rule,
    RuleSheet,
    chips_between,
    house_rule,
)
from kit.engine.table import Spotlight, StepKind, Table, changed, read_kind
from kit.engine.verdict import Claim, Finding, Ledger, Verdict, split
from kit.engine.words import counted

BETTING = RuleSheet(
    "Betting",
    limits=Rule(
        "On your turn, check (pass), bet, call (match the bet), raise it or fold (give up).",
        ruling="Start with {stack:chips}.[if ante: Ante {ante:,}.]"
        "[if limit=fixed: Bet or raise by {bet_sizes}. Three raises a round is the most.]"
        "[if limit=pot: Bet or raise by at least {bet:,}, and by the pot at most.]"
        "[if limit=none: Bet or raise by at least {bet:,}, up to all that you have.]",
    ),
    last_in="If everyone else folds, you take the pot and don't have to show. Any part of a bet "
    "that nobody matched comes back to you.",
    all_in="Too few chips? Go all-in: you play on, but can win from each player only as much as "
    "you put in. The rest makes side pots, each settled alone. Players who have acted may raise "
    "again only once all-ins add up to [if limit=fixed:half of ]a full raise.",
    odd_chips=Rule(
        ruling="When halves are uneven, {first_half} gets the extra chip. When players tie, extra "
        "chips go one each, starting on the dealer's left."
    ),
)
MOST_RAISES = 3
BETS = (StepKind.BET, StepKind.RAISE)
STAYS = (StepKind.CHECK, StepKind.CALL, *BETS)
BETTING_TURNS = (StepKind.FOLD, *STAYS)
_SENTENCES: dict[str, str] = {
    StepKind.FOLD: "{who} folds.",
    StepKind.CHECK: "{who} checks.",
    StepKind.CALL: "{who} calls {chips:,}[if all_in: and is all-in].",
    StepKind.BET: "{who} bets {chips:,}[if all_in: and is all-in].",
    StepKind.RAISE: "{who} raises to {chips:,}[if all_in: and is all-in].",
}


def stake(dealer: Dealer, seat: int, chips: int, as_bet: bool = True) -> int:
    """Put a seat's chips in the pot, or all that it has, and say how many that was."""
    player = dealer.table.seats[seat]
    chips = min(chips, player.chips)
    dealer.collect(seat, chips)
    dealer.update(seat, staked=player.staked + chips, bet=player.bet + (chips if as_bet else 0))
    return chips


@dataclass
class BettingRound:
    """One round of betting as it goes: the price of staying in, and who may still raise."""

    dealer: Dealer
    limit: str
    full_raise: int
    """The least that a bet or a raise adds; in fixed limit also the most."""
    rule: Rule
    level: int = 0
    """The total that a player must reach to stay in."""
    levels: list[int] = field(default_factory=list)
    """The level after each bet or raise that counts towards the fixed limit's cap."""
    acted_at: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.levels += [self.level] if self.level else []  # a big blind is the opening bet

    def turn(self, seat: int) -> Asking[None]:
        """Ask a seat to act, and carry out what it does."""
        player = self.dealer.table.seats[seat]
        to_call = self.to_call(seat)
        pot = self.dealer.table.pot + to_call
        sizes, totals = self.sizes(seat, pot), self.totals(seat, pot)
        verb = "raise" if self.level else "bet"
        usual = [f"{verb} {size}" for size in self.usual_sizes(sizes, totals)]
        options = ["call" if to_call else "check", "fold", *usual]
        question = f"It costs {counted(to_call)} to stay in." if to_call else "Staying in is free."
        choice = yield from self.dealer.ask(
            seat, question, options, self.rule,
            kind="bet", to_call=to_call, sizes=sizes, totals=totals,
        )  # fmt: skip
        kind, chips = read_kind(choice.partition(" ")[0]), 0
        if choice == "fold":
            self.dealer.update(seat, status="folded")
        elif choice == "call":
            chips = stake(self.dealer, seat, to_call)
        elif choice != "check":
            chips = Decision.total(choice)
            stake(self.dealer, seat, chips - player.bet)
            self.lift(chips)
        self.acted_at[seat] = self.level
        all_in = not self.dealer.table.seats[seat].chips
        rule = BETTING.all_in if all_in else self.rule
        self.dealer.tell(
            rule, _SENTENCES[kind], seat, choice, kind=kind, chips=chips, all_in=all_in
        )

    def must_act(self, seat: int) -> bool:
        player = self.dealer.table.seats[seat]
        if player.status != "in" or not player.chips:
            return False
        if player.bet != self.level and self.to_call(seat) > 0:
            return True
        return seat not in self.acted_at and self.opposed(seat, 0)

    def to_call(self, seat: int) -> int:
        seats = self.dealer.table.seats
        if seats[seat].bet == self.level:
            return 0
        # A short big blind still sets the full price, unless nobody is left to play for the rest.
        level = self.level if self.opposed(seat, 0) else max(player.bet for player in seats)
        return min(level - seats[seat].bet, seats[seat].chips)

    def opposed(self, seat: int, level: int) -> bool:
        """Whether anyone else has chips with which to go above a level."""
        for other, player in enumerate(self.dealer.table.seats):
            has_more = player.chips and player.bet + player.chips > level
            if has_more and other != seat and player.status == "in":
                return True
        return False

    def sizes(self, seat: int, pot: int) -> range:
        """Every total that the seat may bet or raise to, given the pot once it has called."""
        player = self.dealer.table.seats[seat]
        all_in = player.bet + player.chips
        reopened = seat not in self.acted_at or self.is_full(self.level - self.acted_at[seat])
        capped = self.limit == "fixed" and len(self.levels) > MOST_RAISES
        if all_in <= self.level or capped or not reopened or not self.opposed(seat, self.level):
            return range(0)
        least = self.level + self.full_raise
        most = least if self.limit == "fixed" else all_in
        if self.limit == "pot":
            most = max(least, self.level + pot)
        return range(min(least, all_in), min(most, all_in) + 1)

    def totals(self, seat: int, pot: int) -> dict[str, int]:
        """The totals that players have words for."""
        player = self.dealer.table.seats[seat]
        return {
            "call": self.level,
            "half pot": self.level + pot // 2,
            "pot": self.level + pot,
            "all in": player.bet + player.chips,
        }

    def usual_sizes(self, sizes: range, totals: dict[str, int]) -> list[int]:
        """The least, half the pot, the pot, and the most."""
        if len(sizes) < 2:
            return list(sizes)
        usual = {sizes.start, totals["half pot"], totals["pot"], sizes.stop - 1}
        return sorted(filter(sizes.__contains__, usual))

    def is_full(self, rise: int) -> bool:
        """Whether a rise in the level is enough to reopen the betting."""
        return rise * (2 if self.limit == "fixed" else 1) >= self.full_raise

    def lift(self, level: int) -> None:
        if self.is_full(level - max(self.levels, default=0)):
            self.levels.append(level)
        self.full_raise = max(self.full_raise, level - self.level)
        self.level = level


# The main pot and the side pots

ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
RETURNED = "{who} takes back {chips:chips} that nobody matched."
HOLDS = (
    "The main pot holds {chips:chips}, and anyone still in can win it.",
    "The {name} holds {chips:chips}, and only {names} can win it.",
)


class Pot(NamedTuple):
    """The main pot, or one side pot."""

    chips: int
    contenders: tuple[int, ...]
    depth: int
    """The most that any one player has in this pot."""


def pots(table: Table) -> list[Pot]:
    """The main pot, then a side pot above each all-in."""
    stakes = [seat.staked for seat in table.seats]
    layers, floor = [], 0
    for ceiling in sorted({stakes[seat] for seat in table.live}):
        chips = sum(max(min(stake, ceiling) - floor, 0) for stake in stakes)
        contenders = tuple(seat for seat in table.live if stakes[seat] >= ceiling)
        layers.append(Pot(chips, contenders, ceiling - floor))
        floor = ceiling
    # Chips that no stake accounts for, such as a fee in somebody's own game, join the main pot.
    loose = table.pot - sum(pot.chips for pot in layers)
    return [layers[0]._replace(chips=layers[0].chips + loose), *layers[1:]]


def pot_name(number: int) -> str:
    """Counting from 0, which is the main pot."""
    names = ["main pot", "side pot", *(f"{nth} side pot" for nth in ORDINALS)]
    return names[number] if number < len(names) else f"side pot number {number}"


def pots_won(dealer: Dealer) -> list[Verdict]:
    """The verdicts on this hand's earlier pots, if some players have played on after one."""
    table = dealer.table
    if all(seat.status != "done" for seat in table.seats):
        return []
    return [
        verdict for verdict in dealer.verdicts if verdict.table.hand_number == table.hand_number
    ]


def uncalled(table: Table) -> tuple[int, int]:
    """The seat with the highest stake, and the part of it that nobody matched."""
    seats = table.seats
    *_, (second, _), (most, top) = sorted([(seat.staked, n) for n, seat in enumerate(seats)])
    return top, most - second


def return_uncalled(dealer: Dealer) -> None:
    """Give back the part of the highest stake that nobody matched."""
    top, extra = uncalled(dealer.table)
    if extra:
        player = dealer.table.seats[top]
        dealer.collect(top, -extra)
        dealer.update(top, staked=player.staked - extra, bet=max(player.bet - extra, 0))
        dealer.tell(BETTING.last_in, RETURNED, top, kind=StepKind.RETURN, chips=extra)


def take_pot(dealer: Dealer, pot: Pot, name: str) -> Table:
    """Set the lowest pot aside, and return the table on which to settle it."""
    table = dealer.table
    for seat, player in enumerate(table.seats):
        dealer.update(seat, staked=max(player.staked - pot.depth, 0), bet=0)
    if name:
        sentence, names = HOLDS[name != "main pot"], table.names(pot.contenders)
        light = Spotlight(() if table.hand_number else pot.contenders)  # for a referee's reader
        facts: dict[str, Any] = {"name": name, "chips": pot.chips, "names": names}
        dealer.tell(BETTING.all_in, sentence, light=light, kind=StepKind.POT, **facts)
    return table.among(pot.contenders)._replace(pot=pot.chips)


def as_one_verdict(dealer: Dealer, table: Table) -> Verdict:
    """All that a dealer has said in settling a table's pots. A share is of the pots together."""
    ledger = Ledger(dealer.game, table)
    reasons = (reason for verdict in dealer.verdicts for reason in verdict.reasons)
    for step in dealer.steps:
        returned = (uncalled(table),) if step.kind == StepKind.RETURN else ()
        told = Finding(step.rule, step.kind, step.template, step.facts, step.spotlight, returned)
        ledger.reasons.append(next(reasons) if step.is_verdict else told)
    total = table.pot - uncalled(table)[1]
    for verdict in dealer.verdicts:
        weight = Fraction(verdict.table.pot, total) if total else 1
        for seat, share in enumerate(verdict.shares):
            ledger.shares[seat] = ledger.shares.get(seat, 0) + weight * share
    return ledger.verdict()


def one_of_several(verdict: Verdict, name: str, earlier: Sequence[Verdict]) -> Verdict:
    """The verdict with its pot named, and with no hand read out for a second time."""
    told = [_hand_in(reason) for before in earlier for reason in before.reasons if _hand_in(reason)]
    reasons = (_again(reason) if _hand_in(reason) in told else reason for reason in verdict.reasons)
    return replace(verdict, reasons=tuple(_naming(reason, name) for reason in reasons))


def _hand_in(reason: Finding) -> object:
    reads_a_hand = reason.kind in (StepKind.CLAIM, StepKind.LOW)
    return reads_a_hand and (reason.kind, reason.spotlight, reason.facts.get("half"))


def _again(reason: Finding) -> Finding:
    """It has to stay a step, because a link to a moment counts the steps."""
    what = "low" if reason.kind == StepKind.LOW else "[if half:{half} ]hand"
    template = f"The same {what} counts for {{who}}."
    return replace(reason, template=template, facts={**reason.facts, "again": True})


def _naming(reason: Finding, name: str) -> Finding:
    facts = {**reason.facts, "pot_name": name}
    if "prize" in facts:
        facts["prize"] = f"the {name}" if facts.get("whole") else f"{facts['prize']} of the {name}"
    return replace(reason, facts=facts)


HALVES = ("high", "low")

Claims = dict[str, dict[int, Claim]]
"""For each half, what its contenders show."""


def award_halves(ledger: Ledger, rule: Rule, claims: Claims) -> None:
    """Give each half to its best claim, or the whole pot if only one half has any.

    The first half gets an odd chip. If neither has a claim, everyone still in shares the pot.
    """
    halves, table = [half for half in claims if claims[half]], ledger.table
    if not halves:
        ledger.award(rule, table.live, table.pot)
        return
    if len(halves) == 2 and table.pot % 2:
        sentence = "The {pot_name} is odd, so the {first} half gets the extra chip."
        odd_chips = BETTING.odd_chips if ledger.game.has_side_pots else rule
        ledger.note(odd_chips, sentence, kind=StepKind.ODD_CHIP, first=halves[0])
    for half, chips in zip(halves, split(table.pot, len(halves)), strict=True):
        prize = f"the {half} half" if len(halves) == 2 else "the whole pot"
        ledger.contest(rule, claims[half], chips, prize, Fraction(1, len(halves)))
        ledger.reasons[-1] = replace(ledger.reasons[-1], half=half)


# Games with betting


class BettingGame(Game):
    """A game played from stacks, with betting rounds and side pots."""

    shared_rules: ClassVar[tuple[RuleSheet, ...]] = (EVERY_TABLE, POKER_HANDS, BETTING)
    unopposed_rule: ClassVar[Rule] = BETTING.last_in
    has_side_pots = True

    stack: int = house_rule(100, "Starting chips", (10, 20, 50, 100, 200), chips_between(1))
    limit: str = house_rule("fixed", "Betting limit", ("fixed", "pot", "none"))

    @property
    def starting_chips(self) -> int:
        return self.stack

    @property
    def first_half(self) -> str:
        """The half of a split pot that gets an odd chip."""
        return "high"

    def plays_on(self, dealer: Dealer, deals: int | None) -> bool:
        """Whoever runs out of chips sits out, for as long as the rest can fill a table."""
        if not super().plays_on(dealer, deals):
            return False
        for seat in dealer.table.order:
            if not dealer.table.seats[seat].chips:
                dealer.update(seat, status="out")
                sentence = "{who} has no chips left, and sits out."
                dealer.tell(EVERY_TABLE.chips, sentence, seat, kind=StepKind.OUT)
        if len(dealer.table.order) not in self.table_sizes:
            sentence = "The players with chips can't make up a table, so the evening ends."
            dealer.tell(EVERY_TABLE.chips, sentence, kind=StepKind.END)
        return len(dealer.table.order) in self.table_sizes

    def run_betting(self, betting: BettingRound, first: int | None = None) -> Asking[None]:
        """Go round from `first` until everyone has folded, matched the bet or run out."""
        dealer = betting.dealer
        order = dealer.table.order
        place = 0 if first is None else order.index(first)
        while not self.uncontested(dealer.table):
            seat = next(filter(betting.must_act, order[place:] + order[:place]), None)
            if seat is None:
                break
            yield from betting.turn(seat)
            place = order.index(seat) + 1
        return_uncalled(dealer)
        seats = [changed(seat, {"bet": 0, "said": ""}) for seat in dealer.table.seats]
        dealer.table = dealer.table.with_seats(tuple(seats))
        self.end_if_uncontested(dealer)

    def uncontested(self, table: Table) -> bool:
        return len(table.live) == 1

    def end_if_uncontested(self, dealer: Dealer) -> None:
        if self.uncontested(dealer.table):
            return_uncalled(dealer)
            self.settle_pots(dealer)
            raise HandOver

    def showdown(self, dealer: Dealer, rule: Rule = POKER_HANDS.order) -> None:
        """Turn up the hands that are still in, and settle every pot."""
        dealer.show_down(rule)
        self.settle_pots(dealer)

    def settle_pots(self, dealer: Dealer, reach: Collection[int] = ()) -> None:
        """Settle each pot by itself: all of them, or those that a seat in `reach` is in."""
        settle = self.settle if dealer.table.hand_number else self.rule_on  # if dealt elsewhere
        layers = pots(dealer.table)
        won = pots_won(dealer)
        for pot in layers:
            if not reach or set(reach).intersection(pot.contenders):
                name = pot_name(len(won))
                verdict = settle(take_pot(dealer, pot, name if layers[1:] else ""))
                won.append(one_of_several(verdict, name, won) if won or layers[1:] else verdict)
                dealer.carry_out(won[-1])

    def settle(self, table: Table) -> Verdict:
        if not self.uncontested(table):
            return self.compare(table)
        ledger = Ledger(self, table)
        ledger.award(self.unopposed_rule, table.live, table.pot, "the pot unopposed")
        return ledger.verdict()

    def verdict_on(self, table: Table) -> Verdict:
        """If the stakes are known, a dealer settles the pots as in play, and all is read out."""
        if not any(seat.staked for seat in table.seats):
            return self.rule_on(table)
        dealer = Dealer(self, table.seats, 0, ())
        dealer.table = table._replace(hand_number=0)
        return_uncalled(dealer)
        self.settle_pots(dealer)
        return as_one_verdict(dealer, table)

    def compare(self, table: Table) -> Verdict:
        """Score a pot that several players want."""
        return super().settle(table)


class PokerGame(BettingGame):
    """A betting game that starts with antes. Build your own game on this.

    >>> class Showdown(kit.PokerGame):
    ...     rules = kit.RuleSheet("Showdown", deal="Everyone gets five cards, and bets once.")
    ...     hand_size = 5
    ...     def hand(self, dealer):
    ...         self.antes(dealer)
    ...         dealer.deal(5)
    ...         yield from self.betting_round(dealer)
    ...         self.showdown(dealer)
    >>> Showdown(limit="pot").start(players=3).decision.options
    ('check', 'fold', 'bet 2', 'bet 3')
    """

    ante: int = house_rule(1, "Ante", (1, 2, 5), chips_between(0))
    bet: int = house_rule(2, "Smallest bet", (1, 2, 5, 10), chips_between(1))

    @property
    def bet_sizes(self) -> str:
        """In words, for the rule on fixed limit."""
        return f"{self.bet:,}"

    def antes(self, dealer: Dealer, rule: Rule = BETTING.limits) -> None:
        """Take the ante from everyone, or all that a short stack has."""
        seats = dealer.table.seats
        short = [seat for seat in dealer.table.live if seats[seat].chips <= self.ante]
        for seat in short:
            paid = stake(dealer, seat, self.ante, as_bet=False)
            sentence = "{who} antes {chips:chips} and is all-in."
            dealer.tell(BETTING.all_in, sentence, seat, kind=StepKind.ANTE, chips=paid)
        if rest := [seat for seat in dealer.table.live if seat not in short]:
            for seat in rest:
                stake(dealer, seat, self.ante, as_bet=False)
            sentence = "Everyone[if short: else] antes {ante:chips} to start the pot."
            sentence = sentence if self.ante else "This table has no ante."
            dealer.tell(rule, sentence, kind=StepKind.ANTE, short=len(short))
        return_uncalled(dealer)

    def betting_round(
        self, dealer: Dealer, rule: Rule = BETTING.limits, first: int | None = None
    ) -> Asking[None]:
        """A round that opens with `first`, or else on the dealer's left."""
        yield from self.run_betting(BettingRound(dealer, self.limit, self.bet, rule), first)


BLINDS = (
    "There is no ante. The two players after the dealer make forced bets of {small_blind:,} "
    "and {bet:,}: the small and the big blind. With two players, the dealer pays the small blind, "
    "and goes first in the first round and last in the others."
)


def _read_blinds(name: str, value: object) -> tuple[int, int]:
    pair = split_pair(value) if isinstance(value, str) else value
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise RuleError(
            f"{name} must be a small and a big blind, like (1, 2), not {quoted(value)}."
        )
    small = chips_between(1)(f"The small one of the {name}", pair[0])
    return small, chips_between(small)(f"The big one of the {name}", pair[1])


class BlindsGame(BettingGame):
    """A betting game that starts with blinds, as hold'em does."""

    sheet: ClassVar[RuleSheet]
    """Where its rule `blinds` is, even if a subclass has other `rules`."""

    blinds: tuple[int, int] = house_rule((1, 2), "Blinds", [(1, 2), (2, 5), (5, 10)], _read_blinds)

    @property
    def small_blind(self) -> int:
        return self.blinds[0]

    @property
    def bet(self) -> int:
        """The big blind, which is the smallest bet."""
        return self.blinds[1]

    def bet_after(self, rounds: int) -> int:
        """The smallest bet once so many rounds are over."""
        return 2 * self.bet if self.limit == "fixed" and rounds > 1 else self.bet

    def openers(self, table: Table) -> list[int]:
        """Who posts the small blind, who posts the big one, and who speaks first."""
        order = table.order
        return [order[1], order[0], order[1]] if len(order) == 2 else order[:3]

    def post_blinds(self, dealer: Dealer, posters: list[int]) -> None:
        sentence = "{who} posts {chips:chips} as the {size} blind[if all_in: and is all-in]."
        for seat, size, blind in zip(posters, ("small", "big"), self.blinds, strict=True):
            chips, all_in = stake(dealer, seat, blind), not dealer.table.seats[seat].chips
            dealer.tell(
                self.sheet.blinds, sentence, seat, f"{size} blind", kind=StepKind.BLIND,
                chips=chips, size=size, all_in=all_in,
            )  # fmt: skip

    def betting_round(
        self, dealer: Dealer, rule: Rule, first: int | None = None, after: int = 0
    ) -> Asking[None]:
        """The round that comes `after` so many. In the first, the big blind is the bet to call."""
        if not after and first is None:
            first = self.openers(dealer.table)[-1]
        level = 0 if after else self.bet
        betting = BettingRound(dealer, self.limit, self.bet_after(after), rule, level)
        yield from self.run_betting(betting, first)
