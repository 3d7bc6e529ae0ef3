"""The kernel behind a served lesson, whose errors go to the server's log and not to the visitor.

It is run by its path, since a lesson may name a Python in which only ipykernel is installed.
"""

import ctypes
import gc
import logging
import sys
from typing import Any

if __name__ == "__main__":
    del sys.path[0]  # this folder's modules are not the lesson's
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # a sixth of a kernel's memory

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from tornado.ioloop import PeriodicCallback
from traitlets import Type

SORRY = "Something went wrong here. The details are in the window that runs Kitchen Table."


class DiscreetShell(ZMQInteractiveShell):
    def _showtraceback(self, etype: object, evalue: object, stb: list[str]) -> None:
        print(*stb, sep="\n", file=sys.stderr, flush=True)
        super()._showtraceback(RuntimeError, SORRY, [SORRY])  # type: ignore[no-untyped-call]


class LessonKernel(IPythonKernel):
    shell_class = Type(DiscreetShell)


def return_free_memory() -> None:
    """glibc would keep what a lab has finished with: a few megabytes, thirty times over."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        PeriodicCallback(lambda: trim(0), 5_000).start()


def prepared(**settings: object) -> Any:
    app = IPKernelApp.instance(kernel_class=LessonKernel, capture_fd_output=False, **settings)
    app.config.InteractiveShell.xmode = "Plain"
    app.config.InteractiveShell.colors = "nocolor"
    app.initialize()  # type: ignore[no-untyped-call]
    sys.stderr = sys.__stderr__  # ipykernel would send warnings and logs to the page
    logging.getLogger("Comm").setLevel(logging.ERROR)  # it warns of a comm that is still opening
    gc.freeze()  # or a lesson's imports would search all of Jupyter for garbage, more than once
    return_free_memory()
    return app


if __name__ == "__main__":
    prepared().start()
