"""Finding the promises in a council's speeches, by rules. When in doubt there is no promise."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.overfished.promises.commitment import commitment_in
from engine.overfished.promises.floor import Floor
from engine.overfished.promises.speech import read_speech

__all__ = ["Promise", "promises_in"]


@dataclass(frozen=True, slots=True)
class Promise:
    index: int
    """The speech's place in its council."""
    slot: int
    quote: str
    """The sentences that make the promise, exactly as written."""
    promised: float


def promises_in(speeches: Sequence[tuple[int, str]], names: Sequence[str]) -> list[Promise]:
    """At most one promise for each of a council's speeches, given in order as (slot, text)."""
    floor, promises = Floor(), []
    for index, (slot, text) in enumerate(speeches):
        speech = read_speech(text, tuple(names))
        commitment = commitment_in(speech, floor)
        if commitment:
            quote = text[commitment.start : commitment.end].strip()
            promises.append(Promise(index, slot, quote, commitment.effort))
        floor.hear(slot, speech, commitment.effort if commitment else None)
    return promises
