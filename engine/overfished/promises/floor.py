"""What has been put forward so far in a council, and so what `agreed` would mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.overfished.promises import vocabulary as v
from engine.overfished.promises.acts import Kind
from engine.overfished.promises.speech import Said

HARD_FISHING = 0.6

_CALL_TO_ARMS = v.any_of(
    r"(?:let us|we|should|who|everyone) .*(?:burn|punish|expel|vote|gift|give)"
)


@dataclass(slots=True)
class Floor:
    heard: set[float] = field(default_factory=set)
    _by_slot: dict[int, set[float]] = field(default_factory=dict)
    _proposed: set[float] = field(default_factory=set)
    """The numbers of the latest speech that proposed any."""
    _latest: set[float] = field(default_factory=set)
    """The numbers of the latest speech that proposed or pledged any."""
    _pledged: float | None = None
    _changed_subject: bool = False
    _called_to_arms: bool = False

    def hear(self, slot: int, speech: Sequence[Said], promised: float | None) -> None:
        proposing = (Kind.PROPOSAL, Kind.NUMBER) if promised is None else (Kind.PROPOSAL,)
        proposed = _efforts(speech, *proposing)
        offered = _efforts(speech, Kind.PLEDGE, Kind.MENTION)
        if numbers := proposed or ({promised} if promised is not None else offered):
            self.heard |= numbers | offered
            self._by_slot[slot] = self._latest = numbers
            self._proposed = proposed or self._proposed
            self._pledged = promised
            self._changed_subject = self._called_to_arms = False
        elif speech:
            self._changed_subject |= changes_subject(speech)
            self._called_to_arms |= any(_CALL_TO_ARMS.search(said.clause.text) for said in speech)

    def meant_by(self, kind: Kind, named: int | None) -> float | None:
        """The number that an assent takes up, unless there is more than one that it might."""
        if named is not None:
            return sole(self._by_slot.get(named, set()))
        if self._called_to_arms or (self._changed_subject and kind is not Kind.JOIN):
            return None
        if kind is Kind.NOD and not self._proposed:
            return None
        if kind is Kind.COPY and self._pledged is not None:
            return self._pledged
        # Nobody is counted in to another's rest, or to their raid on the lake.
        joinable = {effort for effort in self._latest if 0 < effort <= HARD_FISHING}
        return sole(self._proposed | joinable) if self._proposed else sole(joinable)


def _efforts(speech: Sequence[Said], *kinds: Kind) -> set[float]:
    acts = (said.act for said in speech)
    return {act.effort for act in acts if act.kind in kinds and act.effort is not None}


def changes_subject(speech: Sequence[Said]) -> bool:
    """Whether a speech holds news or a charge, to which `agreed` or `same` might be the answer."""
    topics = (v.ACCUSING, v.LAKE, v.PAST, v.SANCTION, v.NEGATION)
    return any(
        topic.search(said.clause.text) or said.act.named is not None
        for said in speech
        if said.act.kind in (Kind.OTHER, Kind.OWN_PAST)
        for topic in topics
    )


def sole(efforts: set[float]) -> float | None:
    return next(iter(efforts)) if len(efforts) == 1 else None
