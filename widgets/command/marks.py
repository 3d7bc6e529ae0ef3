"""`marks`: reading what students have handed in."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import islice
from pathlib import Path

from kit.teaching.hand_ins import LARGEST_TEXT, as_place, as_text, read_hand_ins, too_large
from kit.teaching.marks import HELP_RULE, NO_PROOF, Marks, skill_words
from widgets.command.options import Command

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
