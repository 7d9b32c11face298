"""Muting, kicking and banning at a table of any game, whatever sits in the seat."""

import json

import pytest

from bot.host import notices
from bot.host.clock import DAY
from bot.host.moderation import Removed
from bot.host.room import Conflict
from bot.host.table import SubstituteRefused
from bot.services import Member, moderation, village
from bot.store import journal, reports
from bot.store.episodes import Occupant, Status
from bot.store.reports import Subject
from bot.village.bans import KEY_SECONDS
from engine import Chance, find_variant
from engine.actions import SeatField, TextField
from souls.cast import find_bundled, house_souls
from tests.support.backend import Episode, open_backend
from tests.support.model_server import PLAIN_PLAY, ModelServer

RUDE = "rude-words"
GAMES = {
    "quick-lake": {"seats": 5, "turns": 2},
    "trials": {"seats": 5, "turns": 1, "trials": 2, "boats": 4},
    "meadow": {"seats": 5, "turns": 2},
    "commons": {"seats": 5, "turns": 2},
    "werewolf": {},
}


class Moderator(Member):
    is_moderator = True


@pytest.fixture
async def backend(tmp_path):
    rude = {"say": RUDE, "message": RUDE, "broadcast": RUDE, "reasoning": RUDE}
    with ModelServer(lambda body: PLAIN_PLAY | rude) as server:
        async with open_backend(tmp_path, llm_base_url=server.url) as backend:
            backend.server = server
            yield backend


def kinds_for(variant):
    (script,) = house_souls(find_variant(variant).game_type.name, 1, Chance(1), models=False)
    return {
        "person": Occupant("ann"),
        "agent": Occupant("bo", agent=True),
        "script": Occupant("cy", script),
        "model": Occupant("di", find_bundled("villager")),
    }


async def begin(backend, variant, occupants, before_play=None):
    dials = GAMES[variant] | {"seats": len(occupants)}
    lobby = await backend.lobby(variant, **dials)
    names = ["Asha", "Bram", "Cleo", "Dara", "Emre", "Faye", "Gita"][: len(occupants)]
    async with lobby.starting():
        table = await backend.host.begin(lobby, 7, occupants, names)
    if before_play:
        await before_play(table)
    await backend.settle()
    return Episode(backend, lobby.setup.id)


def wordy_actions(table, seat, text):
    """One of each action with which the seat could now say something."""
    for spec in table.view_for(seat).offers:
        if texts := {each.name: text for each in spec.fields if isinstance(each, TextField)}:
            seats = (each for each in spec.fields if isinstance(each, SeatField))
            yield {"type": spec.type, **texts, **{each.name: min(each.choices) for each in seats}}


async def entries_of(episode):
    return [event for _, event in await journal.entries(episode.backend.db, episode.id)]


@pytest.mark.parametrize("variant", GAMES)
async def test_no_word_of_a_muted_seat_is_heard_or_stored(backend, variant):
    kinds = kinds_for(variant)
    others = [Occupant(f"free{n}", agent=True) for n in range(GAMES[variant].get("seats", 7) - 4)]

    async def draft_and_mute(table):
        for seat in range(4):
            for action in wordy_actions(table, seat, "draft-words") if seat < 2 else ():
                await table.act(seat, [action])
            await table.mute(seat, muted=True)

    episode = await begin(backend, variant, [*kinds.values(), *others], draft_and_mute)
    since, refused = episode.table.journal.length, 0
    await backend.restart()
    while table := episode.table:
        for action in wordy_actions(table, 0, RUDE):
            with pytest.raises(Conflict, match="muted you"):
                await table.act(0, [action])
            refused += 1
        for seat in (1, *range(4, len(table.occupants))):
            for action in wordy_actions(table, seat, RUDE if seat == 1 else "fair-words"):
                await table.act(seat, [action], note=RUDE * (seat == 1))
        step = table.step_number
        await backend.advance_until(lambda: not episode.table or table.step_number > step)  # noqa: B023

    events = await entries_of(episode)
    public = json.dumps([each.data for each in events if each.audience is None])
    assert (await episode.stored()).status is Status.FINISHED
    assert refused
    assert backend.server.requests
    assert "fair-words" in public
    assert "draft-words" not in public
    assert RUDE not in json.dumps([each.data for each in events[since:]])
    spoken = (each.data for each in events[since:] if each.kind in ("speech", "remark"))
    assert not [each for each in spoken if each["seat"] < 4 and each["text"]]


