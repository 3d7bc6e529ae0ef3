"""All that we do with Voilà beyond its public settings. A test holds it to the versions checked.

It has no setting for leaving routes out, for serving on a port that is already open, for ignoring
a query, for how a notebook is read, for a web socket's options, or for waiting on a preheated
kernel or giving one up.
"""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.manager import ContentsManager
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from widgets.hosts.lessons import lessons_to_serve
from widgets.hosts.network import CannotStart
from widgets.hosts.voila.pages import TEMPLATE, ListedFile, files_under

CHECKED_VERSIONS = ("0.5.11", "0.5.12", "0.5.13")
# Of Voilà's routes a lesson needs only these: nothing that lists, reads or runs a file.
NEEDED_ROUTES = "/api/kernels/", "/voila/api/shutdown/"
Admit = Callable[[RequestHandler, str], None]
"""Raises an HTTPError unless this visitor may open the notebook of this name."""


class LessonPage(TornadoVoilaHandler):  # type: ignore[misc]
    """Runs a lesson in a kernel of its own."""

    def initialize(self, admit: Admit, **kwargs: Any) -> None:
        super().initialize(**kwargs)
        self.admit = admit

    async def get(self, path: str) -> None:
        self.admit(self, path)
        # The page reads its own query. Voilà would pass it on, and skip the pool for ?theme=.
        self.request.query = ""
        self.request.arguments.clear()
        await super().get(path)


class Notebooks(ContentsManager):
    """Gives Voilà a lesson as the landing page and a static site read it."""

    def get(self, path: str, *_: Any, **__: Any) -> dict[str, Any]:
        lessons = {lesson.path.name: lesson for lesson in lessons_to_serve(Path(self.root_dir))}
        try:
            notebook = lessons[Path(path).name].read()
        except CannotStart as error:
            self.log.error("%s", error)
            raise HTTPError(400) from None
        return {"type": "notebook", "path": path, "content": notebook}


def initialised(config: Config) -> Any:
    """This sets a signal handler of Voilà's, so call it before setting ours."""
    voila = Voila.instance(config=config)
    voila.initialize([])
    voila.connection_dir = voila.connection_dir_root
    return voila


def application(voila: Any, routes: list[Any], render: str, admit: Admit) -> Application:
    """What `Voila.start` would serve, with our routes in place of those that we don't need."""
    settings = voila.init_settings() | voila.tornado_settings
    notebooks = Notebooks(parent=voila, root_dir=voila.root_dir)
    settings["contents_manager"] = voila.contents_manager = notebooks
    # The pool is filled once. Refilling it would double the memory that a class takes.
    voila.kernel_manager.kernel_pools_config = {"default": {"pool_size": 0}}
    lesson = {
        "admit": admit,
        "template_paths": voila.template_paths,
        "config": voila.config,
        "voila_configuration": voila.voila_configuration,
    }
    needed = [
        (address, _without_delay(handler), *rest)
        for address, handler, *rest in voila.init_handlers()
        if address.startswith(NEEDED_ROUTES)
    ]
    assets = [
        _assets(f"/voila/(?:static|templates/{TEMPLATE}/static)/(.*)", voila.static_paths),
        _assets("/voila/labextensions/(.*)", voila.labextensions_path),
    ]
    voila.app = app = Application(
        [*routes, (render + "(.*)", LessonPage, lesson), *needed, *assets], **settings
    )
    return app


def _assets(address: str, folders: list[str]) -> Any:
    files = files_under(folders)
    return address, ListedFile, {"listing": lambda visitor: files}


def _without_delay(handler: Any) -> Any:
    """An answer is several messages, and TCP would now and then hold the last for 40 ms."""

    class Prompt(handler):  # type: ignore[misc]
        def open(self, *arguments: Any, **options: Any) -> Any:
            self.set_nodelay(True)
            return super().open(*arguments, **options)

    return Prompt if issubclass(handler, WebSocketHandler) else handler


def _pool(kernels: object) -> list[asyncio.Task[dict[str, Any]]]:
    # A preheating manager has a pool for each lesson. We fill only one.
    return next(filter(None, getattr(kernels, "_pools", {}).values()), [])


async def preheated(kernels: object) -> None:
    """Wait until every preheated kernel has run its lesson."""
    for spare in list(_pool(kernels)):
        await asyncio.shield((await asyncio.shield(spare))["task"])


def ready_spares(kernels: object) -> list[asyncio.Task[dict[str, Any]]]:
    started = [spare for spare in _pool(kernels) if spare.done() and not spare.exception()]
    return [spare for spare in started if spare.result()["task"].done()]


def withdraw_spare(kernels: object) -> str:
    """Take a ready kernel out of the pool, and name it."""
    spare = ready_spares(kernels)[-1]
    _pool(kernels).remove(spare)
    return str(spare.result()["kernel_id"])
