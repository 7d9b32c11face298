"""The work behind `overfished.run`."""

import asyncio
import math
import secrets
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from os import PathLike, fspath
from pathlib import Path

from bot.lab.backlog import Backlog
from bot.lab.headless import Run
from bot.lab.model_access import ModelAccess
from bot.lab.outcome import Outcome
from bot.lab.own_players import Function, load_player
from bot.lab.run_folder import RunFolder
from bot.lab.spending import SharedBudget
from bot.lab.tournament.folder import require_no_tournament
from bot.lab.watcher import Watcher
from bot.settings import load_settings
from engine import Refusal, Script, Step, Variant
from souls import Soul
from souls.house_seats import filled_up
from souls.llm.trouble import Trouble
from souls.models import ModelTable

Seated = Soul | Script | str | PathLike[str]


def play_one(
    variant: Variant,
    seated: Sequence[Seated],
    *,
    seed: int | None,
    out: Path | None,
    budget: float,
    memory: Path | None,
    replies: Path | None,
    move_seconds: float,
) -> Outcome:
    if isinstance(seated, str):
        raise Refusal('souls is a list, with one for each seat, such as ["steady", "house"].')
    if not 0 <= budget < math.inf:
        raise Refusal("budget must be a number of dollars, 0 or more.")
    if out:
        require_no_tournament(out)
    settings = load_settings()
    models, backlog = settings.models(), Backlog(_warn)
    souls = filled_up([_soul(each, models, move_seconds) for each in seated], variant.dials.seats)
    model_access = ModelAccess(settings.endpoint(), models, SharedBudget(budget), backlog=backlog)
    if replies:
        model_access.use_replies(replies, settings.llm_model)
    # A NumPy integer would otherwise draw another lake than the same number typed.
    seed = secrets.randbelow(10**9) if seed is None else int(seed)
    run = Run(variant, souls, seed, model_access, memory)
    model_access.require_room()
    watcher = _Recorder(RunFolder(out, len(souls)) if out else None, backlog)
    for doubt in model_access.price_doubts(run.souls):
        _warn(doubt)

    def play() -> Outcome:
        outcome = run.play(watcher)
        if watcher.folder:
            backlog.add(partial(watcher.folder.finish, outcome))
            asyncio.run(backlog.clear())
        return outcome

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        # A notebook's own event loop is running in this thread.
        with ThreadPoolExecutor(1) as thread:
            try:
                return thread.submit(play).result()
            finally:
                watcher.is_abandoned = True
    return play()


def _soul(seated: Seated, models: ModelTable, move_seconds: float) -> Soul:
    if isinstance(seated, Soul):
        return seated
    if callable(seated):
        name = getattr(seated, "__name__", type(seated).__name__)
        return Function(name, "function", name, script=seated)
    return load_player(fspath(seated), models, move_seconds)


def _warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=2)


@dataclass(slots=True)
class _Recorder(Watcher):
    folder: RunFolder | None
    backlog: Backlog
    is_abandoned: bool = False
    """Whether the caller was interrupted, so that no more should be spent."""

    def opened(self, step: Step) -> None:
        if self.is_abandoned:
            raise Refusal("The run was interrupted.")

    def logged(self, seat: int, text: str) -> None:
        if self.folder:
            self.backlog.add(partial(self.folder.log, seat, text))

    def troubled(self, trouble: Trouble) -> None:
        is_spent = trouble.kind == "allowance"
        _warn("The budget is spent. Model seats now fall back." if is_spent else trouble.message)
