"""Cutting a notebook at its headings."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from widgets.server.stages import staged

SHOWN = new_output("stream", text="shown")


def cut(*cells):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return [
        (title, address, [it.get("outputs", [it["source"]])[0] for it in shown])
        for title, address, shown in staged(cells).stages
    ]


def test_each_section_is_a_stage_wherever_its_heading_is_in_a_cell():
    silent, showing = new_code_cell("import kit"), new_code_cell(outputs=[SHOWN])
    assert cut("# Title", silent, "## Learn", showing, "Tip\n## Side *pots*? ##\n### Why\nSo.") == [
        ("Learn", "learn", [SHOWN, "Tip"]),
        ("Side pots?", "side-pots", ["### Why\nSo."]),
    ]


def test_whatever_shows_above_the_first_heading_is_a_stage_too():
    assert cut("# Title\nHello.", "## Watch\nThis.") == [
        ("Start", "start", ["Hello."]),
        ("Watch", "watch", ["This."]),
    ]


@pytest.mark.parametrize(
    "cells",
    [["# Title\nHello."], ["# Title", "## Only"], ["```python\n## a comment\n```", "Hi."], []],
)
def test_a_notebook_with_nothing_to_choose_between_stays_whole(cells):
    assert cut(*cells) == [("", "", cells)]


def test_stages_of_one_name_get_an_address_each():
    stages = cut("Hello.", "## Start", "## Play", "## Play", "## Été", "## ?")
    assert [address for _, address, _ in stages] == [
        "start",
        "start-2",
        "play",
        "play-2",
        "été",
        "stage",
    ]


def test_the_house_rules_are_in_no_stage():
    rules = new_code_cell(outputs=[SHOWN], metadata={"tags": ["house-rules"]})
    lesson = staged([rules, new_markdown_cell("## One\n## Two")])
    assert lesson.house_rules == [rules] and [stage.cells for stage in lesson.stages] == [[], []]
