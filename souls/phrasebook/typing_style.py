"""How one seat types: its capitals, its full stops and how it writes an effort."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from engine.chance import Chance

_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))[a-z]")
EFFORT_FORMS = ("{points}%", "{points} percent", "{share:g}")


@dataclass(frozen=True, slots=True)
class TypingStyle:
    lower_case: bool = False
    full_stop: bool = True
    effort_form: str = EFFORT_FORMS[0]

    @classmethod
    @lru_cache(maxsize=256)
    def drawn(cls, chance: Chance) -> Self:
        """The draws have no key, so a seat types in the same way all episode."""
        lower_case = chance.fraction("lower case") < 0.35
        full_stop = chance.fraction("full stop") < (0.2 if lower_case else 0.8)
        form = chance.fraction("spelling")
        return cls(lower_case, full_stop, EFFORT_FORMS[(form > 0.82) + (form > 0.94)])

    def effort(self, share: float) -> str:
        return self.effort_form.format(points=round(share * 100), share=round(share, 2))

    def typed(self, sentences: Iterable[str]) -> str:
        text = _SENTENCE_START.sub(lambda letter: letter[0].upper(), " ".join(sentences))
        text = text.lower() if self.lower_case else text
        return text if self.full_stop else text.removesuffix(".")
