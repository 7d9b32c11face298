"""What the real process sends, against Discord's own description of its API."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from engine.variants import GAMES
from tests.standin.episodes import SHORT, played_out, quiet
from tests.standin.people import Crowd
from tests.standin.process import BotProcess, rigged
from tests.standin.server import StandIn

DESCRIPTION = Path(__file__).parents[3] / "shared/data/discord/openapi.json"
VARIANTS = ("tiny-lake", "short-trials", "short-meadow", "short-commons", "werewolf")

pytestmark = pytest.mark.skipif(
    not DESCRIPTION.exists(), reason="Discord's OpenAPI description is not here"
)


class Description:
    def __init__(self):
        self._whole = json.loads(DESCRIPTION.read_text())
        # The one liberty taken: discord.py sends some ids as integers, which Discord accepts.
        self._whole["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]

    def objection(self, route, body):
        """A multipart request is judged by its `payload_json`."""
        method, path = route.split()
        wanted = self._whole["paths"][path][method.lower()].get("requestBody")
        if wanted is None:
            return None if body is None else f"{route} takes no body"
        schema = wanted["content"]["application/json"]["schema"]
        validator = Draft202012Validator(schema | {"components": self._whole["components"]})
        error = best_match(validator.iter_errors(body))
        return error and f"{route} at {error.json_path}: {error.message[:300]}"


async def test_every_body_in_an_episode_of_each_game_is_valid(tmp_path):
    async with StandIn(record=True) as discord:
        discord.emojis.popitem()
        guild, command = discord.add_guild(), rigged("quick_start", "short_nights", "seed=1")
        bot = BotProcess(discord, tmp_path, variants=SHORT, command=command, beat_seconds=0)
        async with bot, Crowd(discord) as crowd:
            for variant in VARIANTS:
                crowd.party(guild, variant=variant)
            await played_out(bot, crowd.parties)
            await quiet(discord, 0.5)

    finished = bot.rows("SELECT game FROM episodes WHERE status = 'finished'")
    assert {game for (game,) in finished} == set(GAMES)
    assert all(party.confirmed for party in crowd.parties)
    assert discord.rejected == {}
    description = Description()
    assert {description.objection(call.route, call.body) for call in discord.calls} == {None}


@pytest.mark.parametrize(
    "body",
    [
        {"embeds": [{"title": "x" * 257}]},
        {"allowed_mentions": {"users": ["somebody"]}},
        {"components": [{"type": 1, "components": [{"type": 2, "style": 1, "label": "x" * 81}]}]},
    ],
)
def test_a_bad_body_is_objected_to(body):
    assert Description().objection("POST /channels/{channel_id}/messages", body)
