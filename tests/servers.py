"""Real servers, run as a user would run them, for tests and benchmarks."""

import contextlib
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil
from nbformat.v4 import new_notebook

ROOT = Path(__file__).parents[1]
SCRIPTS = Path(sys.executable).parent
COMMAND = SCRIPTS / "kitchen-table"
TOKEN = "a-token-for-tests"
PATIENCE = 120  # seconds; only a failure waits this long


def wait_until(condition, seconds=PATIENCE):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return value


def alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def running(command, processes):
    found = []
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            if re.search(command, " ".join(process.cmdline())):
                found.append(process)
    return found


def write_notebook(path, *cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new_notebook(cells=list(cells), metadata={"kernelspec": kernel}), path)


def another_python3(folder):
    """Install a `python3` kernel that doesn't work, and return the variables that put it first."""
    kernel = folder / "kernels/python3"
    kernel.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec))
    return {"JUPYTER_PATH": str(folder)}


def copy_of_project(folder):
    """Copy what a clone would have and an install needs."""
    litter = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints")
    for name in ("binder", "kit", "lessons", "widgets"):
        shutil.copytree(ROOT / name, folder / name, ignore=litter)
    for name in ("LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


class Server:
    """A command that serves on loopback, from when it prints its address until `with` ends."""

    def __init__(self, *command, cwd=None, env=None):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        with self._log.open("wb") as log:
            self.process = psutil.Popen(
                [str(part) for part in command],
                cwd=cwd or self._folder.name,
                env=os.environ | {"JUPYTER_TOKEN": TOKEN} | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        try:
            self.url = self.wait_for(r"http://127\.[\d.]+:[1-9]\d*/")[0]
            wait_until(self.listens)  # JupyterLab prints its address a moment before it does
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in self.interrupt():
            process.kill()
        self._folder.cleanup()

    def listens(self):
        address = urlsplit(self.url)
        with socket.socket() as probe:
            return probe.connect_ex((address.hostname, address.port)) == 0

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, pattern):
        """Wait until the command prints something, and return the match."""
        with contextlib.suppress(AssertionError):
            wait_until(lambda: re.search(pattern, self.output) or self.process.poll() is not None)
        match = re.search(pattern, self.output)
        assert match, f"{pattern!r} was not printed:\n{self.output}"
        return match

    def lesson(self, name):
        """The URL of a lesson, such as "01-iron-cross", under `kitchen-table serve`."""
        return f"{self.url}voila/render/{name}.ipynb"

    def notebook(self, name):
        """The URL of a lesson under `kitchen-table lab`, with no other tab open."""
        return f"{self.url}lab/tree/{name}.ipynb?token={TOKEN}&reset"

    def get(self, path, headers=None, post=None):
        """Return the status and text of a page, or of the answer to posting some bytes."""
        request = urllib.request.Request(self.url + path, post, headers or {})
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            answer = direct.open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read().decode()

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def template(self):
        """The process that kernels are forked from, in a list, if there is one."""
        return running(r"voila\.forks", self.process.children())

    def kernels(self):
        forks = [fork for template in self.template() for fork in template.children()]
        return forks + running("ipykernel_launcher|lesson_kernel", self.process.children())

    def interrupt(self, how=signal.SIGINT):
        """Press Ctrl-C, and return the processes that outlive it."""
        if self.process.poll() is not None:
            return []
        family = self.family()
        self.process.send_signal(how)
        with contextlib.suppress(psutil.TimeoutExpired):
            self.process.wait(30)
        return list(filter(alive, family))


def serve(*options, command=COMMAND, **where):
    """`kitchen-table serve` on a free port."""
    return Server(command, "serve", "--port", 0, "--no-browser", *options, **where)


def lab(*options, command=COMMAND, **where):
    """`kitchen-table lab` on a free port."""
    return Server(command, "lab", "--port", 0, "--no-browser", *options, **where)
