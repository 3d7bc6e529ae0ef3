"""A chapter's problems, for homework, as a sheet with its key."""

from markupsafe import Markup

from kit.errors import whole_number
from kit.probability.chapter import Chapter
from kit.probability.problems import RULE, Problem, set_problem
from widgets.markup import prose, tag
from widgets.paper.page import printable, sheet
from widgets.paper.sheets import LARGEST_SEED, set_label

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
    body = tag("ol", items, cls="kt-homework")
    return _page(f"{chapter.title}: homework", [name, set_label(seed)], body)


def homework_key(chapter: Chapter, seed: int) -> str:
    items = tag("ol", map(_answer, problems(chapter, seed)), cls="kt-answers")
    return _page(f"{chapter.title}: key", [set_label(seed, on_key=True)], items)


def _answer(problem: Problem) -> Markup:
    ranges = (
        f"{low:,f}" if low == high else f"{low:,f} to {high:,f}" for low, high in problem.accepted
    )
    accept = f" (accept {' or '.join(ranges)}). ".replace("-", "−")
    slips = [
        tag("li", f"Not {problem._replace(answer=wrong).answer_words}. {slip}")
        for wrong, slip in problem.traps.items()
    ]
    right = f"{problem.working_words} = ", tag("b", problem.answer_words), accept
    return tag("li", tag("p", right, prose(problem.hint)), tag("ul", slips))


def _page(title: str, beside: list[Markup], body: Markup) -> str:
    header = tag("header", tag("h1", title), beside)
    return printable(
        title, sheet(header, tag("p", RULE, cls="kt-marking"), body, cls="kt-worksheet")
    )
