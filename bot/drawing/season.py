"""A season's picture: its podium on the lake, and a plaque for each award."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.drawing import motifs
from bot.drawing.brush import INK
from bot.drawing.canvas import Canvas, Spot
from bot.drawing.colours import BLUSH, FADED, GOLD, LACQUER, PAPER, TERRACOTTA
from bot.drawing.scenery import LIVING, painted_lake
from bot.drawing.standings import lettered

WIDTH = 1200

_FLOOR = 800
_STEPS = {2: (290, 120, "#d9dee8"), 3: (910, 80, "#dd9a62"), 1: (600, 170, GOLD)}
"""Each place's step has a middle, a height and a metal. The winner's is painted last."""
_PLAQUE_WIDTH, _PLAQUE_HEIGHT, _GAP = 520, 176, 24
_MOST_FACES = 3


@dataclass(frozen=True, slots=True)
class Winner:
    label: str
    portrait: str
    """This is the name of the fisher whose portrait is shown, or empty for an initial."""


@dataclass(frozen=True, slots=True)
class Honour:
    title: str
    winners: Sequence[Winner]
    reason: str


def season_png(
    title: str, about: str, podium: Mapping[int, Honour], awards: Sequence[Honour]
) -> bytes:
    pairs = [awards[at : at + 2] for at in range(0, len(awards), 2)]
    height = _FLOOR + 110 + len(pairs) * (_PLAQUE_HEIGHT + _GAP)
    canvas = Canvas(painted_lake(WIDTH, height, LIVING))
    canvas.panel(LACQUER, (190, 50, 1010, 200), 44, GOLD, 5)
    canvas.text(GOLD, (WIDTH / 2, 105), 80, lettered(title) or "The podium", 760)
    canvas.text(BLUSH, (WIDTH / 2, 168), 40, about, 760)
    for place in _STEPS:
        if place in podium:
            _step(canvas, place, podium[place])
    for row, pair in enumerate(pairs):
        left = (WIDTH - len(pair) * (_PLAQUE_WIDTH + _GAP) + _GAP) / 2
        top = _FLOOR + 44 + row * (_PLAQUE_HEIGHT + _GAP)
        for column, award in enumerate(pair):
            _plaque(canvas, Spot(left + column * (_PLAQUE_WIDTH + _GAP), top, 1), award)
    return canvas.png()


def _step(canvas: Canvas, place: int, honour: Honour) -> None:
    middle, height, metal = _STEPS[place]
    # Those who share first place also take the room of the places that they leave empty.
    abreast = min(len(honour.winners), len(_STEPS)) if place == 1 else 1
    if abreast == 2:
        middle = (middle + _STEPS[2][0]) // 2
    top, half = Spot(middle, _FLOOR - height, 1), 155 * abreast - 5
    canvas.panel(metal, top.box(-half, 0, half, height), 10, LACQUER, 4)
    canvas.text(LACQUER, top.at(0, height / 2), 40 + height / 2.4, honour.title)
    shown = honour.winners[:_MOST_FACES]
    radius = 118 if place == 1 else (96, 80, 60)[len(shown) - 1]
    apart = (2.3 if place == 1 else 1.3) * radius
    for index, winner in reversed(list(enumerate(shown))):
        x, y = top.at(apart * (index - (len(shown) - 1) / 2), -110 - radius)
        _face(canvas, Spot(x, y, radius), winner, metal)
        if place == 1:
            motifs.crown(canvas, Spot(x, y - 0.88 * radius, 0.75 * radius))
    canvas.panel(PAPER, top.box(8 - half, -126, half - 8, -14), 24, metal, 4)
    canvas.text(INK, top.at(0, -96), 50, _names(honour.winners), 2 * half - 36)
    canvas.text(LACQUER, top.at(0, -44), 44, honour.reason, 264)


def _plaque(canvas: Canvas, corner: Spot, award: Honour) -> None:
    canvas.panel(PAPER, corner.box(0, 0, _PLAQUE_WIDTH, _PLAQUE_HEIGHT), 26, GOLD, 4)
    count = len(award.winners)
    for index, winner in reversed(list(enumerate(award.winners))):
        spot = corner.within(70 + 26 * (index - (count - 1) / 2), 64, 52 - 9 * (count - 1))
        _face(canvas, spot, winner, LACQUER)
    room = _PLAQUE_WIDTH - 156
    canvas.text(LACQUER, corner.at(140, 36), 40, award.title, room, "l")
    canvas.text(INK, corner.at(140, 88), 50, _names(award.winners), room, "l")
    canvas.text(FADED, corner.at(_PLAQUE_WIDTH / 2, 146), 37, award.reason, _PLAQUE_WIDTH - 36)


def _face(canvas: Canvas, spot: Spot, winner: Winner, rim: str) -> None:
    canvas.disc(rim, spot.x, spot.y, spot.size + 4)
    if winner.portrait:
        canvas.portrait(winner.portrait, spot.x, spot.y, spot.size)
        return
    # A member's portrait is their village name's, so it cannot go with their true name.
    canvas.disc(TERRACOTTA, spot.x, spot.y, spot.size)
    if initial := next((letter for letter in lettered(winner.label) if letter.isalnum()), ""):
        canvas.text(PAPER, spot.at(0, 0), 1.2 * spot.size, initial.upper())
    else:
        motifs.lotus(canvas, spot.within(0, 0.4, 0.85))


def _names(winners: Sequence[Winner]) -> str:
    """A name that the font cannot draw is left to the message that the picture comes with."""
    if len(winners) > _MOST_FACES:
        return f"{len(winners)} tied"
    return " & ".join(filter(None, (lettered(each.label) for each in winners)))
