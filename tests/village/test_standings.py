import pytest

from bot.discord_ui.messages.portraits import Portraits
from bot.discord_ui.messages.standings import standings_post
from bot.host.clock import DAY
from bot.league.podium import season_table
from bot.store import deeds
from bot.store.database import Write
from bot.store.episodes import Occupant
from bot.store.results import StandingsKey
from bot.village.standings import standings
from tests.support.backend import open_backend
from tests.support.records import Records

CASUAL = StandingsKey("g", "lake", False, 0)


@pytest.fixture
async def backend(tmp_path):
    async with open_backend(tmp_path) as opened:
        yield opened


@pytest.fixture
def records(backend):
    return Records(backend.services)


def lines_of(rows, measure="points", **options):
    post = standings_post("Standings", rows, measure, Portraits(), **options)
    text = post.text.embed.description.replace("`", "")
    return [" ".join(line.split()) for line in text.splitlines()]


async def test_rows_have_places_movement_points_fish_and_games(records):
    for _ in range(3):
        await records.add({"ann": 100, "bo": 90, "cy": 90, "/elder": 500})
    first = lines_of(await standings(records.db, CASUAL))
    for _ in range(2):
        await records.add({"bo": 390, "di": 240, "ed": 600}, at=DAY, share=300)
    await records.add({"di": 240}, at=DAY + 60, share=300)

    assert first[:4] == [
        "*Points a game, with fish in brackets*",
        "1 ann · **100** (100) · 3 games",
        "2 bo · **90** (90) · 3 games",
        "2 cy · **90** (90) · 3 games",
    ]
    assert lines_of(await standings(records.db, CASUAL))[1:8] == [
        "1 ▲1 bo · **106** (210) · 5 games",
        "2 ▼1 ann · **100** (100) · 3 games",
        "3 ▼1 cy · **90** (90) · 3 games",
        "4 new di · **80** (240) · 3 games",
        "",
        "**Provisional**, with under 3 games",
        "ed · **200** (600) · 2 games",
    ]
    by_score = lines_of(await standings(records.db, CASUAL, "score"), "score")
    assert by_score[0] == "*Fish a game, with points in brackets*"
    assert by_score[1].endswith("di · **240** (80) · 3 games")


async def test_a_long_name_has_its_figures_below_and_newcomers_bury_nobody(records):
    for _ in range(3):
        await records.add({"Bartholomew the Unsinkable 2000": 100})
    await records.add({f"new{n}": 200 for n in range(7)})

    lines = lines_of(await standings(records.db, CASUAL))
    assert lines[1:3] == ["1 Bartholomew the Unsinkable…", "**100** (100) · 3 games"]
    assert sum(line.startswith("new") for line in lines) == 5
    assert "*and 2 more*" in lines


@pytest.mark.parametrize(
    ("measure", "first"), [("points", "ann"), ("share", "ann"), ("score", "bo")]
)
async def test_a_league_ranks_by_its_own_rule_from_its_first_round(records, measure, first):
    season = await records.open_season(measure=measure)
    await records.add({"ann": 110}, round=1, share=100)
    await records.add({"bo": 270}, round=1, share=300)
    table = await season_table(records.db, season)

    assert [row.place for row in table.standings] == [1, 2]
    assert table.standings[0].label == table.podium[0][1].label == first


async def test_a_place_in_a_league_takes_more_games_as_the_rounds_go_by(records):
    season, places = await records.open_season(measure="points"), []
    for number, late in enumerate([{}, {"bo": 150}, {"bo": 150}, {}, {"bo": 150}], 1):
        await records.add({"ann": 100, **late}, round=number)
        rows = (await season_table(records.db, season)).standings
        places.append({row.label: (row.place_before, row.place) for row in rows})

    assert places == [
        {"ann": (None, 1)},
        {"ann": (1, 1), "bo": (None, None)},
        {"ann": (1, 2), "bo": (None, 1)},
        {"ann": (2, 1), "bo": (1, None)},
        {"ann": (1, 2), "bo": (None, 1)},
    ]


async def test_a_result_that_is_deleted_or_being_guessed_at_leaves_no_mark(records):
    for day in range(4):
        await records.add({"ann": 100 - 10 * day, "bo": 85 + day}, at=day * DAY)
    before = lines_of(await standings(records.db, CASUAL))
    episode = await records.add({"ann": 900, "cy": 5}, at=9 * DAY)
    assert lines_of(await standings(records.db, CASUAL)) != before

    await records.guess(episode, {}, close=False)
    assert lines_of(await standings(records.db, CASUAL)) == before
    await records.db.commit(Write("DELETE FROM results WHERE episode = ?", [(episode,)]))
    assert lines_of(await standings(records.db, CASUAL)) == before
    assert len(await records.db.rows("SELECT * FROM tallies")) == 2


@pytest.mark.parametrize(
    ("players", "usual_size", "rated"),
    [
        ([("ann", "steady"), ("bo", "steady")], True, True),
        ([("ann", "steady"), ("bo", "steady")], False, False),
        ([("ann", "steady"), ("ann", "greedy")], True, False),
        ([("ann", "steady"), "ann"], True, False),
    ],
    ids=["fair", "small table", "two souls", "soul and owner"],
)
async def test_a_table_that_could_be_farmed_is_on_pages_and_in_no_standings(
    backend, records, players, usual_size, rated
):
    stored = await (await backend.start(*players, turns=1, rated=usual_size)).finish()
    rows = await standings(backend.db, StandingsKey("g", "quiet-lake", False, 0))
    soul = await records.villager("ann/steady")
    (record,) = await deeds.records(backend.db, soul.id, lasting=False)

    assert (stored.rated, stored.friendly, len(rows)) == (rated, not rated, 2 * rated)
    assert (record.games, record.rated, record.points is not None) == (1, rated, rated)


async def test_seating_ones_own_soul_as_a_substitute_sheds_no_result(backend):
    episode = await backend.start("ann", "bo", turns=2, rated=True)
    seat = episode.seat("bo")
    await episode.table.set_presence(seat, "left")
    soul = await backend.services.library.find("g", "ann", "steady")
    await backend.services.casting.substitute(episode.table, seat, Occupant("ann", soul))

    assert (await episode.finish()).rated
