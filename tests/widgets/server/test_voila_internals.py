"""What we rely on inside Voilà. If one of these fails on an upgrade, mend voila_internals.py."""

import inspect
import re
from pathlib import Path

import pytest
import voila
from voila import voila_kernel_manager
from voila.app import Voila
from voila.notebook_renderer import NotebookRenderer
from voila.paths import collect_static_paths
from voila.tornado.handler import TornadoVoilaHandler

from widgets.server import voila_internals


def test_this_version_has_been_checked():
    assert voila.__version__ in voila_internals.CHECKED_VERSIONS, (
        f"Voilà {voila.__version__} is new to us. Read its changes beside "
        "widgets/server/voila_internals.py, run the tests, and then add it to CHECKED_VERSIONS."
    )


@pytest.mark.parametrize(
    ("source", "relied_on"),
    [
        (
            Voila.start,
            ["connection_dir =", "init_settings()", "tornado_settings", "init_handlers()"],
        ),
        (Voila.setup_template_dirs, ["self.static_paths ="]),
        (Voila.init_handlers, ["self.labextensions_path"]),
        (NotebookRenderer.load_notebook, ["contents_manager.get(path=path)"]),
        (voila_kernel_manager, ["self.parent.contents_manager"]),
        (Voila.init_settings, ["self.kernel_manager =", "kernel_manager=self.kernel_manager"]),
        (Voila.init_handlers, ['"template_paths"', '"config"', '"voila_configuration"']),
        (Voila.init_handlers, [route.rstrip("/") for route in voila_internals.NEEDED_ROUTES]),
        (TornadoVoilaHandler, ["async def get(self, path"]),
        (voila_kernel_manager, ["self._pools", '["task"]', '["kernel_id"]', "kernel_pools_config"]),
    ],
)
def test_what_we_reach_for_is_still_there(source, relied_on):
    assert [words for words in relied_on if words not in inspect.getsource(source)] == []


def test_the_page_still_gives_our_script_its_widget_manager():
    folders = map(Path, collect_static_paths(["voila"], "lab"))
    scripts = [path.read_text("utf-8") for folder in folders for path in folder.glob("*.js")]
    for name in "jupyterapp", "widgetManager", "voila_finish":
        assert any(re.search(rf"\b{name}\b", script) for script in scripts), name
