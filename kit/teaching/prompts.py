"""What to tell and to ask a dealer who has real cards, from the game's own steps and rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple, TypeAlias

from kit.engine.choices import Decision
from kit.engine.dealer import Dealer
from kit.engine.game import Game
from kit.engine.rules import Rule, fill
from kit.engine.table import Step, StepKind, Table
from kit.engine.words import capital, counted, counted_in_words, listed

Answers: TypeAlias = tuple[tuple[int, ...], ...]
"""The seats that were named in answer to each question so far."""
LAST = "settle"
"""The kind of a hand's last prompt."""


class TabQuestion(NamedTuple):
    """A question for the dealer about a real hand, which is answered by naming seats."""

    text: str
    among: Sequence[int]
    most: int
    at: str = LAST
    """The kind of prompt at which it is asked."""
    nobody: str = ""
    """If the answer can be nobody, the words for that."""


class Tab:
    """How a game keeps score beside real cards. This one leaves the counting to real chips."""

    is_kept = False

    def prompts(self, dealers: Iterable[Dealer], final: bool, answers: Answers) -> list["Prompt"]:
        """What to do in the next hand. Each dealer has the same table, and another deck."""
        return _from_rehearsals(dealers, self, final, answers)

    def question(self, table: Table, answers: Answers) -> TabQuestion | None:
        """What is still to be entered, given the table at the start of the hand."""
        return None

    def stayed_in(self, table: Table, answers: Answers) -> Sequence[int]:
        """The seats that haven't folded, as far as has been told."""
        return table.order

    def choose(self, decision: Decision, answers: Answers) -> str:
        """A seat's choice in a stand-in for the real hand."""
        return decision.options[0]

    def dealer(self, game: Game, table: Table, answers: Answers) -> Dealer:
        """One whose hand will come out as it was told."""
        return Dealer(game, table.seats, 0, ())

    def play(self, dealer: Dealer, final: bool, answers: Answers) -> Iterator[Decision]:
        """Run the game's next hand, and stop to show each decision."""
        hand = dealer.game.next_hand(dealer, final)
        with suppress(StopIteration):
            decision = next(hand)
            while True:
                yield decision
                decision = hand.send(self.choose(decision, answers))


# The next hand is rehearsed with several decks. Whatever is the same with all of them doesn't
# depend on the cards, and so can be said. For the rest, the dealer is given the rule.


REHEARSALS = 14
AFTERMATH = (StepKind.POT, StepKind.RETURN, StepKind.OUT)
"""Kinds of step that belong with the verdict."""


class Prompt(NamedTuple):
    """One thing for the dealer to do."""

    kind: str
    words: str
    """Empty if they depend on the cards."""
    rules: tuple[Rule, ...]
    """Its own rule first."""


def _from_rehearsals(
    dealers: Iterable[Dealer], tab: Tab, final: bool, answers: Answers
) -> list[Prompt]:
    hands, game = [], None
    closing: dict[Rule, None] = {}
    for dealer in dealers:
        game, before = dealer.game, len(dealer.verdicts)
        hands.append(list(_rehearsed(dealer, tab, final, answers)))
        for verdict in dealer.verdicts[before:]:
            closing |= dict.fromkeys(reason.rule for reason in verdict.reasons)
    assert game
    found = _joined(_agreed(_without_chance_events(hands)))
    is_showdown = bool(found) and found[-1].kind == "showdown"
    last = found.pop() if is_showdown else Prompt(LAST, "Show the hands, and settle the pot.", ())
    used = {rule for prompt in (*found, last) for rule in prompt.rules}
    rules = (*last.rules, *(rule for rule in closing if rule not in used or not last.rules))
    return _with_the_other_rules(game, [*found, Prompt(LAST, last.words, rules)])


def _rehearsed(dealer: Dealer, tab: Tab, final: bool, answers: Answers) -> Iterator[Prompt]:
    events: list[Step | Decision] = []
    told = 0
    for decision in tab.play(dealer, final, answers):
        events += [*dealer.steps[told:], decision]
        told = len(dealer.steps)
    events += dealer.steps[told:]
    asked = {event.seat for event in events if isinstance(event, Decision)}
    kinds_of_pile = {event.kind for event in events if isinstance(event, Decision) and event.piles}
    first_choice = next((at for at, event in enumerate(events) if isinstance(event, Decision)), 0)

    def is_for_the_dealer(at: int, event: Step | Decision) -> bool:
        if isinstance(event, Decision):
            return True
        is_an_answer = at > first_choice and event.actor in asked
        follows_a_choice = event.kind in kinds_of_pile
        return not (is_an_answer or follows_a_choice or event.is_verdict or event.kind in AFTERMATH)

    kept = (event for at, event in enumerate(events) if is_for_the_dealer(at, event))
    for _, run in groupby(kept, lambda event: isinstance(event, Decision) and event.kind):
        some = list(run)
        if round_ := [event for event in some if isinstance(event, Decision)]:
            yield _prompt_for_round(dealer, round_, is_sealed=_are_together(events, some))
        steps = (event for event in some if isinstance(event, Step))
        yield from (prompt_for_step(step) for step in steps if step.kind != StepKind.ASK)


