"""Running a lesson's cells as a kernel would, with stand-ins for anywidget and ipywidgets."""

import ast
import builtins
import io
import runpy
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from dataclasses import dataclass, field
from inspect import CO_COROUTINE
from types import ModuleType
from typing import Any

import traitlets


class Widget(traitlets.HasTraits):
    """What a `Panel` asks of its base. The host reads its traits, and empties its `outbox`."""

    layout, comm = None, True

    def __init__(self, model_id: str = "", layout: object = None, **traits: Any) -> None:
        self.model_id = model_id
        self.outbox: list[dict[str, Any]] = []
        super().__init__(**traits)

    def send(self, content: dict[str, Any]) -> None:
        self.outbox.append(content)

    def hold_sync(self) -> AbstractContextManager[None]:
        return nullcontext()

    def on_msg(self, callback: Callable[..., None]) -> None: ...

    def send_state(self, names: object = None) -> None: ...

    def close(self) -> None: ...


class InertWidget:
    """Anything from ipywidgets. It does nothing, but a box still shows our screens."""

    was_used = False

    def __init__(self, children: object = (), *_: object, **traits: object) -> None:
        InertWidget.was_used = True
        self.children = children if isinstance(children, list | tuple) else ()
        vars(self).update(traits)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return InertWidget

    def leaves(self) -> Iterator[object]:
        for child in self.children:
            yield from child.leaves() if isinstance(child, InertWidget) else [child]
        if not self.children:
            yield self


def install() -> None:
    """Call this before any screen is imported."""
    anywidget, ipywidgets = ModuleType("anywidget"), ModuleType("ipywidgets")
    vars(anywidget).update(AnyWidget=Widget)
    vars(ipywidgets).update(__getattr__=InertWidget.__getattr__.__get__(ipywidgets))
    sys.modules.update(anywidget=anywidget, ipywidgets=ipywidgets)


class Printed(str):
    """What a cell printed, as opposed to a string that it ended with."""


@dataclass
class CellResult:
    """What a cell showed, and the errors of the statements that were passed over."""

    shown: list[object] = field(default_factory=list)
    errors: list[BaseException] = field(default_factory=list)


class Shell:
    """What `get_ipython()` gives, once IPython has made a cell's magics into calls.

    It has the magics that run the notebook's own code, since later cells need what that defines.
    """

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names

    def run_line_magic(self, magic: str, line: str) -> object:
        if magic != "run":
            return self.run_cell_magic(magic, "", line)
        self.names.update(runpy.run_path(line.strip(), self.names, "__main__"))
        return None

    def run_cell_magic(self, magic: str, line: str, cell: str) -> object:
        if magic not in ("time", "capture"):
            raise ModuleNotFoundError(f"%{magic} needs IPython", name="IPython")
        with redirect_stdout(sys.stdout if magic == "time" else io.StringIO()):
            values = [eval(_compiled(statement), self.names) for statement in ast.parse(cell).body]
        return values[-1] if values and magic == "time" else None

    def __getattr__(self, name: str) -> object:
        raise ModuleNotFoundError(f"{name} needs IPython", name="IPython")  # as for `!ls`


async def run_cells(sources: list[str]) -> list[CellResult]:
    names = fresh_names()
    return [await run_cell(source, names) for source in sources]


def fresh_names() -> dict[str, Any]:
    """The variables of a notebook that has yet to run."""
    InertWidget.was_used = False
    sys.modules["__main__"] = main = ModuleType("__main__")
    vars(builtins)["get_ipython"] = lambda: Shell(vars(main))
    return vars(main)


async def run_cell(source: str, names: dict[str, object]) -> CellResult:
    """A statement that fails is passed over, so that one missing library costs only its uses."""
    ran, printed = CellResult(), io.StringIO()

    def display(*values: object) -> None:
        if text := printed.getvalue():
            ran.shown.append(Printed(text))
            printed.truncate(printed.seek(0))
        for value in values:
            ran.shown.extend(value.leaves() if isinstance(value, InertWidget) else [value])

    vars(builtins)["display"] = display
    try:
        statements = ast.parse(source, "<cell>").body
    except SyntaxError as error:
        return CellResult(errors=[error])
    is_quiet = source.rstrip().endswith(";")
    for statement in statements:
        try:
            with redirect_stdout(printed):
                code = _compiled(statement)
                value = eval(code, names)
                value = await value if code.co_flags & CO_COROUTINE else value
        except (Exception, SystemExit) as error:
            ran.errors.append(error)
        else:
            if statement is statements[-1] and value is not None and not is_quiet:
                display(value)
    display()
    return ran


def _compiled(statement: ast.stmt) -> Any:
    """An expression gives its value."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    if isinstance(statement, ast.Expr):
        return compile(ast.Expression(statement.value), "<cell>", "eval", flags)
    return compile(ast.Module([statement], []), "<cell>", "exec", flags)
