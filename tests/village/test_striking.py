import asyncio
import gzip
import json
from pathlib import Path

import pytest

from bot.host.archive import unguarded_replay_of
from bot.host.words import STRUCK
from bot.replay.report import report_of
from bot.services import Member, words
from bot.store import soul_logs
from bot.store.database import FILE_NAME
from bot.store.episodes import Occupant
from engine import Refusal
from tests.support.backend import Episode, open_backend
from tests.support.model_server import PLAIN_PLAY, ModelServer, prompt_of
from tests.support.striking import INSULT, TELLTALE, Moderator, tables_with

GAMES = {
    "quick-lake": {"seats": 3, "turns": 3},
    "trials": {"seats": 8, "turns": 2},
    "meadow": {"seats": 3, "turns": 3},
    "commons": {"seats": 3, "turns": 3},
    "werewolf": {"seats": 7},
}
SPEECHES = ("say", "broadcast", "chat")


async def say(episode, user, text, **more):
    """Send a speech as soon as one is taken, and play on until it has been heard."""
    backend = episode.backend
    before = len(await said_by(episode, user))

    def offered():
        return [each.type for each in episode.view_for(user).offers if each.type in SPEECHES]

    await backend.advance_until(offered)
    await episode.act(user, offered()[0], text=text, message=text, **more)
    while len(await said_by(episode, user)) == before:
        step = episode.table.step_number
        await backend.advance_until(lambda step=step: episode.table.step_number != step)
    return (await said_by(episode, user))[before]


async def said_by(episode, user):
    said = await words.said_in(episode.backend.services, episode.id)
    return [each for each in said if each.seat == episode.seat(user)]


async def strike(backend, said):
    moderator = Moderator(backend.services, "g", "mod")
    return await words.strike(moderator, said.episode, said.entry, said.seat)


@pytest.mark.parametrize("variant", GAMES)
async def test_struck_words_leave_every_row_and_view_and_the_game_goes_on(variant, tmp_path):
    async with open_backend(tmp_path) as backend:
        episode = await backend.start("ann", "bo", variant=variant, **GAMES[variant])
        troll = "ann"
        if variant == "werewolf":
            await backend.advance_until(lambda: episode.table.view_for(None).board.speech)
            troll = "ann" if episode.view_for("ann").offers else "bo"
        said = await say(episode, troll, INSULT, reasoning=f"I told them: {INSULT}")
        assert {"journal", "snapshots"} <= await tables_with(backend.db, TELLTALE)
        others = await words.said_in(backend.services, episode.id)

        await strike(backend, said)
        assert not await tables_with(backend.db, TELLTALE)
        assert TELLTALE not in str(episode.view_for("ann")) + str(episode.view_for("bo"))
        assert not any(TELLTALE.encode() in each.read_bytes() for each in tmp_path.glob("*.db*"))
        now = await words.said_in(backend.services, episode.id)
        changed = [new.text for old, new in zip(others, now, strict=True) if old != new]
        assert changed == [STRUCK, *[f"I told them: {STRUCK}"] * (variant == "werewolf")]

        await backend.restart()
        replay = await unguarded_replay_of(backend.db, await episode.finish())
        assert STRUCK in json.dumps(replay)
        assert TELLTALE not in json.dumps([replay, report_of(replay)])


async def test_a_short_speech_is_struck_alone(tmp_path):
    def reply(_):
        return PLAIN_PLAY | {"notebook": 'Plan: fish at 40%, or "40%" of last time.'}

    with ModelServer(reply) as server:
        async with open_backend(tmp_path, llm_base_url=server.url) as backend:
            await backend.services.library.save("g", "cy", "mine", "#!glm-flash\nI am Cy's.")
            players = "ann", "bo", ("cy", "mine")
            episode = await backend.start(*players, variant="meadow", turns=5)
            await episode.act("bo", "say", text="40%")
            first = await say(episode, "ann", "40%")
            await say(episode, "ann", "40%")
            names, ann, bo = episode.table.game.names, episode.seat("ann"), episode.seat("bo")
            await backend.settle()

            await strike(backend, first)
            assert [each.text for each in await said_by(episode, "ann")] == [STRUCK, "40%"]
            assert [each.text for each in await said_by(episode, "bo")] == ["40%"]
            log = await soul_logs.read(backend.db, episode.id, 3 - ann - bo)
            assert f'{names[ann]} said "{STRUCK}"' in log
            assert f'{names[bo]} said "40%"' in log
            assert r"fish at 40%, or \"40%\" of" in log
            with pytest.raises(Refusal, match="struck already"):
                await strike(backend, first)


