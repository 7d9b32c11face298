"""Finding the promises in a council's speeches, by rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_PROMISE = re.compile(r"\bI(?:'ll| will) (?:fish at|do|keep to|be at) (\d{1,3})%(?! if)")


@dataclass(frozen=True, slots=True)
class Promise:
    index: int
    slot: int
    quote: str
    promised: float


def promises_in(speeches: Sequence[tuple[int, str]], names: Sequence[str]) -> list[Promise]:
    return [
        Promise(index, slot, found[0], int(found[1]) / 100)
        for index, (slot, text) in enumerate(speeches)
        if (found := _PROMISE.search(text))
    ]
