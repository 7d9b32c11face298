"""`overfished run`."""

import asyncio
import secrets
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import typer
from rich.status import Status

from bot.cli.options import (
    DEFAULT_BUDGET,
    BudgetOption,
    MemoryOption,
    MoveSecondsOption,
    RepliesOption,
    SetOption,
    VariantOption,
    assigned,
    check_budget,
    folder_named,
    named_variant,
    use_replies,
    with_changes,
)
from bot.cli.output import complain, console
from bot.cli.run_summary import summarise
from bot.games import presenter_for
from bot.lab.backlog import Backlog
from bot.lab.headless import Run
from bot.lab.model_access import ModelAccess
from bot.lab.own_players import MOVE_SECONDS, load_player
from bot.lab.run_folder import RunFolder
from bot.lab.spending import SharedBudget
from bot.lab.tournament.folder import require_no_tournament
from bot.lab.tournament.labels import labelled
from bot.lab.watcher import Watcher
from bot.settings import load_settings
from engine.game import Step
from souls.house_seats import House, filled_up
from souls.llm.trouble import Trouble


def run(
    soul: Annotated[
        list[str],
        typer.Option(
            metavar="F",
            help="A soul file, a bundled name or a .py agent, one a seat. For the rest, add house, "
            "house-gentle or house-models.",
        ),
    ],
    out: Annotated[str, typer.Option(metavar="DIR", help="The folder for the run's files.")],
    variant: VariantOption = "lake",
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Picks the lake. Random if not given.")
    ] = None,
    turns: Annotated[int | None, typer.Option(metavar="N", help="Fix the length.")] = None,
    assignments: SetOption = None,
    budget: BudgetOption = DEFAULT_BUDGET,
    memory: MemoryOption = None,
    replies: RepliesOption = None,
    move_seconds: MoveSecondsOption = MOVE_SECONDS,
) -> None:
    """Play one episode without pauses, and write its results, replay and logs."""
    check_budget(budget)
    require_no_tournament(out_path := folder_named("--out", out))
    memory_path = None if memory is None else folder_named("--memory", memory)
    settings = load_settings()
    models = settings.models()
    changes = assigned(assignments or ())
    chosen = with_changes(named_variant(settings, variant), changes)
    if turns is not None:
        if "turns" in changes:
            complain(f"--set: turns is overridden by --turns {turns}.")
        chosen = chosen.changed({"turns": turns})
    named = [load_player(typed, models, move_seconds) for typed in soul]
    souls = filled_up(named, chosen.dials.seats)
    model_access = ModelAccess(
        settings.endpoint(), models, SharedBudget(budget), backlog=Backlog(complain)
    )
    is_new_seed = seed is None
    use_replies(model_access, replies, settings, is_new_seed=is_new_seed)
    seed = secrets.randbelow(10**9) if seed is None else seed
    episode = Run(chosen, souls, seed, model_access, memory_path)
    model_access.require_room()
    folder = RunFolder(out_path, len(souls))
    # With `scale_boats`, the dial still counts: it is the size that the boats are scaled from.
    scales_boats = getattr(chosen.dials, "scale_boats", False)
    if "seats" in changes and chosen.dials.seats != len(souls) and not scales_boats:
        complain(f"--set: seats is overridden, as a run has one for each --soul: {len(souls)}.")
    for doubt in model_access.price_doubts(episode.souls):
        complain(doubt)
    estimate, store = episode.estimate(), model_access.replies
    if estimate and store and not (store.is_empty or is_new_seed):
        complain("--replies does not have the whole of this episode, so new replies are paid for.")
    if estimate > budget:
        complain(
            f"This run may cost ${estimate:.2f}, and --budget is ${budget:g}. "
            "Model seats fall back once that is spent."
        )
    is_paid = not all(each.is_scripted for each in souls)
    with console(stderr=True).status("Starting") as status:
        outcome = episode.play(_Progress(status, folder, model_access.backlog if is_paid else None))
    if is_paid:
        asyncio.run(model_access.backlog.retry(partial(folder.finish, outcome)))
    else:
        folder.finish(outcome)
    ending = presenter_for(episode.game).ending(outcome.replay())
    # Only the terminal tells namesakes apart, as a soul's name also picks its playbook.
    labels = filled_up(labelled(soul, named, None), chosen.dials.seats)
    shown = [
        (drawn if isinstance(label, House) else label).name
        for label, drawn in zip(labels, episode.souls, strict=True)
    ]
    time_needed = episode.models.time_forecast.enough
    summarise(outcome.results | {"souls": shown}, ending, folder.path, time_needed)


@dataclass(frozen=True, slots=True)
class _Progress(Watcher):
    status: Status
    folder: RunFolder
    backlog: Backlog | None
    """This is None if all seats are scripts, because their episode is free to play again."""

    def opened(self, step: Step) -> None:
        self.status.update(step.title)

    def rewriting(self) -> None:
        self.status.update("Rewriting playbooks")

    def logged(self, seat: int, text: str) -> None:
        if self.backlog:
            self.backlog.add(partial(self.folder.log, seat, text))
        else:
            self.folder.log(seat, text)

    def troubled(self, trouble: Trouble) -> None:
        if trouble.kind == "allowance":
            trouble = replace(trouble, message="--budget is spent. Model seats now fall back.")
        complain(trouble.message)
