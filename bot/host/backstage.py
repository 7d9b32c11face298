"""What a table needs from the village above it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.host.position import Position
from bot.store.database import Write
from bot.store.episodes import Heading, Sitter
from engine.game import AnyGame
from souls.mind import Mind


@dataclass(frozen=True, slots=True)
class Finish:
    heading: Heading
    sitters: Sequence[Sitter]
    position: Position
    """Its events are the last ones, which are not in the journal yet."""
    scores: Sequence[float]
    rated: bool


class Backstage(Protocol):
    def minds_for(
        self, heading: Heading, game: AnyGame, sitters: Sequence[Sitter]
    ) -> Mapping[int, Mind]: ...

    async def closing(self, finish: Finish) -> Sequence[Write]:
        """What is to be committed together with the end of an episode."""
