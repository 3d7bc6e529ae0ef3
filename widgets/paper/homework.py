"""A chapter's problems, for homework, as a sheet with its key."""

from kit.course.question import MARKING_RULE, Question
from kit.errors import whole_number
from kit.probability.chapter import ChapterPlan
from kit.probability.problems import set_problem
from widgets.markup import tag
from widgets.paper.sheets import LARGEST_SEED, answered, asked, printed, set_label

OF_EACH_KIND = 2
MARKING = tag("p", MARKING_RULE, cls="kt-marking")


def problems(chapter: ChapterPlan, seed: int) -> list[Question]:
    """The same for the same seed, and no two alike."""
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    found: dict[str, Question] = {}
    for setter in chapter.problems:
        wanted, draw = len(found) + OF_EACH_KIND, 0
        while len(found) < wanted:
            problem, draw = set_problem(setter, "homework", seed, draw), draw + 1
            found[problem.text] = problem
    return list(found.values())


def homework_sheet(chapter: ChapterPlan, seed: int) -> str:
    """A whole page of a chapter's problems."""
    name = tag("p", "Show your working. Name:", cls="kt-name")
    items = tag("ol", map(asked, problems(chapter, seed)), cls="kt-homework")
    return printed(f"{chapter.title}: homework", [name, set_label(seed)], MARKING, items)


def homework_key(chapter: ChapterPlan, seed: int) -> str:
    """The answers to that sheet, with the ranges to accept."""
    items = tag("ol", map(answered, problems(chapter, seed)), cls="kt-answers")
    return printed(f"{chapter.title}: key", set_label(seed, on_key=True), MARKING, items)
