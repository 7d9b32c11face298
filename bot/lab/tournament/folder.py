"""A tournament's folder, from which it resumes."""

import codecs
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import orjson
from filelock import FileLock, Timeout

from bot.lab.files import append_whole, replace_whole, writing_to
from bot.lab.tournament.payments import Payments
from bot.lab.tournament.plan import WALL, Plan
from bot.lab.tournament.totals import Totals
from bot.lab.tournament.versions import Versions
from bot.version import VERSION
from engine import Refusal
from engine.dials import as_typed
from engine.events import Json
from souls.cast import bundled_souls
from souls.soul_file import Soul

PLAN, EPISODES, UNRATED = "tournament.json", "episodes.jsonl", "unrated.jsonl"
_OF_ANOTHER_RUN = (EPISODES, "standings.csv", "report.html", "results.json", "replay")
_OTHER = {
    "dials": "other dials",
    "souls": "other souls",
    "houses": "the house of another version",
    "sweeps": "other sweeps",
    "code": "other Python files",
    "move_seconds": "another --move-seconds",
    "memory": "another choice of --memory",
    "forced_model": "another OVERFISHED_LLM_MODEL",
}


def stored_plan(path: Path) -> Json | None:
    try:
        stored = json.loads((path / PLAN).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or any(
        type(stored.get(key)) is not int for key in ("seed", "episodes")
    ):
        raise Refusal(f"--out: {path / PLAN} is damaged. Name another folder.")
    return stored


def require_no_tournament(path: Path) -> None:
    if (path / PLAN).exists():
        raise Refusal(f"--out: {path} holds a tournament. Name another folder.")


class Folder:
    """Each episode is appended as it ends, so an interruption loses only those being played."""

    def __init__(self, path: Path, plan: Plan) -> None:
        """Reads what has been played, and writes nothing. Raises `Refusal` for another run's."""
        self.path, self.totals = path, Totals(plan)
        self._plan = plan
        self._is_played = bytearray(plan.size)
        self._intact_bytes = self._most_planned = 0
        self.versions = Versions(plan.variant)
        self._has_more_time = False
        self._to_play_again: set[bytes] = set()
        self._require_same_plan()
        if (path / EPISODES).exists():
            self._read_episodes()

    @classmethod
    @contextmanager
    def claimed(cls, path: Path, plan: Plan) -> Iterator[Self]:
        """Lock the folder against other processes, and make it ready to be written to."""
        lock = FileLock(path / ".lock")
        with writing_to("--out", path):
            path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise Refusal(f"--out: a tournament is being played in {path} just now.") from None
        try:
            folder = cls(path, plan)
            if (path / EPISODES).exists():
                os.truncate(path / EPISODES, folder._intact_bytes)
            if folder._to_play_again:
                folder._set_unrated_aside()
            replace_whole(path / PLAN, (json.dumps(plan.described(), indent=2) + "\n").encode())
            (path / EPISODES).touch()
            yield folder
        finally:
            lock.release()

    @property
    def left(self) -> int:
        return self._plan.size - self.totals.episodes

    def unplayed(self) -> Iterator[int]:
        return (number for number, is_played in enumerate(self._is_played) if not is_played)

    def record(self, lines: list[bytes]) -> None:
        append_whole(self.path / EPISODES, b"".join(lines))
        for line in lines:
            self._count(orjson.loads(line))

    def spent(self) -> float:
        """Return the dollars spent, including those on episodes that were cut short."""
        return Payments(self.path).total

    def _require_same_plan(self) -> None:
        stored, wanted = stored_plan(self.path), self._plan.described()
        if stored is None:
            for name in (name for name in _OF_ANOTHER_RUN if (self.path / name).exists()):
                raise Refusal(
                    f"--out: {self.path} holds another run's {name}. Name another folder."
                )
            return
        episodes = self.path / EPISODES
        if not (self.spent() or (episodes.exists() and episodes.stat().st_size)):
            return  # It was stopped before it had anything to keep.
        for file in _edited(stored.get("code"), wanted.get("code", [])):
            raise Refusal(
                f"--out: {file} has changed since the tournament in {self.path} began. "
                "Name another folder, or change it back."
            )
        if stored.get("version") != VERSION:
            _accept_rewording(stored.get("souls"), self._plan.souls)
            _accept_rewording(stored.get("against"), self._plan.against)
        dials = stored.get("dials")
        if isinstance(dials, dict) and type(dials.get(WALL)) in (int, float):
            self._has_more_time = dials[WALL] < wanted["dials"][WALL]
            dials[WALL] = max(dials[WALL], wanted["dials"][WALL])
        for key, value in wanted.items():
            if key not in ("episodes", "version") and not _agrees(stored.get(key), value):
                which = _differing(dials, value) if key == "dials" else ""
                raise Refusal(
                    f"--out: {self.path} holds a tournament with "
                    f"{_OTHER.get(key, f'another --{key}')}{which}. Name another folder, or repeat "
                    "the command that began it."
                )
        self._most_planned = stored["episodes"]

    def _set_unrated_aside(self) -> None:
        with (self.path / EPISODES).open("rb") as file:
            kept = b"".join(line for line in file if line not in self._to_play_again)
        append_whole(self.path / UNRATED, b"".join(sorted(self._to_play_again)))
        replace_whole(self.path / EPISODES, kept)

    def _read_episodes(self) -> None:
        with (self.path / EPISODES).open("rb") as file:
            for place, line in enumerate(file, 1):
                if not line.endswith(b"\n"):
                    return  # It was being written at the interruption.
                try:
                    if text := line.removeprefix(codecs.BOM_UTF8).strip():
                        episode = orjson.loads(text)
                        if self._has_more_time and not episode["rated"]:
                            self._to_play_again.add(line)
                        else:
                            self._count(episode)
                except (ValueError, LookupError, TypeError):
                    raise Refusal(
                        f"--out: line {place} of {self.path / EPISODES} is damaged. Delete that "
                        "line, and its episode is played again."
                    ) from None
                self._intact_bytes += len(line)

    def _count(self, episode: Json) -> None:
        number = episode["episode"]
        if self._plan.size <= number < self._most_planned * len(self._plan.conditions):
            raise Refusal(
                f"--out: {self.path} holds more of this tournament than that, with --episodes "
                f"{self._most_planned}. Ask for more, or name another folder."
            )
        if number < 0 or self._is_played[number]:
            raise ValueError("Each episode is played once.")
        self.totals.add(episode)
        self.versions.add(episode)
        self._is_played[number] = True


def _accept_rewording(stored: object, souls: Sequence[Soul]) -> None:
    """Give stored souls today's text where they are bundled ones, which a release may reword."""
    bundled = {soul.philosophy for soul in bundled_souls().values()}
    for entry, soul in zip(stored if isinstance(stored, list) else (), souls, strict=False):
        if not (isinstance(entry, dict) and soul.philosophy in bundled):
            continue
        if str(entry.get("text")).partition("\n")[0] == soul.text.partition("\n")[0]:
            entry["text"] = soul.text


def _edited(stored: object, wanted: list[dict[str, str]]) -> Iterator[str]:
    """Yield the agents' files whose hashes are not the stored ones."""
    for before, now in zip(stored if isinstance(stored, list) else (), wanted, strict=False):
        if isinstance(before, dict):
            yield from (file for file, its in now.items() if before.get(file, its) != its)


def _differing(stored: object, wanted: Json) -> str:
    """Name the first stored dial that differs from the wanted one, in brackets."""
    for name, value in stored.items() if isinstance(stored, dict) else ():
        if not _agrees(value, wanted.get(name)):
            if isinstance(value, dict):
                return f" (among {name}.*)"
            return f" ({name}={as_typed(tuple(value) if isinstance(value, list) else value)})"
    return ""


def _agrees(stored: object, wanted: object) -> bool:
    """Compare only what was stored, so that a dial added by a later version is no mismatch."""
    if isinstance(stored, dict) and isinstance(wanted, dict):
        return all(_agrees(value, wanted.get(key)) for key, value in stored.items())
    return stored == wanted
