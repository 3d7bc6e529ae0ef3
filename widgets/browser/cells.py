"""Running a lesson's cells as a kernel would, and noting what each one shows."""

import ast
import builtins
import io
import re
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from types import ModuleType

from widgets.browser.stand_ins import Stock

_MAGIC = re.compile(r"^[ \t]*[%!](?=[%\w]).*", re.MULTILINE)


class Printed(str):
    """What a cell printed, as opposed to a string that it ended with."""


@dataclass
class Ran:
    shown: list[object] = field(default_factory=list)
    errors: list[BaseException] = field(default_factory=list)


def run_cells(sources: list[str]) -> list[Ran]:
    """A statement that fails is passed over, so that one missing library costs only its uses."""
    Stock.was_used = False
    sys.modules["__main__"] = main = ModuleType("__main__")
    return [_run_cell(source, vars(main)) for source in sources]


def _run_cell(source: str, names: dict[str, object]) -> Ran:
    ran, printed = Ran(), io.StringIO()

    def display(*values: object) -> None:
        if text := printed.getvalue():
            ran.shown.append(Printed(text))
            printed.truncate(printed.seek(0))
        for value in values:
            ran.shown.extend(value.leaves() if isinstance(value, Stock) else [value])

    vars(builtins)["display"] = display
    try:
        statements = _parsed(source).body
    except SyntaxError as error:
        return Ran(errors=[error])
    is_quiet = source.rstrip().endswith(";")
    for statement in statements:
        try:
            with redirect_stdout(printed):
                value = _run(statement, names)
        except (Exception, SystemExit) as error:
            ran.errors.append(error)
        else:
            if statement is statements[-1] and value is not None and not is_quiet:
                display(value)
    display()
    return ran


def _parsed(source: str) -> ast.Module:
    try:
        return ast.parse(source, "<cell>")
    except SyntaxError:
        return ast.parse(_MAGIC.sub("import IPython", source), "<cell>")  # a magic needs it


def _run(statement: ast.stmt, names: dict[str, object]) -> object:
    if isinstance(statement, ast.Expr):
        return eval(compile(ast.Expression(statement.value), "<cell>", "eval"), names)
    exec(compile(ast.Module([statement], []), "<cell>", "exec"), names)
    return None
