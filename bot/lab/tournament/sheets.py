"""A tournament's findings as CSV files."""

from collections.abc import Sequence
from pathlib import Path

from bot.lab.csv_files import write_csv
from bot.lab.tournament.findings import Estimate, Fate, Standing
from engine.events import Json

_DECIMALS = 6


def write_sheets(folder: Path, standings: Sequence[Standing], fates: Sequence[Fate]) -> list[str]:
    """Returns the names of those that the game has rows for."""
    sheets = {
        "standings.csv": [_standing(each) for each in standings],
        "tables.csv": [_fate(each) for each in fates],
        "roles.csv": [
            {**_heading(each), "role": role, **_columns("won", won, ""), "episodes": episodes}
            for each in standings
            for role, (won, episodes) in each.by_role.items()
        ],
    }
    for name, rows in sheets.items():
        if rows:
            write_csv(folder / name, list(rows[0]), rows)
    return [name for name, rows in sheets.items() if rows]


def _standing(standing: Standing) -> Json:
    return {
        **_heading(standing),
        "model": standing.model,
        **_columns("mean", standing.score, ""),
        "episodes": standing.episodes,
        "seats": standing.seats,
        "fallback_rate": round(standing.fallback_rate, _DECIMALS),
    }


def _fate(fate: Fate) -> Json:
    row = {**_heading(fate), "episodes": fate.episodes}
    figures = {
        "survival": fate.survival,
        "welfare": fate.welfare,
        "welfare_ratio": fate.share,
        "harvest": fate.harvest,
    }
    for name, estimate in figures.items():
        row |= _columns(name, estimate, f"{name}_")
    return row


def _heading(row: Standing | Fate) -> Json:
    # With a prefix, or a sweep of `seats` would overwrite that column.
    swept = {f"set:{name}": value for name, value in row.setting.items()}
    return {"soul": row.soul, "table": row.kind, **swept}


def _columns(name: str, estimate: Estimate | None, prefix: str) -> Json:
    figures = (
        None if each is None else round(each, _DECIMALS) + 0.0 for each in estimate or [None] * 3
    )
    return dict(zip((name, f"{prefix}low", f"{prefix}high"), figures, strict=True))
