"""The clock of one step, from when it is shown."""

from dataclasses import dataclass

WARNING_SHARE = 1 / 3
"""People are warned with this much of their time left."""


@dataclass(slots=True)
class Countdown:
    shown_at: float
    deadline: float
    settled_at: float | None = None
    """Since when nobody has been waited for."""

    def left(self, now: float) -> float:
        return max(self.deadline - now, 0)

    def warning_at(self, limit: float) -> float:
        return self.deadline - limit * WARNING_SHARE

    def closes_at(self, now: float, *, waiting: bool, beat: float, hold: float) -> float | None:
        """One beat after the waiting ends, and no sooner than `hold` after being shown."""
        if waiting:
            self.settled_at = None
            return None
        if self.settled_at is None:
            self.settled_at = now
        return max(self.settled_at + beat, self.shown_at + hold)
