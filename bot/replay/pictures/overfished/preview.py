"""The picture on a link: the lake as it was left, its fate, the cast and the top score."""

import math

from bot.replay.brush import INK, mix
from bot.replay.pictures import motifs
from bot.replay.pictures.canvas import Canvas, Spot
from bot.replay.pictures.colours import BLUSH, GOLD, LACQUER, PAPER, SAFFRON
from bot.replay.pictures.overfished.outcome import Outcome, outcome_of
from bot.replay.pictures.scenery import DEAD, LIVING, painted_lake
from engine.events import Json

WIDTH, HEIGHT = 1200, 630

_MOST_NAMED = 8


def paint(replay: Json) -> bytes:
    outcome = outcome_of(replay)
    alive = outcome.collapse_turn is None
    canvas = Canvas(painted_lake(WIDTH, HEIGHT, LIVING if alive else DEAD))
    canvas.panel(LACQUER, (430, 10, 770, 72), 31, GOLD, 4)
    canvas.text(GOLD, (WIDTH / 2, 41), 46, "Overfished")
    canvas.text(PAPER, (700, 244), 82, outcome.headline, 610)
    canvas.text(GOLD if alive else SAFFRON, (700, 317), 52, outcome.detail, 580)
    _school(canvas, outcome)
    _winner(canvas, Spot(258, 250, 1), outcome)
    _cast(canvas, outcome)
    return canvas.png()


def _school(canvas: Canvas, outcome: Outcome) -> None:
    count = 5 if outcome.collapse_turn else max(1, round(9 * outcome.stocks[-1]))
    for index in range(count):
        place = index - (count - 1) / 2
        if outcome.collapse_turn:
            spot = Spot(700 + 108 * place, 392 + 8 * (-1) ** index, 80, 90 + 12 * (-1) ** index)
            motifs.fishbone(canvas, spot, mix(PAPER, DEAD.water, 0.2), DEAD.water)
        else:
            spot = Spot(700 + 66 * place, 394 + 18 * (-1) ** index, 76, 90 + 9 * math.sin(place))
            motifs.fish(canvas, spot, (GOLD, BLUSH, SAFFRON)[index % 3])


def _winner(canvas: Canvas, spot: Spot, outcome: Outcome) -> None:
    best = max(outcome.scores)
    winners = [outcome.names[seat] for seat in outcome.ranking if outcome.scores[seat] == best]
    shown = winners[:3]
    radius = (112, 80, 58)[len(shown) - 1]
    for index, name in reversed(list(enumerate(shown))):
        x, y = spot.at(1.25 * radius * (index - (len(shown) - 1) / 2), 100 - radius)
        canvas.disc(LACQUER, x, y, radius + 4)
        canvas.portrait(name, x, y, radius)
        if best > 0:
            motifs.crown(canvas, Spot(x, y - 0.88 * radius, 0.75 * radius))
    canvas.panel(PAPER, spot.box(-135, 82, 135, 186), 24, GOLD, 4)
    who = " & ".join(winners) if len(winners) <= 2 else f"{len(winners)} tied"
    canvas.text(INK, spot.at(0, 110), 46, who, 246)
    canvas.text(LACQUER, spot.at(0, 158), 46, f"{best:,.0f} fish", 246)


def _cast(canvas: Canvas, outcome: Outcome) -> None:
    count = len(outcome.names)
    named = count <= _MOST_NAMED
    step = min(150, 1090 / count)
    radius = min(52, 0.56 * step)
    for place, seat in reversed(list(enumerate(outcome.ranking))):
        x = WIDTH / 2 + step * (place - (count - 1) / 2)
        y = 512 if named else 530 + (50 - radius) * 2 * (-1) ** (place + 1)
        canvas.disc(LACQUER, x, y, radius + 3)
        canvas.portrait(outcome.names[seat], x, y, radius)
        if named:
            canvas.panel(PAPER, (x - 61, 556, x + 61, 592), 18, GOLD, 3)
            canvas.text(INK, (x, 573), 30, outcome.names[seat], 108)
