"""A short account of one scripted episode, for somebody who has set nothing up yet."""

import secrets
from collections.abc import Mapping, Sequence

from rich.table import Table
from rich.text import Text

from bot.cli.output import console
from bot.cli.summary import bar, fate_of_the_lake, score_table
from bot.lab.headless import Run
from engine.chance import Chance
from engine.events import Json
from engine.variants import find_variant
from souls.cast import house_souls

_SPEECHES_A_COUNCIL = 3


def play_demo(seed: int | None = None) -> None:
    """Play one quick-lake of scripted house souls and tell how it went. No file is written."""
    seed = secrets.randbelow(10**9) if seed is None else seed
    variant = find_variant("quick-lake")
    souls = house_souls(variant.game_type.name, variant.dials.seats, Chance(seed), models=False)
    outcome = Run(variant, souls, seed).play()
    names, replay, terminal = outcome.results["pseudonyms"], outcome.replay, console()
    terminal.print(f"{len(names)} scripted fishers share a lake.", style="bold")
    terminal.print("Whoever lands the most fish does best. You can see the stock; they cannot.")
    councils = replay["communes"]
    for council, following in zip(councils, [*councils[1:], None], strict=True):
        first = council["before_turn"]
        until = following["before_turn"] if following else len(replay["turns"]) + 1
        terminal.print(f"\nCouncil before turn {first}", style="bold")
        terminal.print(_speeches(council, names), "")
        terminal.print(_turns(replay["turns"][first - 1 : until - 1], replay["lake"], names))
    terminal.print("", score_table(outcome.results), "")
    terminal.print(fate_of_the_lake(outcome.results))


def _speeches(council: Json, names: Sequence[str]) -> Table:
    table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    spoken = [speech for speech in council["rounds"][0] if speech["text"]]
    for speech in spoken[:_SPEECHES_A_COUNCIL]:
        table.add_row(Text(names[speech["slot"]], style="yellow"), f"“{speech['text']}”")
    return table


def _turns(turns: Sequence[Json], lake: Mapping[str, float], names: Sequence[str]) -> Table:
    table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    for turn in turns:
        stock = turn["stock_after"]
        share = stock / lake["capacity"]
        water = bar(share, "red" if stock < lake["collapse_threshold"] else "blue")
        water.align("left", len(bar(1)))
        table.add_row(f"Turn {turn['t']:>2}", water, f"{share:>4.0%}", _doings(turn, names))
    return table


def _doings(turn: Json, names: Sequence[str]) -> str:
    doings = [f"{sum(turn['catch'])} caught"]
    for target in dict.fromkeys(burn["to"] for burn in turn["punish"]):
        lost = sum(burn["fish"] for burn in turn["punish"] if burn["to"] == target)
        doings.append(f"{names[target]} loses {lost} to burns")
    doings += [f"{names[g['frm']]} gives {names[g['to']]} {g['fish']}" for g in turn["gift"]]
    return "; ".join(doings)
