"""Werewolf's dials and variants."""

from typing import Literal

from pydantic import Field

from engine.dials import Dials
from engine.game import Preset


class WerewolfDials(Dials):
    seats: int = Field(7, description="Seats at the table, which are always seven")
    speech_chars: int = Field(600, ge=40, le=900, description="Longest speech")
    stand_in: Literal["none", "deterministic"] = Field(
        "none", description="The script that plays for a seat that did not answer"
    )


PRESETS = {
    "werewolf": Preset("Seven players with hidden roles", {}),
    "werewolf-village": Preset("Werewolf with names that last", {"identity": "persistent"}),
}
