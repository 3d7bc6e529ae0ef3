"""A verdict on a table whose players put in different amounts: every pot, one after another."""

from dataclasses import replace
from fractions import Fraction

from kit.engine.game import Game
from kit.engine.steps import StepKind
from kit.engine.table import Table
from kit.engine.verdict import Ledger, Verdict
from kit.poker.betting import BETTING
from kit.poker.pots import HOLDS, RETURNED, one_of_several, pot_name, pots, uncalled


def settle_stakes(game: Game, table: Table) -> Verdict:
    ledger, rest = Ledger(game, table), table
    top, extra = uncalled(table)
    if extra:
        ledger.note(
            BETTING.last_in,
            RETURNED,
            [top],
            kind=StepKind.RETURN,
            moves=[(top, extra)],
            chips=extra,
        )
        rest = table.with_seat(top, staked=table.seats[top].staked - extra)
        rest = rest._replace(pot=table.pot - extra)
    layers, shares = pots(rest), [Fraction(0)] * len(table.seats)
    verdicts: list[Verdict] = []
    for number, pot in enumerate(layers):
        verdict = game.rule_on(rest.among(pot.contenders)._replace(pot=pot.chips))
        name = pot_name(number)
        if layers[1:]:
            ledger.note(
                BETTING.all_in,
                HOLDS[bool(number)],
                pot.contenders,
                kind=StepKind.POT,
                name=name,
                chips=pot.chips,
                names=table.names(pot.contenders),
            )
            verdict = one_of_several(verdict, name, verdicts)
        verdicts.append(verdict)
        ledger.reasons += verdict.reasons
        weight = Fraction(pot.chips, rest.pot) if rest.pot else 1
        shares = [
            so_far + weight * share for so_far, share in zip(shares, verdict.shares, strict=True)
        ]
    return replace(ledger.verdict(), shares=tuple(shares))
