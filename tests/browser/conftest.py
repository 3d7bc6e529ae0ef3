"""A browser, pages that fail on an error or a request to another host, and real servers."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import servers, sites
from tests.browser import chromium, phone
from tests.browser.pages import WatchedPages
from tests.browser.profiles import ONE_PROCESS_EACH, LentPages

expect.set_options(timeout=90_000)  # long enough that only a hang fails, and never a slow machine
# Optimising the browser's Python would take as long again as starting it, and a test is soon over.
QUICK_TO_START = "--js-flags=--liftoff-only"
FEWER_PROCESSES = "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop running, which must end before other tests want their own.
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, QUICK_TO_START, *FEWER_PROCESSES, *ONE_PROCESS_EACH)


@pytest.fixture(scope="package")
def profiles(browser):
    return []


@pytest.fixture
def new_page(browser, profiles):
    """Open another visitor's page, with a `viewport`, a `color_scheme` or `reduced_motion`.

    It has warm caches, empty storage and no service worker. Motion, which adds half to a test's
    time, is off.
    """
    with LentPages(browser, profiles) as pages:
        yield pages.open


@pytest.fixture
def new_device(browser):
    """Open a page in a profile of its own, for a clock, a service worker or any other option."""
    with WatchedPages(browser, reduced_motion="reduce") as pages:
        yield pages.open


@pytest.fixture
def page(new_page):
    """A page the size of a laptop's screen."""
    return new_page()


@pytest.fixture
def phone_page(new_page):
    return new_page(viewport=phone.PHONE)


@pytest.fixture(scope="package")
def served():
    """`kitchen-table serve`: visit `served.url` or `served.lesson("01-iron-cross")`."""
    with servers.serve() as server:
        yield server


@pytest.fixture(scope="module")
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
