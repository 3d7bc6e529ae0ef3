"""Settings for the engine's tests."""

import gc

import pytest


@pytest.fixture(autouse=True, scope="module")
def seldom_collecting():
    """These tests make millions of small tuples and few cycles, so look for cycles less often."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 20, 100)
    yield
    gc.set_threshold(*usual)
