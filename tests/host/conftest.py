import pytest

from tests.support.harbour import open_harbour


@pytest.fixture
async def harbour(tmp_path):
    async with open_harbour(tmp_path) as harbour:
        yield harbour
