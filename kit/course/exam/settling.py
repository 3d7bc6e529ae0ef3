"""The last questions of the test: who wins, who pays, and how much."""

from collections.abc import Iterator
from dataclasses import replace

from kit.course.drills.dice import Dice
from kit.course.drills.played import paying_rule
from kit.course.drills.shapes import MOST_OPTIONS, names, who_wins_or_pays
from kit.course.exam.asking import exam_question
from kit.course.question import Question
from kit.engine.steps import Spotlight, Step, StepKind
from kit.engine.verdict import Verdict, outcome
from kit.engine.wording import fill
from kit.words import capital, counted


def settling(verdict: Verdict, dice: Dice) -> list[Question]:
    """No chip moves on the table until the last of these is answered."""
    end = _in_sight(verdict, outcome(verdict.steps))
    lit = _in_sight(verdict, replace(end, table=verdict.table))
    if not any(verdict.pays) and sum(map(bool, verdict.wins)) < 2:
        moves = " ".join(
            step.brief for step in verdict.steps if step.kind in (StepKind.WIN, StepKind.PAY)
        )
        return [_who(verdict, lit, end, moves)]
    questions = [_who(verdict, lit, lit)]
    if any(verdict.wins) and any(verdict.pays):
        questions.append(_who_pays(verdict, lit))
    return [*questions, _how_much(verdict, lit, end, dice)]


def _in_sight(verdict: Verdict, step: Step) -> Step:
    """With the hands that are judged face up, whether or not the game said to turn them."""
    table = verdict.table
    seen = table.face_up.union(*map(table.cards, table.live))
    shown = step.table._replace(face_up=seen, turn=None).knowing(seen)
    return replace(step, table=shown, spotlight=step.spotlight.knowing(seen), facts={}, template="")


def _who(verdict: Verdict, lit: Step, after: Step, moves: str = "") -> Question:
    rule, won = paying_rule(verdict), any(verdict.wins)
    text = "Who takes the pot? If it splits, who shares it?" if won else "Who pays?"
    drill = who_wins_or_pays(
        verdict.game, verdict.table, rule, text, hints=("", ""), verdict=verdict
    )
    (answer,) = drill.right
    return exam_question(
        "winner" if won else "chips", text, drill.options, answer,
        before=replace(lit, spotlight=Spotlight()), after=after, rule=rule,
        happens=moves or " ".join(_without_amounts(verdict)) or f"{answer}.",
        faults={option: drill.mark(option).words for option in drill.options},
    )  # fmt: skip


def _without_amounts(verdict: Verdict) -> Iterator[str]:
    for reason in verdict.reasons:
        if reason.kind == StepKind.WIN:
            yield capital(fill("{prize} goes to {who}[if hand:, with {hand}].", reason.facts))
        elif not any(verdict.wins) and not reason.chips:
            yield reason.text


def _who_pays(verdict: Verdict, lit: Step) -> Question:
    table = verdict.table
    payers = [seat for seat in table.order if verdict.pays[seat]]
    rest = [seat for seat in table.order if not verdict.wins[seat]]
    groups = [*([seat] for seat in rest), payers, rest, table.order]
    options = dict.fromkeys(names(table, group) for group in sorted(groups, key=len))
    reason = next(reason for reason in verdict.reasons if any(n < 0 for _, n in reason.chips))
    answer = names(table, payers)
    return exam_question(
        "chips", "Who has to pay, if anybody?", ("Nobody", *options), answer,
        before=lit, after=replace(lit, spotlight=Spotlight(tuple(payers))),
        happens=f"{answer} must pay, and nobody else.", rule=reason.rule,
    )  # fmt: skip


def _how_much(verdict: Verdict, lit: Step, end: Step, dice: Dice) -> Question:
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
    happens = " ".join(
        replace(reason, facts={**reason.facts, "hand": ""}).text for reason in reasons
    )
    return exam_question(
        "chips", text, map(counted, options), counted(amount),
        before=lit, after=end, happens=happens, rule=reasons[0].rule,
    )  # fmt: skip
