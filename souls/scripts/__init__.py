"""Scripts: players that are plain functions of a view. Each game lists its own."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.actions import NumberField
from engine.episode import Script
from engine.errors import Refusal
from engine.text import quoted
from souls.models import SCRIPTED
from souls.scripts import commons, meadow, overfished, trials, werewolf
from souls.scripts.strategy import Strategy

if TYPE_CHECKING:
    from souls.file import Soul

__all__ = ["parameters_of", "script_for", "script_names"]

STRATEGIES: Mapping[str, Mapping[str, Strategy]] = {
    "overfished": overfished.STRATEGIES,
    "trials": trials.STRATEGIES,
    "commons": commons.STRATEGIES,
    "meadow": meadow.STRATEGIES,
    "werewolf": werewolf.STRATEGIES,
}


def script_for(soul: "Soul", game: str) -> Script:
    """What plays for a scripted soul in a game. Raises `Refusal` if the game has no such script."""
    strategies = STRATEGIES[game]
    strategy = strategies.get(soul.model.removeprefix(SCRIPTED))
    if strategy is None:
        cure = f"Its scripts are {', '.join(strategies)}."
        raise Refusal(
            f"{quoted(soul.name)} is {soul.model}, and {game.title()} has no such script. {cure}"
        )
    return strategy.script(soul.parameters)


def script_names() -> list[str]:
    """The scripts of every game, since a soul file does not say which game it is for."""
    return list(dict.fromkeys(name for strategies in STRATEGIES.values() for name in strategies))


def parameters_of(script: str) -> list[NumberField]:
    """What a script of this name takes in any game. One name must mean one range in them all."""
    return [
        field
        for strategies in STRATEGIES.values()
        if script in strategies
        for field in strategies[script].parameters
    ]
