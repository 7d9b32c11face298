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
    alone: tuple[float, ...] = ()
    """By seat, the time in which it alone kept the table waiting."""
    last_asked: tuple[float, ...] = ()
    """By seat, what `waited` was before the last step in which it took any time."""

    def stance(self, dials: Dials, seat: int) -> Stance:
        if self._spent(dials) >= dials.episode_wall_seconds or self._is_slow(dials, seat):
            return Stance.SILENT
        return Stance.BRIEF if self.strained(dials) else Stance.FULL

    def after_step(self, seconds_by_seat: Mapping[int, float]) -> "Patience":
        """Seats decide side by side, so a step costs the episode its slowest decision."""
        if not seconds_by_seat:
            return self
        seats = range(max(len(self.by_seat), max(seconds_by_seat) + 1))
        took = [seconds_by_seat.get(seat, 0.0) for seat in seats]
        next_slowest, slowest = sorted([0.0, *took])[-2:]
        return Patience(
            self.waited + slowest,
            tuple(_of(self.by_seat, seat) + took[seat] for seat in seats),
            tuple(_of(self.alone, seat) + max(took[seat] - next_slowest, 0.0) for seat in seats),
            tuple(self.waited if took[seat] else _of(self.last_asked, seat) for seat in seats),
        )

    def strained(self, dials: Dials) -> bool:
        """Whether time has changed how every soul plays, which leaves the episode unrated."""
        return self._spent(dials) >= dials.episode_wall_seconds * _BRIEF_FROM

    def _spent(self, dials: Dials) -> float:
        """The first seat to be silenced gives back the time in which it alone was awaited.

        A silent seat takes no more time, so its `last_asked` says when it was silenced. A table
        that was strained by then has played differently, and gets nothing back.
        """
        silenced = [
            (_of(self.last_asked, seat), self.waited - _of(self.alone, seat))
            for seat in range(len(self.by_seat))
            if self._is_slow(dials, seat)
        ]
        when, spent = min(silenced, default=(0.0, self.waited))
        return spent if when < dials.episode_wall_seconds * _BRIEF_FROM else self.waited

    def _is_slow(self, dials: Dials, seat: int) -> bool:
        return _of(self.by_seat, seat) >= dials.episode_wall_seconds * _ONE_SEATS_SHARE


def _of(by_seat: tuple[float, ...], seat: int) -> float:
    return by_seat[seat] if seat < len(by_seat) else 0.0
