import random

import pytest


@pytest.fixture(autouse=True)
def seeded_tables(request, monkeypatch):
    """Live tables draw their own seeds. Here each test gets the same ones every time."""
    monkeypatch.setattr("secrets.randbits", random.Random(request.node.name).getrandbits)
