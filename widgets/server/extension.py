"""A Jupyter Server extension that puts the landing page beside JupyterLab, as on Binder.

`c.KitchenTable.lessons` names the lessons' folder, inside the server's root.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.serverapp import ServerApp
from tornado.web import RequestHandler

from widgets.server.lessons import LESSONS, copy_lessons
from widgets.server.pages import Site
from widgets.server.saving import before_saving

HOME = "kitchen-table/"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: ServerApp) -> None:
    # Every extension is linked before any is loaded, so Voilà will see these settings.
    config = _site(server).voila_config()
    theirs = server.config.VoilaConfiguration.get("prelaunch_hook")
    config.VoilaConfiguration.prelaunch_hook = partial(_before_a_lesson, theirs)
    server.update_config(config)


def _before_a_lesson(theirs: Callable[..., Any] | None, page: RequestHandler, **lesson: Any) -> Any:
    # Reading this sets its cookie. A hub's login outlasts that cookie, which only a hub can sign.
    _ = page.xsrf_token
    return theirs(page, **lesson) if theirs else None


def _load_jupyter_server_extension(server: ServerApp) -> None:
    site = _site(server)
    copy_lessons(LESSONS, site.folder)  # a hub's user starts with an empty home
    server.contents_manager.register_pre_save_hook(before_saving)  # type: ignore[no-untyped-call]
    server.web_app.add_handlers(".*$", site.routes())  # type: ignore[no-untyped-call]


def _site(server: ServerApp) -> Site:
    folder = Path(server.config.KitchenTable.get("lessons", "lessons"))
    inside = "".join(f"{quote(part)}/" for part in folder.parts)
    return Site(
        Path(server.root_dir) / folder,
        home=server.base_url + HOME,
        render=f"{server.base_url}voila/render/{inside}",
        lab=f"{server.base_url}lab/tree/{inside}",
    )
