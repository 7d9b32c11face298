"""`overfished serve`."""

import asyncio

import typer

from bot.logs import Redactor, start_logging
from bot.settings import load_settings
from engine import Refusal


def serve() -> None:
    """Run the bot and the web side. With no DISCORD_TOKEN, host in the browser only."""
    settings = load_settings()
    # Imported here, so that the other commands need not wait for discord.py to load.
    from bot import app

    start_logging(settings)
    if settings.endpoint() is None:
        typer.echo("No model is set, so scripts fill the empty seats. See OPENROUTER_API_KEY.")
    try:
        asyncio.run(app.serve(settings, typer.echo))
    except Refusal as refusal:
        raise Refusal(Redactor(settings).redact(str(refusal))) from None
