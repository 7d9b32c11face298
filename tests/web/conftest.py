import pytest

from tests.support.web_world import web_world


@pytest.fixture
async def world(tmp_path, caplog):
    async with web_world(tmp_path) as world:
        yield world
    assert [each.message for each in caplog.get_records("call") if each.levelname == "ERROR"] == []


@pytest.fixture
async def ada(world):
    return await world.client("ada")
