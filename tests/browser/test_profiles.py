"""What one test does in a profile must not reach the next."""

import pytest

from tests import sites
from tests.browser.profiles import LentPages

STORE = """async () => {
    localStorage.a = sessionStorage.a = document.cookie = "a=1";
    await new Promise((done) => (indexedDB.open("a").onsuccess = done));
}"""
STORED = """async () => [localStorage, sessionStorage, document.cookie, await indexedDB.databases()]
    .map(({ length }) => length)"""


def test_a_profile_is_lent_again_with_nothing_stored_and_an_error_fails_its_page(browser, tmp_path):
    profiles = []
    with sites.Host(tmp_path) as host:
        with LentPages(browser, profiles) as pages:
            (first := pages.open()).goto(host.lesson("any"))
            first.evaluate(STORE)
            assert all(first.evaluate(STORED))
            first.context.set_offline(True)
        with pytest.raises(AssertionError, match="Oops"), LentPages(browser, profiles) as pages:
            (second := pages.open()).goto(host.lesson("any"))
            assert second.context is first.context and not any(second.evaluate(STORED))
            with second.expect_event("pageerror"):
                second.add_script_tag(content="throw new Error('Oops')")
    first.context.close()
