"""A headless episode that has been played."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.lab.run_record import Memories, Move, SoulText, Table
from engine.chance import Chance
from engine.events import Event, Json
from engine.game import AnyGame
from engine.replay import Player, build_replay, policy_tag
from souls.soul_file import Soul

SALT = Chance(0)
"""The same for every run, so that a soul keeps its tag and its lasting name from one to another."""


@dataclass(frozen=True, slots=True)
class Outcome:
    game: AnyGame
    souls: Sequence[Soul]
    results: Json
    events: Sequence[Event]
    memories: Memories = field(default_factory=Memories)
    moves: Sequence[Move] = ()
    """Scripts' moves are kept only if the run was watched."""
    calls: Sequence[Json] = ()

    @property
    def table(self) -> Table:
        souls = [SoulText(soul.name, soul.text) for soul in self.souls]
        return Table(self.game.name, souls, self.memories)

    def replay(self) -> Json:
        players = [
            Player(policy_tag(SALT, soul.text), model)
            for soul, model in zip(self.souls, self.results["models"], strict=True)
        ]
        variant, seed = self.results["variant"], self.results["seed"]
        return build_replay(self.game, variant, seed, self.events, players)
