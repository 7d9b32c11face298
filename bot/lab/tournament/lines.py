"""An episode as a line of episodes.jsonl."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from bot.lab.headless import Outcome
from bot.lab.tournament.plan import Fixture, Plan
from engine.events import Json

_SAME_IN_EVERY_LINE = ("dials", "playbooks")


class Batch(NamedTuple):
    """Scripted episodes for one worker, wherever that is."""

    plan: Plan
    numbers: Sequence[int]


def line_of(fixture: Fixture, outcome: Outcome) -> bytes:
    heat, merits = fixture.heat, outcome.game.merits(outcome.events)
    line: Json = {
        "episode": fixture.number,
        "setting": heat.setting.values,
        "table": heat.kind,
        "compared": list(fixture.compared),
        **{key: value for key, value in outcome.results.items() if key not in _SAME_IN_EVERY_LINE},
        "welfare": merits.welfare,
        "optimum": merits.optimum,
    }
    return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY)


def play_batch(batch: Batch) -> list[bytes]:
    fixtures = map(batch.plan.fixture, batch.numbers)
    return [line_of(fixture, fixture.run().play()) for fixture in fixtures]
