"""The last questions of the test: who wins, who pays, and how much."""

from collections.abc import Iterator
from dataclasses import replace

from kit.course.drills.dice import Dice
from kit.course.drills.played import paying_rule
from kit.course.drills.shapes import MOST_OPTIONS, names, outcome
from kit.course.exam.asking import Ask
from kit.engine import verdict as verdicts
from kit.engine.steps import Spotlight, Step
from kit.engine.verdict import Verdict
from kit.engine.wording import fill
from kit.words import capital, counted


def settling(verdict: Verdict, dice: Dice) -> list[Ask]:
    """No chip moves on the table until the last of these is answered."""
    end = _in_sight(verdict, verdicts.outcome(verdict.steps))
    lit = _in_sight(verdict, replace(end, table=verdict.table))
    asks = [_who(verdict, replace(lit, spotlight=Spotlight()), lit)]
    if any(verdict.wins) and any(verdict.pays):
        asks.append(_who_pays(verdict, lit))
    if any(verdict.pays) or sum(map(bool, verdict.wins)) > 1:
        asks.append(_how_much(verdict, lit, dice))
    moves = " ".join(step.brief for step in verdict.steps if step.kind in ("win", "pay"))
    last = asks[-1]._replace(after=end)
    return [*asks[:-1], last if asks[1:] or not moves else last._replace(happens=moves)]


def _in_sight(verdict: Verdict, step: Step) -> Step:
    """With the hands that are judged face up, whether or not the game said to turn them."""
    table = verdict.table
    seen = table.face_up.union(*map(table.cards, table.live))
    shown = step.table._replace(face_up=seen, turn=None).knowing(seen)
    return replace(step, table=shown, spotlight=step.spotlight.knowing(seen), facts={}, template="")


def _who(verdict: Verdict, before: Step, after: Step) -> Ask:
    rule, won = paying_rule(verdict), any(verdict.wins)
    text = "Who takes the pot? If it splits, who shares it?" if won else "Who pays?"
    asked = outcome(verdict.game, verdict.table, rule, text, hints=("", ""), verdict=verdict)
    (right,) = asked.right
    faults = {option: asked.shown[option].text for option in asked.options if option != right}
    happens = " ".join(_without_amounts(verdict)) or f"{right}."
    topic = "winner" if won else "chips"
    return Ask(topic, text, asked.options, right, before, after, happens, rule, faults)


def _without_amounts(verdict: Verdict) -> Iterator[str]:
    for reason in verdict.reasons:
        if reason.kind == "win":
            yield capital(fill("{prize} goes to {who}[if hand:, with {hand}].", reason.facts))
        elif not any(verdict.wins) and not reason.chips:
            yield reason.text


def _who_pays(verdict: Verdict, lit: Step) -> Ask:
    table = verdict.table
    payers = [seat for seat in table.order if verdict.pays[seat]]
    rest = [seat for seat in table.order if not verdict.wins[seat]]
    groups = [*([seat] for seat in rest), payers, rest, table.order]
    options = dict.fromkeys(names(table, group) for group in sorted(groups, key=len))
    reason = next(reason for reason in verdict.reasons if any(n < 0 for _, n in reason.chips))
    right, after = names(table, payers), replace(lit, spotlight=Spotlight(tuple(payers)))
    happens = f"{right} must pay, and nobody else."
    text = "Who has to pay, if anybody?"
    return Ask("chips", text, ("Nobody", *options), right, lit, after, happens, reason.rule)


def _how_much(verdict: Verdict, lit: Step, dice: Dice) -> Ask:
    table, pot, paying = verdict.table, verdict.table.pot, any(verdict.pays)
    amounts, sign = (verdict.pays, -1) if paying else (verdict.wins, 1)
    seat = dice.pick([seat for seat in table.order if amounts[seat]])
    amount = amounts[seat]
    likely = [pot, pot // 2, pot // 3, pot - amount, 1, amount * 2, amount + 1, amount + 2]
    wrong = [guess for guess in dict.fromkeys(likely) if guess > 0 and guess != amount]
    options = sorted([amount, *dice.mixed(wrong[:MOST_OPTIONS])[: MOST_OPTIONS - 1]])
    reasons = [r for r in verdict.reasons if any(s == seat and n * sign > 0 for s, n in r.chips)]
    text = f"How much does {table.name(seat)} {'pay' if paying else 'take'}?"
    text = f"The pot holds {counted(pot)}. {text}" if pot else text
    happens = " ".join(replace(it, facts={**it.facts, "hand": ""}).text for it in reasons)
    return Ask(
        "chips", text, tuple(map(counted, options)), counted(amount), lit, lit, happens,
        reasons[0].rule,
    )  # fmt: skip
