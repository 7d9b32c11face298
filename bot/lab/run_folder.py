"""The files of a run."""

import errno
import json
import os
from dataclasses import asdict
from pathlib import Path

from bot.lab.files import append_whole, part_of, writing_to
from bot.lab.headless import Run
from bot.lab.outcome import Outcome
from bot.lab.run_record import CALLS, MOVES, TABLE
from bot.lab.watcher import Watcher
from engine.events import Json


class RunFolder:
    """Logs grow as `.part` files, and an earlier run's files stay until this one has finished."""

    def __init__(self, path: Path, seats: int) -> None:
        """Raises `Refusal` unless everything can be written, or `OSError` on a full disk."""
        self.path = path
        self._logs = [path / "logs" / f"policy_agent_{seat}.log" for seat in range(seats)]
        names = (TABLE, MOVES, CALLS, "replay", "replay.html", "results.json")
        self._files = [*self._logs, *(path / name for name in names)]
        with writing_to("--out", path, may_retry=True):
            for log in self._logs:
                log.parent.mkdir(parents=True, exist_ok=True)
                part_of(log).write_bytes(b"")
            if not os.access(path, os.W_OK):
                raise OSError(errno.EACCES, "Permission denied")
            for file in filter(Path.is_dir, self._files):
                raise OSError(errno.EISDIR, f"{file.name} is a folder")

    def log(self, seat: int, text: str) -> None:
        append_whole(part_of(self._logs[seat]), text.encode())

    def finish(self, outcome: Outcome, *, with_page: bool = True) -> None:
        replay = outcome.replay()
        part_of(self.path / "replay").write_text(json.dumps(replay) + "\n")
        pages = self._write_pages(outcome, replay) if with_page else []
        part_of(self.path / "results.json").write_text(json.dumps(outcome.results, indent=2) + "\n")
        part_of(self.path / TABLE).write_text(json.dumps(asdict(outcome.table), indent=2) + "\n")
        for name, rows in ((MOVES, map(asdict, outcome.moves)), (CALLS, outcome.calls)):
            part_of(self.path / name).write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        for file in (*pages, *self._files):
            # An attempt that a full disk interrupted may have moved some already.
            if part_of(file).exists():
                part_of(file).replace(file)
        for ending in ("log", "log.part", "html", "html.part"):
            found = set((self.path / "logs").glob(f"policy_agent_*.{ending}"))
            for stale in found - {*self._logs, *pages}:
                stale.unlink()

    def _write_pages(self, outcome: Outcome, replay: Json) -> list[Path]:
        """Write the replay's page and each model soul's as `.part` files, and list the souls'."""
        # Imported here, as the viewer brings Pillow and NumPy, which most commands do without.
        from bot.replay.page import replay_page
        from bot.replay.pictures import chart_png
        from bot.replay.report import report_of
        from bot.replay.soul_page import SoulPage

        report, chart, pages = report_of(replay), chart_png(replay), []
        viewer = replay_page(replay, report=report, chart=lambda _: chart)
        part_of(self.path / "replay.html").write_text(viewer, "utf-8")
        for seat, (soul, log) in enumerate(zip(outcome.souls, self._logs, strict=True)):
            if not soul.is_scripted:
                text = (part_of(log) if part_of(log).exists() else log).read_text("utf-8")
                pages.append(log.with_suffix(".html"))
                page = SoulPage.of_whole_log(replay, report, seat, text)
                part_of(pages[-1]).write_bytes(page.html(soul.name, chart))
        return pages


class _Logging(Watcher):
    def __init__(self, folder: RunFolder) -> None:
        self._folder = folder

    def logged(self, seat: int, text: str) -> None:
        self._folder.log(seat, text)


def play_into(path: Path, run: Run, *, with_page: bool = True) -> Outcome:
    """Play an episode that costs nothing, and write its files."""
    folder = RunFolder(path, len(run.souls))
    outcome = run.play(_Logging(folder))
    folder.finish(outcome, with_page=with_page)
    return outcome
