import pytest

from tests.support.discord_world import discord_world


@pytest.fixture
async def world(tmp_path):
    async with discord_world(tmp_path) as world:
        yield world
