"""When a step closes, and for whom it seems to be waiting."""

from dataclasses import dataclass

from bot.host.manners import Manners
from bot.host.paces import AGENT_SECONDS
from bot.host.position import Position
from engine import Chance

STANDING_ORDER_BEATS = 3
DWELL_BEATS = (1, 3)
"""How long a script seems to take, and so the least that anybody holds the floor."""


@dataclass(slots=True)
class Countdown:
    """The clock of one step, from when it is shown."""

    shown_at: float
    deadline: float
    settled_at: float | None = None
    """Since when nobody has been waited for."""

    def left(self, now: float) -> float:
        return max(self.deadline - now, 0)

    @property
    def agents_deadline(self) -> float:
        return min(self.deadline, self.shown_at + AGENT_SECONDS)


@dataclass(frozen=True, slots=True)
class Timing:
    manners: Manners
    beat: float

    def deadline_of(self, seat: int | None, countdown: Countdown) -> float:
        is_agent = seat is not None and self.manners.sitters[seat].agent
        return countdown.agents_deadline if is_agent else countdown.deadline

    def closes_at(self, position: Position, countdown: Countdown, now: float) -> float | None:
        """One beat after the waiting ends, or None while it goes on."""
        step, manners = position.step, self.manners
        if manners.lasts_in_full(step):
            return countdown.deadline
        if manners.undecided(position) or self.next_deadline(position, countdown, now):
            countdown.settled_at = None
            return None
        if countdown.settled_at is None:
            countdown.settled_at = now
        if step.is_solo:
            least = self._dwell(position, step.asked[0])
        else:
            least = (
                self._beat(position) * STANDING_ORDER_BEATS * manners.on_standing_orders(position)
            )
        return max(countdown.settled_at + self._beat(position), countdown.shown_at + least)

    def next_deadline(self, position: Position, countdown: Countdown, now: float) -> float | None:
        """When the next of those who are waited for runs out of time."""
        deadlines = (self.deadline_of(seat, countdown) for seat in self.manners.awaited(position))
        return min((deadline for deadline in deadlines if deadline > now), default=None)

    def waiting_for(self, position: Position, countdown: Countdown, now: float) -> int:
        manners, elapsed = self.manners, now - countdown.shown_at
        busy = [*manners.awaited(position), *manners.undecided(position)]
        feigning = [
            seat for seat in manners.scripted(position) if elapsed < self._dwell(position, seat)
        ]
        return len(busy) + len(feigning) if busy else 0

    def _beat(self, position: Position) -> float:
        """Agents who practise alone are not kept waiting, unless they may want to come back."""
        manners = self.manners
        if manners.home == "try":
            return 0
        watched = manners.home == "discord" or any(sitter.is_person for sitter in manners.sitters)
        return self.beat if watched or not manners.present(position) else 0

    def _dwell(self, position: Position, seat: int) -> float:
        episode = position.episode
        return self._beat(position) * Chance(episode.seed).uniform(
            DWELL_BEATS, "dwell", episode.number, seat
        )
