"""Kernels that are forked from one warm Python, so that they start at once and share its memory.

Both ends are here: the template process, which is this module run as a program, and the
provisioner with which the server asks it for a kernel.
"""

import asyncio
import gc
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from importlib import import_module, reload
from importlib.metadata import EntryPoint
from itertools import product
from pkgutil import walk_packages
from typing import Any, ClassVar

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.factory import KernelProvisionerFactory
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from tornado.web import HTTPError

CAN_FORK = sys.platform == "linux"  # macOS has fork(), but its system libraries may crash after it
PROVISIONER = EntryPoint("kitchen-table", f"{__name__}:Forking", "")
LIBRARIES = "widgets.hosts.voila.lesson_kernel", "anywidget", "numpy.random", "numpy.ma", "sqlite3"
OURS = "kit", "widgets.screens", "widgets.hosts.notebook"
NO_ROOM = "This computer has no room for another lesson. Set a lower --max-kernels."
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
"""Or NumPy starts a thread a core, in each of thirty kernels."""


class Template:
    """The warm Python. It starts in a private folder, which marks it and its forks as ours."""

    def __init__(self, folder: str) -> None:
        self._folder, self._turn = folder, threading.Lock()
        self._start()

    def _start(self) -> None:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._line = ours.makefile("rw")
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__, self._folder],
                stdin=theirs.fileno(),
                cwd=self._folder,
                env=os.environ | ONE_THREAD,
                start_new_session=True,
            )

    def fork(self, arguments: list[str], folder: str, environment: dict[str, str]) -> int:
        """Start a kernel. The result is its process id, or 0 if the system has no room for one."""
        with self._turn:
            if self._process.poll() is not None:
                self._start()
            print(json.dumps([arguments, folder, environment]), file=self._line, flush=True)
            return int(self._line.readline() or 0)


class Fork(psutil.Process):  # type: ignore[misc]
    """As much of a `Popen` as a provisioner uses, for a process that is not our own child."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self.is_running() and self.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0


class Forking(LocalProvisioner):
    template: ClassVar[Template]

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        request = cmd[1:], kwargs["cwd"], kwargs["env"]
        if not (pid := await asyncio.to_thread(self.template.fork, *request)):
            raise HTTPError(HTTPStatus.SERVICE_UNAVAILABLE, NO_ROOM)  # its page waits for a seat
        self.process, self.pid, self.pgid = Fork(pid), pid, pid
        return self.connection_info

    async def send_signal(self, signum: int) -> None:
        with suppress(psutil.NoSuchProcess):
            await super().send_signal(signum)


def start_template(folder: str) -> dict[str, Any]:
    """Have kernels forked, where that is safe. The result is for their specification's metadata."""
    if not CAN_FORK:
        return {}
    Forking.template = Template(folder)
    KernelProvisionerFactory.provisioners[PROVISIONER.name] = PROVISIONER
    return {"kernel_provisioner": {"provisioner_name": PROVISIONER.name}}


def warm_up() -> None:
    """Load what lessons use. Nothing of the user's is loaded, so a visitor gets its latest edit."""
    for name in LIBRARIES:
        import_module(name)
    for name in OURS:
        for module in walk_packages(import_module(name).__path__, f"{name}."):
            import_module(module.name)

    from kit import best_hand, best_low
    from kit.odds import batch
    from kit.teaching.chapters import counting

    for jokers, low in product([False, True], repeat=2):
        batch.by_ranks(jokers, low)
    batch.by_two_and_three(False)
    batch.by_suit()
    counting.guess()
    best_hand("As")  # short hands have tables of their own
    best_low("As")
    gc.freeze()  # a search for garbage would write to every shared page


def next_fork() -> Any:
    """Answer the server until it has gone. This returns only in a fork, with its request."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that an ended kernel leaves no zombie
    for request in sys.stdin:
        pid = 0
        with suppress(OSError):  # if this process ended, every open lesson would end with it
            if not (pid := os.fork()):
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return json.loads(request)
            os.setpgid(pid, pid)
        os.write(sys.stdin.fileno(), b"%d\n" % pid)
    sys.exit()


def main() -> None:
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # as `lesson_kernel` does
    warm_up()
    sys.argv, folder, environment = next_fork()
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    os.chdir(folder)
    os.environ.update(environment)
    import numpy.random

    from widgets.hosts.voila import lesson_kernel

    numpy.random.seed()  # or a whole class would draw the same numbers
    kernel = lesson_kernel.prepared(parent_handle=os.getppid())
    for name in "ipywidgets", "widgets":  # each joins the shell that it finds on being imported
        reload(import_module(name))
    kernel.start()


if __name__ == "__main__":
    main()
