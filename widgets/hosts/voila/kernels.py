"""The kernels behind lessons: which Python they run, how many there are, and when they end."""

import asyncio
import time
from pathlib import Path
from typing import Any

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError
from traitlets import Dict, Integer, Type

from widgets.hosts.voila.forks import ONE_THREAD
from widgets.hosts.voila.internals import ready_spares, withdraw_spare

FULL = 503
GRACE_SECONDS = 40  # how long a kernel waits for a page that has vanished
STARTUP_SECONDS = 300  # a whole class may start at once
LESSON_KERNEL = Path(__file__).with_name("lesson_kernel.py")


class ThisPython(KernelSpecManager):
    """Makes `python3` the Python that runs the server, whatever kernels the user has installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name.lower() != "python3":
            return super().get_kernel_spec(kernel_name)
        arguments = [
            "--HistoryManager.hist_file=:memory:",  # or thirty kernels queue for one file
            "--IPKernelApp.log_level=ERROR",  # each warns that loopback isn't encrypted
        ]
        return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict(arguments))


class ServedPython(ThisPython):
    """For a lesson's page, which needs no debugger and must get no traceback."""

    metadata: "Dict[str, Any]" = Dict(config=True)

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        if "ipykernel_launcher" in spec.argv:
            at = spec.argv.index("-m")
            spec.argv[at : at + 2] = [str(LESSON_KERNEL)]
            spec.env |= ONE_THREAD
        if kernel_name.lower() == "python3":
            spec.metadata |= self.metadata
        return spec


class Kernels(AsyncMappingKernelManager):
    """Runs at most `limit` kernels, and ends those whose page has gone without a goodbye."""

    limit = Integer(1, config=True)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)  # type: ignore[no-untyped-call]
        self._seats: set[str] = set()  # unlike len(self), counts kernels that are still starting
        self._quiet: dict[str, tuple[str, float]] = {}  # last activity, and when it was seen
        self._ending = asyncio.Lock()

    @property
    def has_room(self) -> bool:
        """Whether one more visitor can be given a kernel."""
        return len(self._seats) < self.limit or bool(ready_spares(self))

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        if not self.has_room:
            raise HTTPError(FULL)
        # A preheated kernel gives up its seat, so that one lesson doesn't lock out the others.
        spare = withdraw_spare(self) if len(self._seats) >= self.limit else ""
        self._seats.discard(spare)
        kernel_id = self.new_kernel_id()
        self._seats.add(kernel_id)
        try:
            if spare:
                await self.shutdown_kernel(spare)
            return await super().start_kernel(kernel_id=kernel_id, **kwargs)
        except BaseException:
            self._seats.discard(kernel_id)
            raise

    async def shutdown_kernel(self, kernel_id: str, *_: Any, **__: Any) -> None:  # type: ignore[override]
        # A page and the culler may both ask. A lesson has nothing to tidy up, so it ends at once.
        async with self._ending:
            if kernel_id in self:
                await super().shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

    def remove_kernel(self, kernel_id: str) -> Any:
        self._seats.discard(kernel_id)
        self._quiet.pop(kernel_id, None)
        return super().remove_kernel(kernel_id)

    def kernel_model(self, kernel_id: str) -> Any:
        """A page asks for this from the moment that it starts to load, long before it connects."""
        self._quiet.pop(kernel_id, None)
        return super().kernel_model(kernel_id)  # type: ignore[no-untyped-call]

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        # Idleness alone would end a preheated kernel before its page connects, and a reader's
        # the moment that their phone locks. So the wait counts from the last sign of a page.
        model, now = super().kernel_model(kernel_id), time.monotonic()  # type: ignore[no-untyped-call]
        activity, since = self._quiet.get(kernel_id, (None, now))
        patience = STARTUP_SECONDS if model["execution_state"] == "starting" else GRACE_SECONDS
        if model["connections"] or model["last_activity"] != activity:
            self._quiet[kernel_id] = model["last_activity"], now
        elif now - since >= patience:
            await self.shutdown_kernel(kernel_id)


class WakefulChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        _ = self.socket.events  # reading this wakes whoever is waiting, if anything has come


class WakefulClient(AsyncKernelClient):
    """The client with which Voilà runs a lesson's cells, mended so that it can't miss a reply.

    While it waits for a cell, it answers any `Output` widget on the same socket. The stock client
    sends behind the waiter's back, which uses up ZeroMQ's one signal that the reply has come.
    """

    shell_channel_class = Type(WakefulChannel)
