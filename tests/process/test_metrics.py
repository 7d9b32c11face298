import re
import socket

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.standin.episodes import SHORT, played_out, quiet
from tests.standin.faults import Fault
from tests.standin.people import Crowd
from tests.standin.process import BotProcess, rigged, until
from tests.standin.server import StandIn
from tests.support.model_server import ModelServer, failure, in_turn


def figures(page):
    samples = (each for family in text_string_to_metric_families(page) for each in family.samples)
    return {
        (each.name.removeprefix("overfished_"), *sorted(each.labels.values())): each.value
        for each in samples
    }


async def test_the_metrics_agree_with_what_happened_and_are_not_on_the_web_side(tmp_path):
    with ModelServer(in_turn(failure(402), None)) as models:
        async with StandIn(record=True) as discord, httpx.AsyncClient() as http:
            guild = discord.add_guild()
            given = {"model_url": models.url, "variants": SHORT, "command": rigged("quick_start")}
            bot = BotProcess(discord, tmp_path, **given, beat_seconds=0, metrics_port=0)
            async with bot, Crowd(discord) as crowd:
                address, site = re.findall(r"are at (http://127\.0\.0\.1:\S+)", bot.log)
                discord.faults.fail(
                    "POST /channels/{channel_id}/messages",
                    Fault(503),
                    when=lambda call: "Turn 1" in str(call.body),
                )
                crowd.party(guild, variant="tiny-lake")
                await until(lambda: models.requests)
                during = figures((await http.get(address)).text)
                await played_out(bot, crowd.parties)
                await quiet(discord, 0.5)
                page = (await http.get(address)).text
                assert (await http.get(f"{site}/metrics")).status_code == 404
                (bill,) = bot.rows(
                    "SELECT count(*), sum(prompt_tokens), sum(cost) FROM model_calls"
                )
                ids = bot.rows(
                    "SELECT user FROM sittings WHERE user NOT NULL UNION SELECT id FROM episodes"
                )

    after = figures(page)
    assert (during["tables", "discord", "running"], after["tables", "discord", "running"]) == (1, 0)
    billed = [("model_calls_total",), ("model_tokens_total", "prompt"), ("model_dollars_total",)]
    assert [after[each] for each in billed] == pytest.approx(bill)
    assert after["model_fallbacks_total", "credit"] == 1
    assert after["discord_requests_total", "5xx"] == after["failed_posts_total", "retried"] == 1
    assert ("discord_requests_total", "none") not in after
    answered = sum("/interactions/" in call.route for call in discord.calls)
    received = sum(value for key, value in after.items() if key[0] == "interactions_total")
    assert after["acknowledgement_seconds_count",] == received == answered > 0
    assert after["discord_connected",] == 1
    for timer in ("database_commit", "discord_wait", "loop_lag"):
        assert after[f"{timer}_seconds_count",] > 0
    assert after["process_resident_memory_bytes",] > 10**7
    labels = {label for key in after for label in key[1:]}
    assert labels.isdisjoint({guild.id, *(each for (each,) in ids)})


async def test_a_metrics_port_that_is_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with StandIn() as discord:
            bot = BotProcess(discord, tmp_path, metrics_port=taken.getsockname()[1])
            with pytest.raises(RuntimeError, match="Change OVERFISHED_METRICS_PORT"):
                await bot.__aenter__()
