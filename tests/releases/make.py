"""Stores what a user of this version would have, for every later version to open.

    .venv/bin/python -m tests.releases.make

A release's folder is made once, and never changed.
"""

import asyncio
import gzip
import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import pytest

from bot.cli import main
from bot.host.archive import replay_of
from bot.replay.report import report_of
from bot.services import Member, guesses, moderation, reports, tries, word_lists, words
from bot.store import channels
from bot.store.channels import LakeChannel
from bot.store.database import FILE_NAME
from bot.store.playbooks import PlaybookKey
from bot.store.reports import Subject
from bot.store.villagers import Who
from engine import find_variant
from tests.support.backend import open_backend
from tests.support.command_line import forget_settings
from tests.support.leagues import League
from tests.support.model_server import PLAIN_PLAY, ModelServer
from tests.support.striking import Moderator

SOUL = "#!scripted/steady\neffort: 35%\n"
VARIANT = 'base = "quick-lake"\npunish_ratio = 8\n\n[lake]\ncapacity = 1000\n'
PLAYBOOK = "Fish at 35%, and say so."
TOURNAMENT = "tournament --variant pond --soul steady --soul greedy --out {} --episodes {}"
TABLES = {
    "quick-lake": ({"turns": 7, "seats": 4}, "Turn 3", {"type": "fish", "effort": 0.25}),
    "trials": (
        {"turns": 3, "trials": 2, "boats": 3, "seats": 4},
        "Shore council 1",
        {"type": "say", "text": "Once more."},
    ),
    "meadow-institutions": ({"turns": 5, "seats": 4}, "Round 3", {"type": "harvest", "amount": 2}),
    "commons": ({"turns": 5, "seats": 4}, "Turn 3", {"type": "harvest", "amount": 1}),
    "werewolf": ({"seats": 7}, "Night 1", None),
}
"""By variant: its dials, the step at which it is left running, and a move lodged there."""
RUN = (
    "run --variant village --turns 4 --set commune_rounds=1 --seed 3 "
    "--soul villager --soul greedy --soul elder --soul warden"
)


async def fill(data, out):
    facts = {"playbook": PLAYBOOK, "tournament": TOURNAMENT, "running": {}, "finished": {}}
    async with open_backend(data) as backend:
        services = backend.services
        await services.library.save("g", "ann", "salt", SOUL)
        (soul,) = await services.registry.enrol("g", [Who("ann", "soul", "salt")], named=True)
        await services.playbooks.write(PlaybookKey(soul.id, "overfished"), PLAYBOOK)
        for variant, (dials, _, _) in TABLES.items():
            episode = await backend.start(variant=variant, rated=True, **dials)
            replay = await replay_of(backend.db, await episode.finish())
            write_packed(out / f"{variant}.replay.gz", json.dumps(replay).encode())
            facts["finished"][variant] = {"id": episode.id, "report": report_of(replay)}
        await League.found(backend, "ann", ("ann", "salt"), schedule="Mon 19:00")
        for variant, (dials, title, move) in TABLES.items():
            episode = await backend.start("ann", "bo", variant=variant, rated=True, **dials)
            await episode.reach(title)
            if move:
                await episode.act("bo", **move)
            await episode.table.pause()
            facts["running"][variant] = {"id": episode.id, "title": title, "lodged": bool(move)}
        for table in backend.host.rooms():
            await table.resume()
    write_packed(out / f"{FILE_NAME}.gz", (data / FILE_NAME).read_bytes())
    return facts


async def fill_village(data, out):
    """A second database has the rest, so that no test must play on what only another needs."""
    async with open_backend(data) as backend:
        facts = {
            "cheat": await cheat_among_regulars(backend),
            "moderated": await moderated_game(backend),
            "guessing": await guessed_game(backend, "bo", channel=11),
            "try": await finished_try(backend),
            "rounds": await changed_league(backend),
            "replying": await game_in_replies(backend),
            "now": backend.clock.now(),
        }
    write_packed(out / "village.db.gz", (data / FILE_NAME).read_bytes())
    return facts


async def cheat_among_regulars(backend):
    regulars = ("cy", "elder"), ("di", "warden")
    episode = await backend.start("ann", *regulars, variant="village", turns=4, commune_rounds=1)
    name = episode.table.game.names[episode.seat("ann")]
    await episode.reach("Turn 1")
    await episode.act("ann", "fish", effort=1)
    await episode.finish()
    return name