@pytest.mark.parametrize("deed", ["mute", "kick"])
async def test_the_table_sees_the_same_whatever_sat_there(backend, deed):
    """Three people never answer, so all that could differ is the seat that was acted on."""
    seen = {}

    async def act(table):
        await (table.mute(3, muted=True) if deed == "mute" else table.kick(3))

    for kind, occupant in kinds_for("quick-lake").items():
        people = [Occupant(f"{kind}{n}") for n in range(3)]
        episode = await begin(backend, "quick-lake", [*people, occupant], act)
        table, lengths = episode.table, []
        while table.view_for(None).board.speech:
            step = table.step_number
            lengths.append(await backend.advance_until(lambda: table.step_number > step))  # noqa: B023
        told = [each for each in await entries_of(episode) if each.audience in (None, ())]
        seen[kind] = ([round(each, 3) for each in lengths], told)
        await table.abort(notices.Abort.ORDERED)

    assert len(seen["person"][0]) == 4
    assert all(each == seen["person"] for each in seen.values())


async def test_a_kicked_player_cannot_come_back_by_any_door(backend):
    script = kinds_for("meadow")["script"]
    episode = await begin(backend, "meadow", [Occupant("ann"), Occupant("bo"), script])
    await episode.table.set_presence(1, "vacant")
    await episode.table.kick(0)
    await backend.restart()
    table = episode.table

    for door in (
        table.act(0, [{"type": "harvest", "amount": 1}]),
        table.set_presence(0, "vacant"),
        table.take_seat(0, "ann", agent=False),
        table.take_seat(1, "ann", agent=True),
    ):
        with pytest.raises(Removed):
            await door
    for seat, occupant in ((1, Occupant("ann")), (0, Occupant("ann", script.soul))):
        with pytest.raises(SubstituteRefused):
            await table.substitute(seat, occupant)
    await table.substitute(0, Occupant("ed"))
    assert (await episode.act("ed", "harvest", amount=1)).answered


async def test_a_table_finds_out_about_a_ban_by_itself_and_tells_nobody(backend):
    await moderation.ban_member(Moderator(backend.services, "g", "mod"), "di", None)
    model = kinds_for("meadow")["model"]
    episode = await begin(backend, "meadow", [Occupant("di"), model, Occupant("bo")])

    assert [episode.table.presence(seat) for seat in range(3)] == ["left", "left", "here"]
    assert (await episode.finish()).status is Status.FINISHED
    assert not backend.server.requests
    assert not await episode.events(notices.KICKED)


async def test_being_forgotten_is_no_way_out_of_a_ban_for_a_week_or_while_reported(backend):
    services, users = backend.services, ["ann", "bo", "cy", "di"]
    episode = await begin(backend, "meadow", [Occupant(user) for user in users])
    lake = episode.table.setup.id

    async def banned_after_banning(seat):
        await moderation.ban_fisher(Moderator(services, "g", "mod"), Subject(lake, seat), None)
        return [user for user in (*users, "ed") if services.bans.is_banned("g", user)]

    for user in users[:3]:
        await village.forget(Member(services, "g", user))
    await episode.table.substitute(0, Occupant("ed"))
    await village.forget(Member(services, "g", "ed"))
    assert await banned_after_banning(0) == ["ed"]

    await backend.db.commit(reports.add("g", 0, "di", Subject(lake, 1), ""))
    await episode.finish()
    await backend.advance(KEY_SECONDS + DAY)
    assert await banned_after_banning(2) == ["ed"]
    assert await banned_after_banning(1) == ["bo", "ed"]
    kept = await backend.db.rows("SELECT seat FROM sittings WHERE ban_key IS NOT NULL")
    assert [seat for (seat,) in kept] == [1]
