"""The main pot and the side pots."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from kit.engine.dealer import Dealer
from kit.engine.steps import Spotlight, StepKind
from kit.engine.table import Table
from kit.engine.verdict import Finding, Ledger, Verdict
from kit.poker.betting import BETTING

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
    *_, second, top = sorted(range(len(seats)), key=lambda seat: seats[seat].staked)
    return top, seats[top].staked - seats[second].staked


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
