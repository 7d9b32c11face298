"""Who plays a headless episode, under which names, and with what memories."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from bot.lab.model_access import ModelAccess
from bot.lab.outcome import SALT
from bot.lab.own_players import AgentFile, Function, OwnPlayer
from bot.lab.replies import key_of
from bot.lab.run_memory import RunMemory, require_lasting_names
from bot.lab.run_record import Branch, Memories
from engine import Chance, Script, Variant
from engine.events import Json
from engine.names import fresh_names, lasting_names, numbered
from souls.games import script_for
from souls.house_seats import drawn
from souls.llm.prompt import system_prompt
from souls.soul_file import Soul


class Seating:
    """Seat i holds the i-th soul, and the house's seats are drawn. Raises `Refusal`."""

    def __init__(
        self,
        variant: Variant,
        souls: Sequence[Soul],
        seed: int,
        model_access: ModelAccess,
        memory: Path | None,
        branch: Branch | None,
    ) -> None:
        variant.game_type.check_seats(len(souls))
        self.variant, self.seed, self._table = variant, seed, model_access.models
        self.souls = drawn(souls, variant.game_type.name, seed)
        if memory:
            require_lasting_names(variant)
        self.models = [model_access.model_for(soul) for soul in self.souls]
        self.game = variant.game(branch.episode.game.names if branch else self._names())
        self.memory = memory and RunMemory(memory, self.game, self.souls)
        if branch:
            self.memories = branch.memories
        else:
            self.memories = self.memory.read() if self.memory else Memories()

    def scripts(self) -> dict[int, Script]:
        seats, impressions = list(enumerate(self.souls)), self.memories.impressions
        return {
            seat: script_for(soul, self.game.name, impressions.get(seat, {}))
            for seat, soul in seats
            if soul.is_scripted and not isinstance(soul, OwnPlayer)
        } | {seat: soul.script for seat, soul in seats if isinstance(soul, Function)}

    def key(self, occasion: Json | None) -> str:
        """Name this episode in a reply store. More time for the models makes it no other one."""
        dials = self.game.dials.model_dump(
            mode="json", exclude_defaults=True, exclude={"episode_wall_seconds"}
        )
        slugs = [self._table.slug_of(model) or model for model in self.models]
        souls = [(soul.name, soul.text) for soul in self.souls]
        occasion = occasion or asdict(self.memories)
        imports = [it for soul in self.souls if isinstance(soul, AgentFile) for it in soul.imports]
        # Every call opens with this, so once it is reworded no stored reply fits.
        wording = system_prompt("", self.game, None)
        return key_of(self.game.name, dials, self.seed, souls, slugs, occasion, wording, *imports)

    def _names(self) -> list[str]:
        if self.variant.dials.show_models:
            return numbered([self._table.label(model) for model in self.models])
        if self.variant.dials.identity == "persistent":
            return lasting_names(SALT, [soul.name for soul in self.souls])
        return fresh_names(Chance(self.seed), len(self.souls))
