"""One round of betting, in fixed limit, pot limit or no limit."""

from dataclasses import dataclass, field

from kit.engine.dealer import Asking, Dealer
from kit.engine.decision import Decision
from kit.engine.rules import Rule, RuleSheet
from kit.engine.steps import StepKind
from kit.words import counted

BETTING = RuleSheet(
    "Betting",
    limits=Rule(
        "On your turn, check (pass), bet, call (match the bet), raise it or fold (give up).",
        ruling="Start with {stack:chips}.[if ante: Ante {ante:,}.]"
        "[if limit=fixed: Bet or raise by {bet_sizes}. Three raises a round is the most.]"
        "[if limit=pot: Bet or raise by at least {bet:,}, and by the pot at most.]"
        "[if limit=none: Bet or raise by at least {bet:,}, up to all that you have.]",
    ),
    last_in="If everyone else folds, you take the pot and needn't show. Any part of a bet that "
    "nobody matched comes back to you.",
    all_in="Short of chips? Go all-in: you play on, but can win from each player only as much as "
    "you put in. The rest makes side pots, each settled alone. Players who have acted may raise "
    "again only once all-ins add up to [if limit=fixed:half of ]a full raise.",
    odd_chips=Rule(
        ruling="When halves are uneven, high gets the extra chip. When players tie, extra chips "
        "go one each, starting on the dealer's left."
    ),
)
MOST_RAISES = 3
_SENTENCES = {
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
        to_call, sizes, totals = self.to_call(seat), self.sizes(seat), self.totals(seat)
        verb = "raise" if self.level else "bet"
        usual = [f"{verb} {size}" for size in self.usual_sizes(sizes, totals)]
        options = ["call" if to_call else "check", "fold", *usual]
        question = f"It costs {counted(to_call)} to stay in." if to_call else "Staying in is free."
        stakes = {"to_call": to_call, "sizes": sizes, "totals": totals}
        choice = yield from self.dealer.ask(
            seat, question, options, self.rule, kind="bet", **stakes
        )
        kind, chips = StepKind(choice.partition(" ")[0]), 0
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
        return self.to_call(seat) > 0 or (seat not in self.acted_at and self.opposed(seat, 0))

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

    def sizes(self, seat: int) -> range:
        """Every total that the seat may bet or raise to."""
        player = self.dealer.table.seats[seat]
        all_in = player.bet + player.chips
        reopened = seat not in self.acted_at or self.is_full(self.level - self.acted_at[seat])
        capped = self.limit == "fixed" and len(self.levels) > MOST_RAISES
        if all_in <= self.level or capped or not reopened or not self.opposed(seat, self.level):
            return range(0)
        least = self.level + self.full_raise
        most = least if self.limit == "fixed" else all_in
        if self.limit == "pot":
            most = max(least, self.level + self.pot_after_call(seat))
        return range(min(least, all_in), min(most, all_in) + 1)

    def totals(self, seat: int) -> dict[str, int]:
        """The totals that players have words for."""
        player, pot = self.dealer.table.seats[seat], self.pot_after_call(seat)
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

    def pot_after_call(self, seat: int) -> int:
        return self.dealer.table.pot + self.to_call(seat)

    def is_full(self, rise: int) -> bool:
        """Whether a rise in the level is enough to reopen the betting."""
        return rise * (2 if self.limit == "fixed" else 1) >= self.full_raise

    def lift(self, level: int) -> None:
        if self.is_full(level - max(self.levels, default=0)):
            self.levels.append(level)
        self.full_raise = max(self.full_raise, level - self.level)
        self.level = level
