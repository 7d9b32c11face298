"""`overfished export`."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.output import console, plain_table
from bot.lab.files import writing_to
from bot.lab.tournament.folder import require_no_tournament
from bot.settings import load_settings
from bot.store import episodes
from bot.store.database import FILE_NAME, Database
from bot.store.inspection import BadDatabaseFile, reading, verify
from engine import Refusal
from engine.events import Json
from engine.text import counted, one_line, quoted

if TYPE_CHECKING:
    from bot.lab.export import Export
    from bot.lab.exported_episode import Disclosure

# The command imports the export itself, as the games' measures bring Pillow and NumPy.

_FIGURES = {
    "seats": ("Seats", "{:,}"),
    "points": ("Points", "{:.0f}"),
    "share_kept": ("Promises kept", "{:.0%}"),
    "burned": ("Burned", "{:.1f}"),
    "gini": ("Gini", "{:.2f}"),
    "taken_for_human": ("Taken for human", "{:.0%}"),
}


def export(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    guild: Annotated[
        str, typer.Option(metavar="ID", help="A server's id, or web. Needed if there are several.")
    ] = "",
    words: Annotated[
        bool, typer.Option("--words", help="Include people's words. Do not train on them.")
    ] = False,
    unmask: Annotated[
        bool, typer.Option("--unmask", help="Say who is a person in games with lasting names too.")
    ] = False,
) -> None:
    """Write a server's episodes and standings as JSON and CSV. The bot can keep running."""
    from bot.lab.export import notice
    from bot.lab.exported_episode import Disclosure

    require_no_tournament(out)
    folder = load_settings().data_dir
    if not (path := folder / FILE_NAME).is_file():
        raise Refusal(f"There is no database in {folder}. Check OVERFISHED_DATA_DIR.")
    try:
        # A damaged index can lose rows without any error, and the export would lack them.
        with reading(path) as connection:
            verify(connection, path)
    except BadDatabaseFile as fault:
        raise Refusal(f"{fault} Put a backup in its place with overfished restore.") from None
    asked = Disclosure(words, unmask)
    written = asyncio.run(_export(folder, guild.strip().casefold(), out, asked))
    typer.echo(f"Wrote {counted(written.episodes, 'episode')} and their standings to {out}")
    if written.removed:
        typer.echo(f"Deleted {counted(written.removed, 'replay')} that an earlier export left.")
    if written.kinds:
        _print_kinds(written.kinds)
    if written.masked:
        typer.echo(
            f"kinds.csv leaves out {counted(written.masked, 'episode')} whose players stay masked. "
            "--unmask adds them, and shows which villagers are people."
        )
    typer.echo(notice(asked))


def _print_kinds(rows: list[Json]) -> None:
    table = plain_table("Variant", "Players", *(heading for heading, _ in _FIGURES.values()))
    for row in rows:
        table.add_row(
            one_line(row["variant"]),
            f"  {row['model']}" if row["model"] else row["kind"],
            *("" if row[key] is None else it.format(row[key]) for key, (_, it) in _FIGURES.items()),
        )
    console().print("", table, "")


async def _export(folder: Path, guild: str, out: Path, asked: "Disclosure") -> "Export":
    from bot.lab.export import export_guild

    db = await Database.open(folder, beside_bot=True)
    try:
        known = await episodes.guilds(db)
        if not known:
            raise Refusal(f"No episode has been played with the database in {folder}.")
        if guild not in known and (guild or len(known) > 1):
            cause = f"No episode was played in {quoted(guild)}" if guild else "There are several"
            raise Refusal(f"--guild: {cause}. Choose from {', '.join(known[:20])}.")
        with writing_to("--out", out):
            return await export_guild(db, guild or known[0], out, asked)
    finally:
        await db.close()
