"""What a site takes from other makers: fetched by the user's own npm and pip, checked and kept."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from widgets.server.errors import CannotStart

OLDEST_NODE = 18
GET_NODE = f"Install Node.js {OLDEST_NODE} or later, with npm, and run this again."


def cache() -> Path:
    return user_cache_path("kitchen-table") / "site"


def node() -> str:
    if not (program := shutil.which("node")):
        raise CannotStart(f"Building a site needs Node.js, which isn't on the PATH. {GET_NODE}")
    version = subprocess.run([program, "--version"], capture_output=True, text=True).stdout.strip()
    if not (major := re.match(r"v(\d+)", version)) or int(major[1]) < OLDEST_NODE:
        raise CannotStart(f"{program} is {version or 'not working'}. {GET_NODE}")
    return program


def _npm(pin: "Pin") -> list[str]:
    if not (program := shutil.which("npm")):
        raise CannotStart(f"Fetching {pin.name} needs npm, which isn't on the PATH. {GET_NODE}")
    return [program, "pack", "--ignore-scripts", f"{pin.name}@{pin.version}"]


def _pip(pin: "Pin") -> list[str]:
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [shutil.which("pip") or ""]
    if not pip[0]:
        raise CannotStart(f"Fetching {pin.name} needs pip. Add it with: python -m ensurepip")
    browser = "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"
    wheel_alone = "--no-deps", "--only-binary=:all:"
    return [*pip, "download", *wheel_alone, *browser, f"{pin.name}=={pin.version}"]


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    command: Callable[["Pin"], list[str]]
    """Downloads the archive into the current folder."""
    sha256: str

    def archive(self, say: Callable[[str], object]) -> Path:
        kept = cache() / f"{self.name}-{self.version}"
        if not (kept.is_file() and self.matches(kept)):
            say(f"Fetching {self.name} {self.version}…")
            kept.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=kept.parent) as folder:
                self.download(Path(folder)).replace(kept)
        return kept

    def download(self, folder: Path) -> Path:
        run = subprocess.run(
            self.command(self), cwd=folder, capture_output=True, text=True, errors="replace"
        )
        found = next(folder.glob(f"{self.name}-*"), None)
        if run.returncode or not found:
            said = "\n".join(run.stderr.strip().splitlines()[-8:])
            raise CannotStart(
                f"Couldn't fetch {self.name} {self.version}, which the first build needs. "
                f"Check your connection, and run this again.\n{said}"
            )
        if not self.matches(found):
            raise CannotStart(
                f"The {self.name} {self.version} that arrived isn't what its makers published: "
                f"its SHA-256 should be {self.sha256}. It has not been used."
            )
        return found

    def matches(self, file: Path) -> bool:
        return sha256(file.read_bytes()).hexdigest() == self.sha256


PYODIDE = Pin(
    "pyodide", "314.0.8", _npm, "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
# No stable NumPy has a wheel for browsers yet.
NUMPY = Pin(
    "numpy", "2.6.0rc1", _pip, "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
QR_CODES = Pin(
    "uqr", "0.1.3", _npm, "5636ef70bfb9f2685d885a4c0fbfe53fec9d6e8346361bd3f149146f1a9ec1af"
)
