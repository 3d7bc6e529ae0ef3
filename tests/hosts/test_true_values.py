"""Every lab's true values in the browser's Python, which take too long for `make test`."""

from tests.widgets.hosts.site.test_same_answers import FIGURES, assert_alike, in_a_browser, natively

__all__ = ["in_a_browser"]


def test_the_labs_find_the_same_truths(in_a_browser):
    assert_alike(in_a_browser(FIGURES, "truths"), natively(FIGURES, "truths"))
