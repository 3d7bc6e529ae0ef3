"""What a site hands on to its visitors: Kitchen Table as a wheel, and every licence."""

import os
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path
from shutil import copy, copytree, ignore_patterns
from tempfile import TemporaryDirectory

from widgets.hosts.lessons import LESSONS, lessons_in
from widgets.hosts.site.python import LIBRARIES, folder_of

NOTICES = Path(__file__).with_name("notices")
"""Pyodide's package has no licence texts, for itself or for what is compiled into it."""


def licences(packages: Path, qr_codes: Path) -> dict[str, str]:
    """By name, given the folders in which NumPy and the QR library are unpacked."""
    numpy = sorted(file for file in packages.glob("numpy-*/licenses/**/*") if file.is_file())
    return {
        "Kitchen Table": licence_of("kitchen-table"),
        **{file.stem: file.read_text("utf-8") for file in sorted(NOTICES.glob("*.txt"))},
        "NumPy": _joined(numpy),
        **{name: licence_of(name) for name in LIBRARIES},
        "uqr": (qr_codes / "LICENSE").read_text("utf-8"),
    }


def licence_of(package: str) -> str:
    installed = distribution(package)
    names = (file for file in installed.files or () if file.parts[0].endswith("-info"))
    texts = [Path(file.locate()) for file in names if file.name.upper().startswith("LICEN")]
    # A system's own package may have moved the text, and left only the name.
    return _joined(texts) or installed.metadata["License"] or f"See the package {package}."


def _joined(files: Iterable[Path]) -> str:
    return "\n\n".join(file.read_text("utf-8", "replace") for file in files)


FORMAT = "Wheel-Version: 1.0\nGenerator: kitchen-table\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> tuple[str, bytes]:
    """Its file name and content. It is made from what is installed, so it needs no checkout."""
    installed = distribution("kitchen-table")
    about = {name: installed.read_text(name) or "" for name in ("METADATA", "entry_points.txt")}
    about |= {"WHEEL": FORMAT, "licenses/LICENSE": licence_of("kitchen-table")}
    with TemporaryDirectory() as work:
        root = Path(work, "wheel")
        for package in "kit", "widgets":
            copytree(
                folder_of(package), root / package, ignore=ignore_patterns(".*", "__pycache__")
            )
        (root / "widgets/lessons").mkdir(exist_ok=True)
        for lesson in lessons_in(LESSONS):
            copy(lesson.path, root / "widgets/lessons")
        for name, text in about.items():
            file = root / f"kitchen_table-{installed.version}.dist-info/{name}"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
        pack = [sys.executable, "-m", "wheel", "pack", str(root), "--dest-dir", work]
        same_every_time = os.environ | {"SOURCE_DATE_EPOCH": "0"}
        subprocess.run(pack, env=same_every_time, check=True, capture_output=True)
        (packed,) = Path(work).glob("*.whl")
        return packed.name, packed.read_bytes()
