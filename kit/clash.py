"""A file beside a notebook can hide a package of the same name."""

import sys
import warnings
from pathlib import Path

NAMES = ("kit", "widgets")


def clash_in(folder: Path) -> str:
    """What to tell somebody whose folder would hide Kitchen Table from its notebooks, or ''."""
    if folder.resolve() == Path(__file__).resolve().parents[1]:
        return ""
    for name in NAMES:
        for file in folder / f"{name}.py", folder / name / "__init__.py":
            if file.is_file():
                return (
                    f"{file.resolve()} hides Kitchen Table's own `{name}` from the notebooks "
                    f"beside it. Rename it to something like my_{name}, and restart the kernel."
                )
    return ""


def warn_of_clash() -> None:
    """A lesson imports the engine first, so this is said before anything breaks."""
    if "IPython" in sys.modules and (clash := clash_in(Path())):
        warnings.warn(clash, stacklevel=3)
