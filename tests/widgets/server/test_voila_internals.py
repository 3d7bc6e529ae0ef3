"""We lean on Voilà's internals. `test_app.py` and the browser's tests try what they do for us."""

import voila

from widgets.server import voila_internals


def test_this_version_has_been_checked():
    assert voila.__version__ in voila_internals.CHECKED_VERSIONS, (
        f"Voilà {voila.__version__} is new to us. Read its changes beside "
        "widgets/server/voila_internals.py, run the tests, and then add it to CHECKED_VERSIONS."
    )
