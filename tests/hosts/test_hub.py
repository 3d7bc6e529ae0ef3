"""A real JupyterHub on loopback, with its proxy and its login, set up as deployment.md says."""

import contextlib
import os
from pathlib import Path

import psutil
import pytest
from jupyterhub.utils import random_port
from playwright.sync_api import expect

from tests import servers
from tests.browser.pages import leave, make_first_choice, run_all_cells, scroll_to_the_stages
from tests.browser.test_binder import QUIET_LAB
from tests.hosts import programs
from tests.servers import ROOT, alive, wait_until

SETTINGS = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}/school/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.Spawner.default_url = "/kitchen-table/"
c.Spawner.env_keep = ["PATH", "JUPYTER_CONFIG_PATH", "KITCHEN_TABLE_STATE", "KITCHEN_TABLE_STRICT"]
c.Spawner.http_timeout = c.Spawner.start_timeout = {patience}
c.Spawner.args = {options!r}
"""


class Hub(servers.Server):
    def __init__(self, folder):
        ports = [random_port() for _ in range(3)]
        settings = SETTINGS.format(
            *ports, homes=str(folder), patience=servers.PATIENCE, options=QUIET_LAB
        )
        (folder / "jupyterhub_config.py").write_text(settings)
        proxy = Path(programs.path("configurable-http-proxy")).parent
        path = os.pathsep.join(map(str, [servers.SCRIPTS, proxy, os.environ["PATH"]]))
        env = {"PATH": path, "JUPYTER_CONFIG_PATH": str(ROOT / "binder")}
        super().__init__(servers.SCRIPTS / "jupyterhub", cwd=folder, env=env)

    def __enter__(self):
        super().__enter__()
        self.url = self.wait_for(r"JupyterHub is now running at (\S+)")[1]
        return self

    def kernels(self):
        """They belong to the user's server, which the hub started."""
        found = set()
        for process in self.process.children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                if "ipykernel_launcher" in process.cmdline():
                    found.add(process)
        return found


@pytest.fixture(scope="module")
def hub(tmp_path_factory, browser):
    with Hub(tmp_path_factory.mktemp("hub")) as hub:
        programs.driven["JupyterHub"] = hub.wait_for(r"Running JupyterHub version (\S+)")[1]
        programs.driven["Chromium"] = browser.version
        yield hub


@pytest.fixture
def landing(hub, page):
    """Where logging in leads."""
    page.goto(hub.url)
    page.get_by_label("Username").fill("ann")
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Pick a game")).to_be_visible(timeout=120_000)
    assert page.url.startswith(f"{hub.url}user/ann/kitchen-table/")
    return page


def play_and_leave(hub, page):
    others = hub.kernels()
    # The page asks after its kernel every ten seconds, and locks the lesson if it is refused.
    with page.expect_response("**/api/kernels/*no_track_activity*", timeout=120_000) as check:
        page.goto(f"{hub.url}user/ann/voila/render/lessons/01-iron-cross.ipynb")
    assert check.value.status == 200
    expect(page.locator("body")).to_have_attribute("data-state", "ready")
    make_first_choice(page)
    (kernel,) = hub.kernels() - others
    page.get_by_role("link", name="Kitchen Table", exact=True).click()
    wait_until(lambda: not alive(kernel), seconds=20)


def test_a_lesson_works_and_its_kernel_ends_with_it(hub, landing):
    play_and_leave(hub, landing)


def test_a_bookmarked_lesson_works_after_the_browser_was_closed(hub, landing, new_page):
    page = new_page()
    page.context.add_cookies(
        [cookie for cookie in landing.context.cookies() if cookie["expires"] > 0]
    )
    play_and_leave(hub, page)


def test_a_rule_card_and_jupyterlab_are_a_click_away(landing):
    landing.get_by_role("link", name="Rule card").first.click()
    expect(landing.get_by_role("heading", name="How to play", exact=True)).to_be_visible()
    landing.go_back()
    landing.get_by_role("link", name="Open JupyterLab").click()
    landing.locator(".jp-DirListing-item", has_text="01-iron-cross.ipynb").dblclick()
    run_all_cells(landing)
    scroll_to_the_stages(landing)
    make_first_choice(landing)
    leave(landing)


def test_a_stranger_is_sent_to_log_in(hub, landing, new_page):
    stranger = new_page()
    stranger.goto(landing.url)
    expect(stranger.get_by_role("button", name="Sign in")).to_be_visible()
