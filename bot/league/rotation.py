"""A fixed rotation, in which every player has each seat and each lake equally often."""

import math
from collections.abc import Sequence
from typing import TypeVar

from engine import Chance

_Player = TypeVar("_Player")


def tables_needed(players: int, seats: int) -> int:
    return math.ceil(players / seats)


def rotated(
    players: Sequence[_Player], seats: int, number: int, chance: Chance
) -> list[list[_Player]]:
    """The tables of one round, at which everybody sits. Where there is room, they sit again.

    The players stand in a ring, which turns by a place each round. After a full turn it is
    shuffled, so that neighbours change.
    """
    turns, place = divmod(number, len(players))
    ring = chance.generator("ring", turns).sample(players, len(players))
    return [
        [ring[(place + table * seats + seat) % len(ring)] for seat in range(seats)]
        for table in range(tables_needed(len(players), seats))
    ]
