"""What users of each release have stored still opens, whole."""

import gzip
import json
import math
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import engine
import souls
from bot.host import notices
from bot.host.archive import replay_of
from bot.host.words import STRUCK
from bot.lab.replies import ReplyStore
from bot.services import Member, guesses, moderation_log, reports, tries, word_lists, words
from bot.store import deeds, episodes, league_entries, results, villagers
from bot.store.database import FILE_NAME, Database
from bot.store.episodes import Status
from bot.store.playbooks import PlaybookKey
from bot.store.results import StandingsKey
from bot.version import VERSION
from bot.village.standings import standings
from tests.support.backend import NOON, Episode, open_backend
from tests.support.command_line import command_in
from tests.support.leagues import League
from tests.support.model_server import ModelServer, prompt_of
from tests.support.striking import Moderator

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
each_later_release = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name)


def facts_of(release):
    return json.loads((release / "facts.json").read_text())


def includes(new, old):
    """Fields may be added, and so may promises that a release failed to find."""
    if isinstance(old, dict):
        return all(
            all(any(includes(found, each) for found in new[key]) for each in value)
            if key == "promises" and value is not None
            else includes(new[key], value)
            for key, value in old.items()
        )
    if isinstance(old, list):
        return len(new) == len(old) and all(map(includes, new, old))
    return new == (pytest.approx(old) if isinstance(old, float) else old)


def test_the_public_names_of_every_release_are_still_there():
    assert {"0.1.0", "0.2.0"} <= {release.name for release in RELEASES}
    assert {"Soul", "load_soul", "read_soul", "script_for"} <= set(souls.__all__)
    assert {
        *("Action", "ActionSpec", "Chance", "Episode", "Event", "Game", "Refusal", "Result"),
        *("Script", "Step", "Variant", "find_variant", "play", "visible"),
    } <= set(engine.__all__)


@each_release
async def test_its_database_opens_and_its_running_tables_finish(release, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((release / f"{FILE_NAME}.gz").read_bytes()))
    facts = facts_of(release)
    async with open_backend(tmp_path) as backend:
        services, db = backend.services, backend.db
        running = {name: Episode(backend, each["id"]) for name, each in facts["running"].items()}
        for name, episode in running.items():
            assert episode.title == facts["running"][name]["title"]
            lodged = episode.view_for("bo").orders != episode.table.game.orders_type()
            assert lodged == facts["running"][name]["lodged"]
        for name, finished in facts["finished"].items():
            stored = json.loads(gzip.decompress((release / f"{name}.replay.gz").read_bytes()))
            assert includes(await replay_of(db, await episodes.load(db, finished["id"])), stored)
        soul = await services.library.find("g", "ann", "salt")
        salt = next(v for v in await villagers.owned_by(db, "g", ["ann"]) if v.who.soul)
        book = await services.playbooks.read(PlaybookKey(salt.id, "overfished"))
        entered = await league_entries.of_season(db, (await services.leagues.find("g", "Cup")).id)
        assert (soul.parameters, len(entered)) == ({"effort": 0.35}, 2)
        assert book.text == facts["playbook"]

        for name, episode in running.items():
            assert (await episode.finish()).status is Status.FINISHED
            assert not await episode.events(notices.ABORTED)
            assert len(await standings(db, StandingsKey("g", name, False, 0))) == 2


