"""Kitchen Table itself as a wheel, so that a site's visitor can go on to JupyterLab."""

import os
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path
from shutil import copy, copytree, ignore_patterns
from tempfile import TemporaryDirectory

from widgets.server.lessons import LESSONS, lessons_in
from widgets.site.licences import licence_of
from widgets.site.python import folder_of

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
