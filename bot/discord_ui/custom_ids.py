"""Custom ids that say all there is to know of a button or form, so that it outlives a restart."""

import json
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from engine import Action


class Verb(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    LIST_SOULS = "souls"
    ADD_SOUL = "soul"
    START = "start"
    RULES = "rules"
    STATUS = "status"
    ACT = "act"
    OPEN_FORM = "form"
    SUBMIT_FORM = "submit"


@dataclass(frozen=True, slots=True)
class CustomId:
    verb: Verb
    episode: str
    step: int | None = None
    action: Action | None = None

    def __str__(self) -> str:
        action = json.dumps(self.action, separators=(",", ":")) if self.action else ""
        return f"{self.verb}:{self.episode}:{self.step or ''}:{action}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        try:
            verb, episode, step, action = text.split(":", 3)
            return cls(
                Verb(verb), episode, int(step) if step else None, json.loads(action or "null")
            )
        except ValueError:
            return None
