"""The part of a site's build that needs the browser's Python: bytecode, and the rehearsals.

`widgets.hosts.site.python` lays out the folders, and runs this under Node.
"""

import json
import os
import pkgutil
import py_compile
import shutil
import sys
import sysconfig
from hashlib import sha256
from importlib.util import cache_from_source, source_from_cache
from pathlib import Path
from typing import Any

PACKAGES, LESSONS = Path(sysconfig.get_path("purelib")), Path("/lessons")
WORK, CACHE = Path("/work"), Path("/cache")
OURS = "kit", "widgets"
NEEDED_LATER = "numpy.random", "encodings.ascii", "encodings.cp437", "zipfile"
"""What the engine, a saved state and a late pack need, though a rehearsal may not."""


async def main() -> None:
    os.environ["KITCHEN_TABLE_STRICT"] = "1"
    for source in PACKAGES.rglob("*.py"):
        if not source.is_relative_to(PACKAGES / "numpy"):
            _compile(source, source)
    from widgets.hosts.browser.worker import prepare

    prepare()
    os.chdir(LESSONS)
    opened = _watch_files()
    lessons, own_files = json.loads((WORK / "lessons.json").read_bytes())
    from kit.games import OWN_FILES, own_games

    os.environ[OWN_FILES] = json.dumps(own_files)
    games = [game.slug for game in own_games()]
    rehearsed, used = {}, []
    for name, cells in lessons.items():
        rehearsed[name] = lesson = await _rehearse(cells)
        if any(cell["errors"] for cell in lesson["cells"]) and not lesson["lacks"]:
            break  # there will be no site
    else:
        used = _compile_what_is_used()
    files = sorted(str(path.relative_to(LESSONS)) for path in opened if path.is_file())
    report = {"lessons": rehearsed, "standard": used, "files": files, "games": games}
    (WORK / "report.json").write_text(json.dumps(report), "ascii")


async def _rehearse(cells: list[str]) -> dict[str, Any]:
    """Every lesson has a Python to itself in a browser, so none may lean on an earlier one."""
    for name, module in list(sys.modules.items()):
        is_the_teachers = str(getattr(module, "__file__", "")).startswith(f"{LESSONS}/")
        if is_the_teachers or (name.partition(".")[0] in OURS and name != __name__):
            del sys.modules[name]
    pkgutil.resolve_name("widgets.hosts.browser.worker:prepare")()
    found: dict[str, Any] = await pkgutil.resolve_name("widgets.hosts.browser.rehearsal:rehearse")(
        cells
    )
    return found


def _watch_files() -> set[Path]:
    """The teacher's own modules and data, which a site has only if a lesson opens them."""
    opened: set[Path] = set()

    def note(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(details[0], str | Path):
            path = Path(os.path.normpath(LESSONS / details[0]))
            if path.is_relative_to(LESSONS):
                opened.add(Path(source_from_cache(path)) if path.match("__pycache__/*") else path)

    sys.addaudithook(note)
    return opened


def _compile_what_is_used() -> list[str]:
    """Booting from source takes three times as long. Return the standard files in use."""
    for needed in NEEDED_LATER:
        pkgutil.resolve_name(needed)
    for package in "kit", "widgets.screens", "widgets.paper":
        for found in pkgutil.walk_packages(pkgutil.resolve_name(package).__path__, f"{package}."):
            pkgutil.resolve_name(found.name)
    used = set()
    for module in list(sys.modules.values()):
        origin = Path(getattr(getattr(module, "__spec__", None), "origin", None) or "")
        if origin.suffix not in (".py", ".pyc"):
            continue
        origin = origin.with_suffix(".py")
        if origin.is_relative_to(PACKAGES / "numpy"):
            _compile(origin, origin)
        elif library := next(
            (parent for parent in origin.parents if parent.suffix == ".zip"), None
        ):
            name = origin.relative_to(library)
            source = WORK / "standard" / name
            # Docstrings are a fifth of the download, but Pyodide's own code reads its own.
            level = 0 if "pyodide" in name.parts[0] else 2
            _compile(source, origin, source.with_suffix(".pyc"), level)  # where a zip file has it
            used.add(name.as_posix())
    return sorted(used)


def _compile(source: Path, known_as: Path, bytecode: Path | None = None, level: int = 0) -> None:
    kept = CACHE / sha256(f"{known_as} {level}".encode() + source.read_bytes()).hexdigest()
    if not kept.exists():
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        own = kept.with_suffix(f".{os.urandom(8).hex()}")  # two builds may share the cache
        py_compile.compile(str(source), str(own), str(known_as), True, level, unchecked)
        own.replace(kept)
    bytecode = bytecode or Path(cache_from_source(str(source)))
    bytecode.parent.mkdir(exist_ok=True)
    shutil.copyfile(kept, bytecode)
