from math import inf

import pytest


@pytest.fixture(autouse=True)
def work_at_once(monkeypatch):
    """So that no page depends on how busy the machine is. A test of long work sets it to 0."""
    monkeypatch.setattr("widgets.screens.screen.SECONDS_AT_ONCE", inf)
