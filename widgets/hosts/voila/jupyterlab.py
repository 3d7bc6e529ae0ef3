"""JupyterLab on a learner's own copy of the lessons."""

import signal
from pathlib import Path
from urllib.parse import quote

from jupyterlab.labapp import LabApp

from widgets.hosts.lessons import lessons_in
from widgets.hosts.network import LOOPBACK


def run_lab(folder: Path, *, port: int | None, open_browser: bool) -> None:
    """Run JupyterLab at the folder's first lesson until Ctrl-C; no port means the next free one."""
    first = quote(lessons_in(folder)[0].path.name)
    settings: dict[str, object] = {
        "ServerApp.root_dir": folder.resolve(),
        "ServerApp.ip": LOOPBACK,
        "ServerApp.allow_root": True,
        "ServerApp.answer_yes": True,  # one Ctrl-C is enough
        "ServerApp.kernel_spec_manager_class": "widgets.hosts.voila.kernels.ThisPython",
        "ServerApp.jpserver_extensions": "widgets.server.extension=True",
        "KitchenTable.lessons": ".",
        "LabApp.default_url": f"/lab/tree/{first}",
        "LabApp.open_browser": open_browser,
        # These three would ask the internet for news, updates and extensions.
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    if port is not None:
        settings |= {"ServerApp.port": port, "ServerApp.port_retries": 0}
    # Unless it has a terminal, JupyterLab leaves its kernels behind on Ctrl-C, but not on this.
    signal.signal(signal.SIGINT, lambda *_: signal.raise_signal(signal.SIGTERM))
    LabApp.launch_instance([f"--{name}={value}" for name, value in settings.items()])  # type: ignore[no-untyped-call]
