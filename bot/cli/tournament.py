"""`overfished tournament`."""

import asyncio
import json
import math
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import MofNCompleteColumn, Progress

from bot.cli.options import (
    DEFAULT_BUDGET,
    BudgetOption,
    CallsOption,
    EstimateOption,
    MemoryOption,
    MoveSecondsOption,
    RepliesOption,
    SetOption,
    VariantOption,
    assigned,
    check_budget,
    folder_named,
    model_access_for,
    named_variant,
    swept,
    tell_of_ceilings,
    use_replies,
)
from bot.cli.output import complain, console
from bot.cli.tournament_summary import sum_up
from bot.lab.agent_seat import failure_notice
from bot.lab.model_access import USUAL_CALLS, ModelAccess
from bot.lab.own_players import MOVE_SECONDS, load_player
from bot.lab.run_folder import play_into
from bot.lab.spending import SharedBudget
from bot.lab.tournament import model_episodes, workers
from bot.lab.tournament.cluster import cluster_pool
from bot.lab.tournament.folder import Folder, stored_plan
from bot.lab.tournament.labels import labelled
from bot.lab.tournament.memories import TournamentMemory
from bot.lab.tournament.payments import Payments
from bot.lab.tournament.plan import WALL, Plan, TableKind
from bot.lab.tournament.sweeps import Sweeps, require_distinct_in_effect
from bot.lab.watcher import TroublesOnce
from bot.settings import Settings, load_settings
from engine import Refusal, Variant
from engine.events import Json
from engine.text import counted, dollars
from souls.house_seats import House
from souls.model_league import across_models, league_dials
from souls.soul_file import Soul


class Tables(StrEnum):
    MIXED = "mixed"
    SAME = "same"
    BOTH = "both"


def _many(metavar: str, meaning: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar=metavar, help=meaning)
    return option


def tournament(
    soul: Annotated[list[str], _many("F", "A soul file, a bundled name, a .py agent, or house.")],
    episodes: Annotated[
        int, typer.Option(metavar="N", min=1, help="For each setting and kind of table.")
    ],
    out: Annotated[str, typer.Option(metavar="DIR", help="Its folder. Name it again to resume.")],
    variant: VariantOption = "lake",
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Picks the lakes. Random if not given.")
    ] = None,
    assignments: SetOption = None,
    sweep: Annotated[
        list[str] | None, _many("KEY=A,B,…", "Try each value of a dial, or of soul.PARAMETER.")
    ] = None,
    tables: Annotated[
        Tables | None,
        typer.Option(case_sensitive=False, help="Seat the souls together, or each by itself."),
    ] = None,
    against: Annotated[
        list[str] | None, _many("F", "Seat each soul among these, such as house, and apart.")
    ] = None,
    copies: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Seats for each soul, with --against.")
    ] = None,
    model: Annotated[list[str] | None, _many("M", "Compare these models on one soul.")] = None,
    budget: BudgetOption = DEFAULT_BUDGET,
    calls: CallsOption = USUAL_CALLS,
    estimate: EstimateOption = False,
    memory: MemoryOption = None,
    replies: RepliesOption = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=1024, help="Processes. All cores if not given."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster.")
    ] = None,
    move_seconds: MoveSecondsOption = MOVE_SECONDS,
) -> None:
    """Play many episodes, and say which soul or setting does better, and why."""
    check_budget(budget)
    path, settings = folder_named("--out", out), load_settings()
    changes = assigned(assignments or ())
    home = None if memory is None else folder_named("--memory", memory)
    is_new_seed = seed is None and stored_plan(path) is None
    if seed is None:
        seed = (stored_plan(path) or {"seed": secrets.randbelow(10**9)})["seed"]
    base, sweeps = named_variant(settings, variant), swept(sweep or (), changes)
    plan = Plan(
        base,
        _for_a_league(base, changes, sweeps) if model else changes,
        _souls_to_compare(settings, soul, model, path, move_seconds),
        episodes,
        seed,
        _kinds(tables or (Tables.BOTH if model and not against else None), against, copies),
        sweeps,
        [load_player(each, settings.models(), move_seconds) for each in against or ()],
        copies or 1,
        settings.llm_model,
        remembers=home is not None,
    )
    plan.check()
    # A sweep that an earlier version began may still be finished.
    if (stored_plan(path) or {}).get("sweeps") != plan.described()["sweeps"]:
        require_distinct_in_effect(sweeps, [each.setting for each in plan.conditions])
    tell_of_ceilings(
        (condition.setting.variant for condition in plan.conditions), {*changes, *sweeps}
    )
    model_access = model_access_for(settings, budget, calls, only_estimates=estimate)
    use_replies(model_access, replies, settings, is_new_seed=is_new_seed)
    for doubt in model_access.price_doubts(plan.cast):
        complain(doubt)
    folder = Folder(path, plan)
    memory_key = TournamentMemory(home, plan, folder).start_key if home else ""
    _print_estimate(plan, folder, model_access, memory_key, only=estimate)
    if estimate:
        return
    if plan.uses_models:
        if scheduler or jobs:
            complain("Models are played from this one process, which holds the key and the budget.")
        model_access.require_room()
        _play_models(plan, path, model_access, home)
    elif home:
        if scheduler or jobs:
            complain("With --memory each episode needs the last, so this one process plays them.")
        _play_in_order(plan, path, home)
    else:
        _play_scripts(plan, path, jobs or workers.all_cores(), scheduler)


