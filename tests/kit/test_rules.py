"""Which rules are traditional (T), which are our rulings (R), and which have a part of each (B)."""

import pytest

import kit

SHEETS = {
    sheet.title: sheet for kind in kit.GAMES.values() for sheet in (kind.rules, *kind.shared_rules)
}
MARKS = {
    "Table": "TTT",
    "Hands": "TTRT",
    "Betting": "BTTR",
    "Declaring": "TRRR",
    "Iron Cross": "TTTTTTTRRRT",
    "Slot Machine": "TTBTTBT",
    "Bingo": "TTTTBBTR",
    "Pick a Partner": "BBBBTRT",
    "Red and Black": "TBBT",
    "Screw Your Neighbor": "TTTTTBBR",
    "Criss Cross": "TBTTT",
}


@pytest.mark.parametrize("title", MARKS)
def test_rulings_are_marked(title):
    rules = list(SHEETS[title])
    marks = ["B" if r.tradition and r.ruling else "R" if r.ruling else "T" for r in rules]
    assert "".join(marks) == MARKS[title]
    assert [rule.number for rule in rules] == list(range(1, len(rules) + 1))


def test_a_rule_that_does_not_exist_lists_those_that_do():
    with pytest.raises(AttributeError, match="There are: deck, rotation, chips"):
        _ = SHEETS["Table"].dek
