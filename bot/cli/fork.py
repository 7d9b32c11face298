"""`overfished fork`."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import orjson
import typer

from bot.cli.fork_summary import pairs_in, sum_up, typical
from bot.cli.options import (
    DEFAULT_BUDGET,
    BudgetOption,
    CallsOption,
    EstimateOption,
    MoveSecondsOption,
    RepliesOption,
    check_budget,
    folder_named,
    model_access_for,
    use_replies,
)
from bot.cli.output import complain, console
from bot.lab.files import writing_to
from bot.lab.fork.branches import ForkGame, position_at
from bot.lab.fork.recorded_run import RecordedRun, read_run
from bot.lab.model_access import USUAL_CALLS, ModelAccess
from bot.lab.own_players import MOVE_SECONDS, load_player
from bot.lab.run_folder import play_into
from bot.lab.run_record import TABLE
from bot.lab.tournament.model_episodes import PaidEpisodes
from bot.lab.watcher import TroublesOnce
from bot.settings import load_settings
from engine import Refusal
from engine.events import Json
from engine.text import counted, dollars, one_line, quoted
from souls.house_seats import House
from souls.models import ModelTable
from souls.soul_file import Soul

_PAID_TIMES, _FREE_TIMES = 10, 50


def fork(
    run: Annotated[str, typer.Argument(metavar="RUN", help="The folder of a run.")],
    turn: Annotated[int, typer.Option(metavar="N", min=1, help="Play on from this turn's start.")],
    seat: Annotated[
        str, typer.Option(metavar="S", help="The seat to change: its number, name or soul.")
    ],
    soul: Annotated[str, typer.Option(metavar="F", help="The soul that takes it.")],
    out: Annotated[str, typer.Option(metavar="DIR", help="A new folder for the fork's files.")],
    versus: Annotated[
        str | None,
        typer.Option(metavar="F", help="Compare with this soul, and not the seat's own."),
    ] = None,
    agent: Annotated[
        list[str] | None,
        typer.Option(metavar="F", help="The .py file of an agent that played, for it to play on."),
    ] = None,
    times: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=10_000,
            help=f"Games for each of the two: {_FREE_TIMES}, or {_PAID_TIMES} with models.",
        ),
    ] = None,
    budget: BudgetOption = DEFAULT_BUDGET,
    calls: CallsOption = USUAL_CALLS,
    estimate: EstimateOption = False,
    replies: RepliesOption = None,
    move_seconds: MoveSecondsOption = MOVE_SECONDS,
) -> None:
    """Play on from a turn of a run with another soul in one seat, and show what that changes."""
    check_budget(budget)
    settings, path = load_settings(), folder_named("--out", out)
    recorded, models = read_run(folder_named("RUN", run)), settings.models()
    place = _seat_named(recorded, seat)
    agents = [_agent_of(recorded, typed, models, move_seconds) for typed in agent or ()]
    seated = [
        _player("--versus", versus, models, move_seconds)
        if versus and at == place
        else _soul_in(recorded, at, agents)
        for at in range(len(recorded.table.souls))
    ]
    changed = [*seated[:place], _player("--soul", soul, models, move_seconds), *seated[place + 1 :]]
    position = position_at(recorded, turn)
    _require_moves_left(recorded, place, turn)
    _require_unused(path)
    is_paid = not all(each.is_scripted for each in (*seated, *changed))
    times = times or (_PAID_TIMES if is_paid else _FREE_TIMES)
    games = [ForkGame(position, place, (seated, changed)[n % 2], n) for n in range(2 * times)]
    model_access = model_access_for(settings, budget, calls, only_estimates=estimate)
    use_replies(model_access, replies, settings)
    _print_estimate(games, model_access, is_paid=is_paid, only=estimate)
    if estimate:
        return
    model_access.require_room()
    with writing_to("--out", path):
        (path / "episodes").mkdir(parents=True, exist_ok=True)
    rows: list[Json] = []
    try:
        with console(stderr=True).status("Playing") as status:

            def record(lines: list[bytes]) -> None:
                rows.extend(map(orjson.loads, lines))
                status.update(f"Played {len(rows):,} of {len(games):,}")

            if is_paid:
                _play_models(games, path, model_access, record)
            else:
                _play_scripts(games, path, record, rows)
    except (KeyboardInterrupt, Refusal):
        with suppress(OSError):
            sum_up(games, rows, path, budget - model_access.budget.left)
        raise
    sum_up(games, rows, path, budget - model_access.budget.left)


def _seat_named(run: RecordedRun, typed: str) -> int:
    wanted, names = one_line(typed).casefold(), run.results.pseudonyms
    souls = [soul.name for soul in run.table.souls]
    for labels in (map(str, range(len(names))), names, souls):
        seats = [seat for seat, label in enumerate(labels) if label.casefold() == wanted]
        if len(seats) == 1:
            return seats[0]
    listed = ", ".join(f"{seat} {name} ({souls[seat]})" for seat, name in enumerate(names))
    raise Refusal(f"--seat: {quoted(typed)} is not one seat of that run. Choose from {listed}.")


def _player(flag: str, typed: str, models: ModelTable, move_seconds: float) -> Soul:
    player = load_player(typed, models, move_seconds)
    if isinstance(player, House):
        raise Refusal(f"{flag}: the house is many souls. Name one, such as elder.")
    return player


def _agent_of(run: RecordedRun, typed: str, models: ModelTable, move_seconds: float) -> Soul:
    agent = load_player(typed, models, move_seconds)
    if not any(each.is_code and each.text == agent.text for each in run.table.souls):
        raise Refusal(
            f"--agent: no seat of that run was played by the code now in {quoted(typed)}. "
            f"The code that played is in {run.path / TABLE}."
        )
    return agent


def _soul_in(run: RecordedRun, seat: int, agents: Sequence[Soul]) -> Soul:
    recorded = run.table.souls[seat]
    if seat in run.souls:
        return run.souls[seat]
    for agent in (each for each in agents if each.text == recorded.text):
        return replace(agent, name=recorded.name)
    raise Refusal(
        f"Seat {seat} was played by the program {quoted(recorded.name)}, and no code is run from a "
        "run's folder. Name its .py file with --agent, or fork that seat with --versus."
    )


def _require_moves_left(run: RecordedRun, seat: int, turn: int) -> None:
    last = max((move.turn for move in run.moves if move.seat == seat), default=0)
    if last < turn:
        name = run.results.pseudonyms[seat]
        when = f"made its last move in turn {last}" if last else "never moved"
        raise Refusal(f"--turn: seat {seat}, {name}, {when}, so no soul could change turn {turn}.")


def _require_unused(path: Path) -> None:
    # A fork that was stopped before it had a result leaves only this.
    for other in (each for each in sorted(path.glob("[!.]*")) if each.name != "episodes"):
        raise Refusal(f"--out: {path} already holds {other.name}. Name another folder.")


def _print_estimate(
    games: Sequence[ForkGame], model_access: ModelAccess, *, is_paid: bool, only: bool
) -> None:
    """Print what will be played and its cost. Refuse if the budget should not pay for it all."""
    first, budget = games[0], model_access.budget.left
    recorded = first.position.run.results
    cost = sum(game.run(model_access).estimate() for game in (games if is_paid else games[:2]))
    for doubt in model_access.price_doubts([*first.souls, *games[1].souls]):
        complain(doubt)
    for seat, soul in enumerate(first.souls):
        if seat != first.seat and (now := model_access.model_for(soul)) != recorded.models[seat]:
            complain(f"Seat {seat} was played by {recorded.models[seat]}, and is now {now}.")
    words = f"{counted(len(games), 'game')} to play from turn {first.position.turn}"
    words += f": about {dollars(cost)}. --budget is ${budget:g}" if is_paid else ", all free"
    if cost > budget and not only:
        raise Refusal(f"{words}. Raise it, or lower --times.")
    typer.echo(f"{words}.")


def _play_scripts(
    games: Sequence[ForkGame], path: Path, record: Callable[[list[bytes]], None], rows: list[Json]
) -> None:
    watcher = TroublesOnce(complain)
    for game in games:
        record([game.line(game.run().play(watcher))])
    # They are free to play again, so only one pair is kept to be watched.
    for row in typical(pairs_in(rows)):
        game = games[row["episode"]]
        play_into(path / "episodes" / str(game.number), game.run())


def _play_models(
    games: Sequence[ForkGame],
    path: Path,
    model_access: ModelAccess,
    record: Callable[[list[bytes]], None],
) -> None:
    paid = PaidEpisodes(model_access, path / "episodes", record, TroublesOnce(complain).troubled)
    asyncio.run(paid.play(games))
    if paid.time_needed:
        raise Refusal(
            "The models are too slow for that run's episode_wall_seconds, so the fork was stopped."
        )
    if left := len(games) - paid.finished:
        raise Refusal(f"--budget ran out with {counted(left, 'game')} to play.")