def _for_a_league(base: Variant, changes: Json, sweeps: Sweeps) -> Json:
    naming = {dial: changes[dial] for dial in changes.keys() & {"show_models"}}
    try:
        forced = league_dials(base.changed(naming | {"identity": "episode"}), sweeps)
    except Refusal as refusal:
        raise Refusal(f"--set: {refusal}") from None
    if forced and changes.get("identity", "episode").lower() != "episode":
        complain(
            "--set: identity is overridden, as a model league names its seats after their models. "
            "To keep it, add --set show_models=false."
        )
    return changes | forced


def _souls_to_compare(
    settings: Settings, typed: Sequence[str], models: list[str] | None, path: Path, seconds: float
) -> list[Soul]:
    souls = [load_player(each, settings.models(), seconds) for each in typed]
    if not models:
        return labelled(typed, souls, stored_plan(path))
    if isinstance(souls[0], House):
        raise Refusal("--model: the house is many souls. Name one, such as villager.")
    if len(souls) > 1:
        raise Refusal("--model: a model league has one --soul, which every model plays.")
    if settings.llm_model:
        raise Refusal("--model: OVERFISHED_LLM_MODEL sends every seat to one model. Unset it.")
    return across_models(souls[0], models, settings.models())


def _kinds(tables: Tables | None, against: list[str] | None, copies: int | None) -> list[TableKind]:
    if against and tables:
        raise Refusal("--against seats each soul among those, so leave out --tables.")
    if copies and not against:
        raise Refusal("--copies goes with --against. To seat a soul twice, name it twice.")
    if against:
        return ["against"]
    if tables is Tables.BOTH:
        return ["mixed", "same"]
    return ["same" if tables is Tables.SAME else "mixed"]


def _print_estimate(
    plan: Plan, folder: Folder, model_access: ModelAccess, memory_key: str, *, only: bool
) -> None:
    """Print what is left to play and its cost. Refuse if the budget pays for no episode."""
    each = model_episodes.estimate(plan, model_access) if plan.uses_models else 0
    spent = folder.spent()
    left = model_access.budget.left - spent
    words = f"{counted(folder.left, 'episode')} to play"
    if folder.totals.episodes:
        words += f", after {folder.totals.episodes:,} played already"
    stored = model_episodes.after_replies(plan, folder.unplayed(), model_access, memory_key)
    free, cost = stored or (0, each * folder.left)
    if stored and free == folder.left:
        words += ", all of them free with --replies"
    elif plan.uses_models:
        if folder.left and model_access.replies and not model_access.replies.is_empty:
            words += f", {f'{free:,}' if free else 'none'} of them free with --replies"
        words += f": about {dollars(cost)}" + ("" if stored else f", at {dollars(each)} each")
        words += (
            f". ${max(left, 0):,.2f} of --budget is left" if spent else f". --budget is ${left:g}"
        )
    elif only:
        words += ", all by scripts, which cost nothing"
    if folder.left and each > max(left, 0) and not (only or stored):
        raise Refusal(f"{words}, which pays for none. Raise it.")
    typer.echo(f"{words}.")
    if warning := folder.versions.warning(will_play=folder.left > 0):
        complain(warning)


def _play_scripts(plan: Plan, path: Path, jobs: int, scheduler: str | None) -> None:
    pooling = workers.local_pool(jobs, plan) if scheduler is None else cluster_pool(scheduler)
    with pooling as pool, _recording(plan, path) as (folder, record):
        told: set[str] = set()
        for lines in workers.played(plan, folder.unplayed(), pool):
            record(lines)
            for line in lines if plan.agents else ():
                _tell_of_failures(json.loads(line), told)


