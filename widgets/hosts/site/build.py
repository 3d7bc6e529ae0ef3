"""A whole site as file names and their content, and the folder that it is written to."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from kit.engine.words import counted, listed
from kit.games import OWN_FILES, own_games
from widgets import screens
from widgets.hosts.browser.rehearsal import after_long_work
from widgets.hosts.lessons import lessons_to_serve
from widgets.hosts.network import CannotStart
from widgets.hosts.notebook.panel import SCRIPT
from widgets.hosts.site import pictures
from widgets.hosts.site import python as runtime
from widgets.hosts.site.distribution import licences, wheel
from widgets.hosts.site.pages import UNSTAMPED, Notebook, Pages, check_names
from widgets.hosts.site.python import SITE_PACKAGES, BrowserPython, unpack
from widgets.hosts.voila.pages import TEMPLATE_FOLDER
from widgets.screens.codec import write_atomically

STATIC = Path(__file__).with_name("static")
SERVICE_WORKER = "service-worker.js"
SHARED = (
    "*.css", "*.svg",
    "landing.js", "progress.js", "set-lessons.js", "stages.js", "theme.js", "whose.js",
)  # fmt: skip
"""The files that a site has in common with Voilà's pages."""
Files = dict[str, bytes]


def build(lessons: Path, address: str, say: Callable[[str], object]) -> Files:
    """Every file comes after those that it names."""
    notebooks = [Notebook.read(lesson) for lesson in lessons_to_serve(lessons)]
    check_names(notebooks)
    with TemporaryDirectory() as work:
        python = BrowserPython(Path(work), say)
        qr_codes = unpack(runtime.QR_CODES.archive(say), Path(work, "qr"))
        say(f"Running {counted(len(notebooks), 'lesson')} in the browser's Python…")
        report = python.rehearse(
            lessons, {notebook.lesson.path.name: notebook.sources for notebook in notebooks}
        )
        for notebook in notebooks:
            if warning := notebook.take(report["lessons"][notebook.lesson.path.name]):
                say(warning)
        if lost := [game.title for game in own_games() if game.slug not in report["games"]]:
            say(f"{listed(lost)} can't be imported in a browser, and will have only a rule card.")
        named = {name: file for notebook in notebooks for name, file in notebook.files.items()}
        if used := sorted({*report["files"], *named}):
            say(f"The lessons use {listed(used)}, so visitors will get those too.")
        own = {name: (lessons / name).read_bytes() for name in report["files"]}
        packs, index = _packs(python, report["standard"], own)
        scripts = _scripts(index) | {"qr.js": (qr_codes / "dist/index.mjs").read_bytes()}
        texts = licences(python.packages, qr_codes)

    folder = f"assets/{_fingerprint(scripts)}/"
    needed = packs | {folder + name: content for name, content in scripts.items()}
    moved = {}
    for name, file in named.items():
        place = _place(file.name, content := file.read_bytes())
        needed[place], moved[name] = content, quote(place)
    for notebook in notebooks:
        for key, ahead in report["lessons"][notebook.lesson.path.name]["variants"].items():
            for screen in ahead["screens"].values():
                if job := screen.pop("unexplored", None):
                    screen |= json.loads(_explored(index["early"]["kit"]["url"], *job))
            place = _place("ahead.json", content := json.dumps(ahead).encode())
            needed[place], notebook.variants[key] = content, place
    pages, (wheel_name, wheel_content) = Pages(notebooks, folder, moved, address, say), wheel()
    needed |= pages.for_learners(wheel_name)
    online_only = pages.for_others(texts) | {wheel_name: wheel_content, ".nojekyll": b""}
    runtime.forget_unused()
    return _stamped(needed, online_only)


@runtime.remembered
def _explored(code: str, kind: str, saved: dict[str, Any], today: str) -> bytes:
    """`code` is the address of our packages, which changes whenever they do."""
    return json.dumps(after_long_work(kind, saved, today)).encode()


def _place(name: str, content: bytes) -> str:
    """A folder of its own, so that an update downloads only what has changed."""
    return f"assets/{_fingerprint({name: content})}/{name}"


