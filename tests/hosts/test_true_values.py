"""Every lab's true values in the browser's Python, which take too long for `make test`."""

from tests.widgets.hosts.site.test_same_answers import FIGURES, assert_alike, natively, run_there


def test_the_labs_find_the_same_truths(tmp_path):
    (printed,) = run_there(tmp_path, [FIGURES], "truths")
    assert_alike(printed, natively(FIGURES, "truths"))