def _tell_of_failures(episode: Json, told: set[str]) -> None:
    """Say why each agent first fell back, at once, as all of its moves may be doing so."""
    for agent in episode.get("agents", ()):
        name = episode["souls"][agent["seat"]]
        if agent["first_failure"] and name not in told:
            told.add(name)
            complain(failure_notice(name, agent["first_failure"]))


def _play_in_order(plan: Plan, path: Path, home: Path) -> None:
    with _recording(plan, path) as (folder, record), _unplayed(plan, folder, home) as unplayed:
        told: set[str] = set()
        for planned in unplayed:
            # Its seed and souls alone would not give it again, so its files are kept.
            kept = path / "episodes" / str(planned.number)
            outcome = play_into(kept, planned.run(), with_page=False)
            record([planned.line(outcome)])
            _tell_of_failures(outcome.results, told)


@contextmanager
def _unplayed(
    plan: Plan, folder: Folder, home: Path | None
) -> Iterator[Iterator[model_episodes.Playable]]:
    """Give the episodes that are left. With memory, hand back what was learnt however they end."""
    if home is None:
        yield map(plan.episode, folder.unplayed())
        return
    memory = TournamentMemory(home, plan, folder)
    memory.begin()
    try:
        yield map(memory.episode, folder.unplayed())
    finally:
        if homes := memory.hand_back(folder):
            where = home if homes == [home] else f"{home}, in a folder for each table and setting"
            typer.echo(f"What the souls have learnt is in {where}.")


def _play_models(plan: Plan, path: Path, model_access: ModelAccess, home: Path | None) -> None:
    tell_once = TroublesOnce(complain).troubled
    recording = _recording(plan, path, model_episodes.estimate(plan, model_access))
    with recording as (folder, record), _unplayed(plan, folder, home) as unplayed:
        payments = Payments(path)
        model_access.budget = SharedBudget(
            model_access.budget.left - payments.total, payments.recorder(model_access.backlog)
        )
        episodes = model_episodes.PaidEpisodes(model_access, path / "episodes", record, tell_once)
        asyncio.run(episodes.play(unplayed))
    _require_complete(plan, folder, episodes)


def _require_complete(plan: Plan, folder: Folder, episodes: model_episodes.PaidEpisodes) -> None:
    wall, left = plan.variant.dials.episode_wall_seconds, counted(folder.left, "episode")
    if episodes.time_needed:
        raise Refusal(
            f"The models are too slow for {WALL}={wall:g}, so the tournament was stopped with "
            f"{left} to play. To carry on, give the same command with "
            f"--set {WALL}={max(episodes.time_needed, math.ceil(wall))}."
        )
    if folder.left:
        dropped = f", of which {episodes.dropped} had begun" if episodes.dropped else ""
        raise Refusal(
            f"--budget ran out with {left} to play{dropped}. "
            "Raise it, and the same command carries on."
        )
    if (unrated := folder.totals.unrated) and WALL not in plan.sweeps:
        raise Refusal(
            f"The standings lack {counted(unrated, 'episode')} in which the models ran short of "
            f"time. To make that good, give the same command with --set {WALL}={2 * wall:g}."
        )
    if unrated == plan.size:
        raise Refusal(f"The models ran short of time in every episode. Sweep a higher {WALL}.")


@contextmanager
def _recording(
    plan: Plan, path: Path, estimate: float = 0
) -> Iterator[tuple[Folder, Callable[[list[bytes]], None]]]:
    """Lock the folder and show progress. Afterwards, sum up whatever was played."""
    terminal = console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=terminal, transient=True, disable=not terminal.is_terminal)
    with Folder.claimed(path, plan) as folder:
        task = bar.add_task("Episodes", total=plan.size, completed=folder.totals.episodes)

        def record(lines: list[bytes]) -> None:
            folder.record(lines)
            bar.advance(task, len(lines))

        try:
            with bar:
                yield folder, record
        except KeyboardInterrupt:
            complain(f"Stopped. The same command carries on, from {path}.")
            # Read again, since an episode may have been half counted.
            sum_up(plan, Folder(path, plan), estimate)
            raise
        except Refusal:
            # If a full disk stopped the play, the report cannot be written either.
            with suppress(OSError):
                sum_up(plan, folder, estimate)
            raise
        sum_up(plan, folder, estimate)
