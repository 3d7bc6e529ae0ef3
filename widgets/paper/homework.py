"""A chapter's problems, for homework, as a sheet with its key."""

from kit.errors import whole_number
from kit.probability.chapter import Chapter
from kit.probability.problems import Problem, set_problem
from widgets.markup import Child, prose, tag
from widgets.paper.page import printable, sheet
from widgets.paper.sheets import LARGEST_SEED

OF_EACH_KIND = 2


def problems(chapter: Chapter, seed: int) -> list[Problem]:
    """The same for the same seed, and no two alike."""
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    found: dict[str, Problem] = {}
    for setter in chapter.problems:
        wanted, draw = len(found) + OF_EACH_KIND, 0
        while len(found) < wanted:
            problem, draw = set_problem(setter, "homework", seed, draw), draw + 1
            found[problem.text] = problem
    return list(found.values())


def homework_sheet(chapter: Chapter, seed: int) -> str:
    items = [
        tag("li", tag("p", prose(it.text)), tag("p", "Answer:")) for it in problems(chapter, seed)
    ]
    name = tag("p", "Show your working. Name:", cls="kt-name")
    return _page(f"{chapter.title}: homework", seed, name, tag("ol", items, cls="kt-homework"))


def homework_key(chapter: Chapter, seed: int) -> str:
    items = [
        tag(
            "li",
            tag("p", f"{it.working_words} = ", tag("b", it.answer_words), ". ", prose(it.hint)),
            tag(
                "ul",
                [
                    tag("li", f"Not {it._replace(answer=wrong).answer_words}. {slip}")
                    for wrong, slip in it.traps.items()
                ],
            ),
        )
        for it in problems(chapter, seed)
    ]
    return _page(f"{chapter.title}: key", seed, None, tag("ol", items, cls="kt-answers"))


def _page(title: str, seed: int, beside: Child, body: Child) -> str:
    header = tag("header", tag("h1", title), beside, tag("b", f"Seed {seed}"))
    return printable(title, sheet(header, body, cls="kt-worksheet"))
