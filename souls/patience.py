"""How long an episode has waited on models, and what its souls may still do."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from engine.dials import Dials

_BRIEF_FROM = 0.75
_ONE_SEATS_SHARE = 0.5


class Stance(Enum):
    FULL = "full"
    BRIEF = "brief"
    """No thinking turns."""
    SILENT = "silent"
    """No calls: the seat falls back."""


@dataclass(frozen=True, slots=True)
class Patience:
    """Seconds spent of `episode_wall_seconds`, by the episode and by each seat's own calls."""

    waited: float = 0
    by_seat: tuple[float, ...] = ()

    def stance(self, dials: Dials, seat: int) -> Stance:
        wall = dials.episode_wall_seconds
        if self.waited >= wall or self._taken_by(seat) >= wall * _ONE_SEATS_SHARE:
            return Stance.SILENT
        return Stance.BRIEF if self.strained(dials) else Stance.FULL

    def after_step(self, seconds_by_seat: Mapping[int, float]) -> "Patience":
        """Seats decide side by side, so a step costs the episode its slowest decision."""
        if not seconds_by_seat:
            return self
        seats = range(max(len(self.by_seat), max(seconds_by_seat) + 1))
        return Patience(
            self.waited + max(seconds_by_seat.values()),
            tuple(self._taken_by(seat) + seconds_by_seat.get(seat, 0.0) for seat in seats),
        )

    def strained(self, dials: Dials) -> bool:
        """Whether time has changed how every soul plays, which leaves the episode unrated."""
        return self.waited >= dials.episode_wall_seconds * _BRIEF_FROM

    def _taken_by(self, seat: int) -> float:
        return self.by_seat[seat] if seat < len(self.by_seat) else 0.0
