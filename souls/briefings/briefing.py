"""What a game must supply before models can play it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from engine.actions import Action
from engine.events import Json


@dataclass(frozen=True, slots=True)
class Section:
    """One topic of the rules, for people and models alike."""

    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Observation:
    """What a seat knows, split where a provider's cache stops being of use."""

    settled: tuple[str, ...]
    """Passages that the seat's next observation is likely to begin with too."""
    fresh: str


@dataclass(frozen=True, slots=True)
class Question:
    """What a seat is asked now."""

    text: str
    fields: Mapping[str, Json]
    """The JSON schema of each key of the answer."""
    required: tuple[str, ...]


class Briefing(Protocol):
    """One game in words. Of the dials it tells only those that every seat may know."""

    def rules(self, game: Any, view: Any | None) -> list[Section]:
        """The mechanics, with no strategy. `view` is None before the episode has been drawn."""

    def reply_format(self, game: Any) -> str:
        """The keys that answer each kind of question."""

    def observe(self, view: Any, orders: Any) -> Observation: ...

    def question(self, view: Any) -> Question: ...

    def actions(self, view: Any, reply: Mapping[str, Any]) -> list[Action]:
        """What a reply with the required keys means. A `Refusal` tells the model what to mend."""

    def usual_observation_chars(self, game: Any) -> int:
        """The mean size of an observation, to estimate an episode's cost from."""
