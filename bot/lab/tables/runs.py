"""The rows of a run's folder."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from bot.lab.run_record import CALLS, MOVES
from bot.lab.tables.played import Played, played_in
from bot.lab.tables.reading import damage_named, lines_at, object_at, replay_at
from engine.events import Json
from souls.llm.private_log import Entry, read_log
from souls.models import SCRIPTED

_SCRIPTS_LINE = re.compile(r"^(.*?): (\[.*\])$", re.MULTILINE)
_REWRITE: Json = {"kind": "playbook", "title": "Playbook rewrite", "actions": []}


def run_in(path: Path, number: int = 0, labels: Sequence[Json] = ()) -> Played:
    replay, results = replay_at(path / "replay"), object_at(path / "results.json")
    with damage_named(path / "results.json"):
        if results["scores"] != replay["scores"]:
            raise ValueError("its scores are not those of the replay beside it")
        own = labels or labels_in(results)
        return played_in(number, replay, own, _decisions(path, len(own)))


def labels_in(results: Json) -> list[Json]:
    """Say who played each seat, from a run's results or a tournament's line."""
    episode = {key: results.get(key) for key in ("variant", "seed", "rated", "version")}
    seats = zip(*(results[key] for key in ("pseudonyms", "souls", "models", "scores")), strict=True)
    return [
        episode
        | {"seat": seat, "fisher": name, "player": soul, "score": score}
        | {"kind": kind_of(model), "model": model}
        for seat, (name, soul, model, score) in enumerate(seats)
    ]


def kind_of(model: str) -> str:
    if model in ("agent", "function"):
        return "agent"
    return "script" if model.startswith(SCRIPTED) else "model"


def _decisions(path: Path, seats: int) -> Iterator[Json]:
    has_moves, logs = (path / MOVES).exists(), path / "logs"
    read = [_logged(logs / f"policy_agent_{seat}.log", has_moves) for seat in range(seats)]
    logged, rewrites = zip(*read, strict=True)
    calls = defaultdict(list)
    with damage_named(path / CALLS):
        for call in lines_at(path / CALLS) if (path / CALLS).exists() else ():
            place = call.pop("step"), call.pop("seat")
            calls[place].append({key: value for key, value in call.items() if key != "turn"})
    if has_moves:
        with damage_named(path / MOVES):
            for move in _with_thoughts(list(lines_at(path / MOVES)), logged):
                yield move | {"calls": calls[move["step"], move["seat"]]}
    else:
        # Version 0.1.0 kept only logs, which number no steps.
        yield from ({"seat": seat} | each for seat in range(seats) for each in logged[seat])
    for seat, rewrite in enumerate(rewrites):
        if rewrite or calls[None, seat]:
            yield _REWRITE | rewrite | {"seat": seat, "calls": calls[None, seat]}


def _with_thoughts(moves: list[Json], logged: Sequence[Sequence[Json]]) -> list[Json]:
    for seat, entries in enumerate(logged):
        own = [move for move in moves if move["seat"] == seat]
        # A log that does not match the moves would put thoughts beside the wrong deeds.
        if len(own) == len(entries):
            for move, entry in zip(own, entries, strict=True):
                move |= entry | move
    return moves


def _logged(path: Path, has_moves: bool) -> tuple[list[Json], Json]:
    """Return the decisions in a seat's log, if it has been kept, and its playbook's rewrite."""
    with damage_named(path):
        log = path.read_text("utf-8-sig") if path.exists() else ""
        if not log.startswith("=== "):
            # The moves say all that a script's log does, and an agent's has free text in it.
            lines = () if has_moves else _SCRIPTS_LINE.findall(log)
            return [{"title": title, "actions": json.loads(sent)} for title, sent in lines], {}
        entries, rewrite = read_log(log)
        decisions = [
            _thoughts(entry) | {"actions": json.loads(_last(entry, "Played") or "null")}
            for entry in entries
        ]
        if not (rewrite and rewrite.under("Debrief")):
            return decisions, {}
        return decisions, _thoughts(rewrite) | {"notebook": _last(rewrite, "New playbook")}


def _thoughts(entry: Entry) -> Json:
    return {
        "observation": next(iter(entry.under("Observation", "Debrief")), None),
        "reasoning": entry.under("Reasoning"),
        "replies": entry.under("Reply"),
    }


def _last(entry: Entry, heading: str) -> str | None:
    return next(reversed(entry.under(heading)), None)
