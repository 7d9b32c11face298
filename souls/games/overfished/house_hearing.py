"""What was said in a council, as a list of acts. It is worked out once for the whole table."""

from collections.abc import Sequence, Set
from functools import lru_cache
from statistics import median_high
from typing import NamedTuple

from engine.council import Act, Kind
from engine.council.floor import Floor
from engine.council.reading import read_speech
from engine.overfished.state import Council, Speech
from souls.games.caching import lazy

MOST_SENSIBLE = 0.5
COUNCILS_KEPT = 2500
"""Scripts look back one council, so this serves over a thousand tables at once."""
_NAMING_A_NUMBER = (Kind.PROPOSE, Kind.PROMISE)


class Said(NamedTuple):
    seat: int
    place: int
    """Where its speech comes in the council."""
    act: Act


def effort_meant(act: Act, luckiest: float) -> float | None:
    """The effort that an act names. A cap in fish is a share of the `luckiest` full boat."""
    if act.effort is None and act.fish is not None:
        return min(round(act.fish / luckiest, 2), 1.0)
    return act.effort


class Numbers:
    """The sensible efforts that were proposed or promised in a council."""

    def __init__(self, said: Sequence[Said], luckiest: float) -> None:
        self.spoken = [
            (each, effort)
            for each in said
            if (effort := effort_meant(each.act, luckiest)) is not None
            and 0.1 <= effort <= MOST_SENSIBLE
        ]
        """They are in the order spoken."""
        self.last = {each.seat: effort for each, effort in self.spoken}
        """Each speaker's last, by seat."""
        self.median = median_high(self.last.values()) if self.last else None

    @lazy
    def proposals(self) -> list[tuple[Said, float]]:
        return [pair for pair in self.spoken if pair[0].act.kind is Kind.PROPOSE]


class Minutes:
    """A council's acts so far. All seats share one, so nothing in it may be changed."""

    def __init__(self, earlier: "Minutes | None" = None, new: Sequence[Said] = ()) -> None:
        self.said: Sequence[Said] = (*earlier.said, *new) if earlier else new
        self._by_kind: dict[Kind, Sequence[Said]] = earlier._by_kind.copy() if earlier else {}
        for each in new:
            self._by_kind[each.act.kind] = (*self.of_kind(each.act.kind), each)
        self.named: Set[int | None] = {each.act.target for each in new}
        """The targets of its acts."""
        if earlier:
            self.named |= earlier.named

    def of_kind(self, kind: Kind) -> Sequence[Said]:
        return self._by_kind.get(kind, ())

    def aimed_at(self, seat: int | None, *kinds: Kind) -> list[Said]:
        if seat not in self.named:
            return []
        found = self._by_kind
        return [each for kind in kinds for each in found.get(kind, ()) if each.act.target == seat]

    def numbers(self, luckiest: float) -> Numbers:
        return self._numbers_for_all or Numbers(self._numbered, luckiest)

    @lazy
    def _numbered(self) -> list[Said]:
        return [each for each in self.said if each.act.kind in _NAMING_A_NUMBER]

    @lazy
    def _numbers_for_all(self) -> Numbers | None:
        """Only a cap in fish means a different effort to each listener."""
        has_caps = any(each.act.fish is not None for each in self._numbered)
        return None if has_caps else Numbers(self._numbered, 1)

    @lazy
    def accusers(self) -> set[int]:
        """The seats that accused somebody by name."""
        return {each.seat for each in self.of_kind(Kind.ACCUSE) if each.act.target is not None}

    @lazy
    def stern(self) -> set[int]:
        """The seats that called for a burn, or threatened one."""
        return {each.seat for each in (*self.of_kind(Kind.CALL_BURN), *self.of_kind(Kind.THREATEN))}


NO_MINUTES = Minutes()


class _Reading(NamedTuple):
    speeches: tuple[Speech, ...] = ()
    minutes: Minutes = NO_MINUTES
    floor: Floor = Floor()


def minutes_of(council: Council, names: tuple[str, ...]) -> Minutes:
    """Only the speeches since the last call for this council are read."""
    latest, speeches = _latest_reading(council.number, names), council.speeches
    heard, minutes, floor = latest[0]
    if heard is speeches:
        return minutes
    if speeches[: len(heard)] != heard:
        # Another table has the same names, or a speech was struck.
        heard, minutes, floor = _Reading()
    for place, speech in enumerate(speeches[len(heard) :], len(heard)):
        acts, floor = read_speech(speech.seat, speech.text, names, floor)
        if acts:
            minutes = Minutes(minutes, [Said(speech.seat, place, act) for act in acts])
    latest[0] = _Reading(speeches, minutes, floor)
    return minutes


@lru_cache(maxsize=COUNCILS_KEPT)
def _latest_reading(council: int, names: tuple[str, ...]) -> list[_Reading]:
    return [_Reading()]
