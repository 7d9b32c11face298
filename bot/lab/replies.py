"""The folder of `--replies`, which answers a model call that it has seen before."""

import codecs
import json
import os
import tempfile
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter

from bot.lab.backlog import Backlog
from bot.lab.files import append_whole, writing_to
from bot.lab.spending import SeatSpending
from engine.errors import Refusal
from souls.llm.answer import Answer
from souls.llm.budget import Call
from souls.llm.request import Endpoint, Request
from souls.llm.trouble import Trouble

NO_SERVER = Endpoint("")
NOT_STORED = Trouble(
    "key",
    "--replies has no answer to this call, and no model server is set. Give the seed, souls, "
    "dials, memory, version and OVERFISHED_LLM_MODEL that it was recorded with, or set "
    "OPENROUTER_API_KEY or OVERFISHED_LLM_BASE_URL.",
    lasting=True,
)
OUTDATED = Trouble(
    "key",
    "--replies has this episode, but a model is now asked something else in it, as when a new "
    "version rewords a prompt or an agent plays otherwise. Nothing was paid for it. To pay for new "
    "replies, give --replies another folder.",
    lasting=True,
)

_KEY_CHARS = 32
_EPISODE_FILES = f"{'[0-9a-f]' * _KEY_CHARS}.jsonl"
_OPENING = b'{"key":'


@dataclass(frozen=True, slots=True)
class _Stored:
    key: str
    answer: Answer
    calls: tuple[Call, ...]

    @property
    def can_be_mended(self) -> bool:
        """Whether it failed for want of money, a key or a server, and so is worth asking again."""
        trouble = self.answer.trouble
        return trouble is not None and (trouble.lasting or trouble.kind == "allowance")


@dataclass(frozen=True, slots=True)
class _End:
    """Says that the episode was played to its end."""

    key: Literal["end"]
    is_whole: bool
    """Whether a rerun has nothing to ask again."""
    seconds: float = 0
    """The `episode_wall_seconds` that it was played with."""
    was_hurried: bool = False
    """Whether that limit changed the play, so that a higher one would ask other things."""

    def holds_for(self, seconds: float) -> bool:
        fits = seconds == self.seconds if self.was_hurried else seconds >= self.seconds
        return self.is_whole and fits


_LINE = TypeAdapter[_Stored | _End](_Stored | _End)


class ReplyStore:
    """Has a file for each episode, so that no two episodes share a reply."""

    def __init__(self, folder: Path, *, can_ask: bool) -> None:
        """Reads every file, and writes nothing. Raises `Refusal` if one is damaged."""
        if folder.exists() and not folder.is_dir():
            raise Refusal(f"--replies: {folder} is a file. Name a folder.")
        self.folder, self.can_ask = folder, can_ask
        self._ends = {
            path.stem: _EpisodeFile(path).ends for path in sorted(folder.glob(_EPISODE_FILES))
        }

    @property
    def is_empty(self) -> bool:
        return not self._ends

    def has_all_of(self, episode: str, seconds: float) -> bool:
        """Such an episode is quoted as free, so no model is ever asked in it."""
        return any(end.holds_for(seconds) for end in self._ends.get(episode, ()))

    def doubt(self, episode: str) -> None:
        """Quote and pay for an episode as a new one. Replies that still fit it are used."""
        self._ends.get(episode, []).clear()

    def require_room(self) -> None:
        """Raises `Refusal` if a new reply could not be stored."""
        if self.can_ask:
            with writing_to("--replies", self.folder):
                self.folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=self.folder).close()

    def episode(self, key: str, seconds: float, backlog: Backlog) -> "EpisodeReplies":
        if self.has_all_of(key, seconds):
            bar: Trouble | None = OUTDATED
        else:
            bar = None if self.can_ask else NOT_STORED
        return EpisodeReplies(_EpisodeFile(self.folder / f"{key}.jsonl"), seconds, backlog, bar)


def key_of(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:_KEY_CHARS]


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is never stored.")


def _fields_of(record: Any) -> dict[str, Any]:
    """Pydantic would give up on a tool's arguments that a model had nested deeply."""
    return {field.name: getattr(record, field.name) for field in fields(record)}


