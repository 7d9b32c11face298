import gc
import os
import random
import signal
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def seeded_tables(request, monkeypatch):
    """Live tables draw their own seeds. Here each test gets the same ones every time."""
    monkeypatch.setattr("secrets.randbits", random.Random(request.node.name).getrandbits)


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would the programs that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Each HTTP client would spend 35 ms on reading authorities that sign nothing on loopback.
    os.environ.pop("SSL_CERT_FILE", None)
    os.environ["SSL_CERT_DIR"] = str(Path(__file__).parent)


def pytest_collection():
    gc.disable()


def pytest_collection_finish():
    """The modules and tests stay to the end, so the garbage collector need not look at them."""
    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("It needs signals, file modes or file names that Windows does not have.")
