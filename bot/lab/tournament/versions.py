"""Whether a tournament mixes episodes that different versions would not play alike."""

from collections import Counter

from bot.version import VERSION
from engine import Variant
from engine.events import Json
from engine.text import counted, one_line
from souls.games import is_baseline


def is_of_another_version(episode: Json, variant: Variant) -> bool:
    """Whether another version played it, with more than the baselines and the user's own code."""
    game = (variant.game_type.wraps or variant.game_type).name
    return episode.get("version") != VERSION and not all(
        model == "agent" or is_baseline(model, game) for model in episode["models"]
    )


class Versions:
    def __init__(self, variant: Variant) -> None:
        self._variant, self._others, self._has_own = variant, Counter[str](), False

    def add(self, episode: Json) -> None:
        self._has_own |= episode.get("version") == VERSION
        if is_of_another_version(episode, self._variant):
            self._others[one_line(str(episode.get("version", "0.1.0")))] += 1

    def warning(self, *, will_play: bool = False) -> str:
        """Return nothing unless versions are mixed, or will be once this one has played."""
        if not self._others or len(self._others) + (self._has_own or will_play) < 2:
            return ""
        return (
            f"Version {' or '.join(sorted(self._others))} played "
            f"{counted(self._others.total(), 'episode')} of this tournament. Its house scripts and "
            f"prompts are not those of {VERSION}, so the results mix two kinds of play. For a "
            "clean answer, start afresh with another --out."
        )
