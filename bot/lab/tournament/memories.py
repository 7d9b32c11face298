"""Carries what souls learn from one episode of a tournament to the next.

Each kind of table in each setting learns by itself. An episode is played on a copy of the memory
that the one before it left, so one that is dropped or killed teaches nothing.
"""

import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bot.lab.files import replace_whole, writing_to
from bot.lab.headless import Run
from bot.lab.impressions import IMPRESSIONS, ImpressionsFile
from bot.lab.memory import Memory
from bot.lab.model_access import ModelAccess
from bot.lab.outcome import Outcome
from bot.lab.replies import key_of
from bot.lab.tournament.folder import EPISODES, Folder
from bot.lab.tournament.plan import Plan, PlannedEpisode
from bot.small_files import read_small_file
from engine import Refusal
from souls.playbook_file import read_playbook
from souls.soul_file import Soul

_Files = Mapping[Path, bytes]
_MOST_NAME_CHARS = 60


class TournamentMemory:
    def __init__(self, home: Path, plan: Plan, folder: Folder) -> None:
        """`home` is the `--memory` folder. Writes nothing, and raises `Refusal`."""
        if home.resolve().is_relative_to((folder.path / "memory").resolve()):
            raise Refusal(f"--memory: the tournament uses {home} itself. Name another folder.")
        self._home, self._plan, self._copies = home, plan, folder.path / "memory"
        self._game = plan.variant.game_type.name
        self._played_before = folder.totals.episodes
        for table, rounds in enumerate(self._rounds_played(folder)):
            if self._played_before and not self._left_by(table, rounds - 1).is_dir():
                raise Refusal(
                    f"--out: {self._left_by(table, rounds - 1)} is gone, which held what the souls "
                    "had learnt so far. Restore it, or name another folder."
                )
        self._start = self._files_in(self._copies / "start" if self._played_before else home)

    @cached_property
    def start_key(self) -> str:
        return key_of({name.as_posix(): data.hex() for name, data in self._start.items()})

    def begin(self) -> None:
        """Keep the memory as the tournament found it. The folder must have been claimed."""
        Memory(self._home, self._game)
        if not self._played_before:
            _write_afresh(self._copies / "start", self._start)

    def episode(self, number: int) -> "RememberingEpisode":
        return RememberingEpisode(self._plan.episode(number), self, len(self._plan.conditions))

    def copy_for(self, number: int) -> Path:
        """Make the folder that an episode reads and rewrites. A full disk raises `OSError`."""
        round_, table = divmod(number, len(self._plan.conditions))
        _write_afresh(
            self._left_by(table, round_), self._files_in(self._left_by(table, round_ - 1))
        )
        return self._left_by(table, round_)

    def hand_back(self, folder: Folder) -> list[Path]:
        """Put what has been learnt in the `--memory` folder, and return where."""
        # With nothing new, what other runs have learnt there since must stay.
        is_new = folder.totals.episodes > self._played_before
        if not (is_new or self._files_in(self._home) == self._start):
            return []
        homes, is_alone = [], len(self._plan.conditions) == 1
        for table, rounds in enumerate(self._rounds_played(folder)):
            if rounds:
                homes.append(self._home if is_alone else self._home / self._name(table))
                self._put(self._files_in(self._left_by(table, rounds - 1)), homes[-1])
        return homes

    def _put(self, files: _Files, home: Path) -> None:
        memory, there = Memory(home, self._game), self._files_in(home)
        with writing_to("--memory", home):
            for name, data in files.items():
                if data not in (self._start.get(name), there.get(name)) or name not in there:
                    if name.suffix == ".md":
                        memory.keep_earlier(home / name)
                    replace_whole(home / name, data)

    def _rounds_played(self, folder: Folder) -> list[int]:
        tables = len(self._plan.conditions)
        unplayed = set(folder.unplayed())
        rounds = [self._plan.episodes] * tables
        for number in sorted(unplayed, reverse=True):
            if number + tables < self._plan.size and number + tables not in unplayed:
                raise Refusal(
                    f"--out: {folder.path / EPISODES} lacks episode {number}, from which later "
                    "ones learnt. Delete their lines too, and they are played again."
                )
            rounds[number % tables] = number // tables
        return rounds

    def _left_by(self, table: int, round_: int) -> Path:
        if round_ < 0:
            return self._copies / "start"
        return self._copies / self._name(table) / str(round_ + 1)

    def _name(self, table: int) -> str:
        condition = self._plan.conditions[table]
        subject = condition.subject.name if condition.subject else ""
        words = [condition.kind, subject, *condition.setting.values.values()]
        plain = re.sub("[^a-z0-9]+", "-", " ".join(words).casefold())
        return f"{table + 1}-{plain[:_MOST_NAME_CHARS]}".strip("-")

    def _files_in(self, folder: Path) -> _Files:
        """Raises `Refusal` for a file that a run could not read."""
        paths = sorted((folder / self._game).glob("[!.]*.md"))
        for path in paths:
            read_small_file(path, read_playbook)
        if (folder / IMPRESSIONS).exists():
            ImpressionsFile(folder, ()).read()
            paths.append(folder / IMPRESSIONS)
        return {path.relative_to(folder): path.read_bytes() for path in paths}


@dataclass(frozen=True, slots=True)
class RememberingEpisode:
    planned: PlannedEpisode
    memory: TournamentMemory
    tables: int

    @property
    def number(self) -> int:
        return self.planned.number

    @property
    def souls(self) -> Sequence[Soul]:
        return self.planned.souls

    @property
    def follows(self) -> int | None:
        return self.number - self.tables

    @property
    def may_run_out_of_time(self) -> bool:
        return self.planned.may_run_out_of_time

    def run(self, model_access: ModelAccess | None = None) -> Run:
        """The episode that it `follows` must have been recorded."""
        folder = self.memory.copy_for(self.number)
        return self.planned.run(model_access, folder, self.memory.start_key)

    def line(self, outcome: Outcome) -> bytes:
        return self.planned.line(outcome)


def _write_afresh(folder: Path, files: _Files) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        replace_whole(folder / name, data)
