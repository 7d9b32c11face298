"""The replay pages that a tournament's report links to."""

import json
from contextlib import suppress
from pathlib import Path

from bot.lab.files import replace_whole
from bot.lab.tournament.lines import Lines
from bot.lab.tournament.plan import Plan
from bot.lab.tournament.playing_again import played_again
from bot.lab.tournament.versions import is_of_another_version
from engine import Refusal
from engine.events import Json


class Replays:
    """An episode with models has its page already. Any other is played again for it."""

    def __init__(self, plan: Plan, folder: Path, lines: Lines) -> None:
        self._plan, self._folder, self.lines = plan, folder, lines
        self._paths: dict[int, str | None] = {}

    def page_of(self, number: int) -> str | None:
        """Return the page's path from the folder, or None if there can be no true one."""
        if number not in self._paths:
            kept = f"episodes/{number}/replay.html"
            self._paths[number] = kept if (self._folder / kept).is_file() else None
            if not (self._paths[number] or self._plan.uses_models):
                # The findings matter more than a link, if there is no room for both.
                with suppress(OSError, ValueError, Refusal):
                    self._paths[number] = self._play_again(number)
        return self._paths[number]

    def delete_others(self) -> None:
        """Delete the pages that an earlier report linked to, and this one does not."""
        linked = {self._folder / path for path in self._paths.values() if path}
        for stale in set(self._folder.glob("replays/episode-*.html*")) - linked:
            stale.unlink()

    def _replay_of(self, number: int) -> Json | None:
        line = self.lines.get(number) or {}
        if self._plan.remembers:
            kept: Json = json.loads((self._folder / f"episodes/{number}/replay").read_bytes())
            return kept if kept["scores"] == line["scores"] else None
        # Equal scores would not show that the speeches are the same.
        if is_of_another_version(line, self._plan.variant):
            return None
        outcome = played_again(self._plan, line)
        return outcome.replay() if outcome else None

    def _play_again(self, number: int) -> str | None:
        if (replay := self._replay_of(number)) is None:
            return None  # A script has changed since, so this is another game.
        # Imported here, as the viewer brings Pillow, which the workers do without.
        from bot.replay.page import replay_page

        path = f"replays/episode-{number}.html"
        (self._folder / path).parent.mkdir(exist_ok=True)
        # The still chart is for readers without JavaScript, and takes longer than all the rest.
        page = replay_page(replay, title=f"Episode {number}", chart=lambda _: None)
        replace_whole(self._folder / path, page.encode())
        return path
