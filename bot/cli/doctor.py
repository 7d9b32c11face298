"""`overfished doctor`."""

import asyncio
import logging

import typer

from bot.logs import Redactor
from bot.settings import Settings, load_settings
from engine import Refusal
from engine.text import counted, one_line


def doctor() -> None:
    """Check the token, permissions, models, database and public address. The bot can be running."""
    settings = load_settings()
    # Whatever discord.py would warn of is in the findings.
    logging.getLogger("discord").addHandler(logging.NullHandler())
    if faults := asyncio.run(_print_findings(settings)):
        raise Refusal(f"{counted(faults, 'fault')} to mend.")


async def _print_findings(settings: Settings) -> int:
    # Imported here, so that the other commands need not wait for discord.py to load.
    from bot.doctor import examine

    redactor, faults = Redactor(settings), 0
    async for finding in examine(settings):
        told = one_line(redactor.redact(f"{finding.subject}: {finding.text}"))
        typer.echo(f"{finding.verdict:<6}{told}")
        faults += finding.verdict == "FAULT"
    return faults