def _are_together(events: Sequence[object], round_: Sequence[object]) -> bool:
    """Whether a round of choices is made with nothing told in between."""
    places = {id(event): at for at, event in enumerate(events)}
    first, last = places[id(round_[0])], places[id(round_[-1])]
    return 0 < last - first == len(round_) - 1


def _prompt_for_round(dealer: Dealer, round_: Sequence[Decision], is_sealed: bool) -> Prompt:
    first = round_[0]
    names = [*dict.fromkeys(dealer.table.name(decision.seat) for decision in round_)]
    if first.kind == "bet":
        least = first.sizes[0] - first.totals["call"] if first.sizes else 0
        words = f"Bet, starting with {names[0]} or the next player still in."
        if least:
            words += f" A bet or raise is {'at least ' if first.sizes[1:] else ''}{counted(least)}."
    else:
        is_the_same = len({decision.question for decision in round_}) == 1
        what = f"“{first.question}”" if is_the_same else f"{listed(first.options, 'or')}?"
        words = f"Ask {listed(names)}{', in secret' if is_sealed else ''}: {what}"
    return Prompt(first.kind, words, tuple(dict.fromkeys(decision.rule for decision in round_)))


def prompt_for_step(step: Step) -> Prompt:
    """Cards become a count of them, since nobody has told us what the real ones are."""
    facts = {
        name: counted_in_words(len(fact), "card") if isinstance(fact, tuple) else fact
        for name, fact in step.facts.items()
    }
    if step.kind == StepKind.REVEAL and step.facts:  # what was chosen is as unknown as the cards
        return Prompt(step.kind, "All show together.", (step.rule,))
    return Prompt(step.kind, capital(fill(step.template, facts, step.game)), (step.rule,))


def _without_chance_events(hands: list[list[Prompt]]) -> list[list[Prompt]]:
    """Drop the steps whose number depends on the cards, and any hand that ended early."""

    def bets(hand: list[Prompt]) -> int:
        return sum(prompt.kind == "bet" for prompt in hand)

    whole = [hand for hand in hands if bets(hand) == max(map(bets, hands))]
    counts = [Counter(prompt.kind for prompt in hand) for hand in whole]
    sure = {kind for kind in counts[0] if len({count[kind] for count in counts}) == 1}
    return [[prompt for prompt in hand if prompt.kind in sure] for hand in whole]


def _agreed(hands: list[list[Prompt]]) -> Iterator[Prompt]:
    for first, *others in zip(*hands, strict=True):
        is_sure = all(prompt.words == first.words for prompt in others)
        unsure = "Bet." if first.kind == "bet" else ""
        yield first if is_sure else first._replace(words=unsure)


def _joined(found: Iterable[Prompt]) -> list[Prompt]:
    """Steps in a row under one rule are one prompt, unless the dealer must wait in between."""
    joined: list[Prompt] = []
    for prompt in found:
        last = joined[-1] if joined else None
        is_same_job = last and (last.kind == prompt.kind or not (last.words or prompt.words))
        if last and prompt.kind == "bet" and last.kind == "opener":  # the cards say who opens
            who_opens = "".join(last.rules[0].ruling.partition(".")[:2])
            rules = tuple(dict.fromkeys(last.rules + prompt.rules))
            joined[-1] = Prompt(prompt.kind, f"Bet. {who_opens}".strip(), rules)
        elif last and is_same_job and last.rules == prompt.rules and prompt.kind != "bet":
            joined[-1] = last._replace(words=f"{last.words} {prompt.words}".strip())
        else:
            joined.append(prompt)
    return joined


def _with_the_other_rules(game: Game, found: list[Prompt]) -> list[Prompt]:
    """A rule that no prompt has goes with the last one before it on the sheet that some do."""
    used = {rule for prompt in found for rule in prompt.rules}
    followers: dict[Rule, list[Rule]] = {}
    leader = None
    for rule in game.rules:
        if rule in used:
            leader = rule
        elif leader:
            followers.setdefault(leader, []).append(rule)
    more = ([new for rule in prompt.rules for new in followers.get(rule, ())] for prompt in found)
    return [old._replace(rules=(*old.rules, *new)) for old, new in zip(found, more, strict=True)]