async def guessed_game(backend, other, channel):
    """Both speak, and Ann marks the other as human. The guess is left open."""
    episode = await backend.start("ann", other, variant="quick-lake", seats=4, turns=2)
    await backend.db.commit(channels.save(LakeChannel(episode.id, channel, 2, 3)))
    seat = episode.seat(other)
    await episode.act("ann", "say", text="These words will be struck.")
    await episode.act(other, "say", text="These words will be reported.")
    await episode.finish()
    ann = Member(backend.services, "g", "ann")
    await guesses.sheet(ann, episode.id, {"type": "mark", "seat": seat})
    return episode.id


async def moderated_game(backend):
    services, episode = backend.services, await guessed_game(backend, "eve", channel=10)
    await services.guessing.close(episode)
    moderator = Moderator(services, "g", "mod")
    said = {each.text: each for each in await words.said_in(services, episode)}
    struck, reported = (said[f"These words will be {how}."] for how in ("struck", "reported"))
    await words.strike(moderator, episode, struck.entry, struck.seat)
    subject = Subject(episode, reported.seat, reported.entry)
    await reports.file(Member(services, "g", "ann"), subject, "Rude.", episode)
    await moderation.ban_fisher(moderator, subject, None)
    await moderation.ban_member(moderator, "fay", None)
    await word_lists.block(moderator, "old boot, eel*")
    return {"id": episode, "struck": struck.entry}


async def finished_try(backend):
    ann = Member(backend.services, "g", "ann")
    for text in (SOUL, SOUL.replace("35%", "60%")):
        await backend.services.library.save("g", "ann", "salt", text)
    variant = find_variant("quiet-lake").changed({"turns": 2, "seats": 3})
    offer = await tries.offer(ann, "salt", variant, lakes=2)
    await tries.start(ann, offer.tried.id)
    await backend.advance(60)
    found = await tries.findings(ann, await tries.own(ann, offer.tried.id))
    scores = [[each.score for each in lake] for lake in found.lakes.values()]
    return {"id": offer.tried.id, "scores": scores}


async def changed_league(backend):
    league = await League.found(backend, "ann", schedule="Mon, Tue, Wed 19:00", measure="points")
    changes, (first, second, _) = backend.services.leagues.rounds, await league.rounds()
    await changes.skip("g", first.id)
    await changes.move("g", second.id, "9pm")
    return [[each.stage, each.due_at] for each in await league.rounds()]


async def game_in_replies(backend):
    episode = await backend.start("ann", "bo", variant="quick-lake", seats=4, turns=7)
    await episode.reach("Turn 1")
    for user in ("ann", "bo"):
        await episode.act(user, "fish", effort=0.3, keep=True)
    await episode.reach("Council 2")
    for user in ("ann", "bo"):
        await episode.act(user, "say", text=f"{', '.join(episode.table.game.names)}: hello.")
    await episode.reach("Council 2, replies")

    def asked():
        return [user for user in ("ann", "bo") if episode.view_for(user).version is not None]

    await backend.advance_until(asked)
    return {"id": episode.id, "asked": asked()[0]}


def fill_lab(out, monkeypatch):
    assert main(TOURNAMENT.format("t", 2).split()) == 0
    for name in ("tournament.json", "episodes.jsonl"):
        shutil.copy(Path("t", name), out)
    with ModelServer(lambda _: PLAIN_PLAY | {"playbook": PLAYBOOK}) as server:
        monkeypatch.setenv("OVERFISHED_LLM_BASE_URL", server.url)
        assert main(f"{RUN} --out lab/run --memory lab/memory --replies lab/replies".split()) == 0
    # Pages are large, and are made again from the rest. The hidden files are locks.
    shutil.copytree("lab", out / "lab", ignore=shutil.ignore_patterns("*.html", ".*"))
    return RUN


def write_packed(path, data):
    path.write_bytes(gzip.compress(data, mtime=0))


def make(folder):
    folder.mkdir()
    (folder / "salt.md").write_text(SOUL)
    (folder / "harsh.toml").write_text(VARIANT)
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as monkeypatch:
        forget_settings(monkeypatch, scratch)
        monkeypatch.setenv("OVERFISHED_DATA_DIR", "data")
        facts = asyncio.run(fill(Path("data"), folder))
        facts["village"] = asyncio.run(fill_village(Path("village"), folder))
        facts["run"] = fill_lab(folder, monkeypatch)
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    make(Path(__file__).parent / version("overfished"))
