"""The licence of everything that a site hands to its visitors."""

from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from widgets.site.python import LIBRARIES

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
