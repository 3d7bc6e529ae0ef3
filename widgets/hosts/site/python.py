"""The browser's Python: fetched and checked, run once under Node, and packed for downloading."""

import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ParamSpec
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from platformdirs import user_cache_path

from kit.games import own_files
from widgets.hosts.network import CannotStart

Given = ParamSpec("Given")
OLDEST_NODE = 18
UNUSED_SECONDS = 30 * 24 * 60 * 60
GET_NODE = f"Install Node.js {OLDEST_NODE} or later, with npm, and run this again."


def cache() -> Path:
    return user_cache_path("kitchen-table") / "site"


def remembered(make: Callable[Given, bytes]) -> Callable[Given, bytes]:
    """A slow function whose results outlast the build. Its arguments and its file decide them."""
    source = Path(make.__code__.co_filename).read_bytes()

    def recall(*given: Given.args, **named: Given.kwargs) -> bytes:
        key = sha256(ascii([make.__name__, given, named]).encode() + source)
        kept = cache() / "made" / key.hexdigest()
        with suppress(OSError):
            os.utime(kept)
            return kept.read_bytes()
        return _keep(kept, make(*given, **named))

    return recall


def forget_unused() -> None:
    """Each day and each edit adds to what is `remembered`."""
    for kept in cache().glob("made/*"):
        with suppress(OSError):  # another build may be doing the same
            if time.time() - kept.stat().st_mtime > UNUSED_SECONDS:
                kept.unlink()


def _keep(file: Path, content: bytes) -> bytes:
    """Put it in the cache if there is room, in one move, since builds may share the cache."""
    with suppress(OSError), TemporaryDirectory(dir=cache()) as folder:
        file.parent.mkdir(exist_ok=True)
        (draft := Path(folder, "draft")).write_bytes(content)
        draft.replace(file)
    return content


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
    """One release of a package, which is fetched once and checked against its hash."""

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
NUMPY = Pin(
    "numpy", "2.6.0", _pip, "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
)
QR_CODES = Pin(
    "uqr", "0.1.3", _npm, "5636ef70bfb9f2685d885a4c0fbfe53fec9d6e8346361bd3f149146f1a9ec1af"
)


LIBRARIES = "markupsafe", "traitlets", "treys"
"""Those that are pure Python come from this environment, so they are the ones that Voilà runs."""
SITE_PACKAGES = "/lib/python3.14/site-packages"
RECIPES = "kit/games/recipes"
"""A late pack, since a game that has a lesson of its own needs none of it."""
MINUTES_TO_REHEARSE = 15
_NEVER_RUN = "__pycache__", "tests", "*.pyi", "*.so", "*.pyd", "*.c"
_OTHER_HOSTS = "command", "lessons*", "network.py", "night*", "prose.py", "server*", "site", "voila"


