import asyncio
import csv
import json
from dataclasses import replace
from statistics import fmean

import pandas as pd
import pytest

from bot.games import game_of
from bot.host import notices
from bot.host.clock import HOUR
from bot.lab.headless import Run
from bot.lab.withholding import WITHHELD, Withholding
from bot.services import Member, words
from bot.store import guesses
from bot.store.database import Write
from bot.village.forgetting import forget
from engine import Event, find_variant
from souls.house_seats import house_named
from tests.support.backend import open_backend
from tests.support.leagues import League
from tests.support.model_server import PLAIN_PLAY
from tests.support.tables import tables_in

FORMULA = '=HYPERLINK("http://x.example","Zoë")'[:32]
SPEECHES = {
    "ann": "By the limpets of my aunt, I will fish at 30%.",
    "bo": "Barnacles to the lot of you, and good night.",
    "cy": "Cockles are all that I ever wanted from here.",
}
QUOTING = "I hear “by the limpets of my aunt”, and so I will fish at 40%."


async def fill(backend):
    await backend.services.registry.greet("1", "77", FORMULA)
    for guild in ("1", "1", "2"):
        episode = await backend.start(("78", "steady"), "77", turns=1, guild=guild, rated=True)
        await episode.finish()
    league = await League.found(backend, ("77", "greedy"), guild="1", name="=Cup")
    await league.go_to(1, HOUR)
    await backend.start("77", guild="1")


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


async def test_a_guild_is_exported_while_the_bot_runs(overfished, tmp_path):
    async with open_backend(tmp_path / "data") as backend:
        await fill(backend)
        refused = await asyncio.to_thread(overfished, "export --out out")
        ran = await asyncio.to_thread(overfished, "export --guild 1 --out out")

    assert (refused.status, "Choose from 1, 2" in refused.err) == (1, True)
    assert ran.out.startswith("Wrote 3 episodes and their standings to out\n")
    out = tmp_path / "out"
    played, seats = json.loads((out / "episodes.json").read_text()), rows_of(out / "episodes.csv")
    assert [(each["league"], each["round"]) for each in played] == [(None, None)] * 2 + [
        ("=Cup", 1)
    ]
    assert [float(row["score"]) for row in seats] == [
        score
        for each in played
        for score in json.loads((out / "replays" / f"{each['episode']}.json").read_text())["scores"]
    ]
    table = json.loads((out / "standings.json").read_text())
    (own,) = (row for row in table if row["player"] == FORMULA)
    own_scores = [float(row["score"]) for row in seats if row["player"] == f"'{FORMULA}"]
    assert (own["episodes"], own["mean"]) == (2, pytest.approx(fmean(own_scores)))
    assert own["points"] == pytest.approx(100 * 3 * own["share"])
    assert own["provisional"]
    assert {row["league"] for row in rows_of(out / "standings.csv")} == {"", "'=Cup"}
    assert all(seat["player"] == seat["fisher"] for seat in played[2]["seats"])

    old = [out / "replays" / f"{each['episode']}.json" for each in played]
    own = {
        old[0].with_name("best.json"): old[0].read_bytes(),
        old[0].with_suffix(".html"): b"<html>",
        # This database could not write it again: it is another bot's, or newer than a backup.
        old[0].with_name(f"{'a' * 24}.json"): old[0].read_bytes(),
        out / "decisions" / f"{'a' * 24}.jsonl": b'{"step": 0}',
    }
    for path, content in own.items():
        path.write_bytes(content)
    # As an export that was killed leaves them.
    old[1].write_bytes(old[1].read_bytes()[:200])
    (out / "decisions" / f"{old[1].stem}.jsonl.part").write_text('{"step": 0')
    (out / "episodes.json").unlink()
    other = await asyncio.to_thread(overfished, "export --guild 2 --out out")

    (name,) = (each["episode"] for each in json.loads((out / "episodes.json").read_text()))
    new = {out / "replays" / f"{name}.json", out / "decisions" / f"{name}.jsonl"}
    assert {path: path.read_bytes() for path in set(out.glob("*/*")) - new} == own
    assert all(path.exists() for path in new)
    assert "Deleted 3 replays that an earlier export left" in other.out


async def council_of_three(backend, **dials):
    """Ann promises 30% and fishes at 90%, and a model quotes her."""
    episode = await backend.start(
        *SPEECHES, ("di", "villager"), ("ed", "steady"), variant="lake", seats=5, turns=1, **dials
    )
    seats = {user: episode.seat(user) for user in SPEECHES}
    for user, text in SPEECHES.items():
        await episode.act(user, "say", text=text)
    await episode.reach("Turn 1")
    await episode.act("ann", "fish", effort=0.9)
    await episode.finish()
    return episode.id, seats


def words_in(*folders):
    files = (file for folder in folders for file in folder.rglob("*.*"))
    text = "".join(file.read_text("utf-8") for file in files).casefold()
    return {word for word in ("limpets", "barnacles", "cockles", "secret") if word in text}


