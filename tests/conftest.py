"""Settings for every test, which the servers and kernels that tests start inherit."""

import gc
import os
import tempfile

import pytest
from filelock import FileLock

from tests import sites

FIRST = "site", "lessons", "serving", "class", "night", "jupyterlab", "stages", "own_site"


def pytest_addoption(parser):
    parser.addoption(
        "--build-binder",
        action="store_true",
        help="run the Binder tests in an environment built from binder/, not in this one",
    )


def pytest_configure(config):
    state = tempfile.TemporaryDirectory(prefix="kitchen-table-state-", ignore_cleanup_errors=True)
    config.add_cleanup(state.cleanup)
    os.environ["KITCHEN_TABLE_STATE"] = state.name  # hands in progress
    os.environ["KITCHEN_TABLE_STRICT"] = "1"  # widgets raise what they would otherwise only show
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers already fill the cores


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is collected lasts to the end, so the garbage collector is spared going through it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    """Workers take files in order. The first builds the site, which the next few don't need."""
    first = [f"tests/browser/test_{name}.py" for name in FIRST]
    places = {file: place for place, file in enumerate(first)}
    items.sort(key=lambda item: places.get(item.nodeid.partition("::")[0], len(first)))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # one is often waiting for a server


@pytest.fixture(autouse=True, scope="session")
def private_jupyter(tmp_path_factory):
    """Keep the developer's own Jupyter settings, kernels and workspaces out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
            patch.setenv(name, str(tmp_path_factory.mktemp(name.lower())))
        yield


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The stock lessons' site, built once for all the workers. Don't change it."""
    root = tmp_path_factory.getbasetemp()
    folder = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / "site"
    with FileLock(folder.with_suffix(".lock")):
        return folder if folder.exists() else sites.built(folder, "--address", sites.ADDRESS)
