"""Standalone Voilà, cut down to what a room of strangers may be given."""

import asyncio
import logging
import secrets
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tornado.web import Application, HTTPError
from traitlets.config import Config

from widgets.hosts.lessons import Lesson
from widgets.hosts.network import (
    CannotStart,
    Listener,
    Port,
    allow_many_sockets,
    end_stray_kernels,
    fix_media_types,
    interruption,
    most_sockets,
)
from widgets.hosts.voila.essays import essay_route
from widgets.hosts.voila.forks import start_template
from widgets.hosts.voila.internals import application, initialised, preheated
from widgets.hosts.voila.kernels import GRACE_SECONDS, STARTUP_SECONDS, Kernels, ServedPython
from widgets.hosts.voila.pages import ListedFile, NotFound, Site, TemplatePage

SOCKETS_A_KERNEL = SOCKETS_A_PAGE = 6
LONGEST_SOCKET_FOLDER = 50  # a socket's whole path must fit in about a hundred bytes


class Seats(TemplatePage):
    """Tells the page that says "full" when to try again."""

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.write({"free": self.settings["kernel_manager"].has_room})


class LessonServer:
    """The landing page, the rule cards and the lessons, behind a port that is already open."""

    def __init__(
        self,
        folder: Path,
        port: Port,
        *,
        max_kernels: int,
        preheat: Lesson | None = None,
        students: int = 0,
    ) -> None:
        if max_kernels > (most := most_sockets() // (SOCKETS_A_KERNEL + SOCKETS_A_PAGE)):
            raise CannotStart(
                f"On Windows one server can hold at most {most} lessons. "
                f"Use --max-kernels {most}, and a second server with another --port."
            )
        key = secrets.token_urlsafe(12) if port.shared else ""
        self.site = Site(folder.resolve(), home="/", render="/voila/render/", teachers_key=key)
        self.port, self.max_kernels = port, max_kernels
        self.pool = {preheat.path.name: {"pool_size": students}} if preheat else {}

    def run(self, on_ready: Callable[[], None], on_preheated: Callable[[], None]) -> None:
        """Serve until Ctrl-C, and then end every kernel."""
        allow_many_sockets()
        fix_media_types()
        logging.getLogger("tornado").setLevel(logging.ERROR)  # a visitor's 404 is no news
        with tempfile.TemporaryDirectory(prefix="kitchen-table-") as connections:
            try:
                config = self._config(connections)
                config.ServedPython.metadata = start_template(connections)
                voila = initialised(config)
                asyncio.run(self._serve(voila, on_ready, on_preheated))
            finally:
                end_stray_kernels(connections)

    def application(self, voila: object) -> Application:
        beside = {"listing": self.site.files_for, "may_change": True}
        routes = [
            *self.site.routes(),
            essay_route(self.site, files=self.site.render),
            ("/seats", Seats, {"site": self.site}),
            (self.site.render + r"(.*)(?<!\.ipynb)", ListedFile, beside),
        ]
        return application(voila, routes, self.site.render, self.site.admit)

    async def _serve(
        self, voila: object, on_ready: Callable[[], None], on_preheated: Callable[[], None]
    ) -> None:
        async def report_preheating() -> None:
            if self.pool:
                await preheated(kernels)
                on_preheated()

        with interruption() as interrupted:
            app = self.application(voila)
            reserved = SOCKETS_A_KERNEL * self.max_kernels
            server = Listener(app, reserved=reserved, max_body_size=2**16)
            kernels: Kernels = app.settings["kernel_manager"]
            server.add_sockets(self.port.sockets)
            preheating = asyncio.create_task(report_preheating())
            try:
                on_ready()
                await interrupted.wait()
            finally:
                preheating.cancel()
                server.stop()
                logging.disable()  # lessons that are cut short would each log a traceback
                with suppress(HTTPError):  # Jupyter's 404 for a kernel that is still starting
                    await kernels.shutdown_all(now=True)

    def _config(self, connections: str) -> Config:
        config = self.site.voila_config()
        config.Voila.root_dir = str(self.site.folder)
        config.Voila.port = self.port.number
        config.Voila.connection_dir_root = connections
        config.Voila.config_file_paths = []  # a voila.py in the current folder would be run
        config.Voila.log_level = logging.ERROR
        config.VoilaConfiguration.kernel_spec_manager_class = ServedPython
        config.VoilaConfiguration.multi_kernel_manager_class = Kernels
        config.VoilaConfiguration.preheat_kernel = bool(self.pool)
        config.VoilaKernelManager.kernel_pools_config = {"default": {"pool_size": 0}, **self.pool}
        config.VoilaExecutor.startup_timeout = STARTUP_SECONDS
        config.KernelRestarter.restart_limit = 0  # a new kernel would have no lesson in it
        config.Kernels.limit = self.max_kernels
        config.Kernels.cull_idle_timeout = GRACE_SECONDS
        config.Kernels.cull_interval = 2
        if sys.platform != "win32" and len(connections.encode()) <= LONGEST_SOCKET_FOLDER:
            config.KernelManager.transport = "ipc"  # kernels that start together race for ports
        config.Voila.tornado_settings = {
            "allow_remote_access": self.port.shared,  # else refuse a name that isn't loopback's
            "compress_response": self.port.shared,
            "websocket_compression_options": {} if self.port.shared else None,
            "default_handler_class": NotFound,
            "default_handler_args": {"site": self.site},
            "log_function": lambda handler: None,
            "ws_ping_interval": 3_000,  # notice a phone that has left the room
            "ws_ping_timeout": 30_000,  # on a crowded network, a ping waits behind the page
        }
        return config