class BrowserPython:
    """Pyodide, NumPy and our packages, laid out in a work folder to be run and then packed."""

    def __init__(self, work: Path, say: Callable[[str], object]) -> None:
        self.node, self.work = node(), work
        self.pyodide, self.packages = work / "pyodide", work / "packages"
        unpack(PYODIDE.archive(say), self.pyodide)
        self.library = self.pyodide / "python_stdlib.zip"
        self.quick_library = cache() / f"library-{PYODIDE.version}.zip"
        """With the bytecode that the first build made, from which Python starts much sooner."""
        ZipFile(self.library).extractall(work / "standard")
        with ZipFile(NUMPY.archive(say)) as wheel:
            wanted = [name for name in wheel.namelist() if _is_wanted_of_numpy(name)]
            wheel.extractall(self.packages, wanted)
        for name in "kit", "widgets", *LIBRARIES:
            left_out = shutil.ignore_patterns(
                *_NEVER_RUN, *(_OTHER_HOSTS if name == "widgets" else ())
            )
            shutil.copytree(folder_of(name), self.packages / name, ignore=left_out)

    def run(self, code: str, mounts: Mapping[str, Path]) -> str:
        """Run some Python, and return what it prints."""
        folders = {
            name: str(folder) for name, folder in {SITE_PACKAGES: self.packages, **mounts}.items()
        }
        library = self.quick_library if self.quick_library.exists() else self.library
        order = {"pyodide": str(self.pyodide), "library": str(library), "mounts": folders}
        script = str(Path(__file__).with_name("node.mjs"))
        command = [self.node, script, json.dumps(order | {"code": code})]
        try:
            run = subprocess.run(
                command, capture_output=True, encoding="utf-8", timeout=60 * MINUTES_TO_REHEARSE
            )
        except subprocess.TimeoutExpired:
            raise CannotStart(
                f"The lessons were still running after {MINUTES_TO_REHEARSE} minutes. "
                "Is a cell stuck in a loop?"
            ) from None
        if run.returncode:
            raise CannotStart(f"Python failed under Node.js:\n{run.stderr.strip()[-2000:]}")
        return run.stdout

    def rehearse(self, folder: Path, lessons: Mapping[str, list[str]]) -> dict[str, Any]:
        """Run each lesson's cells, and return what `widgets.hosts.browser.bytecode` reports."""
        bytecode = cache() / f"bytecode-{PYODIDE.version}"
        bytecode.mkdir(exist_ok=True)
        (self.work / "lessons.json").write_text(json.dumps([lessons, own_files_there()]), "ascii")
        mounts = {"/work": self.work, "/cache": bytecode, "/lessons": folder.resolve()}
        self.run("from widgets.hosts.browser.bytecode import main; await main()", mounts)
        report: dict[str, Any] = json.loads((self.work / "report.json").read_bytes())
        if report["standard"] and not self.quick_library.exists():
            standard = self.work / "standard"
            _keep(self.quick_library, zipped(_named(_files([standard]), standard), ZIP_STORED))
        return report

    def early_packs(self, standard: list[str], own: Mapping[str, bytes]) -> dict[str, bytes]:
        """What Python starts from. We compress these, since not every host would."""
        library = self.work / "standard"
        compiled = _named((library / f"{name}c" for name in standard), library)
        ours = _files(self.packages / name for name in ("kit", "widgets", *LIBRARIES))
        ours = [file for file in ours if not file.is_relative_to(self.packages / RECIPES)]
        packs = {
            "wasm": (self.pyodide / "pyodide.asm.wasm").read_bytes(),
            "standard": zipped(compiled, ZIP_STORED),
            "kit": zipped(_compiled_only(_named(ours, self.packages)), ZIP_STORED),
        }
        teachers = gzip.compress(zipped(own, ZIP_STORED), mtime=0)  # no copy of these is kept
        return {name: _gzipped(name, pack) for name, pack in packs.items()} | {"own": teachers}

    def late_packs(self, standard: list[str]) -> dict[str, tuple[list[str], bytes]]:
        """What is fetched if it is imported: the modules in each, and their zip file."""
        library = self.work / "standard"
        files = _named(library.rglob("*.py"), library)
        rest = {name: files[name] for name in sorted(set(files) - set(standard))}
        modules = [
            name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in rest
        ]
        numpy = _named(_files([self.packages / "numpy"]), self.packages)
        recipes = _named(_files([self.packages / RECIPES]), self.packages)
        return {
            "numpy": (["numpy"], zipped(numpy)),
            "recipes": ([RECIPES.replace("/", ".")], zipped(recipes)),
            "rest": (modules, zipped(rest)),
        }


def own_files_there() -> list[str]:
    """Where the browser's Python has the files of the lessons' own games."""
    return [f"/lessons/{file.name}" for file in own_files()]


def unpack(archive: Path, folder: Path) -> Path:
    """An npm package, whose hash has been checked."""
    with tarfile.open(archive) as package:
        for member in package:
            if content := package.extractfile(member):
                file = folder / member.name.removeprefix("package/")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.read())
    return folder


def _compiled_only(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Python wants a source file, but reads its bytecode. A lesson may show a game's code."""
    return {
        name: b"" if name.endswith(".py") and not name.startswith("kit/games/") else content
        for name, content in files.items()
    }


def _gzipped(name: str, content: bytes) -> bytes:
    """Compressing takes seconds, so the last build's result is used if it holds the same bytes."""
    kept = cache() / f"{name}.gz"
    with suppress(OSError, EOFError, zlib.error):
        if gzip.decompress(packed := kept.read_bytes()) == content:
            return packed
    return _keep(kept, gzip.compress(content, mtime=0))


def zipped(files: Mapping[str, bytes], method: int = ZIP_DEFLATED) -> bytes:
    """The same files always give the same bytes, so that nobody downloads them twice."""
    with ZipFile(whole := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content, method)
    return whole.getvalue()


def _is_wanted_of_numpy(name: str) -> bool:
    is_code = name.endswith((".py", ".so")) and not {"tests", "f2py"} & set(name.split("/"))
    return is_code or "/licenses/" in name


def folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _files(paths: Iterable[Path]) -> list[Path]:
    return [file for path in paths for file in (path, *path.rglob("*")) if file.is_file()]


def _named(files: Iterable[Path], within: Path) -> dict[str, bytes]:
    return {file.relative_to(within).as_posix(): file.read_bytes() for file in files}