async def test_a_soul_forgets_what_it_quoted_and_a_decision_under_way_is_made_again(tmp_path):
    loop, interrupted = asyncio.get_running_loop(), []
    quoted = "Somebody said BARNACLE-brained clôwn of a fisher to me. Fish gently."

    async def strike_the_insult():
        await strike(backend, (await said_by(episode, "ann"))[0])

    def reply(body):
        heard = TELLTALE in prompt_of(body).casefold()
        if heard and not interrupted:
            interrupted.append(asyncio.run_coroutine_threadsafe(strike_the_insult(), loop))
            interrupted[0].result(10)
        if '"playbook"' in prompt_of(body):
            return {"playbook": quoted if heard else "Nothing new."}
        return PLAIN_PLAY | ({"notebook": quoted} if heard else {})

    with ModelServer(reply) as server:
        async with open_backend(tmp_path, llm_base_url=server.url) as backend:
            await backend.services.library.save("g", "cy", "mine", "#!glm-flash\nI am Cy's.")
            players, village = ("ann", ("cy", "mine")), {"variant": "village", "seats": 2}
            episode = await backend.start(*players, **village, turns=2)
            await episode.act("ann", "say", text=INSULT)
            await episode.finish()
            assert f'said "{STRUCK}"' in prompt_of(server.requests[-1])
            assert not await tables_with(backend.db, TELLTALE)

            # This time the words reach a playbook, and from there the soul's next game.
            episode = await backend.start(*players, **village, turns=2)
            said = await say(episode, "ann", INSULT)
            await episode.finish()
            await backend.settle()
            later = await backend.start(*players, **village, turns=2)
            await later.reach("Turn 1")
            holding = await tables_with(backend.db, TELLTALE)
            assert {"playbooks", "soul_logs", "seats"} <= holding
            await strike(backend, said)
            asked = len(server.requests)
            assert not await tables_with(backend.db, TELLTALE)
            assert await tables_with(backend.db, f"somebody said {STRUCK} to me. fish gently.")
            await later.finish()
            assert not any(
                TELLTALE in prompt_of(each).casefold() for each in server.requests[asked:]
            )


async def test_all_of_a_fishers_words_go_unread_and_only_their_readers_are_told(tmp_path):
    async with open_backend(tmp_path) as backend:
        episode = await backend.start("ann", "bo", "mod", variant="commons", turns=4)
        ann, bo = episode.seat("ann"), episode.seat("bo")
        await episode.act("ann", "send_private", target=bo, text="Barnacle")
        await episode.act("ann", "send_private", target=bo, text="brain!")
        await episode.table.act(ann, [{"type": "harvest", "amount": 1}], note="Barnacles all.")
        await episode.reach("Turn 2")
        await episode.act("ann", "broadcast", text="A barnacle draft")
        moderator, reader = (
            Moderator(backend.services, "g", "mod"),
            Member(backend.services, "g", "bo"),
        )
        assert not await words.readable(moderator, episode.id)
        assert [each.text for each in await words.readable(reader, episode.id)] == [
            "Barnacle brain!"
        ]
        with pytest.raises(Refusal, match="for moderators"):
            await words.strike_all(reader, episode.id, ann)
        with pytest.raises(Refusal, match="cannot find that game in this server"):
            await words.strike_all(Moderator(backend.services, "other", "mod"), episode.id, ann)

        await words.strike_all(moderator, episode.id, ann)
        assert not await tables_with(backend.db, TELLTALE)
        assert {each.audience for each in await episode.events("table.struck")} == {
            (ann,),
            (ann, bo),
        }


async def test_striking_ones_own_words_leaves_those_of_a_substitute(tmp_path):
    async with open_backend(tmp_path) as backend:
        episode = await backend.start("ann", "bo", variant="meadow", turns=6)
        await say(episode, "ann", "Ann's words")
        await episode.table.set_presence(seat := episode.seat("ann"), "left")
        await episode.table.substitute(seat, Occupant("cy"))
        await say(episode, "cy", "Cy's words")
        await words.strike_own(Member(backend.services, "g", "ann"))
        assert [each.text for each in await said_by(episode, "cy")] == [STRUCK, "Cy's words"]


async def test_words_are_struck_from_what_the_first_release_stored(tmp_path):
    release = Path(__file__).parents[1] / "releases" / "0.1.0"
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((release / f"{FILE_NAME}.gz").read_bytes()))
    facts, tried = json.loads((release / "facts.json").read_text()), 0
    async with open_backend(tmp_path) as backend:
        for each in [*facts["running"].values(), *facts["finished"].values()]:
            episode, said = (
                Episode(backend, each["id"]),
                await words.said_in(backend.services, each["id"]),
            )
            moderator = Moderator(backend.services, (await episode.stored()).setup.guild, "mod")
            for seat in {it.seat for it in said}:
                await words.strike_all(moderator, episode.id, seat)
            stored = await episode.stored()
            left = (
                episode.table.view_for(None)
                if episode.table
                else await unguarded_replay_of(backend.db, stored)
            )
            assert not [it.text for it in said if len(it.text) > 12 and it.text in str(left)]
            tried += bool(said)
    assert tried >= 5
