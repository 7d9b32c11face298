"""`overfished check`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import (
    DEFAULT_BUDGET,
    BudgetOption,
    MoveSecondsOption,
    VariantOption,
    check_budget,
    chosen_variant,
)
from bot.cli.output import bar, complain, console, plain_table
from bot.lab.every_seat import GameScore, SoulUnderCheck, seeds_and_seats, totals_by_role
from bot.lab.model_access import ModelAccess
from bot.lab.own_players import MOVE_SECONDS, load_player
from bot.lab.spending import SharedBudget
from bot.lab.watcher import TroublesOnce
from bot.settings import Settings, load_settings
from engine.errors import Refusal
from engine.events import Json
from engine.text import counted, figure, one_line, quoted
from engine.variants import Variant
from souls.games import GAMES, script_names
from souls.house_seats import House, cast_of
from souls.models import SCRIPTED
from souls.soul_file import Soul


def check(
    player: Annotated[
        str, typer.Argument(metavar="PLAYER", help="A soul file, a bundled name, or a .py file.")
    ],
    against: Annotated[
        str | None,
        typer.Option(metavar="SCRIPT", help="For the rest: a script, .py agent or house."),
    ] = None,
    variant: VariantOption = "werewolf",
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="The first of three seeds.")] = 1,
    budget: BudgetOption = DEFAULT_BUDGET,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every game.")] = False,
    move_seconds: MoveSecondsOption = MOVE_SECONDS,
) -> None:
    """Score a soul or an agent: it takes every seat in turn on three seeds."""
    check_budget(budget)
    settings = load_settings()
    chosen = chosen_variant(settings, variant, ())
    scripts = GAMES[chosen.game_type.name].scripts
    against = against or ("random" if "random" in scripts else next(iter(scripts)))
    opponent = _soul(against, settings, move_seconds)
    if not (opponent.is_scripted or isinstance(opponent, House)):
        raise Refusal(
            f"--against takes a script, an agent or a house, and {quoted(against)} is a model's."
        )
    games = seeds_and_seats(chosen, seed)
    soul = _soul(player, settings, move_seconds)
    play = _player(soul, opponent, chosen, settings, budget, len(games))
    scores: list[GameScore] = []
    try:
        with console(stderr=True).status("Starting") as status:
            for number, game in enumerate(games, 1):
                status.update(f"Game {number} of {len(games)}")
                scores.append(play(*game))
    finally:
        # Games that were paid for are shown, whatever stopped the rest.
        if scores:
            report: Json = {"player": player, "against": opponent.name, "variant": chosen.name}
            report |= totals_by_role(scores) | {"complete": len(scores) == len(games)}
            if as_json:
                typer.echo(json.dumps(report, indent=2))
            else:
                _summarise(report, len(games))


def _soul(typed: str, settings: Settings, move_seconds: float) -> Soul:
    """Load a soul, or make one for a script that has no bundled soul of its name."""
    try:
        return load_player(typed, settings.models(), move_seconds)
    except Refusal:
        script = one_line(typed).lower().removeprefix(SCRIPTED)
        if script not in script_names() or Path(typed).is_file():
            raise
        return Soul(script, SCRIPTED + script)


def _player(
    soul: Soul, opponent: Soul, variant: Variant, settings: Settings, budget: float, games: int
) -> SoulUnderCheck:
    game = variant.game_type.name
    models = settings.models()
    model_access = ModelAccess(settings.endpoint(), models, SharedBudget(budget))
    watcher = TroublesOnce(complain, told={"allowance", "agent"})
    checked = SoulUnderCheck(variant, soul, opponent, model_access, watcher, complain)
    estimate = checked.estimate() * games
    if checked.uses_models:
        if not budget:
            paid = opponent if soul.is_scripted else soul
            raise Refusal(f"--budget is 0, and {quoted(paid.name)} is played by a model. Raise it.")
        for doubt in model_access.price_doubts(cast_of([soul, opponent], game)):
            complain(doubt)
        stops = " The check stops once that is spent." * (estimate > budget)
        complain(f"{games} games may cost ${estimate:.2f}, and --budget is ${budget:g}.{stops}")
    return checked


def _summarise(report: Json, planned: int) -> None:
    terminal, has_roles = console(), bool(report["roles"])
    games = counted(planned, "game")
    if not report["complete"]:
        games = f"only {report['games']} of {games}"
    heading = f"{report['player']} against {report['against']}: {report['variant']}, {games}"
    terminal.print(f"{one_line(heading)}\n", style="bold")
    figures = ("Wins", "Share", "") if has_roles else ("Mean score",)
    table = plain_table("Role" if has_roles else "", "Games", *figures, "Fallbacks")
    for column in table.columns[1:]:
        column.justify = "right" if column.header else "left"
    for name, row in (*report["roles"].items(), ("all", report)):
        mean = row["mean_score"]
        cells = (str(row["wins"]), f"{mean:.0%}", bar(mean)) if has_roles else (figure(mean),)
        fallbacks = f"{row['fallbacks']} of {row['moves']}" if row["moves"] else "0"
        table.add_row(name.capitalize(), str(row["games"]), *cells, fallbacks)
    terminal.print(table)
    if report["cost"]:
        terminal.print(f"\nModels: ${report['cost']:.4f}.")
