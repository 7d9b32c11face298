"""Seats around the lake, as large as will fit, and the ways across the water between them."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise

from bot.replay.brush import Point
from bot.replay.pictures.canvas import Spot
from bot.replay.pictures.scenery import on_oval

HALF_SEAT = (108, 79)
"""Half the width and height that a seat takes up, in its spot's units."""

_LARGEST = 1.5
_SAMPLES = 720


@dataclass(frozen=True, slots=True)
class Ring:
    middle: Point
    seats: list[Spot]
    clearing: float
    """The radius in the middle that every way keeps out of."""

    def way(self, frm: int, to: int, lane: float) -> list[Point]:
        """A curve from seat to seat around the clearing. Lanes run from 0, innermost, to 1."""
        start, start_reach = self._landing(frm, 0)
        end, end_reach = self._landing(to, 0)
        sweep = math.remainder(end - start + 1e-6, math.tau)
        # Leaving beside the landing keeps a way out apart from the arrows that come in.
        start, start_reach = self._landing(frm, math.copysign(0.13, sweep))
        sweep = math.remainder(end - start, math.tau)
        points = []
        for step in range(61):
            share = step / 60
            angle = start + sweep * (1 - math.cos(math.pi * share)) / 2
            bank = start_reach + (end_reach - start_reach) * share
            # The lake is wider than it is tall, and so are the lanes.
            deepest = self.clearing + 12 + lane * (26 + 70 * math.cos(angle) ** 2)
            dip = math.sin(math.pi * share) * min(1, 0.4 + abs(sweep) / 2)
            reach = bank + (deepest - bank) * (1 - (1 - dip) ** 1.6)
            points.append(self._at(angle, reach))
        return points

    def _at(self, angle: float, reach: float) -> Point:
        return self.middle[0] + reach * math.cos(angle), self.middle[1] + reach * math.sin(angle)

    def _landing(self, seat: int, aside: float) -> tuple[float, float]:
        """The angle and distance from the middle at which a seat meets the water."""
        spot = self.seats[seat]
        half_x, half_y = (half * spot.size for half in HALF_SEAT)
        x, y = spot.x - self.middle[0], spot.y - self.middle[1]
        inwards = min(half_x / max(abs(x), 1), half_y / max(abs(y), 1))
        return math.atan2(y, x) + aside, math.hypot(x, y) * (1 - inwards)


def ring_of(count: int, middle: Point, reach: Point) -> Ring:
    """Seats clockwise, within `reach` of the middle."""
    size = _LARGEST
    while _crowded(seats := _seats(count, middle, reach, size)):
        size -= 0.02
    return Ring(middle, seats, 205 if count <= 2 else 168 if count <= 8 else 158)


def _seats(count: int, middle: Point, reach: Point, size: float) -> list[Spot]:
    across, down = (whole - half * size for whole, half in zip(reach, HALF_SEAT, strict=True))
    squareness = 2.6 if count <= 8 else 3 + (count - 8) ** 2 / 4
    oval = (on_oval(step * math.tau / _SAMPLES, squareness) for step in range(_SAMPLES + 1))
    shore = [Spot(middle[0] + x * across, middle[1] + y * down, size) for x, y in oval]
    walked = [0, *accumulate(_apart(*pair) for pair in pairwise(shore))]
    # The top and bottom, where the water is narrowest, are left open if there is room.
    first = 0.5 if count % 2 == 0 and count < 16 else 0
    return [shore[bisect_left(walked, walked[-1] * (n + first) / count)] for n in range(count)]


def _apart(one: Spot, other: Spot) -> float:
    """In seats: under 1, they overlap."""
    across, down = abs(one.x - other.x) / HALF_SEAT[0], abs(one.y - other.y) / HALF_SEAT[1]
    return max(across, down) / (2 * one.size)


def _crowded(seats: list[Spot]) -> bool:
    # A few seats leave more water showing between them.
    gap = 1.25 if len(seats) <= 10 else 1.02
    return any(_apart(*pair) < gap for pair in combinations(seats, 2))
