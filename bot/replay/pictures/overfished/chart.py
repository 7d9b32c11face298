"""The true stock over time, and under it every fisher's effort, in ink on paper."""

from dataclasses import dataclass

from bot.replay.brush import INK, mix
from bot.replay.pictures import motifs
from bot.replay.pictures.canvas import Canvas, Spot, text_width
from bot.replay.pictures.colours import (
    FADED,
    INDIGO,
    LACQUER,
    OLD_GOLD,
    PAPER,
    PINK,
    TERRACOTTA,
    heat,
)
from bot.replay.pictures.overfished.outcome import Outcome, outcome_of
from engine.events import Json

WIDTH = 1200

_MARGIN = 40
_LEFT, _RIGHT = 270, 1056
_FULL, _EMPTY = 165, 440
_ROWS = 505
_FOOT = 100
_TYPE = 36
_RULE = mix(PAPER, INK, 0.16)
_WATER = "#c3d6f0"


@dataclass(frozen=True, slots=True)
class Grid:
    """Where turns, stocks and fishers' rows lie on the page."""

    turns: int
    seats: int

    @property
    def cell(self) -> float:
        return (_RIGHT - _LEFT) / max(1, self.turns)

    @property
    def row(self) -> int:
        return max(44, min(84, 440 // self.seats))

    @property
    def bottom(self) -> int:
        return _ROWS + self.row * self.seats

    def x(self, turns_played: float) -> float:
        return _LEFT + self.cell * turns_played

    def y(self, stock: float) -> float:
        return _EMPTY - (_EMPTY - _FULL) * stock

    def row_middle(self, place: int) -> float:
        return _ROWS + self.row * (place + 0.5)


def paint(replay: Json) -> bytes:
    outcome = outcome_of(replay)
    grid = Grid(outcome.turns, len(outcome.names))
    height = grid.bottom + _FOOT
    canvas = Canvas.blank(WIDTH, height, PAPER)
    canvas.panel(PAPER, (13, 13, WIDTH - 13, height - 13), 0, OLD_GOLD, 3)
    _heading(canvas, outcome)
    _stock(canvas, grid, outcome, replay)
    _axis(canvas, grid)
    for place, seat in enumerate(outcome.ranking):
        _fisher(canvas, grid, grid.row_middle(place), outcome, seat)
        _efforts(canvas, grid, grid.row_middle(place), replay["turns"], seat)
    if outcome.collapse_turn is not None:
        _collapse(canvas, grid, outcome.collapse_turn, outcome.stocks[outcome.collapse_turn])
    _key(canvas, grid.bottom + 44, replay)
    return canvas.png()


def _heading(canvas: Canvas, outcome: Outcome) -> None:
    colour = INDIGO if outcome.collapse_turn is None else LACQUER
    canvas.text(colour, (_MARGIN, 72), 68, outcome.headline, side="l")
    x = _MARGIN + text_width(outcome.headline, 68) + 22
    canvas.text(FADED, (x, 79), 48, outcome.detail, WIDTH - _MARGIN - x, "l")


def _stock(canvas: Canvas, grid: Grid, outcome: Outcome, replay: Json) -> None:
    lake = replay["lake"]
    brink = grid.y(lake["collapse_threshold"] / lake["capacity"])
    curve = [(grid.x(turn), grid.y(stock)) for turn, stock in enumerate(outcome.stocks)]
    canvas.panel(mix(PAPER, TERRACOTTA, 0.13), (_LEFT, brink, _RIGHT, _EMPTY))
    canvas.shape(_WATER, [*curve, (curve[-1][0], _EMPTY), (_LEFT, _EMPTY)])
    canvas.line(_RULE, 2, [(_LEFT, _FULL), (_RIGHT, _FULL)])
    councils = _councils(replay)
    for turn in councils:
        x = grid.x(turn)
        canvas.line(mix(PAPER, PINK, 0.55), 2, [(x, _FULL), (x, _EMPTY)])
        motifs.lotus(canvas, Spot(x, _FULL, max(14, min(32, 440 / len(councils)))))
    for x in range(_LEFT, _RIGHT, 25):
        canvas.line(TERRACOTTA, 5, [(x, brink), (min(x + 13, _RIGHT), brink)])
    canvas.line(INK, 3, [(_LEFT, _EMPTY), (_RIGHT, _EMPTY)])
    canvas.line(INDIGO, 8, curve)
    canvas.disc(INDIGO, *curve[-1], 10)
    left = f"{outcome.stocks[-1]:.0%}"
    canvas.text(INDIGO, (WIDTH - _MARGIN, min(curve[-1][1], _EMPTY - 18)), 40, left, 90, "r")
    # The two labels keep apart wherever the point of no return lies.
    label = min(_EMPTY - 24, max(brink, _FULL + 112))
    for colour, words, y in (
        (INDIGO, "Fish in", _FULL + 4),
        (INDIGO, "the lake", _FULL + 42),
        (TERRACOTTA, "Point of", label - 19),
        (TERRACOTTA, "no return", label + 19),
    ):
        canvas.text(colour, (_LEFT - 36, y), _TYPE + 2, words, side="r")
    for played, turn in enumerate(replay["turns"]):
        if turn["punish"]:
            size = max(18, min(34, 1.3 * grid.cell))
            motifs.flame(canvas, Spot(grid.x(played + 0.5), _EMPTY - 0.55 * size - 2, size))


def _councils(replay: Json) -> list[int]:
    """The number of turns that had been played at each."""
    played = {council["before_turn"] - 1 for council in replay["communes"]}
    return sorted(played.intersection(range(len(replay["turns"]) + 1)))


def _axis(canvas: Canvas, grid: Grid) -> None:
    y = (_EMPTY + _ROWS) / 2
    canvas.text(FADED, (_LEFT - 22, y), _TYPE, "Turn", side="r")
    canvas.text(FADED, (WIDTH - _MARGIN, y + 1), _TYPE - 4, "Score", side="r")
    steps = (step * 10**power for power in range(9) for step in (1, 2, 5))
    step = next(step for step in steps if step * grid.cell >= 90)
    for turn in range(step, grid.turns + 1, step):
        x = grid.x(turn - 0.5)
        canvas.line(INK, 2, [(x, _EMPTY), (x, _EMPTY + 9)])
        canvas.text(FADED, (min(x, _RIGHT - 30), y), _TYPE, str(turn))


def _fisher(canvas: Canvas, grid: Grid, y: float, outcome: Outcome, seat: int) -> None:
    radius = min(32, grid.row / 2 - 1)
    name, score, size = outcome.names[seat], outcome.scores[seat], min(42, 0.84 * grid.row)
    canvas.portrait(name, _MARGIN - 6 + radius, y, radius)
    x = _MARGIN + 2 * radius + 4
    canvas.text(INK, (x, y), size, name, _LEFT - x - 10, "l")
    canvas.text(INK, (WIDTH - _MARGIN, y), size, f"{score:.0f}", WIDTH - _MARGIN - _RIGHT - 12, "r")


def _efforts(canvas: Canvas, grid: Grid, y: float, turns: list[Json], seat: int) -> None:
    """Height and colour say the same thing, so either is enough."""
    top, bottom = y - grid.row / 2 + 3, y + grid.row / 2 - 3
    gap = 1 if grid.cell >= 12 else 0
    canvas.panel(mix(PAPER, INK, 0.05), (_LEFT, top, _RIGHT, bottom))
    for played, turn in enumerate(turns):
        if (effort := min(1, turn["effort"][seat])) > 0:
            left, right = grid.x(played) + gap, grid.x(played + 1) - gap
            canvas.panel(heat(effort), (left, bottom - (bottom - top) * effort, right, bottom))
    for played, turn in enumerate(turns):
        if any(burn["to"] == seat for burn in turn["punish"]):
            _burned(canvas, grid.x(played + 0.5), top + 11, max(3, min(7, grid.cell / 3)))


def _burned(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """In ink, since a flame among the cells would pass for a heavy effort."""
    canvas.disc(PAPER, x, y, 1.3 * radius)
    canvas.disc(INK, x, y, radius)


def _collapse(canvas: Canvas, grid: Grid, turn: int, stock: float) -> None:
    x, y = grid.x(turn), grid.y(stock)
    canvas.line(INK, 4, [(x, y), (x, _EMPTY)])
    canvas.line(INK, 4, [(x, _ROWS), (x, grid.bottom)])
    canvas.disc(PAPER, x, y, 27)
    canvas.disc(LACQUER, x, y, 23)
    for lean in (-9, 9):
        canvas.line(PAPER, 6, [(x - 9, y - lean), (x + 9, y + lean)])


def _key(canvas: Canvas, y: float, replay: Json) -> None:
    canvas.text(FADED, (_MARGIN, y), _TYPE, "Effort 0", side="l")
    for tenth in range(1, 11):
        x = 160 + 20 * tenth
        canvas.panel(heat(tenth / 10), (x, y + 18 - 3.8 * tenth, x + 18, y + 18))
    canvas.text(FADED, (390, y), _TYPE, "100%", side="l")
    x = 560
    if any(turn["punish"] for turn in replay["turns"]):
        _burned(canvas, x, y, 9)
        canvas.text(FADED, (x + 20, y), _TYPE, "was burned", side="l")
        motifs.flame(canvas, Spot(x + 265, y, 36))
        canvas.text(FADED, (x + 288, y), _TYPE, "burns", side="l")
        x += 445
    if replay["communes"]:
        motifs.lotus(canvas, Spot(x, y + 14, 32))
        canvas.text(FADED, (x + 36, y), _TYPE, "council", side="l")