def _packs(python: BrowserPython, standard: list[str], own: Files) -> tuple[Files, dict[str, Any]]:
    files: Files = {}

    def add(name: str, content: bytes) -> dict[str, Any]:
        files[place := _place(name, content)] = content
        return {"url": f"../../{place}", "size": len(content)}

    # Not every host knows that .mjs is JavaScript.
    index = {
        "loader": add("pyodide.js", (python.pyodide / "pyodide.mjs").read_bytes()),
        "machine": add("machine.js", (python.pyodide / "pyodide.asm.mjs").read_bytes()),
        "packages": SITE_PACKAGES,
        "variables": {OWN_FILES: json.dumps(runtime.own_files_there())},
        "lock": json.loads((python.pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}},
        "early": {
            name: add(f"{name}.bin", pack)
            for name, pack in python.early_packs(standard, own).items()
        },
        "late": {
            name: add(f"{name}.bin", pack) | {"modules": modules}
            for name, (modules, pack) in python.late_packs(standard).items()
        },
    }
    return files, index


def _scripts(packs: dict[str, Any]) -> Files:
    shared = (file for pattern in SHARED for file in (TEMPLATE_FOLDER / "static").glob(pattern))
    written = {
        "packs.js": f"export default {json.dumps(packs)};\n",
        "panel.js": SCRIPT,
        "screens.css": screens.STYLE,
        "words.css": screens.WORDS_STYLE,
    }
    return (
        {
            file.name: file.read_bytes()
            for file in (*shared, *STATIC.glob("*.*"))
            if file.name != SERVICE_WORKER
        }
        | {name: text.encode() for name, text in written.items()}
        | {f"icon-{side}.png": pictures.icon(side) for side in (192, 512)}
    )


def _stamped(needed: Files, online_only: Files) -> Files:
    """Name the build in every page, and tell the service worker what a whole build is."""
    stamp = _fingerprint(needed | {SERVICE_WORKER: (STATIC / SERVICE_WORKER).read_bytes()})
    files = needed | online_only
    pages = {name for name in files if name.endswith(".html") and not name.startswith("assets/")}
    files |= {name: files[name].replace(UNSTAMPED.encode(), stamp.encode()) for name in pages}
    # A host may add to a page, so a page is known by its stamp and not by its hash.
    hashes = {name: "" if name in pages else _integrity(files[name]) for name in needed}
    heading = f"const BUILD = {json.dumps({'stamp': stamp, 'files': hashes})};\n"
    return files | {SERVICE_WORKER: heading.encode() + (STATIC / SERVICE_WORKER).read_bytes()}


def _fingerprint(files: Mapping[str, bytes]) -> str:
    hashes = {name: _integrity(content) for name, content in files.items()}
    return sha256(json.dumps(hashes, sort_keys=True).encode()).hexdigest()[:12]


def _integrity(content: bytes) -> str:
    return "sha256-" + b64encode(sha256(content).digest()).decode()


RECORD, VERSION = ".kitchen-table-site.json", 1


class SiteFolder:
    """Where a site goes. A build replaces only the files that the last one listed in `RECORD`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.ours = self.recorded()
        except OSError as error:
            raise CannotStart(f"Can't use {path} for a site: {error.strerror}.") from None

    def recorded(self) -> set[str]:
        if not self.path.exists() or not any(self.path.iterdir()):
            return set()
        with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            record = json.loads((self.path / RECORD).read_bytes())
            if record["version"] == VERSION and all(map(self.holds, record["files"])):
                return set(record["files"])
        raise CannotStart(
            f"{self.path} has files in it, and isn't a site that this Kitchen Table made. "
            "Nothing was written. Name a new or empty folder."
        )

    def holds(self, name: str) -> bool:
        return self.path.resolve() in (self.path / name).resolve().parents

    def replace_with(self, files: Mapping[str, bytes]) -> None:
        """Files are written in order, so that a host can go on serving them meanwhile."""
        new = sorted(set(files) - self.ours)
        if theirs := [name for name in new if (self.path / name).exists() or not self.holds(name)]:
            raise CannotStart(
                f"Nothing was written, because that would replace {listed(theirs[:5])} in "
                f"{self.path}, which no build made."
            )
        try:
            self.record({*self.ours, *files})  # first, in case we are interrupted
            for name, content in files.items():
                self.write(name, content)
            for name in self.ours - set(files):
                self.remove(name)
            self.record(files)
        except OSError as error:
            place = error.filename or self.path
            raise CannotStart(f"Can't write to {place}: {error.strerror}.") from None

    def record(self, names: Iterable[str]) -> None:
        self.write(RECORD, json.dumps({"version": VERSION, "files": sorted(names)}).encode())

    def write(self, name: str, content: bytes) -> None:
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, content)

    def remove(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)
        with suppress(OSError):  # a folder that still has something in it
            for folder in Path(name).parents[:-1]:
                (self.path / folder).rmdir()
