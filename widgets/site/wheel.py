"""Kitchen Table itself as a wheel, so that a site's visitor can go on to JupyterLab."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution

from widgets.server.lessons import LESSONS, lessons_in
from widgets.site.licences import licence_of
from widgets.site.python import folder_of, zipped

FORMAT = "Wheel-Version: 1.0\nGenerator: kitchen-table\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> tuple[str, bytes]:
    """Its file name and content. It is made from what is installed, so it needs no checkout."""
    installed = distribution("kitchen-table")
    name = f"kitchen_table-{installed.version}"
    files = {f"widgets/lessons/{it.path.name}": it.path.read_bytes() for it in lessons_in(LESSONS)}
    for package in map(folder_of, ("kit", "widgets")):
        for file in package.rglob("[!.]*"):
            if file.is_file() and file.parent.name not in ("__pycache__", ".ipynb_checkpoints"):
                files[file.relative_to(package.parent).as_posix()] = file.read_bytes()
    about = {it: installed.read_text(it) or "" for it in ("METADATA", "entry_points.txt")}
    about |= {"WHEEL": FORMAT, "licenses/LICENSE": licence_of("kitchen-table")}
    files |= {f"{name}.dist-info/{it}": text.encode() for it, text in about.items()}
    record = f"{name}.dist-info/RECORD"
    lines = [f"{path},sha256={_digest(it)},{len(it)}\n" for path, it in sorted(files.items())]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    return f"{name}-py3-none-any.whl", zipped(files)


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
