"""What the saved notebooks hold. Running them is nbval's job."""

import html
import re
from base64 import b64decode
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter

import kit
import widgets
from kit.teaching.chapters import CHAPTERS
from widgets.hosts.lessons import HANDING_IN, lesson_cells
from widgets.hosts.notebook.exercises import stock_exercises
from widgets.hosts.prose import staged

LESSONS = Path(__file__).parents[1] / "lessons"
NOTEBOOKS = {path.stem: nbformat.read(path, 4) for path in sorted(LESSONS.glob("*.ipynb"))}
CHAPTER_NAMES = [name for name in NOTEBOOKS if name[3:] in CHAPTERS]
STAGES = {
    "Learn": "Levels",
    "Watch": "Walkthrough",
    "Practise": "Drills",
    "Play": "PlayTable",
    "Test": "Exam",
    "Lab": "Lab",
}


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def stage_prose(notebook):
    return [cell.source for cell in lesson_cells(cells(notebook, "markdown"))]


@pytest.mark.parametrize("slug", [slug for slug in kit.GAMES if any(slug in n for n in NOTEBOOKS)])
def test_a_games_lesson_has_every_part_in_order_and_two_exercises(slug):
    (notebook,) = (notebook for name, notebook in NOTEBOOKS.items() if name.endswith(slug))
    code = "\n".join(cell.source for cell in cells(notebook, "code"))
    assert f"game = kit.{kit.GAMES[slug].__name__}()" in code
    assert f"HouseRules(kit.{kit.GAMES[slug].__name__}())" in code
    parts = ["HouseRules", *STAGES.values(), "Quiz", "RuleCard", "Source", "check", "check"]
    assert re.findall(r"widgets\.(?!picture)(\w+)\(", code) == parts
    served = staged(lesson_cells(notebook.cells))
    assert [stage.title for stage in served.stages] == [*STAGES, "Quiz"] and served.house_rules
    for stage, screen in zip(served.stages[:-1], STAGES.values(), strict=True):
        assert stage.cells[0]["source"].startswith(f"widgets.{screen}(ours")
    assert re.search(r'next_lesson="(.*).ipynb"', code)[1] in NOTEBOOKS


@pytest.mark.parametrize("slug", kit.GAMES)
def test_prose_that_depends_on_a_house_rule_follows_it(slug):
    """A stage's Markdown can't change, so it may not mention what a house rule can."""
    (notebook,) = (notebook for name, notebook in NOTEBOOKS.items() if name.endswith(slug))
    fixed = " ".join(stage_prose(notebook))
    assert not re.search(r"\b(sevens|wild|cap|highest card is|three chips|limit)\b", fixed)
    kind = kit.GAMES[slug]
    rules = [{name: value} for name, rule in kind.rules_of_play().items() for value in rule.offered]
    for cell in cells(notebook, "code"):
        if cell.source.startswith("ours.say"):
            tips = (eval(cell.source, {"ours": widgets.HouseRules(kind(**own))}) for own in rules)
            said = {str(tip.body()) for tip in tips}
            assert len(said) > 1 and not re.search(r"[\[{]", "".join(said))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_saved_lesson_has_pictures_and_no_widget_state_or_errors(name):
    notebook = NOTEBOOKS[name]
    outputs = [output for cell in cells(notebook, "code") for output in cell.outputs]
    kinds = {kind for output in outputs for kind in output.get("data", ())}
    pages = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    assert "<img alt=" in pages or f"{name}.ipynb" in HANDING_IN
    assert kinds == {"text/html", "text/plain"}
    assert "widgets" not in notebook.metadata
    assert all("data" in output or output.get("name") == "stdout" for output in outputs)


def test_an_exported_lesson_has_its_questions_its_chart_and_alt_text(caplog):
    page, _ = HTMLExporter().from_notebook_node(NOTEBOOKS["01-iron-cross"])
    found = re.findall(r'<img alt="([^"]+)"[^>]* src="[^,]+,([^"]+)"', page)
    pictures = {alt.partition(".")[0]: b64decode(picture) for alt, picture in found}
    assert len(found) == page.count("<img") > 6 and "Alternative text" not in caplog.text
    assert b"kt-plot" in pictures["Iron Cross lab"]
    assert any(name.startswith("A plot: Chance of winning") for name in pictures)
    assert widgets.Levels(kit.IronCross()).question.text in html.unescape(page)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_links_lead_to_lessons_and_players_see_no_code(name):
    for cell in cells(NOTEBOOKS[name], "markdown"):
        assert set(re.findall(r"\]\((.*?)\.ipynb\)", cell.source)) <= set(NOTEBOOKS)
    assert name[:2] in ("08", "09", "10", "15") or "`" not in "".join(stage_prose(NOTEBOOKS[name]))


