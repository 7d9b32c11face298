"""`overfished serve`."""

import asyncio
import logging

import typer

from bot.cli.demo import play_demo
from bot.settings import load_settings

HOW_TO_CONNECT = """
That was a demonstration, because DISCORD_TOKEN is not set. To play in Discord:
  1. Make an application at https://discord.com/developers/applications and copy its bot token.
  2. Put DISCORD_TOKEN=<the token> in a file named .env, in this folder.
  3. Run this again, open the invite link that it prints, and type /lake open in your server.
docs/discord-setup.md has the details."""


def serve() -> None:
    """Run the bot. With no DISCORD_TOKEN, play a demonstration and say how to connect."""
    settings = load_settings()
    if settings.discord_token is None:
        play_demo()
        typer.echo(HOW_TO_CONNECT)
        return
    # Imported here, so that the other commands need not wait for discord.py to load.
    from bot import app

    _start_logging(settings.log_level)
    if settings.endpoint() is None:
        typer.echo("No model is set, so scripts fill the empty seats. See OPENROUTER_API_KEY.")
    asyncio.run(app.serve(settings, settings.discord_token.get_secret_value(), typer.echo))


def _start_logging(level: str) -> None:
    """Libraries only warn: at lower levels they log whole payloads, tokens and SQL parameters."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    for ours in ("bot", "souls"):
        logging.getLogger(ours).setLevel(level)