async def test_people_stand_beside_models_and_their_words_stay_out(overfished, server, tmp_path):
    server.reply = lambda body: PLAIN_PLAY | {"say": QUOTING}
    async with open_backend(tmp_path / "data", llm_base_url=server.url) as backend:
        db, services = backend.db, backend.services
        episode, seat = await council_of_three(backend, commune_rounds=1)
        await db.commit(Write("INSERT INTO guessings (episode) VALUES (?)", [(episode,)]))
        for user, marks in {"x": {seat["ann"]: True}, "y": dict.fromkeys(range(5), True)}.items():
            await db.commit(guesses.answer(episode, user, None, marks, done=True))
        await services.guessing.close(episode)
        await words.strike_own(Member(services, "g", "bo"))
        await forget(db, backend.host, services.casting, "cy")
    for folder, flags in {"plain": "", "full": "--words"}.items():
        ran = await asyncio.to_thread(overfished, f"export --out {folder} {flags}")
        assert "Discord's Developer Policy forbids training" in ran.out
        tabled = overfished(f"tables {folder} --out {folder}/tidy")
        assert (tabled.status, "forbids training" in tabled.err) == (0, bool(flags))

    assert (words_in(tmp_path / "plain"), words_in(tmp_path / "full")) == (set(), {"limpets"})
    plain, full = tables_in(tmp_path / "plain" / "tidy"), tables_in(tmp_path / "full" / "tidy")
    assert "I hear “[withheld]”, and so I will fish at 40%." in set(plain.speeches.text)
    assert set(plain.speeches[plain.speeches.omitted == 1].seat) == set(seat.values())
    pd.testing.assert_frame_equal(plain.seats, full.seats)
    pd.testing.assert_frame_equal(*(it.promises.drop(columns="quote") for it in (plain, full)))
    assert plain.seats.loc[seat["cy"], ["kind", "player", "guesses"]].isna().all()
    assert set(plain.decisions.seat) == set(range(5)) - {seat["cy"]}
    kinds = pd.read_csv(tmp_path / "plain" / "kinds.csv")
    assert kinds[["kind", "seats", "share_kept", "taken_for_human"]].to_numpy().tolist() == [
        ["person", 2, 0, 0.75],
        *[["model", 1, 1, 0.5]] * 2,
        ["script", 1, 1, 0.5],
    ]
    assert kinds.points[0] == pytest.approx(plain.seats.points[[seat["ann"], seat["bo"]]].mean())


async def test_lasting_names_stay_masked_unless_the_operator_asks(overfished, server, tmp_path):
    async with open_backend(tmp_path / "data", llm_base_url=server.url) as backend:
        await council_of_three(backend, commune_rounds=1, identity="persistent")
    for folder, flags in {"open": "--unmask", "masked": ""}.items():
        ran = await asyncio.to_thread(overfished, f"export --out {folder} {flags}")
        overfished(f"tables {folder} --out {folder}")

    assert "leaves out 1 episode whose players stay masked" in ran.out
    masked, unmasked = tables_in(tmp_path / "masked"), tables_in(tmp_path / "open")
    assert masked.seats[["kind", "model"]].isna().all(axis=None)
    assert (set(masked.speeches.omitted), set(masked.promises.quote.isna())) == ({1}, {True})
    assert masked.decisions.empty
    assert rows_of(tmp_path / "masked" / "kinds.csv") == []
    assert sorted(unmasked.seats.kind) == ["model", *["person"] * 3, "script"]
    assert words_in(tmp_path / "masked", tmp_path / "open") == set()


@pytest.mark.parametrize(
    "game", ["quick-lake", "trials", "meadow-institutions", "commons", "werewolf"]
)
def test_only_the_chosen_seats_lose_their_words_in_any_game(game):
    variant = find_variant(game).changed({} if game == "werewolf" else {"turns": 3})
    outcome = Run(variant, [house_named("house")] * variant.dials.seats, 1).play()
    odd, even = range(1, 16, 2), range(0, 16, 2)
    withholding = Withholding((), outcome.game.names, withheld=odd, scripted=even)
    replays = [
        replace(outcome, events=events).replay()
        for events in (outcome.events, [withholding.event(each) for each in outcome.events])
    ]
    before, after = (game_of(replay).rows(replay).speeches for replay in replays)

    assert {said["seat"] % 2 for said in before} == {0, 1}
    assert after == [it | {"text": WITHHELD} if it["seat"] in odd else it for it in before]
    note = Event(notices.NOTE, {"turn": 1, "text": "Mine"}, (1,))
    assert withholding.event(note).data["text"] == WITHHELD


def test_a_missing_database_is_refused_and_none_is_made(overfished, tmp_path):
    ran = overfished("export --out out")

    assert (ran.status, "There is no database" in ran.err) == (1, True)
    assert list(tmp_path.iterdir()) == []
