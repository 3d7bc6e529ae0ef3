"""A whole play of each game, to read. Its first line is its code.

A step has its kind in front. After it come what it lights up (*) and who chose what (in <>).
After a change of wording, rewrite them with `python -m tests.kit.test_recorded` and read the diff.
"""

from pathlib import Path

import pytest

import kit
from kit.engine.cards import labels

RECORDS = sorted(Path(__file__).with_name("recorded").glob("*.txt"))


def transcript(code):
    play = kit.load(code)
    lines = [code, f"{play.game!r}, stacks {play.setup.stacks}", ""]
    for index, step in enumerate(play.steps):
        seats, cards, paylines, _ = step.spotlight
        lit = " ".join([*map(step.table.name, seats), *paylines, labels(cards)]).strip()
        lines.append(f"{step.kind}: {step!r}" + f"  * {lit}" * bool(cards or paylines or seats[1:]))
        if step.action:
            lines[-1] += f"  <{step.table.name(step.actor)}: {step.action}>"
        for number, move in enumerate(play.moves):
            if move.step == index:
                asked = play.rewind(number).decision
                options = ", ".join(f"[{o}]" if o == move.choice else o for o in asked.options)
                who = f"{step.table.name(move.seat)} ({asked.kind}, rule {asked.rule.number})"
                lines.append(f"    {who}: {asked.question} {options}")
    return "\n".join([*lines, "", f"Chips: {play.chips}", ""])


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.stem)
def test_a_recorded_play_reads_the_same(record):
    recorded = record.read_text(encoding="utf-8")
    assert transcript(recorded.split()[0]) == recorded


def test_each_game_has_one():
    assert {record.stem for record in RECORDS} >= set(kit.GAMES)


if __name__ == "__main__":
    for record in RECORDS:
        code = record.read_text(encoding="utf-8").split()[0]
        record.write_text(transcript(code), encoding="utf-8")
