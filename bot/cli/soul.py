"""`overfished soul check`."""

from typing import Annotated

import typer

from bot.cli.output import complain
from bot.settings import load_settings
from engine.errors import Refusal
from engine.text import one_line
from souls.cast import load_soul

app = typer.Typer(help="Work with soul files.")


@app.command()
def check(
    files: Annotated[
        list[str], typer.Argument(metavar="F...", help="Soul files or bundled names.")
    ],
) -> None:
    """Print each soul's model, or why it is refused."""
    models = load_settings().models()
    refused = False
    for file in files:
        try:
            soul = load_soul(file, models)
        except Refusal as refusal:
            complain(str(refusal))
            refused = True
            continue
        notes = [f"{name} {value:g}" for name, value in soul.parameters.items()]
        if not soul.is_scripted and not models.lists(soul.model):
            notes.append("no listed price, so budgets assume a high one")
        typer.echo(one_line(f"{file}: {soul.model}") + (f" ({', '.join(notes)})" if notes else ""))
    if refused:
        raise typer.Exit(1)
