"""Write a probability chapter's homework: a notebook for nbgrader, and a sheet with its key."""

from argparse import ArgumentParser, Namespace

from widgets.command.options import Command
from widgets.command.writing import add_writing_options, write_all


def _homework_options(parser: ArgumentParser) -> None:
    parser.add_argument("chapter", metavar="CHAPTER", help="its name, such as bayes, or its number")
    add_writing_options(parser)


def _run_homework(options: Namespace) -> None:
    """Write the three files, or none of them if one would replace another."""
    from kit.probability import CHAPTERS
    from widgets.paper.assignment import homework_notebook
    from widgets.paper.homework import homework_key, homework_sheet
    from widgets.paper.sheets import set_name

    chapter, seed = CHAPTERS[options.chapter], options.seed
    letters = set_name(seed)
    name = f"{chapter.slug}-{letters}"
    files = {
        f"source/{name}/{name}.ipynb": homework_notebook(chapter, seed),
        f"{chapter.slug}-homework-{letters}.html": homework_sheet(chapter, seed),
        f"{chapter.slug}-key-{letters}.html": homework_key(chapter, seed),
    }
    write_all(files, options)
    print("Print the sheet and its key from a browser. The notebook has the answers in it:")
    print(f"in that folder, `nbgrader generate_assignment {name}` makes the students' copy.")


HOMEWORK = Command(
    "Write a probability chapter's homework: a notebook for nbgrader, and a sheet with its key.",
    _homework_options,
    _run_homework,
)
