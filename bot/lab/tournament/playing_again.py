"""Plays a tournament's episode again from its line. No model is called, and no agent is run."""

import json
from collections.abc import Sequence
from dataclasses import replace

import orjson
from pydantic import TypeAdapter

from bot.lab.outcome import Outcome
from bot.lab.own_players import Function
from bot.lab.tournament.plan import AGENT_MOVES, Plan
from bot.lab.watcher import Watcher
from engine import Refusal
from engine.events import Json
from souls.soul_file import Soul

_NOT_THE_PLAY = {"version", "llm", "rated", "playbooks", "dials"}
_MOVES_BY_SEAT = TypeAdapter(dict[int, list[list[Json]]])


def played_again(plan: Plan, line: Json) -> Outcome | None:
    """Return None unless it gives the line's results. Damaged moves raise `ValueError`."""
    recorded = _MOVES_BY_SEAT.validate_python(json.loads(line.get(AGENT_MOVES, "{}")))
    try:
        planned = plan.episode(line["episode"])
        souls = [
            _repeating(soul, recorded.get(seat, ())) if soul.model == "agent" else soul
            for seat, soul in enumerate(planned.souls)
        ]
        if not all(soul.is_scripted for soul in souls):
            return None
        outcome = replace(planned, souls=souls).run().play(Watcher())
    except Refusal:
        return None
    results = orjson.loads(orjson.dumps(outcome.results))
    compared = results.keys() & (line.keys() - _NOT_THE_PLAY)
    return outcome if all(results[key] == line[key] for key in compared) else None


def _repeating(agent: Soul, moves: Sequence[Sequence[Json]]) -> Function:
    left = iter(moves)
    return Function(agent.name, agent.model, agent.philosophy, script=lambda *_: next(left, ()))
