"""Telling a student which line of their own code went wrong."""

import os
import sysconfig
from pathlib import Path
from traceback import extract_tb

import kit

_LIBRARIES = (
    f"{Path(kit.__file__).parent}{os.sep}",
    f"{Path(__file__).parents[1]}{os.sep}",
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    "<frozen ",
)


def users_line(error: BaseException | None) -> str:
    """Where an error last passed through the student's own code, as a sentence, or ''."""
    frames = extract_tb(error.__traceback__) if error else []
    for frame in reversed(frames):
        if not frame.filename.startswith(_LIBRARIES):
            where = f"Look at line {frame.lineno}, in {frame.name}"
            return f"{where}: {frame.line}" if frame.line else f"{where}."
    return ""


def describe_error(error: BaseException) -> str:
    """An error as Python names it, and then the student's line."""
    return f"{type(error).__name__}: {str(error)[:300].rstrip('.')}. {users_line(error)}".strip()
