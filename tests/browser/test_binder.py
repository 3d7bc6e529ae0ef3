"""Binder's way of serving: Voilà as an extension of JupyterLab's server, under a prefix.

`make binder` runs these same tests in an environment that is really built from binder/.
"""

import os
import re
import shutil
import signal
import subprocess
import tomllib

import pytest
from playwright.sync_api import expect

import kit
from tests import servers
from tests.browser.landing import check_length
from tests.browser.pages import (
    leave,
    make_first_choice,
    open_stage,
    run_all_cells,
    scroll_to_the_stages,
)
from tests.servers import ROOT, TOKEN, wait_until
from widgets.hosts.network import open_port

PREFIX = "/user/x/"
ENVIRONMENT = ROOT / "binder/environment.yml"
ICON = "hosts/voila/templates/kitchen-table/static/icon.svg"
QUIET_LAB = [
    "--allow-root",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
# What repo2docker 2026.4 installs before it reads binder/, but for jupyter-offlinenotebook.
BASE = [
    "python=3.12", "pip", "nodejs=20", "ipywidgets=8.1.7", "jupyter-resource-usage=1.2.0",
    "jupyter_server=2.17.0", "jupyterhub-singleuser=5.4", "jupyterlab=4.4.9", "notebook=7.4.7",
]  # fmt: skip


def build(folder):
    """Do what repo2docker does, but for the container; return the environment's programs."""
    assert shutil.which("micromamba"), "Building binder/ needs micromamba on PATH."
    prefix, repository = folder / "env", folder / "repository"

    def micromamba(command, *options):
        step = ["micromamba", *command.split(), "--prefix", prefix, *options]
        subprocess.run(step, cwd=repository, check=True)

    micromamba("create", "--yes", "--override-channels", "--channel", "conda-forge", *BASE)
    (prefix / "conda-meta/history").write_text("")  # as repo2docker does, to unpin its base
    micromamba("env update", "--yes", "--file", repository / "binder/environment.yml")
    micromamba("run", "binder/postBuild")
    micromamba("run", "python", "-m", "pip", "check")
    installed = {path.name.rsplit("-", 1)[0] for path in prefix.glob("conda-meta/*.json")}
    pins = re.findall(r"- ([\w-]+)=(\d+\.\d+\.\d+)", ENVIRONMENT.read_text())
    assert {f"{name}-{version}" for name, version in pins} <= installed
    assert (prefix / "bin/jupyterhub-singleuser").exists(), "A hub could not start this."
    return prefix / "bin"


@pytest.fixture(scope="module")
def binder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("binder")
    repository = servers.copy_of_project(folder / "repository")
    if request.config.getoption("--build-binder"):
        programs, settings = build(folder), {}
    else:
        programs, settings = servers.SCRIPTS, {"JUPYTER_CONFIG_PATH": str(repository / "binder")}
    free = open_port(0)  # given 0, an older Jupyter doesn't say which port it took
    free.close()
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={free.number}", *QUIET_LAB]
    with servers.Server(
        programs / "jupyter-lab",
        *options,
        f"--ServerApp.base_url={PREFIX}",
        cwd=repository,
        env={"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", **settings},
    ) as server:
        yield server
        server.interrupt(signal.SIGTERM)  # with no terminal, JupyterLab may ignore Ctrl-C


@pytest.fixture
def landing(binder, page):
    """The page at which Binder's launch ends. Nothing that it asks for may leave the prefix."""
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{binder.url}{PREFIX[1:]}?token={TOKEN}")
    yield page
    inside = binder.url + PREFIX[1:]
    assert [url for url in asked if url.startswith("http") and not url.startswith(inside)] == []


def test_it_opens_on_a_short_landing_page_that_leads_to_the_other_pages(landing):
    expect(landing.get_by_role("heading", level=1)).to_have_text("Kitchen Table")
    for game in kit.GAMES.values():
        expect(landing.get_by_role("link", name=game.title, exact=True)).to_be_visible()
    card = landing.get_by_role("listitem").filter(has=landing.locator("#game-bingo"))
    card.get_by_role("link", name="Rule card").click()
    expect(landing).to_have_title(re.compile("Bingo"))
    landing.go_back()
    check_length(landing)
    landing.get_by_role("link", name="For teachers").click()
    landing.get_by_role("link", name="Set lessons").click()
    expect(landing.get_by_role("heading", name="Set some lessons")).to_be_visible()


def test_a_lesson_works_and_its_kernel_ends_with_it(binder, landing):
    landing.get_by_role("link", name="Iron Cross", exact=True).click()
    make_first_choice(landing)
    open_stage(landing, "Watch")
    walk = landing.get_by_role("group", name="Watch a hand of Iron Cross")
    sentence = walk.locator(".kt-sentence").first
    for _ in range(3):
        before = sentence.text_content()
        walk.get_by_role("button", name="Next", exact=True).click()
        expect(sentence).not_to_have_text(before)
    kernels = binder.kernels()
    assert kernels
    landing.get_by_role("link", name="Kitchen Table", exact=True).click()
    expect(landing.get_by_role("heading", name="Pick a game")).to_be_visible()
    wait_until(lambda: not all(map(servers.alive, kernels)), seconds=20)


def test_jupyterlab_is_a_click_away(landing):
    landing.get_by_role("link", name="Open JupyterLab").click()
    landing.locator(".jp-DirListing-item", has_text="01-iron-cross.ipynb").dblclick()
    run_all_cells(landing)
    scroll_to_the_stages(landing)
    make_first_choice(landing)
    leave(landing)


def test_a_stranger_without_the_token_is_sent_to_log_in(binder, page):
    for path in ("kitchen-table/", "kitchen-table/rules/bingo"):
        page.goto(f"{binder.url}{PREFIX[1:]}{path}")
        assert f"{PREFIX}login" in page.url


def test_a_stranger_cannot_download_a_picture(binder):
    assert binder.get(f"{PREFIX[1:]}voila/files/widgets/{ICON}")[0] == 403


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    pinned = re.findall(r"- ([\w-]+?)(?:-base|-core)?==?\d", ENVIRONMENT.read_text())
    assert needed <= {name.replace("_", "-") for name in pinned}
