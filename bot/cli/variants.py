"""`overfished variants`."""

from typing import Annotated

import typer
from rich.table import Table

from bot.cli.options import chosen_variant
from bot.cli.output import console, plain_table
from bot.settings import load_settings
from engine.dials import Dials, as_typed
from engine.variants import Variant


def variants(
    name: Annotated[
        str | None, typer.Argument(metavar="[V]", help="Show this variant or TOML file alone.")
    ] = None,
) -> None:
    """List the variants and their dials."""
    settings, terminal = load_settings(), console()
    if name is not None:
        variant = chosen_variant(settings, name, ())
        terminal.print(f"{variant.name}: {variant.summary}\n", style="bold")
        terminal.print(_dial_table(variant.dials, "Value"))
        return
    playable = settings.variants().values()
    for game in dict.fromkeys(variant.game_type for variant in playable):
        table = plain_table("Variant", "What it is", "Dials that differ")
        for variant in playable:
            if variant.game_type is game:
                table.add_row(variant.name, variant.summary, _differences(variant))
        terminal.print(f"{game.name.title()}\n", style="bold")
        terminal.print(table, "")
        terminal.print(_dial_table(game.dials_type(), "Default"), "")
    terminal.print("Change a dial with overfished run --set KEY=VALUE.")


def _differences(variant: Variant) -> str:
    defaults = variant.game_type.dials_type().listed()
    return "\n".join(
        f"{dial}={as_typed(value)}"
        for dial, (value, _) in variant.dials.listed().items()
        if value != defaults[dial][0]
    )


def _dial_table(dials: Dials, heading: str) -> Table:
    table = plain_table("Dial", heading, "Meaning")
    table.columns[0].no_wrap = True
    for dial, (value, meaning) in dials.listed().items():
        table.add_row(dial, as_typed(value), meaning)
    return table
