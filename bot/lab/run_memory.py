"""What one run's seats bring from the `--memory` folder, and what the house leaves there."""

from collections.abc import Sequence
from pathlib import Path

from bot.lab.impressions import ImpressionsFile
from bot.lab.memory import Memory
from bot.lab.run_record import Memories
from bot.lab.watcher import Watcher
from engine import Event, Refusal, Variant
from engine.game import AnyGame
from souls.games import impressions_after, remembers
from souls.llm.trouble import Trouble
from souls.soul_file import Soul


class RunMemory:
    def __init__(self, folder: Path, game: AnyGame, souls: Sequence[Soul]) -> None:
        """Raises `Refusal` if the folder cannot be written to."""
        self.playbooks = Memory(folder, game.name)
        self._game, self._souls = game, souls
        self._remembering = [at for at, soul in enumerate(souls) if remembers(soul, game.name)]
        self._impressions = ImpressionsFile(folder, souls) if self._remembering else None

    def read(self) -> Memories:
        playbooks = {
            seat: text
            for seat, soul in enumerate(self._souls)
            if not soul.is_scripted and (text := self.playbooks.read(soul.name))
        }
        return Memories(playbooks, self._impressions.read() if self._impressions else {})

    def add_impressions(self, events: Sequence[Event], watcher: Watcher) -> None:
        """A full disk raises `OSError`, and this can be repeated."""
        if self._impressions:
            new = impressions_after(self._game, events, self._remembering)
            try:
                self._impressions.add(new)
            except Refusal as refusal:
                # The episode has been played, so its files are still written.
                watcher.troubled(Trouble("bot", f"The house will not remember this. {refusal}"))


def require_lasting_names(variant: Variant) -> None:
    if variant.dials.identity != "persistent":
        raise Refusal(
            f"--memory: souls remember only in persistent variants, and {variant.name} "
            "is not one. Add --set identity=persistent, or play a variant such as village."
        )
