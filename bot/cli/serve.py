"""`overfished serve`."""

import asyncio
import logging

import typer

from bot.settings import load_settings


def serve() -> None:
    """Run the bot and the web side. With no DISCORD_TOKEN, host in the browser only."""
    settings = load_settings()
    # Imported here, so that the other commands need not wait for discord.py to load.
    from bot import app

    _start_logging(settings.log_level)
    if settings.endpoint() is None:
        typer.echo("No model is set, so scripts fill the empty seats. See OPENROUTER_API_KEY.")
    asyncio.run(app.serve(settings, typer.echo))


def _start_logging(level: str) -> None:
    """Libraries only warn: at lower levels they log whole payloads, tokens and SQL parameters."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    for ours in ("bot", "souls"):
        logging.getLogger(ours).setLevel(level)
