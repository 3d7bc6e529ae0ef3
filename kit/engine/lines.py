"""Games in which a hand is a player's own cards with one line of the board, high or hi-lo."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, cast

from kit.engine.betting import BettingGame
from kit.engine.cards import Pile, known
from kit.engine.declaring import award_halves
from kit.engine.hands import FiveCards, Hand, Low, best_of, values
from kit.engine.rules import ABOUT_LOWS, ABOUT_WILDS, Rule, RuleSheet
from kit.engine.table import Notes, StepKind, Table
from kit.engine.verdict import Claim, Ledger, Verdict


class LineGame(BettingGame):
    """A betting game in which a hand is made with one of the layout's lines, such as a row."""

    sheet: ClassVar[RuleSheet]
    """Where its rules `hands`, `wild` and `hi_lo` are, even if a subclass has other `rules`."""
    best_five_wins = False
    # Not yet house rules, so that each game can offer them in its own order, or not at all.
    hi_lo = False
    low_qualifier = cast(int | None, None)

    @property
    def has_wilds(self) -> bool:
        return False

    @property
    def splits_pot(self) -> bool:
        return self.hi_lo

    def fives(self, own: Pile, line: Pile) -> Iterable[Pile]:
        """The sets of five that a player may make with a line."""
        raise NotImplementedError

    def wild_on(self, table: Table) -> int | None:
        """The rank that is known to be wild."""
        return None

    def turned_lines(self, table: Table) -> dict[str, Sequence[int]]:
        up = {place for place, card in enumerate(table.board) if card in table.face_up}
        return {name: places for name, places in self.layout.lines.items() if up.issuperset(places)}

    def choices(self, table: Table, seat: int) -> dict[str, list[Pile]]:
        """The sets of five that a seat can make with each line that is face up."""
        own = table.cards(seat)
        return {
            name: [*self.fives(own, known([table.board[place] for place in places]))]
            for name, places in self.turned_lines(table).items()
        }

    def claims(self, table: Table, seat: int, kind: type[FiveCards] = Hand) -> dict[str, Claim]:
        """The seat's best hand with each line that is face up."""
        choices, wild = self.choices(table, seat), self.wild_on(table)
        return {line: Claim.of(best_of(kind, fives, wild), line) for line, fives in choices.items()}

    def claim(self, table: Table, seat: int, kind: type[FiveCards] = Hand) -> Claim:
        choices, wild = self.choices(table, seat), self.wild_on(table)
        fives = [five for some in choices.values() for five in some]
        worths = values(kind, fives, wild)
        best = fives[worths.index(max(worths))]
        line = next(line for line, some in choices.items() if best in some)
        return Claim.of(best_of(kind, [best], wild), line)

    def lows(self, table: Table, seats: Iterable[int]) -> dict[int, Claim]:
        """The lows that count."""
        lows = {seat: self.claim(table, seat, Low) for seat in seats if self.hi_lo}
        return {seat: low for seat, low in lows.items() if self.qualifies(low.hand)}

    def qualifies(self, low: FiveCards | None) -> bool:
        return isinstance(low, Low) and low.qualifies(self.low_qualifier)

    def compare(self, table: Table) -> Verdict:
        ledger, rules = Ledger(self, table), self.sheet
        highs = {seat: self.claim(table, seat) for seat in table.live}
        ledger.show(rules.hands, highs)
        if not self.hi_lo:
            ledger.contest(rules.hands, highs, table.pot)
            return ledger.verdict()
        lows = self.lows(table, table.live)
        ledger.show(rules.hi_lo, lows, "{who} also has", kind=StepKind.LOW)
        if not lows:
            sentence, bar = "Nobody has a low of {bar} or better.", self.low_qualifier or 0
            ledger.note(rules.hi_lo, sentence, kind=StepKind.UNCLAIMED, half="low", bar=bar)
        award_halves(ledger, rules.hi_lo, {"high": highs, "low": lows})
        return ledger.verdict()

    @property
    def idle_rules(self) -> tuple[Rule, ...]:
        about_wilds = () if self.has_wilds else (*ABOUT_WILDS, self.sheet.wild)
        return about_wilds + (() if self.hi_lo else (*ABOUT_LOWS, self.sheet.hi_lo))

    def notes(self, table: Table) -> Notes:
        wilds = {card: "wild" for card in known(table.slots) if card.rank == self.wild_on(table)}
        seen = [seat for seat in table.live if len(table.cards(seat)) == self.hand_size]
        seen = seen if self.turned_lines(table) else []
        captions = {seat: self.claim(table, seat).title for seat in seen}
        for seat, low in self.lows(table, seen).items():
            captions[seat] = f"{low.title} · {captions[seat]}"
        return Notes(wilds, captions)
