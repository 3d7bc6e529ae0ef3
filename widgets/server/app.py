"""Standalone Voilà, cut down to what a room of strangers may be given."""

import asyncio
import logging
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from widgets.server.kernels import GRACE_SECONDS, STARTUP_SECONDS, Kernels, LeanPython
from widgets.server.lessons import Lesson, lessons_in
from widgets.server.network import Door
from widgets.server.pages import NotFound, Page, Route, Site
from widgets.server.process import allow_many_sockets, end_stray_kernels, interruption

# Of Voilà's routes a lesson needs only these: nothing that lists, reads or runs a file.
NEEDED_ROUTES = (
    "/api/kernels/",
    "/voila/api/shutdown/",
    "/voila/labextensions/",
    "/voila/static/",
    "/voila/templates/",
)


class LessonPage(TornadoVoilaHandler):  # type: ignore[misc]
    """Runs one of the folder's lessons in a kernel of its own."""

    def initialize(self, site: Site, **kwargs: Any) -> None:
        super().initialize(**kwargs)
        self.site = site

    async def get(self, path: str) -> None:
        if path not in [lesson.path.name for lesson in lessons_in(self.site.folder)]:
            raise HTTPError(404)
        # The page reads its own query. Voilà would pass it on, and skip the pool for ?theme=.
        self.request.query = ""
        self.request.arguments.clear()
        await super().get(path)


class Seats(Page):
    """Tells the page that says "full" when to try again."""

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.write({"free": self.settings["kernel_manager"].has_room})


class LessonServer:
    """The landing page, the rule cards and the lessons, behind a door that is already open."""

    def __init__(
        self,
        folder: Path,
        door: Door,
        *,
        max_kernels: int,
        preheat: Lesson | None = None,
        students: int = 0,
        routes: Sequence[Route] = (),
    ) -> None:
        self.site = Site(folder.resolve(), home="/", render="/voila/render/")
        self.door = door
        self.routes = routes
        self.pool = {preheat.path.name: {"pool_size": students}} if preheat else {}
        self.voila = Voila.instance(config=self._config(max_kernels))
        self.voila.initialize([])

    def run(self, on_ready: Callable[[], None], on_preheated: Callable[[], None]) -> None:
        """Serve until Ctrl-C, and then end every kernel."""
        allow_many_sockets()
        logging.getLogger("tornado").setLevel(logging.ERROR)  # a visitor's 404 is no news
        with tempfile.TemporaryDirectory(prefix="kitchen-table-") as self.voila.connection_dir:
            try:
                asyncio.run(self._serve(on_ready, on_preheated))
            finally:
                end_stray_kernels(self.voila.connection_dir)

    async def _serve(self, on_ready: Callable[[], None], on_preheated: Callable[[], None]) -> None:
        async def report_preheating() -> None:
            if self.pool:
                await kernels.preheated()
                on_preheated()

        with interruption() as interrupted:
            server = HTTPServer(self._application(), max_body_size=2**16)
            kernels: Kernels = self.voila.kernel_manager
            server.add_sockets(self.door.sockets)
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

    def _config(self, max_kernels: int) -> Config:
        config = self.site.voila_config()
        config.Voila.root_dir = str(self.site.folder)
        config.Voila.port = self.door.port
        config.Voila.config_file_paths = []  # a voila.py in the current folder would be run
        config.Voila.log_level = logging.ERROR
        config.VoilaConfiguration.kernel_spec_manager_class = LeanPython
        config.VoilaConfiguration.multi_kernel_manager_class = Kernels
        config.VoilaConfiguration.preheat_kernel = bool(self.pool)
        config.VoilaKernelManager.kernel_pools_config = {"default": {"pool_size": 0}, **self.pool}
        config.VoilaExecutor.startup_timeout = STARTUP_SECONDS
        config.KernelRestarter.restart_limit = 0  # a new kernel would have no lesson in it
        config.Kernels.limit = max_kernels
        config.Kernels.allow_tracebacks = False
        config.Kernels.cull_idle_timeout = GRACE_SECONDS
        config.Kernels.cull_interval = 2
        return config

    def _application(self) -> Application:
        voila, site = self.voila, {"site": self.site}
        settings = voila.init_settings() | {
            "allow_remote_access": self.door.shared,  # else refuse a name that isn't loopback's
            "compress_response": self.door.shared,
            "default_handler_class": NotFound,
            "default_handler_args": site,
            "log_function": lambda handler: None,
            "ws_ping_interval": 3_000,  # notice a phone that has left the room
            "ws_ping_timeout": 10_000,
        }
        # The pool is filled once. Refilling it would double the memory that a class takes.
        voila.kernel_manager.kernel_pools_config = {"default": {"pool_size": 0}}
        lesson = site | {
            "template_paths": voila.template_paths,
            "config": voila.config,
            "voila_configuration": voila.voila_configuration,
        }
        routes = [
            *self.routes,
            *self.site.routes(),
            ("/seats", Seats, site),
            (self.site.render + "(.*)", LessonPage, lesson),
            *(route for route in voila.init_handlers() if route[0].startswith(NEEDED_ROUTES)),
        ]
        voila.app = application = Application(routes, **settings)
        return application
