"""A recipe as a game: its steps played in order, and its showdown."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import TYPE_CHECKING, Any, ClassVar

from kit.engine.betting import BlindsGame, PokerGame
from kit.engine.cards import DECK, Card, Pile, known, rank_label, ranks_and_cards, shuffled
from kit.engine.dealer import Asking, Dealer, HandOver
from kit.engine.declaring import Declaring
from kit.engine.errors import TableError, quoted
from kit.engine.hands import Hand, Low, any_mix, best_of
from kit.engine.matching import MatchingGame
from kit.engine.recipes import PARTING, Face, Recipe, RecipeStep, Verb
from kit.engine.rules import POKER_HANDS, Rule
from kit.engine.scoring import Half, ScoredGame, WildRule
from kit.engine.table import Layout, Notes, Seat, Spotlight, StepKind, Table
from kit.engine.verdict import Claim, Ledger, Verdict
from kit.engine.words import counted, counted_in_words, listed
from kit.games.recipes.sheet import RULING, only_low_wins


class RecipeGame(ScoredGame):
    """What every game that is made from a recipe has. `kit.recipe` makes a class for each."""

    recipe: ClassVar[str]
    """Its text."""
    plan: ClassVar[Recipe]
    step_rules: ClassVar[tuple[Rule, ...]]
    """The rule for each of the plan's steps."""
    rebuild: ClassVar[Callable[[str, dict[str, Any]], "RecipeGame"]]
    """From a text and house rules, since pickle can't find the class by its name."""

    @property
    def hand_size(self) -> int:
        return self.plan.held

    @property
    def cards_dealt(self) -> int:
        return self.plan.dealt

    @property
    def layout(self) -> Layout:
        return self.plan.layout

    @property
    def wild_rule(self) -> WildRule:
        return self.plan.wild

    @property
    def halves(self) -> tuple[Half, ...]:
        return self.plan.halves

    # The author's words, which fill blanks in the rules

    @property
    def line_names(self) -> str:
        return listed(f"the {name}" for name in self.layout.lines)

    @property
    def noted(self) -> str:
        return self.plan.note.partition(RULING)[0].strip()

    @property
    def noted_ruling(self) -> str:
        return self.plan.note.partition(RULING)[2]

    # What depends on how the pot is made

    def start_pot(self, dealer: Dealer) -> None:
        raise NotImplementedError

    def bet_round(self, dealer: Dealer, rule: Rule, first: int | None, after: int) -> Asking[None]:
        raise NotImplementedError

    if TYPE_CHECKING:

        def declare(self, dealer: Dealer) -> Asking[None]: ...
        def end_if_uncontested(self, dealer: Dealer) -> None: ...
        def showdown(self, dealer: Dealer, rule: Rule = ...) -> None: ...

    # A hand

    def hand(self, dealer: Dealer) -> Asking[None]:
        self.start_pot(dealer)
        for stage, (step, rule) in enumerate(zip(self.plan.steps, self.step_rules, strict=True), 1):
            dealer.change(stage=stage)
            yield from self.take_step(dealer, step, rule)
        if face_down := [
            card for card in known(dealer.table.board) if card not in dealer.table.face_up
        ]:
            self.turn(dealer, face_down, self.sheet.hands)
        self.showdown(dealer, self.sheet.hands)

    def take_step(self, dealer: Dealer, step: RecipeStep, rule: Rule) -> Asking[None]:
        hole_only = self.plan.goes_by_faces
        match step.verb:
            case Verb.DEAL:
                self.deal(dealer, step, rule)
            case Verb.LAY:
                self.lay(dealer, step, rule)
            case Verb.TURN:
                self.turn(dealer, known(dealer.table.board[at] for at in step.places), rule)
            case Verb.BET:
                first = self.showing_opens(dealer, rule) if step.way == "showing" else None
                earlier = self.plan.steps[: dealer.table.stage - 1]
                after = sum(other.verb == Verb.BET for other in earlier)
                yield from self.bet_round(dealer, rule, first, after)
            case Verb.DRAW:
                yield from dealer.draw_round(step.count, rule, hole_only)
            case Verb.DISCARD:
                yield from dealer.discard_round(step.count, rule, hole_only)
            case Verb.PASS:
                yield from dealer.pass_round(step.count, step.way, rule, hole_only)
            case Verb.ROLL:
                yield from dealer.roll_round(step.count, rule)
            case Verb.DECLARE if step.declares_halves:
                yield from self.declare(dealer)
            case Verb.DECLARE:
                yield from dealer.in_or_out(rule)
                self.end_if_uncontested(dealer)

    def deal(self, dealer: Dealer, step: RecipeStep, rule: Rule) -> None:
        before = dealer.table
        dealer.restock(step.count * len(before.live), rule)
        cards = dealer.deal(step.count, face_up=step.up)
        dealer.tell(
            rule, "Everyone[if fewer: still in] gets {cards} face {face}.",
            light=cards if step.up else (), kind=StepKind.DEAL,
            cards=counted_in_words(step.count, "card"), face="up" if step.up else "down",
            fewer=before.live != before.order,
        )  # fmt: skip
        if step.up:
            for rank in self.wild_rule.after:
                self.tell_of_follower(dealer, rank, before)
            for place, card in enumerate(cards):
                if card.rank == self.plan.extra:
                    self.deal_extra(dealer, before.live[place % len(before.live)], card)

    def tell_of_follower(self, dealer: Dealer, leader: int, before: Table) -> None:
        old, new = (self.wild_rule.follower(table, leader) for table in (before, dealer.table))
        last, rule, kind = dealer.table.dealt_up[-1], self.sheet.wild, StepKind.WILD
        if new and new != old:
            sentence = "{card} came after the last {leader:rank}, so now {rank:ranks} are wild."
            dealer.tell(
                rule, sentence, light=[new], kind=kind, card=new, leader=leader, rank=new.rank
            )
        elif last.rank == leader:
            sentence = "No card has come after {card}, so it makes nothing wild[if more: yet]."
            more = any(s.up and s.verb == Verb.DEAL for s in self.plan.steps[dealer.table.stage :])
            dealer.tell(
                rule, sentence, light=[last], kind=kind, card=last, leader=leader, more=more
            )

    def deal_extra(self, dealer: Dealer, seat: int, card: Card) -> None:
        dealer.restock(1, self.sheet.extra)
        dealer.give(seat, [extra := dealer.draw()])
        sentence = "{who} was dealt {card} face up, and so gets another card face down[: {extra}]."
        light = Spotlight((seat,), (card, extra))
        dealer.tell(
            self.sheet.extra, sentence, seat, "", light, StepKind.EXTRA, card=card, extra=extra
        )

    def lay(self, dealer: Dealer, step: RecipeStep, rule: Rule) -> None:
        dealer.restock(step.count, rule)
        cards = dealer.lay(step.count, face_up=step.up)
        dealer.tell(
            rule, "The dealer lays {shared} face [if up:up: {cards}][unless up:down].",
            light=cards if step.up else (), kind=StepKind.LAY,
            shared=counted_in_words(step.count, "shared card"), up=step.up, cards=cards,
        )  # fmt: skip
        self.tell_of_shared_wild(dealer, cards if step.up else ())

    def turn(self, dealer: Dealer, cards: Sequence[Card], rule: Rule) -> None:
        dealer.turn_up(cards)
        sentence = "The dealer turns up {cards}."
        dealer.tell(rule, sentence, light=cards, kind=StepKind.TURN, cards=list(cards))
        self.tell_of_shared_wild(dealer, cards)

    def tell_of_shared_wild(self, dealer: Dealer, turned: Sequence[Card]) -> None:
        for card in turned:
            if dealer.table.board.index(card) == self.wild_rule.shared:
                sentence = "{card} makes all the {rank:ranks} wild."
                rule = self.sheet.wild
                dealer.tell(
                    rule, sentence, light=[card], kind=StepKind.WILD, card=card, rank=card.rank
                )

    def showing(self, table: Table, seat: int) -> Claim | None:
        """The hand that a seat's face-up cards make, with the wilds that everyone knows of."""
        if not (cards := [card for card in table.cards(seat) if card in table.exposed]):
            return None
        kind = Low if only_low_wins(self.plan) else Hand
        return Claim.of(best_of(kind, any_mix(cards), self.wild_cards(table)))

    def best_showing(self, table: Table) -> int:
        hands = {seat: self.showing(table, seat) for seat in table.live}
        return max(hands, key=lambda seat: hand.strength if (hand := hands[seat]) else 0)

    def showing_opens(self, dealer: Dealer, rule: Rule) -> int:
        table, opener = dealer.table, self.best_showing(dealer.table)
        hand = self.showing(table, opener)
        if hand and sum(table.seats[seat].chips > 0 for seat in table.live) > 1:
            sentence = "The betting starts from {who}, who shows the {best} hand: {hand}."
            dealer.tell(
                rule, sentence, opener, "", Spotlight((opener,), hand.cards), StepKind.OPENER,
                best="lowest" if only_low_wins(self.plan) else "best", hand=hand.title,
            )  # fmt: skip
        return opener

    def notes(self, table: Table) -> Notes:
        ranks, singles = ranks_and_cards(self.wild_cards(table))
        signs = [*map(rank_label, ranks), *(card.label for card in singles)]
        return replace(super().notes(table), wild=" ".join(signs))

    def caption(self, table: Table, seat: int) -> str:
        hand = self.showing(table, seat) if None in table.seats[seat].cards else None
        return f"showing {hand.title}" if hand else super().caption(table, seat)

    # Cards that are chosen beforehand, and tables that were dealt elsewhere

    def stacked_for(self, hands: Sequence[Pile], rest: Pile) -> list[Card]:
        """It holds if nobody folds or draws before the last deal."""
        laps, spare = zip(*hands, strict=True), set(DECK).difference(*hands, rest)
        others, deck, to_deal = chain(rest, shuffled(spare, 0, 0)), list[Card](), self.plan.dealt
        for step in self.plan.steps:
            if step.verb == Verb.DEAL:
                cards = list(chain(*islice(laps, step.count)))
                to_deal -= step.count
                extras = sum(card.rank == self.plan.extra for card in cards) if step.up else 0
                deck += [*cards, *islice(others, extras if to_deal else 0)]
            elif step.verb == Verb.LAY and to_deal:
                deck += islice(others, step.count)
        return deck + [card for card in rest if card not in deck]

    def check_hand(self, seat: Seat, is_shown: bool = True) -> None:
        """A hand that ended early may have only some cards, and any hand some extra ones."""
        plan, size = self.plan, len(seat.cards)
        if not is_shown and size <= plan.dealt + plan.most_extras:
            return
        if plan.extra is None:
            super().check_hand(seat)
            return
        least = most = len(plan.faces(seat.cards)) if size <= plan.held else plan.held
        if plan.having(*PARTING):
            most += plan.most_extras
        elif size > plan.held:
            lying = zip(seat.cards, plan.faces(seat.cards), strict=False)
            ups = [card for card, face in lying if face == Face.UP]
            least += sum(card.rank == plan.extra for card in known(ups))
            most = least + ups.count(None)
        if not least <= size <= most:
            raise TableError(
                f"{quoted(seat.name)} should have {counted(least, 'card')}, not {size}. "
                f"{self.worded(self.sheet.extra).tradition} Give them in the order that they came, "
                "and write ?? for a card that is unknown."
            )

    def as_dealt(self, table: Table) -> Table:
        """Each hand is in the order that its cards came, which says which were face up."""
        ups = [known(self._lying(table, seat, Face.UP)) for seat in table.order]
        rolled = (known(self._lying(table, seat, Face.ROLLED)) for seat in table.order)
        return table._replace(
            exposed=tuple(chain(*ups, *rolled)),
            dealt_up=known(chain(*zip_longest(*ups))),
            stage=len(self.plan.steps),
        )

    def _lying(self, table: Table, seat: int, way: Face) -> Iterator[Card | None]:
        cards = table.seats[seat].cards
        return (c for c, face in zip(cards, self.plan.faces(cards), strict=False) if face == way)

    def missing(self, table: Table) -> str:
        if (unknown := super().missing(table)) or self.uncontested(table):
            return unknown
        for seat in table.order if self.wild_rule.after and not table.hand_number else ():
            ups = list(self._lying(table, seat, Face.UP))
            if None in ups[: max(len(known(ups)), self.surely_dealt_up)]:
                return f"the face-up cards of {table.name(seat)}, which may change what is wild"
        return ""

    @cached_property
    def surely_dealt_up(self) -> int:
        """How many face-up cards a player gets before their first chance to fold."""
        steps = self.plan.steps
        folds = (
            at for at, step in enumerate(steps) if step.verb == Verb.BET or step.way == "in-out"
        )
        return self.plan.faces(stage=next(folds, None)).count(Face.UP)

    @cached_property
    def _in_words(self) -> str:
        rules = (f", {name}={value!r}" for name, value in self.changed_rules.items())
        return f"recipe({self.slug!r}{''.join(rules)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).rebuild, (self.recipe, self.changed_rules)


