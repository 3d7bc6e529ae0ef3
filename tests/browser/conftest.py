"""A browser, pages that fail on an error or a request to another host, and real servers."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import servers, sites
from tests.browser import chromium, phone
from tests.browser.pages import WatchedPages

expect.set_options(timeout=90_000)  # long enough that only a hang fails, and never a slow machine
# Optimising the browser's Python would take as long again as starting it, and a test is soon over.
QUICK_TO_START = "--js-flags=--liftoff-only"
# Motion adds half to a test's time, so it is off unless a test asks for it.
STILL = {"reduced_motion": "reduce"}


@pytest.fixture(scope="module")
def browser():
    # Playwright keeps an event loop running, which must end before other tests want their own.
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, QUICK_TO_START)


@pytest.fixture
def new_page(browser):
    """Open another visitor's page, with Playwright's options such as `viewport`."""
    with WatchedPages(browser, **STILL) as pages:
        yield pages.open


@pytest.fixture
def page(new_page):
    """A page the size of a laptop's screen."""
    return new_page()


@pytest.fixture(scope="module")
def shared_pages(browser):
    with WatchedPages(browser, **STILL) as pages:
        pages.open()
        yield pages


@pytest.fixture
def tab(shared_pages):
    """A laptop's page that a file's tests take in turn, since its caches halve the time to load.

    Its storage, size and theme are reset for each. Take `page` to add a script, a route, a
    listener or a clock, to go offline or close the page, and for the static site.
    """
    with shared_pages.lend(shared_pages.pages[0]) as page:
        yield page


@pytest.fixture
def phone_tab(tab):
    """That page, at a phone's size."""
    tab.set_viewport_size(phone.PHONE)
    return tab


@pytest.fixture(scope="session")
def served():
    """`kitchen-table serve`: visit `served.url` or `served.lesson("01-iron-cross")`."""
    with servers.serve() as server:
        yield server


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """`kitchen-table lab`: visit `lab.notebook("01-iron-cross")`; its files are in `lab.folder`."""
    folder = tmp_path_factory.mktemp("lab") / "mes leçons"
    with servers.lab(folder) as server:
        server.folder = folder
        yield server


@pytest.fixture
def host(site_folder):
    """The static site: visit `host.url` or `host.lesson("01-iron-cross")`."""
    with sites.Host(site_folder) as host:
        yield host
