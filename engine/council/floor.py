"""What a listener keeps in mind of the council so far."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.council.acts import Act, Kind, Subject
from engine.council.promises.numbers import Numbers
from engine.council.spoken import HARD_FISHING

_PUT_FORWARD = (Kind.PROPOSE, Kind.PROMISE, Kind.ACCUSE, Kind.CALL_BURN, Kind.OFFER, Kind.DEFEND)
_CHALLENGES = (Kind.ACCUSE, Kind.CALL_BURN, Kind.THREATEN)
_SUSPECTING = (Kind.ACCUSE, Kind.CALL_BURN)
_STERN = (Kind.CALL_BURN, Kind.THREATEN)
_PROVOKING = (Kind.REFUSE, Kind.ASK, Kind.DEFEND)


class Floor(NamedTuple):
    numbers: Numbers = Numbers()
    open: bool = False
    """Whether anything has been put forward, to which one could say yes or no."""
    accused: frozenset[int | None] = frozenset()
    suspect: int | None = None
    """The seat that was last accused."""
    burn_called: bool = False
    """Whether anybody has called for a burn, or threatened one."""
    provoker: int | None = None
    """The last speaker, if what they said invites a reply, so that `you` would mean them."""
    addressed: frozenset[tuple[int, int]] = frozenset()
    """Pairs of a seat and the last seat that spoke to it."""

    def answering(self, seat: int) -> tuple[int, ...]:
        """The seat that last spoke to this one, if any did."""
        return tuple(speaker for spoken_to, speaker in self.addressed if spoken_to == seat)

    def you_of(self, seat: int) -> int | None:
        """Whom a speaker means by `you`, if they name nobody."""
        return dict(self.addressed).get(seat, self.provoker)

    def after(self, seat: int, acts: Sequence[Act], numbers: Numbers) -> "Floor":
        _, is_open, accused, suspect, burn_called, _, addressed = self
        suspects, provokes = [], False
        for act in acts:
            kind, target = act.kind, act.target
            is_open = is_open or kind in _PUT_FORWARD
            burn_called = burn_called or kind in _STERN
            provokes = provokes or _provokes(act)
            if _challenges(act):
                accused |= {target}
            if target is not None and kind in _SUSPECTING:
                suspects.append(target)
            if target is not None and target != seat:
                addressed = frozenset((dict(addressed) | {target: seat}).items())
            if kind is Kind.APOLOGISE:
                suspect = seat
        return Floor(
            numbers,
            is_open or bool(numbers.heard),
            accused,
            suspects[0] if suspects else suspect,
            burn_called,
            seat if provokes or seat in accused else None,
            addressed,
        )


def _challenges(act: Act) -> bool:
    return act.kind in _CHALLENGES or (act.kind is Kind.ASK and act.about is Subject.CATCH)


def _provokes(act: Act) -> bool:
    return act.kind in _PROVOKING or (act.effort or 0) > HARD_FISHING