def test_the_stages_state_no_figure_that_is_not_pinned():
    lessons = [nb for name, nb in NOTEBOOKS.items() if name not in CHAPTER_NAMES]  # see test_prose
    prose = [words for notebook in lessons for words in stage_prose(notebook)]
    figures = set(re.findall(r"\d[\w.%-]*\w%?|\d", re.sub(r"\]\(.*?\)", "", " ".join(prose))))
    assert figures == {"5-4-3-2-A", "1713"}  # the year of Waldegrave's letter
    assert kit.best_low("5s 4d 3c 2h As").value == 6175  # the top of the lows


def exercises():
    for notebook in NOTEBOOKS.values():
        for stub, folded in zip(notebook.cells, notebook.cells[1:], strict=False):
            if match := re.search(r"widgets\.check\((\w+)\)", stub.source):
                solution = re.search(r"<details>.*```python\n(.*)```", folded.source, re.DOTALL)
                yield pytest.param(match[1], stub.source, solution[1], id=match[1])


@pytest.mark.parametrize(("name", "stub", "solution"), list(exercises()))
def test_an_exercise_fails_as_given_and_passes_when_solved(name, stub, solution):
    for source, passes in (stub, False), (solution, True):
        names = {"kit": kit, "widgets": widgets}
        exec(source, names)
        feedback = widgets.check(names[name])
        assert feedback.passed is bool(feedback) is passes


def test_every_exercise_is_in_a_lesson():
    assert sorted(param.id for param in exercises()) == sorted(stock_exercises())


def test_the_invented_game_is_short_uses_public_names_and_plays():
    sources = [cell.source for cell in cells(NOTEBOOKS["09-invent-a-game"], "code")]
    (source,) = (source for source in sources if source.startswith("class TwoRoads"))
    assert len(source.splitlines()) < 50
    assert set(re.findall(r"\bkit\.(\w+)", source)) <= set(kit.__all__)
    names = {"kit": kit, "widgets": widgets}
    exec(source, names)
    for players in names["game"].table_sizes:
        bot = kit.BOTS["coached" if players <= 3 else "steady"]  # the general coach is slow
        play = names["TwoRoads"](wild="2").start(players, seed=players).finish(bot)
        assert (sum(play.chips), play.pot) == (100 * players, 0)
        assert kit.load(play.code, [names["TwoRoads"]]) == play


def test_the_lessons_recipe_takes_each_suggested_change_and_its_weather_goes_both_ways():
    notebook, names = NOTEBOOKS["09-invent-a-game"], {}
    exec("\n".join(cell.source for cell in cells(notebook, "code")[:4]), names)
    prose = "".join(cell.source for cell in cells(notebook, "markdown"))
    suggested = re.findall(r"\| (the step )?`(\w+ = \S.*|{.*})` \|", prose)
    changed = [
        names["RECIPE"].replace("},\n]", f"}}, {words}]") if is_step else names["RECIPE"] + words
        for is_step, words in suggested
        if "yield" not in words
    ]
    assert len({kit.recipe(text).slug for text in (names["RECIPE"], *changed)}) == 6
    plays = [names["Weather"]().start(7, seed).finish(kit.BOTS["steady"]) for seed in range(6)]
    assert {sum(play.chips) for play in plays} == {700}
    rules, used = names["Weather"].rules, {step.rule.label for p in plays for step in p.steps}
    assert {rules.red.label, rules.black.label} <= used


@pytest.mark.parametrize(
    "changes",
    [
        {'3 4 5",': '3 4 5 / 6 7 8",', "5)})": '5), "back road": (6, 7, 8)})', "lay(6)": "lay(9)"},
        {"dealer.deal(3)": "dealer.deal(2); dealer.deal(1, face_up=True)"},
        {"best_hand": "best_low"},
        {"hand_size = 3": "hand_size = 4", "deal(3)": "deal(4)"},
    ],
)
def test_every_cell_of_the_invented_game_still_runs_once_it_is_changed_as_it_suggests(changes):
    source = "\n".join(cell.source for cell in cells(NOTEBOOKS["09-invent-a-game"], "code"))
    for old, new in changes.items():
        assert source.count(old) == 1
        source = source.replace(old, new)
    exec(source, {})
