"""Cutting a notebook at its headings."""

import pytest
from markupsafe import Markup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from widgets.hosts.prose import Prose, staged

SHOWN = new_output("stream", text="shown")


def cut(*cells):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return [
        (title, address, [piece.get("html", Markup()).striptags() or SHOWN for piece in shown])
        for title, address, shown, *_ in staged(cells).stages
    ]


def test_each_section_is_a_stage_wherever_its_heading_is_in_a_cell():
    silent, showing = new_code_cell("import kit"), new_code_cell(outputs=[SHOWN])
    assert cut("# Title", silent, "## Learn", showing, "Tip\n## Side *pots*? ##\n### Why\nSo.") == [
        ("Learn", "learn", [SHOWN, "Tip"]),
        ("Side pots?", "side-pots", ["Why¶So."]),
    ]


def test_whatever_shows_above_the_first_heading_is_a_stage_too():
    assert cut("# Title\nHello.", "## Watch\nThis.") == [
        ("Start", "start", ["Hello."]),
        ("Watch", "watch", ["This."]),
    ]


def test_a_heading_is_whatever_markdown_makes_one():
    fenced, late = "````\n```\n## a comment\n````", "# Part two"
    assert cut("Title\n===", "One\n---", fenced, "<h2>Two &amp; `3`</h2>\n\n" + late) == [
        ("One", "one", ["``` ## a comment"]),
        ("Two & `3`", "two-3", ["Part two¶"]),
    ]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["# Title\nHello."], ["Title¶Hello."]),
        (["# Title", "## Only"], ["Title¶", "Only¶"]),
        (["```python\n## a comment\n```", "Hi."], ["## a comment", "Hi."]),
        ([], []),
    ],
)
def test_a_notebook_with_nothing_to_choose_between_stays_whole(cells, words):
    assert cut(*cells) == [("", "", words)]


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


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (r"$\renewcommand{\P}{Q}$ $\P \label{one}$", "Q"),
        (r"\begin{gather*} a \\ b \end{gather*}", "ab"),
        (r"$\text{a<b>c}$", "a<b>c"),
        (r"$\frac{$", r"\frac{"),
        ("`echo $a | cut $b`", "echo $a | cut $b"),
    ],
)
def test_a_formula_shows_what_its_writer_meant_and_code_stays_as_typed(source, words):
    assert Prose().cell({"source": source}).get_text().strip() == words
