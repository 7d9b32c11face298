"""A guild's episodes and standings as files, with no more in them than its members may see."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bot.lab import kinds
from bot.lab.csv_files import csv_writer, write_csv
from bot.lab.exported_episode import Disclosure, exported, league_of
from bot.lab.files import written_whole
from bot.lab.measures import MEASURES
from bot.lab.withholding import NO_TRAINING, WITHHELD
from bot.league.podium import season_table
from bot.store import episodes, guesses, results, seasons
from bot.store.database import Database
from bot.store.seasons import Season
from bot.village.standings import standings
from engine.events import Json

_COLUMNS = (
    *("episode", "ended_at", "game", "variant", "league", "season", "round", "rated"),
    *("seat", "fisher", "player", "policy", "score"),
    *(*MEASURES, "kind", "model", "guesses", "taken_for_human", "version"),
)
_STANDING = (
    *("variant", "league", "season", "rank", "player", "episodes"),
    *("mean", "low", "high", "share", "share_low", "share_high", "wins_by_role"),
    *("points", "points_low", "points_high", "provisional"),
)
_USUAL = Disclosure()


@dataclass(frozen=True, slots=True)
class Export:
    episodes: int
    masked: int
    """How many of the episodes do not say what played each seat."""
    kinds: list[Json]
    removed: int
    """How many replays of an earlier export were deleted."""


async def export_guild(db: Database, guild: str, out: Path, asked: Disclosure = _USUAL) -> Export:
    """Write the files, one episode at a time."""
    for folder in ("replays", "decisions"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    (out / "words-notice.txt").write_text(f"{notice(asked)}\n", encoding="utf-8")
    known = {season.id: season for season in await seasons.of_guild(db, guild)}
    count, masked, by_kind = 0, 0, kinds.Kinds()
    with (
        written_whole(out / "episodes.json") as listed,
        csv_writer(out / "episodes.csv", _COLUMNS) as write_seats,
    ):
        listed.write("[")
        for episode in await episodes.finished_ids(db, guild):
            if await guesses.is_open(db, episode):
                continue
            shown = await exported(db, episode, known, asked)
            replay, sent = _files_of(out, episode)
            _write_json(replay, shown.replay, indent=None)
            with written_whole(sent) as decisions:
                decisions.writelines(f"{json.dumps(each)}\n" for each in shown.decisions)
            listed.write(",\n" if count else "\n")
            listed.write(json.dumps(shown.summary, ensure_ascii=False, indent=1))
            write_seats(shown.summary | seat for seat in shown.summary["seats"])
            by_kind.add(shown.summary)
            count, masked = count + 1, masked + shown.is_masked
        listed.write("\n]")
    removed = await _remove_other_guilds(db, guild, out)
    write_csv(out / "kinds.csv", kinds.COLUMNS, by_kind.rows())
    table = await _standings(db, guild, known)
    _write_json(out / "standings.json", table)
    write_csv(out / "standings.csv", _STANDING, table)
    return Export(count, masked, list(by_kind.rows()), removed)


def notice(asked: Disclosure) -> str:
    if asked.words:
        return f"This export holds people's words. {NO_TRAINING}"
    return f"People's words are {WITHHELD} here, and --words exports them. {NO_TRAINING}"


async def _remove_other_guilds(db: Database, guild: str, out: Path) -> int:
    """Delete what earlier exports wrote of other guilds, as it may hold words since struck.

    An episode that this database lacks stays, since its file may be the only copy.
    """
    removed = 0
    for other in {*await episodes.guilds(db)} - {guild}:
        for episode in await episodes.finished_ids(db, other):
            replay, decisions = _files_of(out, episode)
            removed += replay.exists()
            for path in (replay, decisions, Path(f"{decisions}.part")):
                path.unlink(missing_ok=True)
    return removed


def _files_of(out: Path, episode: str) -> tuple[Path, Path]:
    return out / "replays" / f"{episode}.json", out / "decisions" / f"{episode}.jsonl"


async def _standings(db: Database, guild: str, known: Mapping[int, Season]) -> list[Json]:
    table = []
    for key in await results.standings_keys(db, guild):
        season = known.get(key.season)
        rows = (await season_table(db, season)).standings if season else await standings(db, key)
        for rank, row in enumerate(rows, 1):
            share = (row.share.value, *row.share.interval) if row.share else (None,) * 3
            figures = (row.score.count, row.score.value, *row.score.interval, *share)
            labels = (key.variant, *league_of(season).values(), rank, row.label)
            points = (row.points.value, *row.points.interval, row.place is None)
            cells = (*labels, *figures, row.wins_by_role, *points)
            table.append(dict(zip(_STANDING, cells, strict=True)))
    return table


def _write_json(path: Path, value: object, indent: int | None = 1) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False, indent=indent), encoding="utf-8")
