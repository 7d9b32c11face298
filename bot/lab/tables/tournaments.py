"""The rows of a tournament. Episodes that were not stored are played again, and checked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property
from heapq import heappop, heappush
from pathlib import Path

import orjson
from pydantic import ValidationError

from bot.lab.measures import conduct_of
from bot.lab.outcome import Outcome
from bot.lab.tables.played import Played, played_in
from bot.lab.tables.reading import damage_named, lines_at, object_at
from bot.lab.tables.runs import kind_of, labels_in, run_in
from bot.lab.tournament.folder import EPISODES, PLAN
from bot.lab.tournament.lines import breakdown_in
from bot.lab.tournament.plan import Plan
from bot.lab.tournament.playing_again import played_again
from bot.lab.tournament.versions import is_of_another_version
from engine import Variant
from engine.events import Json
from engine.game import Merits
from engine.variants import GAMES
from souls.house_seats import HOUSES, House
from souls.soul_file import Soul, read_soul

_MOST_WAITING = 1000
"""An episode that was never played must not keep all later ones in memory."""
_ONLY_SEATS = "Only seats.csv has rows for {episodes}, "
_NOT_KEPT = _ONLY_SEATS + "played by models and now missing from the folder named episodes."
_REMEMBERED = _ONLY_SEATS + "played with --memory and now missing from the folder named episodes."
_OTHER_VERSION = _ONLY_SEATS + (
    "played by another version's house scripts. This version's may play and speak differently, "
    "so play the tournament again in a new folder."
)
_CAME_OUT_OTHERWISE = _ONLY_SEATS + (
    "as playing again gave other results: the scripts, the rules or the folder have changed. "
    "Play the tournament again in a new folder."
)


class Tournament:
    def __init__(self, path: Path) -> None:
        self._path, self._stored = path, object_at(path / PLAN)
        with damage_named(path / PLAN):
            self._sweeps = {str(name): list(values) for name, values in self._stored["sweeps"]}
            self._variant = _variant_with(self._stored["variant"], self._stored["dials"])
        self.columns = ("table", "entrant", "compared", *self._sweeps)

    def episodes(self) -> Iterator[Played]:
        for line in _in_order(self._path / EPISODES):
            with damage_named(f"Episode {line.get('episode')} of {self._path / EPISODES}"):
                played = self._episode(line)
            yield played

    def _episode(self, line: Json) -> Played:
        number, entrants = int(line["episode"]), line.get("entrants") or line["souls"]
        setting = {name: _as_value(typed) for name, typed in line["setting"].items()}
        labels = [
            own
            | {"table": line["table"], "entrant": entrants[seat], **setting}
            | {"compared": seat in line["compared"]}
            for seat, own in enumerate(labels_in(line))
        ]
        if ((kept := self._path / "episodes" / str(number)) / "replay").exists():
            return run_in(kept, number, labels)
        again = self._played_again(line)
        if isinstance(again, str):
            return Played(number, self._seats_in(line, labels), remark=again)
        decisions = (asdict(move) for move in again.moves)
        return played_in(number, again.replay(), labels, decisions)

    def _played_again(self, line: Json) -> Outcome | str:
        """Return the same episode, or else why it cannot be had."""
        if "model" in map(kind_of, line["models"]):
            return _NOT_KEPT
        if self._stored.get("memory"):
            return _REMEMBERED
        # Equal scores do not show that the speeches are the same.
        if is_of_another_version(line, self._variant):
            return _OTHER_VERSION
        return played_again(self._plan, line) or _CAME_OUT_OTHERWISE

    def _seats_in(self, line: Json, labels: Sequence[Json]) -> list[Json]:
        """Give what the episode's line says by itself."""
        game, breakdown = self._variant.game_type, breakdown_in(line)
        # Version 0.1.0 kept no points, nor an optimum for each lake of a game that has several.
        points = line.get("points")
        if not (points or game.wraps):
            points = Merits(line["optimum"]).points(line["scores"])
        return [
            own
            | {"game": game.name, "collapsed": line.get("collapsed"), "complete": False}
            | {"points": points and points[seat], "role": line.get("roles") and line["roles"][seat]}
            | (conduct_of(breakdown, seat) if breakdown else {})
            for seat, own in enumerate(labels)
        ]

    @cached_property
    def _plan(self) -> Plan:
        stored = self._stored
        with damage_named(self._path / PLAN):
            return Plan(
                self._variant,
                {},
                [_soul(**each) for each in stored["souls"]],
                stored["episodes"],
                stored["seed"],
                stored["tables"],
                self._sweeps,
                [_soul(**each) for each in stored["against"]],
                stored["copies"],
            )


def _in_order(path: Path) -> Iterator[Json]:
    """Yield the lines by number. With models they stand in the order in which episodes ended."""
    waiting: list[tuple[int, int, Json]] = []
    due = 0
    for place, line in enumerate(lines_at(path)):
        with damage_named(f"Entry {place + 1} of {path}"):
            heappush(waiting, (int(line["episode"]), place, line))
        while waiting and (waiting[0][0] <= due or len(waiting) > _MOST_WAITING):
            due = max(due, waiting[0][0] + 1)
            yield heappop(waiting)[-1]
    yield from (line for *_, line in sorted(waiting))


def _variant_with(name: str, dials: Json) -> Variant:
    """The folder does not name its game, and its variant's file may be gone, but the dials tell."""
    for game in GAMES.values():
        with suppress(ValidationError):
            return Variant(name, "", game, game.dials_type.model_validate(dials))
    raise ValueError("its dials are not those of any game in this version")


def _soul(name: str, text: str) -> Soul:
    model = text.partition("\n")[0].removeprefix("#!")
    if model in HOUSES:
        return House(name, model)
    # Any other only keeps its place in the seating, as no model is called and no code is run.
    return read_soul(text, name) if kind_of(model) == "script" else Soul(name, model, text)


def _as_value(typed: str) -> object:
    """Read a swept value as a number or a switch, if it is one."""
    with suppress(ValueError):
        if isinstance(value := orjson.loads(typed.lower()), int | float):
            return value
    return typed
