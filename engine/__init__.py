"""The games as pure rules: no I/O, clock, asyncio or global random state."""

from engine.actions import Action, ActionSpec
from engine.chance import Chance
from engine.episode import Episode, Script, play
from engine.errors import Refusal
from engine.events import Event, visible
from engine.game import Game, Result, Step
from engine.variants import Variant, find_variant

__all__ = [
    "Action",
    "ActionSpec",
    "Chance",
    "Episode",
    "Event",
    "Game",
    "Refusal",
    "Result",
    "Script",
    "Step",
    "Variant",
    "find_variant",
    "play",
    "visible",
]