class AnteRecipe(RecipeGame, PokerGame):
    """A recipe that starts with antes."""

    def start_pot(self, dealer: Dealer) -> None:
        self.antes(dealer, self.sheet.ante)

    def bet_round(self, dealer: Dealer, rule: Rule, first: int | None, after: int) -> Asking[None]:
        return self.betting_round(dealer, rule, first)


class BlindsRecipe(RecipeGame, BlindsGame):
    """A recipe that starts with blinds."""

    @property
    def bet_sizes(self) -> str:
        if len(self.plan.having(Verb.BET)) < 3:
            return f"{self.bet:,}"
        return f"{self.bet:,} in the first two rounds, and {self.bet_after(2):,} after that"

    def start_pot(self, dealer: Dealer) -> None:
        self.post_blinds(dealer, self.openers(dealer.table)[:2])

    def bet_round(self, dealer: Dealer, rule: Rule, first: int | None, after: int) -> Asking[None]:
        return self.betting_round(dealer, rule, first, after)


class MatchingRecipe(RecipeGame, MatchingGame):
    """A recipe in which the losers match the pot."""

    all_may_fold = True

    def start_pot(self, dealer: Dealer) -> None:
        self.ante_unless_carried(dealer, self.sheet.ante)

    def uncontested(self, table: Table) -> bool:
        return len(table.live) < 2

    def end_if_uncontested(self, dealer: Dealer) -> None:
        if self.uncontested(dealer.table):
            dealer.carry_out(self.settle(dealer.table))
            raise HandOver

    def showdown(self, dealer: Dealer, rule: Rule = POKER_HANDS.order) -> None:
        dealer.show_down(rule)
        dealer.carry_out(self.settle(dealer.table))

    def settle(self, table: Table) -> Verdict:
        if self.uncontested(table):
            return self.unopposed(Ledger(self, table))
        shown = self.compare(table)
        ledger = Ledger(self, table, list(shown.reasons), dict(enumerate(shown.shares)))
        winners = [seat for seat in table.live if shown.shares[seat]]
        losers = [seat for seat in table.live if seat not in winners]
        if table.final and losers:
            payment, rule = self.payment(table), self.sheet.final
            ledger.charge(rule, losers, payment, "for losing")
            ledger.award(rule, winners, payment * len(losers), "the payments", share=Fraction(0))
        else:
            self.match_the_pot(ledger, losers, self.sheet.match)
        return ledger.verdict()

    def unopposed(self, ledger: Ledger) -> Verdict:
        table = ledger.table
        if table.live:
            ledger.award(self.sheet.alone, table.live, table.pot, "the pot unopposed")
        elif table.final:
            ledger.award(self.sheet.final, table.order, table.pot, "the pot, as nobody is in")
        else:
            sentence = "Nobody is in, so the pot stays for the next hand."
            ledger.note(self.sheet.alone, sentence, kind=StepKind.UNCLAIMED)
        return ledger.verdict()


class DeclaredRecipe(Declaring, RecipeGame):
    """What a recipe adds to one of those if its players declare high or low."""

    @property
    def allows_pig(self) -> bool:
        return any(step.way.endswith("pig") for step in self.plan.steps)

    @property
    def idle_rules(self) -> tuple[Rule, ...]:
        return super().idle_rules + super(Declaring, self).idle_rules

    def half_claim(self, table: Table, seat: int, half: str) -> Claim:
        return self.claim(table, seat, Low if half == "low" else Hand)

    def counts(self, claim: Claim) -> bool:
        return all(half.allows(claim.hand) for half in self.halves)

    def compare(self, table: Table) -> Verdict:
        ledger = Ledger(self, table)
        self.note_wilds(ledger)
        return self.split_as_declared(ledger, self.sheet.hands, [h.name for h in self.halves])
