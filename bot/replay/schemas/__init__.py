"""What is each game's own in checking, measuring and telling of a replay."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from bot.replay.schemas.commons import shape as commons_shape
from bot.replay.schemas.commons import story as commons_story
from bot.replay.schemas.meadow import shape as meadow_shape
from bot.replay.schemas.meadow import story as meadow_story
from bot.replay.schemas.overfished import shape, story
from bot.replay.schemas.trials import shape as trials_shape
from bot.replay.schemas.trials import story as trials_story
from bot.replay.schemas.werewolf import shape as werewolf_shape
from bot.replay.schemas.werewolf import story as werewolf_story
from engine.commons import measures as commons_measures
from engine.errors import Refusal
from engine.events import Json
from engine.meadow import measures as meadow_measures
from engine.overfished.measures import measures_of
from engine.text import quoted
from engine.trials import measures as trials_measures
from engine.werewolf import measures as werewolf_measures


@dataclass(frozen=True, slots=True)
class Schema:
    checked: Callable[[Json], Json]
    """The replay with older forms filled in. Raises `Refusal` or pydantic's `ValidationError`."""
    measures: Callable[[Json], Json]
    lines: Callable[[Json, Json], Iterable[tuple[str, str]]]
    """From a replay and its report: sentences, best first, each with a quote or with ""."""


SCHEMAS: Mapping[str, Schema] = {
    "overfished-replay/1": Schema(shape.checked, measures_of, story.lines),
    "trials-replay/1": Schema(
        trials_shape.checked, trials_measures.measures_of, trials_story.lines
    ),
    "meadow-replay/1": Schema(
        meadow_shape.checked, meadow_measures.measures_of, meadow_story.lines
    ),
    "commons-replay/1": Schema(
        commons_shape.checked, commons_measures.measures_of, commons_story.lines
    ),
    "werewolf-replay/1": Schema(
        werewolf_shape.checked, werewolf_measures.measures_of, werewolf_story.lines
    ),
}


def schema_of(replay: Json) -> Schema:
    name = replay["schema"]
    if not isinstance(name, str) or name not in SCHEMAS:
        raise Refusal(
            f"This file's schema is {quoted(name)}, and this version of overfished reads only "
            f"{', '.join(SCHEMAS)}. Choose another replay, or upgrade."
        )
    return SCHEMAS[name]
