"""Firefox and WebKit for the pages, and Chromium for the hub and the slow device."""

import contextlib

import pytest

from tests.browser.conftest import browser, host, lab, new_page, page, profiles, served
from tests.browser.pages import LAPTOP
from tests.hosts import browsers, programs

__all__ = ["browser", "host", "lab", "new_page", "page", "profiles", "served"]


@pytest.fixture(scope="module", params=list(browsers.BY_NAME))
def driver(request):
    with browsers.BY_NAME[request.param]() as driver:
        programs.driven[request.param] = driver.capabilities["browserVersion"]
        yield driver


@pytest.fixture
def new_window(driver):
    """Open an address in another window, the size of a laptop's screen unless told otherwise."""
    with contextlib.ExitStack() as windows:

        def new_window(url, size=LAPTOP):
            window = windows.enter_context(contextlib.closing(browsers.Window(driver, size)))
            return window.visit(url)

        yield new_window