async def test_results_from_before_points_keep_their_scores_and_gain_points_and_deeds(tmp_path):
    release, file = RELEASES[0], tmp_path / FILE_NAME
    file.write_bytes(gzip.decompress((release / f"{FILE_NAME}.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as old:
        tallies = sorted(old.execute("SELECT * FROM tallies"))
    wanted = {}
    for name, finished in facts_of(release)["finished"].items():
        replay = json.loads(gzip.decompress((release / f"{name}.replay.gz").read_bytes()))
        report, made = finished["report"], [[] for _ in replay["scores"]]
        for lake, measured in zip(
            replay.get("lakes", [replay]), report.get("lakes") or [report], strict=True
        ):
            share = (measured.get("optimum") or len(lake["scores"])) / len(lake["scores"])
            for seat, score in zip(lake.get("crew", range(len(made))), lake["scores"], strict=True):
                made[seat].append(100 * score / share)
        wanted[name] = sorted(sum(each) / len(each) for each in made)

    async def points_in(db, name):
        rows = await results.sums(db, StandingsKey("g", name, False, 0))
        return sorted(row.points.value for row in rows)

    db = await Database.open(tmp_path)
    migrated = {name: await points_in(db, name) for name in wanted}
    await db.close()
    async with open_backend(tmp_path) as backend:
        db = backend.db
        assert sorted(tuple(row)[:-2] for row in await db.rows("SELECT * FROM tallies")) == tallies
        assert await deeds.episodes_without(db) == []
        assert (await backend.services.leagues.find("g", "Cup")).charter.measure == "score"
        for name, points in wanted.items():
            assert await points_in(db, name) == pytest.approx(points)
            leeway = 0.3 if name == "trials" else 1e-6
            assert sum(migrated[name]) == pytest.approx(sum(points), rel=leeway)


async def test_a_quick_lake_begun_before_the_right_of_reply_finishes_without_one(tmp_path):
    release = RELEASES[0]
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((release / f"{FILE_NAME}.gz").read_bytes()))
    async with open_backend(tmp_path) as backend:
        episode = Episode(backend, facts_of(release)["running"]["quick-lake"]["id"])
        for other in backend.host.rooms():
            if other is not episode.table:
                await other.pause()
        for user in ("ann", "bo"):
            await episode.act(user, "fish", effort=0.3, keep=True)
        await episode.reach("Council 2")
        for user in ("ann", "bo"):
            await episode.act(user, "say", text=f"{', '.join(episode.table.game.names)}: hello.")
        replay = await replay_of(backend.db, await episode.finish())

    (held,) = replay["communes"][1]["rounds"]
    assert sum(speech["text"].endswith(": hello.") for speech in held) == 2
    assert len(replay["turns"]) == 7


@each_release
def test_its_files_open(release, tmp_path, monkeypatch, capsys):
    overfished = command_in(tmp_path, monkeypatch, capsys)
    shutil.copytree(release, "old")
    facts = facts_of(release)
    for name, finished in facts["finished"].items():
        report = json.loads(overfished(f"report old/{name}.replay.gz --json").out)
        assert includes(report, finished["report"])
        assert overfished(f"replay old/{name}.replay.gz --html {name}.html").status == 0

    ran = overfished("run --variant old/harsh.toml --soul old/salt.md --soul greedy --out run")
    replay = json.loads(Path("run/replay").read_text())
    assert (ran.status, replay["lake"]["capacity"], replay["turns"][0]["effort"][0]) == (
        0,
        1000,
        0.35,
    )
    resumed = overfished(facts["tournament"].format("old", 3))
    # It has only baselines, which every version plays alike, so there is nothing to warn of.
    assert ("1 episode to play, after 2" in resumed.out, resumed.err) == (True, "")


@pytest.fixture
async def village(release, tmp_path):
    """The release's second database, at the time when it was stored."""
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((release / "village.db.gz").read_bytes()))
    async with open_backend(tmp_path) as backend:
        await backend.restart(facts_of(release)["village"]["now"] - NOON)
        yield backend


@each_later_release
async def test_what_its_moderators_did_still_holds(release, village):
    services, facts = village.services, facts_of(release)["village"]["moderated"]
    moderator = Moderator(services, "g", "mod")
    users = ("ann", "bo", "eve", "fay")
    assert [user for user in users if services.bans.is_banned("g", user)] == ["eve", "fay"]
    (case,) = await reports.open_cases(moderator)
    assert (case.report.note, case.said.text) == ("Rude.", "These words will be reported.")
    said = await words.said_in(services, facts["id"])
    assert [each.entry for each in said if each.text == STRUCK] == [facts["struck"]]
    assert word_lists.blocked(moderator) == ("eel*", "old boot")
    assert len(await moderation_log.latest(moderator, 10)) == 4


@each_later_release
async def test_its_guesses_try_league_replies_and_memories_carry_on(release, village):
    services, facts = village.services, facts_of(release)["village"]
    assert await guesses.is_open(services, facts["guessing"])
    await services.guessing.close(facts["guessing"])
    for episode in (facts["guessing"], facts["moderated"]["id"]):
        _, (best, *_) = await guesses.outcome(services, await episodes.load(village.db, episode))
        assert (best.user, best.found) == ("ann", 1)

    ann = Member(services, "g", "ann")
    found = await tries.findings(ann, await tries.own(ann, facts["try"]["id"]))
    scores = [[each.score for each in lake] for lake in found.lakes.values()]
    assert (len(scores), scores) == (2, facts["try"]["scores"])

    league = League(village, await services.leagues.find("g", "Cup"))
    await services.leagues.edit(league.season, {"schedule": "Mon, Tue, Wed 8pm"})
    skipped, moved, (stage, due_at) = facts["rounds"]
    rounds = [[each.stage, each.due_at] for each in await league.rounds()]
    assert rounds == [skipped, moved, [stage, due_at + 3600]]

    episode = Episode(village, facts["replying"]["id"])
    assert episode.title == "Council 2, replies"
    await episode.act(facts["replying"]["asked"], "say", text="And hello to you.")
    assert (await episode.finish()).status is Status.FINISHED
    speeches = [event.data for event in await episode.events("speech")]
    assert "And hello to you." in [each["text"] for each in speeches if each.get("reply")]

    table = (await village.start("ann", ("cy", "elder"), ("di", "warden"), variant="village")).table
    memories = table._step_rules.memories.values()
    wary_of = {table.game.names[at] for each in memories for at in each if each[at].is_distrusted}
    assert wary_of == {facts["cheat"]}


@each_later_release
def test_its_run_forks_and_its_memory_and_replies_are_used(release, tmp_path, monkeypatch, capsys):
    overfished, facts = command_in(tmp_path, monkeypatch, capsys), facts_of(release)
    monkeypatch.setattr("bot.replay.page.replay_page", lambda *_, **__: "")
    shutil.copytree(release / "lab", "old")
    (stored,) = Path("old/replies").glob("*.jsonl")
    assert ReplyStore(stored.parent, can_ask=False).has_all_of(stored.stem, math.inf)
    # A later release may reword a prompt, and then has to ask again.
    if release.name == VERSION:
        assert overfished(f"{facts['run']} --memory new --replies old/replies --out a").status == 0
        assert Path("a/moves.jsonl").read_text() == Path("old/run/moves.jsonl").read_text()

    assert overfished("tables old/run --out tidy").status == 0
    with ModelServer() as server:
        monkeypatch.setenv("OVERFISHED_LLM_BASE_URL", server.url)
        assert overfished(f"{facts['run']} --memory old/memory --out b").status == 0
        assert facts["playbook"] in prompt_of(server.requests[0])
        forked = overfished("fork old/run --turn 3 --seat 1 --soul steady --times 2 --out fork")
    assert (forked.status, len(Path("fork/fork.csv").read_text().splitlines())) == (0, 5)
    remembered = json.loads(Path("b/table.json").read_text())["memories"]["impressions"]
    assert {seat: list(about) for seat, about in remembered.items()} == {"2": ["1"], "3": ["1"]}
