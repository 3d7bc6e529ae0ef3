"""`handout`, `homework` and `marks`: a teacher's files of work to set, and of work that is done."""

import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from io import TextIOWrapper
from itertools import islice
from pathlib import Path

from kit import Game, Play, RuleError
from kit.engine.words import listed
from kit.teaching.hand_ins import LARGEST_TEXT, as_place, as_text, read_hand_ins, too_large
from kit.teaching.marks import HELP_RULE, NO_PROOF, Marks, skill_words
from widgets.command.options import (
    GAME_HELP,
    Command,
    add_house_rule_options,
    add_lessons_option,
    game_with_rules,
    house_rules_given,
    whole_number,
)
from widgets.paper import rule_card, sheets
from widgets.paper.sheets import A_PAGE, LARGEST_SEED, set_name

# Writing sheets and their keys


def add_writing_options(parser: ArgumentParser) -> None:
    """Add --seed, --out and --force."""
    parser.add_argument(
        "--seed",
        type=whole_number(0, LARGEST_SEED),
        default=secrets.randbelow(LARGEST_SEED),
        metavar="N",
        help="make a set again, from the seed on its key (default: a new, secret one)",
    )
    parser.add_argument(
        "--out", type=Path, default=Path(), metavar="FOLDER", help="where to write (default: here)"
    )
    parser.add_argument("--force", action="store_true", help="replace files that are there")


def write_all(texts: Mapping[str, str], options: Namespace) -> None:
    """Write them all, or none if one would replace a file that differs."""
    folder = options.out.expanduser()
    files = {folder / name: text.encode() for name, text in texts.items()}
    try:
        clashes = [
            path
            for path, content in files.items()
            if path.exists() and path.read_bytes() != content
        ]
        if clashes and not options.force:
            raise ValueError(
                f"Nothing was written, because that would replace {listed(clashes)}. "
                "Choose another folder with --out, or add --force."
            )
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            print(path)
    except OSError as error:
        raise ValueError(f"Can't write to {error.filename or folder}: {error.strerror}.") from None


def _handout_options(parser: ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("game", nargs="?", metavar="GAME", help=GAME_HELP)
    subject.add_argument(
        "--quiz", type=Path, metavar="NOTEBOOK", help="run a notebook, and print its questions"
    )
    add_writing_options(parser)
    parser.add_argument(
        "--questions",
        type=whole_number(1, 60),
        metavar="N",
        help=f"six fill a side (default: {A_PAGE})",
    )
    parser.add_argument(
        "--hand", metavar="CODE", help="ask about your own hand: its code, or a link to it"
    )
    add_lessons_option(parser)
    add_house_rule_options(parser)


def _run_handout(options: Namespace) -> None:
    """Write the pages, or none of them if one would replace another file."""
    write_all(_quiz_pages(options) if options.quiz else _game_pages(options), options)
    print("Open each in a browser, and print it on A4 or Letter.")


def _quiz_pages(options: Namespace) -> dict[str, str]:
    from widgets.command.quizzes import quiz_in

    if options.hand or options.questions or house_rules_given(options):
        raise RuleError(
            "A notebook has its own questions, so leave out --hand, --questions and house rules."
        )
    quiz = quiz_in(options.quiz, options.seed)
    name, letters = options.quiz.stem, f"-{set_name(quiz.seed)}" if quiz.varies else ""
    return {
        f"{name}-worksheet{letters}.html": sheets.quiz_sheet(quiz),
        f"{name}-key{letters}.html": sheets.quiz_key(quiz),
    }


def _game_pages(options: Namespace) -> dict[str, str]:
    from widgets.screens.tabletop import Moment

    game, seed, count = game_with_rules(options), options.seed, options.questions or A_PAGE
    subject: Game | Play = game
    if options.hand:
        if game.without_note.changed_rules:
            raise RuleError("A hand's code has its own house rules, so leave those flags out.")
        subject = Moment.read(options.hand, game).play
        game = subject.game.with_note(game.table_note or subject.game.table_note)
    name = "own-hand" if options.hand else set_name(seed)
    return {
        f"{game.slug}-rules.html": rule_card(game),
        f"{game.slug}-worksheet-{name}.html": sheets.worksheet(subject, seed, count),
        f"{game.slug}-key-{name}.html": sheets.key(subject, seed, count),
    }


HANDOUT = Command(
    "Write a game's rule card, a worksheet and its key, ready to print; or a notebook's quiz.",
    _handout_options,
    _run_handout,
)


def _homework_options(parser: ArgumentParser) -> None:
    parser.add_argument("chapter", metavar="CHAPTER", help="its name, such as bayes, or its number")
    add_writing_options(parser)


def _run_homework(options: Namespace) -> None:
    """Write the three files, or none of them if one would replace another."""
    from kit.teaching.chapters import CHAPTERS

    chapter, seed = CHAPTERS[options.chapter], options.seed
    letters = set_name(seed)
    name = f"{chapter.slug}-{letters}"
    files = {
        f"source/{name}/{name}.ipynb": sheets.homework_notebook(chapter, seed),
        f"{chapter.slug}-homework-{letters}.html": sheets.homework_sheet(chapter, seed),
        f"{chapter.slug}-key-{letters}.html": sheets.homework_key(chapter, seed),
    }
    write_all(files, options)
    print("Print the sheet and its key from a browser. The notebook has the answers in it:")
    print(f"in that folder, `nbgrader generate_assignment {name}` makes the students' copy.")


HOMEWORK = Command(
    "Write a probability chapter's homework: a notebook for nbgrader, and a sheet with its key.",
    _homework_options,
    _run_homework,
)


# Reading what students have handed in

MOST_COLUMNS = 8


def _marks_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a hand-in, a saved mail, a form's CSV or any other text; a folder of them; or -",
    )
    parser.add_argument("--csv", type=Path, metavar="FILE", help="save every student and skill")
    parser.add_argument("--force", action="store_true", help="replace that file if it is there")
    parser.add_argument(
        "--join-names", action="store_true", help="take one name for one student, on any device"
    )


