"""The dials of Trials: Overfished's, for every lake, and two more."""

from pydantic import Field

from engine.game import Preset
from engine.overfished.dials import OverfishedDials

MOST_LAKES = 12


class TrialsDials(OverfishedDials):
    trials: int = Field(3, ge=2, le=MOST_LAKES, description="Lakes in one episode")
    boats: int = Field(8, ge=2, le=15, description="How many of the cast fish each lake")


PRESETS = {
    "trials": Preset(
        "Three short lakes, each fished by eight of a cast of twelve",
        {"seats": 12, "turns": (12, 18), "commune_rounds": 1, "episode_wall_seconds": 2400},
    ),
}
