"""A league's means with their 95% intervals, in ink on paper."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from bot.replay.brush import INK, mix
from bot.replay.pictures.canvas import Canvas, text_width
from bot.replay.pictures.colours import FADED, INDIGO, OLD_GOLD, PAPER
from engine.errors import Refusal
from engine.text import one_line, shorten

WIDTH = 1200
MOST_ROWS = 20

_MARGIN = 40
_LEFT, _RIGHT = 500, 920
_MEANS = 1066
_ROWS = 190
_ROW = 76
_FOOT = 150
_TYPE = 36
_NAME = 42
_RULE = mix(PAPER, INK, 0.16)
_STRIPE = mix(PAPER, INK, 0.05)
_INTERVAL = "#7fa3d8"
# Letters and marks that have no accent to take off, as the font's own alphabet spells them.
_RESPELT = str.maketrans(
    dict(zip("øØłŁđĐðı–—−·•‘’“”×", "oOlLdDdi-----''\"\"x", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    portrait: str
    """A fisher's name, or nothing."""
    mean: float
    low: float | None
    high: float | None
    episodes: int


@dataclass(frozen=True, slots=True)
class Axis:
    """Round numbers at both ends, and a few between."""

    ticks: tuple[float, ...]

    @classmethod
    def over(cls, rows: Sequence[Bar], percent: bool) -> "Axis":
        """Takes in zero and every mean, but no interval so wide that it crowds the means."""
        least, most = min(0, *(row.mean for row in rows)), max(0, *(row.mean for row in rows))
        span = max(most - least, 0.1 if percent else 1)
        ends = [end for row in rows for end in (row.low, row.high) if end is not None]
        floor = least - span / 3 if least < 0 else 0
        least = max(floor, min([least, *ends]))
        most = max(least + span, min(most + span / 3, max([most, *ends])))
        power = 10 ** math.floor(math.log10((most - least) / 4))
        step = next(power * by for by in (1, 2, 5, 10) if 4 * power * by >= most - least)
        first, last = math.floor(least / step), math.ceil(most / step)
        return cls(tuple(step * tick for tick in range(first, last + 1)))

    def x(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return _LEFT + (_RIGHT - _LEFT) * min(1, max(0, share))


def standings_png(title: str, measure: str, rows: Sequence[Bar], *, percent: bool = False) -> bytes:
    """The rows in the order given. With `percent`, 0.5 is shown as 50%."""
    if not 1 <= len(rows) <= MOST_ROWS:
        raise Refusal(f"A picture of standings has 1 to {MOST_ROWS} rows, not {len(rows)}.")
    bottom = _ROWS + _ROW * len(rows)
    canvas = Canvas.blank(WIDTH, bottom + _FOOT, PAPER)
    canvas.panel(PAPER, (13, 13, WIDTH - 13, bottom + _FOOT - 13), 0, OLD_GOLD, 3)
    _heading(canvas, title, measure)
    for top in range(_ROWS, bottom, 2 * _ROW):
        canvas.panel(_STRIPE, (_MARGIN - 14, top, WIDTH - _MARGIN + 14, top + _ROW))
    axis = Axis.over(rows, percent)
    _ticks(canvas, axis, bottom, percent)
    names = _MARGIN + (76 if any(row.portrait for row in rows) else 0)
    for place, row in enumerate(rows):
        y = _ROWS + _ROW * (place + 0.5)
        if row.portrait:
            canvas.portrait(row.portrait, _MARGIN + 30, y, 32)
        _name(canvas, names, y, lettered(row.label) or lettered(row.portrait) or f"No. {place + 1}")
        _estimate(canvas, axis, y, row)
        canvas.text(INK, (_MEANS, y), _NAME, _figure(row.mean, percent), _MEANS - _RIGHT - 26, "r")
        canvas.text(FADED, (WIDTH - _MARGIN, y), _TYPE, str(row.episodes), 76, "r")
    _key(canvas, bottom + 102)
    return canvas.png()


def lettered(text: str) -> str:
    """What the font can draw of a name: no emoji, and no word in another script."""
    letters = unicodedata.normalize("NFKD", one_line(text[:200]).translate(_RESPELT))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    latin = re.sub(r"\w+", lambda word: word[0] if word[0].isascii() else "", bare)
    drawn = one_line(re.sub(r"[^ -~]|\(\W*\)", " ", latin))
    return drawn if drawn == bare or re.search("[A-Za-z]", drawn) else ""


def _heading(canvas: Canvas, title: str, measure: str) -> None:
    canvas.text(INDIGO, (_MARGIN, 72), 68, lettered(title) or "Standings", WIDTH - 2 * _MARGIN, "l")
    canvas.text(FADED, (_MARGIN, _ROWS - 36), _NAME, lettered(measure), _RIGHT - _MARGIN, "l")
    canvas.text(FADED, (WIDTH - _MARGIN, _ROWS - 34), _TYPE, "Episodes", side="r")


def _ticks(canvas: Canvas, axis: Axis, bottom: float, percent: bool) -> None:
    labels = [_figure(tick, percent).replace(".0", "") for tick in axis.ticks]
    room = (_RIGHT - _LEFT) / (len(labels) - 1) - 14
    stride = 1 if all(text_width(label, _TYPE) <= room for label in labels) else 2
    zero = axis.ticks.index(0)
    for index, (tick, label) in enumerate(zip(axis.ticks, labels, strict=True)):
        x = axis.x(tick)
        canvas.line(_RULE if tick else FADED, 2, [(x, _ROWS), (x, bottom + 8)])
        if (index - zero) % stride == 0:
            canvas.text(FADED, (x, bottom + 34), _TYPE, label, stride * room)


def _name(canvas: Canvas, x: float, y: float, name: str) -> None:
    """Cut before it is shrunk far, since small type is lost on a phone."""
    room = _LEFT - 30 - x
    while text_width(name.replace("…", "..."), _TYPE) > room:
        name = shorten(name, len(name) - 1)
    canvas.text(INK, (x, y), _NAME, name, room, "l")


def _estimate(canvas: Canvas, axis: Axis, y: float, row: Bar) -> None:
    if row.low is None or row.high is None:
        _mean(canvas, axis.x(row.mean), y, hollow=True)
        return
    canvas.line(_INTERVAL, 14, [(axis.x(row.low), y), (axis.x(row.high), y)])
    for end, way in ((row.low, -1), (row.high, 1)):
        if not axis.ticks[0] <= end <= axis.ticks[-1]:
            x = axis.x(end)
            canvas.shape(_INTERVAL, [(x, y - 17), (x + 22 * way, y), (x, y + 17)])
    _mean(canvas, axis.x(row.mean), y)


def _mean(canvas: Canvas, x: float, y: float, hollow: bool = False) -> None:
    canvas.disc(INDIGO, x, y, 16)
    if hollow:
        canvas.disc(PAPER, x, y, 10)


def _key(canvas: Canvas, y: float) -> None:
    _mean(canvas, _MARGIN + 16, y)
    canvas.text(FADED, (_MARGIN + 44, y), _TYPE, "mean", side="l")
    canvas.line(_INTERVAL, 14, [(240, y), (310, y)])
    canvas.text(FADED, (330, y), _TYPE, "95% interval", side="l")
    _mean(canvas, 616, y, hollow=True)
    canvas.text(FADED, (644, y), _TYPE, "one episode, so no interval", side="l")


def _figure(value: float, percent: bool) -> str:
    if percent:
        return f"{value:z.0%}"
    if abs(value) >= 100_000:
        return f"{value / 1e6:.3g}M" if abs(value) >= 999_500 else f"{value / 1e3:.0f}k"
    return f"{value:z,.0f}" if abs(value) >= 1000 else f"{value:z.1f}"