def _run_marks(options: Namespace) -> None:
    """Show whatever can be read, and name the rest."""
    unread: list[str] = []
    hand_ins, faults = read_hand_ins(_texts(options.files, unread))
    if isinstance(sys.stdout, TextIOWrapper):  # not every console has every name's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    if not hand_ins:
        raise ValueError("\n".join(["No hand-in could be read.", *unread, *faults]))
    marks = Marks(hand_ins, options.join_names)
    print(*_report(marks), sep="\n", flush=True)
    if unread or faults:
        print("\nNot read:", *unread, *faults, sep="\n  ", file=sys.stderr, flush=True)
    if not options.csv:
        print("\nTo save every student and skill, add --csv marks.csv")
    elif (path := options.csv.expanduser()).exists() and not options.force:
        raise ValueError(f"{path} is there already. Choose another name, or add --force.")
    else:
        marks.rows().to_csv(path)
        print(f"\nSaved {path}")


def _texts(paths: list[Path], unread: list[str]) -> Iterator[tuple[str, str]]:
    """Each file's name and text. One that can't be had is added to `unread`."""
    for path in map(Path.expanduser, paths):
        inside = sorted(filter(Path.is_file, path.rglob("[!.]*"))) if path.is_dir() else None
        if inside == []:
            unread.append(f"{as_place(str(path))} has no files.")
        for file in [path] if inside is None else inside:
            try:
                with sys.stdin.buffer if str(file) == "-" else file.open("rb") as stream:
                    content = stream.read(LARGEST_TEXT + 1)
            except OSError as error:
                unread.append(f"{as_place(str(file))}: {error.strerror}.")
                continue
            if len(content) > LARGEST_TEXT:
                unread.append(too_large(str(file)))
            else:
                yield str(file), as_text(content)


def _report(marks: Marks) -> Iterator[str]:
    yield f"{marks.summary}\n{NO_PROOF}"
    if marks.in_need:
        yield f"\nWho needs help ({HELP_RULE}):"
    for student in marks.in_need:
        yield f"  {student.name}: {student.total.words}"
        yield f"    {student.weakest}"
    yield "\nSkills, with the class's weakest first:"
    for number, skill in enumerate(marks.skills, 1):
        yield f"  {f'#{number}':>4}  {skill_words(skill)}: {marks.about(skill)}"
    skills = list(islice(marks.skills, MOST_COLUMNS))
    which = f"the {MOST_COLUMNS} weakest skills" if len(marks.skills) > MOST_COLUMNS else "skills"
    yield f"\nStudents against {which} (right/asked; ! is under half):"
    # The name comes last, since not every script's letters are one column wide.
    yield _line(["All", *(f"#{number + 1}" for number in range(len(skills)))], "Student")
    for student in marks.students:
        tallies = student.total, *map(student.results.get, skills)
        cells = [f"{'!' if t.is_weak else ''}{t.short}" if t else "-" for t in tallies]
        yield _line(cells, student.name)
    if notes := marks.notes:
        yield "\n  ".join(["\nCheck these names:", *notes])


def _line(cells: list[str], name: str) -> str:
    total, *rest = cells
    return f"  {total:>8} {' '.join(f'{cell:>6}' for cell in rest)}  {name}"


MARKS = Command("Read students' hand-ins, and show who needs help.", _marks_options, _run_marks)
