"""PNG pictures to post. Each depends on its arguments alone, and may be drawn in any thread."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.replay.pictures import chart, commons, meadow, preview, trials
from bot.replay.pictures.overfished import board, ending
from bot.replay.pictures.werewolf import chart as werewolf_chart
from bot.replay.pictures.werewolf import village
from engine.errors import Refusal
from engine.events import Json
from engine.text import quoted


@dataclass(frozen=True, slots=True)
class _Painter:
    chart: Callable[[Json], bytes]
    preview: Callable[[Json], bytes]
    board: Callable[[Sequence[str], str, Json], bytes] | None = None
    """For a game whose seats gather."""


def _of_a_stock(
    chart_of: Callable[[Json], chart.Chart], preview_of: Callable[[Json], preview.Preview]
) -> _Painter:
    return _Painter(
        lambda replay: chart.paint(chart_of(replay)),
        lambda replay: preview.paint(preview_of(replay)),
    )


_PAINTERS: Mapping[str, _Painter] = {
    "overfished": replace(_of_a_stock(ending.chart_of, ending.preview_of), board=board.paint),
    "trials": replace(_of_a_stock(trials.chart_of, trials.preview_of), board=trials.paint_board),
    "meadow": _of_a_stock(meadow.chart_of, meadow.preview_of),
    "commons": _of_a_stock(commons.chart_of, commons.preview_of),
    "werewolf": _Painter(werewolf_chart.paint, village.preview, village.board),
}


def board_png(game: str, names: Sequence[str], title: str, board: Json) -> bytes:
    """A running table, from its public board."""
    if (paint := _painter(game).board) is None:
        raise Refusal(f"There is no picture of a running table of {game}, only of a finished one.")
    return paint(names, title, board)


def chart_png(replay: Json) -> bytes:
    """What happened in a finished episode, turn by turn, with what was hidden at the time."""
    return _painter_of(replay).chart(replay)


def preview_png(replay: Json) -> bytes:
    """The 1200×630 picture that a link to a replay unfurls with."""
    return _painter_of(replay).preview(replay)


def _painter_of(replay: Json) -> _Painter:
    return _painter(replay["schema"].partition("-replay/")[0])


def _painter(game: str) -> _Painter:
    if game not in _PAINTERS:
        raise Refusal(f"There are no pictures of {quoted(game)}, only of {', '.join(_PAINTERS)}.")
    return _PAINTERS[game]