class _EpisodeFile:
    """Lines are only added, and the first answer to a request stands."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.answers: dict[str, _Stored] = {}
        self.ends: list[_End] = []
        self._bytes_read = self._lines_read = 0
        self._is_line_open = False
        self._catch_up()

    def add(self, line: _Stored | _End) -> None:
        """A full disk raises `OSError`, and the write can be repeated."""
        # Imported here, as most commands do without it.
        from filelock import FileLock

        with FileLock(self._path.with_name(".lock")):
            self._catch_up()
            if self._is_news(line):
                if self._path.exists():
                    os.truncate(self._path, self._bytes_read)
                text = json.dumps(line, default=_fields_of, separators=(",", ":"))
                append_whole(self._path, b"\n" * self._is_line_open + text.encode() + b"\n")
                self._catch_up()

    def _is_news(self, line: _Stored | _End) -> bool:
        if isinstance(line, _End):
            return not any(end.holds_for(line.seconds) for end in self.ends)
        earlier = self.answers.get(line.key)
        return earlier is None or (earlier.can_be_mended and not line.can_be_mended)

    def _catch_up(self) -> None:
        """Read what has been added, by this process or another."""
        if not self._path.exists():
            return
        with self._path.open("rb") as file:
            file.seek(self._bytes_read)
            for raw in file.read().splitlines(keepends=True):
                is_open = not raw.endswith((b"\n", b"\r"))
                try:
                    if text := raw.removeprefix(codecs.BOM_UTF8).strip():
                        self._take(_LINE.validate_python(json.loads(text, parse_constant=_refuse)))
                except (ValueError, RecursionError):
                    if is_open and _OPENING.startswith(text[: len(_OPENING)].rstrip(b"\0")):
                        return  # Its writer was killed, or is still at work.
                    raise Refusal(
                        f"--replies: line {self._lines_read + 1} of {self._path} is damaged. "
                        "Restore the file, or delete it, and its episode is paid for again."
                    ) from None
                self._bytes_read += len(raw)
                self._lines_read += not is_open
                self._is_line_open = is_open

    def _take(self, line: _Stored | _End) -> None:
        if isinstance(line, _End):
            self.ends.append(line)
        elif self._is_news(line):
            self.answers[line.key] = line


class EpisodeReplies:
    def __init__(
        self, file: _EpisodeFile, seconds: float, backlog: Backlog, bar: Trouble | None
    ) -> None:
        """`bar` is why no model may be asked, if none may."""
        self._file, self._seconds, self._backlog, self._bar = file, seconds, backlog, bar
        self._failed: list[_Stored] = []

    async def answer(
        self, key: str, ask: Callable[[], Awaitable[Answer]], spending: SeatSpending
    ) -> Answer:
        stored = self._file.answers.get(key)
        if stored and (self._bar or not stored.can_be_mended):
            spending.reuse(stored.calls)
            return stored.answer
        if self._bar:
            return Answer(None, (), self._bar, 0, 0)
        before = len(spending.calls)
        new = _Stored(key, await ask(), tuple(spending.calls[before:]))
        if new.answer.completion is None:
            self._failed.append(new)
            return new.answer
        self._backlog.add(partial(self._file.add, new))
        # If another process was first, its answer is played, so that both play the stored episode.
        first = self._file.answers.get(key, new)
        return new.answer if first.can_be_mended else first.answer

    def finish(self, *, was_hurried: bool) -> None:
        """Failures are stored only now, or an outage would recur in each attempt to resume."""
        if not self._bar:
            is_whole = not any(each.can_be_mended for each in self._failed)
            for failed in self._failed:
                self._backlog.add(partial(self._file.add, failed))
            end = _End("end", is_whole, self._seconds, was_hurried)
            self._backlog.add(partial(self._file.add, end))


class SeatReplies:
    """Each key is made from the one before, so a request that recurs gets a new reply."""

    def __init__(self, episode: EpisodeReplies, seat: int, spending: SeatSpending) -> None:
        self._episode, self._spending = episode, spending
        self._key = key_of(seat)

    async def answer(self, request: Request, ask: Callable[[], Awaitable[Answer]]) -> Answer:
        # In its plainest form, which no server's address or rejections have changed.
        self._key = key_of(self._key, request.body(NO_SERVER, "", request.extras("")))
        return await self._episode.answer(self._key, ask, self._spending)
