"""Games in which the players declare high, low or pig."""

from collections.abc import Sequence
from typing import ClassVar

from kit.engine.betting import BETTING, HALVES, Claims, PokerGame, award_halves
from kit.engine.dealer import Asking, Dealer
from kit.engine.game import Game
from kit.engine.rules import EVERY_TABLE, Rule, RuleSheet, house_rule
from kit.engine.table import StepKind, Table
from kit.engine.verdict import Claim, Ledger, Verdict
from kit.engine.words import listed

DECLARING = RuleSheet(
    "Declaring",
    halves="Half the pot is for the highest hand and half for the lowest. You can win only the "
    "half that you declare.[if allows_pig: Say pig to try for both.]",
    sealed=Rule(
        ruling="[unless declare_in_turn:Choose in secret, and all show at once.]"
        "[if declare_in_turn:Declare aloud and in turn, starting on the dealer's left.]"
    ),
    pig=Rule(
        ruling="A pig must beat everyone else who wants the high half and everyone else who "
        "wants the low half. Then it takes the whole pot."
        "[unless pig_may_tie: Lose or tie either way, and it gets nothing.]"
        "[if pig_may_tie: It shares a half that it ties. Lose either way, and it gets nothing.]"
    ),
    failed_pig=Rule(
        ruling="[if allows_pig:Ignore failed pigs, and give each half to the best of the rest "
        "who declared it.] If nobody is left for a half, it goes with the other half."
        "[if allows_pig: If there are only failed pigs, they share the pot.]"
    ),
)


class Declaring(Game):
    """What a game needs for its players to declare high, low or pig, and split the pot."""

    sheet: ClassVar[RuleSheet]
    """Where its rule `totals` is, even if a subclass has other `rules`."""
    best_five_wins = False

    declare_in_turn: bool = house_rule(False, "Declare aloud, in turn")
    pig_may_tie: bool = house_rule(False, "A pig may tie")

    @property
    def splits_pot(self) -> bool:
        return True

    @property
    def allows_pig(self) -> bool:
        return True

    @property
    def declarations(self) -> tuple[str, ...]:
        return (*HALVES, "pig") if self.allows_pig else HALVES

    @property
    def idle_rules(self) -> tuple[Rule, ...]:
        return () if self.allows_pig else (DECLARING.pig,)

    def half_claim(self, table: Table, seat: int, half: str) -> Claim:
        """What a seat shows for the high half, or for the low."""
        raise NotImplementedError

    def counts(self, claim: Claim) -> bool:
        """Whether what a seat shows is good enough to win its half at all."""
        return True

    def declare(self, dealer: Dealer) -> Asking[None]:
        """Have everyone still in declare, in secret or in turn."""
        options = listed(self.declarations, "or")
        question = f"Will you go {options}?"
        questions = {
            seat: dealer.ask(seat, question, self.declarations, DECLARING.halves, kind="declare")
            for seat in dealer.table.live
        }
        if self.declare_in_turn:
            sentence = "Everyone still in says {options}, in turn."
            dealer.tell(DECLARING.sealed, sentence, kind=StepKind.ASK, options=options)
            for seat, asking in questions.items():
                half = yield from asking
                dealer.update(seat, declared=half)
                sentence = "{who} declares {half}."
                dealer.tell(
                    DECLARING.halves, sentence, seat, half, kind=StepKind.DECLARE, half=half
                )
            return
        sentence = "Everyone still in secretly chooses {options}."
        dealer.tell(DECLARING.sealed, sentence, kind=StepKind.ASK, options=options)
        halves = yield from dealer.sealed(questions)
        for seat, half in halves.items():
            dealer.update(seat, declared=half)
        said = listed(f"{dealer.table.name(seat)} {half}" for seat, half in halves.items())
        dealer.tell(DECLARING.sealed, "All show together: {said}.", kind=StepKind.REVEAL, said=said)

    def compare(self, table: Table) -> Verdict:
        return self.split_as_declared(Ledger(self, table), self.sheet.totals, HALVES)

    def split_as_declared(self, ledger: Ledger, shown_by: Rule, order: Sequence[str]) -> Verdict:
        """The half that comes first in the `order` gets an odd chip."""
        table = ledger.table
        claims: Claims = {half: {} for half in order}
        for seat in table.live:
            for half in HALVES:
                if table.seats[seat].declared in (half, "pig"):
                    claim = self.half_claim(table, seat, half)
                    ledger.show(shown_by, {seat: claim}, "{who} goes {half} with", half=half)
                    if self.counts(claim):
                        claims[half][seat] = claim
                    else:
                        sentence = "{who}'s {half} is not good enough to count."
                        ledger.note(shown_by, sentence, [seat], kind=StepKind.UNCLAIMED, half=half)

        pigs = [seat for seat in table.live if table.seats[seat].declared == "pig"]
        failed = [pig for pig in pigs if self.pig_fails(ledger, claims, pig)]
        left = {half: {s: c for s, c in claims[half].items() if s not in failed} for half in order}
        if failed == table.live:
            ledger.award(
                DECLARING.failed_pig, failed, table.pot, "the pot, as only failed pigs are left"
            )
        elif failed and not any(left.values()):
            ledger.award(
                DECLARING.failed_pig, [s for s in table.live if s not in failed], table.pot
            )
        else:
            for half in HALVES:
                if not left[half]:
                    sentence = "Nobody can win the {half} half."
                    ledger.note(DECLARING.failed_pig, sentence, kind=StepKind.UNCLAIMED, half=half)
            rule = DECLARING.failed_pig if failed else DECLARING.pig if pigs else DECLARING.halves
            award_halves(ledger, rule, left)
        return ledger.verdict()

    def pig_fails(self, ledger: Ledger, claims: Claims, pig: int) -> bool:
        """Whether anybody stops the pig, noting who."""
        for half in HALVES:
            if not (mine := claims[half].get(pig)):
                sentence = "{who}'s pig fails, with no {half} that counts."
                ledger.note(DECLARING.pig, sentence, [pig], kind=StepKind.PIG_FAILS, half=half)
                return True
            rivals = {seat: claim for seat, claim in claims[half].items() if seat != pig}
            if rivals:
                rival = max(rivals, key=lambda seat: rivals[seat].strength)
                lead = mine.strength - rivals[rival].strength
                if lead < 0 or (lead == 0 and not self.pig_may_tie):
                    sentence = "{who}'s pig fails: {rival} {verb} it for {half}, with {hand}."
                    name, theirs = ledger.table.name, rivals[rival]
                    ledger.note(
                        DECLARING.pig,
                        sentence,
                        [pig, rival],
                        mine,
                        theirs,
                        kind=StepKind.PIG_FAILS,
                        who=name(pig),
                        rival=name(rival),
                        half=half,
                        hand=theirs.title,
                        verb="beats" if lead else "ties",
                    )
                    return True
        return False


class DeclaringGame(Declaring, PokerGame):
    """A poker game with antes, in which the players declare."""

    shared_rules = (EVERY_TABLE, BETTING, DECLARING)
