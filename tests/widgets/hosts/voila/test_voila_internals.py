"""We lean on Voilà's internals. `test_app.py` and the browser's tests try what they do for us."""

import voila

from widgets.hosts.voila import internals


def test_this_version_has_been_checked():
    assert voila.__version__ in internals.CHECKED_VERSIONS, (
        f"Voilà {voila.__version__} is new to us. Read its changes beside "
        "widgets/hosts/voila/internals.py, run the tests, and then add it to CHECKED_VERSIONS."
    )
