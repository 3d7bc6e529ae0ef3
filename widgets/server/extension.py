"""A Jupyter Server extension that puts the landing page beside JupyterLab, as on Binder.

`c.KitchenTable.lessons` names the lessons' folder, inside the server's root.
"""

from pathlib import Path
from urllib.parse import quote

from jupyter_server.serverapp import ServerApp

from widgets.server.lessons import LESSONS, copy_lessons
from widgets.server.pages import Site

HOME = "kitchen-table/"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: ServerApp) -> None:
    # Every extension is linked before any is loaded, so Voilà will see these settings.
    server.update_config(_site(server).voila_config())


def _load_jupyter_server_extension(server: ServerApp) -> None:
    site = _site(server)
    copy_lessons(LESSONS, site.folder)  # a hub's user starts with an empty home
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
