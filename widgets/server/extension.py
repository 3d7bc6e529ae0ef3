"""A Jupyter Server extension that puts the landing page beside JupyterLab, as on Binder.

`c.KitchenTable.lessons` names the lessons' folder, inside the server's root.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from nbformat import NotebookNode

from widgets.hosts.lessons import LESSONS, before_saving, copy_lessons, files_in, shown_cells
from widgets.hosts.prose import names_in
from widgets.hosts.voila.essays import essay_route
from widgets.hosts.voila.pages import Site

HOME = "kitchen-table/"
NEWS = "@jupyterlab/apputils-extension:announcements"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: ServerApp) -> None:
    # Every extension is linked before any is loaded, so Voilà will see these settings.
    site = _site(server)
    config = site.voila_config()
    theirs = server.config.VoilaConfiguration.get("prelaunch_hook")
    hook = partial(_before_a_lesson, server.root_dir, site, theirs)
    config.VoilaConfiguration.prelaunch_hook = hook
    server.update_config(config)


def _before_a_lesson(
    root: str,
    site: Site,
    theirs: Callable[..., Any] | None,
    page: JupyterHandler,
    notebook: NotebookNode,
    cwd: str,
) -> Any:
    # Reading this sets its cookie. A hub's login outlasts that cookie, which only a hub can sign.
    _ = page.xsrf_token
    # Jupyter's own address for a file is behind the login, and Voilà's is not.
    files = files_in(Path(root, cwd), names_in(shown_cells(notebook.cells)))
    notebook.metadata["moved"] = {
        name: url_path_join(page.base_url, "files", quote(cwd), quote(name)) for name in files
    }
    notebook.metadata["is_elsewhere"] = Path(root, cwd) != site.folder  # so it has no essay's page
    return theirs(page, notebook=notebook, cwd=cwd) if theirs else None


def _load_jupyter_server_extension(server: ServerApp) -> None:
    site = _site(server)
    copy_lessons(LESSONS, site.folder)  # a hub's user starts with an empty home
    server.contents_manager.register_pre_save_hook(before_saving)  # type: ignore[no-untyped-call]
    settings = server.web_app.settings
    settings["page_config_hook"] = partial(_without_news, settings.get("page_config_hook"))
    files = site.render.replace("/voila/render/", "/files/", 1)
    server.web_app.add_handlers(".*$", [*site.routes(), essay_route(site, files)])  # type: ignore[no-untyped-call]


def _without_news(
    theirs: Callable[..., dict[str, Any]] | None, page: JupyterHandler, config: dict[str, Any]
) -> dict[str, Any]:
    """JupyterLab's question about Jupyter's news would cover the foot of a lesson."""
    config = config | {"disabledExtensions": [*config["disabledExtensions"], NEWS]}
    return theirs(page, config) if theirs else config


def _site(server: ServerApp) -> Site:
    folder = Path(server.config.KitchenTable.get("lessons", "lessons"))
    inside = "".join(f"{quote(part)}/" for part in folder.parts)
    return Site(
        Path(server.root_dir) / folder,
        home=server.base_url + HOME,
        render=f"{server.base_url}voila/render/{inside}",
        lab=f"{server.base_url}lab/tree/{inside}",
    )
